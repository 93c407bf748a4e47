// @ts-nocheck
// Drawing the 2048 board, and animating a move on it.

import { $, html, refill, svg } from "../dom.js";

export const ANGLES = { left: 180, up: 270, down: 90, right: 0 };
const SLIDE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 90;

export const arrow = (direction) =>
  svg("svg", { class: "arrow", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: "M4 12h16M13 5l7 7-7 7", transform: `rotate(${ANGLES[direction]} 12 12)` }));

const tile = (value) => html("div", { class: "tile", "data-value": value }, value);

let lastMotion;

/** `controls(row, column, value)` gives the buttons on a cell, and `pointer` is the direction to mark. */
export function drawTiles(board, { controls, pointer, motion, isOver }) {
  const holder = $("board");
  holder.style.setProperty("--columns", board[0].length);
  holder.style.setProperty("--longest", Math.max(board.length, board[0].length));
  holder.classList.toggle("over", Boolean(isOver));
  const cell = (row, column, value) => html("div", { class: "cell" }, value > 0 && tile(value), controls?.(row, column, value));
  refill(holder, [JSON.stringify(board), controls], () => board.flatMap((values, row) => values.map((value, column) => cell(row, column, value))));
  if (motion !== lastMotion && motion?.board === board) animate(motion);
  lastMotion = motion;

  $("pointer").className = pointer ?? "";
  refill($("pointer"), [pointer], () => [pointer && arrow(pointer)]);
}

function animate({ board, trails, spawn }) {
  const cell = ([row, column]) => $("board").children[row * board[0].length + column];
  const appear = (at, from) =>
    cell(at).firstChild.animate({ scale: [from, 1], opacity: [0, 1, 1] }, { delay: SLIDE_MS, duration: SLIDE_MS, fill: "backwards" });
  for (const [from, to] of trails) {
    const merges = trails.filter((trail) => cell(trail[1]) === cell(to)).length > 1;
    const moving = merges ? cell(to).appendChild(tile(board[to[0]][to[1]] / 2)) : cell(to).firstChild;
    const offset = `${cell(from).offsetLeft - cell(to).offsetLeft}px ${cell(from).offsetTop - cell(to).offsetTop}px`;
    const slide = moving.animate({ translate: [offset, "0 0"] }, { duration: SLIDE_MS, easing: "ease-out" });
    if (merges) {
      slide.onfinish = () => moving.remove();
      appear(to, 1.15);
    }
  }
  if (spawn) appear(spawn, 0.3);
}
