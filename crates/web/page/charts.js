// @ts-nocheck
// Charts, drawn at the size that they have on the screen so that their text stays legible.

import { svg } from "./dom.js";
import { grouped } from "./words.js";

export const LETTER_WIDTH = 7;

/** The width of a chart in its own units, which grow with the user's size of text. */
export const chartWidth = (holder) => Math.max(200, (holder.clientWidth * 16) / parseFloat(getComputedStyle(document.documentElement).fontSize));

export const percentLabel = (value) => `${Number((100 * value).toPrecision(3))}%`;

/** A round probability, with a round half, that is at least `highest`. */
export function niceCeiling(highest) {
  const unit = 2 * 10 ** Math.floor(Math.log10(highest / 2));
  return Math.min(1, unit * Math.ceil(highest / unit));
}

export function frame(width, height, [low, high], label, title) {
  const ticks = [low, (low + high) / 2, high];
  const left = 8 + LETTER_WIDTH * Math.max(...ticks.map((tick) => label(tick).length));
  const [right, top, bottom] = [width - 8, 16, height - 20];
  const y = (value) => bottom - ((value - low) / (high - low || 1)) * (bottom - top);
  const root = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": title }, ticks.flatMap((tick) => [
    svg("line", { class: "grid", x1: left, x2: right, y1: y(tick), y2: y(tick) }),
    svg("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, label(tick)),
  ]));
  return { root, left, right, top, bottom, y };
}

/** A chance to two digits, which shows neither a possible event as 0 nor an uncertain one as 100. */
function share({ exact, value }) {
  if (!exact.includes("/")) return 100 * value;
  return value < 0.001 ? "" : Math.min(99, value < 0.095 ? (100 * value).toFixed(1) : Math.round(100 * value));
}

/** Each of the `columns` is `{ at, chance, title }`, in ascending order of `at`. */
export function columnChart(width, columns, { title, chosen, onChoose }) {
  const { root, left, right, top, bottom, y } = frame(width, 190, [0, 1], percentLabel, title);
  const [first, last] = [columns[0].at, columns.at(-1).at];
  const gap = Math.min(last - first || 1, ...columns.slice(1).map(({ at }, index) => at - columns[index].at));
  const scale = (right - left) / (last - first + gap);
  const step = Math.max(1.5, scale * gap);
  const room = 10 + LETTER_WIDTH * Math.max(2, `${first}`.length, `${last}`.length);
  const stride = Math.ceil(room / (scale * gap));
  root.append(...columns.map(({ at, chance, title: tip }) => {
    const middle = left + (at - first + gap / 2) * scale;
    const text = (level, words) => svg("text", { x: middle, y: level, "text-anchor": "middle" }, words);
    const isLabelled = (at - chosen) % stride === 0;
    const bar = Math.min(0.76 * step, 80);
    return svg("g", { class: at === chosen ? "chosen" : "", onclick: () => onChoose(at) },
      svg("title", {}, `${tip}: ${chance.percent}`),
      svg("rect", { class: "column", x: middle - bar / 2, width: bar, y: y(chance.value), height: bottom - y(chance.value), rx: Math.min(3, bar / 4) }),
      svg("rect", { class: "hit", x: middle - step / 2, width: step, y: top, height: bottom - top }),
      isLabelled && text(bottom + 15, at),
      isLabelled && text(y(chance.value) - 4, share(chance)));
  }));
  return root;
}

/** A line over the moves of a game, with `marks` on it and a cursor at move `at`. */
export function courseChart(width, { title, points, marks, moves, at, label, range, onChoose }) {
  const values = points.map((point) => point[1]);
  const { root, left, right, top, bottom, y } = frame(width, 130, range ?? [Math.min(...values), Math.max(...values)], label, title);
  const x = (move) => left + (move / moves) * (right - left);
  const path = points.map(([move, value]) => `${x(move).toFixed(1)},${y(value).toFixed(1)}`).join(" ");
  const onclick = ({ clientX, target }) => {
    const box = target.getBoundingClientRect();
    onChoose(Math.round(((clientX - box.left) / box.width) * moves));
  };
  root.append(
    svg("polygon", { class: "area", points: `${x(points[0][0])},${bottom} ${path} ${x(points.at(-1)[0])},${bottom}` }),
    svg("polyline", { class: "line", points: path }),
    svg("line", { class: "cursor", x1: x(at), x2: x(at), y1: top - 6, y2: bottom }),
    ...marks.map(([move, value]) => svg("circle", { class: "mark", cx: x(move), cy: y(value), r: 4.5 })),
    svg("text", { x: left, y: bottom + 15 }, "start"),
    svg("text", { x: right, y: bottom + 15, "text-anchor": "end" }, `move ${grouped(moves)}`),
    svg("rect", { class: "hit", x: left, y: 0, width: right - left, height: bottom, onclick }),
  );
  return root;
}
