/** An entity's production queue. Its first order is active, or its first two with a Reactor. */
import { Condition, Making, Trait } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { figures, Product, products, unitTypes } from "../state/catalog.js";
import { addPending } from "../state/counts.js";
import { changeType } from "../state/entities.js";
import { Entity, queueEntry } from "../state/entity.js";
import { LANES, Status, WORK_PER_LOOP } from "../state/enums.js";
import { game, playerOf, resolve, setup, typeOf } from "../state/game.js";
import { times } from "../state/math.js";
import { wakeAt } from "../state/schedule.js";
import { chargeFee, pay, refund } from "./ledger.js";
import { shareDone, workSinceSettled } from "./work.js";

/** An order's work once it is all done, since 0 means that it has not started. */
export const DONE = -1;

export function hasAddOn(e: Entity, trait: i32): boolean {
  const addOn = resolve(e.attached);
  return addOn !== null && addOn.status === Status.Ready && (typeOf(addOn).traits & trait) !== 0;
}

export function laneCount(e: Entity): i32 {
  return hasAddOn(e, Trait.Reactor) ? LANES : 1;
}

export function queueCapacity(e: Entity): i32 {
  return hasAddOn(e, Trait.Reactor) ? figures.reactorQueueLength : figures.queueLength;
}

export function queuedProduct(e: Entity, position: i32): Product {
  return products.at(queueEntry(e, position).product);
}

export function queuedCount(e: Entity, product: Product): i32 {
  let count = 0;
  for (let i = 0; i < e.queueLength; i++) count += i32(queueEntry(e, i).product === product.id);
  return count;
}

/** Whether it hatches from a larva, so that a town hall takes the order too. */
export function comesFromLarva(product: Product): boolean {
  return product.via !== NONE && (unitTypes.at(product.maker).conditions & Condition.Immature) !== 0;
}

export function isMorphing(e: Entity): boolean {
  return e.queueLength > 0 && queuedProduct(e, 0).how === Making.morph;
}

export function holdsSupply(e: Entity, position: i32): boolean {
  return setup.reservesSupplyWhenQueued || queueEntry(e, position).work !== 0;
}

/** From 0 to under 1. */
export function queueProgress(e: Entity, position: i32): f64 {
  const work = queueEntry(e, position).work;
  if (work === 0) return 0;
  return shareDone(e, work, queuedProduct(e, position).loops * WORK_PER_LOOP, e.powered && position < laneCount(e));
}

function lessWork(work: i32, done: i32): i32 {
  if (work <= 0) return work;
  return work > done ? work - done : DONE;
}

/** Brings an entity's work up to now. Call it before anything that changes how fast it works. */
export function settleQueue(e: Entity): void {
  const done = e.powered ? workSinceSettled(e) : 0;
  e.settledAt = game.loop;
  e.warpWork = lessWork(e.warpWork, done);
  for (let lane = 0; lane < laneCount(e); lane++) queueEntry(e, lane).work = lessWork(queueEntry(e, lane).work, done);
}

export function enqueue(e: Entity, product: Product): void {
  pay(e.owner, product);
  addPending(e.owner, product.id, 1);
  if (setup.reservesSupplyWhenQueued) playerOf(e).supplyUsed += product.supply;
  queueEntry(e, e.queueLength).product = product.id;
  e.queueLength++;
  if (product.via !== NONE) changeType(e, unitTypes.at(product.via));
  wakeAt(e, game.loop);
}

/** Takes an order out of the queue, and frees the supply that it held. */
export function dequeue(e: Entity, position: i32): Product {
  const product = queuedProduct(e, position);
  addPending(e.owner, product.id, -1);
  if (holdsSupply(e, position)) playerOf(e).supplyUsed -= product.supply;
  e.queueLength--;
  for (let i = position; i < e.queueLength; i++) {
    queueEntry(e, i).product = queueEntry(e, i + 1).product;
    queueEntry(e, i).work = queueEntry(e, i + 1).work;
  }
  queueEntry(e, e.queueLength).work = 0;
  return product;
}

/** Gives back all of a new unit's or an upgrade's price, and most of a building's or of a grown unit's morph. */
export function refundCancelled(player: i32, product: Product): void {
  refund(player, product);
  if (product.how === Making.research || product.how === Making.train || comesFromLarva(product)) return;
  const kept = 1 - figures.cancelledBuildingRefund;
  chargeFee(player, times(product.minerals, kept), times(product.gas, kept));
}

export function cancelQueued(e: Entity, position: i32): void {
  settleQueue(e);
  const product = dequeue(e, position);
  refundCancelled(e.owner, product);
  if (product.via !== NONE) changeType(e, unitTypes.at(product.maker));
  wakeAt(e, game.loop);
}

/** Sets one end of the link between a building and its add-on. */
export function setAttached(e: Entity, tag: i32): void {
  if (e.status !== Status.Unfinished) settleQueue(e);
  e.attached = tag;
  wakeAt(e, game.loop);
}

export function detach(e: Entity): void {
  const other = resolve(e.attached);
  if (other !== null) setAttached(other, 0);
  setAttached(e, 0);
}

export function attach(building: Entity, addOn: Entity): void {
  setAttached(addOn, building.tag);
  setAttached(building, addOn.tag);
}
