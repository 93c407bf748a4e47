// The start of the page, its tabs, and the address, which names the tab and holds its question.

import * as boards from "./boards/tab.js";
import * as dice from "./dice.js";
import { $, say } from "./dom.js";
import * as game from "./game/tab.js";
import { ask, retry } from "./server.js";
import { address, drawWith, redraw, unsaved } from "./store.js";

const TABS = { 2048: game, rings: boards, dice };
let shown;

function followAddress() {
  const [, name, question] = location.hash.match(/^#?([^?]*)\??(.*)/);
  TABS[shown]?.leave?.();
  shown = Object.hasOwn(TABS, name) ? name : "2048";
  if (question && shown in address.state) address.update({ [shown]: question });
  redraw();
}

function draw() {
  for (const name of Object.keys(TABS)) {
    const link = $(`${name}-link`);
    link.hash = name in address.state ? `${name}?${address.state[name]}` : name;
    link.setAttribute("aria-current", name === shown);
    $(`${name}-tab`).hidden = name !== shown;
  }
  const { hash } = $(`${shown}-link`);
  if (location.hash !== hash) history.replaceState(null, "", hash);
  TABS[shown].draw();
  say("warning", unsaved.size ? "This browser will not keep the page's state. Download your game before you leave." : "");
}

try {
  const setup = await ask("setup");
  for (const tab of Object.values(TABS)) tab.start(setup);
  for (const button of document.querySelectorAll(".retry")) button.onclick = retry;
  addEventListener("hashchange", followAddress);
  addEventListener("resize", redraw);
  followAddress();
  drawWith(draw);
} catch (error) {
  say("warning", `${error.message} Reload the page to try again.`);
}
