/** The ground of SMAC's maps, and ground that a scenario file draws. */
import { CELL_SHIFT } from "../../../src/core/fixed.js";
import { type GameMap, Ground } from "../../../src/maps/game-map.js";
import { FIELD_SIDE } from "../scenarios/scenario.js";

/** The playable area is a square of this side, in the middle of the map. */
export const PLAYABLE_SIDE = 28;
export const BORDER = (FIELD_SIDE - PLAYABLE_SIDE) / 2;

/** A cell that is drawn as a digit is walkable, at that cliff level. */
const BLOCKED = "#";
const PLAIN = ".";

/** The first and last row, the first and last column, and how its cells are drawn. A later one covers an earlier. */
type Rectangle = readonly [number, number, number, number, string?];

// biome-ignore format: a list of rectangles reads better with several to a line
const TERRAINS: Readonly<Record<string, readonly Rectangle[]>> = {
  lane: [[7, 24, 2, 29]],
  open: [[2, 29, 2, 29]],
  octagon: [[5, 5, 9, 22], [6, 6, 8, 23], [7, 7, 7, 24], [8, 8, 6, 25], [9, 22, 5, 26], [23, 23, 6, 25],
    [24, 24, 7, 24], [25, 25, 8, 23], [26, 26, 9, 22]],
  spire: [[7, 20, 7, 20], [21, 21, 8, 19], [22, 22, 9, 18], [23, 23, 10, 17], [24, 24, 11, 16]],
  pit: [[7, 7, 9, 20], [8, 8, 8, 21], [9, 18, 7, 22], [19, 19, 8, 21], [20, 20, 9, 20]],
  corridor: [[2, 2, 2, 14], [3, 3, 2, 13], [4, 9, 2, 12], [10, 10, 2, 13], [11, 11, 2, 14], [12, 12, 2, 15],
    [13, 13, 10, 26], [14, 14, 11, 27], [15, 15, 12, 28], [16, 16, 12, 29], [17, 22, 11, 29], [23, 23, 12, 29],
    [24, 24, 13, 29], [25, 25, 14, 29], [26, 26, 15, 29], [27, 27, 16, 29], [28, 28, 17, 29], [29, 29, 18, 29]],
  diagonal: [[2, 2, 2, 9], [3, 5, 2, 12], [6, 6, 2, 13], [7, 9, 2, 16], [10, 10, 3, 17], [11, 12, 3, 20],
    [13, 13, 6, 20], [14, 15, 7, 20], [16, 16, 7, 21], [17, 17, 8, 26], [18, 18, 9, 26], [19, 19, 12, 26],
    [20, 20, 13, 27], [21, 22, 13, 29], [23, 23, 14, 29], [24, 24, 15, 29], [25, 25, 18, 29], [26, 28, 19, 29],
    [29, 29, 20, 29]],
  plateau: [[5, 5, 3, 28], [6, 19, 2, 29], [20, 20, 3, 28], [13, 20, 7, 24, "2"], [12, 12, 4, 27, BLOCKED],
    [19, 19, 4, 6, BLOCKED], [19, 19, 25, 27, BLOCKED], [20, 20, 6, 6, BLOCKED], [20, 20, 25, 25, BLOCKED]],
};

export const TERRAIN_NAMES = Object.keys(TERRAINS);

/** North first. Spaces mean nothing, so that cells can be spaced out to look square. */
function rowsOf(drawing: string): string[] {
  return drawing
    .split(/[\r\n]/)
    .map((row) => row.replace(/\s/g, ""))
    .filter(Boolean);
}

function namedTerrain(text: string): readonly Rectangle[] | undefined {
  const name = text.trim().toLowerCase();
  return Object.hasOwn(TERRAINS, name) ? TERRAINS[name] : undefined;
}

/** Why the text is neither a terrain's name nor a drawing. */
export function terrainFault(text: string): string | undefined {
  if (namedTerrain(text)) return undefined;
  const rows = rowsOf(text);
  if (rows.length < 2) return `expected one of ${TERRAIN_NAMES.join(", ")}, or a drawing of several lines after "|"`;
  if (rows.length > PLAYABLE_SIDE) return `expected at most ${PLAYABLE_SIDE} rows, found ${rows.length}`;
  for (const [i, row] of rows.entries()) {
    const stray = /[^#.1-3]/u.exec(row);
    if (stray) return `row ${i + 1} has "${stray[0]}", but a cell is "#", ".", or a level from 1 to 3`;
    if (row.length > PLAYABLE_SIDE) return `row ${i + 1} has ${row.length} cells, and the limit is ${PLAYABLE_SIDE}`;
    if (row.length !== rows[0].length) return `row ${i + 1} has ${row.length} cells, but row 1 has ${rows[0].length}`;
  }
  return rows.some((row) => /[^#]/.test(row)) ? undefined : "expected a walkable cell";
}

/** A drawing lies in the middle of the map. */
function drawnTerrain(drawing: string): Rectangle[] {
  const rows = rowsOf(drawing).reverse();
  const left = (FIELD_SIDE - rows[0].length) >> 1;
  const bottom = (FIELD_SIDE - rows.length) >> 1;
  return rows.flatMap((row, y) =>
    [...row].map((cell, x): Rectangle => [bottom + y, bottom + y, left + x, left + x, cell]),
  );
}

/** The text must have no fault. */
export function mapOf(text: string): GameMap {
  const named = namedTerrain(text);
  const ground = new Uint8Array(FIELD_SIDE * FIELD_SIDE).fill(Ground.Blocked);
  const level = new Uint8Array(ground.length);
  for (const [bottom, top, left, right, cell = PLAIN] of named ?? drawnTerrain(text)) {
    for (let y = bottom; y <= top; y++) {
      const row = [y * FIELD_SIDE + left, y * FIELD_SIDE + right + 1] as const;
      ground.fill(cell === BLOCKED ? Ground.Blocked : Ground.Walkable, ...row);
      if (cell !== BLOCKED) level.fill(cell === PLAIN ? 1 : Number(cell), ...row);
    }
  }
  const name = named ? text.trim().toLowerCase() : "drawn";
  return { name, width: FIELD_SIDE, height: FIELD_SIDE, ground, level, resources: [], bases: [], starts: [] };
}

/** The index of the cell at a position, or -1 off the map. */
export function cellAt(x: number, y: number): number {
  const column = x >> CELL_SHIFT;
  const row = y >> CELL_SHIFT;
  return column >= 0 && column < FIELD_SIDE && row >= 0 && row < FIELD_SIDE ? row * FIELD_SIDE + column : -1;
}

export function isWalkable(map: GameMap, x: number, y: number): boolean {
  const cell = cellAt(x, y);
  return cell >= 0 && map.ground[cell] !== Ground.Blocked;
}
