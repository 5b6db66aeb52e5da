/** Bringing entities into the game, each with what it does on arrival. */

import { NONE, PRODUCT_COUNT, productOf, UNITS } from "../catalog/catalog.js";
import { Trait, type Unit, type Upgrade } from "../catalog/ids.js";
import { CELL, HALF_CELL, length } from "../core/fixed.js";
import { createEntity, markFinished, ownerOf, resolve, tagOf, typeOf } from "./entities.js";
import { type Game, LANES, Order, PLAYERS, Status } from "./game.js";
import { snap } from "./grid.js";
import { book, Ledger } from "./ledger.js";
import { gatherNearby } from "./mining.js";
import { stop } from "./orders.js";
import { geyserAt } from "./placement.js";
import { refreshPower, refreshPowerOf } from "./power.js";
import { settleQueue } from "./queue.js";
import { wakeAt } from "./schedule.js";
import { findNear, findSpot, slotBuffer, spot } from "./spatial.js";
import { applyUpgradeEffects } from "./stats.js";
import { stepOutside } from "./steering.js";
import { grownPart, WORK_PER_LOOP } from "./work.js";

const near = slotBuffer();

/** Moves units off ground that has just been blocked. Miners find their own way out. */
export function clearGround(g: Game, x: number, y: number, reach: number): void {
  for (let player = 0; player < PLAYERS; player++) {
    const count = findNear(g, player, x, y, reach, near);
    for (let i = 0; i < count; i++) {
      const e = near[i];
      if (!typeOf(g, e).footprint && g.status[e] !== Status.Inside && g.order[e] !== Order.Gather) stepOutside(g, e);
    }
  }
}

function create(g: Game, player: number, unit: Unit, x: number, y: number, status: Status): number {
  const e = createEntity(g, player, unit, x, y, status);
  const type = UNITS[unit];
  if (!type.footprint) return e;
  if (type.traits & Trait.GasMine) {
    g.subject[e] = geyserAt(g, x, y);
    g.resourceMine[g.subject[e]] = tagOf(g, e);
  }
  refreshPowerOf(g, e);
  clearGround(g, x, y, type.footprint * CELL);
  return e;
}

/** Starts a building, a warp-in, a merge or a MULE's fall, which is paid for already. */
export function spawnUnfinished(g: Game, player: number, unit: Unit, x: number, y: number, loops: number): number {
  const e = create(g, player, unit, x, y, Status.Unfinished);
  const work = loops * WORK_PER_LOOP;
  g.work[e * LANES] = g.fullWork[e] = work;
  g.settledAt[e] = g.loop;
  g.hp[e] = grownPart(g.hp[e], work, work);
  g.shields[e] = grownPart(g.shields[e], work, work);
  return e;
}

export function finish(g: Game, e: number): void {
  const { traits } = typeOf(g, e);
  const parent = resolve(g, g.partner[e]);
  if (parent !== NONE) {
    settleQueue(g, parent);
    wakeAt(g, parent, g.loop);
  }
  markFinished(g, e);
  const builder = resolve(g, g.target[e]);
  g.target[e] = 0;
  if (builder !== NONE) stop(g, builder);
  if (traits & Trait.PowerSource) refreshPower(g, ownerOf(e));
  if (traits & Trait.Temporary) gatherNearby(g, e);
}

/** Brings a unit out of a building, on the side that faces (x, y). `NONE` if there is no room. */
export function spawnBeside(g: Game, building: number, unit: Unit, x: number, y: number): number {
  const { radius, traits } = UNITS[unit];
  const player = ownerOf(building);
  if (traits & Trait.Flying) return create(g, player, unit, g.x[building], g.y[building], Status.Ready);
  if (!findSpotBeside(g, building, radius, x, y)) return NONE;
  return create(g, player, unit, spot.x, spot.y, Status.Ready);
}

export function findSpotBeside(g: Game, building: number, radius: number, x: number, y: number): boolean {
  const dx = x - g.x[building];
  const dy = y - g.y[building];
  // Starting just inside the footprint keeps the search on the building's own level.
  const share = (typeOf(g, building).footprint * HALF_CELL - 1) / Math.max(1, length(dx, dy));
  return findSpot(g, g.x[building] + ((dx * share) | 0), g.y[building] + ((dy * share) | 0), radius, NONE);
}

/** Puts a finished entity on the map for free, as near (x, y) as there is room. For starts and scenarios. */
export function grantEntity(g: Game, player: number, unit: Unit, x: number, y: number): number {
  const type = UNITS[unit];
  book(g, player, Ledger.Granted, type.minerals, type.gas);
  if (type.footprint) {
    const e = create(g, player, unit, snap(x, type.footprint), snap(y, type.footprint), Status.Ready);
    if (type.traits & Trait.PowerSource) refreshPower(g, player);
    return e;
  }
  const moved = !(type.traits & Trait.Flying) && findSpot(g, x, y, type.radius, NONE);
  return create(g, player, unit, moved ? spot.x : x, moved ? spot.y : y, Status.Ready);
}

export function finishResearch(g: Game, player: number, upgrade: Upgrade): void {
  g.finished[player * PRODUCT_COUNT + productOf(upgrade).id] = 1;
  applyUpgradeEffects(g, player, upgrade);
}

export function grantUpgrade(g: Game, player: number, upgrade: Upgrade): void {
  book(g, player, Ledger.Granted, productOf(upgrade).minerals, productOf(upgrade).gas);
  finishResearch(g, player, upgrade);
}
