// Charts, drawn at the size that they have on the screen so that their text stays legible.

function chartFrame(holder, height, low, high, label) {
  const width = holder.clientWidth || 400;
  const [left, right, top, bottom] = [14 + 6 * label(high).length, width - 8, 16, height - 20];
  const y = (value) => bottom - ((value - low) / (high - low || 1)) * (bottom - top);
  const root = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img" });
  for (const value of [low, (low + high) / 2, high]) {
    root.append(
      svg("line", { class: "grid", x1: left, x2: right, y1: y(value), y2: y(value) }),
      svg("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, label(value)),
    );
  }
  holder.replaceChildren(root);
  return { root, left, right, top, bottom, y };
}

/** One column for each turn from 1; `chances[0]` is turn 0. */
function drawChances(holder, chances, chosen, onChoose) {
  const { root, left, right, top, bottom, y } = chartFrame(holder, 190, 0, 1, (value) => `${100 * value}%`);
  const step = (right - left) / (chances.length - 1);
  const stride = Math.ceil(24 / step);
  chances.slice(1).forEach((chance, index) => {
    const [turn, x] = [index + 1, left + index * step];
    const text = (at, words) => svg("text", { x: x + step / 2, y: at, "text-anchor": "middle" }, words);
    const share = chance.value === 1 ? 100 : Math.min(99, Math.round(100 * chance.value));
    const column = svg("g", { class: turn === chosen ? "chosen" : "", onclick: () => onChoose(turn) },
      svg("title", {}, `Turn ${turn}: ${chance.percent}`),
      svg("rect", { class: "column", x: x + 0.12 * step, width: 0.76 * step, y: y(chance.value), height: bottom - y(chance.value), rx: 3 }),
      svg("rect", { class: "hit", x, width: step, y: top, height: bottom - top }),
    );
    if ((turn - chosen) % stride === 0) column.append(text(bottom + 15, turn), text(y(chance.value) - 4, share));
    root.append(column);
  });
}

/** A line over the moves of a game, with `marks` on it and a cursor at move `at`. */
function drawCourse(holder, { points, marks, moves, at, label, range, onChoose }) {
  const values = [...points, ...marks].map((point) => point[1]);
  const [low, high] = range ?? [Math.min(...values), Math.max(...values)];
  const { root, left, right, top, bottom, y } = chartFrame(holder, 150, low, high, label);
  const x = (move) => left + (move / moves) * (right - left);
  const path = points.map(([move, value]) => `${x(move).toFixed(1)},${y(value).toFixed(1)}`).join(" ");
  const choose = (event) => onChoose(Math.round(((event.clientX - root.getBoundingClientRect().left - left) / (right - left)) * moves));
  root.append(
    svg("polygon", { class: "area", points: `${x(points[0][0])},${bottom} ${path} ${x(points.at(-1)[0])},${bottom}` }),
    svg("polyline", { class: "line", points: path }),
    svg("line", { class: "cursor", x1: x(at), x2: x(at), y1: top - 6, y2: bottom }),
    ...marks.map(([move, value]) => svg("circle", { class: "mark", cx: x(move), cy: y(value), r: 4.5 })),
    svg("text", { x: left, y: bottom + 15 }, "start"),
    svg("text", { x: right, y: bottom + 15, "text-anchor": "end" }, `move ${grouped(moves)}`),
    svg("rect", { class: "hit", x: left, y: 0, width: right - left, height: bottom, onclick: choose }),
  );
}

