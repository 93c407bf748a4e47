// The fields of the Dice tab: each roll with its words or its error, and the parameters that the rolls use.

import { $, html, refill, setText, show } from "../dom.js";
import { capitalised } from "../words.js";
import { MAX_ROLLS, changeQuestion, letterOf, readQuestion } from "./question.js";

/** @import { Span } from "../transport.js" */
/** @import { Question } from "./question.js" */
/** @typedef {{ text: string, isBad?: boolean, span?: Span }} Remark What stands under a roll. */

/** A link could name enough parameters to freeze the page. */
const MOST_PARAMETER_FIELDS = 40;

/** @param {number} place */
function addRoll(place) {
  const { rolls } = readQuestion();
  if (rolls.length < MAX_ROLLS) changeQuestion({ rolls: rolls.toSpliced(place, 0, "") });
  // The field exists once the page has been drawn.
  queueMicrotask(() => $("dice-rolls").querySelectorAll("textarea")[place]?.focus());
}

/** @type {(place: number, count: number) => HTMLElement} */
function rollField(place, count) {
  const name = count > 1 ? `Roll ${letterOf(place)}` : "Roll";
  const input = html("textarea", {
    id: place ? `expression-${place}` : "expression",
    rows: 1,
    placeholder: "2d6+3",
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
    "aria-label": name,
    "aria-describedby": `remark-${place}`,
    oninput: () => changeQuestion({ rolls: readQuestion().rolls.with(place, input.value) }),
    // The answer needs no Enter, so only Shift+Enter starts a new line.
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && !event.shiftKey && event.preventDefault(),
  });
  const onRemove = () => changeQuestion({ rolls: readQuestion().rolls.toSpliced(place, 1) });
  return html("div", { class: "roll" },
    count > 1 && html("b", { class: `letter series-${place}`, "aria-hidden": true }, letterOf(place)),
    // A field cannot underline part of its text, so a copy lies behind it. The copy also gives the field its height.
    html("div", { class: "editor" }, html("div", { class: "copy", "aria-hidden": true }), input),
    count > 1 && html("button", { class: "icon", "aria-label": `Remove roll ${letterOf(place)}`, onclick: onRemove }, "×"),
    html("p", { class: "note remark", id: `remark-${place}`, role: "status" }));
}

/** @type {(text: string, span?: Span) => (string | HTMLElement)[]} */
function underlined(text, span) {
  // The last space makes room for a mark where something is missing, and for an empty last line.
  const characters = [...text, "\u00a0"];
  if (!span) return [characters.join("")];
  const [start, end] = [span.start, Math.max(span.end, span.start + 1)];
  const part = (/** @type {number} */ from, /** @type {number} */ to) => characters.slice(from, to).join("");
  return [part(0, start), html("mark", {}, part(start, end)), part(end, Infinity)];
}

/** @param {string} name */
function parameterField(name) {
  const oninput = () => changeQuestion({ values: { ...readQuestion().values, [name]: input.value } });
  const input = html("input", { type: "number", name, oninput });
  return html("div", { class: "field" }, html("label", {}, html("span", {}, capitalised(name)), input));
}

export function startForm() {
  $("add-roll").onclick = () => addRoll(readQuestion().rolls.length);
}

/**
 * @param {Question} question
 * @param {Remark[]} remarks One for each roll.
 * @param {string[] | undefined} parameters Their names, once they are known.
 */
export function drawForm({ rolls, values }, remarks, parameters) {
  refill($("dice-rolls"), [rolls.length], () => rolls.map((_, place) => rollField(place, rolls.length)));
  rolls.forEach((roll, place) => {
    const [row, { text, isBad = false, span }] = [$("dice-rolls").children[place], remarks[place]];
    show(row.querySelector("textarea"), roll);
    row.querySelector("textarea").setAttribute("aria-invalid", isBad);
    refill(row.querySelector(".copy"), [roll, span], () => underlined(roll, span));
    setText(row.querySelector(".remark"), text, isBad);
  });
  $("add-roll").disabled = rolls.length >= MAX_ROLLS;
  if (parameters) refill($("dice-parameters"), [parameters.join()], () => parameters.slice(0, MOST_PARAMETER_FIELDS).map(parameterField));
  for (const input of $("dice-parameters").querySelectorAll("input")) show(input, Object.hasOwn(values, input.name) ? values[input.name] : "");
}
