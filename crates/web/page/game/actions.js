// @ts-nocheck
// Everything that changes the game. No game is ever lost: one that is replaced joins the earlier games.

import { $, saveFile } from "../dom.js";
import { ask } from "../transport.js";
import { canCorrect, closeDraft, editDraft, isCorrection, redoDraft, undoDraft } from "./draft.js";
import { entryOf, isContinued, pack, remove } from "./shelf.js";
import { hasProgress, isOver, isWorthKeeping, moveCount, openGame, recordOf, setGame, shownBoard, sizeOf, state, tileCount, update } from "./state.js";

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

const gameFrom = ({ board, legal }) => ({ start: board, turns: [], now: { board, legal, score: 0 } });

async function replayed({ start, turns, before, isSetUp }) {
  const { board, legal, score } = await ask("game", { start, turns });
  return { start, turns, before, isSetUp, now: { board, legal, score: score + (before?.score ?? 0) } };
}

/** Adds the moves of an answer to the game. `pending` is a followed move, which awaits its tile. */
export function advance(result, { isAnimated = true, pending } = {}) {
  const { game } = state;
  const now = { board: result.board, legal: result.legal, score: game.now.score + result.gain };
  setGame({ ...game, turns: game.turns.concat(result.turns ?? []), now, pending });
  update({ motion: isAnimated ? result : null, spawn: 2 });
}

/** Leaves the game on the shelf and returns its entry, unless it has no move that the shelf would lack without it. */
function putAside() {
  const { game, gameId } = state;
  if (game && isWorthKeeping(game) && !isContinued(pack(game), gameId)) return gameId;
  if (!game?.pending) remove(gameId);
  return entryOf(gameId)?.id;
}

/** Calls `open` to put another game in place of this one. Undo then brings back what was shown. */
function replace(open, isDraftUsed = false) {
  const draft = state.mode === "edit" && !isDraftUsed ? state.draft : null;
  const id = putAside() ?? state.replaced?.id;
  closeDraft(isDraftUsed);
  open();
  update({ replaced: id || draft ? { id, draft } : null, mode: state.mode === "follow" ? "follow" : "play" });
}

const startGame = (game, isDraftUsed) => replace(() => setGame(game, null), isDraftUsed);

export const resume = action(({ id, draft }) => entryOf(id) && (draft ? setUp(draft) : replace(() => openGame(id))));
export const goOnFrom = action(async (record) => startGame(await replayed(record)));

/** The opening game leaves the mode alone, because the user may have chosen one while it was on its way. */
export const firstGame = action(async () => state.game ?? setGame(gameFrom(await ask("new")), null));

export const newGame = action(async () => {
  const board = shownBoard();
  // The opening tiles of a game played elsewhere are for the user to place.
  if (board && state.mode === "follow") setUp(board.map((row) => row.map(() => 0)));
  else startGame(gameFrom(await ask("new", board ? { size: sizeOf(board) } : {})));
});

export function canUndo() {
  const { mode, draft, undos, game, replaced } = state;
  if (mode === "edit") return Boolean(draft || undos.length);
  return mode !== "review" && Boolean(game?.turns.length || game?.pending || entryOf(replaced?.id) || replaced?.draft);
}

function bringBack({ id, draft }) {
  if (entryOf(id)) replace(() => openGame(id));
  update({ replaced: null });
  if (draft) setUp(draft);
}

export const undo = action(async () => {
  if (!canUndo()) return;
  const { mode, game, replaced } = state;
  if (mode === "edit") undoDraft();
  else if (entryOf(replaced?.id) || replaced?.draft) bringBack(replaced);
  else setGame(await replayed({ ...game, turns: game.pending ? game.turns : game.turns.slice(0, -1) }));
});

export const redo = action(() => state.redos.length && redoDraft());

export function setUp(board) {
  stopRun();
  editDraft(board);
  update({ mode: "edit", error: null });
}

/** Resolves to `start`, `correct` or `keep`, or to nothing if the question is dismissed. */
function askToReplace() {
  const dialog = $("replace");
  dialog.returnValue = "";
  $("correct").hidden = !canCorrect();
  for (const button of dialog.querySelectorAll("button")) button.onclick = () => dialog.close(button.value);
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

function choiceOnLeaving(mode) {
  const { draft, game } = state;
  if (!draft || !tileCount(draft)) return "keep";
  if (!game || !hasProgress(game)) return "start";
  if (mode === "follow" && isCorrection()) return "correct";
  return isOver(game) ? "start" : askToReplace();
}

/** A replay cannot hold a correction, so the record starts anew, and the score and the count of moves carry over. */
function corrected(game, position) {
  const before = { score: game.now.score, moves: moveCount(game) + (game.pending ? 1 : 0) };
  return { ...gameFrom(position), before, now: { ...position, score: before.score } };
}

/** Goes from Set up to `mode`, and says whether the board that was set up is now the game's. */
async function leaveSetUp(mode) {
  const { draft, game } = state;
  const choice = await choiceOnLeaving(mode);
  if (!choice) return false;
  if (choice === "keep") closeDraft();
  else {
    const position = await ask("board", { board: draft });
    startGame(choice === "correct" ? corrected(game, position) : { ...gameFrom(position), isSetUp: true }, true);
  }
  update({ mode, isFollowing: mode === "follow" });
  return !draft || choice !== "keep";
}

export function setMode(mode) {
  stopRun();
  if (mode !== "play" && mode !== "follow") return update({ mode, error: null });
  if (state.mode === "edit" && state.draft) return change(() => leaveSetUp(mode));
  closeDraft();
  update({ mode, error: null, isFollowing: mode === "follow" });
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
    advance(await ask("move", { board: state.game.now.board, direction, follow }), { pending: follow ? direction : undefined });
  });
}

export const placeSpawn = action(async (row, column) => {
  const { game, spawn } = state;
  if (game.pending) setGame(await replayed({ ...game, turns: [...game.turns, `${game.pending[0]}${row}${column}${spawn}`] }));
});

export const download = action(async () => {
  const { name, bytes } = await ask("game/save", recordOf(state.game));
  saveFile(name, new Blob([Uint8Array.from(bytes)]));
});
