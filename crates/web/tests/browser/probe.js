// What the tests add to every page: a way to find and aim at elements, to delay or fail questions on either transport,
// and to catch downloads. The function is sent to the browser as text, so it uses nothing from outside.

export function installProbe() {
  const probe = {
    /** @type {(selector: string, pattern?: string) => any} The first visible element whose text or label matches. */
    find: (selector, pattern = "") => [...document.querySelectorAll(selector)].find((element) =>
      element.checkVisibility() && [element.textContent, element.getAttribute("aria-label") ?? ""].some((text) => new RegExp(pattern).test(text))),
    /** @type {[string, string] | null} The element that the next click is meant for. */
    aim: null,
    hasHit: false,
    /** @type {Record<string, { arrived?: boolean, released?: Promise<void>, release?: () => void, failure?: string }>} By route. */
    traps: {},
    /** @type {Record<string, number>} How often each route was asked. */
    asked: {},
    /** @type {{ name: string, blob: Blob }[]} */
    downloads: [],
  };
  Object.assign(window, { probe });

  // If the page moves between aiming and clicking, the click must not reach another control.
  addEventListener("click", (event) => {
    if (!probe.aim || !event.isTrusted || probe.hasHit || probe.find(...probe.aim)?.contains(event.target)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, { capture: true });
  document.addEventListener("click", () => (probe.hasHit = true), { capture: true });

  /** Waits as long as the route is held, and returns the JSON of a failure if it is to fail. */
  async function pass(/** @type {string} */ route) {
    probe.asked[route] = (probe.asked[route] ?? 0) + 1;
    if (probe.traps[route]) probe.traps[route].arrived = true;
    await probe.traps[route]?.released;
    const message = probe.traps[route]?.failure;
    return message && JSON.stringify({ message });
  }

  const realFetch = window.fetch.bind(window);
  window.fetch = async (url, options) => {
    const json = String(url).startsWith("api/") && (await pass(String(url).slice(4)));
    return json ? new Response(json, { status: 500, headers: { "content-type": "application/json" } }) : realFetch(url, options);
  };
  const { postMessage: realPost } = Worker.prototype;
  Worker.prototype.postMessage = async function (message) {
    const json = await pass(message.route);
    // A worker that was never started must be ended, which is what a crash does.
    if (json) this.dispatchEvent(new MessageEvent("message", { data: message.start ? {} : { reply: { isAnswer: false, json } } }));
    else realPost.call(this, message);
  };

  const { createObjectURL } = URL;
  const blobs = new Map();
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, blob);
    return url;
  };
  HTMLAnchorElement.prototype.click = function () {
    probe.downloads.push({ name: this.download, blob: blobs.get(this.href) });
  };
}
