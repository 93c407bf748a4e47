// Steps on the 2048 tab that several tests share.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { oddsmith } from "./site.js";

/** @import { Page } from "./page.js" */

export const CROWDED = "2 2 4 8 / 4 8 16 32 / 8 16 32 64 / 16 32 64 128";
export const ONE_MOVE = "4x4-1_00000g00O";

const scratch = mkdtempSync(join(tmpdir(), "oddsmith-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** The command's review of a replay. @param {string | Buffer} content */
export function reviewOf(content) {
  writeFileSync(join(scratch, "game.vrs"), content);
  return oddsmith("review", join(scratch, "game.vrs"));
}

/** A seeded game of random moves, which has many mistakes. @param {string} size */
export function badGame(size) {
  const folder = mkdtempSync(join(scratch, "games-"));
  oddsmith("arena", "--games", "1", "--size", size, "--search", "random", "--replays", folder);
  return readFileSync(join(folder, "seed0-game0.vrs"));
}

/** Waits until every change that was asked for has been made. @param {Page} page */
export const settled = (page) => page.sees("#board[aria-busy=false]");

const shownCells = () => [...document.querySelectorAll(".cell")].map((cell) => cell.querySelector(".tile")?.textContent ?? ".").join(" ");

/** @type {(page: Page) => Promise<string>} */
export const boardText = (page) => page.evaluate(shownCells);

/** Waits for a board, given as text, as rows, or as a pattern. @type {(page: Page, board: string | number[][] | RegExp) => Promise<void>} */
export function hasBoard(page, board) {
  const text = Array.isArray(board) ? board.flat().map((value) => value || ".").join(" ") : board;
  const pattern = text instanceof RegExp ? text.source : `^${text.replaceAll(" /", "").replaceAll(".", "\\.")}$`;
  return page.until((wanted) => new RegExp(wanted).test(
    [...document.querySelectorAll(".cell")].map((cell) => cell.querySelector(".tile")?.textContent ?? ".").join(" ")), pattern);
}

/** @type {(page: Page, mode: string) => Promise<void>} */
export async function enter(page, mode) {
  await page.click(`#modes [data-mode=${mode}]`);
  await page.sees(`main[data-mode=${mode}]`);
}

/** Types a board, which is then shown in Set up. @type {(page: Page, board: string) => Promise<void>} */
export async function setUp(page, board) {
  await page.sees(".cell .tile");
  await page.fill("#paste", board);
  await page.click("#use-paste");
  await hasBoard(page, board);
}

/** @type {(page: Page, board: string, mode?: string) => Promise<void>} */
export async function startFrom(page, board, mode = "play") {
  await setUp(page, board);
  await enter(page, mode);
}

/** Makes `count` legal moves, and returns the board before each and after the last. @type {(page: Page, count: number) => Promise<string[]>} */
export async function play(page, count) {
  await page.sees(".cell .tile");
  await settled(page);
  const [boards, made] = [[await boardText(page)], Number(await page.text("#moves"))];
  for (let move = 1; move <= count; move += 1) {
    await page.click("#ranking button:enabled");
    await page.reads("#moves", made + move);
    boards.push(await boardText(page));
  }
  return boards;
}

/** @type {(page: Page, player: string, speed?: string) => Promise<void>} */
export async function run(page, player, speed = "Flat out") {
  await page.fill("#player", player);
  await page.fill("#speed", speed);
  await page.click("#run");
}
