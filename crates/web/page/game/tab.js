// @ts-nocheck
// The 2048 tab: its buttons, and drawing it from the state.

import { $, html, press, say, show } from "../dom.js";
import { inquiry } from "../inquiry.js";
import { counted, grouped } from "../words.js";
import { canUndo, download, firstGame, newGame, placeSpawn, redo, setMode, setUp, stopRun, undo } from "./actions.js";
import { isCorrection } from "./draft.js";
import { drawEarlier, startEarlier } from "./earlier.js";
import { drawHints, startHints } from "./hints.js";
import { startInput, takeUp } from "./input.js";
import { awaitVerdicts, drawReview, enterReview, startReview } from "./review.js";
import { drawRun, startRun } from "./run.js";
import { isOver, loadGame, moveCount, shownBoard, sizeOf, state, update } from "./state.js";
import { drawTiles } from "./tiles.js";

const PROMPTS = {
  play: "Swipe the board, or use the arrow keys.",
  edit: "Set the tiles, then Play or Follow.",
  follow: "Make the move of your own game.",
};
const SIDES = [4, 3, 2];
const BRUSHES = Array.from({ length: 18 }, (_, exponent) => exponent && 2 ** exponent);

const typedText = inquiry("paste", "Reading the text", 150);
const typed = () => typedText(state.typed.trim() && state.typed);

function emptyBoard(size) {
  const [rows, columns] = size.split("x").map(Number);
  return Array.from({ length: rows }, () => Array(columns).fill(0));
}

let blank;

export function start(setup) {
  blank = emptyBoard(setup.size);
  $("size").append(...SIDES.flatMap((rows) => SIDES.map((columns) => new Option(`${rows} × ${columns}`, `${rows}x${columns}`))));
  $("palette").append(...BRUSHES.map((brush) =>
    html("button", { class: "tile", "data-value": brush, onclick: () => update({ brush }) }, brush || "Erase")));
  for (const button of $("modes").children) {
    button.onclick = () => (button.dataset.mode === "review" ? enterReview() : setMode(button.dataset.mode));
  }
  $("new").onclick = newGame;
  $("undo").onclick = undo;
  $("redo").onclick = redo;
  for (const button of $("spawns").children) button.onclick = () => update({ spawn: Number(button.textContent) });
  $("download").onclick = download;
  $("clear").onclick = $("size").onchange = () => setUp(emptyBoard($("size").value));
  $("paste").oninput = () => update({ typed: $("paste").value });
  $("use-paste").onclick = () => takeUp(typed().answer);
  startHints();
  startRun(setup);
  startReview();
  startInput();
  startEarlier();
  loadGame();
  firstGame();
}

export const leave = stopRun;

const place = (row, column) => `row ${row + 1}, column ${column + 1}`;

function brushButton(row, column, value) {
  const paint = (board) => board.with(row, board[row].with(column, value === state.brush ? 0 : state.brush));
  return html("button", { "aria-label": `${place(row, column)}: ${value || "empty"}`, onclick: () => setUp(paint(shownBoard())) });
}

const spawnButton = (row, column, value) => !value &&
  html("button", { class: "spawn", "aria-label": `New tile in ${place(row, column)}`, onclick: () => placeSpawn(row, column) }, "+");

/** What the board shows in Play, Set up and Follow. */
function gameScene() {
  const { game, mode, draft } = state;
  const scene = { board: shownBoard(), score: game.now.score, moves: moveCount(game), pointer: drawHints(), prompt: PROMPTS[mode] };
  if (mode === "edit") return { ...scene, ...(draft && !isCorrection() && { score: 0, moves: 0 }), controls: brushButton };
  if (game.pending) return { ...scene, controls: spawnButton, prompt: `Tap where the ${state.spawn} appeared.`, isUrgent: true };
  if (isOver(game)) return { ...scene, isOver: true, prompt: "The game is over.", isUrgent: true };
  return { ...scene, ...(state.replaced && { prompt: `Undo brings your last ${state.replaced.draft || game.before ? "board" : "game"} back.` }) };
}

function drawTyped() {
  const { answer, error, isWaiting } = typed();
  const found = answer && (answer.turns ? `a replay of ${counted(answer.turns.length, "move")}` : `a ${sizeOf(answer.board)} board`);
  const idle = isWaiting ? "Reading…" : "Rows of numbers, JSON, packed notation, a saved game, or a replay.";
  say("paste-note", error?.message ?? (found ? `Read as ${found}.` : idle), error);
  $("use-paste").textContent = answer?.turns ? "Review it" : "Set it up";
  $("use-paste").disabled = !answer;
}

export function draw() {
  const { game, mode, error } = state;
  $("2048-tab").dataset.mode = mode;
  press($("modes").children, (button) => button.dataset.mode === mode);
  press($("palette").children, (_, index) => BRUSHES[index] === state.brush);
  const judgement = awaitVerdicts();
  const scene = (mode === "review" ? drawReview(judgement) : game && gameScene()) ?? { board: blank, score: 0, moves: 0 };

  drawTiles(scene.board, { motion: state.motion, ...scene });
  $("board").ariaBusy = state.isBusy && !state.run;
  say("score", grouped(scene.score));
  say("moves", grouped(scene.moves));
  say("prompt", error ?? scene.prompt, error);
  $("prompt").classList.toggle("urgent", Boolean(scene.isUrgent));
  show($("size"), sizeOf(scene.board));
  $("spawns").hidden = scene.controls !== spawnButton;
  press($("spawns").children, (button) => Number(button.textContent) === state.spawn);
  $("redo").disabled = !state.redos.length;
  $("undo").disabled = !canUndo();
  $("review-game").disabled = $("review-mine").disabled = $("download").disabled = !game?.turns.length;
  drawRun();
  drawTyped();
  drawEarlier();
}
