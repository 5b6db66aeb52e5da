/** Heights as the retail game gives them, a byte a cell, for a map that has only cliff levels. */
import { type GameMap, Ground } from "./game-map.js";
import { HEIGHT_PER_LEVEL } from "./map-terrain.js";

/** That of a retail map's lowest floor. */
const LOWEST_HEIGHT = 191;

type Terrain = Pick<GameMap, "width" | "ground" | "level">;

/** The cells that are joined to `firsts` through unbuildable ground, each with the steps that lead to it. */
function stepsFrom({ width, ground }: Terrain, firsts: readonly number[]): Map<number, number> {
  const steps = new Map(firsts.map((cell) => [cell, 1]));
  for (const [cell, count] of steps) {
    for (const next of [cell - 1, cell + 1, cell - width, cell + width]) {
      if (ground[next] === Ground.Walkable && !steps.has(next)) steps.set(next, count + 1);
    }
  }
  return steps;
}

/** A ramp rises evenly from its foot, since clients tell its top from its bottom by their heights. */
export function heightsOf(map: Terrain): Uint8Array {
  const { width, ground, level } = map;
  const heights = level.map((each) => LOWEST_HEIGHT + HEIGHT_PER_LEVEL * each);
  const done = new Set<number>();
  ground.forEach((kind, first) => {
    if (kind !== Ground.Walkable || done.has(first)) return;
    const ramp = [...stepsFrom(map, [first]).keys()];
    for (const cell of ramp) done.add(cell);
    const low = ramp.reduce((least, cell) => Math.min(least, level[cell]), Infinity);
    const high = ramp.reduce((most, cell) => Math.max(most, level[cell]), 0);
    const isLowFloor = (cell: number) => ground[cell] === Ground.Buildable && level[cell] === low;
    const foot = ramp.filter((cell) => [cell - 1, cell + 1, cell - width, cell + width].some(isLowFloor));
    const steps = stepsFrom(map, foot);
    const rise = (high - low) / (([...steps.values()].at(-1) ?? 0) + 1);
    for (const [cell, count] of steps) {
      heights[cell] = LOWEST_HEIGHT + Math.round(HEIGHT_PER_LEVEL * (low + rise * count));
    }
  });
  return heights;
}
