// @ts-nocheck
// Where each cell of a board is drawn. A ring is a circle, a line or track winds in rows, and rings that
// fit inside one another, as Talisman's do, are nested squares.
//
// A cell's spot has its `outline`, the `label`'s centre, angle and room, the places of its `number` and its
// `badge`, and the `anchor` where arrows meet it.

export const WIDTH = 500;
const CAPTION_HEIGHT = 30;

/**
 * `turn` is a share of the circle, clockwise from the top.
 * @type {(centre: number[], radius: number, turn: number) => number[]}
 */
export const polar = ([x, y], radius, turn) => [x + radius * Math.sin(2 * Math.PI * turn), y - radius * Math.cos(2 * Math.PI * turn)];

export function arc(centre, radius, from, to) {
  const half = (end) => `A${radius} ${radius} 0 0 ${to > from ? 1 : 0} ${polar(centre, radius, end)}`;
  return half((from + to) / 2) + half(to);
}

function square(left, top, pitch, gap) {
  const [x, y, side] = [left + gap / 2, top + gap / 2, pitch - gap];
  const anchor = [left + pitch / 2, top + pitch / 2];
  return {
    outline: `M${x},${y}h${side}v${side}h${-side}Z`,
    label: { at: anchor, angle: 0, width: side - 4, height: side * 0.56 },
    number: { at: [x + 11, y + 9], size: 10 },
    badge: { at: [anchor[0], y + side - 6], size: Math.min(12, side / 4) },
    anchor,
    reach: side * 0.3,
  };
}

function circle(size, top, radius, hasBadges) {
  const centre = [WIDTH / 2, top + radius];
  const [outer, inner] = [radius - 2, Math.max(radius - 106, radius * 0.4)];
  const [room, margin] = [Math.min(60, (2 * Math.PI * (inner + 14)) / size), hasBadges ? 20 : 0];
  const half = 0.5 / size - Math.min(0.0018, 0.08 / size);
  const spots = Array.from({ length: size }, (_, index) => {
    const turn = index / size;
    const [from, to] = [turn - half, turn + half];
    // Names run along the radius, and are never upside down.
    const angle = 360 * turn + (turn <= 0.5 ? -90 : 90);
    return {
      outline: `M${polar(centre, outer, from)}${arc(centre, outer, from, to)}L${polar(centre, inner, to)}${arc(centre, inner, to, from)}Z`,
      label: { at: polar(centre, (outer - margin + inner) / 2, turn), angle, width: outer - margin - inner - 6, height: room * 0.9 },
      number: { at: polar(centre, inner - 10, turn), size: Math.min(11, room / 2), isOutside: true },
      badge: { at: polar(centre, outer - 11, turn), size: Math.min(11, room / 2) },
      anchor: polar(centre, inner - 20, turn),
      reach: 0,
      orbit: { centre, radius: inner - 28, turn, size },
    };
  });
  return { spots, height: 2 * radius };
}

/** A track that is the whole board climbs from the bottom, with a start that is off the grid below it. */
function rows(size, top, columns, climbs) {
  const pitch = WIDTH / columns;
  const skipped = climbs && size % columns === 1 && size > 1 ? columns - 1 : 0;
  const count = Math.ceil((size + skipped) / columns);
  const spots = Array.from({ length: size }, (_, index) => {
    const [row, along] = [Math.floor((index + skipped) / columns), (index + skipped) % columns];
    const column = (row + Math.sign(skipped)) % 2 ? columns - 1 - along : along;
    return square(column * pitch, top + (climbs ? count - 1 - row : row) * pitch, pitch, 6);
  });
  return { spots, height: count * pitch, lane: `M${spots.map((spot) => spot.anchor).join("L")}` };
}

function nestedSquares(regions) {
  const side = regions[0].size / 4 + 1;
  const fits = ({ size, is_ring: isRing }, depth, span = side - 2 * depth) => (span === 1 ? size === 1 : isRing && size === 4 * (span - 1));
  if (regions.length < 2 || !Number.isInteger(side) || side > 11 || !regions.every((region, depth) => fits(region, depth))) return null;
  const pitch = WIDTH / side;
  const spots = regions.flatMap(({ size }, depth) => Array.from({ length: size }, (_, index) => {
    const last = side - 2 * depth - 1;
    const [edge, along] = last ? [Math.floor(index / last), index % last] : [0, 0];
    const [column, row] = [[along, 0], [last, along], [last - along, last], [0, last - along]][edge];
    return { ...square((depth + column) * pitch, (depth + row) * pitch, pitch, 3), depth };
  }));
  return { spots, height: WIDTH, lanes: [], captions: [] };
}

/** The `spots` of the cells, the `lanes` that join those of a line, the regions' `captions`, and the `height`. */
export function layOut({ cells, regions }) {
  const nested = nestedSquares(regions);
  if (nested) return nested;
  const isAlone = regions.length === 1;
  const longest = Math.max(...regions.map((region) => (region.is_ring ? 0 : region.size)));
  const columns = Math.max(6, Math.min(10, Math.ceil(Math.sqrt(longest))));
  const hasBadges = cells.some((cell) => cell.effect);
  const layout = { spots: [], height: 0, lanes: [], captions: [] };
  for (const { name, size, is_ring: isRing } of regions) {
    if (name && !isAlone) {
      layout.captions.push({ name, y: layout.height + CAPTION_HEIGHT - 10 });
      layout.height += CAPTION_HEIGHT;
    }
    const radius = isAlone ? WIDTH / 2 : Math.min(WIDTH / 2, 130 + 5 * size);
    const { spots, height, lane } = isRing ? circle(size, layout.height, radius, hasBadges) : rows(size, layout.height, columns, isAlone);
    layout.spots.push(...spots);
    layout.lanes.push(...(lane ? [lane] : []));
    layout.height += height + (isAlone ? 0 : 10);
  }
  return layout;
}
