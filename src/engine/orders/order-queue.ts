/** The intents that wait behind each unit's order. They share one table, with a list of the places that are free. */
import { EffectKind } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { effects, findAbility } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { IntentKind, MAX_QUEUED_ORDERS, PLAYERS } from "../state/enums.js";
import { game, playerOf, queuedOrders, typeOf } from "../state/game.js";
import { Intent } from "../state/records.js";

export function queuedOrderCount(e: Entity): i32 {
  let count = 0;
  for (let i = e.firstQueuedOrder; i !== NONE; i = queuedOrders.at(i).next) count++;
  return count;
}

/** Each player has half of the table, so that a refusal tells nothing of the other's orders. */
export function hasRoomToQueue(e: Entity): boolean {
  return queuedOrderCount(e) < MAX_QUEUED_ORDERS && playerOf(e).queuedOrderCount < queuedOrders.length / PLAYERS;
}

/** Whether one of its queued orders turns it into another type. */
export function hasQueuedModeChange(e: Entity): boolean {
  for (let i = e.firstQueuedOrder; i !== NONE; i = queuedOrders.at(i).next) {
    const order = queuedOrders.at(i);
    const ability = order.kind === IntentKind.cast ? findAbility(typeOf(e), order.subject) : null;
    if (ability !== null && effects.at(ability.firstEffect).kind === EffectKind.morph) return true;
  }
  return false;
}

function copy(to: Intent, from: Intent): void {
  memory.copy(changetype<usize>(to), changetype<usize>(from), offsetof<Intent>());
}

export function pushOrder(e: Entity, intent: Intent): void {
  const index = game.firstFreeOrder === NONE ? game.queuedOrderEnd++ : game.firstFreeOrder;
  if (index === game.firstFreeOrder) game.firstFreeOrder = queuedOrders.at(index).next;
  copy(queuedOrders.at(index), intent);
  queuedOrders.at(index).next = NONE;
  playerOf(e).queuedOrderCount++;
  if (e.firstQueuedOrder === NONE) {
    e.firstQueuedOrder = index;
    return;
  }
  let last = queuedOrders.at(e.firstQueuedOrder);
  while (last.next !== NONE) last = queuedOrders.at(last.next);
  last.next = index;
}

function dropFirst(e: Entity): void {
  const index = e.firstQueuedOrder;
  e.firstQueuedOrder = queuedOrders.at(index).next;
  queuedOrders.at(index).next = game.firstFreeOrder;
  game.firstFreeOrder = index;
  playerOf(e).queuedOrderCount--;
}

/** Moves the first of its queued orders into `intent`. */
export function popOrder(e: Entity, intent: Intent): void {
  copy(intent, queuedOrders.at(e.firstQueuedOrder));
  dropFirst(e);
}

export function clearQueuedOrders(e: Entity): void {
  while (e.firstQueuedOrder !== NONE) dropFirst(e);
}
