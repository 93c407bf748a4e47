// @ts-nocheck
// What the cells of a board do: the badge on each, the key to the badges, and the rules in words.

import { $, html, press, refill } from "../dom.js";
import { capitalised, counted } from "../words.js";
import { cellName, namesakes, state, update } from "./question.js";
import { wheel } from "./wheel.js";

const KINDS = {
  lose_turns: { sign: (turns) => `−${turns}`, words: (turns) => `lose ${counted(turns, "turn")}`, tone: "cost" },
  hold_until: { sign: (least) => `≥${least}`, words: (least) => `wait for a roll of ${least} or more`, tone: "cost" },
  trial: { sign: () => "!", words: () => "face a trial", tone: "cost" },
  roll_again: { sign: () => "↻", words: () => "roll again", tone: "gain" },
  move_again: { sign: () => "»", words: () => "move as far again", tone: "gain" },
  offer: { sign: () => "★", words: () => "get an offer", tone: "gain" },
};

const isSure = (outcomes) => outcomes[0].chance === "1" || outcomes[0].kind === "trial";

/** The `sign` on a cell with an effect, its `tone`, and its `meaning` for the key. */
export function badgeOf({ effects, jumps }, index) {
  if (jumps.length === 1 && isSure(jumps)) return { sign: `→${jumps[0].to}`, tone: jumps[0].to > index ? "gain" : "cost" };
  if (jumps.length) return { sign: "→?", tone: "luck", meaning: "may jump" };
  if (!effects.length) return null;
  const [{ kind, amount }] = effects;
  const { sign, words, tone } = KINDS[kind];
  return isSure(effects)
    ? { sign: sign(amount), tone, meaning: words(amount) }
    : { sign: `${sign(amount)}?`, tone: "luck", meaning: `may ${words(amount)}` };
}

/** What follows a landing on a cell, in a few words. */
export function sequel(cells, index) {
  const { effects, jumps } = cells[index];
  if (jumps.length === 1) return `${isSure(jumps) ? "then jumps" : "may jump"} to ${cellName(cells, jumps[0].to)}`;
  if (jumps.length) return `may jump to one of ${jumps.length} cells`;
  return effects.length ? `you ${badgeOf(cells[index], index).meaning}` : "";
}

function key({ cells, regions, links }) {
  const badges = cells.map(badgeOf).filter(Boolean).map((badge) => {
    if (badge.meaning) return badge;
    return { ...badge, sign: "→", meaning: badge.tone === "gain" ? "jump ahead" : "jump back" };
  });
  if (links.length && !wheel({ regions, links })) badges.unshift({ sign: "→", tone: "link", meaning: "a crossing" });
  if (cells.some(({ offers }) => offers.some((offer) => offer.length === 1))) {
    badges.unshift({ sign: "→", tone: "gain", meaning: "an offered trip, such as a ferry" });
  }
  const distinct = new Map(badges.map((badge) => [badge.meaning, badge]));
  return [...distinct.values()].map(({ sign, tone, meaning }) => html("span", {}, html("b", { class: tone }, sign), meaning));
}

/** Each rule with the cells that it is about. */
function rulesOf({ cells, regions, links, doubles, assumes }) {
  const byRule = new Map();
  cells.forEach(({ effect: rule }, index) => rule && byRule.set(rule, [...(byRule.get(rule) ?? []), index]));
  const title = (group, { name } = cells[group[0]]) =>
    name && namesakes(cells, name).join() === group.join() ? name : group.map((cell) => cellName(cells, cell)).join(", ");
  return [
    ...regions.map(({ name, rule }) => ({ title: name ?? (regions.length > 1 ? "A region" : "The board"), rule })),
    ...(doubles ? [{ title: "Doubles", rule: doubles }] : []),
    ...(assumes ? [{ title: "Assumptions", rule: assumes }] : []),
    ...links.map(({ from, to, rule }) => ({ title: "Crossing", rule, group: [from, to] })),
    ...[...byRule].map(([rule, group]) => ({ title: title(group), rule, group })),
  ];
}

export function drawRules(picture) {
  $("rules-card").hidden = !picture;
  refill($("key"), [picture], () => (picture ? key(picture) : []));
  refill($("rules"), [picture], () => (picture ? rulesOf(picture) : []).map(({ title, rule, group }) => {
    const words = html("span", {}, html("strong", {}, capitalised(title)), html("small", {}, capitalised(rule)));
    if (!group) return html("div", {}, words);
    const onclick = () => update({ explained: state.explained?.join() === group.join() ? null : group });
    return html("button", { "data-cells": group, onclick }, words);
  }));
  press($("rules").querySelectorAll("button"), (button) => button.dataset.cells === state.explained?.join());
}
