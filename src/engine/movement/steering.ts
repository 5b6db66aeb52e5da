/** Where a unit that wants to get somewhere heads in this tick. `walking.ts` then takes the step. */
import { Trait } from "../../catalog/kinds.js";
import { CELL, CELL_SHIFT, HALF_CELL, NONE } from "../../core/fixed.js";
import { baseNear } from "../economy/resources.js";
import { Entity, Route } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { Cell, Order, PLAYERS, Status } from "../state/enums.js";
import { bases, game, setup, typeOf } from "../state/game.js";
import { bitsAt, cellAt, lineIsClear, obstaclesFor } from "../state/grid.js";
import { length, Point, ratio, times, within } from "../state/math.js";
import { scratchColumn, scratchRecord } from "../state/memory.js";
import { wakeAt } from "../state/schedule.js";
import { findNear, findSpot, moveTo } from "../state/spatial.js";
import { speedOf } from "../state/stats.js";
import { ARRIVED, directionsTo, offsetOf, UNKNOWN } from "./flow-fields.js";
import { requestStep, requestStepTowards } from "./steps.js";

/** How many cells along the shortest way a unit looks for a straight cut. */
const LOOKAHEAD = 24;
const REPLAN_LOOPS = 64;
const CHASE_REPLAN_LOOPS = 12;
/** Loops of pushing against an obstacle after which a unit that cannot get there gives up. */
const GIVE_UP_LOOPS = 48;
const POCKET_REACH = 10 * CELL;
/** How far from its centre a building blocks the ground, for each cell of its side: a little more than to its corner. */
const CLEARANCE = 3072;

const way = scratchColumn<i32>(LOOKAHEAD);
const spot = scratchRecord<Point>();
const near = scratchList();

/** Moves a unit out of whatever now covers the cell that it stands in. */
function stepOutside(e: Entity): void {
  const traits = typeOf(e).traits;
  if (traits & Trait.Flying || !(bitsAt(e.x, e.y) & (obstaclesFor(traits) | Cell.ForceField))) return;
  if (findSpot(e.x, e.y, e.radius, e, spot)) moveTo(e, spot.x, spot.y);
  e.route = Route.Unplanned;
}

/** Moves units off ground that has just been blocked. Miners find their own way out. */
export function clearGround(x: i32, y: i32, reach: i32): void {
  for (let player = 0; player < PLAYERS; player++) {
    findNear(player, x, y, reach, near);
    for (let i = 0; i < near.count; i++) {
      const e = near.at(i);
      if (typeOf(e).footprint === 0 && e.status !== Status.Inside && e.order !== Order.Gather) stepOutside(e);
    }
  }
}

export function teleport(e: Entity, x: i32, y: i32): void {
  if (typeOf(e).traits & Trait.Flying) moveTo(e, x, y);
  else if (findSpot(x, y, e.radius, e, spot)) moveTo(e, spot.x, spot.y);
  e.route = Route.Unplanned;
  e.strikeAt = 0;
  wakeAt(e, game.loop);
}

/** Sets the farthest waypoint in plain view along the shortest way, if there is a way. */
function chooseWaypoint(e: Entity, goal: i32, mask: i32): boolean {
  let cell = cellAt(e.x, e.y);
  const directions = directionsTo(cell, goal, mask);
  let steps = 0;
  for (; steps < LOOKAHEAD && directions[cell] !== UNKNOWN && directions[cell] !== ARRIVED; steps++) {
    cell += offsetOf(directions[cell]);
    way[steps] = cell;
  }
  for (; steps > 0; steps = (steps * 5) >> 3) {
    e.wayX = ((way[steps - 1] % setup.width) << CELL_SHIFT) + HALF_CELL;
    e.wayY = ((way[steps - 1] / setup.width) << CELL_SHIFT) + HALF_CELL;
    if (steps === 1 || lineIsClear(e.x, e.y, e.wayX, e.wayY, mask)) return true;
  }
  return false;
}

