// Times the page's WebAssembly modules under Node.js, whose engine is Chromium's, beside a release build of the command:
//
//   node crates/web/tests/speed.js target/site target/release/oddsmith
//
// Both are CPU times, the least of three runs of at least 0.4 s. The command answers through `oddsmith serve`, so both do the same work.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

const [site, binary] = process.argv.slice(2);
const folder = join(site, readdirSync(site).find((name) => name.startsWith("page-")), "modules");
Object.assign(globalThis, { reportProgress() {} });

/** The CPU time of a process so far, from Linux. @param {number} pid */
const cpuSeconds = (pid) => readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / 100;

/** @typedef {{ ask: (route: string, question: unknown) => Promise<any>, pid: number }} Side */

/** @type {(name: string) => Promise<Side>} */
async function module(name) {
  const bindings = await import(`data:text/javascript,${encodeURIComponent(readFileSync(join(folder, `${name}.js`), "utf8"))}`);
  bindings.initSync({ module: readFileSync(join(folder, `${name}_bg.wasm`)) });
  return { ask: async (route, question) => JSON.parse(bindings.answer(route, Buffer.from(JSON.stringify(question)))), pid: process.pid };
}

/** @returns {Promise<Side>} */
async function server() {
  const child = spawn(binary, ["serve", "--port", "0", "--json", "--threads", "1"], { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => child.kill());
  const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
  const ask = async (route, question) => (await fetch(`${url}api/${route}`, { method: "POST", body: JSON.stringify(question) })).json();
  return { ask, pid: child.pid };
}

/** @type {(route: string, question: unknown) => (side: Side) => Promise<number>} */
const asking = (route, question) => async ({ ask }) => {
  const { message } = await ask(route, question);
  if (message) throw new Error(message);
  return 1;
};

/** The first 2,000 moves of a game, or a few more. @param {Side} side */
async function opening({ ask }) {
  let [{ board }, moves] = [await ask("new", {}), 0];
  while (moves < 2000) {
    const moved = await ask("play", { board, moves: 1000 });
    [board, moves] = [moved.board, moves + moved.moves];
  }
  return moves;
}

const odds = (preset, to, turns, rerolls) => ({ board: { preset }, to, turns, rerolls });

/** @type {[string, string, (side: Side) => Promise<number>][]} */
const WORK = [
  ["dice", "300d20kh150", asking("dice", { dice: "300d20kh150" })],
  ["dice", "1000d20", asking("dice", { dice: "1000d20" })],
  ["dice", "distinct(100d100)", asking("dice", { dice: "distinct(100d100)" })],
  ["dice", "beats(25d10,25d10)", asking("dice", { dice: "beats(25d10,25d10)" })],
  ["boards", "Talisman, 20 turns, 1 re-roll", asking("ring/odds", odds("talisman", 48, 20, 1))],
  ["boards", "Snakes and ladders, 50 turns", asking("ring/odds", odds("snakes-and-ladders", 100, 50, 0))],
  ["game", "A move of the default player", opening],
];

/** @type {(work: (side: Side) => Promise<number>, side: Side) => Promise<number>} */
async function milliseconds(work, side) {
  const times = [];
  for (let run = 0; run < 3; run += 1) {
    const before = cpuSeconds(side.pid);
    let count = 0;
    while (cpuSeconds(side.pid) - before < 0.4) count += await work(side);
    times.push((1000 * (cpuSeconds(side.pid) - before)) / count);
  }
  return Math.min(...times);
}

const native = binary && (await server());
for (const [name, title, work] of WORK) {
  const [inWasm, natively] = [await milliseconds(work, await module(name)), native && (await milliseconds(work, native))];
  console.log(`${title}: ${inWasm.toPrecision(3)} ms${native ? `, natively ${natively.toPrecision(3)} ms` : ""}`);
}
process.exit();
