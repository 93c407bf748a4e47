// The boards and dice tabs, against the answers of the commands.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { failing, file, isInView, reads, screen, site, slow } from "./helpers.js";
import { DESKTOP, oddsmith, sees } from "./support.js";

const visit = site();
const INN = 'cells = ["Gate", "Inn", "Well", "Café", "Mill", "Pond"]\n[effects]\nInn = { lose_turns = 2 }\n';

const cell = (page, index) => page.locator(".sector").nth(index);

/** Waits until the page has the chance that the command gives for these flags. */
async function agrees(page, flags, turns) {
  const { within } = oddsmith("ring", "odds", "--policy", "optimal", "--turns", String(turns), ...flags.split(" "));
  await reads(page, `#fractions code:nth-of-type(${turns})`, within[turns]);
  await sees(page, "#within", `within ${turns} turn`);
}

async function showsNoAnswer(page) {
  await reads(page, "#percent", "–");
  assert.equal(await page.locator("#rolls button, #chances svg, #fractions code, .way, .sector.landing").count(), 0);
  assert.equal(await page.textContent("#fraction"), "");
}

test("Talisman has its regions, crossings and parameters", () =>
  visit(DESKTOP, "#rings?board=talisman&from=3&to=28&turns=1", async (page) => {
    await sees(page, "#rolls", "Cross at Sentinel (chance 5/12) to Cursed Glade");
    assert.equal(await page.locator(".sector").count(), 49);
    assert.equal(await page.locator(".arc.link").count(), 6);
    const [sentinel, hills] = await Promise.all([4, 27].map((index) => cell(page, index).locator("path").boundingBox()));
    assert.ok(Math.abs(sentinel.x - hills.x) < 2 && hills.y > sentinel.y);
    await sees(page, "#rules", "on 2 to 3, lose a turn");
    await page.getByLabel("Strength", { exact: true }).fill("7");
    await sees(page, "#rolls", "Cross at Sentinel (chance 1/6)");
    await agrees(page, "--board talisman --from 3 --to 28 --set strength=7", 1);
    await page.getByLabel("Strength", { exact: true }).fill("-9");
    await page.locator("[data-field=set] .fault").waitFor();
  }));

test("a track shows where its ladders lead, and the advice says when a landing jumps", () =>
  visit(DESKTOP, "#rings?board=snakes-and-ladders&turns=8", async (page) => {
    await sees(page, "#rolls button >> nth=0", "Forwards to Cell 1; then jumps to Cell 38");
    assert.equal(await cell(page, 1).locator(".badge").textContent(), "→38");
    assert.equal(await page.locator(".arc.jump").count(), 19);
    await agrees(page, "--board snakes-and-ladders", 8);
  }));

test("Monopoly has its own dice, and a cell of chance shows where it leads", () =>
  visit(DESKTOP, "#rings?board=monopoly&to=10&turns=1", async (page) => {
    await agrees(page, "--board monopoly --to 10", 1);
    assert.equal(await page.inputValue("#dice"), "2d6");
    await sees(page, "#rules", "A double gives another roll");
    await page.locator("#rolls button", { hasText: "Chance (7); may jump" }).first().click();
    await page.locator("[aria-label='7 to 24']").waitFor({ state: "attached" });
  }));

test("a board of linked lines has every cell in a place of its own", () =>
  visit(DESKTOP, "#rings", async (page) => {
    await sees(page, "#fraction", "91/216");
    const wheel = readFileSync(new URL("../../../../examples/boards/trivial-pursuit.toml", import.meta.url));
    await page.setInputFiles("#ring-file", file("wheel.toml", wheel));
    await sees(page, "#ring-board", "Hub");
    const outlines = await page.$$eval(".sector path", (paths) => paths.map((path) => path.getAttribute("d")));
    assert.equal(new Set(outlines).size, 73);
    assert.equal(await page.locator(".arc.link").count(), 24);
  }));

test("several targets and the way back live in the address", () =>
  visit(DESKTOP, "#rings", async (page) => {
    await sees(page, "#fraction", "91/216");
    await cell(page, 0).locator(".name").click();
    await sees(page, "#within", "land on Village again");
    await agrees(page, "--board talisman-outer --to Village --again", 3);
    await page.getByRole("button", { name: "Add target" }).click();
    await cell(page, 12).locator(".name").click();
    await page.selectOption("#to", { label: "Tavern" });
    await page.getByLabel("Remove Tavern").click();
    await page.fill("#turns", "2");
    const flags = "--board talisman-outer --to Village,City --again";
    await agrees(page, flags, 2);
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await sees(page, "#within", "Village or City");
    await agrees(page, flags, 2);
  }));

