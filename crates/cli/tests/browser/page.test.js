import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { DESKTOP, PHONE, oddsmith, sees, showsBoard, start } from "./support.js";

let site;
before(async () => (site = await start()));
after(() => site.stop());

async function paste(page, text) {
  await sees(page, "#best", /^Move /);
  await page.fill("#paste", text);
  await sees(page, "#paste-note", "Read as");
  await page.click("#use-paste");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.locator("main[data-mode=play]").waitFor();
}

test("a pasted board gets the advice of the command, and keys play and undo", () =>
  site.visit(DESKTOP, "", async (page) => {
    const board = "2 2 4 8 / 4 8 16 32 / 8 16 32 64 / 16 32 64 128";
    await paste(page, board);
    await sees(page, "#best", `Move ${oddsmith("advise", board).best}`);
    assert.ok(await page.isDisabled("[data-direction=up]"));
    await page.keyboard.press("ArrowLeft");
    await showsBoard(page, /^4 4 8 [24] 4 8/);
    await sees(page, "#score", /^4$/);
    await page.keyboard.press("z");
    await showsBoard(page, /^2 2 4 8 4 8/);
    await page.uncheck("#hints");
    await sees(page, "#best", "Your move");
    await page.fill("#paste", "2 63 / 4 8");
    await sees(page, "#paste-note.bad", "63");
  }));

test("a swipe moves on a phone, and follow mode waits for the new tile", () =>
  site.visit(PHONE, "", async (page) => {
    await paste(page, "2 2 . / . . . / . . .");
    await page.tap("[data-mode=follow]:is(button)");
    const box = await page.locator("#board").boundingBox();
    const touch = await page.context().newCDPSession(page);
    for (const [type, x] of [["touchStart", 60], ["touchMove", 200], ["touchEnd"]]) {
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: x ? [{ x, y: box.y + 100 }] : [] });
    }
    await showsBoard(page, /^\. \. 4( \.){6}$/);
    await page.getByLabel("4 in row 3, column 1").tap();
    await showsBoard(page, /^\. \. 4 \. \. \. 4 \. \.$/);
    await sees(page, "#best", /^Move /);
  }));

test("a board is set up by hand, and a player runs it to the end", () =>
  site.visit(DESKTOP, "", async (page) => {
    await sees(page, "#best", /^Move /);
    await page.getByRole("button", { name: "Set up" }).click();
    await page.selectOption("#size", "2x3");
    await page.click("#clear");
    await page.click("#palette [data-value='64']");
    await page.getByLabel("row 2, column 3: empty").click();
    await showsBoard(page, /^(\. ){5}64$/);
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await page.selectOption("#player", "greedy");
    await page.selectOption("#speed", { label: "Flat out" });
    await page.click("#run");
    await sees(page, "#best", "Game over");
    await showsBoard(page, /^[\d ]+$/);
  }));

test("a replay is stepped through by its mistakes", (t) =>
  site.visit(PHONE, "", async (page) => {
    const folder = mkdtempSync(join(tmpdir(), "oddsmith-"));
    t.after(() => rmSync(folder, { recursive: true }));
    oddsmith("arena", "--games", "1", "--size", "2x3", "--search", "random", "--replays", folder);
    const file = join(folder, "seed0-game0.vrs");
    const { mistakes } = oddsmith("review", file);
    await sees(page, "#best", /^Move /);
    await page.setInputFiles("#replay-file", file);
    for (const { move, played, best, board } of mistakes.slice(0, 2)) {
      await sees(page, "#prompt", `Move ${move} went ${played}, but ${best} was better.`);
      await showsBoard(page, new RegExp(`^${board.flat().map((value) => value || "\\.").join(" ")}$`));
      await page.tap("#next-mistake");
    }
    await sees(page, "#review-note", "Every verdict is exact");
    await page.setInputFiles("#replay-file", { name: "cut.vrs", mimeType: "text/plain", buffer: readFileSync(file).subarray(0, 19) });
    await sees(page, "#review-error", "Move 3");
  }));

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`the ring answers at once on a ${name}, and follows each setting`, () =>
    site.visit(device, "#rings", async (page) => {
      await sees(page, "#fraction", "91/216");
      await sees(page, "#rolls button >> nth=3", "Clockwise to Sentinel");
      await page.locator(".sector .name", { hasText: "Tavern" }).click();
      await sees(page, "#rolls button >> nth=5", "Anticlockwise to Tavern");
      await page.fill("#dice", "2d6");
      await page.fill("#rerolls", "1");
      await page.fill("#turns", "2");
      const flags = "--board talisman-outer --from 0 --to Tavern --dice 2d6 --rerolls 1 --turns 2";
      await sees(page, "#fraction", oddsmith("ring", "odds", ...flags.split(" ")).within[2]);
      await sees(page, "#rolls", "Re-roll the");
      await page.fill("#dice", "d0");
      await page.locator("[data-field=dice] .fault").waitFor();
    }));
}

test("names from a board file stay text", () =>
  site.visit(DESKTOP, "#rings", async (page) => {
    await sees(page, "#fraction", "91/216");
    const names = ["<b>Inn</b>", "</text><a>", "A & B", "Café", "<img src=x>"];
    const buffer = Buffer.from(`cells = ${JSON.stringify(names)}`);
    await page.setInputFiles("#ring-file", { name: "<u>.toml", mimeType: "text/plain", buffer });
    await sees(page, "#within", "land on <img src=x>");
    const drawn = await page.locator(".sector").evaluateAll((cells) => cells.map((cell) => cell.firstChild.textContent));
    assert.deepEqual(drawn, names.map((name, index) => `${name} ${index}`));
    assert.equal(await page.locator("main img, main a, main u").count(), 0);
  }));
