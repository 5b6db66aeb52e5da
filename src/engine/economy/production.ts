/** Entities work through their queues, and Warp Gates warp units in. */
import { Condition, Making, Trait } from "../../catalog/kinds.js";
import { HALF_CELL, NONE } from "../../core/fixed.js";
import { unloadAll } from "../abilities/cargo.js";
import { figures, Product, products, UnitType, unitTypes } from "../state/catalog.js";
import { hasFreeSlot, hasSupplyFor } from "../state/counts.js";
import { Entity, queueEntry } from "../state/entity.js";
import { EntityList } from "../state/entity-list.js";
import { Ledger, Status } from "../state/enums.js";
import { game, playerOf, resources, setup, typeOf } from "../state/game.js";
import { Point } from "../state/math.js";
import { scratchRecord } from "../state/memory.js";
import { awakeStructures, awakeUnits, wakeAt } from "../state/schedule.js";
import { findSpot, moveTo } from "../state/spatial.js";
import { finishResearch, maxHp } from "../state/stats.js";
import { pay, record } from "./ledger.js";
import { startGathering } from "./mining.js";
import { warpsInFast } from "./power.js";
import { DONE, dequeue, enqueue, laneCount, queuedProduct, settleQueue } from "./queue.js";
import { hasRally, patchFor, sendFromEgg, sendToRally } from "./rally.js";
import { morph, spawnBeside, spawnFinished, spawnUnfinishedNear, stow } from "./spawning.js";
import { loopsFor, workFor } from "./work.js";

const spot = scratchRecord<Point>();

/** Without a rally point, a new worker goes to its base's minerals, and others face the map's middle. */
function releaseUnit(e: Entity, type: UnitType): boolean {
  if (!hasFreeSlot(e.owner)) return false;
  if (type.conditions & Condition.Ammunition) {
    stow(e, type);
    return true;
  }
  if (hasRally(e)) {
    const unit = spawnBeside(e, type, e.rallyX, e.rallyY);
    if (unit !== null) sendToRally(unit, e);
    return unit !== null;
  }
  const patch = type.traits & Trait.Worker ? patchFor(e, e.x, e.y) : NONE;
  if (patch === NONE) return spawnBeside(e, type, setup.width * HALF_CELL, setup.height * HALF_CELL) !== null;
  const worker = spawnBeside(e, type, resources.at(patch).x, resources.at(patch).y);
  if (worker !== null) startGathering(worker, patch);
  return worker !== null;
}

function hatch(e: Entity, product: Product): boolean {
  const type = unitTypes.at(product.id);
  if (product.count > 1 && !hasFreeSlot(e.owner)) return false;
  if (!(type.traits & Trait.Flying) && findSpot(e.x, e.y, type.radius, e, spot)) moveTo(e, spot.x, spot.y);
  morph(e, type);
  e.hp = maxHp(e);
  for (let i = 1; i < product.count; i++) sendFromEgg(spawnFinished(e.owner, type, e.x, e.y), e);
  sendFromEgg(e, e);
  e.rallyTarget = e.rallyX = e.rallyY = e.creator = e.expiresAt = 0;
  return true;
}

function finishMorph(e: Entity, product: Product): boolean {
  if (typeOf(e).footprint === 0) return hatch(e, product);
  if (typeOf(e).cargoCapacity > unitTypes.at(product.id).cargoCapacity) unloadAll(e, true);
  morph(e, unitTypes.at(product.id));
  return true;
}

/** False if a unit has no room to come out yet. */
function deliver(e: Entity, product: Product): boolean {
  if (product.how === Making.train) return releaseUnit(e, unitTypes.at(product.id));
  if (product.how === Making.morph) return finishMorph(e, product);
  finishResearch(e.owner, product);
  return true;
}

function tryToStart(e: Entity, lane: i32, followsAnother: boolean): void {
  const product = queuedProduct(e, lane);
  if (!setup.reservesSupplyWhenQueued) {
    if (!hasSupplyFor(e.owner, product.supply)) return;
    playerOf(e).supplyUsed += product.supply;
  }
  const saving = followsAnother && product.how === Making.train ? figures.backToBackSavingLoops : 0;
  queueEntry(e, lane).work = workFor(e.owner, product.loops - saving);
}

/** An egg takes its supply as it is ordered, under either rule set. */
export function startEgg(e: Entity, product: Product): void {
  // What an earlier morph added to its price is given up.
  const via = unitTypes.at(product.via);
  record(e.owner, Ledger.Fees, typeOf(e).minerals - via.minerals, typeOf(e).gas - via.gas);
  enqueue(e, product);
  settleQueue(e);
  tryToStart(e, 0, false);
}

function runQueue(e: Entity): void {
  settleQueue(e);
  if (!e.powered) return;
  const lanes = laneCount(e);
  let delivered = false;
  for (let lane = lanes - 1; lane >= 0; lane--) {
    if (queueEntry(e, lane).work !== DONE || !deliver(e, queuedProduct(e, lane))) continue;
    dequeue(e, lane);
    delivered = true;
  }
  for (let lane = 0; lane < min(lanes, e.queueLength); lane++) {
    if (queueEntry(e, lane).work === 0) tryToStart(e, lane, delivered);
    const work = queueEntry(e, lane).work;
    // An order that waits for supply or for room is tried again in every tick.
    wakeAt(e, game.loop + (work > 0 ? loopsFor(e, work) : 1));
  }
}

function runQueues(awake: EntityList): void {
  for (let i = 0; i < awake.count; i++) {
    const e = awake.at(i);
    if (e.queueLength > 0 && e.status === Status.Ready) runQueue(e);
  }
}

export function runProduction(): void {
  runQueues(awakeStructures);
  runQueues(awakeUnits);
}

export function warpIn(gate: Entity, type: UnitType, x: i32, y: i32): void {
  pay(gate.owner, products.at(type.id));
  gate.warpWork = workFor(gate.owner, type.warpCooldown);
  gate.settledAt = game.loop;
  const loops = warpsInFast(gate.owner, x, y) ? figures.fastWarpInLoops : figures.slowWarpInLoops;
  spawnUnfinishedNear(gate.owner, type, x, y, type.radius, loops);
}
