/** A walker looks ahead, and takes the least turn that clears the units in its way. */
import { CELL, CELL_SHIFT } from "../../core/fixed.js";
import { Entity } from "../state/entity.js";
import { Point, sign } from "../state/math.js";
import { packPair } from "../state/places.js";
import { obstacleCount, obstacles } from "./neighbours.js";
import { isWall } from "./walls.js";

export const LOOK_AHEAD = 2 * CELL;
/** It takes no turn that has a wall this far ahead, in tenths of a cell. */
const WALL_TENTHS = 6;
/** Cosine and sine, out of `CELL`, of 15°, 30° and so on up to 120°: to the left, and then to the right. */
// biome-ignore format: a line for each side
const TURNS = memory.data<i16>([
  3956, 1060, 3547, 2048, 2896, 2896, 2048, 3547, 1060, 3956, 0, 4096, -1060, 3956, -2048, 3547,
  3956, -1060, 3547, -2048, 2896, -2896, 2048, -3547, 1060, -3956, 0, -4096, -1060, -3956, -2048, -3547,
], 16);
const TURN_COUNT = 8;
/** For this many loops after a turn, one to the other side must be smaller by the second figure's steps. */
const SIDE_LOOPS = 4;
const SIDE_CHANGE_COST = 2;

/** The walker's heading after each of `TURNS`, as x and y of 16 bits. */
const WAYS = memory.data(4 * 2 * TURN_COUNT, 16);

/** The first obstacle that a straight run would meet. (dx, dy) is one cell long. */
function probe(dx: i32, dy: i32, run: i32): Entity | null {
  for (let i = 0; i < obstacleCount; i++) {
    const obstacle = obstacles.at(i);
    const ahead = (i32(i16(obstacle.offset)) * dx + (obstacle.offset >> 16) * dy) >> CELL_SHIFT;
    const nearest = min(ahead, run);
    if (i32(ahead > 0) & i32(nearest * (2 * ahead - nearest) > obstacle.clearance)) return obstacle.other;
  }
  return null;
}

/** `probe` for four ways and one obstacle. A lane is set where they meet. */
function probeFour(ways: v128, offset: v128, clearance: v128, run: v128): v128 {
  const ahead = i32x4.shr_s(i32x4.dot_i16x8_s(offset, ways), CELL_SHIFT);
  const nearest = i32x4.min_s(ahead, run);
  const closing = i32x4.mul(nearest, i32x4.sub(i32x4.add(ahead, ahead), nearest));
  return v128.and(i32x4.gt_s(ahead, i32x4.splat(0)), i32x4.gt_s(closing, clearance));
}

/** Divides by `CELL`, rounding towards zero, so that left and right are alike. */
function inCells(values: v128): v128 {
  return i32x4.shr_s(i32x4.add(values, i32x4.shr_u(i32x4.shr_s(values, 31), 32 - CELL_SHIFT)), CELL_SHIFT);
}

/** Works out and returns the four `WAYS` from `first` on. */
function turnFour(e: Entity, first: usize): v128 {
  const turns = v128.load(TURNS + 4 * first);
  const x = inCells(i32x4.dot_i16x8_s(turns, i32x4.splat(packPair(e.headingX, -i32(e.headingY)))));
  const y = inCells(i32x4.dot_i16x8_s(turns, i32x4.splat(packPair(e.headingY, e.headingX))));
  const ways = v128.or(i32x4.shr_u(i32x4.shl(x, 16), 16), i32x4.shl(y, 16));
  v128.store(WAYS + 4 * first, ways);
  return ways;
}

/** A bit for each of the turns from `first` on, to one side, that meets no obstacle. */
function freeTurns(e: Entity, first: usize, run: i32): i32 {
  const slight = turnFour(e, first);
  const sharp = turnFour(e, first + 4);
  const runs = i32x4.splat(run);
  let slightMeets = i32x4.splat(0);
  let sharpMeets = slightMeets;
  for (let i = 0; i < obstacleCount; i++) {
    const offset = i32x4.splat(obstacles.at(i).offset);
    const clearance = i32x4.splat(obstacles.at(i).clearance);
    slightMeets = v128.or(slightMeets, probeFour(slight, offset, clearance, runs));
    sharpMeets = v128.or(sharpMeets, probeFour(sharp, offset, clearance, runs));
  }
  return i16x8.bitmask(i16x8.narrow_i32x4_s(slightMeets, sharpMeets)) ^ 0xff;
}

/** Sets `way` to the least turn from its heading that is free, if there is one. */
function turnAside(e: Entity, blocker: Entity, run: i32, walls: i32, way: Point): void {
  const lastSide = sign(e.detourSide);
  let side = 1 - 2 * i32(i32(e.headingX) * (blocker.y - e.y) - i32(e.headingY) * (blocker.x - e.x) >= 0);
  let leastCost = TURN_COUNT + SIDE_CHANGE_COST;
  e.detourSide = 0;
  for (let tries = 0; tries < 2; tries++, side = -side) {
    const extra = SIDE_CHANGE_COST * i32(lastSide === -side);
    const first = usize(TURN_COUNT * i32(side < 0));
    const cheaper = (1 << max(0, leastCost - extra)) - 1;
    for (let free = freeTurns(e, first, run) & cheaper; free !== 0; free &= free - 1) {
      const at = WAYS + 4 * (first + usize(ctz(free)));
      const x = i32(load<i16>(at));
      const y = i32(load<i16>(at, 2));
      if (isWall(e.x + (x * WALL_TENTHS) / 10, e.y + (y * WALL_TENTHS) / 10, walls)) continue;
      leastCost = ctz(free) + extra;
      way.x = x;
      way.y = y;
      e.detourSide = i16(side * SIDE_LOOPS);
      break;
    }
  }
}

/** `way` comes in as its heading, and is turned if an obstacle is in the way within `run`. Returns that unit. */
export function avoidUnits(e: Entity, run: i32, walls: i32, way: Point): Entity | null {
  const blocker = probe(way.x, way.y, run);
  if (blocker === null) e.detourSide -= i16(sign(e.detourSide));
  else turnAside(e, blocker, run, walls, way);
  return blocker;
}
