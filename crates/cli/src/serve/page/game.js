// The game on the page. The server applies every rule; this only remembers positions.

const MAX_UNDO = 10000;
const SCALE_NOTES = {
  chance: "The chance to last a few hundred more moves.",
  points: "The points still to come after each move.",
  heuristic: "How far each move falls behind the best, by the player's own measure.",
};
const PROMPTS = {
  play: "Swipe the board, or use the arrow keys.",
  edit: "Tap a cell to put the chosen tile there.",
  follow: "Make the move that you made in your own game.",
};

const game = {
  mode: "play",
  /** `needsSpawn` is set between a followed move and its new tile. */
  now: { board: [[0, 0], [0, 0]], legal: [], score: 0, moves: 0, needsSpawn: false },
  past: [],
  brush: 2,
  run: null,
};

let lastChange = Promise.resolve();
/** Changes happen one after another, however fast the keys are pressed. */
const change = (work) => (lastChange = lastChange.then(work).catch((error) => (stopRun(), complain(error))));

function goTo(position, { remember = true, motion } = {}) {
  if (remember) game.past.push(game.now);
  if (game.past.length > MAX_UNDO) game.past.shift();
  const { board, legal, score = 0, moves = 0, needsSpawn = false } = position;
  game.now = { board, legal, score, moves, needsSpawn };
  drawGame();
  if (motion && game.mode !== "review") animateMove(motion);
}

function advance(result, animate = true) {
  const [score, moves] = [game.now.score + result.gain, game.now.moves + result.moves];
  goTo({ ...result, score, moves, needsSpawn: !result.spawn }, { motion: animate && result });
}

const newGame = (size) => change(async () => goTo(await ask("new", { size })));
const undo = () => change(() => game.past.length && goTo(game.past.pop(), { remember: false }));

const move = (direction) => change(async () => {
  const { board, legal, needsSpawn } = game.now;
  if (legal.includes(direction) && !needsSpawn) advance(await ask("move", { board, direction, follow: game.mode === "follow" }));
});

const putTile = (row, column, value) => change(async () => {
  const board = game.now.board.with(row, game.now.board[row].with(column, value));
  goTo({ ...game.now, ...(await ask("board", { board })), needsSpawn: false });
});

function cellControls(row, column, value) {
  const place = `row ${row + 1}, column ${column + 1}`;
  if (game.mode === "edit") {
    const onclick = () => putTile(row, column, value === game.brush ? 0 : game.brush);
    return [html("button", { "aria-label": `${place}: ${value || "empty"}`, onclick })];
  }
  const spawn = (tile) =>
    html("button", { class: "spawn", "aria-label": `${tile} in ${place}`, onclick: () => putTile(row, column, tile) }, tile);
  return game.now.needsSpawn && !value ? [spawn(2), spawn(4)] : [];
}

function drawFigures(score, moves) {
  $("score").textContent = grouped(score);
  $("moves").textContent = grouped(moves);
}

function drawPrompt(text, isUrgent) {
  $("prompt").textContent = text;
  $("prompt").classList.toggle("urgent", isUrgent);
}

const isOver = ({ board, legal }) => !legal.length && board.flat().some(Boolean);

function drawGame() {
  if (game.mode === "review" && review) return drawReview();
  const { board, score, moves, needsSpawn } = game.now;
  drawBoard(board, cellControls);
  drawFigures(score, moves);
  $("board").classList.toggle("over", isOver(game.now));
  $("undo").disabled = !game.past.length;
  $("size").value = `${board.length}x${board[0].length}`;
  if (needsSpawn) drawPrompt("Where did the new tile appear? Tap its 2 or 4.", true);
  else if (isOver(game.now) && game.mode !== "edit") drawPrompt("The game is over.", true);
  else drawPrompt(PROMPTS[game.mode] ?? "", false);
  refreshAdvice();
}

const askAdvice = latestAsker();
let adviceTimer;

function dropAdvice() {
  askAdvice();
  clearTimeout(adviceTimer);
}

async function refreshAdvice() {
  const { board, legal, needsSpawn } = game.now;
  dropAdvice();
  if (game.run) return drawAdvice("Running…");
  if (needsSpawn) return drawAdvice("Add the new tile");
  if (!legal.length) return drawAdvice(isOver(game.now) ? "Game over" : "Add some tiles");
  if (!$("hints").checked || game.mode === "review") return drawAdvice("Your move");
  point(null);
  // A quick answer replaces the last one without a flicker.
  adviceTimer = setTimeout(() => drawAdvice("Thinking…"), 200);
  try {
    const advice = await askAdvice("advise", { board, player: $("player").value });
    drawAdvice(`Move ${advice.best}`, advice);
  } catch (error) {
    drawAdvice("No advice");
    note("advice-note", error.message, true);
  }
  clearTimeout(adviceTimer);
}

function drawAdvice(title, advice) {
  const caption = (direction) => {
    if (!game.now.legal.includes(direction)) return "blocked";
    if (!advice) return "";
    const [{ value }, best] = [advice.moves[direction], advice.moves[advice.best].value];
    if (advice.scale !== "heuristic") return valueText(value, advice.scale);
    return value === best ? "best" : `−${valueText(best - value, advice.scale)}`;
  };
  $("best").textContent = title;
  for (const button of $("ranking").children) {
    const { direction } = button.dataset;
    button.disabled = !game.now.legal.includes(direction) || game.now.needsSpawn;
    button.classList.toggle("best", direction === advice?.best);
    button.lastChild.textContent = caption(direction);
  }
  if (advice) note("advice-note", SCALE_NOTES[advice.scale]);
  $("advice-note").style.visibility = advice || title === "No advice" ? "" : "hidden";
  point(advice?.best);
}

function stopRun() {
  if (!game.run) return;
  game.run = null;
  $("run").textContent = "Run";
  refreshAdvice();
}

async function startRun() {
  const run = (game.run = Symbol());
  $("run").textContent = "Stop";
  if (!game.now.legal.length) await newGame($("size").value);
  while (game.run === run) {
    const [speed, started] = [Number($("speed").value), performance.now()];
    const moves = Math.ceil(speed / 25);
    await change(async () => {
      if (game.run !== run) return;
      const result = await ask("play", { board: game.now.board, player: $("player").value, moves });
      if (game.run === run) advance(result, speed < 10);
      if (!result.legal.length) stopRun();
    });
    await new Promise((wake) => setTimeout(wake, started + (1000 * moves) / speed - performance.now()));
  }
}

