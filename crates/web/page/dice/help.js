// The recipes of the manual and the notation, each one click from its answer.

import { $, html } from "../dom.js";
import { changeQuestion } from "./question.js";

/** @typedef {{ title: string, rolls: string[], values?: Record<string, string> }} Recipe */

/** @type {Recipe[]} */
const RECIPES = [
  { title: "Ability score", rolls: ["4d6dl1"] },
  { title: "Advantage", rolls: ["d20", "2d20kh1", "2d20kl1"] },
  { title: "Two weapons", rolls: ["2d6+3", "d12+3"] },
  { title: "Attack with criticals", rolls: ["let r = d20; if r = 20 then 2d8+3 else if r > 1 and r+bonus >= ac then d8+3 else 0"], values: { bonus: "5", ac: "15" } },
  { title: "Save for half", rolls: ["let x = 8d6; if d20+2 >= 15 then floor(x/2) else x"] },
  { title: "Successes less botches", rolls: ["let p = 7d10; count(p>=8) - count(p=1)"] },
  { title: "Wild die", rolls: ["{d8!!,d6!!}kh1"] },
  { title: "Risk", rolls: ["beats(3d6,2d6)"] },
  { title: "Yahtzee in one roll", rolls: ["matches(5d6) = 5"] },
  { title: "Opening hand", rolls: ["draw(7,{1:17,0:23})"] },
];

/** @type {Record<string, [string, string][]>} Each example, with what it shows. */
const NOTATION = {
  "Dice": [
    ["2d6+3", "Two six-sided dice, plus 3. There are also -, * and brackets"],
    ["4dF", "Fate dice. d% is a d100"],
    ["{1,1,2,6}", "A die with these faces"],
    ["{0:36,1..4:4}", "Faces with weights, and ranges"],
    ["(d4)d6", "A rolled number of dice"],
    ["d6+strength", "A name gets a field for its value"],
  ],
  "Keep, re-roll and explode": [
    ["4d6kh3", "Keep the highest 3. kl keeps the lowest, and dh and dl drop"],
    ["2d6r1", "Re-roll each 1 until it shows something else"],
    ["2d6ro<=2", "Re-roll each 1 or 2 once"],
    ["d6!", "Each 6 adds another die. !! adds to the same die"],
    ["d10!>=9", "Explode on 9 and 10"],
    ["{d6,d8,d10}kh2", "Keep from a group of rolls"],
  ],
  "Questions and rules": [
    ["d20+5 >= 15", "Yes or no. There are also <, <=, =, != and >"],
    ["d6 = 6 or d6 = 6", "Join questions with and, or and not"],
    ["let x = d6; x*x", "Roll once, and use the result twice"],
    ["if d20 >= 11 then 2d6 else 0", "A condition"],
    ["let x = 2d6; x given x >= 7", "Only the rolls in which something holds"],
    ["floor(3d6/2)", "Divide and round down. There are also ceil and abs"],
    ["max(d6,d8)", "The higher result. There is also min"],
    ["repeat(3, d20 >= 11)", "The sum of independent rolls"],
  ],
  "Pools and cards": [
    ["count(10d10>=8)", "The number of dice that show 8 or more"],
    ["highest(pool(3d6,2d8),2)", "The highest 2 of a mixed pool. There is also lowest"],
    ["matches(5d6)", "The size of the largest set of equal dice"],
    ["straight(5d6)", "The length of the longest run"],
    ["distinct(5d6)", "The number of different values"],
    ["beats(3d6,2d6)", "Sort both, pair them, and count the first's wins"],
    ["matches(draw(5,{1..13:4}))", "Cards, drawn without replacement"],
  ],
};

/** @param {Omit<Recipe, "title">} recipe */
function use({ rolls, values = {} }) {
  changeQuestion({ rolls, values });
  $("dice-ask").scrollIntoView({ block: "nearest" });
}

export function startHelp() {
  $("recipes").append(...RECIPES.map((recipe) => html("button", { onclick: () => use(recipe) }, recipe.title)));
  const example = (/** @type {string[]} */ [roll, meaning]) =>
    html("button", { onclick: () => use({ rolls: [roll], values: roll.includes("strength") ? { strength: "3" } : {} }) },
      html("code", {}, roll), html("span", {}, meaning));
  $("notation").append(...Object.entries(NOTATION).flatMap(([title, examples]) =>
    [html("h3", {}, title), html("div", { class: "list" }, examples.map(example))]));
  $("show-notation").onclick = () => {
    $("notation-card").open = true;
    $("notation-card").scrollIntoView();
    $("notation-card").firstElementChild.focus({ preventScroll: true });
  };
}
