// @ts-nocheck
// The fields of the boards tab, each with its own error.

import { $, html, onFile, refill, show } from "../dom.js";
import { ask } from "../transport.js";
import { capitalised } from "../words.js";
import { PARAMETER, cellName, fieldsFor, namesakes, read, setBoard, setFields, state, typedFields, update } from "./question.js";

const PLAIN_SIZES = [8, 12, 16, 20, 24, 32, 40];

/** The boards that need no file, each with its `label`. */
let builtIn;

async function openFile(file) {
  const opening = { name: file.name };
  update({ opening });
  try {
    const text = await ask("ring/open", file);
    if (state.opening !== opening) return;
    const others = state.files.filter((other) => other.name !== file.name && other.text !== text);
    update({ files: [...others, { name: file.name, text }] });
    setBoard(file.name, text);
  } catch (error) {
    if (state.opening === opening) update({ opening: { ...opening, error: `${file.name}: ${error.message}` } });
  }
}

/** The entries of the board menu, among them the board of the address. */
function boardMenu() {
  const { board, file } = typedFields();
  const entries = [...builtIn, ...state.files.map(({ name, text }) => ({ label: name, board: name, file: text }))];
  const place = entries.findIndex((entry) => entry.file === file && (file !== undefined || entry.board === board));
  return place < 0 ? { entries: [...entries, { label: board, board, file }], place: entries.length } : { entries, place };
}

export function startForm(presets) {
  builtIn = [
    ...presets.map((board) => ({ board, label: capitalised(board.replace("talisman-", "talisman, ").replaceAll("-", " ")) })),
    ...PLAIN_SIZES.map((size) => ({ board: String(size), label: `A ring of ${size} cells` })),
  ];
  $("ring-source").onchange = ({ target }) => {
    const { board, file } = boardMenu().entries[target.selectedIndex];
    setBoard(board, file);
  };
  onFile($("ring-file"), openFile);
  $("fields").oninput = ({ target }) => target.name && setFields({ [target.name]: target.value });
}

const toggled = (targets, cell) => (targets.includes(cell) ? targets.filter((other) => other !== cell) : [...targets, cell]);

/** Does what a tap on a cell of the board is set to do. */
export function pickCell(picture, cell) {
  const { to } = read(fieldsFor(picture), picture).request;
  if (state.pick === "from") {
    setFields({ from: cell });
    update({ pick: "to" });
  } else {
    setFields({ to: state.pick === "to" ? cell : toggled(to, cell).join() });
  }
}

function drawTargets({ cells }, to) {
  const chip = (cell) => html("button", { "aria-label": `Remove ${cellName(cells, cell)}`, onclick: () => setFields({ to: toggled(to, cell).join() }) },
    html("span", {}, cellName(cells, cell)), "×");
  refill($("targets"), [cells, to.join()], () => to.map(chip));
  const shared = () => [...new Set(cells.map((cell) => cell.name))].filter((name) => name && namesakes(cells, name).length > 1);
  refill($("to"), [cells], () => [
    new Option("Choose…", ""),
    cells.map((_, cell) => new Option(cellName(cells, cell), cell)),
    shared().map((name) => new Option(`Any ${name}`, namesakes(cells, name))),
  ]);
  $("add-target").onclick = () => addTarget(to);
  $("to").onkeyup = ({ key }) => key === "Enter" && addTarget(to);
}

/** Typing in a menu chooses each cell on the way, so only Add or Enter takes one. */
function addTarget(to) {
  const cells = $("to").value.split(",").filter(Boolean).map(Number);
  $("to").value = "";
  if (cells.length) setFields({ to: [...new Set([...to, ...cells])].join() });
}

const parameterField = (name) =>
  html("div", { class: "field third", "data-field": PARAMETER + name },
    html("label", {}, html("span", {}, capitalised(name)), html("input", { type: "number", name: PARAMETER + name })),
    html("p", { class: "fault", role: "alert" }));

/** `question` has the board's `picture`, the `fields` and the `request`, unless the board is not there yet. */
export function drawForm(question, errors) {
  const { entries, place } = boardMenu();
  refill($("ring-source"), [JSON.stringify(entries.map((entry) => entry.label))], () => entries.map((entry) => new Option(entry.label)));
  // After a bad file the menu shows no board, so that choosing any, even the present one, clears the error.
  $("ring-source").selectedIndex = state.opening?.error ? -1 : place;
  $("fields").hidden = !question;
  if (question) {
    const { picture, fields, request } = question;
    refill($("from"), [picture], () => picture.cells.map((_, cell) => new Option(cellName(picture.cells, cell), cell)));
    refill($("parameters"), [picture], () => Object.keys(picture.parameters).map(parameterField));
    drawTargets(picture, request.to);
    for (const field of $("fields").querySelectorAll("[name]")) show(field, fields[field.name]);
  }
  for (const holder of $("rings-tab").querySelectorAll("[data-field]")) {
    const [error, fault] = [errors[holder.dataset.field] ?? "", holder.querySelector(".fault")];
    if (fault.textContent !== error) {
      fault.textContent = error;
      // The field in use may stand at the foot of a phone's screen.
      if (error && holder.contains(document.activeElement)) fault.scrollIntoView({ block: "nearest" });
    }
    holder.querySelector("input, select")?.setAttribute("aria-invalid", Boolean(error));
  }
}
