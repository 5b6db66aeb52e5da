/** Entities work through their queues, and Warp Gates warp units in. */
import { Making, Trait } from "../../catalog/kinds.js";
import { CELL, HALF_CELL, NONE } from "../../core/fixed.js";
import { setOrder } from "../orders/orders.js";
import { figures, Product, products, UnitType, unitTypes } from "../state/catalog.js";
import { hasFreeSlot, hasSupplyFor } from "../state/counts.js";
import { Entity, queueEntry } from "../state/entity.js";
import { EntityList } from "../state/entity-list.js";
import { Order, Status, WORK_PER_LOOP } from "../state/enums.js";
import { game, playerOf, resolve, resources, setup, typeOf } from "../state/game.js";
import { awakeStructures, awakeUnits, wakeAt } from "../state/schedule.js";
import { finishResearch } from "../state/stats.js";
import { pay } from "./ledger.js";
import { startGathering } from "./mining.js";
import { warpsInFast } from "./power.js";
import { DONE, dequeue, laneCount, queuedProduct, settleQueue } from "./queue.js";
import { baseNear, emptiestPatch, resourceOfTag } from "./resources.js";
import { morph, spawnBeside, spawnFinished, spawnUnfinishedNear } from "./spawning.js";
import { loopsFor } from "./work.js";

const HALL_REACH = 6 * CELL;

function hasRally(e: Entity): boolean {
  return e.rallyX !== 0;
}

/** A worker mines a resource, and a friend that still lives is followed. Otherwise the unit walks to the place. */
function sendToRally(unit: Entity, source: Entity): void {
  const resource = resourceOfTag(source.owner, source.rallyTarget);
  const leader = resolve(source.rallyTarget);
  if (resource !== NONE && typeOf(unit).traits & Trait.Worker) startGathering(unit, resource);
  else if (typeOf(unit).speed === 0) return;
  else if (leader !== null && typeOf(leader).footprint === 0)
    setOrder(unit, Order.Follow, leader.tag, leader.x, leader.y);
  else setOrder(unit, Order.Move, 0, source.rallyX, source.rallyY);
}

/** Without a rally point, a new worker goes to its base's minerals, and others face the map's middle. */
function releaseUnit(e: Entity, type: UnitType): boolean {
  if (!hasFreeSlot(e.owner)) return false;
  if (hasRally(e)) {
    const unit = spawnBeside(e, type, e.rallyX, e.rallyY);
    if (unit !== null) sendToRally(unit, e);
    return unit !== null;
  }
  const base = type.traits & Trait.Worker ? baseNear(e.x, e.y, HALL_REACH) : NONE;
  const patch = base === NONE ? NONE : emptiestPatch(base, e.x, e.y);
  if (patch === NONE) return spawnBeside(e, type, setup.width * HALF_CELL, setup.height * HALF_CELL) !== null;
  const worker = spawnBeside(e, type, resources.at(patch).x, resources.at(patch).y);
  if (worker !== null) startGathering(worker, patch);
  return worker !== null;
}

function finishMorph(e: Entity, product: Product): boolean {
  if (product.count > 1 && !hasFreeSlot(e.owner)) return false;
  morph(e, unitTypes.at(product.id));
  for (let i = 1; i < product.count; i++) {
    const twin = spawnFinished(e.owner, typeOf(e), e.x, e.y);
    if (hasRally(e)) sendToRally(twin, e);
  }
  if (hasRally(e)) sendToRally(e, e);
  // An egg's rally point is used up, where a building's stays.
  if (typeOf(e).footprint === 0) e.rallyTarget = e.rallyX = e.rallyY = 0;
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
  queueEntry(e, lane).work = (product.loops - saving) * WORK_PER_LOOP;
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
  gate.warpWork = type.warpCooldown * WORK_PER_LOOP;
  gate.settledAt = game.loop;
  const loops = warpsInFast(gate.owner, x, y) ? figures.fastWarpInLoops : figures.slowWarpInLoops;
  spawnUnfinishedNear(gate.owner, type, x, y, type.radius, loops);
}
