// @ts-nocheck
// The question of the boards tab. The address holds its fields as typed; a field that is absent has its default.

import { createStore, questionOf, setQuestion } from "../store.js";

/** The start of the name of a field that sets a parameter. */
export const PARAMETER = "set.";

export const { state, update } = createStore({
  shared: {
    /** The board files that were opened, each with its `name` and `text`. */
    files: [],
  },
  fleeting: {
    /** What a tap on a cell sets: `from`, `to`, or one `more` target. */
    pick: "to",
    /** The row of advice that was tapped, as an index into the `answer` that it belongs to. */
    roll: null,
    /** The cells of the rule that was tapped, whose jumps are drawn. */
    explained: null,
    /** A board file on its way: its `name`, and an `error` if it failed. */
    opening: null,
  },
});

export const typedFields = () => ({ board: "talisman-outer", ...questionOf("rings") });

export function setFields(fields) {
  update({ opening: null });
  setQuestion("rings", { ...typedFields(), ...fields });
}

/** Starts a question about another board. A `file`'s text goes into the address, so that a link works anywhere. */
export function setBoard(board, file) {
  update({ opening: null, explained: null });
  setQuestion("rings", file === undefined ? { board } : { board, file });
}

export function sourceOf({ board, file }) {
  if (file !== undefined) return { file };
  return /^\d{1,9}$/.test(board) ? { size: Number(board) } : { preset: board };
}

/** Every field of a question about the board of this `picture`. */
export function fieldsFor({ cells, regions, finishes, parameters, dice }) {
  const isRing = regions.length === 1 && regions[0].is_ring;
  return {
    from: "0",
    to: finishes.length ? finishes.join() : String(Math.min(isRing ? 4 : Infinity, cells.length - 1)),
    dice: dice ?? "d6",
    turns: isRing ? "3" : "20",
    rerolls: "0",
    ...Object.fromEntries(Object.entries(parameters).map(([name, value]) => [PARAMETER + name, String(value)])),
    ...typedFields(),
  };
}

/** The request for the `fields`, and the `errors` of those that cannot go into one. */
export function read(fields, { cells, parameters }) {
  const errors = {};
  const whole = (name, pattern = /^\d{1,9}$/) => {
    if (!pattern.test(fields[name])) errors[name] = "Enter a whole number.";
    return Number(fields[name]);
  };
  const isCell = (text) => /^\d+$/.test(text) && Number(text) < cells.length;
  const targets = fields.to.split(",").filter(Boolean);
  if (!isCell(fields.from)) errors.from = "Pick a start on this board.";
  if (!targets.length || !targets.every(isCell)) errors.to = "Pick a target on this board.";
  if (!fields.dice.trim()) errors.dice = "Enter dice, such as 2d6.";
  const request = {
    board: sourceOf(fields),
    set: Object.fromEntries(Object.keys(parameters).map((name) => [name, whole(PARAMETER + name, /^-?\d{1,9}$/)])),
    from: errors.from ? null : Number(fields.from),
    to: [...new Set(targets.filter(isCell).map(Number))],
    again: true,
    // The board's own dice may depend on its parameters, so they are left to it.
    dice: typedFields().dice,
    turns: whole("turns"),
    rerolls: whole("rerolls"),
  };
  return { request, errors };
}

export const namesakes = (cells, name) => cells.flatMap((cell, index) => (cell.name === name ? [index] : []));

export function cellName(cells, index) {
  const { name } = cells[index];
  if (!name) return `Cell ${index}`;
  return namesakes(cells, name).length > 1 ? `${name} (${index})` : name;
}
