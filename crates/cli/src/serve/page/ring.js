// The ring tab: a question, and the server's exact answer to it.

const PLAIN_SIZES = [8, 12, 16, 20, 24, 32, 40];
const LONGEST_HEADLINE_FRACTION = 19;

const ring = { source: null, cells: [], from: 0, to: [], pick: "to", answer: null, roll: 0 };
const [askRing, askOdds] = [latestAsker(), latestAsker()];

const namesakes = (name) => ring.cells.flatMap((cell, index) => (cell.name === name ? [index] : []));

function cellName(index) {
  const { name } = ring.cells[index];
  return name ? (namesakes(name).length > 1 ? `${name} (${index})` : name) : `Cell ${index}`;
}

function ringTrouble(error) {
  $("ring-error").hidden = !error;
  $("ring-error").textContent = error?.message ?? "";
  $("ring").classList.toggle("stale", Boolean(error));
}

async function openRing(source) {
  try {
    const { cells } = await askRing("ring/board", source);
    Object.assign(ring, { source, cells, from: 0, to: [Math.min(4, cells.length - 1)], answer: null });
  } catch (error) {
    return ringTrouble(error);
  }
  const single = () => ring.cells.map((_, index) => new Option(cellName(index), index));
  const shared = [...new Set(ring.cells.map((cell) => cell.name))].filter((name) => name && namesakes(name).length > 1);
  $("from").replaceChildren(...single());
  $("to").replaceChildren(...single(), ...shared.map((name) => new Option(`Any ${name}`, namesakes(name))));
  await refreshOdds();
}

async function refreshOdds() {
  const { source: board, from, to } = ring;
  $("from").value = from;
  $("to").value = to.join();
  drawRing(ring, null, chooseCell);
  const whole = (id) => Math.max(0, Math.round(Number($(id).value)));
  const [turns, rerolls] = [whole("turns"), whole("rerolls")];
  try {
    ring.answer = { ...(await askOdds("ring/odds", { board, from, to, dice: $("dice").value, rerolls, turns })), turns };
  } catch (error) {
    return ringTrouble(error);
  }
  ringTrouble(null);
  const worth = ring.answer.rolls.map((roll) => roll.choices[0].chance.value);
  ring.roll = worth.indexOf(Math.max(...worth));
  drawOdds();
}

function chooseCell(index) {
  ring[ring.pick] = ring.pick === "to" ? [index] : index;
  setPick("to");
  refreshOdds();
}

function setPick(pick) {
  ring.pick = pick;
  press($("picks").children, (button) => button.dataset.pick === pick);
}

function choiceText(choice) {
  if ("reroll" in choice) return `Re-roll the ${choice.reroll}`;
  return `${choice.clockwise ? "↻ Clockwise" : "↺ Anticlockwise"} to ${cellName(choice.landing)}`;
}

function rollButton({ faces, choices: [best, second] }, index, hasPips) {
  const worth = second?.chance.exact === best.chance.exact ? "is as good" : `gives ${second?.chance.percent}`;
  const other = second ? `${"reroll" in second ? "A re-roll" : cellName(second.landing)} ${worth}` : "";
  return html("button", { onclick: () => showRoll(index) },
    html("i", { class: "faces" }, ...faces.map((face) => die(face, hasPips))),
    html("span", {}, html("strong", {}, choiceText(best)), html("small", {}, other)),
    html("b", { class: best.chance.exact === "1" ? "sure" : "", title: best.chance.exact }, best.chance.percent));
}

function showRoll(index) {
  ring.roll = index;
  press($("rolls").children, (_, place) => place === index);
  drawRing(ring, ring.answer.rolls[index].choices[0], chooseCell);
}

function drawOdds() {
  if (!ring.answer) return;
  const { within, turns, rolls, expected_turns: mean } = ring.answer;
  const { percent, exact } = within[turns];
  $("percent").textContent = percent;
  $("within").textContent = `to land within ${counted(turns, "turn")}`;
  $("fraction").textContent = exact.includes("/") && exact.length <= LONGEST_HEADLINE_FRACTION ? exact : "";
  const target = $("to").selectedOptions[0].text;
  $("ring-prompt").textContent = mean.value === null
    ? `You may never land on ${target}.`
    : `On average, ${mean.value.toFixed(2)} turns to ${target}.`;

  const hasPips = rolls.every((roll) => roll.faces.every((face) => PIPS[face - 1]));
  $("rolls").replaceChildren(...rolls.map((roll, index) => rollButton(roll, index, hasPips)));
  note("rolls-note", `The best choice for each roll, and its chance to land within ${counted(turns, "turn")}.`);
  showRoll(ring.roll);

  drawChances($("chances"), within, turns, (turn) => (($("turns").value = turn), refreshOdds()));
  $("fractions").replaceChildren(...within.slice(1).flatMap((chance, index) =>
    [html("span", {}, `Turn ${index + 1}`), html("b", {}, chance.percent), html("code", {}, chance.exact)]));
}

/** Board files come in UTF-8, UTF-16 or Latin-1. */
async function fileText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? (bytes[1] === 0 ? "utf-16le" : "utf-8");
  const text = new TextDecoder(encoding).decode(bytes);
  return text.includes("\uFFFD") ? new TextDecoder("latin1").decode(bytes) : text;
}

async function startRing({ rings }) {
  const menu = $("ring-source");
  const entry = (label, source) => new Option(label, JSON.stringify(source));
  const opener = new Option("Open a file…", "");
  menu.append(
    ...rings.map((preset) => entry(capitalised(preset.replace("-", ", ")), { preset })),
    ...PLAIN_SIZES.map((size) => entry(`${size} cells`, { size })),
    opener,
  );
  menu.onchange = () => {
    if (menu.value) return openRing(JSON.parse(menu.value));
    menu.value = JSON.stringify(ring.source);
    $("ring-file").click();
  };
  $("ring-file").onchange = async ({ target }) => {
    const [file] = target.files;
    const source = { file: await fileText(file) };
    target.value = "";
    await openRing(source);
    if (ring.source !== source) return;
    menu.add(entry(file.name, source), opener);
    menu.value = JSON.stringify(source);
  };
  $("from").onchange = $("to").onchange = () => {
    Object.assign(ring, { from: Number($("from").value), to: $("to").value.split(",").map(Number) });
    refreshOdds();
  };
  $("dice").oninput = $("turns").oninput = $("rerolls").oninput = ({ target }) => target.value && refreshOdds();
  for (const button of $("picks").children) button.onclick = () => setPick(button.dataset.pick);
  setPick("to");
  await openRing(JSON.parse(menu.value));
}

