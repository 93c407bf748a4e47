// Playing and following 2048: the game is kept, whatever is pressed and whatever the server does.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boardText, enter, failing, hasBoard, isInView, play, reads, runFlatOut, screen, setUp, settled, site, slow, startFrom } from "./helpers.js";
import { DESKTOP, PHONE, oddsmith, sees } from "./support.js";

const visit = site();
const CROWDED = "2 2 4 8 / 4 8 16 32 / 8 16 32 64 / 16 32 64 128";

test("a reload keeps the game and its history, and another window follows it", () =>
  visit(DESKTOP, "", async (page) => {
    const boards = await play(page, 3);
    const score = await page.textContent("#score");
    await page.reload();
    await hasBoard(page, boards[3]);
    await reads(page, "#score", score);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await hasBoard(other, boards[3]);
    for (const moves of [2, 1, 0]) {
      await page.click("#undo");
      await reads(page, "#moves", moves);
      await hasBoard(page, boards[moves]);
    }
    await hasBoard(other, boards[0]);
  }));

test("a browser that cannot keep the game says so", () =>
  visit(DESKTOP, "", async (page) => {
    await page.evaluate(() => (Storage.prototype.setItem = () => { throw new Error("full"); }));
    await play(page, 1);
    await sees(page, "#warning", "Download your game");
  }));

test("Space, a typed half board and the Size menu leave the game alone", () =>
  visit(DESKTOP, "", async (page) => {
    await sees(page, "#best", /^Move /);
    await page.click("#new");
    await settled(page);
    await page.keyboard.press("Space");
    await settled(page);
    assert.notEqual(await page.evaluate(() => document.activeElement.id), "new");
    const board = (await play(page, 2))[2];
    await page.keyboard.press("Space");
    await page.fill("#paste", "2 4\n8 .");
    await sees(page, "#paste-note", "Read as a 2x2 board");
    await hasBoard(page, board);

    await enter(page, "edit");
    await page.selectOption("#size", "2x3");
    await hasBoard(page, ". . . / . . .");
    await enter(page, "play");
    await hasBoard(page, board);

    await setUp(page, "2 4 / 8 .");
    await page.click("#modes [data-mode=play]");
    await page.getByRole("button", { name: "Back to my game" }).click();
    await hasBoard(page, board);
    await reads(page, "#moves", 2);
  }));

test("a game that is replaced comes back by Undo, or from the earlier games", () =>
  visit(DESKTOP, "", async (page) => {
    const board = (await play(page, 2))[2];
    await page.click("#new");
    await reads(page, "#moves", 0);
    await page.click("#undo");
    await hasBoard(page, board);

    await setUp(page, CROWDED);
    await page.click("#modes [data-mode=play]");
    await page.getByRole("button", { name: "Start from here" }).click();
    await page.locator("main[data-mode=play]").waitFor();
    await play(page, 1);
    await page.reload();
    await page.getByRole("button", { name: "4x4, 2 moves" }).click();
    await hasBoard(page, board);
    await sees(page, "#earlier", "4x4, 1 move");
  }));

test("Run stops at the chosen tile, Undo then goes back one move, and a finished game is not run over", () =>
  visit(DESKTOP, "", async (page) => {
    await sees(page, "#best", /^Move /);
    await page.selectOption("#until", "64");
    await runFlatOut(page, "expectimax");
    await page.locator(".cell [data-value='64']").waitFor();
    await reads(page, "#run", "Run");
    const moves = Number(await page.textContent("#moves"));
    await page.click("#undo");
    await reads(page, "#moves", moves - 1);
    assert.doesNotMatch(await boardText(page), /64/);

    await page.selectOption("#until", "");
    await runFlatOut(page, "random");
    await sees(page, "#best", "Game over");
    assert.ok(await page.isDisabled("#run"));
  }));

