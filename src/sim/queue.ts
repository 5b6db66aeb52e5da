/** Each building's own queue. Its first order is active, or its first two with a Reactor. */
import { NONE, PRODUCTS, type Product } from "../catalog/catalog.js";
import { CANCELLED_BUILDING_REFUND, QUEUE_LENGTH, REACTOR_QUEUE_LENGTH } from "../catalog/economy.js";
import { Trait } from "../catalog/ids.js";
import { addPending, ownerOf, resolve, typeOf } from "./entities.js";
import { type Game, LANES, Status } from "./game.js";
import { chargeFee, pay, refund } from "./ledger.js";
import { wakeAt } from "./schedule.js";
import { workSinceSettled } from "./work.js";

/** A lane's work once it is all done, since 0 means that it has not started. */
export const DONE = -1;

export function hasAddOn(g: Game, e: number, trait: Trait): boolean {
  if (g.partner[e] === 0) return false;
  const addOn = resolve(g, g.partner[e]);
  return addOn !== NONE && g.status[addOn] === Status.Ready && (typeOf(g, addOn).traits & trait) !== 0;
}

export function laneCount(g: Game, e: number): number {
  return hasAddOn(g, e, Trait.Reactor) ? LANES : 1;
}

export function queueCapacity(g: Game, e: number): number {
  return hasAddOn(g, e, Trait.Reactor) ? REACTOR_QUEUE_LENGTH : QUEUE_LENGTH;
}

export function queuedProduct(g: Game, e: number, position: number): Product {
  return PRODUCTS[g.queue[e * REACTOR_QUEUE_LENGTH + position]];
}

export function holdsSupply(g: Game, e: number, position: number): boolean {
  return g.setup.rules.reservesSupplyWhenQueued || (position < LANES && g.work[e * LANES + position] !== 0);
}

/** Brings a building's work up to now. Call it before anything that changes how fast it works. */
export function settleQueue(g: Game, e: number): void {
  const done = g.powered[e] ? workSinceSettled(g, e) : 0;
  g.settledAt[e] = g.loop;
  for (let lane = e * LANES; lane < e * LANES + laneCount(g, e); lane++) {
    if (g.work[lane] > 0) g.work[lane] = g.work[lane] > done ? g.work[lane] - done : DONE;
  }
}

export function enqueue(g: Game, e: number, product: Product): void {
  const player = ownerOf(e);
  pay(g, player, product);
  addPending(g, player, product.id, 1);
  if (g.setup.rules.reservesSupplyWhenQueued) g.supplyUsed[player] += product.supply;
  g.queue[e * REACTOR_QUEUE_LENGTH + g.queueLength[e]++] = product.id;
  wakeAt(g, e, g.loop);
}

/** Takes an order out of the queue, and frees the supply that it held. */
export function dequeue(g: Game, e: number, position: number): Product {
  const product = queuedProduct(g, e, position);
  addPending(g, ownerOf(e), product.id, -1);
  if (holdsSupply(g, e, position)) g.supplyUsed[ownerOf(e)] -= product.supply;
  const first = e * REACTOR_QUEUE_LENGTH;
  g.queue.copyWithin(first + position, first + position + 1, first + g.queueLength[e]--);
  for (let lane = position; lane < LANES; lane++) {
    g.work[e * LANES + lane] = lane + 1 < LANES ? g.work[e * LANES + lane + 1] : 0;
  }
  return product;
}

/** Gives back all of a unit's or an upgrade's price, and most of a building's. */
export function refundCancelled(g: Game, player: number, product: Product): void {
  refund(g, player, product);
  if (product.how === "train" || product.how === "research") return;
  const kept = 1 - CANCELLED_BUILDING_REFUND;
  chargeFee(g, player, Math.floor(product.minerals * kept), Math.floor(product.gas * kept));
}

export function cancelQueued(g: Game, e: number, position: number): void {
  settleQueue(g, e);
  refundCancelled(g, ownerOf(e), dequeue(g, e, position));
  wakeAt(g, e, g.loop);
}
