/**
 * Workers' trips between a resource and a town hall. A patch or a geyser serves one worker at a time, which is all
 * that saturation comes from. The short legs of a trip take a known time, so a miner sleeps through most of them.
 */
import { List, Trait } from "../../catalog/kinds.js";
import { CELL, HALF_CELL, NEVER, NONE } from "../../core/fixed.js";
import { hasGivenUp, walkTo } from "../movement/steering.js";
import { setOrder, stop } from "../orders/orders.js";
import { figures } from "../state/catalog.js";
import { Entity, Route } from "../state/entity.js";
import { Cell, Ledger, Order, Status, Trip, UPDATE_LOOPS } from "../state/enums.js";
import { entityAt, firstIn, game, resources, typeOf } from "../state/game.js";
import { lineIsClear } from "../state/grid.js";
import { clamp, length, ratio, round, scale, within } from "../state/math.js";
import { stampResource } from "../state/neutrals.js";
import { Resource } from "../state/records.js";
import { beforeNextUpdate, wakeAt } from "../state/schedule.js";
import { moveTo } from "../state/spatial.js";
import { speedOf } from "../state/stats.js";
import { noticeRemovals } from "../vision/memory.js";
import { deposit, record } from "./ledger.js";
import { baseNear, emptiestPatch, nearestPatch, workingMine } from "./resources.js";

/** Within this distance between centres, a worker heads straight there, through the mineral line. */
const LEG_LENGTH = 7 * CELL + HALF_CELL;
const GEYSER_RADIUS = (27 * CELL) / 16;
/** How long a worker with nowhere to deliver waits before it looks again. */
const NO_HALL_LOOPS = 32;
const BASE_REACH = 10 * CELL;

function sharesPatch(e: Entity): boolean {
  return (typeOf(e).traits & Trait.SharesPatch) !== 0;
}

export function isLoaded(e: Entity): boolean {
  return e.carriedMinerals > 0 || e.carriedGas > 0;
}

/** A worker with a load delivers that first. */
export function startGathering(e: Entity, resource: i32): void {
  setOrder(e, Order.Gather, 0, e.x, e.y);
  e.subject = resource;
  e.trip = isLoaded(e) ? Trip.Homebound : Trip.Outbound;
  if (!sharesPatch(e)) resources.at(resource).workers++;
}

/** Sends a unit to the nearest patch, however crowded, if it stands in a base. */
export function gatherNearby(e: Entity): void {
  const base = baseNear(e.x, e.y, BASE_REACH);
  const patch = base === NONE ? NONE : nearestPatch(base, e.x, e.y);
  if (patch !== NONE) startGathering(e, patch);
}

/** With no enemy in sight, a miner's place is brought up to date only for every other update of sight. */
function nextStride(e: Entity): i32 {
  return beforeNextUpdate() | (e.alert ? 0 : UPDATE_LOOPS);
}

function waitUntil(e: Entity, trip: Trip, until: i32): void {
  e.trip = trip;
  e.until = until;
  wakeAt(e, until);
}

/** Walks towards the centre (x, y), then starts the leg that ends `standOff` short of (nearX, nearY). */
function travel(e: Entity, x: i32, y: i32, nearX: i32, nearY: i32, standOff: i32): void {
  if (!within(x - e.x, y - e.y, LEG_LENGTH) || !lineIsClear(e.x, e.y, x, y, Cell.Terrain)) {
    walkTo(e, x, y, 0);
    if (hasGivenUp(e)) stop(e);
    return;
  }
  const distance = length(nearX - e.x, nearY - e.y);
  const walk = max(0, distance - standOff - e.radius);
  e.goalX = walk === 0 ? e.x : e.x + scale(nearX - e.x, walk, distance);
  e.goalY = walk === 0 ? e.y : e.y + scale(nearY - e.y, walk, distance);
  e.settledAt = game.loop;
  e.route = Route.Unplanned;
  const leg = e.trip === Trip.Outbound ? Trip.OutboundLeg : Trip.HomeboundLeg;
  waitUntil(e, leg, game.loop + round(ratio(walk, speedOf(e)) + figures.legOverheadLoops));
  wakeAt(e, nextStride(e));
}

function strideAlongLeg(e: Entity): void {
  const elapsed = game.loop - e.settledAt;
  const whole = e.until - e.settledAt;
  moveTo(e, e.x + scale(e.goalX - e.x, elapsed, whole), e.y + scale(e.goalY - e.y, elapsed, whole));
  e.settledAt = game.loop;
  wakeAt(e, nextStride(e));
}

function goOut(e: Entity): void {
  const resource = resources.at(e.subject);
  const x = resource.x;
  const y = resource.y;
  e.trip = Trip.Outbound;
  if (resource.isGas) travel(e, x, y, x, y, GEYSER_RADIUS);
  else travel(e, x, y, clamp(e.x, x - CELL, x + CELL), clamp(e.y, y - HALF_CELL, y + HALF_CELL), 0);
}

