/**
 * Copying into a game what was observed of another. Such a game is never played on: it is there to be read, and for its
 * validator. These keep its counts, lists and cells in step with its entities, and check nothing.
 */
import { Condition, Trait } from "../catalog/kinds.js";
import { NONE } from "../core/fixed.js";
import { applyBuff } from "./abilities/buffing.js";
import { remove } from "./combat/deaths.js";
import { planBuilding } from "./economy/construction.js";
import { startGathering } from "./economy/mining.js";
import { dequeue, settleQueue } from "./economy/queue.js";
import { geyserAt } from "./economy/resources.js";
import { enter } from "./orders/inside.js";
import { clearQueuedOrders } from "./orders/order-queue.js";
import { setOrder, stop } from "./orders/orders.js";
import { refreshConditions, removeBuff } from "./state/buffs.js";
import { abilityAt, abilityTypes, buffTypes, Product, UnitType, unitTypes } from "./state/catalog.js";
import { setCooldown, startCooldown } from "./state/cooldowns.js";
import { addPending, finishedCount } from "./state/counts.js";
import { changeType, createEntity, markFinished, markUncounted, noteSiteChange } from "./state/entities.js";
import { Entity, queueEntry } from "./state/entity.js";
import { MAX_QUEUE_LENGTH, Order, Status, WORK_PER_LOOP } from "./state/enums.js";
import { game, playerOf, resolve, resources, typeOf } from "./state/game.js";
import { stampResource } from "./state/neutrals.js";
import { moveTo, refreshBody } from "./state/spatial.js";
import { finishResearch } from "./state/stats.js";

/** Progress is known only as a share, so any whole will do. */
const FULL_WORK = 1 << 16;

/** Returns its slot. */
export function mirrorEntity(owner: i32, type: UnitType, x: i32, y: i32, isFinished: boolean): i32 {
  const e = createEntity(owner, type, x, y, isFinished ? Status.Ready : Status.Unfinished);
  if (type.traits & Trait.GasMine) e.geyser = geyserAt(x, y);
  if (e.geyser !== NONE) resources.at(e.geyser).mine = e.tag;
  return e.slot;
}

function become(e: Entity, type: UnitType): void {
  changeType(e, type);
  for (let i = 0; i < type.abilityCount; i++) {
    if (abilityAt(type, i).firstCooldown > 0) setCooldown(e, abilityAt(type, i), abilityAt(type, i).firstCooldown);
  }
}

/** It comes out of whatever it was in. A building that stays on the ground must stay in its place. */
export function mirrorBody(e: Entity, type: UnitType, x: i32, y: i32, progress: f64): void {
  if (e.status === Status.Inside) {
    e.status = Status.Ready;
    e.carrier = 0;
    e.radius = typeOf(e).radius;
  }
  if (typeOf(e).footprint === 0) moveTo(e, x, y);
  if (type.id !== e.type) become(e, type);
  moveTo(e, x, y);
  refreshBody(e);
  refreshConditions(e);
  e.builder = 0;
  if (e.status !== Status.Unfinished) return;
  e.fullWork = FULL_WORK;
  e.workLeft = i32((1 - progress) * FULL_WORK);
  e.settledAt = game.loop;
  if (progress < 1) return;
  markFinished(e);
  noteSiteChange(e.owner);
}

/** Puts a unit in a carrier, or with 0 for its tag, just out of sight. */
export function mirrorInside(e: Entity, carrier: i32): void {
  if (e.status === Status.Unfinished) markFinished(e);
  const holder = resolve(carrier);
  if (holder !== null) {
    stop(e);
    enter(e, holder);
  }
  e.status = Status.Inside;
  refreshBody(e);
}

export function mirrorHallucination(e: Entity): void {
  if (!(e.conditions & Condition.Uncounted)) markUncounted(e, Condition.Hallucination);
}

/** With `isNoticed`, its enemy no longer counts or remembers it. */
export function mirrorEnd(e: Entity, isNoticed: boolean): void {
  e.seen = isNoticed;
  // What depended on it is observed in its own right.
  e.attached = e.builder = 0;
  mirrorEmptyQueue(e);
  remove(e);
}

export function mirrorOrder(e: Entity, order: Order, target: i32, subject: i32, x: i32, y: i32): void {
  clearQueuedOrders(e);
  if (order === Order.Gather) startGathering(e, subject);
  else if (order === Order.Build) planBuilding(e, unitTypes.at(subject), x, y);
  else setOrder(e, order, target, x, y);
  e.subject = subject;
  const site = order === Order.Construct ? resolve(target) : null;
  if (site !== null) site.builder = e.tag;
}

export function mirrorEmptyQueue(e: Entity): void {
  if (e.status !== Status.Unfinished) settleQueue(e);
  while (e.queueLength > 0) dequeue(e, e.queueLength - 1);
}

/** An order without progress has not started, and so holds no supply. */
export function mirrorQueued(e: Entity, product: Product, progress: f64): void {
  if (e.queueLength === MAX_QUEUE_LENGTH) return;
  const entry = queueEntry(e, e.queueLength);
  e.queueLength++;
  entry.product = product.id;
  entry.work = progress > 0 ? max(1, i32((1 - progress) * product.loops * WORK_PER_LOOP + 0.5)) : 0;
  addPending(e.owner, product.id, 1);
  if (progress > 0) playerOf(e).supplyUsed += product.supply;
}

export function mirrorBuff(e: Entity, buff: i32, isOn: boolean): void {
  if (isOn) applyBuff(e, buffTypes.at(buff), e.tag);
  else removeBuff(e, buff);
  if (!isOn && buffTypes.at(buff).workRateFactor !== 1) e.extraWorkUntil = min(e.extraWorkUntil, game.loop);
}

export function mirrorCast(e: Entity, ability: i32): void {
  startCooldown(e, abilityTypes.at(ability));
  stop(e);
}

export function mirrorUpgrade(player: i32, upgrade: Product): void {
  if (finishedCount(player, upgrade.id) === 0) finishResearch(player, upgrade);
}

export function mirrorResource(index: i32, left: i32): void {
  const resource = resources.at(index);
  if (!resource.isGas && resource.left > 0 !== left > 0) stampResource(resource, left > 0);
  resource.left = left;
}
