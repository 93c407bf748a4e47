// Steps that several tests share, and a server that is made slow or made to fail.

import { after, before } from "node:test";
import { sees, showsBoard, start } from "./support.js";

/** Starts the server and the browser for a file of tests, and returns its `visit`. */
export function site() {
  let started;
  before(async () => (started = await start()));
  after(() => started.stop());
  return (...details) => started.visit(...details);
}

export const screen = (width, height) => ({ viewport: { width, height }, hasTouch: width < 700, isMobile: width < 700 });

/** Holds back requests to `route`. `arrived` resolves at the first, and `release` lets all go on. */
export async function slow(page, route) {
  let release, arrive;
  const released = new Promise((resolve) => (release = resolve));
  const arrived = new Promise((resolve) => (arrive = resolve));
  await page.route(`**/api/${route}`, async (request) => {
    arrive();
    await released;
    await request.fallback();
  });
  return { arrived, release };
}

/** Answers `route` with a failure, or without `body` not at all, until the returned function is called. */
export async function failing(page, route, body) {
  const fail = (request) => (body ? request.fulfill({ status: 500, body }) : request.abort());
  await page.route(`**/api/${route}`, fail);
  return () => page.unroute(`**/api/${route}`, fail);
}

/** Waits until the text of an element is exactly `text`, whether or not it is visible. */
export const reads = (page, selector, text) =>
  page.waitForFunction(([where, wanted]) => document.querySelector(where)?.textContent === wanted, [selector, String(text)]);

/** Waits until every change that was asked for has been made. */
export const settled = (page) => page.locator("#board[aria-busy=false]").waitFor();

export const boardText = (page) =>
  page.$$eval(".cell", (cells) => cells.map((cell) => cell.querySelector(".tile")?.textContent ?? ".").join(" "));

/** Waits for a board, given as text or as rows. */
export function hasBoard(page, board) {
  const text = Array.isArray(board) ? board.flat().map((value) => value || ".").join(" ") : board.replaceAll(" /", "");
  return showsBoard(page, new RegExp(`^${text.replaceAll(".", "\\.")}$`));
}

export async function enter(page, mode) {
  await page.click(`#modes [data-mode=${mode}]`);
  await page.locator(`main[data-mode=${mode}]`).waitFor();
}

/** Types a board, which is then shown in Set up. */
export async function setUp(page, board) {
  await page.locator(".cell .tile").first().waitFor();
  await page.fill("#paste", board);
  await page.click("#use-paste");
  await hasBoard(page, board);
}

export async function startFrom(page, board, mode = "play") {
  await setUp(page, board);
  await enter(page, mode);
}

/** Makes `count` legal moves, and returns the board before each and after the last. */
export async function play(page, count) {
  await sees(page, "#best", /^Move /);
  const [boards, made] = [[await boardText(page)], Number(await page.textContent("#moves"))];
  for (let move = 1; move <= count; move += 1) {
    await page.locator("#ranking button:enabled").first().click();
    await reads(page, "#moves", made + move);
    boards.push(await boardText(page));
  }
  return boards;
}

export async function runFlatOut(page, player) {
  await page.selectOption("#player", player);
  await page.selectOption("#speed", { label: "Flat out" });
  await page.click("#run");
}

export const file = (name, content) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

/** Whether an element is wholly on the screen, with nothing over its middle. */
export const isInView = (page, selector) => page.locator(selector).first().evaluate((element) => {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  const isInside = top >= 0 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
  return isInside && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
});
