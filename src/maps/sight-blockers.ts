/**
 * The game's API does not list sight blockers. They show as narrow, level strips that can be walked on and not built
 * on, where a ramp is not level.
 */
import { Ground } from "./game-map.js";
import type { Grid } from "./grid.js";

/** A quarter of a cliff level. */
const MAX_UNEVENNESS = 4;
const MIN_CELLS = 3;
/** A patch that holds a square of this side is a floor, such as a bridge. */
const FLOOR_SIDE = 5;

/** The ground round a mineral wall looks the same, so a strip that holds a cell of `underResources` is none. */
export function findSightBlockers(
  { ground, width }: Grid,
  heights: Uint8Array,
  underResources: ReadonlySet<number>,
): number[] {
  const around = [-width, 0, width].flatMap((row) => [row - 1, row, row + 1]);
  const square = Array.from(
    { length: FLOOR_SIDE ** 2 },
    (_, i) => Math.floor(i / FLOOR_SIDE) * width + (i % FLOOR_SIDE),
  );
  const left = new Set([...ground.keys()].filter((cell) => ground[cell] === Ground.Walkable));
  const blockers: number[][] = [];
  for (const first of left) {
    const strip = [first];
    left.delete(first);
    let [lowest, highest] = [heights[first], heights[first]];
    for (const cell of strip) {
      for (const step of around) if (left.delete(cell + step)) strip.push(cell + step);
      [lowest, highest] = [Math.min(lowest, heights[cell]), Math.max(highest, heights[cell])];
    }
    if (strip.length < MIN_CELLS || highest - lowest >= MAX_UNEVENNESS) continue;
    const isFloor = strip.some((cell) => square.every((step) => ground[cell + step] === Ground.Walkable));
    if (!isFloor && !strip.some((cell) => underResources.has(cell))) blockers.push(strip);
  }
  return blockers.flat().sort((a, b) => a - b);
}