test("opened files stay, once each, and a link carries its board", () =>
  visit(DESKTOP, "#rings", async (page) => {
    await sees(page, "#fraction", "91/216");
    for (const content of [INN.replace("Mill", "Forge"), Buffer.from(`\uFEFF${INN}`, "utf16le"), INN]) {
      await Promise.all([page.waitForResponse("**/ring/open"), page.setInputFiles("#ring-file", file("inn.toml", content))]);
      await sees(page, "#within", String(content).includes("Forge") ? "Forge" : "Mill");
    }
    assert.equal(await cell(page, 1).locator(".badge").textContent(), "−2");
    await sees(page, "#key", "lose 2 turns");
    const link = page.url();
    await page.selectOption("#ring-source", { label: "A ring of 8 cells" });
    await sees(page, "#within", "Cell 4");
    await page.reload();
    await page.selectOption("#ring-source", { label: "inn.toml" });
    await sees(page, "#ring-board", "Café");
    assert.equal(await page.locator("#ring-source option", { hasText: "inn.toml" }).count(), 1);

    await page.setInputFiles("#ring-file", file("bad.toml", "cels = 3"));
    await sees(page, "[data-field=board] .fault", "bad.toml");
    await page.evaluate(() => localStorage.clear());
    await page.goto("about:blank");
    await page.goto(link);
    await sees(page, "#within", "Mill");
  }));

test("a row that advises a re-roll also has the best move without one", () =>
  visit(DESKTOP, "#rings?board=24&to=3&turns=2&rerolls=1", async (page) => {
    const { choices } = oddsmith(..."ring advise --size 24 --from 0 --to 3 --turns 2 --rerolls 5 --roll 6".split(" "));
    await page.fill("#rerolls", "5");
    assert.equal(choices[0].action, "reroll");
    await sees(page, "#rolls button >> nth=5", new RegExp(`Re-roll the 6Without a re-roll, [\\d.]+%: .* to Cell ${choices[1].landing}`));
  }));

test("no old answer stands while the server is slow, after it fails, or beside an empty field", () =>
  visit(screen(390, 720), "#rings", async (page) => {
    await sees(page, "#fraction", "91/216");
    const server = await slow(page, "ring/odds");
    await page.fill("#turns", "2");
    await server.arrived;
    await showsNoAnswer(page);
    await page.fill("#turns", "1");
    server.release();
    await reads(page, "#fraction", "1/6");

    const mend = await failing(page, "ring/odds");
    await page.fill("#turns", "3");
    await sees(page, "#ring-error", "The server does not answer");
    await showsNoAnswer(page);
    await mend();
    await page.tap("#ring-retry");
    await sees(page, "#fraction", "91/216");

    for (const [field, text, cause] of [["turns", "", "whole number"], ["turns", "51", "50 turns"], ["dice", "", "Enter dice"], ["dice", "9d6", "3 dice"]]) {
      const before = await page.inputValue(`#${field}`);
      await page.fill(`#${field}`, text);
      await sees(page, `[data-field=${field}] .fault`, cause);
      await showsNoAnswer(page);
      assert.ok(await isInView(page, `[data-field=${field}] .fault`), cause);
      await page.fill(`#${field}`, before);
    }
  }));

test("the dice tab charts any expression, and keeps it in the address", () =>
  visit(screen(390, 720), "#dice", async (page) => {
    await reads(page, "#dice-fraction", "15869/1296");
    assert.equal(await page.locator("#totals-chart .column").count(), 16);
    await page.fill("#expression", "d20+5 >= 15");
    await reads(page, "#dice-figure", "55.00%");
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    await reads(page, "#dice-fraction", "11/20");
    await page.fill("#expression", "d1000");
    await sees(page, "#dice-note", "covers 5");
    await sees(page, "#totals tbody tr", "996 to 1000");

    const server = await slow(page, "dice");
    await page.fill("#expression", "2d");
    await reads(page, "#dice-figure", "–");
    assert.equal(await page.locator("#totals-chart svg, #totals tr").count(), 0);
    server.release();
    await page.locator("#expression-error").waitFor();
    assert.ok(await isInView(page, "#expression-error"));
  }));
