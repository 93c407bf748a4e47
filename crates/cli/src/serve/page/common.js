// Elements and requests. Text only ever reaches the page as text nodes, never as markup.

const $ = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const grouped = (number) => Math.round(number).toLocaleString("en");
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

function press(buttons, isChosen) {
  [...buttons].forEach((button, index) => button.setAttribute("aria-pressed", isChosen(button, index)));
}

function note(id, text, isBad = false) {
  $(id).textContent = text;
  $(id).classList.toggle("bad", isBad);
}

/** Posts JSON, or a file as it is. A refusal is thrown with the server's words. */
async function ask(route, body, signal) {
  const options = body === undefined ? {} : { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`api/${route}`, { ...options, signal }).catch((error) => {
    throw signal?.aborted ? error : new Error("The server does not answer. Is oddsmith serve still running?");
  });
  if (!response.ok) throw new Error(capitalised((await response.text()) || response.statusText));
  return response.json();
}

/** Like `ask`, but each call drops the one before, which then never settles. */
function latestAsker() {
  let controller;
  return (route, body) => {
    controller?.abort();
    const { signal } = (controller = new AbortController());
    if (!route) return;
    return new Promise((resolve, reject) => {
      ask(route, body, signal).then(
        (answer) => signal.aborted || resolve(answer),
        (error) => signal.aborted || reject(error),
      );
    });
  };
}

let toastTimer;
function complain(error) {
  $("toast").textContent = error.message;
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), 7000);
}

/** A value of the server's `scale`, with its unit. */
function valueText(value, scale) {
  if (scale === "chance") return `${(100 * value).toFixed(2)}%`;
  if (Math.abs(value) >= 1e7) return value.toExponential(1);
  return value.toLocaleString("en", { maximumFractionDigits: Math.abs(value) < 1000 ? 1 : 0 });
}

