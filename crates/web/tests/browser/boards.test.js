// The Boards tab, against the answers of the commands.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, PHONE, inRepository, oddsmith, visit } from "./site.js";

/** @import { Page } from "./page.js" */

const INN = 'cells = ["Gate", "Inn", "Well", "Café", "Mill", "Pond"]\n[effects]\nInn = { lose_turns = 2 }\n';

/** @type {(question: string, flags: string) => any} */
const ring = (question, flags) => oddsmith("ring", question, ...flags.split(" "));

/** Waits until the page has the probability that the command gives. @type {(page: Page, flags: string, turns: number) => Promise<void>} */
async function agrees(page, flags, turns) {
  await page.reads(`#fractions code:nth-of-type(${turns})`, ring("odds", `--turns ${turns} ${flags}`).within[turns]);
  await page.sees("#within", `within ${turns} turn`);
}

/** @param {Page} page */
async function showsNoAnswer(page) {
  await page.reads("#percent", "–");
  assert.equal(await page.count("#rolls button, #chances svg, #fractions code, .way, .sector.landing"), 0);
}

test("fault: if no move can arrive in time, the advice takes the fewest turns on average", () =>
  visit(DESKTOP, "#rings?board=talisman-outer&from=0&to=3&turns=1", async (page) => {
    await page.sees("#rolls-note", "fewest turns on average");
    for (const [board, to] of [["24", 1], ["talisman-outer", 20]]) {
      await page.evaluate((hash) => (location.hash = hash), `rings?board=${board}&to=${to}&turns=1&dice=2d6`);
      const flags = `${board === "24" ? "--size" : "--board"} ${board} --to ${to} --dice 2d6`;
      await agrees(page, flags, 1);
      const advice = await page.texts("#rolls strong");
      for (const roll of [2, 3, 5, 9, 11]) {
        const [best, second] = ring("advise", `${flags} --from 0 --roll ${roll}`).choices;
        if (best.value !== second.value) assert.match(advice[roll - 2], new RegExp(` ${best.action} `, "i"), `${board}: ${roll}`);
      }
    }
  }));

test("fault: typing in Targets adds only the chosen cell, and Back returns to the question before", () =>
  visit(DESKTOP, "#rings", async (page) => {
    await page.sees("#fraction", "91/216");
    await page.evaluate(() => document.getElementById("to").focus());
    await page.tab.keyboard.type("Cr");
    const chosen = await page.evaluate(() => document.querySelector("#to :checked").textContent);
    assert.match(chosen, /^C/);
    await page.click("#add-target");
    await page.sees("#within", `Sentinel or ${chosen} within`);
    assert.equal(await page.count("#targets button"), 2);
    for (const turns of ["1", "12"]) await page.fill("#turns", turns);
    await page.sees("#within", "within 12 turns");
    await page.evaluate(() => history.back());
    await page.sees("#within", `Sentinel or ${chosen} within 3 turns`);
    await page.evaluate(() => history.back());
    await page.sees("#fraction", "91/216");
    await page.evaluate(() => history.forward());
    await page.sees("#within", chosen);
  }));

test("fault: a parameter in Dice is used, and a bad file's error clears with any preset", () =>
  visit(DESKTOP, "#rings?board=talisman&from=3&to=28&turns=1", async (page) => {
    await page.sees("#rolls", "Cross at Sentinel (chance 5/12) to Cursed Glade");
    await page.fill("#dice", "d6+craft");
    for (const craft of [1, 2]) {
      await page.fill("[name='set.craft']", String(craft));
      await page.reads("#rolls .total", craft + 1);
      await agrees(page, `--board talisman --from 3 --to 28 --dice d6+${craft} --set craft=${craft}`, 1);
    }
    await page.fill("#dice", "d6+luck");
    await page.sees("[data-field=dice] .fault", "luck");
    await page.upload("#ring-file", "bad.toml", "cels = 3");
    await page.sees("[data-field=board] .fault", "bad.toml");
    assert.equal(await page.value("#ring-source"), "");
    await page.fill("#ring-source", "Talisman, outer");
    await page.sees("#fraction", "91/216");
    await page.lacks("[data-field=board] .fault");
  }));

test("fault: d6+1 has rows by total, and the median, the 90% turn and the ferry are shown", () =>
  visit(DESKTOP, "#rings?board=24&to=3&turns=1&rerolls=1&dice=d6%2B1", async (page) => {
    await page.sees("#rolls", "Re-roll the die");
    assert.deepEqual(await page.texts("#rolls .faces"), ["2", "3", "4", "5", "6", "7"]);
    assert.equal(await page.count("#rolls .die"), 0);
    const { quantiles } = ring("length", "--size 24 --to 3 --rerolls 1 --dice d6+1");
    await page.sees("#ring-prompt", `half of all games by turn ${quantiles["50%"]}, and 90% of them by turn ${quantiles["90%"]}`);

    await page.evaluate(() => (location.hash = "rings?board=talisman&from=18&to=48&turns=12"));
    await page.sees("#offers", "A trip to Temple: Go to Temple");
    await page.sees("#key", "ferry");
    await page.sees(".arc.trip", "from 18");
  }));

