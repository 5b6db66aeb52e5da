/** Where a building may go. */

import { NONE, UNITS, type UnitType } from "../catalog/catalog.js";
import { Trait } from "../catalog/ids.js";
import { CELL, HALF_CELL } from "../core/fixed.js";
import { hallClearsResource } from "../maps/game-map.js";
import { Cell } from "./cell.js";
import { enemyOf, typeOf } from "./entities.js";
import { type Game, Status } from "./game.js";
import { footprintBits } from "./grid.js";
import { firstMemory } from "./memory.js";
import { isPowered } from "./power.js";
import type { CheckResult } from "./refusal.js";
import { findNear, slotBuffer } from "./spatial.js";

/** From a building's centre to its add-on's. */
export const ADD_ON_X = 5 * HALF_CELL;
export const ADD_ON_Y = -HALF_CELL;

const near = slotBuffer();

export function geyserAt(g: Game, x: number, y: number): number {
  const { resources } = g.setup.map;
  for (let resource = 0; resource < resources.length; resource++) {
    if (g.resourceX[resource] === x && g.resourceY[resource] === y && resources[resource].kind === "gas") {
      return resource;
    }
  }
  return NONE;
}

function overlaps(dx: number, dy: number, reach: number): boolean {
  return Math.abs(dx) < reach && Math.abs(dy) < reach;
}

function overlapsRemembered(g: Game, player: number, x: number, y: number, side: number): boolean {
  const first = firstMemory(g, player);
  for (let i = first; i < first + g.memoryCount[player]; i++) {
    const reach = (side + UNITS[g.memoryType[i]].footprint) * HALF_CELL;
    if (overlaps(g.memoryX[i] - x, g.memoryY[i] - y, reach)) return true;
  }
  return false;
}

function crowdsResources(g: Game, x: number, y: number): boolean {
  const { resources } = g.setup.map;
  for (let i = 0; i < resources.length; i++) {
    const present = g.resourceLeft[i] > 0 || resources[i].kind === "gas";
    if (present && !hallClearsResource(x / CELL, y / CELL, resources[i])) return true;
  }
  return false;
}

/** Checks a snapped site by what `player` knows. What it does not know stops the worker when it gets there. */
export function checkSite(g: Game, player: number, type: UnitType, x: number, y: number): CheckResult {
  const bits = footprintBits(g, x, y, type.footprint);
  if (bits & (Cell.Claim << player)) return "SiteBlocked";
  if (type.traits & Trait.GasMine) {
    if (geyserAt(g, x, y) === NONE) return "InvalidTarget";
  } else if (bits & (Cell.Terrain | Cell.Resource | Cell.Unbuildable)) {
    return "SiteBlocked";
  }
  if (type.traits & Trait.NeedsPower && !isPowered(g, player, x, y)) return "Unpowered";
  if (overlapsRemembered(g, player, x, y, type.footprint)) return "SiteBlocked";
  return type.traits & Trait.TownHall && crowdsResources(g, x, y) ? "TooCloseToResources" : null;
}

/**
 * Whether an enemy building or ground unit stands on a site. A check of an intent must pass `onlySeen`, since its
 * answer would give a hidden unit away; one that it misses is pushed aside.
 */
export function enemyIsOnSite(g: Game, player: number, x: number, y: number, side: number, onlySeen: boolean): boolean {
  const count = findNear(g, enemyOf(player), x, y, side * CELL, near);
  for (let i = 0; i < count; i++) {
    const e = near[i];
    const type = typeOf(g, e);
    if (type.traits & (Trait.Flying | Trait.Intangible) || g.status[e] === Status.Inside) continue;
    if (onlySeen && !g.seen[e] && !type.footprint) continue;
    if (overlaps(g.x[e] - x, g.y[e] - y, (side + type.footprint) * HALF_CELL)) return true;
  }
  return false;
}
