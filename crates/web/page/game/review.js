// @ts-nocheck
// The review of the page's own game or of a replay, and stepping through it.

import { chartWidth, courseChart } from "../charts.js";
import { $, html, onFile, press, refill, say } from "../dom.js";
import { inquiry } from "../inquiry.js";
import { ask } from "../transport.js";
import { capitalised, counted, grouped, rounded } from "../words.js";
import { goOnFrom, setMode } from "./actions.js";
import { isSame, recordOf, state, update } from "./state.js";

const MARKED_MISTAKES = 8;
const OUTLOOKS = {
  chance: { title: "the Coach's rating, out of 100", label: grouped, range: [0, 100] },
  points: { title: "the expected final score", label: grouped },
  heuristic: { title: "the value of the position", label: () => "" },
};

const judgement = inquiry("game/review", "Reviewing the game");

export function openReview(record, file = null) {
  const isOpen = isSame(state.review?.record, record) && state.review.file === file;
  update({ opening: null, ...(!isOpen && { review: { record, file } }) });
  setMode("review");
}

const reviewGame = () => openReview(recordOf(state.game));

/** The Review tab shows the replay that was opened last, and else the game as it now stands. */
export const enterReview = () => {
  if (state.game?.turns.length && !state.review?.file) return reviewGame();
  if (state.opening?.error) update({ opening: null });
  setMode("review");
};

async function openFile(file) {
  const opening = { name: file.name };
  update({ opening });
  setMode("review");
  try {
    const record = await ask("game/open", file);
    if (state.opening === opening) update({ opening: null, review: { record, file: file.name } });
  } catch (error) {
    if (state.opening === opening) update({ opening: { ...opening, error: error.message } });
  }
}

/** The verdicts to show: none while a new file is on its way. */
const shownVerdicts = () => (state.opening && !state.opening.error ? undefined : state.review?.verdicts);
const shownMistake = () => shownVerdicts().mistakes.findIndex((mistake) => mistake.move === state.reviewAt + 1);

export function stepTo(at) {
  if (shownVerdicts()) update({ reviewAt: Math.max(0, Math.min(shownVerdicts().moves, at)) });
}

/** Goes to the first mistake after the move that is shown, or else to the first of the game. */
function nextMistake() {
  const { mistakes } = shownVerdicts();
  const inOrder = mistakes.toSorted((a, b) => a.move - b.move);
  const next = inOrder.find(({ move }) => move > state.reviewAt + 1) ?? inOrder[0];
  stepTo(next.move - 1);
  $("mistakes").scrollTop = $("mistakes").children[Math.max(0, mistakes.indexOf(next) - 1)].offsetTop;
}

export function startReview() {
  onFile($("replay-file"), openFile);
  $("review-game").onclick = $("review-mine").onclick = reviewGame;
  $("step").oninput = () => stepTo(Number($("step").value));
  $("step-back").onclick = () => stepTo(state.reviewAt - 1);
  $("step-on").onclick = () => stepTo(state.reviewAt + 1);
  $("next-mistake").onclick = nextMistake;
  $("go-on").onclick = () => goOnFrom({ ...state.review.record, turns: state.review.record.turns.slice(0, state.reviewAt) });
}

function costText({ cost, scale, exact }) {
  if (scale === "chance") return `${rounded(100 * cost)} ${exact ? "percentage" : "rating"} points`;
  return `${rounded(cost)} ${scale === "points" ? "points" : "heuristic units"}`;
}

const mistakeButton = (mistake) =>
  html("button", { onclick: () => stepTo(mistake.move - 1) },
    html("span", {}, `Move ${grouped(mistake.move)}: ${mistake.played}`,
      html("small", {}, `${capitalised(mistake.best)} was better · ${mistake.exact ? "exact" : "estimate"}`)),
    html("b", {}, `−${costText(mistake)}`));

function mistakesTitle({ mistakes, mistake_count: count }) {
  if (mistakes.length < count) return `The worst ${mistakes.length} of ${counted(count, "mistake")}`;
  return count ? `${counted(count, "mistake")}, worst first` : "No mistakes found";
}

function basisText({ moves, exact_moves: exact, scale }) {
  const basis = exact === moves ? "Every verdict is exact." : "Verdicts are the Coach's estimates, unless they are marked exact.";
  return `The line is ${OUTLOOKS[scale].title}. ${basis}`;
}

function chart({ outlook, mistakes, moves, scale }, width, at) {
  const nearest = ({ move }) => outlook.reduce((a, b) => (Math.abs(b[0] - move) < Math.abs(a[0] - move) ? b : a));
  const marks = mistakes.slice(0, MARKED_MISTAKES).map(nearest);
  return courseChart(width, { ...OUTLOOKS[scale], points: outlook, marks, moves, at: Math.min(at + 1, moves), onChoose: (move) => stepTo(move - 1) });
}

function position(verdicts, at) {
  const [packed, score, played] = verdicts.positions.split("\n", at + 1)[at].split(" ");
  const values = [...packed].map((exponent) => (exponent === "0" ? 0 : 2 ** parseInt(exponent, 18)));
  const mistake = verdicts.mistakes[shownMistake()];
  const account = played ? `Move ${grouped(at + 1)} went ${played}${mistake ? `, but ${mistake.best} was better` : ""}.` : "The last position.";
  const board = verdicts.board.map((row) => values.splice(0, row.length));
  return { board, score: Number(score), moves: at, pointer: mistake?.best, isOver: !played && verdicts.over, prompt: account, isUrgent: mistake };
}

/** Asks for the verdicts that are missing, also while another mode is shown. */
export function awaitVerdicts() {
  const { review } = state;
  const known = judgement(review && !review.verdicts && review.record);
  if (known.answer) {
    const { mistakes, moves } = known.answer;
    update({ review: { ...review, verdicts: known.answer }, reviewAt: mistakes.length ? mistakes[0].move - 1 : moves });
  }
  return known;
}

/** Returns the position to show, if there is one. */
export function drawReview({ error }) {
  const { review, opening } = state;
  const verdicts = shownVerdicts();
  const name = opening && !opening.error ? opening.name : review && (review.file ?? "Your game");
  const progress = verdicts ? counted(verdicts.score, "point") : error ? "no review" : "reviewing…";
  say("review-title", name ? `${name}: ${progress}` : "Where did it go wrong?");
  const fault = opening?.error ? `${opening.name}: ${opening.error}` : (error?.message ?? "");
  const isNew = fault && fault !== $("review-error").textContent;
  say("review-error", fault);
  if (isNew) queueMicrotask(() => $("review-error").scrollIntoView({ block: "nearest" }));
  $("review-note").title = verdicts ? `The Coach is: ${verdicts.player}` : "";
  say("review-note", verdicts ? basisText(verdicts) : name ? "" : "Play some moves, open a replay, or paste one anywhere on this page.");
  $("review-retry").hidden = !error;
  $("review-body").hidden = $("go-on").disabled = !verdicts;
  if (!verdicts) return null;

  const [at, width] = [Math.min(state.reviewAt, verdicts.moves), chartWidth($("course"))];
  Object.assign($("step"), { max: verdicts.moves, value: at });
  say("mistakes-title", mistakesTitle(verdicts));
  $("next-mistake").hidden = !verdicts.mistakes.length;
  refill($("mistakes"), [verdicts], () => verdicts.mistakes.map(mistakeButton));
  const shown = shownMistake();
  press($("mistakes").children, (_, index) => index === shown);
  refill($("course"), [verdicts, at, width], () => [verdicts.outlook.length > 0 && chart(verdicts, width, at)]);
  return position(verdicts, at);
}
