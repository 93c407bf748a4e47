// The move protocol, as a page on another origin uses it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { site } from "./helpers.js";
import { DESKTOP } from "./support.js";

const visit = site();

test("a request that needs a preflight gets its move", (t) =>
  visit(DESKTOP, "", async (page) => {
    const client = createServer((_, response) => response.end("A game")).listen(0, "127.0.0.1");
    t.after(() => client.close().closeAllConnections());
    await once(client, "listening");
    const game = await page.context().newPage();
    await game.goto(`http://127.0.0.1:${client.address().port}/`);
    const replies = await game.evaluate((origin) => {
      const ask = async (method, route) => (await fetch(origin + route, { method, headers: { "X-Requested-With": "game" } })).text();
      return Promise.all([ask("GET", "/move?board=1234000000000000"), ask("POST", "/analyze?board=1234000000000000&me=d")]);
    }, new URL(page.url()).origin);
    assert.deepEqual(replies, ["d", ""]);
  }));
