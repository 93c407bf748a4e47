// One window of the browser, as a user drives it. Every step waits for a condition, and none for a time.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { installProbe } from "./probe.js";

/** @typedef {string | RegExp} Text A string matches any part of an element's text. */

const PATIENCE_MS = Number(process.env.TEST_PATIENCE ?? 180) * 1000;

/** @param {Text} text */
const patternOf = (text) => (text instanceof RegExp ? text.source : text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));

export class Page {
  /** @type {(context: import("puppeteer-core").BrowserContext, screen: import("./site.js").Screen, url: string, errors: string[]) => Promise<Page>} */
  static async open(context, screen, url, errors) {
    const tab = await context.newPage();
    tab.setDefaultTimeout(PATIENCE_MS);
    tab.on("pageerror", (error) => errors.push(String(error)));
    await tab.setViewport(screen);
    await tab.evaluateOnNewDocument(installProbe);
    await tab.goto(url);
    return new Page(tab, errors);
  }

  /** @param {import("puppeteer-core").Page} tab @param {string[]} errors */
  constructor(tab, errors) {
    this.tab = tab;
    this.errors = errors;
  }

  /** Opens this page's address in another window of the same profile. */
  another = async () => Page.open(this.tab.browserContext(), this.tab.viewport(), await this.url(), this.errors);

  /** @type {(work: (...args: any[]) => any, ...args: any[]) => Promise<any>} */
  evaluate = (work, ...args) => this.tab.evaluate(work, ...args);

  url = () => this.evaluate(() => location.href);
  reload = () => this.tab.reload();
  /** @param {import("puppeteer-core").KeyInput} key */
  press = (key) => this.tab.keyboard.press(key);

  /** Repeats `attempt` until it gives something. @type {(attempt: () => Promise<any>, goal: string) => Promise<any>} */
  async #repeat(attempt, goal) {
    const deadline = Date.now() + PATIENCE_MS;
    for (let wait = 15; ; wait = Math.min(250, wait * 1.5)) {
      const result = await attempt();
      if (result) return result;
      if (Date.now() > deadline || this.errors.length) {
        assert.fail(`waited in vain for ${goal}\n${this.errors.join("\n")}\n${await this.evaluate(() => document.body.innerText.replace(/\s+/g, " ").slice(0, 1500))}`);
      }
      await pause(wait);
    }
  }

  /** @type {(condition: (...args: any[]) => any, ...args: any[]) => Promise<any>} */
  until = (condition, ...args) => this.#repeat(() => this.evaluate(condition, ...args), `${JSON.stringify(args)} in ${condition}`);

  /** Waits for a visible element with this text. @type {(selector: string, text?: Text) => Promise<void>} */
  sees = (selector, text = "") => this.until((...aim) => Boolean(globalThis.probe.find(...aim)), selector, patternOf(text));

  /** @type {(selector: string, text?: Text) => Promise<void>} */
  lacks = (selector, text = "") => this.until((...aim) => !globalThis.probe.find(...aim), selector, patternOf(text));

  /** Waits until an element's text is exactly this, whether or not it is visible. @type {(selector: string, text: unknown) => Promise<void>} */
  reads = (selector, text) => this.until((where, wanted) => document.querySelector(where)?.textContent === wanted, selector, String(text));

  /** @type {(selector: string) => Promise<string[]>} */
  texts = (selector) => this.evaluate((where) => [...document.querySelectorAll(where)].map((element) => element.textContent), selector);
  /** @param {string} selector */
  text = async (selector) => (await this.texts(selector))[0];
  /** @param {string} selector */
  count = async (selector) => (await this.texts(selector)).length;
  /** @param {string} selector */
  value = (selector) => this.evaluate((where) => document.querySelector(where).value, selector);

  /** Scrolls to an enabled element, and gives its middle once nothing covers it. @type {(selector: string, text?: Text) => Promise<[number, number]>} */
  middleOf = (selector, text = "") => this.until((...aim) => {
    const element = globalThis.probe.find(...aim);
    if (!element || element.disabled) return null;
    for (const block of ["nearest", "center"]) {
      element.scrollIntoView({ block });
      const { x, y, width, height } = element.getBoundingClientRect();
      const middle = [Math.round(x + width / 2), Math.round(y + height / 2)];
      if (element.contains(document.elementFromPoint(middle[0], middle[1]))) return middle;
    }
    return null;
  }, selector, patternOf(text));

  /** @type {(selector: string, text?: Text) => Promise<void>} */
  click = (selector, text = "") => this.#repeat(async () => {
    const [x, y] = await this.middleOf(selector, text);
    await this.evaluate((aim) => void Object.assign(globalThis.probe, { aim, hasHit: false }), [selector, patternOf(text)]);
    await this.tab.mouse.click(x, y);
    return this.evaluate(() => Object.assign(globalThis.probe, { aim: null }).hasHit);
  }, `a click on ${selector} ${text}`);

  /** Gives a field or a menu this value. @type {(selector: string, value: string) => Promise<void>} */
  fill = (selector, value) => this.until((where, text) => {
    const field = globalThis.probe.find(where);
    const option = field?.options && [...field.options].find((one) => one.value === text || one.text === text);
    if (!field || (field.options && !option)) return false;
    if (!option) field.focus();
    field.value = option ? option.value : text;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    return true;
  }, selector, value);

  /** @type {(selector: string, name: string, content: string | Buffer) => Promise<void>} */
  upload = (selector, name, content) => this.until((where, fileName, bytes) => {
    const [input, picked] = [document.querySelector(where), new DataTransfer()];
    if (!input.onchange) return false;
    picked.items.add(new File([Uint8Array.from(bytes)], fileName));
    input.files = picked.files;
    return input.dispatchEvent(new Event("change", { bubbles: true }));
  }, selector, name, [...Buffer.from(content)]);

  /** Clicks a button, and returns the file that it saves. @param {string} selector */
  async download(selector) {
    await this.click(selector);
    const { name, bytes } = await this.until(async () => {
      const file = globalThis.probe.downloads.pop();
      return file && { name: file.name, bytes: [...new Uint8Array(await file.blob.arrayBuffer())] };
    });
    return { name, content: Buffer.from(bytes) };
  }

  /** Holds back the questions to `route` until `release`. @param {string} route */
  async hold(route) {
    await this.evaluate((name) => {
      const trap = (globalThis.probe.traps[name] ??= {});
      Object.assign(trap, { arrived: false, released: new Promise((resolve) => (trap.release = resolve)) });
    }, route);
    return {
      arrived: () => this.until((name) => globalThis.probe.traps[name].arrived, route),
      release: () => this.evaluate((name) => globalThis.probe.traps[name].release(), route),
    };
  }

  /** Fails the questions to `route` until the returned function is called. @type {(route: string, message: string) => Promise<() => Promise<void>>} */
  async fail(route, message) {
    const set = (failure) => this.evaluate((name, text) => void ((globalThis.probe.traps[name] ??= {}).failure = text), route, failure);
    await set(message);
    return () => set(null);
  }

  /** Asks through the page's own request function. @type {(route: string, question: unknown) => Promise<any>} */
  ask = (route, question) => this.evaluate(async (...request) =>
    (await import(new URL("transport.js", document.scripts[0].src).href)).ask(...request), route, question);

  /** Whether an element is wholly on the screen, with nothing over its middle. @param {string} selector */
  isInView = (selector) => this.evaluate((where) => {
    const element = document.querySelector(where);
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const isInside = top >= -1 && left >= 0 && bottom <= innerHeight + 1 && right <= innerWidth + 1;
    return isInside && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  }, selector);
}
