// The list of earlier games and set-up boards.

import { $, html, refill } from "../dom.js";
import { counted } from "../words.js";
import { resume } from "./actions.js";
import { put, remove, shelved, unpack } from "./shelf.js";
import { isOver, isWorthKeeping, moveCount, sizeOf, state, tileCount, update } from "./state.js";

/** @import { Entry } from "./shelf.js" */

/** @type {WeakMap<Entry, [string, string]>} A long game takes a while to count. */
const summaries = new WeakMap();

/** @type {(entry: Entry) => [string, string]} */
function summary({ game, draft = [[]] }) {
  if (!game) return [`${sizeOf(draft)}, set up with ${counted(tileCount(draft), "tile")}`, `up to ${Math.max(...draft.flat())}`];
  const moves = counted(moveCount(unpack(game)), "move");
  return [`${sizeOf(game.start)}, ${moves}${isOver(game) ? ", over" : ""}`, counted(game.now.score, "point")];
}

/** @param {Entry} entry */
function row(entry) {
  const [what, size] = summaries.get(entry) ?? summary(entry);
  summaries.set(entry, [what, size]);
  const onDelete = () => {
    remove(entry.id);
    update({ deleted: [...state.deleted, entry] });
  };
  return html("div", {},
    html("button", { class: "resume", onclick: () => resume(entry) }, html("span", {}, what), html("b", {}, size)),
    html("button", { class: "icon", "aria-label": `Delete ${what}`, onclick: onDelete }, "×"));
}

export function startEarlier() {
  $("undelete").onclick = () => {
    put(state.deleted.at(-1));
    update({ deleted: state.deleted.slice(0, -1) });
  };
}

export function drawEarlier() {
  const entries = shelved().filter(({ id, game }) => id !== state.gameId && (!game || isWorthKeeping(game)));
  $("earlier-card").hidden = !entries.length && !state.deleted.length;
  $("undelete").hidden = !state.deleted.length;
  refill($("earlier"), [entries.map(({ id }) => id).join()], () => entries.map(row));
}
