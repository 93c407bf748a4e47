// The static page's transport: WebAssembly modules, each downloaded when it is first needed, and run in Web Workers.

/** @import { Options, Progress, Reply } from "./transport.js" */
/** @typedef {Options & { route: string, body: ArrayBuffer, resolve: (reply: Reply) => void, reject: (error: unknown) => void }} Job */

/** The folder of this build. It is also the name of the cache that `offline.js` answers from. */
const FOLDER = new URL(".", import.meta.url).href;

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/** @type {(name: string, onProgress: (progress: Progress) => void) => Promise<WebAssembly.Module>} */
async function download(name, onProgress) {
  const url = `${FOLDER}modules/${name}_bg.wasm`;
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const parts = [];
  try {
    const response = await fetch(url);
    if (!response.ok || !response.body) throw new Error(response.statusText);
    // The length of a compressed download says nothing about the bytes that arrive here.
    const length = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
    const reader = response.body.getReader();
    for (let part, done = 0; !(part = await reader.read()).done; parts.push(part.value)) {
      done += part.value.length;
      onProgress({ unit: "kB downloaded", done: done / 1000, total: length / 1000 || undefined });
    }
  } catch {
    throw new Error("This part of the page could not be downloaded. Check your connection, or reload the page.");
  }
  const file = new Blob(parts);
  const module = await WebAssembly.compile(await file.arrayBuffer()).catch(() => {
    throw new Error("This browser cannot run the page, which needs WebAssembly with SIMD.");
  });
  // On a first visit the service worker has not seen this download. Without a cache the page just needs the network.
  await globalThis.caches?.open(FOLDER).then((cache) => cache.put(url, new Response(file))).catch(() => {});
  return module;
}

/** Fetches the rest of the page for use offline. It waits for the first answer, so that it does not delay that. */
let keepForOffline = () => {
  keepForOffline = () => {};
  navigator.serviceWorker?.register("offline.js").catch(() => {});
};

/** A worker that takes one job at a time. The only way to stop a job is to end the worker, and start another. */
class Lane {
  /** @type {Job[]} The first is in progress. */
  #jobs = [];
  /** @type {Worker | undefined} */
  #worker;

  /**
   * @param {string} module
   * @param {number} graceMs How long an abandoned job may go on, since a new worker costs time too.
   */
  constructor(module, graceMs) {
    this.module = module;
    this.graceMs = graceMs;
  }

  /** @param {Job} job */
  async add(job) {
    job.signal?.addEventListener("abort", () => job.reject(job.signal?.reason), { once: true });
    if (this.#jobs.push(job) > 1) return;
    for (let next; (next = this.#jobs[0]); this.#jobs.shift()) {
      await this.#run(next).then(next.resolve, next.reject);
    }
  }

  #compiled() {
    const module = modules.get(this.module) ?? download(this.module, (progress) => this.#jobs.forEach((job) => job.onProgress?.(progress)));
    modules.set(this.module, module);
    module.catch(() => modules.delete(this.module));
    return module;
  }

  /** @type {(job: Job) => Promise<Reply>} */
  async #run({ route, body, signal, onProgress }) {
    const module = this.#worker ? undefined : await this.#compiled();
    signal?.throwIfAborted();
    const worker = (this.#worker ??= new Worker(`${FOLDER}worker.js`, { type: "module" }));
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const ended = new AbortController();
    try {
      return await new Promise((resolve, reject) => {
        const crash = () => reject(new Error("The calculation failed. It may need more memory than this browser allows."));
        worker.onmessage = ({ data }) => (data.progress ? onProgress?.(data.progress) : data.reply ? resolve(data.reply) : crash());
        worker.onerror = () => reject(new Error("The calculation could not start. Check your connection, or reload the page."));
        signal?.addEventListener("abort", () => (timer = setTimeout(reject, this.graceMs, signal.reason)), { signal: ended.signal });
        worker.postMessage({ route, body, start: module && { name: this.module, module } }, [body]);
      });
    } catch (error) {
      worker.terminate();
      this.#worker = undefined;
      throw error;
    } finally {
      ended.abort();
      clearTimeout(timer);
      keepForOffline();
    }
  }
}

// A move never waits for a hint, nor a hint for a review. The coach's searches are short, and its tables are worth keeping.
const LANES = {
  dice: new Lane("dice", 100),
  boards: new Lane("boards", 100),
  moves: new Lane("game", 5000),
  coach: new Lane("game", 60_000),
  review: new Lane("game", 100),
};

/** @param {string} route */
function laneOf(route) {
  if (route.startsWith("dice")) return LANES.dice;
  if (route.startsWith("ring/")) return LANES.boards;
  if (route === "advise" || route === "play") return LANES.coach;
  return route === "game/review" ? LANES.review : LANES.moves;
}

/** @type {(route: string, body: Blob, options: Options) => Promise<Reply>} */
export async function askWorker(route, file, options) {
  const body = await file.arrayBuffer();
  return new Promise((resolve, reject) => laneOf(route).add({ ...options, route, body, resolve, reject }));
}
