// @ts-nocheck
// The rows of advice: for each roll, the best choice and the next best.

import { $, html, press, refill, say, svg } from "../dom.js";
import { counted } from "../words.js";
import { cellName, state, update } from "./question.js";
import { sequel } from "./rules.js";

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function die(face, hasPips) {
  const pip = (place) => svg("circle", { cx: 9 + 7 * (place % 3), cy: 9 + 7 * Math.floor(place / 3), r: 2.5 });
  return svg("svg", { class: "die", viewBox: "0 0 32 32", role: "img", "aria-label": face },
    svg("rect", { x: 1, y: 1, width: 30, height: 30, rx: 7 }),
    hasPips ? PIPS[face - 1].map(pip) : svg("text", { x: 16, y: 16 }, face));
}

function regionOf({ regions }, cell) {
  let end = 0;
  return regions.find((region) => cell < (end += region.size));
}

function route(choice, picture, from) {
  const { cells, links } = picture;
  if (choice.tests) {
    const gate = (link) => `${cellName(cells, link.from)}${link.chance === "1" ? "" : ` (chance ${link.chance})`}`;
    return `Cross at ${[...new Set([links[choice.link], ...choice.tests].map(gate))].join(" and ")}`;
  }
  const { is_ring: isRing, one_way: isOneWay } = regionOf(picture, from);
  const isForwards = (choice.action === "clockwise") === choice.steps >= 0;
  if (isRing && !isOneWay) return isForwards ? "↻ Clockwise" : "↺ Anticlockwise";
  return isForwards ? "Forwards" : "Backwards";
}

function choiceText(choice, picture, { from, to }, faces = []) {
  if (choice.action === "reroll") return faces.length > 1 || faces[0] === choice.face ? `Re-roll the ${choice.face}` : "Re-roll the die";
  if (choice.action === "roll") return "Decline, and roll";
  if (choice.action === "accept") return `Go to ${cellName(picture.cells, choice.landing)}`;
  if (choice.action === "stay") return "Stay: the roll is wasted";
  if (choice.action === "penalty") return "Take the penalty for doubles";
  if (choice.action === "turn_back") return `Turn back to ${cellName(picture.cells, choice.landing)}`;
  // A target ends the walk before its effect.
  const after = to.includes(choice.landing) ? "" : sequel(picture.cells, choice.landing);
  return `${route(choice, picture, from)} to ${cellName(picture.cells, choice.landing)}${after && `; ${after}`}`;
}

const bestMove = ({ choices }) => choices.find((choice) => choice.action !== "reroll");

function alternative(roll, describe) {
  const [best, second] = roll.choices;
  if (best.action === "reroll") return `Without a re-roll, ${bestMove(roll).value.percent}: ${describe(bestMove(roll))}`;
  const tie = best.value.exact === "0" ? "No quicker" : "As good";
  return second && `${second.value.exact === best.value.exact ? tie : second.value.percent}: ${describe(second)}`;
}

const stepsOf = ({ choices }) => [...new Set(choices.flatMap(({ steps }) => (steps === undefined ? [] : [Math.abs(steps)])))];

/** A row is a total, unless the choices depend on the single dice. Only a die is drawn as a die. */
function label(roll, isPlainDie, hasPips) {
  const total = (text) => html("b", { class: "total" }, text);
  if (roll.faces.length === 1) return isPlainDie ? die(roll.faces[0], true) : total(`${roll.faces[0]}`);
  const steps = stepsOf(roll);
  const isModified = steps.length === 1 && steps[0] !== roll.faces.reduce((a, b) => a + b) && !roll.faces.includes(steps[0]);
  return [...roll.faces.map((face) => die(face, hasPips)), isModified && total(`→ ${steps[0]}`)];
}

const worthOf = ({ value }) => html("b", { class: value.exact === "1" ? "sure" : "", title: value.exact }, value.percent);

function rows(answer, request) {
  const hasPips = answer.rolls.every((roll) => roll.faces.every((face) => PIPS[face - 1]));
  const isPlainDie = hasPips && /^1?d6$/i.test(answer.dice);
  return answer.rolls.map((roll, index) => {
    const describe = (choice) => choiceText(choice, answer.board, request, roll.faces);
    return html("button", { onclick: () => update({ roll: { answer, index }, explained: null }) },
      html("i", { class: "faces" }, label(roll, isPlainDie, hasPips)),
      html("span", {}, html("strong", {}, describe(roll.choices[0])), html("small", {}, alternative(roll, describe))),
      worthOf(roll.choices[0]));
  });
}

function offerRows({ offers, board }, request) {
  const describe = (choice) => choiceText(choice, board, request);
  return offers.map((choices, index) => {
    const cells = board.cells[request.from].offers[index];
    const trip = cells.length === 1 ? `A trip to ${cellName(board.cells, cells[0])}` : `A trip to any of ${cells.length} cells`;
    return html("div", {},
      html("span", {}, html("strong", {}, `${trip}: ${describe(choices[0])}`), html("small", {}, alternative({ choices }, describe))),
      worthOf(choices[0]));
  });
}

function note({ rolls }, { turns }) {
  const isHopeless = rolls.some(({ choices }) => choices.length > 1 && choices[0].value.exact === "0");
  const fallback = isHopeless ? " Where no move can land in time, the advice takes the fewest turns on average." : "";
  return `The best choice for each roll, and its probability of landing within ${counted(turns, "turn")}.${fallback}`;
}

/** Returns the move to show on the board: that of the row that was tapped, and else of the best roll. */
export function drawAdvice(answer, request) {
  refill($("rolls"), [answer], () => (answer ? rows(answer, request) : []));
  refill($("offers"), [answer], () => (answer ? offerRows(answer, request) : []));
  $("offers-card").hidden = !answer?.offers.length;
  say("rolls-note", answer && note(answer, request));
  if (!answer) return null;
  const worth = answer.rolls.map((roll) => roll.choices[0].value.value);
  const shown = state.roll?.answer === answer ? state.roll.index : worth.indexOf(Math.max(...worth));
  press($("rolls").children, (_, index) => index === shown);
  const move = bestMove(answer.rolls[shown]);
  return move.action === "stay" || move.action === "penalty" ? null : move;
}
