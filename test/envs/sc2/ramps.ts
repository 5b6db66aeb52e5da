/** How bots for the real game find their main's ramp and wall it, from nothing but the API's grids. */
import { type GameMap, Ground } from "../../../src/maps/game-map.js";
import { region } from "../../maps/survey.js";

type Point = { x: number; y: number };

const LEAST_RAMP_CELLS = 8;

/**
 * The cells of two walls: three Depots, and two Depots with a Barracks between them. With `sparesAddOn`, the Barracks
 * moves west where its add-on would meet a Depot.
 */
export function wallsOf(map: GameMap, heights: Uint8Array, main: Point, sparesAddOn = false): number[][] {
  const centreOf = (cell: number) => ({ x: (cell % map.width) + 0.5, y: Math.floor(cell / map.width) + 0.5 });
  const distanceOf = (cell: number) => Math.hypot(centreOf(cell).x - main.x, centreOf(cell).y - main.y);
  const isRamp = (cell: number) => map.ground[cell] === Ground.Walkable;
  const [nearest] = [...map.ground.keys()].filter(isRamp).sort((a, b) => distanceOf(a) - distanceOf(b));
  const ramp = [...region(map, nearest, isRamp)].sort((a, b) => heights[b] - heights[a]);
  const top = ramp.filter((cell) => heights[cell] === heights[ramp[0]]).map(centreOf);
  if (ramp.length < LEAST_RAMP_CELLS || top.length !== 2) {
    throw new Error(`The nearest ramp has ${ramp.length} cells, ${top.length} of them at the top`);
  }

  const middle = { x: (top[0].x + top[1].x) / 2, y: (top[0].y + top[1].y) / 2 };
  const foot = centreOf(ramp[ramp.length - 1]);
  const [upX, upY] = [Math.sign(middle.x - foot.x), Math.sign(middle.y - foot.y)];
  const building = (side: number, dx: number, dy: number) => {
    const first = (middle.y + dy * upY - side / 2) * map.width + middle.x + dx * upX - side / 2;
    return Array.from({ length: side * side }, (_, i) => first + Math.floor(i / side) * map.width + (i % side));
  };
  const corners = [...building(2, -1, 2), ...building(2, 2, -1)];
  return [building(2, 1, 1), building(3, sparesAddOn && upX < 0 ? 3.5 : 1.5, 1.5)].map((centre) => [
    ...corners,
    ...centre,
  ]);
}
