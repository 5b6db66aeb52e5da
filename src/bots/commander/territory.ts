/** The bases that a player holds, and those that it knows the enemy to hold. */

import { List, Trait } from "../../catalog/kinds.js";
import { UNITS } from "../../catalog/units.js";
import { CELL, clamp, NONE, within } from "../../core/fixed.js";
import { baseNear, firstIn, firstMemory, sectorAt, sectorVisitedAt } from "../../game/index.js";
import type { Commander } from "./commander.js";
import { entranceOf } from "./entrances.js";
import type { Point } from "./map-analysis.js";

const HALL_TOLERANCE = 6 * CELL;
const MINERAL_LINE_SHARE = 0.75;

/** The nearest point to which a unit can be sent. */
export function insideMap({ g }: Commander, x: number, y: number): Point {
  const along = (at: number, cells: number) => clamp(Math.round(at), CELL, (cells - 1) * CELL - 1);
  return { x: along(x, g.width), y: along(y, g.height) };
}

/** The base that a town hall serves, or `NONE`. */
export function baseOf(c: Commander, hall: number): number {
  return baseNear(c.g, c.g.x(hall), c.g.y(hall), HALL_TOLERANCE);
}

/** One bit for each base with one of the player's town halls, finished or not. */
export function heldBases(c: Commander): number {
  let held = 0;
  for (let hall = firstIn(c.g, c.player, List.TownHalls); hall !== NONE; hall = c.g.listNext(hall)) {
    const base = baseOf(c, hall);
    if (base !== NONE) held |= 1 << base;
  }
  return held;
}

export function patchesLeft(c: Commander, base: number): number {
  const { resources } = c.g.setup.map.bases[base];
  let patches = 0;
  for (let i = 0; i < resources.length; i++) {
    if (c.g.resourceLeft(resources[i]) > 0 && !c.g.isGeyser(resources[i])) patches++;
  }
  return patches;
}

export function mineralWorkers(c: Commander, base: number): number {
  const { resources } = c.g.setup.map.bases[base];
  let workers = 0;
  for (let i = 0; i < resources.length; i++) {
    if (!c.g.isGeyser(resources[i])) workers += c.g.resourceWorkers(resources[i]);
  }
  return workers;
}

export function gasWorkers({ g, player, race }: Commander): number {
  let count = 0;
  for (let mine = firstIn(g, player, UNITS[race.gasMine].list); mine !== NONE; mine = g.listNext(mine)) {
    count += g.resourceWorkers(g.geyser(mine));
  }
  return count;
}

/** Where a base's workers are, between its town hall and its patches. */
export function mineralLine({ g, terrain }: Commander, base: number): Point {
  const hall = terrain.halls[base];
  const patches = g.setup.map.bases[base].resources.filter((i) => !g.isGeyser(i));
  const offset = (of: (patch: number) => number) =>
    ((MINERAL_LINE_SHARE * patches.reduce((sum, i) => sum + of(i), 0)) / Math.max(1, patches.length)) | 0;
  return { x: hall.x + offset((i) => g.resourceX(i) - hall.x), y: hall.y + offset((i) => g.resourceY(i) - hall.y) };
}

/** The natural while it is held, since it covers the main and is near the rest. Otherwise the innermost held base. */
export function frontBase(c: Commander): number {
  const { expansions } = c.terrain;
  const held = heldBases(c);
  if (expansions.length > 1 && held & (1 << expansions[1])) return expansions[1];
  for (let i = 0; i < expansions.length; i++) if (held & (1 << expansions[i])) return expansions[i];
  return expansions[0];
}

export function rallyPoint(c: Commander): Point {
  return c.skills.guard ? entranceOf(c, frontBase(c)).post : c.terrain.fronts[frontBase(c)];
}

export function loopsSinceVisit(c: Commander, { x, y }: Point): number {
  return c.g.loop - sectorVisitedAt(c.g, sectorAt(c.g, c.player, x, y));
}

export function remembersEnemyHall(c: Commander, base: number): boolean {
  const { g } = c;
  const { x, y } = c.terrain.halls[base];
  const first = firstMemory(g, c.player);
  for (let i = first; i < first + g.memoryCount(c.player); i++) {
    const isHall = UNITS[g.memoryType(i)].traits & Trait.TownHall;
    if (isHall && within(g.memoryX(i) - x, g.memoryY(i) - y, HALL_TOLERANCE)) return true;
  }
  return false;
}
