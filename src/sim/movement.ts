/**
 * Takes the steps that units asked for, one unit at a time, so that none walks into a wall or into another unit.
 * A step covers two loops' distance, and half of the units step in each tick.
 * Enemies and planted friends are solid. Other friends give way, down to a core that nothing enters.
 */

import { Attribute, NONE, UNITS } from "../catalog/catalog.js";
import { Trait } from "../catalog/ids.js";
import { CELL, CELL_SHIFT, length, within } from "../core/fixed.js";
import { Cell, obstaclesFor } from "./cell.js";
import { BUCKET_SHIFT, type Game, MAX_SLOTS, Order, Status } from "./game.js";
import { onMap } from "./grid.js";
import { addCrowding, askToMakeRoom, giveWay, isNearGoal, trackJam } from "./jams.js";
import { Route } from "./orders.js";
import { SlotList, wakeAt } from "./schedule.js";
import { LARGEST_BODY, moveTo } from "./spatial.js";
import { speedOf } from "./stats.js";

const STEP_LOOPS = 2;
/** The share of two friends' radii that they never give up. */
export const CORE = 0.75;
/** An overlap too small to push apart. */
const SLACK = 160;
/** How far a unit's centre keeps from a wall that it walks towards. */
const WALL_MARGIN = 1200;
/** How far inside its reach a unit aims, so that rounding never leaves it just short. */
const OVERSHOOT = 24;
/** Cosine and sine, out of 1024, of the turns that a blocked unit tries: 30°, 60°, 90° and 120°. */
const TURNS = Int32Array.of(887, 512, 512, 887, 0, 1024, -512, 887);
/** A unit keeps to the side that it chose for this many steps after it was last blocked. */
const VEER_STEPS = 5;
const BUMP_REPLAN_LOOPS = 6;

// The steps asked for in this tick.
const walkers = new SlotList();
const aimX = new Int32Array(MAX_SLOTS);
const aimY = new Int32Array(MAX_SLOTS);
const aimSlot = new Int16Array(MAX_SLOTS);
const aimReach = new Int32Array(MAX_SLOTS);
const aimMayVeer = new Uint8Array(MAX_SLOTS);

// The neighbours of the unit that is stepping: where they are from it, and the squared distance to keep.
const firstInBucket = new Int16Array(MAX_SLOTS);
const nearby = new Int16Array(MAX_SLOTS + 1);
const neighbourSlot = new Int16Array(MAX_SLOTS);
const neighbourX = new Int32Array(MAX_SLOTS);
const neighbourY = new Int32Array(MAX_SLOTS);
const neighbourLimit = new Int32Array(MAX_SLOTS);

/** The step being tried, and the push that the unit gets from those it overlaps. */
const step = { x: 0, y: 0, hitWall: false, pushX: 0, pushY: 0, neighbours: 0, joinedCrowd: false };

/** Whether it is this unit's tick to step. If not, it wakes for the next. */
export function mayStep(g: Game, e: number): boolean {
  if ((((e >> 1) + g.loop) & 1) === 0) return true;
  wakeAt(g, e, g.loop + 1);
  return false;
}

/**
 * Asks for a step towards (x, y), or towards `other` until the centres are `reach` apart. Without `mayVeer`, a unit
 * that is blocked stands where it is.
 */
export function requestStep(e: number, x: number, y: number, other: number, reach: number, mayVeer: boolean): void {
  const i = walkers.count;
  aimX[i] = x;
  aimY[i] = y;
  aimSlot[i] = other;
  aimReach[i] = reach === 0 ? 0 : reach - OVERSHOOT;
  aimMayVeer[i] = mayVeer ? 1 : 0;
  walkers.push(e);
}

function isWall(g: Game, x: number, y: number, mask: number): boolean {
  return (g.cells[(y >> CELL_SHIFT) * g.width + (x >> CELL_SHIFT)] & mask) !== 0;
}

/** Sets `step` to what the walls leave of (dx, dy). Along a wall, a unit slides at `slideSpeed`. */
function fitToWalls(g: Game, x: number, y: number, dx: number, dy: number, slideSpeed: number, mask: number): void {
  const marginX = dx > 0 ? WALL_MARGIN : -WALL_MARGIN;
  const marginY = dy > 0 ? WALL_MARGIN : -WALL_MARGIN;
  let blockedX = dx !== 0 && isWall(g, x + dx + marginX, y, mask);
  let blockedY = dy !== 0 && isWall(g, x, y + dy + marginY, mask);
  if (!blockedX && !blockedY && isWall(g, x + dx, y + dy, mask)) {
    blockedX = Math.abs(dx) < Math.abs(dy);
    blockedY = !blockedX;
  }
  step.hitWall = blockedX || blockedY;
  step.x = blockedX ? 0 : dx;
  step.y = blockedY ? 0 : dy;
  if (!step.hitWall) return;
  // A charging unit's probe can reach right over a thin wall.
  if (isWall(g, x + step.x, y + step.y, mask)) step.x = step.y = 0;
  if (slideSpeed === 0) return;
  const slideX = Math.sign(step.x) * slideSpeed;
  const slideY = Math.sign(step.y) * slideSpeed;
  if (isWall(g, x + slideX, y + slideY, mask)) return;
  step.x = slideX;
  step.y = slideY;
}

