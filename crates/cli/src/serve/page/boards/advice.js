// The rows of advice: for each roll, the best choice and the next best.

import { $, html, press, refill, svg } from "../dom.js";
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

function choiceText(choice, picture, { from, to }) {
  if (choice.action === "reroll") return `Re-roll the ${choice.face}`;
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
  return second && `${second.value.exact === best.value.exact ? "As good" : second.value.percent}: ${describe(second)}`;
}

function rows(answer, request) {
  const hasPips = answer.rolls.every((roll) => roll.faces.every((face) => PIPS[face - 1]));
  const describe = (choice) => choiceText(choice, answer.board, request);
  return answer.rolls.map((roll, index) => {
    const [best] = roll.choices;
    return html("button", { onclick: () => update({ roll: { answer, index }, explained: null }) },
      html("i", { class: "faces" }, roll.faces.map((face) => die(face, hasPips))),
      html("span", {}, html("strong", {}, describe(best)), html("small", {}, alternative(roll, describe))),
      html("b", { class: best.value.exact === "1" ? "sure" : "", title: best.value.exact }, best.value.percent));
  });
}

/** Returns the move to show on the board: that of the row that was tapped, and else of the best roll. */
export function drawAdvice(answer, request) {
  refill($("rolls"), [answer], () => (answer ? rows(answer, request) : []));
  if (!answer) return null;
  const worth = answer.rolls.map((roll) => roll.choices[0].value.value);
  const shown = state.roll?.answer === answer ? state.roll.index : worth.indexOf(Math.max(...worth));
  press($("rolls").children, (_, index) => index === shown);
  const move = bestMove(answer.rolls[shown]);
  return move.action === "stay" || move.action === "penalty" ? null : move;
}
