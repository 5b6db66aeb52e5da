import { clamp } from "../core/fixed.js";
import { type Box, box } from "./canvas.js";
import { Ground } from "./game-map.js";
import { Grid } from "./grid.js";
import { type MapDocument, MapError } from "./map-format.js";

/** The rise in `terrainHeight` from one cliff level to the next. */
const HEIGHT_PER_LEVEL = 16;
/** Retail maps have stray cells far below their surroundings. A floor is at least this many cells of one height. */
const MIN_FLOOR_CELLS = 25;
/** No neutral object reaches farther from its centre. */
const NEUTRAL_REACH = 6;

interface Footprint {
  /** Matches the end of a retail type name. */
  readonly type: RegExp;
  /** What the covered cells become. */
  readonly ground: Ground;
  /** Takes the offset of a cell's centre from the object's. */
  covers(dx: number, dy: number): boolean;
}

const rectangle = (width: number, height: number) => (dx: number, dy: number) =>
  Math.abs(dx) < width / 2 && Math.abs(dy) < height / 2;
const rounded = (width: number, height: number) => (dx: number, dy: number) =>
  rectangle(width, height)(dx, dy) && Math.abs(dx) + Math.abs(dy) < (width + height) / 2 - 1;
const diagonal = (slope: number) => (dx: number, dy: number) =>
  Math.abs(dx - slope * dy) <= 3 && Math.abs(dx + slope * dy) <= 7;

const FOOTPRINTS: readonly Footprint[] = [
  { type: /^Unbuildable/i, ground: Ground.Walkable, covers: rectangle(2, 2) },
  { type: /XelNagaTower$/i, ground: Ground.Blocked, covers: rectangle(2, 2) },
  { type: /4x4$/i, ground: Ground.Blocked, covers: rounded(4, 4) },
  { type: /6x6$/i, ground: Ground.Blocked, covers: rounded(6, 6) },
  { type: /VerticalHuge$/i, ground: Ground.Blocked, covers: rounded(4, 12) },
  { type: /HorizontalHuge$/i, ground: Ground.Blocked, covers: rounded(12, 4) },
  { type: /DiagonalHugeBLUR$/i, ground: Ground.Blocked, covers: diagonal(1) },
  { type: /DiagonalHugeULBR$/i, ground: Ground.Blocked, covers: diagonal(-1) },
];

/** The cells that can be open: the playable area, less the outermost cells of the file's grid. */
export function openArea({ width, height, playable = [0, 0, width, height] }: MapDocument): Box {
  const [left, bottom, right, top] = playable;
  if (left >= right || bottom >= top || right > width || top > height) {
    throw new MapError(["playable"], `expected [left, bottom, right, top] inside the ${width}×${height} map`);
  }
  return box(Math.max(left, 1), Math.max(bottom, 1), Math.min(right, width - 1), Math.min(top, height - 1));
}

/**
 * The ground without resources or halls. A dump of a retail map has some of those stamped into `pathing`,
 * so `placement` decides for the cells in `occupied`.
 */
export function readGround(document: MapDocument, occupied: ReadonlySet<number>): Grid {
  const { pathing, placement = pathing } = document;
  checkRows(document, "pathing", 1, /[^01]/, "0 or 1");
  checkRows(document, "placement", 1, /[^01]/, "0 or 1");
  const grid = new Grid(document.width, document.height);
  const area = openArea(document);
  for (let y = area.bottom; y < area.top; y++) {
    for (let x = area.left; x < area.right; x++) {
      const cell = y * grid.width + x;
      const buildable = placement[y][x] === "1";
      if (pathing[y][x] === "1" || (buildable && occupied.has(cell))) {
        grid.ground[cell] = buildable ? Ground.Buildable : Ground.Walkable;
      }
    }
  }
  stampNeutrals(document, grid);
  return grid;
}

/** Cliff levels, counted from the lowest floor. Blocked cells stay within the levels of the open ones. */
export function readLevels(document: MapDocument, { ground, width }: Grid): Uint8Array {
  const { terrainHeight } = document;
  if (!terrainHeight) return new Uint8Array(ground.length);
  checkRows(document, "terrainHeight", 2, /[^0-9a-f]/i, "a hexadecimal digit");
  const heights = ground.map((_, cell) => {
    const column = 2 * (cell % width);
    return Number.parseInt(terrainHeight[Math.floor(cell / width)].slice(column, column + 2), 16);
  });
  const open = heights.filter((_, cell) => ground[cell] !== Ground.Blocked).sort();
  const lowest = open.find((height, i) => open[i + MIN_FLOOR_CELLS - 1] === height) ?? open[0];
  const highest = open[open.length - 1];
  return heights.map((height) => Math.round((clamp(height, lowest, highest) - lowest) / HEIGHT_PER_LEVEL));
}

function stampNeutrals({ otherNeutral = [] }: MapDocument, { ground, width, height }: Grid): void {
  otherNeutral.forEach((neutral, index) => {
    const footprint = FOOTPRINTS.find(({ type }) => type.test(neutral.type));
    if (!footprint) {
      const advice = "draw it in pathing and remove this entry";
      throw new MapError(["otherNeutral", index, "type"], `no footprint is known for this type; ${advice}`);
    }
    if (neutral.x > width || neutral.y > height) {
      throw new MapError(["otherNeutral", index], `(${neutral.x}, ${neutral.y}) is outside the map`);
    }
    for (let y = Math.max(0, neutral.y - NEUTRAL_REACH); y < Math.min(height, neutral.y + NEUTRAL_REACH); y++) {
      for (let x = Math.max(0, neutral.x - NEUTRAL_REACH); x < Math.min(width, neutral.x + NEUTRAL_REACH); x++) {
        if (!footprint.covers(x + 0.5 - neutral.x, y + 0.5 - neutral.y)) continue;
        ground[y * width + x] = Math.min(ground[y * width + x], footprint.ground);
      }
    }
  });
}

function checkRows(
  document: MapDocument,
  key: "pathing" | "placement" | "terrainHeight",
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
