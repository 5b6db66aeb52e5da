/** Entities leave the game, and all that depended on them is put right. */
import { Condition, Trait } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { handOverPassengers, isPassenger, unloadAll } from "../abilities/cargo.js";
import { chargeFee, record, recordEntity, recordLoss } from "../economy/ledger.js";
import { dropLoad } from "../economy/mining.js";
import { cancelQueued, dequeue, queuedProduct, refundCancelled, setAttached } from "../economy/queue.js";
import { refreshSurroundings, spawnFinished } from "../economy/spawning.js";
import { clearQueuedOrders } from "../orders/order-queue.js";
import { stop } from "../orders/orders.js";
import { endBuffsThatGive } from "../state/buffs.js";
import { products, unitTypes } from "../state/catalog.js";
import { freeEntity } from "../state/entities.js";
import { Entity } from "../state/entity.js";
import { Defeat, Ledger, Outcome, PLAYERS, Status } from "../state/enums.js";
import { entityAt, game, players, resolve, setup, typeOf } from "../state/game.js";
import { times } from "../state/math.js";
import { noticeEnd } from "../vision/memory.js";

/** Passengers leave a building, and die with a transport or with the last Nydus. */
function releasePassengers(carrier: Entity): void {
  const isShared = (typeOf(carrier).traits & Trait.SharesCargo) !== 0;
  if (isShared && handOverPassengers(carrier)) return;
  if (!isShared && typeOf(carrier).footprint > 0) unloadAll(carrier, true);
  for (let slot = i32(carrier.owner); slot < game.slotEnd; slot += PLAYERS) {
    if (isPassenger(entityAt(slot), carrier)) destroy(entityAt(slot));
  }
}

/** What an egg was to become is lost with it. Other orders are refunded. */
function emptyQueue(e: Entity): void {
  if (e.queueLength > 0 && queuedProduct(e, 0).via !== NONE) {
    const product = dequeue(e, 0);
    record(e.owner, Ledger.Lost, product.minerals, product.gas);
  }
  while (e.queueLength > 0) cancelQueued(e, e.queueLength - 1);
}

/** Call as a stand-in leaves the game. Unless it was given back, the controlled unit dies with it. */
function endControl(standIn: Entity): void {
  const caster = resolve(standIn.creator);
  if (caster !== null && caster.target === standIn.original) endBuffsThatGive(caster, Condition.Channelling);
  const original = resolve(standIn.original);
  if (original !== null && original.carrier === standIn.tag) destroy(original);
}

function releaseDependants(e: Entity): void {
  clearQueuedOrders(e);
  stop(e);
  dropLoad(e);
  emptyQueue(e);
  if (e.conditions & Condition.Controlled) endControl(e);
  if (typeOf(e).cargoCapacity > 0) releasePassengers(e);
  const builder = resolve(e.builder);
  if (builder !== null) stop(builder);
  const attached = resolve(e.attached);
  if (attached === null) return;
  if (attached.status === Status.Unfinished) cancelBuilding(attached);
  else setAttached(attached, 0);
}

/** Removes an entity whose price the caller accounts for. */
export function remove(e: Entity): void {
  noticeEnd(e);
  releaseDependants(e);
  freeEntity(e);
  refreshSurroundings(e);
}

export function destroy(e: Entity): void {
  recordLoss(e);
  remove(e);
}

/** Gives back `share` of its price. */
export function salvage(e: Entity, share: f64): void {
  recordEntity(e, Ledger.Fees);
  chargeFee(e.owner, -times(typeOf(e).minerals, share), -times(typeOf(e).gas, share));
  remove(e);
}

/** A worker that turned into the building comes back. */
export function cancelBuilding(e: Entity): void {
  const product = products.at(e.type);
  refundCancelled(e.owner, product);
  remove(e);
  if (!(typeOf(e).traits & Trait.ConsumesBuilder)) return;
  const worker = unitTypes.at(product.maker);
  record(e.owner, Ledger.Fees, -worker.minerals, -worker.gas);
  spawnFinished(e.owner, worker, e.x, e.y);
}

function isDefeated(player: i32): boolean {
  return (setup.defeat === Defeat.buildings ? players.at(player).structureCount : players.at(player).entityCount) === 0;
}

export function checkOutcome(): void {
  if (setup.defeat === Defeat.never) return;
  if (isDefeated(0)) game.outcome = isDefeated(1) ? Outcome.Draw : Outcome.SecondPlayerWon;
  else if (isDefeated(1)) game.outcome = Outcome.FirstPlayerWon;
}

/** Removes what an ability made, and does not count it as lost. */
export function removeSummon(e: Entity): void {
  recordEntity(e, Ledger.Fees);
  remove(e);
}
