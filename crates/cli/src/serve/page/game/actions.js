// Everything that changes the game. No game is ever lost: one that is replaced joins the earlier games.

import { $, html } from "../dom.js";
import { ask, send } from "../server.js";
import { isOver, isSame, recordOf, shownBoard, sizeOf, state, tileCount, update } from "./state.js";

export const KEPT_GAMES = 10;

let queue = Promise.resolve();
let failures = 0;

/** Changes happen one after another. A failure drops those behind it, which were meant for another board. */
export function change(work) {
  const failuresBefore = failures;
  queue = queue.then(async () => {
    if (failures !== failuresBefore) return;
    update({ isBusy: true, error: null });
    try {
      await work();
    } catch (error) {
      failures += 1;
      stopRun();
      update({ error: error.message });
    }
    update({ isBusy: false });
  });
  return queue;
}

export function stopRun() {
  state.run?.abort();
  update({ run: null });
}

/** A change that the user asks for, which ends any run. */
const action = (work) => (...details) => {
  stopRun();
  return change(() => work(...details));
};

const gameAt = (record, { board, legal, score = 0 }) => ({ ...recordOf(record), now: { board, legal, score } });
const replayed = async (record) => gameAt(record, await ask("game", record));
const gameFrom = (position) => gameAt({ start: position.board, turns: [] }, position);

/** Adds the moves that the server has made to the game. */
export function advance(result, isAnimated = true) {
  const { start, turns, now } = state.game;
  const game = gameAt({ start, turns: turns.concat(result.turns ?? []) }, { ...result, score: now.score + result.gain });
  update({ game, motion: isAnimated ? result : null });
}

function replace(game, earlier = state.earlier) {
  const old = state.game;
  const isWorthKeeping = old && (old.turns.length || old.pending || tileCount(old.start) > 2);
  update({
    earlier: isWorthKeeping ? [old, ...earlier].slice(0, KEPT_GAMES) : earlier,
    game: { ...game, hasJustReplaced: earlier === state.earlier && Boolean(isWorthKeeping || old?.hasJustReplaced) },
    draft: null,
    mode: state.mode === "follow" ? "follow" : "play",
  });
}

const bringBack = (game) => replace(game, state.earlier.filter((other) => other !== game));

export const resume = action((game) => state.earlier.includes(game) && bringBack(game));
export const goOnFrom = action(async (record) => replace(await replayed(record)));

export const newGame = action(async () => {
  const board = shownBoard();
  // The opening tiles of a game played elsewhere are for the user to place.
  if (board && state.mode === "follow") setUp(board.map((row) => row.map(() => 0)));
  else replace(gameFrom(await ask("new", board ? { size: sizeOf(board) } : {})));
});

export function canUndo() {
  const { mode, draft, game } = state;
  if (mode === "edit") return Boolean(draft);
  return mode !== "review" && Boolean(game?.turns.length || game?.pending || game?.hasJustReplaced);
}

export const undo = action(async () => {
  if (!canUndo()) return;
  const { start, turns, pending, hasJustReplaced } = state.game;
  if (state.mode === "edit") update({ draft: null });
  else if (hasJustReplaced) bringBack(state.earlier[0]);
  else update({ game: await replayed({ start, turns: pending ? turns : turns.slice(0, -1) }) });
});

export function setUp(board) {
  stopRun();
  update({ mode: "edit", draft: isSame(board, state.game?.now.board) ? null : board, error: null });
}

/** Resolves to `start`, to `keep`, or to nothing if the question is dismissed. */
function askToReplace() {
  const dialog = $("replace");
  dialog.returnValue = "";
  for (const button of dialog.querySelectorAll("button")) button.onclick = () => dialog.close(button.value);
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

/** Goes from Set up to `mode`, and says whether the board that was set up is now the game's. */
async function leaveSetUp(mode) {
  const { draft, game } = state;
  let choice = draft && tileCount(draft) ? "start" : "keep";
  if (choice === "start" && (game?.turns.length || game?.pending) && !isOver(game)) choice = await askToReplace();
  if (choice === "start") replace(gameFrom(await ask("board", { board: draft })));
  if (choice) update({ mode, draft: null });
  return !draft || choice === "start";
}

export function setMode(mode) {
  stopRun();
  const isPlaying = mode === "play" || mode === "follow";
  if (isPlaying && state.mode === "edit" && state.draft) change(() => leaveSetUp(mode));
  else update({ mode, error: null, ...(isPlaying && { draft: null }) });
}

export function move(direction) {
  const follow = state.mode !== "play";
  stopRun();
  change(async () => {
    // A board that is set up stands for a game played elsewhere, so its new tile is not ours to invent.
    if (follow && state.mode === "edit") {
      const { legal } = await ask("board", { board: shownBoard() });
      if (!legal.includes(direction) || !(await leaveSetUp("follow"))) return;
    }
    if (!state.game?.now.legal.includes(direction) || state.game.pending) return;
    advance(await ask("move", { board: state.game.now.board, direction, follow }));
    if (follow) update({ game: { ...state.game, pending: direction } });
  });
}

export const placeSpawn = action(async (row, column, value) => {
  const { start, turns, pending } = state.game;
  if (pending) update({ game: await replayed({ start, turns: [...turns, `${pending[0]}${row}${column}${value}`] }) });
});

export const download = action(async () => {
  const response = await send("game/save", recordOf(state.game));
  const [, name] = response.headers.get("content-disposition").match(/"(.*)"/);
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
