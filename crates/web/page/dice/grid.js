// The totals of several rolls side by side, which the chart and the table both show.

/** @import { Probability, Row, Series, View } from "./question.js" */
/** @typedef {{ from: number, to: number, cells: Record<View, Probability>[] }} Line One total, with a cell for each roll. */

/** A tail of totals that is less likely than this in every roll can be left out. */
export const RARE = 0.0001;

/** A list that is no longer than this is shown whole. */
const SHORT = 40;

const NEVER = { exact: "0", value: 0, percent: "0.00%" };

/** @param {{ from: number, to: number }} range */
export const rangeText = ({ from, to }) => (from === to ? `${from}` : `${from} to ${to}`);

/**
 * A roll's probabilities at a total, which may be one that it cannot make.
 * @type {(rows: Row[], total: number) => Record<View, Probability>}
 */
function cellAt(rows, total) {
  const [below, above] = [rows.findLast((row) => row.from <= total), rows.find((row) => row.from >= total)];
  return { exactly: above?.from === total ? above.exactly : NEVER, at_least: above?.at_least ?? NEVER, at_most: below?.at_most ?? NEVER };
}

/** @type {(series: Series[]) => Line[]} */
export function linesOf(series) {
  const ranges = new Map(series.flatMap(({ rows }) => rows.map(({ from, to }) => [from, to])));
  const sorted = [...ranges].sort(([a], [b]) => a - b);
  return sorted.map(([from, to]) => ({ from, to, cells: series.map(({ rows }) => cellAt(rows, from)) }));
}

/** @type {(lines: Line[]) => Line[]} */
export function withoutRareTails(lines) {
  if (lines.length <= SHORT) return lines;
  return lines.filter(({ cells }) => cells.some((cell) => cell.at_least.value >= RARE && cell.at_most.value >= RARE));
}
