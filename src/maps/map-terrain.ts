import { clamp } from "../core/fixed.js";
import type { Point } from "./bases.js";
import { type Box, box, contains } from "./canvas.js";
import { Ground } from "./game-map.js";
import { Grid } from "./grid.js";
import { type MapDocument, MapError } from "./map-format.js";

/** The rise in `terrainHeight` from one cliff level to the next. */
export const HEIGHT_PER_LEVEL = 16;
/** Retail maps have stray cells far below their surroundings. A floor is at least this many cells of one height. */
const MIN_FLOOR_CELLS = 25;
/** From a cell of a ramp to the next, the height changes by less than this. At a cliff it changes by more. */
const STEEPEST_STEP = 6;
/** How far from the centre of a walled-in resource the ground is opened. */
const PLUG_DEPTH = 2.5;

/** The cells that can be open: the playable area, less the outermost cells of the file's grid. */
export function openArea({ width, height, playable = [0, 0, width, height] }: MapDocument): Box {
  const [left, bottom, right, top] = playable;
  if (left >= right || bottom >= top || right > width || top > height) {
    throw new MapError(["playable"], `expected [left, bottom, right, top] inside the ${width}×${height} map`);
  }
  return box(Math.max(left, 1), Math.max(bottom, 1), Math.min(right, width - 1), Math.min(top, height - 1));
}

/**
 * The ground without resources or halls. A dump of a retail map has some of those stamped into `pathing`, so the cells
 * under resources are open, and so are those under halls that `placement` calls buildable.
 */
export function readGround(
  document: MapDocument,
  underResources: ReadonlySet<number>,
  underHalls: ReadonlySet<number>,
): Grid {
  const { pathing, placement = pathing } = document;
  checkRows(document, "pathing", 1, /[^01]/, "0 or 1");
  checkRows(document, "placement", 1, /[^01]/, "0 or 1");
  const grid = new Grid(document.width, document.height);
  const area = openArea(document);
  for (let y = area.bottom; y < area.top; y++) {
    for (let x = area.left; x < area.right; x++) {
      const cell = y * grid.width + x;
      const buildable = placement[y][x] === "1";
      if (pathing[y][x] === "1" || underResources.has(cell) || (buildable && underHalls.has(cell))) {
        grid.ground[cell] = buildable ? Ground.Buildable : Ground.Walkable;
      }
    }
  }
  return grid;
}

/** All zeros if the file gives none. */
export function readHeights(document: MapDocument): Uint8Array {
  const { terrainHeight, width, height } = document;
  const heights = new Uint8Array(width * height);
  if (!terrainHeight) return heights;
  checkRows(document, "terrainHeight", 2, /[^0-9a-f]/i, "a hexadecimal digit");
  return heights.map((_, cell) => {
    const column = 2 * (cell % width);
    return Number.parseInt(terrainHeight[Math.floor(cell / width)].slice(column, column + 2), 16);
  });
}

/** Cliff levels, counted from the lowest floor. Blocked cells stay within the levels of the open ones. */
export function levelsOf(heights: Uint8Array, { ground }: Grid): Uint8Array {
  const open = heights.filter((_, cell) => ground[cell] !== Ground.Blocked).sort();
  const lowest = open.find((height, i) => open[i + MIN_FLOOR_CELLS - 1] === height) ?? open[0];
  const highest = open[open.length - 1];
  return heights.map((height) => Math.round((clamp(height, lowest, highest) - lowest) / HEIGHT_PER_LEVEL));
}

/**
 * A dump has some rocks stamped into both grids, and a rock's ends lie in the cliffs. So a blocked cell under a rock
 * is taken for open ground if it continues the slope of the open cells beside it.
 */
export function openUnderRocks(
  { ground, width }: Grid,
  heights: Uint8Array,
  area: Box,
  underRocks: readonly number[],
): void {
  const continuesGround = (cell: number) => {
    const open = [cell - 1, cell + 1, cell - width, cell + width].filter((next) => ground[next] !== Ground.Blocked);
    return open.length > 0 && open.every((next) => Math.abs(heights[next] - heights[cell]) < STEEPEST_STEP);
  };
  let blocked = underRocks.filter((cell) => contains(area, cell % width, Math.floor(cell / width)));
  for (let before = Infinity; blocked.length < before; ) {
    before = blocked.length;
    for (const cell of blocked.filter(continuesGround)) {
      if (ground[cell] === Ground.Blocked && continuesGround(cell)) ground[cell] = Ground.Walkable;
    }
    blocked = blocked.filter((cell) => ground[cell] === Ground.Blocked);
  }
}

/** Whether a resource has no open cell beside it on its hall's side, other than those of resources. */
export function isWalledIn(
  { ground, width }: Grid,
  cells: readonly number[],
  hall: Point,
  underResources: ReadonlySet<number>,
): boolean {
  return cells.every((cell) => {
    const [dx, dy] = [hall.x - 0.5 - (cell % width), hall.y - 0.5 - Math.floor(cell / width)];
    const nearer = [cell + Math.sign(dx), cell + width * Math.sign(dy)];
    return nearer.every((next) => ground[next] === Ground.Blocked || underResources.has(next));
  });
}

export function isBlockedInFile({ width, pathing, placement = pathing }: MapDocument, cell: number): boolean {
  return [pathing, placement].every((rows) => rows[Math.floor(cell / width)][cell % width] === "0");
}

/** Retail maps plug the gaps of a mineral line, and a dump rounds a plug up to whole cells, which can wall a patch in. */
export function openTowards(grid: Grid, resource: Point, hall: Point): void {
  const [dx, dy] = [hall.x - resource.x, hall.y - resource.y];
  const distance = Math.sqrt(dx * dx + dy * dy);
  let before = resource;
  for (let along = 0.25; along <= PLUG_DEPTH; along += 0.25) {
    const point = { x: resource.x + (dx * along) / distance, y: resource.y + (dy * along) / distance };
    // The cell at the corner too, since no way goes diagonally.
    for (const cell of [grid.cellAt({ x: point.x, y: before.y }), grid.cellAt(point)])
      grid.ground[cell] ||= Ground.Walkable;
    before = point;
  }
}

/** Undefined if the file has no such rows. */
export function readSightBlockers(document: MapDocument): number[] | undefined {
  checkRows(document, "sightBlockers", 1, /[^01]/, "0 or 1");
  const digits = document.sightBlockers?.join("");
  return digits === undefined ? undefined : Array.from(digits.matchAll(/1/g), ({ index }) => index);
}

function checkRows(
  document: MapDocument,
  key: "pathing" | "placement" | "terrainHeight" | "sightBlockers",
  digitsPerCell: number,
  invalid: RegExp,
  expected: string,
): void {
  const { width, height, [key]: rows } = document;
  if (!rows) return;
  if (rows.length !== height) throw new MapError([key], `has ${rows.length} rows, but height is ${height}`);
  rows.forEach((row, y) => {
    const match = invalid.exec(row);
    if (match) {
      const x = Math.floor(match.index / digitsPerCell);
      throw new MapError([key, y], `expected ${expected} at x = ${x}, found ${JSON.stringify(match[0])}`);
    }
    if (row.length !== width * digitsPerCell) {
      throw new MapError([key, y], `has ${row.length} digits, but width ${width} needs ${width * digitsPerCell}`);
    }
  });
}
