// @ts-nocheck
// The keys, swipes and pastes of the 2048 tab.

import { $ } from "../dom.js";
import { ask } from "../transport.js";
import { change, move, setUp, undo } from "./actions.js";
import { openReview, stepTo } from "./review.js";
import { state } from "./state.js";

const KEYS = { ArrowLeft: "left", ArrowUp: "up", ArrowDown: "down", ArrowRight: "right", a: "left", w: "up", s: "down", d: "right" };
const SWIPE_PIXELS = 24;

const isElsewhere = ({ target }) =>
  $("2048-tab").hidden || $("replace").open || target.closest?.("textarea, select, input:not([type=checkbox], [type=file])");

const focusBoard = () => $("board").focus({ preventScroll: true });

function onKey(event) {
  if (isElsewhere(event) || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const direction = !event.ctrlKey && !event.metaKey && KEYS[key];
  const steps = { left: -1, right: 1 }[direction];
  if (state.mode === "review" ? !steps : !direction && key !== "z") return;
  event.preventDefault();
  focusBoard();
  if (state.mode === "review") stepTo(state.reviewAt + steps);
  else if (direction) move(direction);
  else undo();
}

/** Shows what was found in a text: a replay or a board. */
export const takeUp = (found) => (found.turns ? openReview(found, "A pasted replay") : setUp(found.board));

function onPaste(event) {
  const text = event.clipboardData.getData("text");
  if (!isElsewhere(event) && text.trim()) change(async () => takeUp(await ask("paste", text)));
}

function listenForSwipes() {
  let start = null;
  const isSwiping = () => state.mode === "play" || state.mode === "follow";
  // Otherwise Chromium takes a swipe for a fling, and the next tap only stops that.
  $("board").addEventListener("touchmove", (event) => isSwiping() && event.preventDefault(), { passive: false });
  $("board").addEventListener("pointerdown", (event) => (start = event));
  addEventListener("pointerup", (end) => {
    const [x, y] = start ? [end.clientX - start.clientX, end.clientY - start.clientY] : [0, 0];
    start = null;
    if (Math.hypot(x, y) < SWIPE_PIXELS || !isSwiping()) return;
    move(Math.abs(x) > Math.abs(y) ? (x < 0 ? "left" : "right") : y < 0 ? "up" : "down");
  });
}

export function startInput() {
  addEventListener("keydown", onKey);
  addEventListener("paste", onPaste);
  listenForSwipes();
  // A clicked button that kept the focus would be pressed again by Space, and a menu would take the arrow keys.
  $("2048-tab").addEventListener("click", ({ target, detail }) => detail && target.closest("button") && focusBoard());
  $("2048-tab").addEventListener("change", ({ target }) => target.matches("select") && target.matches(":hover") && focusBoard());
}
