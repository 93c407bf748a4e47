// Drawing the ring and its dice.

const [OUTER, INNER] = [248, 148];
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** `turn` is a share of the circle, clockwise from the top. */
const polar = (radius, turn) => [radius * Math.sin(2 * Math.PI * turn), -radius * Math.cos(2 * Math.PI * turn)];

function arc(radius, from, to) {
  const half = (end) => `A${radius} ${radius} 0 0 ${to > from ? 1 : 0} ${polar(radius, end)}`;
  return half((from + to) / 2) + half(to);
}

/** One or two lines of about equal length, cut where they would not fit. */
function nameLines(name, fitsTwo) {
  const gaps = [...name.matchAll(/ /g)].map((gap) => gap.index);
  const middle = gaps.sort((a, b) => Math.abs(a - name.length / 2) - Math.abs(b - name.length / 2))[0];
  const lines = fitsTwo && name.length > 10 && middle ? [name.slice(0, middle), name.slice(middle + 1)] : [name];
  return lines.map((line) => ([...line].length > 14 ? `${[...line].slice(0, 13).join("")}…` : line));
}

function sector(cell, index, count, classes, onChoose) {
  const [turn, half] = [index / count, 0.5 / count - Math.min(0.0018, 0.08 / count)];
  const room = (2 * Math.PI * (INNER + 14)) / count;
  const [from, to] = [turn - half, turn + half];
  const outline = `M${polar(OUTER, from)}${arc(OUTER, from, to)}L${polar(INNER, to)}${arc(INNER, to, from)}Z`;
  const lines = nameLines(cell.name ?? String(index), room > 34);
  const longest = Math.max(...lines.map((line) => line.length));
  const size = Math.min(cell.name ? 16 : 20, (0.8 * room) / lines.length, 155 / longest);
  // Names run along the radius, and are never upside down.
  const angle = cell.name ? 360 * turn + (turn <= 0.5 ? -90 : 90) : 0;
  const transform = `translate(${polar((OUTER + INNER) / 2, turn)}) rotate(${angle})`;
  const [x, y] = polar(INNER - 11, turn);
  const onkeydown = (event) => ["Enter", " "].includes(event.key) && (event.preventDefault(), onChoose(index));
  return svg("g", { class: `sector ${classes}`, role: "button", tabindex: 0, onclick: () => onChoose(index), onkeydown },
    svg("title", {}, `${cell.name ?? "Cell"} ${index}${cell.has_effect ? ", with an effect" : ""}`),
    svg("path", { d: outline }),
    ...lines.map((line, row) =>
      svg("text", { class: "name", transform, "font-size": size, y: 1.1 * size * (row - (lines.length - 1) / 2) }, line)),
    ...(cell.name ? [svg("text", { class: "number", x, y, "font-size": Math.min(11, 0.5 * room) }, index)] : []));
}

/** An arrow inside the ring, from the start to where `choice` lands. */
function way(start, choice, count) {
  const radius = INNER - 29;
  const sign = choice.clockwise === choice.steps >= 0 ? 1 : -1;
  const from = start / count;
  const to = from + (sign * (Math.abs(choice.steps) % count)) / count;
  const barb = (offset) => polar(radius + offset, to - 0.012 * sign);
  return svg("path", { class: "way", d: `M${polar(radius, from)}${arc(radius, from, to)}M${barb(-7)}L${polar(radius, to)}L${barb(7)}` });
}

function drawRing({ cells, from, to }, choice, onChoose) {
  const board = $("ring-board");
  const focused = [...board.children].indexOf(document.activeElement);
  const classes = (cell, index) => {
    const flags = { from: index === from, to: to.includes(index), landing: index === choice?.landing, effect: cell.has_effect };
    return Object.keys(flags).filter((name) => flags[name]).join(" ");
  };
  board.replaceChildren(...cells.map((cell, index) => sector(cell, index, cells.length, classes(cell, index), onChoose)));
  if (choice?.steps % cells.length) board.append(way(from, choice, cells.length));
  board.children[focused]?.focus();
}

function die(face, hasPips) {
  const pip = (place) => svg("circle", { cx: 9 + 7 * (place % 3), cy: 9 + 7 * Math.floor(place / 3), r: 2.5 });
  return svg("svg", { class: "die", viewBox: "0 0 32 32", role: "img", "aria-label": face },
    svg("rect", { x: 1, y: 1, width: 30, height: 30, rx: 7 }),
    ...(hasPips ? PIPS[face - 1].map(pip) : [svg("text", { x: 16, y: 16 }, face)]));
}

