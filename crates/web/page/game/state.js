// The state of the 2048 tab. Set up works on a draft and Review on a copy, so neither touches the game.

import { createStore } from "../store.js";
import { entryOf, isContinued, openShelf, pack, put, shelved, unpack } from "./shelf.js";

/** @import { Board, Game, Packed } from "./shelf.js" */

export const { state, update } = createStore({
  kept: {
    /** The entry of the shelf that holds this window's game. */
    gameId: null,
    /** Until the next move, what Undo brings back: the `id` of the game that was replaced, and the `draft` that was open. */
    replaced: null,
    mode: "play",
    /** Whether the game was last in Follow, and not in Play. */
    isFollowing: false,
    /** The board in Set up, once it differs from the game's, and its versions for Undo and Redo. */
    draft: null,
    undos: [],
    redos: [],
    brush: 2,
    hints: true,
    /** The `record` of a game, the `file` that it came from if any, and the `verdicts` once they are in. */
    review: null,
    /** The moves made so far in the review. */
    reviewAt: 0,
    runSettings: { player: "coach", speed: "4", until: "" },
  },
  fleeting: {
    /** This window's {@link Game}. Only `setGame` and `openGame` change it. */
    game: null,
    /** The entries that the user has deleted, which can still be put back. */
    deleted: [],
    /** The tile that a tap places in Follow. */
    spawn: 2,
    /** The controller that stops a running player. */
    run: null,
    /** The account of the last move, to animate. */
    motion: null,
    isBusy: false,
    error: null,
    typed: "",
    /** A replay file on its way: its `name`, and an `error` if it failed. */
    opening: null,
  },
});

/**
 * Makes `game` this window's game, and stores it in place of the entry `oldId`.
 * @type {(game: Game, oldId?: string | null) => void}
 */
export const setGame = (game, oldId = state.gameId) => update({ game, gameId: put({ game: pack(game) }, oldId), replaced: null });

/** @param {string | undefined} id An entry of the shelf. */
export function openGame(id) {
  const { game } = entryOf(id) ?? {};
  if (game) update({ game: unpack(game), gameId: id });
}

/** Another window can go on from the same game, which removes its entry. If that one takes moves back, this one keeps them. */
function keepGame() {
  if (state.game && !entryOf(state.gameId) && !isContinued(pack(state.game))) setGame(state.game, null);
}

export function loadGame() {
  openShelf(keepGame);
  openGame((entryOf(state.gameId) ?? shelved().find((entry) => entry.game))?.id);
}

/** @type {(game: Game) => Pick<Game, "start" | "turns">} */
export const recordOf = ({ start, turns }) => ({ start, turns });
/** @param {Board} board */
export const tileCount = (board) => board.flat().filter(Boolean).length;
/** @param {Board} board */
export const sizeOf = (board) => `${board.length}x${board[0].length}`;
/** @type {(a: unknown, b: unknown) => boolean} */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
/** @param {Game | Packed} game */
export const isOver = ({ pending, now }) => !pending && !now.legal.length;
/** @param {Game} game */
export const moveCount = ({ before, turns }) => (before?.moves ?? 0) + turns.length;
/** @param {Game | Packed} game */
export const hasProgress = ({ before, turns, pending }) => Boolean(before || turns.length || pending);
/** @param {Game | Packed} game */
export const isWorthKeeping = (game) => hasProgress(game) || Boolean(game.isSetUp) || tileCount(game.start) > 2;

/** The board in Play, Set up or Follow. */
export const shownBoard = () => (state.mode === "edit" && state.draft) || state.game?.now.board;
