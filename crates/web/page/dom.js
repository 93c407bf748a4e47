// @ts-nocheck
// Building elements. Text only ever reaches the page as text nodes, never as markup.

/** @type {(id: string) => any} */
export const $ = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

/** @type {(tag: string, attributes?: object, ...children: any[]) => any} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: object, ...children: any[]) => any} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const filledFrom = new WeakMap();

/** Gives `holder` the children of `build`, unless it was last filled from the same `sources`. Says whether it did. */
export function refill(holder, sources, build) {
  if (filledFrom.get(holder)?.every((source, index) => source === sources[index])) return false;
  filledFrom.set(holder, sources);
  const controls = () => [...holder.querySelectorAll("button, input, textarea, [tabindex]")];
  const focused = controls().indexOf(document.activeElement);
  holder.replaceChildren();
  fill(holder, {}, build());
  controls()[focused]?.focus({ preventScroll: true });
  return true;
}

export function press(buttons, isChosen) {
  [...buttons].forEach((button, index) => button.setAttribute("aria-pressed", isChosen(button, index)));
}

/** Unchanged text is left alone, or a screen reader would say it again. */
export function setText(element, text, isBad = false) {
  if (element.textContent !== (text ?? "")) element.textContent = text ?? "";
  element.classList.toggle("bad", Boolean(isBad));
}

export const say = (id, text, isBad = false) => setText($(id), text, isBad);

/** Sets a field without moving the caret of someone who is typing that value. */
export function show(field, value) {
  if (field.value !== String(value)) field.value = value;
}

/** Keeps the height of an emptied answer, so that the page does not jump while the next one comes. */
export function holdHeight(holder, isWaiting) {
  holder.style.minHeight = isWaiting ? `${holder.offsetHeight}px` : "";
}

export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Calls `open` with each file that is picked, even with the same one again. */
export function onFile(input, open) {
  input.onchange = async () => {
    const [picked] = input.files;
    if (!picked) return;
    const file = new File([await picked.arrayBuffer()], picked.name);
    input.value = "";
    open(file);
  };
}
