// The page's state. Events only update it, and the page is then drawn from it anew.

const PREFIX = "oddsmith.1.";

/** The names of the values that the browser refused to keep. */
export const unsaved = new Set();

let draw;
let isDue = false;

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

function load(name, initial) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name)) ?? initial;
  } catch {
    return initial;
  }
}

function save(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.add(name);
  }
}

/**
 * Values that are `kept` outlast a reload. So do `shared` ones, which also follow the changes in other
 * windows, so that none overwrites another's game with an older one. `fleeting` ones do neither.
 */
export function createStore({ shared = {}, kept = {}, fleeting = {} }) {
  const lasting = { ...shared, ...kept };
  const state = { ...fleeting };
  for (const [name, initial] of Object.entries(lasting)) state[name] = load(name, initial);

  addEventListener("storage", ({ key, newValue }) => {
    const name = Object.keys(shared).find((known) => PREFIX + known === key);
    if (!name || newValue === null) return;
    state[name] = load(name, shared[name]);
    redraw();
  });

  function update(changes) {
    for (const [name, value] of Object.entries(changes)) {
      if (name in lasting && state[name] !== value) save(name, value);
      state[name] = value;
    }
    redraw();
  }
  return { state, update };
}

/** For each tab with a question, the part of the address after `?`. */
export const address = createStore({ kept: { rings: "board=talisman-outer", dice: "dice=4d6dl1" } });

export const questionOf = (tab) => Object.fromEntries(new URLSearchParams(address.state[tab]));

export function setQuestion(tab, question) {
  address.update({ [tab]: String(new URLSearchParams(question)).replaceAll("%2C", ",") });
}
