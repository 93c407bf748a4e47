// The page's state. Events only update it, and the page is then drawn from it anew.

const PREFIX = "oddsmith.1.";

/** @type {Set<string>} The names of the values that the browser refused to keep. */
export const unsaved = new Set();

/** @type {(() => void) | undefined} */
let draw;
let isDue = false;

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
  redraw();
}

/** Draws the page once, after all updates of the present event. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw?.();
  });
}

/** @type {(name: string, initial: unknown, isOwn: boolean) => unknown} */
function load(name, initial, isOwn) {
  try {
    const own = isOwn ? sessionStorage.getItem(PREFIX + name) : null;
    const text = own ?? localStorage.getItem(PREFIX + name) ?? "null";
    const value = JSON.parse(text) ?? initial;
    // From now on, what other windows store is not this one's.
    if (isOwn && own === null) save(name, value, ["sessionStorage"]);
    return value;
  } catch {
    return initial;
  }
}

/** @type {(name: string, value: unknown, storages: ("localStorage" | "sessionStorage")[]) => void} */
function save(name, value, storages) {
  try {
    for (const storage of storages) window[storage].setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.add(name);
  }
}

/**
 * Values that are `kept` outlast a reload. Each window has its own, and a new window starts with the latest.
 * `shared` ones outlast it too, and follow the changes in other windows. `fleeting` ones do neither.
 * @typedef {Record<string, any>} Values
 * @param {{ shared?: Values, kept?: Values, fleeting?: Values }} initial
 */
export function createStore({ shared = {}, kept = {}, fleeting = {} }) {
  const lasting = { ...shared, ...kept };
  const state = { ...fleeting };
  for (const [name, initial] of Object.entries(lasting)) state[name] = load(name, initial, name in kept);

  addEventListener("storage", ({ key, newValue }) => {
    const name = Object.keys(shared).find((known) => PREFIX + known === key);
    if (!name || newValue === null) return;
    state[name] = load(name, shared[name], false);
    redraw();
  });

  /** @param {Values} changes */
  function update(changes) {
    for (const [name, value] of Object.entries(changes)) {
      if (name in lasting && state[name] !== value) save(name, value, name in kept ? ["sessionStorage", "localStorage"] : ["localStorage"]);
      state[name] = value;
    }
    redraw();
  }
  return { state, update };
}

/** For each tab with a question, the part of the address after `?`. */
export const address = createStore({ kept: { rings: "board=talisman-outer", dice: "dice=4d6dl1" } });

/** @param {string} tab */
export const questionOf = (tab) => Object.fromEntries(new URLSearchParams(address.state[tab]));

/** @type {Element | null} The field whose typing made the present question. */
let typedIn = null;
for (const type of ["focusout", "hashchange"]) addEventListener(type, () => (typedIn = null));

/**
 * Back returns to the question before. All the typing in one visit to a field counts as one question.
 * @param {string} tab
 * @param {Record<string, string> | string[][]} fields
 */
export function setQuestion(tab, fields) {
  // Chat programs end a link before a last `*`, and some treat a pair of them as emphasis.
  const question = String(new URLSearchParams(fields)).replaceAll("%2C", ",").replaceAll("*", "%2A");
  if (question === address.state[tab]) return;
  const field = document.activeElement?.matches("textarea, input:not([type=checkbox], [type=file])") ? document.activeElement : null;
  try {
    if (!field || field !== typedIn) history.pushState(null, "", location.href);
  } catch {
    // Safari limits how often the address may change.
  }
  typedIn = field;
  address.update({ [tab]: question });
}
