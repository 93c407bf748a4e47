// The four move buttons, with the coach's value of each.

import { $, html, say } from "../dom.js";
import { inquiry } from "../server.js";
import { capitalised, rounded } from "../words.js";
import { move } from "./actions.js";
import { shownBoard, state, tileCount, update } from "./state.js";
import { ANGLES, arrow } from "./tiles.js";

const SCALES = {
  rating: { meaning: "a rating out of 100, the higher the safer", caption: (value) => (100 * value).toFixed(2) },
  points: { meaning: "the points still to come, on average", caption: rounded },
  heuristic: {
    meaning: "how far each move falls behind the best, in its own units",
    caption: (value, best) => (value === best ? "best" : `−${rounded(best - value)}`),
  },
};

const hint = inquiry("advise");
const draftPosition = inquiry("board");

export function startHints() {
  $("ranking").append(...Object.keys(ANGLES).map((direction) =>
    html("button", { "data-direction": direction, onclick: () => move(direction) }, arrow(direction), capitalised(direction), html("small"))));
  $("hints").onchange = () => update({ hints: $("hints").checked });
}

/** Why no move can be advised, if so. */
function obstacle(board, legal, isPending) {
  if (state.run) return "Running…";
  if (isPending) return "Add the new tile";
  if (!tileCount(board)) return "Add some tiles";
  if (legal?.length === 0) return "Game over";
  return state.hints ? null : "Your move";
}

function adviser({ exact, player, scale }) {
  return `${exact ? "Perfect play advises, from a solved table" : `The Coach advises (${player})`}: ${SCALES[scale].meaning}.`;
}

/** Returns the best move, if it is known. */
export function drawHints() {
  const [board, draft] = [shownBoard(), state.mode === "edit" && state.draft];
  const drafted = draftPosition(draft && { board });
  const legal = draft ? drafted.answer?.legal : state.game.now.legal;
  const isPending = !draft && Boolean(state.game.pending);
  const reason = obstacle(board, legal, isPending);
  const { answer, error, isWaiting } = hint(!reason && { board });

  $("hints").checked = state.hints;
  $("advice").ariaBusy = Boolean(isWaiting);
  $("hint-retry").hidden = !error;
  say("best", reason ?? (answer?.best ? `Move ${answer.best}` : error ? "No advice" : "Thinking…"));
  say("advice-note", error?.message ?? (answer && adviser(answer)), error);
  for (const button of $("ranking").children) {
    const { direction } = button.dataset;
    const [isBlocked, rated] = [legal?.includes(direction) === false, answer?.moves[direction]];
    button.disabled = isBlocked || isPending;
    button.classList.toggle("best", direction === answer?.best);
    const caption = rated ? SCALES[answer.scale].caption(rated.value, answer.moves[answer.best].value) : "";
    button.lastChild.textContent = isBlocked && !isPending ? "blocked" : caption;
  }
  return answer?.best;
}
