// Stepping through a reviewed replay.

const MARKED_MISTAKES = 8;
const OUTLOOKS = {
  chance: { name: "the chance of staying alive", label: (value) => `${value}%`, range: [0, 100] },
  points: { name: "the expected final score", label: grouped },
  heuristic: { name: "the value of the position", label: () => "" },
};

/** The server's review, and `at`, the number of moves made so far. */
let review = null;
const askReview = latestAsker();

async function openReplay(file) {
  setMode("review");
  note("review-note", "Reviewing the game…");
  try {
    const answer = await askReview("review", file);
    review = { ...answer, positions: answer.positions.split("\n"), at: answer.moves };
  } catch (error) {
    return note("review-note", error.message, true);
  }
  const { moves, score, mistakes, mistake_count, exact_moves, glanced_moves, scale } = review;
  $("review-title").textContent = counted(score, "point");
  const basis = exact_moves === moves ? "Every verdict is exact." : "Verdicts are estimates unless marked exact.";
  const glances = glanced_moves ? ` ${counted(glanced_moves, "move")} got only a quick look.` : "";
  note("review-note", `The line is ${OUTLOOKS[scale].name}. ${basis}${glances}`);
  $("review-body").hidden = false;
  $("step").max = moves;
  $("mistakes-title").textContent = mistakes.length ? `${counted(mistake_count, "mistake")}, worst first` : "No mistakes found";
  $("next-mistake").hidden = !mistakes.length;
  $("mistakes").replaceChildren(...mistakes.map((mistake) =>
    html("button", { onclick: () => stepTo(mistake.move - 1) },
      html("span", {}, `Move ${grouped(mistake.move)}: ${mistake.played}`,
        html("small", {}, `${capitalised(mistake.best)} was better · ${mistake.exact ? "exact" : "estimate"}`)),
      html("b", {}, `−${valueText(mistake.cost, mistake.scale)}`))));
  stepTo(mistakes.length ? mistakes[0].move - 1 : moves);
}

function reviewedPosition() {
  const [packed, score, played] = review.positions[review.at].split(" ");
  const values = [...packed].map((digit) => (digit === "0" ? 0 : 2 ** parseInt(digit, 18)));
  const board = review.board.map((row) => values.splice(0, row.length));
  return { board, score: Number(score), moves: review.at, played };
}

const shownMistake = () => review.mistakes.findIndex((mistake) => mistake.move === review.at + 1);

function stepTo(at) {
  if (!review) return;
  review.at = Math.max(0, Math.min(review.moves, at));
  drawGame();
}

function nextMistake() {
  const next = (shownMistake() + 1) % review.mistakes.length;
  stepTo(review.mistakes[next].move - 1);
  $("mistakes").scrollTop = $("mistakes").children[Math.max(0, next - 1)].offsetTop;
}

function drawReview() {
  const { board, score, moves, played } = reviewedPosition();
  const shown = shownMistake();
  const mistake = review.mistakes[shown];
  dropAdvice();
  drawBoard(board);
  drawFigures(score, moves);
  $("board").classList.toggle("over", !played && review.over);
  point(mistake?.best);
  if (mistake) drawPrompt(`Move ${grouped(mistake.move)} went ${played}, but ${mistake.best} was better.`, true);
  else drawPrompt(played ? `Move ${grouped(moves + 1)} went ${played}.` : "The last position.", false);
  $("step").value = review.at;
  press($("mistakes").children, (_, index) => index === shown);
  if (!review.outlook.length) return $("course").replaceChildren();
  const height = (move) => review.outlook.reduce((a, b) => (Math.abs(b[0] - move) < Math.abs(a[0] - move) ? b : a));
  drawCourse($("course"), {
    ...OUTLOOKS[review.scale],
    points: review.outlook,
    marks: review.mistakes.slice(0, MARKED_MISTAKES).map((worst) => height(worst.move)),
    moves: review.moves,
    at: Math.min(review.at + 1, review.moves),
    onChoose: (move) => stepTo(move - 1),
  });
}

