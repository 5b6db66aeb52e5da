/** Buildings work through their queues, and Warp Gates warp units in. */

import { FAST_WARP_IN_LOOPS, SLOW_WARP_IN_LOOPS } from "../catalog/abilities.js";
import { NONE, PRODUCTS, type Product, UNIT_COUNT, UNITS, type UnitType } from "../catalog/catalog.js";
import { BACK_TO_BACK_SAVING_LOOPS } from "../catalog/economy.js";
import { Trait } from "../catalog/ids.js";
import { CELL, HALF_CELL } from "../core/fixed.js";
import { changeType, hasFreeSlot, ownerOf, supplyCap } from "./entities.js";
import { type Game, LANES } from "./game.js";
import { pay } from "./ledger.js";
import { baseNear, emptiestPatch, startGathering } from "./mining.js";
import { warpsInFast } from "./power.js";
import { DONE, dequeue, laneCount, queuedProduct, settleQueue } from "./queue.js";
import { awakeStructures, wakeAt } from "./schedule.js";
import { findSpot, spot } from "./spatial.js";
import { finishResearch, spawnBeside, spawnUnfinished } from "./spawn.js";
import { loopsFor, WORK_PER_LOOP, workSinceSettled } from "./work.js";

/** A new worker goes to its base's minerals, as by the game's default rally point. Others face the map's middle. */
function releaseUnit(g: Game, e: number, type: UnitType): boolean {
  if (!hasFreeSlot(g, ownerOf(e))) return false;
  const base = type.traits & Trait.Worker ? baseNear(g, g.x[e], g.y[e], 6 * CELL) : NONE;
  const patch = base === NONE ? NONE : emptiestPatch(g, base, g.x[e], g.y[e]);
  if (patch === NONE) return spawnBeside(g, e, type.id, g.width * HALF_CELL, g.height * HALF_CELL) !== NONE;
  const worker = spawnBeside(g, e, type.id, g.resourceX[patch], g.resourceY[patch]);
  if (worker !== NONE) startGathering(g, worker, patch);
  return worker !== NONE;
}

/** False if a unit has no room to come out yet. */
function deliver(g: Game, e: number, product: Product): boolean {
  if (product.how === "train") return releaseUnit(g, e, UNITS[product.id]);
  if (product.how === "morph") changeType(g, e, product.id);
  else finishResearch(g, ownerOf(e), product.id - UNIT_COUNT);
  return true;
}

function tryToStart(g: Game, e: number, lane: number, followsAnother: boolean): void {
  const product = queuedProduct(g, e, lane);
  const player = ownerOf(e);
  if (!g.setup.rules.reservesSupplyWhenQueued && product.supply > 0) {
    if (g.supplyUsed[player] + product.supply > supplyCap(g, player)) return;
    g.supplyUsed[player] += product.supply;
  }
  const saving = followsAnother && product.how === "train" ? BACK_TO_BACK_SAVING_LOOPS : 0;
  g.work[e * LANES + lane] = (product.loops - saving) * WORK_PER_LOOP;
}

function runQueue(g: Game, e: number): void {
  settleQueue(g, e);
  if (!g.powered[e]) return;
  const lanes = laneCount(g, e);
  let delivered = false;
  for (let lane = lanes - 1; lane >= 0; lane--) {
    if (g.work[e * LANES + lane] !== DONE || !deliver(g, e, queuedProduct(g, e, lane))) continue;
    dequeue(g, e, lane);
    delivered = true;
  }
  for (let lane = 0; lane < Math.min(lanes, g.queueLength[e]); lane++) {
    if (g.work[e * LANES + lane] === 0) tryToStart(g, e, lane, delivered);
    const work = g.work[e * LANES + lane];
    // An order that waits for supply or for room is tried again in every tick.
    wakeAt(g, e, g.loop + (work > 0 ? loopsFor(g, e, work) : 1));
  }
}

export function runProduction(g: Game): void {
  for (let i = 0; i < awakeStructures.count; i++) {
    const e = awakeStructures.slots[i];
    if (g.queueLength[e] > 0) runQueue(g, e);
  }
}

/** A Warp Gate has no queue. Its first lane holds its cooldown, as work that Chrono Boost speeds up. */
export function warpGateIsReady(g: Game, gate: number): boolean {
  return g.work[gate * LANES] <= (g.powered[gate] ? workSinceSettled(g, gate) : 0);
}

export function warpIn(g: Game, gate: number, type: UnitType, x: number, y: number): void {
  const player = ownerOf(gate);
  pay(g, player, PRODUCTS[type.id]);
  g.work[gate * LANES] = type.warpCooldown * WORK_PER_LOOP;
  g.settledAt[gate] = g.loop;
  const loops = warpsInFast(g, player, x, y) ? FAST_WARP_IN_LOOPS : SLOW_WARP_IN_LOOPS;
  const moved = findSpot(g, x, y, type.radius, NONE);
  spawnUnfinished(g, player, type.id, moved ? spot.x : x, moved ? spot.y : y, loops);
}
