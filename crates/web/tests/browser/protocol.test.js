// The move protocol, as a page on another origin uses it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { DESKTOP, isStatic, visit } from "./site.js";

test("a request that needs a preflight gets its move", { skip: isStatic }, (t) =>
  visit(DESKTOP, "#dice", async (page) => {
    const client = createServer((_, response) => response.setHeader("content-type", "text/html").end("A game")).listen(0, "127.0.0.1");
    t.after(() => client.close().closeAllConnections());
    await once(client, "listening");
    await page.sees(".figure-value");
    const server = new URL(await page.url()).origin;
    await page.tab.goto(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (client.address()).port}/`);
    const replies = await page.evaluate((origin) => {
      const ask = async (method, route) => (await fetch(origin + route, { method, headers: { "X-Requested-With": "game" } })).text();
      return Promise.all([ask("GET", "/move?board=1234000000000000"), ask("POST", "/analyze?board=1234000000000000&me=d")]);
    }, server);
    assert.deepEqual(replies, ["d", ""]);
  }));
