// Reviewing and saving a game, and going on from a replay.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boardText, enter, failing, file, hasBoard, play, reads, runFlatOut, site, slow, startFrom } from "./helpers.js";
import { DESKTOP, oddsmith, sees } from "./support.js";

const visit = site();
const ONE_MOVE = "4x4-1_00000g00O";

async function download(page) {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  return { name: saved.suggestedFilename(), review: oddsmith("review", await saved.path()) };
}

/** Plays bad games on a small board until one has a mistake, and returns the command's review of it. */
async function playBadly(page) {
  await startFrom(page, "2 . . / . . 2");
  for (;;) {
    await runFlatOut(page, "random");
    await sees(page, "#best", "Game over");
    const { name, review } = await download(page);
    assert.match(name, /\.vrs$/);
    if (review.mistakes.length > 1) return review;
    await page.click("#new");
    await reads(page, "#moves", 0);
  }
}

test("a game is downloaded, is reviewed in one tap with units, and a reload keeps the review", () =>
  visit(DESKTOP, "", async (page) => {
    const { moves, board, mistakes } = await playBadly(page);
    await reads(page, "#moves", moves);
    await hasBoard(page, board);
    await page.click("#review-game");
    await sees(page, "#mistakes-title", `${mistakes.length} mistakes`);
    await sees(page, "#mistakes b", /^−[\d.]+ points$/);
    await page.click("#next-mistake");
    await failing(page, "game/review");
    await page.reload();
    await sees(page, "#prompt", `Move ${mistakes[1].move} went ${mistakes[1].played}`);
    await hasBoard(page, mistakes[1].board);
  }));

test("a game from a set position is saved too", () =>
  visit(DESKTOP, "", async (page) => {
    await startFrom(page, "64 8 . / . . 2");
    const board = (await play(page, 1))[1];
    const { review } = await download(page);
    assert.equal(review.board.flat().map((value) => value || ".").join(" "), board);
  }));

test("on a small board the hint is the review's best move, and the Coach makes no mistake", () =>
  visit(DESKTOP, "", async (page) => {
    const { mistakes } = await playBadly(page);
    for (const { board, best_value: value, played } of mistakes.slice(0, 3)) {
      await page.fill("#paste", JSON.stringify(board));
      await page.click("#use-paste");
      await hasBoard(page, board);
      await sees(page, "#advice-note", "Perfect play advises");
      assert.notEqual(await page.textContent("#best"), `Move ${played}`);
      assert.ok(Math.abs((await page.textContent("#ranking .best small")) - value) < 0.06);
    }
    await page.click("#new");
    await runFlatOut(page, "coach");
    await sees(page, "#best", "Game over");
    await page.click("#review-game");
    await sees(page, "#mistakes-title", "No mistakes found");
  }));

test("Play after Review returns to the game, and going on from the replay is a button of its own", () =>
  visit(DESKTOP, "", async (page) => {
    const board = (await play(page, 2))[2];
    await page.setInputFiles("#replay-file", file("old.vrs", ONE_MOVE));
    await sees(page, "#review-title", "old.vrs: 4 points");
    await enter(page, "play");
    assert.equal(await boardText(page), board);
    await enter(page, "review");
    await page.click("#step-on");
    await page.click("#go-on");
    await page.locator("main[data-mode=play]").waitFor();
    await hasBoard(page, "4 . . 2 / . . . . / . . . . / . . . .");
    await reads(page, "#score", 4);
    await sees(page, "#earlier", "4x4, 2 moves");
  }));

test("a list of mistakes that is cut says so", () =>
  visit(DESKTOP, "", async (page) => {
    const { mistakes } = await playBadly(page);
    await page.route("**/api/game/review", async (request) => {
      const review = await (await request.fetch()).json();
      await request.fulfill({ json: { ...review, mistakes: review.mistakes.slice(1) } });
    });
    await enter(page, "review");
    await sees(page, "#mistakes-title", `The worst ${mistakes.length - 1} of ${mistakes.length} mistakes`);
  }));

test("an old review is not shown for a new one that is slow or fails", () =>
  visit(DESKTOP, "", async (page) => {
    await play(page, 1);
    await page.fill("#paste", ONE_MOVE);
    await page.click("#use-paste");
    await sees(page, "#review-title", "A pasted replay: 4 points");
    const mend = await failing(page, "game/review", "the job failed");
    const server = await slow(page, "game/review");
    await page.click("#review-mine");
    await sees(page, "#review-title", "Your game: reviewing");
    assert.ok(await page.isHidden("#review-body"));
    server.release();
    await sees(page, "#review-error", "The job failed");
    assert.ok(await page.isHidden("#review-body"));
    await mend();
    await page.click("#review-retry");
    await sees(page, "#review-title", /Your game: \d+ points/);
  }));