test("the hints name their adviser, are ratings, and ignore the player that runs", () =>
  visit(DESKTOP, "", async (page) => {
    await sees(page, "#best", /^Move /);
    await page.selectOption("#player", "random");
    await startFrom(page, CROWDED);
    const { best, moves } = oddsmith("advise", CROWDED);
    await reads(page, "#ranking .best small", (100 * moves[best].value).toFixed(2));
    await sees(page, "#advice-note", /The Coach advises \(expectimax .*a rating out of 100/);
    assert.doesNotMatch(await page.textContent("#advice"), /%|chance/);
  }));

test("a move in Set up leads to Follow, which keeps its pending tile and takes only one", () =>
  visit(PHONE, "", async (page) => {
    await setUp(page, "2 2 . / . . . / . . 8");
    await page.tap("[data-direction=left]");
    await page.locator("main[data-mode=follow] .spawn").first().waitFor();
    await hasBoard(page, "4 . . / . . . / 8 . .");
    for (const mode of ["play", "edit", "review", "follow"]) await enter(page, mode);
    await page.reload();

    const server = await slow(page, "game");
    await page.getByLabel("2 in row 2, column 2").tap();
    await server.arrived;
    await page.getByLabel("2 in row 2, column 2").tap();
    await page.getByLabel("4 in row 1, column 3").tap();
    server.release();
    await reads(page, "#moves", 1);
    await settled(page);
    assert.equal(await boardText(page), "4 . . . 2 . 8 . .");
    await page.tap("#review-game");
    await sees(page, "#review-title", "Your game: 4 points");
  }));

test("a slow server shows no old hint, and loses no key", () =>
  visit(DESKTOP, "", async (page) => {
    await startFrom(page, ". . . . / . 8 . . / . . . . / . . . .");
    await sees(page, "#best", /^Move /);
    const [hints, moves] = [await slow(page, "advise"), await slow(page, "move")];
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("ArrowDown");
    await moves.arrived;
    moves.release();
    await reads(page, "#moves", 2);
    await reads(page, "#best", "Thinking…");
    assert.equal(await page.locator("#ranking .best, #pointer svg").count(), 0);
    assert.doesNotMatch(await page.textContent("#ranking"), /\d/);
    hints.release();
    await sees(page, "#best", /^Move /);
  }));

test("a failing server is reported, and costs nothing of the game", () =>
  visit(PHONE, "", async (page) => {
    const mendHints = await failing(page, "advise", "out of memory");
    await page.reload();
    await sees(page, "#advice-note", "Out of memory");
    await mendHints();
    await page.tap("#hint-retry");
    const board = (await play(page, 1))[1];

    const mendMoves = await failing(page, "{move,play}");
    await page.locator("#ranking button:enabled").first().tap();
    await sees(page, "#prompt.bad", "The server does not answer");
    assert.ok(await isInView(page, "#prompt"));
    await Promise.all([page.waitForEvent("requestfailed", (request) => request.url().endsWith("play")), page.tap("#run")]);
    await reads(page, "#run", "Run");
    await mendMoves();
    assert.equal((await play(page, 1))[0], board);
    assert.equal(await page.locator("#prompt.bad").count(), 0);
  }));

for (const [width, height] of [[390, 720], [1366, 650]]) {
  test(`at ${width}x${height} the board is in view with each control`, () =>
    visit(screen(width, height), "", async (page) => {
      await startFrom(page, "2 . . / . . 2");
      await runFlatOut(page, "random");
      await sees(page, "#best", "Game over");
      const check = async (...controls) => {
        for (const control of controls) {
          await page.locator(control).evaluate((element) => element.scrollIntoView({ block: "nearest" }));
          assert.ok(await isInView(page, control), control);
          assert.ok(await isInView(page, "#board"), `the board with ${control}`);
        }
      };
      await enter(page, "review");
      await sees(page, "#review-title", "points");
      await check("#step", "#mistakes-title", "#course", "#step-back", "#go-on");
      await enter(page, "play");
      await setUp(page, CROWDED);
      await check("#palette", "#size", "#ranking");
      await enter(page, "play");
      await check("#ranking", "#run", "#until", "#paste", "#undo");
    }));
}

test("a six-digit score stands clear of the move count", () =>
  visit(screen(320, 640), "", async (page) => {
    await startFrom(page, "65536 65536 / 32768 32768");
    await page.tap("[data-direction=left]");
    await reads(page, "#score", "196,608");
    const [score, moves, undo] = await Promise.all(["#score", "#moves", "#undo"].map((id) => page.locator(id).boundingBox()));
    assert.ok(score.x + score.width < moves.x && moves.x + moves.width < undo.x);
  }));
