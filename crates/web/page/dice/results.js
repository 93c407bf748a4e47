// An answer in figures: the summary of each roll, each pair of rolls, and the table of totals.

import { html } from "../dom.js";
import { shortFraction } from "../words.js";
import { rangeText } from "./grid.js";
import { VIEWS, letterOf } from "./question.js";

/** @import { Line } from "./grid.js" */
/** @import { Pair, Probability, Question, Series, View } from "./question.js" */

/** A longer fraction is shown only when it is opened, because hundreds of them would take seconds to lay out. */
const LONGEST_OPEN_FRACTION = 80;

/** @param {number} value */
const decimal = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });

/** @param {number} place */
const letter = (place) => html("b", { class: `letter series-${place}` }, letterOf(place));

/** @param {string} exact */
function fraction(exact) {
  const code = html("code", {}, exact);
  return exact.length > LONGEST_OPEN_FRACTION ? html("details", {}, html("summary", {}, "Fraction"), code) : code;
}

/**
 * A percentage, which keeps two digits of a rare event.
 * @param {Probability} probability
 */
const percent = ({ percent: text, value }) => (text === "<0.01%" && value > 0 ? `${(100 * value).toPrecision(2)}%` : text);

/** @type {(roll: Series, isAlone: boolean, showsFractions: boolean) => HTMLElement} */
export function summary({ probability, mean, deviation, exact, rows, place }, isAlone, showsFractions) {
  const figure = probability ?? mean;
  const range = exact && !probability && rows.every(({ from, to }) => from === to) ? `, from ${rows[0].from} to ${rows.at(-1)?.to}` : "";
  const meaning = probability ? "that it holds" : `on average${range}, with a standard deviation of ${decimal(deviation)}`;
  const shown = exact && (showsFractions && figure.exact.includes("/") ? figure.exact : shortFraction(figure.exact));
  return html("div", { class: "headline" },
    !isAlone && letter(place),
    html("b", { class: "figure-value" }, probability ? percent(probability) : decimal(mean.value)),
    html("div", {}, shown && fraction(shown), shown && " ", meaning));
}

/** @type {(pairs: Pair[], rolls: Series[], showsFractions: boolean) => HTMLElement[]} */
export function pairTable(pairs, rolls, showsFractions) {
  const rows = pairs.map(({ first, second, higher, equal, lower }) => {
    const [a, b] = [rolls[first], rolls[second]];
    const cells = [higher, equal, lower].map((chance) => html("td", {}, percent(chance), showsFractions && a.exact && b.exact && fraction(chance.exact)));
    return html("tr", {}, html("th", { scope: "row" }, `${letterOf(a.place)} against ${letterOf(b.place)}`), cells);
  });
  const head = ["Rolls", "Higher", "Equal", "Lower"].map((title) => html("th", { scope: "col" }, title));
  return [html("thead", {}, html("tr", {}, head)), html("tbody", {}, rows)];
}

/**
 * One roll has a column for each view, and several have a column each.
 * @type {(series: Series[], lines: Line[], question: Question) => HTMLElement[]}
 */
export function totalsTable(series, lines, { view, showsFractions }) {
  const views = /** @type {View[]} */ (Object.keys(VIEWS));
  const columns = series.length === 1
    ? views.map((kind) => ({ index: 0, kind, title: VIEWS[kind] }))
    : series.map(({ place }, index) => ({ index, kind: view, title: letter(place) }));
  const rows = lines.map((line) => html("tr", {}, html("th", { scope: "row" }, rangeText(line)), columns.map(({ index, kind }) => {
    const chance = line.cells[index][kind];
    return html("td", {}, percent(chance), showsFractions && series[index].exact && fraction(chance.exact));
  })));
  const head = [series.length === 1 ? "Total" : VIEWS[view], ...columns.map(({ title }) => title)];
  return [html("thead", {}, html("tr", {}, head.map((title) => html("th", { scope: "col" }, title)))), html("tbody", {}, rows)];
}
