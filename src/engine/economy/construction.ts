/** A worker walks to a site and starts a building, which then goes up by itself or with the worker beside it. */
import { Trait } from "../../catalog/kinds.js";
import { HALF_CELL } from "../../core/fixed.js";
import { remove } from "../combat/deaths.js";
import { approach, hasGivenUp, walkTo } from "../movement/steering.js";
import { setOrder, stop } from "../orders/orders.js";
import { products, UnitType, unitTypes } from "../state/catalog.js";
import { addPending, hasFreeSlot } from "../state/counts.js";
import { claim } from "../state/entities.js";
import { Entity } from "../state/entity.js";
import { ADD_ON_X, ADD_ON_Y, Ledger, Order, Status } from "../state/enums.js";
import { game, resolve, typeOf } from "../state/game.js";
import { awakeUnfinished, beforeNextUpdate, wakeAt } from "../state/schedule.js";
import { pay, recordPrice } from "./ledger.js";
import { checkSite, enemyIsOnSite } from "./placement.js";
import { checkRequirements } from "./purchases.js";
import { finish, spawnUnfinished } from "./spawning.js";
import { isProgressing, loopsFor, needsBuilder, settleProgress } from "./work.js";

/** How near a building's edge a worker must be to start it or to work on it. */
const WORK_REACH = HALF_CELL;

/** Pays for a building and sends the worker. Any other order before it arrives gives the price back. */
export function planBuilding(e: Entity, type: UnitType, x: i32, y: i32): void {
  setOrder(e, Order.Build, 0, x, y);
  e.subject = type.id;
  pay(e.owner, products.at(type.id));
  addPending(e.owner, type.id, 1);
  claim(e.owner, type, x, y, true);
}

export function resumeConstruction(e: Entity, site: Entity): void {
  setOrder(e, Order.Construct, site.tag, site.x, site.y);
}

export function walkToSite(e: Entity): void {
  const type = unitTypes.at(e.subject);
  const product = products.at(e.subject);
  const x = e.goalX;
  const y = e.goalY;
  if (!walkTo(e, x, y, type.radius + e.radius + WORK_REACH)) {
    if (hasGivenUp(e)) stop(e);
    return;
  }
  stop(e);
  if (!hasFreeSlot(e.owner) || checkRequirements(e.owner, product) || checkSite(e.owner, type, x, y)) return;
  if (enemyIsOnSite(e.owner, x, y, type.footprint, false)) return;
  pay(e.owner, product);
  const site = spawnUnfinished(e.owner, type, x, y, product.loops);
  if (type.traits & Trait.ConsumesBuilder) {
    recordPrice(e.owner, Ledger.Fees, typeOf(e));
    remove(e);
  } else if (needsBuilder(site)) {
    resumeConstruction(e, site);
    site.builder = e.tag;
  }
}

export function construct(e: Entity): void {
  const site = resolve(e.target);
  if (site !== null && site.builder === e.tag) return;
  if (site === null || site.status !== Status.Unfinished || site.builder !== 0 || hasGivenUp(e)) {
    stop(e);
  } else if (approach(e, site, WORK_REACH)) {
    settleProgress(site);
    site.builder = e.tag;
    wakeAt(site, game.loop);
  }
}

export function startAddOn(building: Entity, type: UnitType): void {
  const product = products.at(type.id);
  pay(building.owner, product);
  const addOn = spawnUnfinished(building.owner, type, building.x + ADD_ON_X, building.y + ADD_ON_Y, product.loops);
  addOn.attached = building.tag;
  building.attached = addOn.tag;
}

export function advanceUnfinished(): void {
  for (let i = 0; i < awakeUnfinished.count; i++) {
    const e = awakeUnfinished.at(i);
    settleProgress(e);
    if (e.workLeft === 0) finish(e);
    else if (isProgressing(e)) wakeAt(e, min(beforeNextUpdate(), game.loop + loopsFor(e, e.workLeft)));
  }
}