/** Notes what `other` means for the step of `e`. */
function meet(g: Game, e: number, other: number, dx: number, dy: number, touch: number): void {
  const squared = Math.imul(dx, dx) + Math.imul(dy, dy);
  const givesWay = ((e ^ other) & 1) === 0 && g.planted[other] === 0;
  const limit = givesWay ? (touch * CORE) | 0 : touch;
  neighbourSlot[step.neighbours] = other;
  neighbourX[step.neighbours] = dx;
  neighbourY[step.neighbours] = dy;
  // Two that already overlap may part, but not close in.
  neighbourLimit[step.neighbours++] = Math.min(limit * limit, squared);
  if (squared >= (touch - SLACK) * (touch - SLACK)) return;

  const distance = Math.sqrt(squared) | 0;
  const share = (touch - distance) >> 1;
  if (distance === 0) {
    step.pushX += e > other ? share : -share;
  } else {
    step.pushX -= ((dx * share) / distance) | 0;
    step.pushY -= ((dy * share) / distance) | 0;
  }
  if (givesWay && g.order[other] === Order.Idle) {
    g.jostled[other] = 1;
    wakeAt(g, other, g.loop + 1);
    if (g.goalX[other] === g.goalX[e] && g.goalY[other] === g.goalY[e]) step.joinedCrowd = true;
  }
}

/**
 * The hottest loop of the simulation. Which buckets are empty and which units are near follows no pattern that a
 * processor could predict, so each of its passes keeps or drops an entry without a branch.
 */
function surveyNeighbours(g: Game, e: number, reach: number): void {
  const { x: xs, y: ys, radius, bucketHead, bucketNext, bucketRow } = g;
  const x = xs[e];
  const y = ys[e];
  const own = radius[e] + reach;
  const span = own + LARGEST_BODY;
  const left = Math.max(0, x - span) >> BUCKET_SHIFT;
  const right = Math.min(bucketRow - 1, (x + span) >> BUCKET_SHIFT);
  const top = Math.min(g.height >> 1, (y + span) >> BUCKET_SHIFT) * bucketRow;
  let heads = 0;
  for (let row = (Math.max(0, y - span) >> BUCKET_SHIFT) * bucketRow; row <= top; row += bucketRow) {
    for (let bucket = row + left; bucket <= row + right; bucket++) {
      const head = bucketHead[bucket];
      firstInBucket[heads] = head;
      heads += ~head >>> 31;
    }
  }
  let count = 0;
  for (let i = 0; i < heads; i++) {
    for (let other = firstInBucket[i]; other !== NONE; other = bucketNext[other]) {
      const dx = (xs[other] - x) | 0;
      const dy = (ys[other] - y) | 0;
      const near = own + radius[other];
      nearby[count] = other;
      // The sign bit says that it is near, and the second term that it is not the unit itself.
      count += ((Math.imul(dx, dx) + Math.imul(dy, dy) - Math.imul(near, near) - 1) & -(other ^ e)) >>> 31;
    }
  }
  for (let i = 0; i < count; i++) {
    const other = nearby[i];
    if (g.isTall[other] === g.isTall[e]) meet(g, e, other, xs[other] - x, ys[other] - y, radius[e] + radius[other]);
  }
}

/** The neighbour that `step` would run into, as an index of the neighbour arrays, or `NONE`. */
function blocker(): number {
  for (let i = 0; i < step.neighbours; i++) {
    const dx = neighbourX[i] - step.x;
    const dy = neighbourY[i] - step.y;
    if (dx * dx + dy * dy < neighbourLimit[i]) return i;
  }
  return NONE;
}

/** Tries (dx, dy) with the push added, at no more than `speed`. Returns what blocks it. */
function tryStep(g: Game, e: number, dx: number, dy: number, speed: number, slides: boolean, mask: number): number {
  let x = dx + step.pushX;
  let y = dy + step.pushY;
  if (!within(x, y, speed + 1)) {
    const whole = length(x, y);
    x = ((x * speed) / whole) | 0;
    y = ((y * speed) / whole) | 0;
  }
  fitToWalls(g, g.x[e], g.y[e], x, y, slides ? speed : 0, mask);
  return blocker();
}

