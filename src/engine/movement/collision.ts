/**
 * What is left of one unit's step after walls and other units. Enemies and friends that stand firm are solid.
 * Other friends give way, down to a core that nothing enters.
 */
import { Entity } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { MAX_SLOTS, Order } from "../state/enums.js";
import { cells, game } from "../state/game.js";
import { cellAt } from "../state/grid.js";
import { length, scale, sign, within } from "../state/math.js";
import { scratchTable } from "../state/memory.js";
import { wakeAt } from "../state/schedule.js";
import { findBodies } from "../state/spatial.js";

/** An overlap too small to push apart. */
export const SLACK = 160;
/** How far a unit's centre keeps from a wall that it walks towards. */
const WALL_MARGIN = 1200;

@unmanaged
export class Neighbour {
  /** From the unit that is stepping. */
  dx: i32;
  dy: i32;
  /** The squared distance to keep. */
  limit: i32;
  entity: Entity;
}

/** One unit's attempts at a step. */
@unmanaged
export class Step {
  /** The `Cell` bits that stop it, and the longest step that it can take. */
  mask: i32;
  speed: i32;
  /** The push that it gets from those it overlaps. */
  pushX: i32;
  pushY: i32;
  neighbourCount: i32;
  /** The result of the last attempt. */
  x: i32;
  y: i32;
  hitWall: boolean;
  /** Whether it overlaps a friend that has come to rest at the same goal. */
  joinedCrowd: boolean;
}

const nearby = scratchList();
const neighbours = scratchTable<Neighbour>(MAX_SLOTS);

function meet(step: Step, e: Entity, other: Entity): void {
  const dx = other.x - e.x;
  const dy = other.y - e.y;
  const touch = e.radius + other.radius;
  const squared = dx * dx + dy * dy;
  const givesWay = e.owner === other.owner && !other.standsFirm;
  const limit = givesWay ? (3 * touch) >> 2 : touch;
  const neighbour = neighbours.at(step.neighbourCount);
  step.neighbourCount++;
  neighbour.entity = other;
  neighbour.dx = dx;
  neighbour.dy = dy;
  // Two that already overlap may part, but not close in.
  neighbour.limit = min(limit * limit, squared);
  if (squared >= (touch - SLACK) * (touch - SLACK)) return;

  const distance = length(dx, dy);
  const share = (touch - distance) >> 1;
  if (distance === 0) {
    step.pushX += e.slot > other.slot ? share : -share;
  } else {
    step.pushX -= (dx * share) / distance;
    step.pushY -= (dy * share) / distance;
  }
  if (givesWay && other.order === Order.Idle) {
    other.wasPushed = true;
    wakeAt(other, game.loop + 1);
    if (other.goalX === e.goalX && other.goalY === e.goalY) step.joinedCrowd = true;
  }
}

/** Notes the units that `e` could touch in this step. Tall units meet only each other. */
export function surveyNeighbours(step: Step, e: Entity): void {
  findBodies(e.x, e.y, e.radius + step.speed, e, nearby);
  for (let i = 0; i < nearby.count; i++) if (nearby.at(i).isTall === e.isTall) meet(step, e, nearby.at(i));
}

/** A fast unit's probe can reach past the map's edge. */
export function isWall(x: i32, y: i32, mask: i32): boolean {
  const cell = cellAt(x, y);
  return u32(cell) >= u32(cells.length) || (cells[cell] & mask) !== 0;
}

function fitToWalls(step: Step, x: i32, y: i32, dx: i32, dy: i32, slides: boolean): void {
  const mask = step.mask;
  let blockedX = dx !== 0 && isWall(x + dx + (dx > 0 ? WALL_MARGIN : -WALL_MARGIN), y, mask);
  let blockedY = dy !== 0 && isWall(x, y + dy + (dy > 0 ? WALL_MARGIN : -WALL_MARGIN), mask);
  if (!blockedX && !blockedY && isWall(x + dx, y + dy, mask)) {
    blockedX = abs(dx) < abs(dy);
    blockedY = !blockedX;
  }
  step.hitWall = blockedX || blockedY;
  step.x = blockedX ? 0 : dx;
  step.y = blockedY ? 0 : dy;
  if (!step.hitWall) return;
  // A charging unit's probe can reach right over a thin wall.
  if (isWall(x + step.x, y + step.y, mask)) step.x = step.y = 0;
  const slideX = sign(step.x) * step.speed;
  const slideY = sign(step.y) * step.speed;
  if (!slides || isWall(x + slideX, y + slideY, mask)) return;
  step.x = slideX;
  step.y = slideY;
}

/** Tries (dx, dy) with the push added. With `slides`, it goes along a wall at full speed. Returns whom it runs into. */
export function tryStep(step: Step, e: Entity, dx: i32, dy: i32, slides: boolean): Neighbour | null {
  let x = dx + step.pushX;
  let y = dy + step.pushY;
  if (!within(x, y, step.speed + 1)) {
    const whole = length(x, y);
    x = scale(x, step.speed, whole);
    y = scale(y, step.speed, whole);
  }
  fitToWalls(step, e.x, e.y, x, y, slides);
  for (let i = 0; i < step.neighbourCount; i++) {
    const neighbour = neighbours.at(i);
    const apartX = neighbour.dx - step.x;
    const apartY = neighbour.dy - step.y;
    if (apartX * apartX + apartY * apartY < neighbour.limit) return neighbour;
  }
  return null;
}
