/** Units inside a Bunker, a transport or a Nydus. */
import { Condition, Trait } from "../../catalog/kinds.js";
import { HALF_CELL, NONE } from "../../core/fixed.js";
import { hasRally, sendToRally } from "../economy/rally.js";
import { findSpotBeside } from "../economy/spawning.js";
import { approach, hasGivenUp } from "../movement/steering.js";
import { enter, leave } from "../orders/inside.js";
import { clearQueuedOrders } from "../orders/order-queue.js";
import { setOrder, stop } from "../orders/orders.js";
import { endBuffsThatGive } from "../state/buffs.js";
import { abilityTypes, Effect, effects, figures } from "../state/catalog.js";
import { isBurrowed, isMobile } from "../state/conditions.js";
import { Entity } from "../state/entity.js";
import { Order, PLAYERS, Refusal, Status } from "../state/enums.js";
import { entityAt, game, resolve, setup, typeOf } from "../state/game.js";
import { Point, within } from "../state/math.js";
import { scratchRecord } from "../state/memory.js";
import { inReach, moveTo } from "../state/spatial.js";
import { cargoCapacityOf } from "../state/stats.js";

const CANNOT_BOARD = Condition.Stunned | Condition.Pinned | Condition.Uncounted;

const spot = scratchRecord<Point>();

function sharesCargo(e: Entity): boolean {
  return (typeOf(e).traits & Trait.SharesCargo) !== 0;
}

/** For one of the carrier's owner's. */
export function isPassenger(e: Entity, carrier: Entity): boolean {
  if (e.status !== Status.Inside || e.conditions & Condition.Ammunition) return false;
  if (e.carrier === carrier.tag) return true;
  const entrance = sharesCargo(carrier) ? resolve(e.carrier) : null;
  return entrance !== null && sharesCargo(entrance);
}

export function roomIn(carrier: Entity): i32 {
  let room = cargoCapacityOf(carrier);
  for (let slot = i32(carrier.owner); slot < game.slotEnd; slot += PLAYERS) {
    if (isPassenger(entityAt(slot), carrier)) room -= typeOf(entityAt(slot)).cargoSize;
  }
  return room;
}

export function hasPassengers(carrier: Entity): boolean {
  return typeOf(carrier).cargoCapacity > 0 && roomIn(carrier) < cargoCapacityOf(carrier);
}

export function checkBoarding(e: Entity, carrier: Entity): Refusal {
  const size = typeOf(e).cargoSize;
  const isAble = size > 0 && isMobile(e) && !isBurrowed(e) && !(e.conditions & CANNOT_BOARD);
  const isOpen = typeOf(carrier).cargoCapacity > 0 && !(carrier.conditions & (Condition.Stunned | Condition.Uncounted));
  const isFree = e.status === Status.Ready && e.order !== Order.Transform;
  return isAble && isOpen && isFree && roomIn(carrier) >= size ? Refusal.None : Refusal.InvalidTarget;
}

function board(e: Entity, carrier: Entity): void {
  stop(e);
  enter(e, carrier);
  endBuffsThatGive(carrier, Condition.Unloading);
}

/** The passenger follows the carrier, with the ability as its order's subject. An idle carrier comes to meet it. */
export function callAboard(e: Entity, carrier: Entity, effect: Effect): void {
  clearQueuedOrders(e);
  if (inReach(e, carrier, effect.range)) {
    board(e, carrier);
    return;
  }
  setOrder(e, Order.Follow, carrier.tag, carrier.x, carrier.y);
  e.subject = effect.ability;
  const isIdle = carrier.order === Order.Idle && carrier.firstQueuedOrder === NONE && carrier.queueLength === 0;
  if (isIdle && isMobile(carrier)) setOrder(carrier, Order.Follow, e.tag, e.x, e.y);
}

export function continueBoarding(e: Entity, carrier: Entity): void {
  const range = effects.at(abilityTypes.at(e.subject).firstEffect).range;
  if (!approach(e, carrier, range)) {
    if (hasGivenUp(e)) stop(e);
  } else if (checkBoarding(e, carrier)) {
    stop(e);
  } else {
    board(e, carrier);
  }
}

/** A passenger stays inside where there is no room for it, unless `mustLeave`. */
function unload(e: Entity, carrier: Entity, mustLeave: boolean): boolean {
  const isRallied = sharesCargo(carrier) && hasRally(carrier);
  const x = isRallied ? carrier.rallyX : setup.width * HALF_CELL;
  const y = isRallied ? carrier.rallyY : setup.height * HALF_CELL;
  const hasRoom = findSpotBeside(carrier, typeOf(e).radius, x, y, spot);
  const isNear = typeOf(carrier).footprint > 0 || within(spot.x - carrier.x, spot.y - carrier.y, figures.unloadRange);
  if (!(hasRoom && isNear) && !mustLeave) return false;
  if (hasRoom) moveTo(e, spot.x, spot.y);
  leave(e);
  if (isRallied) sendToRally(e, carrier);
  return true;
}

export function unloadAll(carrier: Entity, mustLeave: boolean): void {
  for (let slot = i32(carrier.owner); slot < game.slotEnd; slot += PLAYERS) {
    if (isPassenger(entityAt(slot), carrier)) unload(entityAt(slot), carrier, mustLeave);
  }
}

export function unloadNext(carrier: Entity): void {
  if (carrier.conditions & Condition.Stunned) return;
  for (let slot = i32(carrier.owner); slot < game.slotEnd; slot += PLAYERS) {
    if (isPassenger(entityAt(slot), carrier) && unload(entityAt(slot), carrier, false)) return;
  }
}

/** Moves the passengers of a carrier that shares them to another. False if there is none. */
export function handOverPassengers(carrier: Entity): boolean {
  for (let slot = i32(carrier.owner); slot < game.slotEnd; slot += PLAYERS) {
    const other = entityAt(slot);
    if (other === carrier || other.status !== Status.Ready || !sharesCargo(other)) continue;
    for (let inside = i32(carrier.owner); inside < game.slotEnd; inside += PLAYERS) {
      if (isPassenger(entityAt(inside), carrier)) enter(entityAt(inside), other);
    }
    return true;
  }
  return false;
}