/** Turns further and further to one side until a step is free. Keeping to a side takes a unit round a crowd. */
function veer(g: Game, e: number, dx: number, dy: number, speed: number, blockedBy: number, mask: number): boolean {
  const blockerIsLeft = dx * neighbourY[blockedBy] - dy * neighbourX[blockedBy] >= 0;
  const side = g.veer[e] === 0 ? (blockerIsLeft ? -1 : 1) : Math.sign(g.veer[e]);
  g.veer[e] = side * VEER_STEPS;
  for (let i = 0; i < TURNS.length; i += 2) {
    const turnedX = ((dx * TURNS[i] - side * dy * TURNS[i + 1]) / 1024) | 0;
    const turnedY = ((dy * TURNS[i] + side * dx * TURNS[i + 1]) / 1024) | 0;
    if (tryStep(g, e, turnedX, turnedY, speed, false, mask) !== NONE) continue;
    if (step.hitWall && within(step.x, step.y, speed >> 1)) break;
    return true;
  }
  g.veer[e] = -side * VEER_STEPS;
  return false;
}

function walk(g: Game, e: number, dx: number, dy: number, speed: number, mayVeer: boolean, mask: number): void {
  g.headingX[e] = dx;
  g.headingY[e] = dy;
  const blockedBy = tryStep(g, e, dx, dy, speed, mayVeer, mask);
  let obstructed = step.hitWall;
  let free = blockedBy === NONE;
  if (!free && mayVeer) {
    obstructed = true;
    giveWay(g, e, neighbourSlot[blockedBy]);
    askToMakeRoom(g, e, neighbourSlot[blockedBy]);
    free = veer(g, e, dx, dy, speed, blockedBy, mask);
  } else if (g.veer[e] !== 0) {
    g.veer[e] -= Math.sign(g.veer[e]);
  }
  if (free) moveTo(g, e, g.x[e] + step.x, g.y[e] + step.y);
  if (!mayVeer) {
    if (free && !step.hitWall) wakeAt(g, e, g.loop + STEP_LOOPS);
    else g.planted[e] = 1;
    return;
  }

  if (obstructed) {
    if (g.route[e] < Route.Escape) g.replanAt[e] = Math.min(g.replanAt[e], g.loop + BUMP_REPLAN_LOOPS);
    trackJam(g, e, blockedBy !== NONE);
  }
  const stuckAtEnd = obstructed && (g.route[e] === Route.Blind || isNearGoal(g, e, 3 * CELL));
  if (step.joinedCrowd || stuckAtEnd) addCrowding(g, e, STEP_LOOPS);
  else if (!obstructed && g.crowding[e] > 0) g.crowding[e]--;
}

function drift(g: Game, e: number, speed: number, mask: number): void {
  if (tryStep(g, e, 0, 0, speed, false, mask) !== NONE || within(step.x, step.y, SLACK >> 2)) return;
  moveTo(g, e, g.x[e] + step.x, g.y[e] + step.y);
  g.jostled[e] = 1;
  wakeAt(g, e, g.loop + STEP_LOOPS);
}

function takeStep(g: Game, i: number): void {
  const e = walkers.slots[i];
  const other = aimSlot[i];
  const towardX = (other === NONE ? aimX[i] : g.x[other]) - g.x[e];
  const towardY = (other === NONE ? aimY[i] : g.y[other]) - g.y[e];
  const distance = length(towardX, towardY);
  const speed = STEP_LOOPS * speedOf(g, e);
  const stride = Math.min(speed, distance - aimReach[i]);
  const dx = stride > 0 ? ((towardX * stride) / distance) | 0 : 0;
  const dy = stride > 0 ? ((towardY * stride) / distance) | 0 : 0;

  const arrives = stride < speed;
  const type = UNITS[g.type[e]];
  // On arriving it acts in the very next tick, before its target can step away again.
  if (aimMayVeer[i] || type.traits & Trait.Flying) wakeAt(g, e, g.loop + (arrives ? 1 : STEP_LOOPS));
  g.jostled[e] = 0;
  if (type.traits & Trait.Flying) {
    if (onMap(g, g.x[e] + dx, g.y[e] + dy)) moveTo(g, e, g.x[e] + dx, g.y[e] + dy);
    return;
  }
  const crossesFields = type.attributes & Attribute.Massive || type.traits & Trait.Intangible;
  const mask = obstaclesFor(type.traits) | (crossesFields ? 0 : Cell.ForceField);
  step.neighbours = step.pushX = step.pushY = 0;
  step.joinedCrowd = false;
  if (g.bucket[e] !== NONE) surveyNeighbours(g, e, speed);
  const pausing = g.jam[e] < 0;
  if (pausing) g.jam[e]++;
  if (pausing || stride <= 0) drift(g, e, speed, mask);
  else walk(g, e, dx, dy, speed, aimMayVeer[i] === 1, mask);
}

/** The order of stepping alternates, so that low slots have no lasting advantage. */
export function moveUnits(g: Game): void {
  const last = walkers.count - 1;
  const backwards = (g.loop & STEP_LOOPS) !== 0;
  for (let i = 0; i <= last; i++) {
    const index = backwards ? last - i : i;
    // An ability may have removed or loaded it since it asked.
    if (g.status[walkers.slots[index]] === Status.Ready) takeStep(g, index);
  }
  walkers.count = 0;
}
