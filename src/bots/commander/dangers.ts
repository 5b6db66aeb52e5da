/** With the skill `dodge`, fighters step out of the enemy's spells that they can see. */

import { AREAS } from "../../catalog/abilities.js";
import { Area } from "../../catalog/ids.js";
import { CELL, length } from "../../core/fixed.js";
import { ownerOf, seesArea, typeOf } from "../../game/index.js";
import type { Commander } from "./commander.js";
import type { Point } from "./map-analysis.js";
import { insideMap } from "./territory.js";

const HARMFUL: readonly number[] = [Area.CorrosiveBile, Area.Storm, Area.Nuke];
const MARGIN = CELL / 2;

export interface Danger extends Point {
  readonly radius: number;
}

export function findDangers({ g, player }: Commander): Danger[] {
  const dangers: Danger[] = [];
  for (let i = 0; i < g.areaCount; i++) {
    if (!HARMFUL.includes(g.areaType(i)) || ownerOf(g.areaSource(i)) === player || !seesArea(g, player, i)) continue;
    dangers.push({ x: g.areaX(i), y: g.areaY(i), radius: AREAS[g.areaType(i)].radius });
  }
  return dangers;
}

/** True if the unit is in one, and so has been sent out of it. */
export function leavesDanger(c: Commander, e: number, dangers: readonly Danger[]): boolean {
  const { g } = c;
  if (typeOf(g, e).speed === 0) return false;
  for (const { x, y, radius } of dangers) {
    const safe = radius + g.radius(e) + MARGIN;
    // One that stands on the very centre leaves towards its own main.
    const from = g.x(e) === x && g.y(e) === y ? c.terrain.halls[c.terrain.expansions[0]] : { x: g.x(e), y: g.y(e) };
    if (length(g.x(e) - x, g.y(e) - y) >= safe) continue;
    const scale = (safe + CELL) / Math.max(1, length(from.x - x, from.y - y));
    const goal = insideMap(c, x + (from.x - x) * scale, y + (from.y - y) * scale);
    c.send(e, "move", goal.x, goal.y);
    return true;
  }
  return false;
}
