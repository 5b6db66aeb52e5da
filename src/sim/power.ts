/** Pylon fields. */

import { POWER_RADIUS } from "../catalog/abilities.js";
import { NONE, UNITS } from "../catalog/catalog.js";
import { Trait } from "../catalog/ids.js";
import { within } from "../core/fixed.js";
import { firstIn, typeOf } from "./entities.js";
import { type Game, PLAYERS, Status } from "./game.js";
import { levelAt } from "./grid.js";
import { settleQueue } from "./queue.js";
import { wakeAt } from "./schedule.js";
import { findNear, slotBuffer } from "./spatial.js";

const SOURCE_LIST = UNITS.find((type) => type.traits & Trait.PowerSource)?.list ?? NONE;
const near = slotBuffer();

/** A field does not reach up a cliff. */
function covers(g: Game, source: number, x: number, y: number): boolean {
  return (
    within(g.x[source] - x, g.y[source] - y, POWER_RADIUS) &&
    g.status[source] === Status.Ready &&
    levelAt(g, x, y) <= levelAt(g, g.x[source], g.y[source])
  );
}

export function firstPowerSource(g: Game, player: number): number {
  return firstIn(g, player, SOURCE_LIST);
}

export function isPowered(g: Game, player: number, x: number, y: number): boolean {
  for (let source = firstPowerSource(g, player); source !== NONE; source = g.listNext[source]) {
    if (covers(g, source, x, y)) return true;
  }
  return false;
}

/** Whether a field that covers the point also touches a Warp Gate or a Nexus, finished or not. */
export function warpsInFast(g: Game, player: number, x: number, y: number): boolean {
  for (let source = firstPowerSource(g, player); source !== NONE; source = g.listNext[source]) {
    if (!covers(g, source, x, y)) continue;
    const count = findNear(g, player, g.x[source], g.y[source], POWER_RADIUS, near);
    for (let i = 0; i < count; i++) if (typeOf(g, near[i]).traits & Trait.SpeedsWarpIn) return true;
  }
  return false;
}

export function refreshPowerOf(g: Game, e: number): void {
  const powered = !(typeOf(g, e).traits & Trait.NeedsPower) || isPowered(g, e & 1, g.x[e], g.y[e]) ? 1 : 0;
  if (powered === g.powered[e]) return;
  if (g.status[e] === Status.Ready) settleQueue(g, e);
  g.powered[e] = powered;
  wakeAt(g, e, g.loop);
}

/** Call when one of a player's sources finishes or falls. */
export function refreshPower(g: Game, player: number): void {
  g.siteVersion[player]++;
  for (let e = player; e < g.slotEnd[0]; e += PLAYERS) {
    if (g.status[e] !== Status.Free && typeOf(g, e).traits & Trait.NeedsPower) refreshPowerOf(g, e);
  }
}
