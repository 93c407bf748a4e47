// The dice tab: the chart and the table of an expression's totals.

import { columnChart } from "./charts.js";
import { $, holdHeight, html, refill, say, show } from "./dom.js";
import { inquiry } from "./server.js";
import { questionOf, setQuestion } from "./store.js";
import { grouped, shortFraction } from "./words.js";

const EXAMPLES = ["2d6", "4d6dl1", "2d20kh1", "3d6!", "d20+5 >= 15", "count(10d10>=8)"];
const totals = inquiry("dice", 200);

const decimal = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });
const range = ({ from, to }) => (from === to ? `${from}` : `${from} to ${to}`);

export function start() {
  const choose = (dice) => setQuestion("dice", { dice });
  $("expression").oninput = ({ target }) => choose(target.value);
  $("examples").append(...EXAMPLES.map((dice) => html("button", { onclick: () => choose(dice) }, dice)));
}

function summary({ holds, mean, deviation }) {
  if (holds) return [holds.percent, "that it holds", holds.exact];
  return [decimal(mean.value), `on average, with a standard deviation of ${decimal(deviation)}`, mean.exact];
}

function table(rows) {
  const row = (tag, ...cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  return [
    html("thead", {}, row("th", "Total", "Chance", "At least", "At most")),
    html("tbody", {}, rows.map((total) =>
      row("td", range(total), [total.chance.percent, html("code", {}, shortFraction(total.chance.exact))], total.at_least, total.at_most))),
  ];
}

export function draw() {
  const { dice = "" } = questionOf("dice");
  const { answer, error, isWaiting } = totals(dice.trim() && { dice });
  show($("expression"), dice);
  say("expression-error", dice.trim() ? error?.message : "Enter dice, such as 2d6.");
  $("expression").ariaInvalid = Boolean(!dice.trim() || error?.isRefusal);
  $("dice-retry").hidden = !error || Boolean(error.isRefusal);

  const [figure, meaning, exact] = answer ? summary(answer) : ["–", isWaiting ? "Working it out…" : "No answer", ""];
  say("dice-figure", figure);
  say("dice-meaning", meaning);
  say("dice-fraction", shortFraction(exact));
  const grouping = answer?.width > 1 ? [`There are too many totals to list, so each column and row covers ${grouped(answer.width)}.`] : [];
  say("dice-note", [...grouping, ...(answer?.notes ?? [])].join(" "));

  const width = $("totals-chart").clientWidth;
  const columns = () => answer.rows.map((row) => ({ at: row.from, chance: row.chance, title: range(row) }));
  holdHeight($("totals-chart"), isWaiting);
  refill($("totals-chart"), [answer, width], () => [answer && columnChart(width, columns(), { title: "The chance of each total", height: 240 })]);
  $("totals-card").hidden = !answer;
  refill($("totals"), [answer], () => (answer ? table(answer.rows) : []));
}
