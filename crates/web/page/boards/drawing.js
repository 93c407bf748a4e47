// @ts-nocheck
// Drawing a board: its cells, its crossings and jumps, and the way of the advised move.

import { $, refill, svg } from "../dom.js";
import { WIDTH, arc, layOut, polar } from "./layout.js";
import { badgeOf } from "./rules.js";
import { wheel } from "./wheel.js";

const LETTER_WIDTH = 0.6;
const LONGEST_LINE = 14;

const text = (kind, [x, y], size, words) => svg("text", { class: kind, x, y, "font-size": size }, words);

/** The name in the one or two lines that allow the largest letters. */
function nameLines(name, { width, height }) {
  const cut = (line) => ([...line].length > LONGEST_LINE ? `${[...line].slice(0, LONGEST_LINE - 1).join("")}…` : line);
  const splits = [...name.matchAll(/ /g)].map(({ index }) => [name.slice(0, index), name.slice(index + 1)]);
  const sized = [[name], ...splits].map((lines) => {
    const size = Math.min(15, height / (1.1 * lines.length), width / (LETTER_WIDTH * Math.max(...lines.map((line) => line.length))));
    return { lines, size };
  });
  const { lines, size } = sized.reduce((best, other) => (other.size > best.size ? other : best));
  return { lines: lines.map(cut), size: Math.max(size, Math.min(height / (1.1 * lines.length), width / (LETTER_WIDTH * LONGEST_LINE), 15)) };
}

function labels({ name }, index, { label, number }) {
  if (!name) return [text("name", label.at, Math.min(17, label.height * 0.65), index)];
  const { lines, size } = nameLines(name, label);
  return [
    svg("g", { transform: `translate(${label.at}) rotate(${label.angle})` },
      lines.map((line, row) => text("name", [0, 1.1 * size * (row - (lines.length - 1) / 2)], size, line))),
    number && text(number.isOutside ? "number outside" : "number", number.at, number.size, index),
  ];
}

function sector(cell, index, spot, classes, onPick) {
  const badge = badgeOf(cell, index);
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    onPick(index);
  };
  const attributes = { class: `sector depth-${spot.depth ?? 0} ${badge?.tone ?? ""} ${classes}`, role: "button", tabindex: 0 };
  return svg("g", { ...attributes, onclick: () => onPick(index), onkeydown },
    svg("title", {}, `${cell.name ?? "Cell"} ${index}${cell.effect ? `: ${cell.effect}` : ""}`),
    svg("path", { d: spot.outline }),
    labels(cell, index, spot),
    badge && text("badge", spot.badge.at, spot.badge.size, badge.sign));
}

/** The point that lies `distance` from one point towards another. */
function towards([x, y], [toX, toY], distance) {
  const share = distance / (Math.hypot(toX - x, toY - y) || 1);
  return [x + share * (toX - x), y + share * (toY - y)];
}

function arrowhead(tip, behind, length) {
  const [x, y] = towards(tip, behind, length);
  const [across, down] = [0.6 * (y - tip[1]), 0.6 * (tip[0] - x)];
  return `M${x + across},${y + down}L${tip}L${x - across},${y - down}`;
}

/** An arrow between two spots, which bends to the centre of a ring that has both. */
function arrow(kind, from, to, title) {
  const [[x, y], [toX, toY]] = [from.anchor, to.anchor];
  const middle = [(x + toX) / 2, (y + toY) / 2];
  const length = Math.hypot(toX - x, toY - y);
  const sway = length > 120 ? 0.1 : 0;
  const bend = from.orbit && from.orbit.centre === to.orbit?.centre
    ? towards(middle, from.orbit.centre, Math.min(40, Math.hypot(middle[0] - from.orbit.centre[0], middle[1] - from.orbit.centre[1])))
    : [middle[0] + sway * (toY - y), middle[1] - sway * (toX - x)];
  // A square cell's name reaches further along its diagonal.
  const slant = length / (Math.max(Math.abs(toX - x), Math.abs(toY - y)) || 1);
  const [start, end] = [from, to].map(({ anchor, reach }) => towards(anchor, bend, slant * reach));
  return svg("path", { class: `arc ${kind}`, d: `M${start}Q${bend} ${end}${arrowhead(end, bend, 9)}`, role: "img", "aria-label": title });
}

/** The way round a ring, for a move that stays on it. */
function way({ orbit }, { action, steps, link }) {
  if (!orbit || link !== undefined || !(steps % orbit.size)) return null;
  const { centre, radius, turn, size } = orbit;
  const sign = (action === "clockwise") === steps >= 0 ? 1 : -1;
  const end = turn + (sign * (Math.abs(steps) % size)) / size;
  const head = arrowhead(polar(centre, radius, end), polar(centre, radius, end - 0.012 * sign), 10);
  return svg("path", { class: "arc way", d: `M${polar(centre, radius, turn)}${arc(centre, radius, turn, end)}${head}` });
}

function parts(picture, { from, to, move, explained }, onPick) {
  const { spots, lanes, captions, height, touches } = wheel(picture) ?? layOut(picture);
  $("ring-board").setAttribute("viewBox", `0 0 ${WIDTH} ${height}`);
  $("ring-board").classList.toggle("tall", height > 1.3 * WIDTH);
  const isNoted = (cell) => explained?.includes(cell) || (cell === move?.landing && !to.includes(cell));
  const classes = (cell) => [cell === from && "from", to.includes(cell) && "to", isNoted(cell) && "landing"].filter(Boolean).join(" ");
  // A cell of chance can lead almost anywhere, so its arrows are drawn only while it matters.
  const jumps = picture.cells.flatMap((cell, index) => cell.jumps
    .filter((jump) => jump.to !== index && (jump.chance === "1" || isNoted(index)))
    .map((jump) => arrow(`jump ${badgeOf(cell, index).tone} ${isNoted(index) ? "noted" : ""}`, spots[index], spots[jump.to], `${index} to ${jump.to}`)));
  // An offer of a single cell, such as a ferry, is a route. Others lead almost anywhere.
  const trips = picture.cells.flatMap(({ offers }, index) => offers.filter((cells) => cells.length === 1 && cells[0] !== index)
    .map(([end]) => arrow("trip gain", spots[index], spots[end], `A trip from ${index} to ${end}`)));
  return [
    lanes.map((d) => svg("path", { class: "lane", d })),
    captions.map(({ name, y }) => text("caption", [3, y], 14, name)),
    picture.cells.map((cell, index) => sector(cell, index, spots[index], classes(index), onPick)),
    jumps,
    trips,
    picture.links.map((link, index) => !touches?.(link) && arrow(`link ${index === move?.link ? "noted" : ""}`, spots[link.from], spots[link.to], link.rule)),
    move && way(spots[from], move),
  ];
}

/** `marks` has the start (`from`), the targets (`to`), the `move` to show, and the cells being `explained`. */
export function drawBoard(picture, marks, onPick) {
  refill($("ring-board"), [picture, JSON.stringify(marks)], () => (picture ? parts(picture, marks, onPick) : []));
}
