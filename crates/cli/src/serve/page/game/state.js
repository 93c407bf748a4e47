// The state of the 2048 tab. Set up works on a draft and Review on a copy, so neither touches the game.

import { createStore } from "../store.js";

export const { state, update } = createStore({
  shared: {
    /**
     * The board at the `start`, the `turns` since, and where they lead `now`: its `board`, `legal` moves
     * and `score`. `pending` is a followed move that awaits its tile; `now` is then the board after the
     * slide. `hasJustReplaced` lets Undo bring the earlier game back.
     */
    game: null,
    /** The games that others have replaced, the latest first. */
    earlier: [],
    /** The `record` of a game, the `file` that it came from if any, and the server's `verdicts` once they are in. */
    review: null,
  },
  kept: {
    mode: "play",
    /** The board in Set up, once it differs from the game's. */
    draft: null,
    brush: 2,
    hints: true,
    /** The moves made so far in the review. */
    reviewAt: 0,
    runSettings: { player: "coach", speed: "4", until: "" },
  },
  fleeting: {
    /** The controller that stops a running player. */
    run: null,
    /** The server's account of the last move, to animate. */
    motion: null,
    isBusy: false,
    error: null,
    typed: "",
    /** A replay file on its way: its `name`, and an `error` if it failed. */
    opening: null,
  },
});

export const recordOf = ({ start, turns }) => ({ start, turns });
export const tileCount = (board) => board.flat().filter(Boolean).length;
export const sizeOf = (board) => `${board.length}x${board[0].length}`;
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
export const isOver = ({ pending, now }) => !pending && !now.legal.length;

/** The board in Play, Set up or Follow. */
export const shownBoard = () => (state.mode === "edit" && state.draft) || state.game?.now.board;
