// Keeping each answer with its own question, and showing and stopping the work that takes long.

import { $, say } from "./dom.js";
import { redraw } from "./store.js";
import { ask } from "./transport.js";
import { grouped } from "./words.js";

/** @import { Failure, Progress } from "./transport.js" */
/** @typedef {{ answer?: any, error?: Failure, isWaiting?: boolean }} Known */
/** @typedef {{ key?: string, known: Known, controller?: AbortController }} Asked */
/** @typedef {{ label: string, stop: () => void, progress?: Progress }} Work */

/** Only a wait that is long enough to notice is shown. */
const NOTICEABLE_MS = 600;

/** @type {Set<() => void>} */
const failures = new Set();

/** @type {Set<Work>} */
const slowWork = new Set();

/** Asks every question that has failed, or was stopped, once more. */
export function retry() {
  failures.forEach((forget) => forget());
  failures.clear();
  redraw();
}

function drawWork() {
  const work = [...slowWork].at(-1);
  $("working").hidden = !work;
  if (!work) return;
  const { unit, done = 0, total } = work.progress ?? {};
  say("working-label", `${work.label}…`);
  say("working-count", unit && `${grouped(done)}${total ? ` of ${grouped(total)}` : ""} ${unit}`);
  if (total) $("working-bar").value = done / total;
  else $("working-bar").removeAttribute("value");
  $("working-stop").onclick = work.stop;
}

/**
 * Returns a function from a question to what is known about just that question. A new question drops the one
 * before, so an old answer can never be shown for it. Without a question nothing is known.
 * @param {string} route
 * @param {string} label What the page says that it is doing, if that takes long.
 * @param {number} [delay] Milliseconds that spare the questions of half-typed text.
 * @returns {(question: unknown) => Known}
 */
export function inquiry(route, label, delay = 0) {
  /** @type {Asked} */
  let current = { known: {} };
  const forget = () => current.known.error && (current = { known: {} });

  /** @type {(asked: Asked, controller: AbortController, question: unknown) => Promise<void>} */
  async function settle(asked, controller, question) {
    if (delay) await new Promise((wake) => setTimeout(wake, delay));
    const { signal } = controller;
    if (signal.aborted) return;
    /** @type {Work} */
    const work = { label, stop: () => controller.abort() };
    const timer = setTimeout(() => slowWork.add(work) && drawWork(), NOTICEABLE_MS);
    /** @param {Progress} progress */
    const onProgress = (progress) => {
      work.progress = progress;
      drawWork();
    };
    try {
      asked.known = { answer: await ask(route, question, { signal, onProgress }) };
    } catch (error) {
      asked.known = { error: signal.aborted ? new Error("Stopped.") : /** @type {Failure} */ (error) };
    }
    clearTimeout(timer);
    slowWork.delete(work);
    drawWork();
    if (asked !== current) return;
    if (asked.known.error) failures.add(forget);
    redraw();
  }

  return (question) => {
    const key = question ? JSON.stringify(question) : undefined;
    if (key !== current.key) {
      current.controller?.abort();
      const controller = new AbortController();
      current = { key, controller, known: question ? { isWaiting: true } : {} };
      if (question) settle(current, controller, question);
    }
    return current.known;
  };
}
