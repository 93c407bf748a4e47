// A server on a free loopback port, and a headless Chromium that looks at it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const binary = process.env.ODDSMITH ?? fileURLToPath(new URL("../../../../target/debug/oddsmith", import.meta.url));

export const DESKTOP = { viewport: { width: 1180, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

export const oddsmith = (...args) => JSON.parse(execFileSync(binary, [...args, "--json"]));

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("no Chromium on PATH: set CHROMIUM");
}

export async function start() {
  const server = spawn(binary, ["serve", "--port", "0", "--json"], { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => server.kill());
  const { url } = JSON.parse(await once(createInterface(server.stdout), "line"));
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  const browser = await chromium.launch({ executablePath: findChromium(), args });

  /** Runs `drive` on a fresh page, which must raise no error and ask no other host. */
  async function visit(device, hash, drive) {
    const context = await browser.newContext(device);
    context.setDefaultTimeout(90_000);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    await page.goto(url + hash);
    await drive(page);
    assert.deepEqual(faults, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), device.viewport.width);
    await context.close();
  }
  return { visit, stop: () => browser.close().finally(() => server.kill()) };
}

export const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();

/** Waits until the board's cells, joined by spaces, match `pattern`. */
export const showsBoard = (page, pattern) =>
  page.waitForFunction((wanted) => {
    const cells = [...document.querySelectorAll(".cell")];
    return wanted.test(cells.map((cell) => cell.querySelector(".tile")?.textContent ?? ".").join(" "));
  }, pattern);
