// The layout of a wheel, such as Trivial Pursuit's: a ring, with lines that each lead from one of its cells to a hub.

import { WIDTH, arc, polar } from "./layout.js";

/**
 * @typedef {{ is_ring: boolean, size: number, cells: number[] }} Region
 * @typedef {{ regions: Region[], links: { from: number, to: number }[] }} Picture
 * @typedef {{ cells: number[], gate: number }} Spoke Its cells from the rim inwards, and the place on the rim where it starts.
 */

const CENTRE = [WIDTH / 2, WIDTH / 2];
const [OUTER, RIM, HUB] = [WIDTH / 2 - 2, 156, 30];

/** @type {(picture: Picture) => { rim: Region, hub: number, spokes: Spoke[] } | null} */
function partsOf({ regions, links }) {
  const [rims, lines] = [regions.filter((region) => region.is_ring && region.size > 1), regions.filter((region) => !region.is_ring || region.size === 1)];
  const neighbours = (/** @type {number} */ cell) => [...new Set(links.flatMap(({ from, to }) => (from === cell ? [to] : to === cell ? [from] : [])))];
  const centre = lines.find(({ size, cells }) => size === 1 && neighbours(cells[0]).length === lines.length - 1);
  if (rims.length !== 1 || !centre || lines.length < 3) return null;
  const [[rim], [hub]] = [rims, centre.cells];
  const spokes = lines.filter((line) => line !== centre).map((line) => {
    const cells = neighbours(line.cells[line.size - 1]).includes(hub) ? line.cells : line.cells.toReversed();
    const gate = rim.cells.findIndex((cell) => neighbours(cells[0]).includes(cell));
    return { cells, gate: neighbours(cells[cells.length - 1]).includes(hub) ? gate : -1 };
  });
  const gates = new Set(spokes.map(({ gate }) => gate));
  return gates.has(-1) || gates.size < spokes.length ? null : { rim, hub, spokes };
}

/** @type {(place: number, size: number) => object} */
function rimSpot(place, size) {
  const [turn, half, room] = [place / size, 0.5 / size - 0.001, (2 * Math.PI * RIM) / size];
  const [from, to] = [turn - half, turn + half];
  return {
    outline: `M${polar(CENTRE, OUTER, from)}${arc(CENTRE, OUTER, from, to)}L${polar(CENTRE, RIM, to)}${arc(CENTRE, RIM, to, from)}Z`,
    label: { at: polar(CENTRE, (OUTER + RIM) / 2 - 6, turn), angle: 360 * turn + (turn <= 0.5 ? -90 : 90), width: OUTER - RIM - 18, height: room * 0.9 },
    badge: { at: polar(CENTRE, OUTER - 8, turn), size: Math.min(11, room / 2) },
    anchor: polar(CENTRE, RIM, turn),
    reach: 0,
  };
}

/** @type {(step: number, count: number, turn: number, breadth: number) => object} */
function spokeSpot(step, count, turn, breadth) {
  const length = (RIM - HUB - 4) / count;
  const radius = RIM - 2 - (step + 0.5) * length;
  const anchor = polar(CENTRE, radius, turn);
  const corner = (/** @type {number[]} */ [along, across]) =>
    polar(polar(CENTRE, radius + along * (length / 2 - 1), turn), (across * breadth) / 2, turn + 0.25);
  return {
    outline: `M${[[1, 1], [1, -1], [-1, -1], [-1, 1]].map(corner).join("L")}Z`,
    label: { at: anchor, angle: 0, width: breadth, height: 0.85 * Math.min(length, breadth) },
    badge: { at: polar(anchor, breadth / 2 + 10, turn + 0.25), size: 10 },
    anchor,
    reach: 0,
  };
}

/**
 * The layout of the board, if it is a wheel. `touches` says which links need no arrow, because their cells meet.
 * @param {Picture} picture
 */
export function wheel(picture) {
  const parts = partsOf(picture);
  if (!parts) return null;
  const { rim, hub, spokes } = parts;
  /** @type {object[]} */
  const spots = [];
  rim.cells.forEach((cell, place) => (spots[cell] = rimSpot(place, rim.size)));
  const breadth = Math.min(32, (2 * Math.PI * HUB) / spokes.length);
  for (const { cells, gate } of spokes) cells.forEach((cell, step) => (spots[cell] = spokeSpot(step, cells.length, gate / rim.size, breadth)));
  spots[hub] = {
    outline: `M${polar(CENTRE, HUB, 0)}${arc(CENTRE, HUB, 0, 1)}Z`,
    label: { at: CENTRE, angle: 0, width: 1.7 * HUB, height: HUB },
    badge: { at: polar(CENTRE, HUB - 8, 0.5), size: 10 },
    anchor: CENTRE,
    reach: 0,
  };
  const joints = spokes.flatMap(({ cells, gate }) => [[rim.cells[gate], cells[0]], [cells[cells.length - 1], hub]]);
  const touches = (/** @type {{ from: number, to: number }} */ { from, to }) => joints.some((ends) => ends.includes(from) && ends.includes(to));
  return { spots, height: WIDTH, lanes: [], captions: [], touches };
}
