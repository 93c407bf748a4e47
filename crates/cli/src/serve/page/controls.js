// The buttons, keys and gestures of the 2048 tab.

const KEYS = { ArrowLeft: "left", ArrowUp: "up", ArrowDown: "down", ArrowRight: "right", a: "left", w: "up", s: "down", d: "right" };
const SWIPE_PIXELS = 24;

function setMode(mode) {
  stopRun();
  // Leaving a review goes on from the position on the screen.
  if (game.mode === "review" && mode !== "review" && review) {
    const position = reviewedPosition();
    change(async () => goTo({ ...position, ...(await ask("board", { board: position.board })) }));
  }
  if (mode !== "follow") game.now = { ...game.now, needsSpawn: false };
  game.mode = $("game").dataset.mode = mode;
  press($("modes").children, (button) => button.dataset.mode === mode);
  drawGame();
}

function steer(direction) {
  stopRun();
  if (game.mode === "review") stepTo(review?.at + ({ left: -1, right: 1 }[direction] ?? 0));
  else move(direction);
}

const askBoard = latestAsker();

async function readBoard(text) {
  stopRun();
  const position = await askBoard("board", { board: text });
  await change(() => goTo(position));
  if (game.mode === "review") {
    game.mode = "play";
    setMode("play");
  }
}

const isReplay = (text) => /\dx\d-\w*_/.test(text);
const isTyping = (event) => event.target.closest?.("textarea, select, input:not([type=checkbox], [type=file])");

function onKey(event) {
  if ($("game").hidden || isTyping(event) || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key === "z" && game.mode !== "review") {
    stopRun();
    undo();
  } else if (KEYS[key] && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    steer(KEYS[key]);
  }
}

function onPaste(event) {
  const text = event.clipboardData.getData("text");
  if ($("game").hidden || (isTyping(event) && !isReplay(text))) return;
  event.preventDefault();
  if (isReplay(text)) openReplay(new Blob([text]));
  else readBoard(text).catch(complain);
}

async function onBoardText() {
  const text = $("paste").value;
  if (!text.trim()) return note("paste-note", "");
  try {
    await readBoard(text);
    note("paste-note", `Read as a ${$("size").value} board.`);
  } catch (error) {
    note("paste-note", error.message, true);
  }
}

function listenForSwipes() {
  let start = null;
  const isSwiping = () => ["play", "follow"].includes(game.mode);
  // Otherwise Chromium takes a swipe for a fling, and the next tap only stops that.
  $("board").addEventListener("touchmove", (event) => isSwiping() && event.preventDefault(), { passive: false });
  $("board").addEventListener("pointerdown", (event) => (start = event));
  addEventListener("pointerup", (end) => {
    const [x, y] = start ? [end.clientX - start.clientX, end.clientY - start.clientY] : [0, 0];
    start = null;
    if (Math.hypot(x, y) < SWIPE_PIXELS || !isSwiping()) return;
    steer(Math.abs(x) > Math.abs(y) ? (x < 0 ? "left" : "right") : y < 0 ? "up" : "down");
  });
}

function buildPalette() {
  const choose = (value) => {
    game.brush = value;
    press($("palette").children, (button) => Number(button.dataset.value) === value);
  };
  const values = Array.from({ length: 18 }, (_, exponent) => exponent && 2 ** exponent);
  $("palette").append(...values.map((value) =>
    html("button", { class: "tile", "data-value": value, onclick: () => choose(value) }, value || "Erase")));
  choose(2);
}

async function startGame({ size, players }) {
  const sides = [4, 3, 2];
  $("size").append(...sides.flatMap((rows) => sides.map((columns) => new Option(`${rows} × ${columns}`, `${rows}x${columns}`))));
  $("player").append(...players.map(({ name, label }) => new Option(label, name)));
  $("ranking").append(...Object.keys(TURNS).map((direction) =>
    html("button", { "data-direction": direction, onclick: () => steer(direction) }, arrow(direction), capitalised(direction), html("small"))));
  buildPalette();
  listenForSwipes();

  for (const button of $("modes").children) button.onclick = () => setMode(button.dataset.mode);
  $("new").onclick = $("size").onchange = () => (stopRun(), newGame($("size").value));
  $("undo").onclick = () => (stopRun(), undo());
  $("clear").onclick = () => change(() => goTo({ board: game.now.board.map((row) => row.map(() => 0)), legal: [] }));
  $("hints").onchange = refreshAdvice;
  // A menu that kept the focus would take the arrow keys from the board.
  $("player").onchange = $("speed").onchange = (event) => (event.target.blur(), refreshAdvice());
  $("run").onclick = () => (game.run ? stopRun() : startRun());
  $("paste").oninput = onBoardText;
  $("replay-file").onchange = ({ target }) => {
    if (target.files[0]) openReplay(target.files[0]).then(() => (target.value = ""));
  };
  $("step").oninput = () => stepTo(Number($("step").value));
  $("step-back").onclick = () => steer("left");
  $("step-on").onclick = () => steer("right");
  $("next-mistake").onclick = nextMistake;
  addEventListener("keydown", onKey);
  addEventListener("paste", onPaste);

  goTo(await ask("new", { size }), { remember: false });
  setMode("play");
}