test("fault: Trivial Pursuit is a wheel whose cells do not overlap", () =>
  visit(DESKTOP, "#rings", async (page) => {
    await page.upload("#ring-file", "wheel.toml", readFileSync(inRepository("examples/boards/trivial-pursuit.toml")));
    await page.sees("#within", "Hub");
    assert.equal(await page.count(".arc.link"), 0);
    const cells = await page.evaluate(() => {
      document.getElementById("ring-board").scrollIntoView();
      return [...document.querySelectorAll(".sector")].map((sector) => {
        const { x, y, width, height } = sector.querySelector(".name").getBoundingClientRect();
        const under = document.elementsFromPoint(x + width / 2, y + height / 2).filter((element) => element.matches(".sector path"));
        return under.length === 1 && sector.contains(under[0]);
      });
    });
    assert.deepEqual(cells, Array(73).fill(true));
  }));

test("ladders, doubles and cells of chance are drawn and explained", () =>
  visit(DESKTOP, "#rings?board=snakes-and-ladders&turns=8", async (page) => {
    await page.sees("#rolls button", "Forwards to Cell 1; then jumps to Cell 38");
    assert.equal(await page.count(".arc.jump"), 19);
    await agrees(page, "--board snakes-and-ladders", 8);
    await page.evaluate(() => (location.hash = "rings?board=monopoly&to=10&turns=1"));
    await agrees(page, "--board monopoly --to 10", 1);
    await page.sees("#rules", "A double gives another roll");
    await page.click("#rolls button", "Chance (7); may jump");
    await page.sees(".arc", /^7 to 24$/);
  }));

test("taps set the targets, opened files stay, a link carries its board, and names stay text", () =>
  visit(DESKTOP, "#rings", async (page) => {
    await page.click(".sector .name", "Village");
    await agrees(page, "--board talisman-outer --to Village --again", 3);
    await page.click("#picks button", "Add target");
    await page.click(".sector .name", "City");
    await agrees(page, "--board talisman-outer --to Village,City --again", 3);

    await page.upload("#ring-file", "inn.toml", INN.replace("Mill", "Forge"));
    await page.sees("#within", "Forge");
    await page.upload("#ring-file", "inn.toml", Buffer.from(`\uFEFF${INN.replace("Mill", "<img src=x>")}`, "utf16le"));
    await page.sees("#within", "land on <img src=x>");
    await page.sees("#key", "lose 2 turns");
    assert.equal((await page.texts("#ring-source option")).filter((name) => name === "inn.toml").length, 1);
    await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
    await page.reload();
    await page.sees("#ring-board", "Café");
    assert.equal(await page.count("main img"), 0);
  }));

test("no old answer stands while the next is slow, after it fails, or beside a bad field", () =>
  visit(PHONE, "#rings", async (page) => {
    await page.sees("#fraction", "91/216");
    const odds = await page.hold("ring/odds");
    await page.fill("#turns", "2");
    await odds.arrived();
    await showsNoAnswer(page);
    await page.fill("#turns", "1");
    await odds.release();
    await page.reads("#fraction", "1/6");

    const mend = await page.fail("ring/odds", "no luck");
    await page.fill("#turns", "3");
    await page.sees("#ring-error", "No luck");
    await showsNoAnswer(page);
    await mend();
    await page.click("#ring-retry");
    await page.sees("#fraction", "91/216");

    for (const [field, text, cause] of [["turns", "", "whole number"], ["turns", "51", "50 turns"], ["dice", "9d6", "3 dice"]]) {
      const before = await page.value(`#${field}`);
      await page.fill(`#${field}`, text);
      await page.sees(`[data-field=${field}] .fault`, cause);
      await showsNoAnswer(page);
      await page.fill(`#${field}`, before);
    }
  }));

test("a link that asks for too much can be stopped, and the page goes on", () =>
  visit(DESKTOP, "#rings?board=100&from=50&to=0&dice=3d20&rerolls=1&turns=50", async (page) => {
    await page.sees("#working", "Working out the odds");
    await page.click("#working-stop");
    await page.sees("#ring-error", "Stopped");
    await page.fill("#ring-source", "Talisman, outer");
    await page.sees("#fraction", "91/216");
  }));
