// @ts-nocheck
// The boards tab: a question about a walk on a board, and the exact answer to just that question.

import { chartWidth, columnChart } from "../charts.js";
import { $, holdHeight, html, press, refill, say } from "../dom.js";
import { inquiry } from "../inquiry.js";
import { counted, shortFraction } from "../words.js";
import { drawAdvice } from "./advice.js";
import { drawBoard } from "./drawing.js";
import { drawForm, pickCell, startForm } from "./form.js";
import { cellName, fieldsFor, read, setFields, sourceOf, state, typedFields, update } from "./question.js";
import { drawRules } from "./rules.js";

const MOST_NAMED_TARGETS = 3;

const boardPicture = inquiry("ring/board", "Reading the board");
const odds = inquiry("ring/odds", "Working out the odds", 120);

export function start(setup) {
  startForm(setup);
  for (const button of $("picks").children) button.onclick = () => update({ pick: button.dataset.pick });
}

/** A file that failed to open belongs to the question that was shown. */
export const leave = () => update({ opening: null });

function lengthText({ expected_turns: mean, median, nine_in_ten: nineInTen }) {
  const shares = [[median, "half of all games"], [nineInTen, "90% of them"]].filter(([turn]) => turn !== null);
  const quantiles = shares.map(([turn, share]) => `${share} by turn ${turn}`).join(", and ");
  const average = mean.value === null ? "You may never land there." : `On average it takes ${mean.value.toFixed(2)} turns.`;
  return quantiles ? `${average} You have landed in ${quantiles}.` : average;
}

function drawHeadline({ board, within, ...length }, { from, to, turns }) {
  const names = to.map((cell) => cellName(board.cells, cell));
  const targets = names.length > MOST_NAMED_TARGETS ? `any of ${names.length} targets` : names.join(" or ");
  const goal = to.includes(from) ? `land on ${targets} again` : `land on ${targets}`;
  say("percent", within[turns].percent);
  say("within", `to ${goal} within ${counted(turns, "turn")}, with best play`);
  say("fraction", shortFraction(within[turns].exact));
  say("ring-prompt", lengthText(length));
}

function drawChances(answer, turns) {
  const width = chartWidth($("chances"));
  const columns = answer?.within.map((chance, at) => ({ at, chance, title: `Turn ${at}` })).slice(1) ?? [];
  const options = { title: "The probability of having landed, by turn", chosen: turns, onChoose: (turn) => setFields({ turns: turn }) };
  refill($("chances"), [answer, width], () => [answer && columnChart(width, columns, options)]);
  refill($("fractions"), [answer], () => columns.flatMap(({ title, chance }) =>
    [html("span", {}, title), html("b", {}, chance.percent), html("code", {}, chance.exact)]));
}

export function draw() {
  const isOpening = state.opening && !state.opening.error;
  const board = boardPicture(sourceOf(typedFields()));
  const picture = board.answer;
  const fields = picture && fieldsFor(picture);
  const { request, errors = {} } = picture ? read(fields, picture) : {};
  const { answer, error, ...asked } = odds(!isOpening && !Object.keys(errors).length && request);
  const isWaiting = board.isWaiting || asked.isWaiting || isOpening;

  if (error?.field) errors[error.field] = error.message;
  errors.board ??= state.opening?.error ?? board.error?.message;
  drawForm(picture && { picture, fields, request }, errors);
  press($("picks").children, (button) => button.dataset.pick === state.pick);

  const failure = [error, board.error].find((fault) => fault && !fault.field);
  say("ring-error", failure === error ? error?.message : "");
  $("ring-retry").hidden = !failure || Boolean(failure === board.error && failure.isRefusal);
  for (const id of ["headline", "rolls", "chances"]) holdHeight($(id), !answer && (isWaiting || id === "headline"));
  if (answer) drawHeadline(answer, request);
  else Object.entries({ percent: "–", within: isWaiting ? "Working it out…" : "No answer", fraction: "", "ring-prompt": "" }).forEach((part) => say(...part));
  for (const card of $("rings-tab").querySelectorAll(".answer")) card.hidden = !answer && !isWaiting;
  drawChances(answer, request?.turns);

  const marks = { from: request?.from, to: request?.to, move: drawAdvice(answer, request), explained: state.explained };
  // The answer's picture of the board has the parameters of the question.
  drawBoard(answer?.board ?? picture, marks, (cell) => pickCell(picture, cell));
  drawRules(picture);
}
