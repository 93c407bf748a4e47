// A Web Worker that answers questions with one WebAssembly module. `workers.js` sends it one at a time.

const REPORT_EVERY_MS = 100;

/** @type {(route: string, body: Uint8Array) => string} */
let answer;
let reportedAt = 0;

/** @type {(unit: string, done: number, total?: number) => void} */
function reportProgress(unit, done, total) {
  if (performance.now() < reportedAt + REPORT_EVERY_MS) return;
  reportedAt = performance.now();
  postMessage({ progress: { unit, done, total } });
}

// The module calls it by this name.
Object.assign(self, { reportProgress });

onmessage = async ({ data: { route, body, start } }) => {
  try {
    if (start) {
      const bindings = await import(`./modules/${start.name}.js`);
      await bindings.default({ module_or_path: start.module });
      ({ answer } = bindings);
    }
    postMessage({ reply: { isAnswer: true, json: answer(route, new Uint8Array(body)) } });
  } catch (error) {
    // A refusal is thrown as JSON. After anything else the module's state is unknown, so the page ends this worker.
    postMessage(typeof error === "string" ? { reply: { isAnswer: false, json: error } } : { crash: String(error) });
  }
};