function nearestHall(e: Entity): Entity | null {
  let best: Entity | null = null;
  let bestDistance = NEVER;
  for (let slot = firstIn(e.owner, List.TownHalls); slot !== NONE; slot = entityAt(slot).listNext) {
    const hall = entityAt(slot);
    const distance = length(hall.x - e.x, hall.y - e.y);
    if (hall.status === Status.Ready && distance < bestDistance) {
      best = hall;
      bestDistance = distance;
    }
  }
  return best;
}

function goHome(e: Entity): void {
  const hall = nearestHall(e);
  if (hall === null) waitUntil(e, Trip.Homebound, game.loop + NO_HALL_LOOPS);
  else travel(e, hall.x, hall.y, hall.x, hall.y, hall.radius);
}

/** Leaves a spent or crowded patch for a better one in the same base. True if the worker's order changed. */
function tryAnotherPatch(e: Entity, patch: Resource): boolean {
  const spent = patch.left === 0;
  if (!spent && (sharesPatch(e) || patch.busyUntil <= game.loop || patch.workers < 2)) return false;
  const other = patch.base === NONE ? NONE : emptiestPatch(patch.base, e.x, e.y);
  if (other !== NONE && (spent || resources.at(other).workers < patch.workers - 1)) {
    startGathering(e, other);
    return true;
  }
  if (spent) stop(e);
  return spent;
}

function harvestLoops(e: Entity, resource: Resource): i32 {
  if (sharesPatch(e)) return figures.muleHarvestLoops;
  return resource.isGas ? figures.gasHarvestLoops : figures.mineralHarvestLoops;
}

function canHarvest(e: Entity, resource: Resource): boolean {
  return resource.left > 0 && (!resource.isGas || workingMine(e.owner, resource) !== null);
}

function startHarvest(e: Entity, resource: Resource): void {
  if (resource.isGas) {
    e.status = Status.Inside;
    e.seen = false;
  }
  waitUntil(e, Trip.Harvesting, game.loop + harvestLoops(e, resource));
}

/** Reserves the next turn at the resource, first come first served. */
function takeTurn(e: Entity, resource: Resource): void {
  if (resource.isGas && !canHarvest(e, resource)) {
    stop(e);
    return;
  }
  if (!resource.isGas && tryAnotherPatch(e, resource)) return;
  const start = sharesPatch(e) ? game.loop : max(game.loop, resource.busyUntil);
  const handover = resource.isGas ? figures.gasHandoverLoops : figures.mineralHandoverLoops;
  if (!sharesPatch(e)) resource.busyUntil = start + harvestLoops(e, resource) + handover;
  if (start === game.loop) startHarvest(e, resource);
  else waitUntil(e, Trip.Waiting, start);
}

function finishHarvest(e: Entity, resource: Resource): void {
  e.status = Status.Ready;
  if (!canHarvest(e, resource)) {
    takeTurn(e, resource);
    return;
  }
  const load = sharesPatch(e) ? figures.mulePerTrip : i32(resource.load);
  const taken = min(load, resource.left);
  resource.left -= taken;
  e.loadSource = i16(e.subject);
  e.trip = Trip.Homebound;
  if (resource.isGas) {
    e.carriedGas = u8(taken);
    goHome(e);
    return;
  }
  e.carriedMinerals = u8(taken);
  waitUntil(e, Trip.Homebound, game.loop + figures.mineralReturnDelayLoops);
  if (resource.left > 0) return;
  stampResource(resource, false);
  noticeRemovals();
}

/** Mining has no end of its own, so an order that is queued behind it starts after a delivery. */
function deliver(e: Entity): void {
  const hall = nearestHall(e);
  if (hall === null || !within(hall.x - e.x, hall.y - e.y, LEG_LENGTH)) {
    waitUntil(e, Trip.Homebound, game.loop + 1);
    return;
  }
  deposit(e.owner, Ledger.Gathered, e.carriedMinerals, e.carriedGas);
  e.carriedMinerals = e.carriedGas = 0;
  if (e.firstQueuedOrder === NONE) goOut(e);
  else stop(e);
}

export function dropLoad(e: Entity): void {
  record(e.owner, Ledger.Dropped, e.carriedMinerals, e.carriedGas);
  e.carriedMinerals = e.carriedGas = 0;
}

export function gather(e: Entity): void {
  const trip = e.trip;
  const onLeg = trip === Trip.OutboundLeg || trip === Trip.HomeboundLeg;
  if (game.loop < e.until) {
    if (onLeg) strideAlongLeg(e);
    wakeAt(e, e.until);
    return;
  }
  if (onLeg) moveTo(e, e.goalX, e.goalY);
  if (trip === Trip.Outbound) goOut(e);
  else if (trip === Trip.OutboundLeg) takeTurn(e, resources.at(e.subject));
  else if (trip === Trip.Waiting) startHarvest(e, resources.at(e.subject));
  else if (trip === Trip.Harvesting) finishHarvest(e, resources.at(e.subject));
  else if (trip === Trip.Homebound) goHome(e);
  else deliver(e);
}
