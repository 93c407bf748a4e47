// Drawing the 2048 board.

const TURNS = { left: 180, up: 270, down: 90, right: 0 };
const SLIDE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 90;

const arrow = (direction) =>
  svg("svg", { class: "arrow", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: "M4 12h16M13 5l7 7-7 7", transform: `rotate(${TURNS[direction]} 12 12)` }));

const tile = (value) => html("div", { class: "tile", "data-value": value }, value);

/** `controls(row, column, value)` gives the buttons that lie on a cell. */
function drawBoard(rows, controls = () => []) {
  const board = $("board");
  const focused = [...board.querySelectorAll("button")].indexOf(document.activeElement);
  board.style.setProperty("--columns", rows[0].length);
  board.style.setProperty("--longest", Math.max(rows.length, rows[0].length));
  board.replaceChildren(...rows.flatMap((values, row) => values.map((value, column) =>
    html("div", { class: "cell" }, ...(value ? [tile(value)] : []), ...controls(row, column, value)))));
  board.querySelectorAll("button")[focused]?.focus();
}

/** Plays the server's account of the move that led to the board now drawn. */
function animateMove({ board, trails, spawn }) {
  const cell = ([row, column]) => $("board").children[row * board[0].length + column];
  const appear = (at, from) =>
    cell(at).firstChild.animate({ scale: [from, 1], opacity: [0, 1, 1] }, { delay: SLIDE_MS, duration: SLIDE_MS, fill: "backwards" });
  for (const [from, to] of trails) {
    const merges = trails.filter((trail) => cell(trail[1]) === cell(to)).length > 1;
    const moving = merges ? cell(to).appendChild(tile(board[to[0]][to[1]] / 2)) : cell(to).firstChild;
    const offset = `${cell(from).offsetLeft - cell(to).offsetLeft}px ${cell(from).offsetTop - cell(to).offsetTop}px`;
    const slide = moving.animate({ translate: [offset, "0 0"] }, { duration: SLIDE_MS, easing: "ease-out" });
    if (merges) {
      slide.onfinish = () => moving.remove();
      appear(to, 1.15);
    }
  }
  if (spawn) appear(spawn, 0.3);
}

/** Marks the edge of the board that the best move goes to. */
function point(direction) {
  $("pointer").hidden = !direction;
  if (!direction) return;
  const half = (50 * $("board").offsetWidth) / ($("board").parentNode.offsetWidth || 1);
  const across = { left: `calc(${50 - half}% + 4px)`, right: `calc(${50 + half}% - 4px)` }[direction] ?? "50%";
  Object.assign($("pointer").style, { left: across, top: { up: "4px", down: "calc(100% - 4px)" }[direction] ?? "50%" });
  $("pointer").replaceChildren(arrow(direction));
}

