/** A walker looks ahead, and takes the least turn that clears the units in its way. */
import { CELL, HALF_CELL } from "../../core/fixed.js";
import { Entity } from "../state/entity.js";
import { EntityList, scratchList } from "../state/entity-list.js";
import { Point, sign } from "../state/math.js";
import { inReach } from "../state/spatial.js";
import { canMeet, isSolidTo, isWalking, touchDistance } from "./bodies.js";
import { isWall } from "./walls.js";

export const LOOK_AHEAD = 2 * CELL;
/** It goes round enemies that walk, and friends that come the other way, only when they are this near. */
const WALKER_REACH = HALF_CELL;
/** It takes no turn that has a wall this far ahead, in tenths of a cell. */
const WALL_TENTHS = 6;
/** Cosine and sine, out of `CELL`, of 15°, 30° and so on up to 120°. */
const TURNS = memory.data<i32>([
  3956, 1060, 3547, 2048, 2896, 2896, 2048, 3547, 1060, 3956, 0, 4096, -1060, 3956, -2048, 3547,
]);
const TURN_COUNT = 8;
/** For this many loops after a turn, one to the other side must be smaller by the second figure's steps. */
const SIDE_LOOPS = 4;
const SIDE_CHANGE_COST = 2;

const obstacles = scratchList();

function isInTheWay(e: Entity, other: Entity): boolean {
  if (!canMeet(e, other) || other.tag === e.attackTarget) return false;
  if (!isWalking(other)) return isSolidTo(other, e);
  // Their headings are 120° or more apart.
  const isOncoming = i32(e.headingX) * other.headingX + i32(e.headingY) * other.headingY <= -CELL * HALF_CELL;
  return (other.owner !== e.owner || isOncoming) && inReach(e, other, WALKER_REACH);
}

/** The first obstacle that a straight run would meet. (dx, dy) is one cell long. */
function probe(e: Entity, dx: i32, dy: i32, run: i32): Entity | null {
  for (let i = 0; i < obstacles.count; i++) {
    const other = obstacles.at(i);
    const offX = other.x - e.x;
    const offY = other.y - e.y;
    const ahead = (offX * dx + offY * dy) / CELL;
    if (ahead <= 0) continue;
    const nearest = min(ahead, run);
    const touch = touchDistance(e, other);
    if (offX * offX + offY * offY - nearest * (2 * ahead - nearest) < touch * touch) return other;
  }
  return null;
}

/** Sets `way` to the least turn from its heading that is free, if there is one. */
function turnAside(e: Entity, blocker: Entity, run: i32, walls: i32, way: Point): void {
  const dx = i32(e.headingX);
  const dy = i32(e.headingY);
  const lastSide = sign(e.detourSide);
  let side = dx * (blocker.y - e.y) - dy * (blocker.x - e.x) >= 0 ? -1 : 1;
  let leastCost = TURN_COUNT + SIDE_CHANGE_COST;
  e.detourSide = 0;
  for (let tries = 0; tries < 2; tries++, side = -side) {
    const extra = lastSide === -side ? SIDE_CHANGE_COST : 0;
    for (let turn = 0; turn < TURN_COUNT && turn + extra < leastCost; turn++) {
      const cosine = load<i32>(TURNS + 8 * usize(turn));
      const sine = side * load<i32>(TURNS + 8 * usize(turn) + 4);
      const x = (dx * cosine - dy * sine) / CELL;
      const y = (dy * cosine + dx * sine) / CELL;
      if (probe(e, x, y, run) !== null) continue;
      if (isWall(e.x + (x * WALL_TENTHS) / 10, e.y + (y * WALL_TENTHS) / 10, walls)) continue;
      leastCost = turn + extra;
      way.x = x;
      way.y = y;
      e.detourSide = i16(side * SIDE_LOOPS);
    }
  }
}

/** `way` comes in as its heading, and is turned if one of `nearby` is in the way within `run`. Returns that unit. */
export function avoidUnits(e: Entity, nearby: EntityList, run: i32, walls: i32, way: Point): Entity | null {
  obstacles.count = 0;
  for (let i = 0; i < nearby.count; i++) obstacles.pushIf(nearby.at(i), isInTheWay(e, nearby.at(i)));
  const blocker = probe(e, way.x, way.y, run);
  if (blocker === null) e.detourSide -= i16(sign(e.detourSide));
  else turnAside(e, blocker, run, walls, way);
  return blocker;
}
