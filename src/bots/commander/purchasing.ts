/** Turns "make one of these" into an intent, by choosing the building, the worker and the place. */

import { MAX_SUPPLY } from "../../catalog/figures.js";
import { Unit, type UnitName, type UpgradeName } from "../../catalog/ids.js";
import { List, Trait } from "../../catalog/kinds.js";
import type { Product } from "../../catalog/products.js";
import { UNITS } from "../../catalog/units.js";
import { CELL, length, NEVER, NONE } from "../../core/fixed.js";
import {
  type CheckResult,
  checkProducer,
  checkPurchase,
  checkWarpGate,
  finishedCount,
  firstIn,
  firstPowerSource,
  hasAddOn,
  isWarpGate,
  laneCount,
  pendingCount,
  Status,
  warpsInFast,
} from "../../game/index.js";
import type { Commander } from "./commander.js";
import { listed } from "./lists.js";
import { isUnitMorph } from "./roles.js";
import { findSite } from "./sites.js";
import { rallyPoint } from "./territory.js";
import { hasFreeWorker, pickWorker } from "./workers.js";

/** A slow warp-in is worth about this much walking. */
const SLOW_WARP_PENALTY = 24 * CELL;

/** A larva, or the unit to morph: by preference one with no enemy near. */
function pickSource(c: Commander, product: Product): number {
  const { g } = c;
  let fallback = NONE;
  for (let e = firstIn(g, c.player, UNITS[product.maker].list); e !== NONE; e = g.listNext(e)) {
    if (g.type(e) !== product.maker || checkProducer(g, e, product)) continue;
    if (!g.alert(e)) return e;
    fallback = e;
  }
  return fallback;
}

/** The building that would start it soonest, leaving Tech Labs to what needs them. `NONE` if none can. */
export function pickProducer(c: Commander, product: Product): number {
  if (isUnitMorph(product)) return pickSource(c, product);
  const { g } = c;
  let best = NONE;
  let bestWait = NEVER;
  for (let e = firstIn(g, c.player, UNITS[product.maker].list); e !== NONE; e = g.listNext(e)) {
    if (isWarpGate(g, e) && !checkWarpGate(g, e, product)) return e;
    if (checkProducer(g, e, product)) continue;
    const wait = 2 * Math.floor(g.queueLength(e) / laneCount(g, e)) + (hasAddOn(g, e, Trait.TechLab) ? 1 : 0);
    if (wait < bestWait) {
      best = e;
      bestWait = wait;
    }
  }
  return best;
}

export function plannedSupply(c: Commander): number {
  const { supply, townHall } = c.race;
  const coming = (unit: number) => pendingCount(c.g, c.player, unit) * UNITS[unit].supplyProvided;
  return c.g.supplyProvided(c.player) + coming(supply) + coming(townHall);
}

/** Whether it could be ordered, given the money. */
export function checkCanProduce(c: Commander, product: Product): CheckResult {
  if (product.how !== "build") return pickProducer(c, product) === NONE ? "NoProducer" : null;
  const type = UNITS[product.id];
  // A Pylon also gives power, so only a Depot is ever pointless.
  const isPointless =
    product.id === c.race.supply && !(type.traits & Trait.PowerSource) && plannedSupply(c) >= MAX_SUPPLY;
  if (isPointless) return "AlreadyDoing";
  if (!findSite(c, type)) return "NoSite";
  return hasFreeWorker(c) ? null : "NoUnits";
}

export function checkBuy(c: Commander, product: Product): CheckResult {
  return checkPurchase(c.g, c.player, product) ?? checkCanProduce(c, product);
}

function pickWarpSource(c: Commander): number {
  const { g } = c;
  const rally = rallyPoint(c);
  let best = NONE;
  let bestCost = NEVER;
  for (let e = firstPowerSource(g, c.player); e !== NONE; e = g.listNext(e)) {
    const distance = length(g.x(e) - rally.x, g.y(e) - rally.y);
    if (g.status(e) !== Status.Ready || distance >= bestCost) continue;
    const cost = distance + (warpsInFast(g, c.player, g.x(e), g.y(e)) ? 0 : SLOW_WARP_PENALTY);
    if (cost < bestCost) {
      best = e;
      bestCost = cost;
    }
  }
  if (finishedCount(g, c.player, Unit.WarpPrismPhasing) === 0 || !(c.isAttacking || best === NONE)) return best;
  return listed(c, List.Army).find((e) => g.type(e) === Unit.WarpPrismPhasing) ?? best;
}

/** Call only when `checkBuy` accepts. */
export function buy(c: Commander, product: Product): CheckResult {
  const { g } = c;
  const type = product.name as UnitName;
  if (product.how === "build") {
    const x = c.siteX[product.id];
    const y = c.siteY[product.id];
    return c.submit({ kind: "build", unit: g.tag(pickWorker(c, x, y)), type, x: x / CELL, y: y / CELL });
  }
  const producer = pickProducer(c, product);
  const building = g.tag(producer);
  if (isWarpGate(g, producer)) {
    const source = pickWarpSource(c);
    return c.submit({ kind: "warpIn", building, type, x: g.x(source) / CELL, y: g.y(source) / CELL });
  }
  if (product.how === "research") return c.submit({ kind: "research", building, type: product.name as UpgradeName });
  return c.submit({ kind: product.how ?? "train", building, type });
}
