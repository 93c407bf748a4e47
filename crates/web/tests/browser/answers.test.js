// The page's answers are the command's, to the last digit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CROWDED, badGame, reviewOf } from "./helpers.js";
import { DESKTOP, oddsmith, visit } from "./site.js";

const ROLLS = ["4d6dl1", "3d6!", "40d20kh7", "matches(8d10)", "beats(3d6,2d6)", "straight(draw(5,{1..13:4}))", "let x = d20; if x = 20 then 4d6 else x"];

test("the answers of all three tabs equal the command's", () =>
  visit(DESKTOP, "#dice", async (page) => {
    const { rolls, pairs } = await page.ask("dice", { dice: ROLLS });
    const expected = oddsmith("dice", ...ROLLS);
    rolls.forEach(({ rows, mean, words }, index) => {
      const column = (name) => Object.fromEntries(rows.map((row) => [row.from, row[name].exact]));
      const roll = expected.rolls[index];
      assert.deepEqual([column("exactly"), column("at_least"), column("at_most"), mean.exact, words], [roll.chances, roll.at_least, roll.at_most, roll.mean, roll.words]);
    });
    assert.deepEqual(pairs.map(({ higher }) => higher.exact), expected.pairs.map(({ higher }) => higher));

    for (const [preset, to, rerolls] of [["talisman", 48, 0], ["talisman-outer", 18, 2], ["monopoly", 39, 0], ["snakes-and-ladders", 100, 0]]) {
      const answer = await page.ask("ring/odds", { board: { preset }, to, rerolls, turns: 12 });
      const odds = oddsmith(..."ring odds --turns 12 --from 0".split(" "), `--board=${preset}`, `--to=${to}`, `--rerolls=${rerolls}`);
      assert.deepEqual([answer.within.map(({ exact }) => exact), answer.expected_turns.exact], [odds.within, odds.expected_turns]);
    }

    for (const board of [CROWDED, ". . 2 4 / . 8 16 2 / 4 32 64 128 / 2k 1k 512 256", "2 . . . / . . . . / . . 2 . / . . . .", "2 2 . / 4 8 . / 16 32 64"]) {
      const [hint, advice] = [await page.ask("advise", { board }), oddsmith("advise", board)];
      assert.deepEqual([hint.best, hint.moves, hint.player], [advice.best, advice.moves, advice.player]);
    }
    for (const size of ["2x3", "3x3"]) {
      const replay = badGame(size);
      const review = await page.ask("game/review", await page.ask("paste", replay.toString("latin1")));
      assert.deepEqual(review.mistakes.slice(0, 5), reviewOf(replay).mistakes.slice(0, 5));
    }
  }));
