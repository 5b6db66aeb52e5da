/** A worker walks to a site and starts a building, which then rises, by itself or with the worker beside it. */

import { NONE, PRODUCTS, UNITS, type UnitType } from "../catalog/catalog.js";
import { HALF_CELL } from "../core/fixed.js";
import { addPending, claim, hasFreeSlot, ownerOf, resolve, tagOf } from "./entities.js";
import { type Game, LANES, Order, Status } from "./game.js";
import { pay } from "./ledger.js";
import { setOrder, stop } from "./orders.js";
import { ADD_ON_X, ADD_ON_Y, checkSite, enemyIsOnSite } from "./placement.js";
import { checkRequirements } from "./purchases.js";
import { awakeUnfinished, beforeNextBeat, wakeAt } from "./schedule.js";
import { finish, spawnUnfinished } from "./spawn.js";
import { approach, hasGivenUp, walkTo } from "./steering.js";
import { isRising, loopsFor, needsBuilder, settleProgress } from "./work.js";

/** How near a building's edge a worker must be to start it or to work on it. */
const WORK_REACH = HALF_CELL;

/** Pays for a building and sends the worker. Any other order before it arrives gives the price back. */
export function planBuilding(g: Game, e: number, type: UnitType, x: number, y: number): void {
  setOrder(g, e, Order.Build, 0, x, y);
  g.subject[e] = type.id;
  pay(g, ownerOf(e), PRODUCTS[type.id]);
  addPending(g, ownerOf(e), type.id, 1);
  claim(g, ownerOf(e), type, x, y, true);
}

export function walkToSite(g: Game, e: number): void {
  const type = UNITS[g.subject[e]];
  const x = g.goalX[e];
  const y = g.goalY[e];
  if (!walkTo(g, e, x, y, type.radius + g.radius[e] + WORK_REACH)) {
    if (hasGivenUp(g, e)) stop(g, e);
    return;
  }
  const player = ownerOf(e);
  stop(g, e);
  if (
    !hasFreeSlot(g, player) ||
    checkRequirements(g, player, PRODUCTS[type.id]) ||
    checkSite(g, player, type, x, y) ||
    enemyIsOnSite(g, player, x, y, type.footprint, false)
  ) {
    return;
  }
  pay(g, player, PRODUCTS[type.id]);
  const site = spawnUnfinished(g, player, type.id, x, y, PRODUCTS[type.id].loops);
  if (!needsBuilder(g, site)) return;
  resumeConstruction(g, e, site);
  g.target[site] = tagOf(g, e);
}

export function resumeConstruction(g: Game, e: number, site: number): void {
  setOrder(g, e, Order.Construct, tagOf(g, site), g.x[site], g.y[site]);
}

export function construct(g: Game, e: number): void {
  const site = resolve(g, g.target[e]);
  if (site !== NONE && g.target[site] === tagOf(g, e)) return;
  if (site === NONE || g.status[site] !== Status.Unfinished || g.target[site] !== 0 || hasGivenUp(g, e)) {
    stop(g, e);
  } else if (approach(g, e, site, WORK_REACH)) {
    settleProgress(g, site);
    g.target[site] = tagOf(g, e);
    wakeAt(g, site, g.loop);
  }
}

export function startAddOn(g: Game, parent: number, type: UnitType): void {
  const player = ownerOf(parent);
  pay(g, player, PRODUCTS[type.id]);
  const loops = PRODUCTS[type.id].loops;
  const addOn = spawnUnfinished(g, player, type.id, g.x[parent] + ADD_ON_X, g.y[parent] + ADD_ON_Y, loops);
  g.partner[addOn] = tagOf(g, parent);
  g.partner[parent] = tagOf(g, addOn);
}

export function advanceUnfinished(g: Game): void {
  for (let i = 0; i < awakeUnfinished.count; i++) {
    const e = awakeUnfinished.slots[i];
    settleProgress(g, e);
    const left = g.work[e * LANES];
    if (left === 0) finish(g, e);
    else if (isRising(g, e)) wakeAt(g, e, Math.min(beforeNextBeat(g), g.loop + loopsFor(g, e, left)));
  }
}
