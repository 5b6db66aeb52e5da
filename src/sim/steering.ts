/** Where a unit that wants to get somewhere heads in this tick. `movement.ts` then takes the step. */

import { NONE } from "../catalog/catalog.js";
import { Trait } from "../catalog/ids.js";
import { CELL, CELL_SHIFT, HALF_CELL, length, within } from "../core/fixed.js";
import { Cell, obstaclesFor } from "./cell.js";
import { typeOf } from "./entities.js";
import { ARRIVED, UNKNOWN } from "./flow-fields.js";
import type { Game } from "./game.js";
import { cellAt, lineIsClear } from "./grid.js";
import { baseNear } from "./mining.js";
import { mayStep, requestStep } from "./movement.js";
import { Route } from "./orders.js";
import { findSpot, moveTo, spot } from "./spatial.js";
import { speedOf } from "./stats.js";

/** How many cells along the shortest way a unit looks for a straight cut. */
const LOOKAHEAD = 24;
const REPLAN_LOOPS = 64;
const CHASE_REPLAN_LOOPS = 12;
/** Loops of pushing against an obstacle after which a unit that cannot get there gives up. */
const PATIENCE = 48;
const POCKET_REACH = 10 * CELL;

const way = new Int32Array(LOOKAHEAD);

/** Moves a unit out of whatever now covers the cell that it stands in. */
export function stepOutside(g: Game, e: number): void {
  const { traits } = typeOf(g, e);
  if (traits & Trait.Flying || !(g.cells[cellAt(g, g.x[e], g.y[e])] & (obstaclesFor(traits) | Cell.ForceField))) return;
  if (findSpot(g, g.x[e], g.y[e], g.radius[e], e)) moveTo(g, e, spot.x, spot.y);
  g.route[e] = Route.Unplanned;
}

/** Sets the farthest waypoint in plain view along the shortest way, if there is a way. */
function chooseWaypoint(g: Game, e: number, goal: number, mask: number): boolean {
  let cell = cellAt(g, g.x[e], g.y[e]);
  const directions = g.flowFields.directions(cell, goal, mask);
  let steps = 0;
  while (steps < LOOKAHEAD && directions[cell] !== UNKNOWN && directions[cell] !== ARRIVED) {
    cell += g.flowFields.offsets[directions[cell]];
    way[steps++] = cell;
  }
  for (; steps > 0; steps = (steps * 5) >> 3) {
    g.wayX[e] = ((way[steps - 1] % g.width) << CELL_SHIFT) + HALF_CELL;
    g.wayY[e] = ((way[steps - 1] / g.width) << CELL_SHIFT) + HALF_CELL;
    if (steps === 1 || lineIsClear(g, g.x[e], g.y[e], g.wayX[e], g.wayY[e], mask)) return true;
  }
  return false;
}

/** A miner passes through patches, so it may be called away from a closed pocket behind one. It leaves the same way. */
function leaveMineralPocket(g: Game, e: number, goal: number, mask: number): boolean {
  const base = baseNear(g, g.x[e], g.y[e], POCKET_REACH);
  const isOpenFrom = (cell: number) => g.flowFields.directions(cell, goal, mask & ~Cell.Structure)[cell] !== UNKNOWN;
  if (base === NONE || isOpenFrom(cellAt(g, g.x[e], g.y[e]))) return false;
  const x = (g.x[e] + g.basePlaces[2 * base]) >> 1;
  const y = (g.y[e] + g.basePlaces[2 * base + 1]) >> 1;
  if (!findSpot(g, x, y, g.radius[e], e) || !isOpenFrom(cellAt(g, spot.x, spot.y))) return false;
  moveTo(g, e, spot.x, spot.y);
  return true;
}

/** `clearance` is how far short of the goal the ground must be open. */
function plan(g: Game, e: number, x: number, y: number, clearance: number, validFor: number): void {
  const { traits } = typeOf(g, e);
  g.route[e] = Route.Direct;
  g.replanAt[e] = g.loop + validFor;
  if (traits & Trait.Flying) return;
  const mask = obstaclesFor(traits);
  if (g.cells[cellAt(g, g.x[e], g.y[e])] & mask) {
    stepOutside(g, e);
    g.route[e] = Route.Direct;
  }
  const dx = x - g.x[e];
  const dy = y - g.y[e];
  const distance = length(dx, dy);
  if (distance <= clearance) return;
  const share = (distance - clearance) / distance;
  if (lineIsClear(g, g.x[e], g.y[e], g.x[e] + ((dx * share) | 0), g.y[e] + ((dy * share) | 0), mask)) return;

  const goal = cellAt(g, x, y);
  if (chooseWaypoint(g, e, goal, mask)) {
    g.route[e] = Route.Via;
  } else if (traits & Trait.Worker && leaveMineralPocket(g, e, goal, mask)) {
    plan(g, e, x, y, clearance, validFor);
    return;
  } else {
    // Walled out: go as far as the terrain allows, to meet the wall.
    g.route[e] = Route.Blind;
    const beside =
      g.flowFields.directions(cellAt(g, g.x[e], g.y[e]), goal, mask)[cellAt(g, g.x[e], g.y[e])] === ARRIVED;
    if (beside || !chooseWaypoint(g, e, goal, mask & ~Cell.Structure)) {
      g.wayX[e] = x;
      g.wayY[e] = y;
    }
  }
  const loopsToWaypoint = (length(g.wayX[e] - g.x[e], g.wayY[e] - g.y[e]) - CELL) / speedOf(g, e);
  g.replanAt[e] = g.loop + Math.max(3, Math.min(validFor, loopsToWaypoint | 0));
}

/** How far from its centre an entity's ground may be blocked. A building's corner is about 1.4 half-sides out. */
function clearanceOf(g: Game, e: number): number {
  return typeOf(g, e).footprint * 3072;
}

function needsPlan(g: Game, e: number): boolean {
  return g.route[e] === Route.Unplanned || g.loop >= g.replanAt[e];
}

/** Heads for a point. True once the unit's centre is within `reach` of it. */
export function walkTo(g: Game, e: number, x: number, y: number, reach: number): boolean {
  if (within(x - g.x[e], y - g.y[e], reach)) return true;
  if (!mayStep(g, e)) return false;
  if (needsPlan(g, e)) plan(g, e, x, y, reach, REPLAN_LOOPS);
  if (g.route[e] === Route.Direct) requestStep(e, x, y, NONE, 0, true);
  else requestStep(e, g.wayX[e], g.wayY[e], NONE, 0, true);
  return false;
}

/** Heads for an entity. True once their edges are within `reach`. */
export function approach(g: Game, e: number, other: number, reach: number): boolean {
  const apart = reach + g.radius[e] + g.radius[other];
  if (within(g.x[other] - g.x[e], g.y[other] - g.y[e], apart)) return true;
  if (!mayStep(g, e)) return false;
  if (needsPlan(g, e)) {
    plan(g, e, g.x[other], g.y[other], Math.max(apart, clearanceOf(g, other)), CHASE_REPLAN_LOOPS);
  }
  if (g.route[e] === Route.Direct) requestStep(e, 0, 0, other, apart, true);
  else requestStep(e, g.wayX[e], g.wayY[e], NONE, 0, true);
  return false;
}

export function hasGivenUp(g: Game, e: number): boolean {
  return g.route[e] === Route.Blind && g.crowding[e] > PATIENCE;
}
