// Every game and set-up board that the browser keeps. Nothing leaves the shelf unless the user deletes it.
//
// Several windows share the storage, and cannot lock it. So an entry is never changed: a move stores a new entry under
// a new key, and then removes the old one. Two windows that go on from one game leave two whole games.

import { redraw, unsaved } from "../store.js";

/**
 * @typedef {number[][]} Board
 * @typedef {object} Game
 * @property {Board} start
 * @property {string[]} turns Each move since the start, with its new tile, such as `l032`.
 * @property {{ board: Board, legal: string[], score: number }} now Where the turns lead.
 * @property {string} [pending] A followed move that awaits its tile. `now` is then the board after the slide.
 * @property {{ score: number, moves: number }} [before] The progress up to `start`, if the board was corrected there.
 * @property {boolean} [isSetUp] Whether the user entered `start`.
 * @typedef {Omit<Game, "turns"> & { turns: string }} Packed A game with its turns in one string, which is shorter.
 * @typedef {{ game?: Packed, draft?: Board }} Content
 * @typedef {Content & { id: string, time: number }} Entry
 */

const PREFIX = "oddsmith.2.shelf.";

/** Where release 0.1 kept the game in progress, and the list of earlier games. */
const VERSION_1 = ["oddsmith.1.earlier", "oddsmith.1.game"];

/** @type {Map<string, Entry>} */
const entries = new Map();

/** @type {Map<string, string | undefined>} Each entry that the browser refused, with the older one that it still has. */
const refused = new Map();

let latestTime = 0;

/** @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @type {(game: Game) => Packed} */
export const pack = (game) => ({ ...game, turns: game.turns.join("") });

/** @type {(game: Packed) => Game} */
export const unpack = (game) => ({ ...game, turns: game.turns.match(/\D\d+/g) ?? [] });

/** The latest comes first. */
export const shelved = () => [...entries.values()].sort((a, b) => b.time - a.time);

/** @param {string | null | undefined} id */
export const entryOf = (id) => entries.get(id ?? "");

/**
 * Whether an entry, other than `except`, has every turn of `game`.
 * @type {(game: Packed, except?: string | null) => boolean}
 */
export const isContinued = (game, except) => shelved().some(({ id, game: other }) =>
  id !== except && other?.turns.startsWith(game.turns) && isSame([other.start, other.before], [game.start, game.before]));

/** @param {string | null | undefined} id */
export function remove(id) {
  if (!id) return;
  const stored = refused.has(id) ? refused.get(id) : id;
  entries.delete(id);
  refused.delete(id);
  unsaved.delete(id);
  try {
    if (stored) localStorage.removeItem(PREFIX + stored);
  } catch {
    // A browser that allows no storage has nothing to remove.
  }
  redraw();
}

/**
 * Stores `content` in place of the entry `oldId`, and returns its id.
 * @param {Content} content
 * @param {string | null} [oldId]
 */
export function put({ game, draft }, oldId) {
  latestTime = Math.max(Date.now(), latestTime + 1);
  const id = `${latestTime}-${Math.random().toString(36).slice(2)}`;
  const entry = { id, time: latestTime, game, draft };
  entries.set(id, entry);
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(entry));
  } catch {
    // The last version that did fit stays in the storage.
    refused.set(id, oldId && refused.has(oldId) ? refused.get(oldId) : (oldId ?? undefined));
    if (oldId) refused.set(oldId, undefined);
    unsaved.add(id);
  }
  remove(oldId);
  redraw();
  return id;
}

/** @type {(key: string, text: string | null) => void} */
function take(key, text) {
  const id = key.slice(PREFIX.length);
  entries.delete(id);
  try {
    const entry = JSON.parse(text ?? "null");
    if (entry?.game?.now?.board || entry?.draft) entries.set(id, { ...entry, id });
  } catch {
    // A damaged entry hides no other.
  }
}

/** @param {string} key */
function migrate(key) {
  /** @type {Game[]} */
  const games = [JSON.parse(localStorage.getItem(key) ?? "[]") ?? []].flat().reverse();
  const contents = games.map(({ start, turns, now, pending }) => pack({ start, turns, now, pending }));
  const ids = contents.filter((game) => !shelved().some((entry) => isSame(entry.game, game))).map((game) => put({ game }));
  if (!ids.some((id) => refused.has(id))) localStorage.removeItem(key);
}

/**
 * Reads the shelf, and keeps it up to date.
 * @param {() => void} onChange Is called when another window has changed it.
 */
export function openShelf(onChange) {
  const steps = [
    () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).forEach((key) => take(key, localStorage.getItem(key))),
    ...VERSION_1.map((key) => () => migrate(key)),
  ];
  for (const step of steps) {
    try {
      step();
    } catch {
      // What cannot be read is left where it is.
    }
  }
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(PREFIX)) return;
    take(key, newValue);
    onChange();
    redraw();
  });
}
