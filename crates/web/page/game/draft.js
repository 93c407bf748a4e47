// The board in Set up. Undo and Redo step through its versions, and one that is dropped goes to the shelf.

import { put, remove, shelved } from "./shelf.js";
import { isSame, sizeOf, state, tileCount, update } from "./state.js";

/** @import { Board } from "./shelf.js" */

const MOST_UNDOS = 200;

/** A followed game's board that differs in no more cells than this was corrected, not replaced. */
const MOST_CORRECTED_CELLS = 2;

/** @type {(a: Board, b: Board | undefined) => number} */
function differences(a, b) {
  const cells = b && sizeOf(a) === sizeOf(b) ? b.flat() : undefined;
  return cells ? a.flat().filter((value, index) => value !== cells[index]).length : Infinity;
}

/** @param {Board} board */
export const unshelve = (board) => shelved().filter(({ draft }) => isSame(draft, board)).forEach(({ id }) => remove(id));

/** @param {Board | null | undefined} board */
function shelve(board) {
  if (!board || !tileCount(board)) return;
  unshelve(board);
  put({ draft: board });
}

/** @type {(board: Board | null, history: object) => void} */
function show(board, history) {
  const game = state.game?.now.board;
  // A single tile is easily put back.
  if (state.draft && differences(state.draft, board ?? game) > 1) shelve(state.draft);
  update({ draft: isSame(board, game) ? null : board, ...history });
}

/** @param {Board} board */
export const editDraft = (board) => show(board, { undos: [...state.undos, state.draft].slice(-MOST_UNDOS), redos: [] });

export const undoDraft = () => show(state.undos.at(-1) ?? null, { undos: state.undos.slice(0, -1), redos: [...state.redos, state.draft] });

export const redoDraft = () => show(state.redos.at(-1), { undos: [...state.undos, state.draft], redos: state.redos.slice(0, -1) });

/** Ends Set up. The draft goes to the shelf, unless it `isUsed` as the board of a game. */
export function closeDraft(isUsed = false) {
  if (isUsed) unshelve(state.draft);
  else shelve(state.draft);
  if (state.redos.length > MOST_CORRECTED_CELLS) shelve(state.redos[0]);
  update({ draft: null, undos: [], redos: [] });
}

/** Whether the draft could stand for the game's own board, put right. */
export const canCorrect = () => Boolean(state.draft) && differences(state.draft, state.game?.now.board) < Infinity;

/** Whether it plainly does, so that the page need not ask. */
export const isCorrection = () =>
  canCorrect() && state.isFollowing && differences(state.draft, state.game.now.board) <= MOST_CORRECTED_CELLS;