function directionAt(x: i32, y: i32, goal: i32, mask: i32): i32 {
  return directionsTo(cellAt(x, y), goal, mask)[cellAt(x, y)];
}

/** A miner passes through patches, so it may be called away from a closed pocket behind one. It leaves the same way. */
function leaveMineralPocket(e: Entity, goal: i32, mask: i32): boolean {
  const base = baseNear(e.x, e.y, POCKET_REACH);
  const withoutBuildings = mask & ~Cell.Structure;
  if (base === NONE || directionAt(e.x, e.y, goal, withoutBuildings) !== UNKNOWN) return false;
  if (!findSpot((e.x + bases.at(base).x) >> 1, (e.y + bases.at(base).y) >> 1, e.radius, e, spot)) return false;
  if (directionAt(spot.x, spot.y, goal, withoutBuildings) === UNKNOWN) return false;
  moveTo(e, spot.x, spot.y);
  return true;
}

/** `clearance` is how far short of the goal the ground must be open. */
function planRoute(e: Entity, x: i32, y: i32, clearance: i32, validFor: i32): void {
  const traits = typeOf(e).traits;
  const mask = obstaclesFor(traits);
  if (!(traits & Trait.Flying) && bitsAt(e.x, e.y) & mask) stepOutside(e);
  e.route = Route.Direct;
  e.replanAt = game.loop + validFor;
  const dx = x - e.x;
  const dy = y - e.y;
  const distance = length(dx, dy);
  if (traits & Trait.Flying || distance <= clearance) return;
  const share = ratio(distance - clearance, distance);
  if (lineIsClear(e.x, e.y, e.x + times(dx, share), e.y + times(dy, share), mask)) return;

  const goal = cellAt(x, y);
  if (chooseWaypoint(e, goal, mask)) {
    e.route = Route.Via;
  } else if (traits & Trait.Worker && leaveMineralPocket(e, goal, mask)) {
    planRoute(e, x, y, clearance, validFor);
    return;
  } else {
    // Walled out: go as far as the terrain allows, to meet the wall.
    e.route = Route.Blind;
    if (directionAt(e.x, e.y, goal, mask) === ARRIVED || !chooseWaypoint(e, goal, mask & ~Cell.Structure)) {
      e.wayX = x;
      e.wayY = y;
    }
  }
  const loopsToWaypoint = i32(ratio(length(e.wayX - e.x, e.wayY - e.y) - CELL, speedOf(e)));
  e.replanAt = game.loop + max(3, min(validFor, loopsToWaypoint));
}

function needsPlan(e: Entity): boolean {
  return e.route === Route.Unplanned || game.loop >= e.replanAt;
}

/** Heads for a point. True once the unit's centre is within `reach` of it. */
export function walkTo(e: Entity, x: i32, y: i32, reach: i32): boolean {
  if (within(x - e.x, y - e.y, reach)) return true;
  if (needsPlan(e)) planRoute(e, x, y, reach, REPLAN_LOOPS);
  if (e.route === Route.Direct) requestStep(e, x, y, true);
  else requestStep(e, e.wayX, e.wayY, true);
  return false;
}

/** Heads for an entity. True once their edges are within `reach`. */
export function approach(e: Entity, other: Entity, reach: i32): boolean {
  const apart = reach + e.radius + other.radius;
  if (within(other.x - e.x, other.y - e.y, apart)) return true;
  if (needsPlan(e)) planRoute(e, other.x, other.y, max(apart, typeOf(other).footprint * CLEARANCE), CHASE_REPLAN_LOOPS);
  if (e.route === Route.Direct) requestStepTowards(e, other, apart, true);
  else requestStep(e, e.wayX, e.wayY, true);
  return false;
}

export function hasGivenUp(e: Entity): boolean {
  return e.route === Route.Blind && e.crowding > GIVE_UP_LOOPS;
}
