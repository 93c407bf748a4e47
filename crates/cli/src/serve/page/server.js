// Asking the server, which knows every rule.

import { redraw } from "./store.js";
import { capitalised } from "./words.js";

/** Longer than any limit of the server's own. */
const PATIENCE_MS = 150_000;

/** Posts JSON, or a file as it is. A refusal is thrown with the server's words, and the `field` that it blames. */
export async function send(route, body, signal) {
  const options = body === undefined ? {} : { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const signals = [AbortSignal.timeout(PATIENCE_MS), signal].filter(Boolean);
  const response = await fetch(`api/${route}`, { ...options, signal: AbortSignal.any(signals) }).catch(() => {
    throw new Error("The server does not answer. Is oddsmith serve still running?");
  });
  if (response.ok) return response;
  const message = capitalised((await response.text()) || `the server failed with status ${response.status}`);
  throw Object.assign(new Error(message), { field: response.headers.get("oddsmith-field"), isRefusal: response.status === 400 });
}

export async function ask(route, body, signal) {
  const response = await send(route, body, signal);
  return response.json().catch(() => {
    throw new Error("The server's answer broke off.");
  });
}

const failures = new Set();

/** Asks every question that has failed once more. */
export function retry() {
  failures.forEach((forget) => forget());
  failures.clear();
  redraw();
}

/**
 * Returns a function from a question to what is known about just that question: its `answer`, an `error`,
 * or that it `isWaiting`. A new question drops the one before, so an old answer can never be shown for it.
 * Without a question nothing is known. `delay` spares the server the questions of half-typed text.
 */
export function inquiry(route, delay = 0) {
  let current = { known: {} };
  const forget = () => current.known.error && (current = { known: {} });

  async function settle(asked, question) {
    if (delay) await new Promise((wake) => setTimeout(wake, delay));
    asked.known = await ask(route, question, asked.controller.signal).then((answer) => ({ answer }), (error) => ({ error }));
    if (asked !== current) return;
    if (asked.known.error) failures.add(forget);
    redraw();
  }

  return (question) => {
    const key = question ? JSON.stringify(question) : undefined;
    if (key !== current.key) {
      current.controller?.abort();
      current = { key, controller: new AbortController(), known: question ? { isWaiting: true } : {} };
      if (question) settle(current, question);
    }
    return current.known;
  };
}
