/**
 * Workers' trips between a resource and a town hall. A patch or a geyser serves one worker at a time, which is all
 * that saturation comes from. The short legs of a trip take a known time, so a miner sleeps through most of them.
 */

import { List, NONE } from "../catalog/catalog.js";
import {
  GAS_HANDOVER_LOOPS,
  GAS_HARVEST_LOOPS,
  GAS_PER_TRIP,
  LEG_OVERHEAD_LOOPS,
  MINERAL_HANDOVER_LOOPS,
  MINERAL_HARVEST_LOOPS,
  MINERAL_RETURN_DELAY_LOOPS,
  MINERALS_PER_TRIP,
  MULE_HARVEST_LOOPS,
  MULE_PER_TRIP,
} from "../catalog/economy.js";
import { Trait } from "../catalog/ids.js";
import { CELL, cells, clamp, HALF_CELL, length, NEVER, within } from "../core/fixed.js";
import { Cell } from "./cell.js";
import { firstIn, ownerOf, resolve, typeOf } from "./entities.js";
import { type Game, Order, Status } from "./game.js";
import { lineIsClear, stampResource } from "./grid.js";
import { book, deposit, Ledger } from "./ledger.js";
import { Route, setOrder, stop, Trip } from "./orders.js";
import { BEAT, beforeNextBeat, wakeAt } from "./schedule.js";
import { moveTo } from "./spatial.js";
import { speedOf } from "./stats.js";
import { hasGivenUp, walkTo } from "./steering.js";

/** Within this distance between centres, a worker heads straight there, through the mineral line. */
const LEG_LENGTH = cells(7.5);
const GEYSER_RADIUS = cells(1.6875);
/** How long a worker with nowhere to deliver waits before it looks again. */
const HOMELESS_LOOPS = 32;

export function isGeyser(g: Game, resource: number): boolean {
  return g.resourceIsGas[resource] === 1;
}

/** A MULE mines beside a worker, not in its place. */
function isMule(g: Game, e: number): boolean {
  return (typeOf(g, e).traits & Trait.Temporary) !== 0;
}

/** The finished building of `player` on a geyser, or `NONE`. */
export function workingMine(g: Game, player: number, resource: number): number {
  const mine = resolve(g, g.resourceMine[resource]);
  return mine !== NONE && ownerOf(mine) === player && g.status[mine] === Status.Ready ? mine : NONE;
}

/** The patch of a base that is nearest to a point, each of its workers counting as `crowding` more distance. */
function bestPatch(g: Game, base: number, x: number, y: number, crowding: number): number {
  let best = NONE;
  let bestScore = NEVER;
  const { resources, x: hallX, y: hallY } = g.setup.map.bases[base];
  for (let i = 0; i < resources.length; i++) {
    const resource = resources[i];
    if (g.resourceLeft[resource] === 0 || isGeyser(g, resource)) continue;
    const distance = length(g.resourceX[resource] - x, g.resourceY[resource] - y);
    // A third worker roams until it finds a gap, and the far patches have the longest gaps.
    const roams = crowding > 0 && g.resourceWorkers[resource] >= 2;
    const trip = length(g.resourceX[resource] - hallX * CELL, g.resourceY[resource] - hallY * CELL);
    const score = g.resourceWorkers[resource] * crowding + (roams ? -trip : distance);
    if (score < bestScore) {
      best = resource;
      bestScore = score;
    }
  }
  return best;
}

/** The patch of a base that a worker at a point settles on: one with the fewest workers. `NONE` if it is mined out. */
export function emptiestPatch(g: Game, base: number, x: number, y: number): number {
  return bestPatch(g, base, x, y, 1 << 21);
}

/** The base whose town hall place is within `reach` of a point, or `NONE`. */
export function baseNear(g: Game, x: number, y: number, reach: number): number {
  const places = g.basePlaces;
  for (let i = 0; i < places.length; i += 2) if (within(places[i] - x, places[i + 1] - y, reach)) return i >> 1;
  return NONE;
}

export function startGathering(g: Game, e: number, resource: number): void {
  const loaded = g.carriedMinerals[e] + g.carriedGas[e] > 0;
  setOrder(g, e, Order.Gather, 0, g.x[e], g.y[e]);
  g.subject[e] = resource;
  g.trip[e] = loaded ? Trip.Homebound : Trip.Outbound;
  if (!isMule(g, e)) g.resourceWorkers[resource]++;
}

/** Sends a MULE to the patch that it was dropped nearest to, however crowded, if it stands in a base. */
export function gatherNearby(g: Game, e: number): void {
  const base = baseNear(g, g.x[e], g.y[e], 10 * CELL);
  const patch = base === NONE ? NONE : bestPatch(g, base, g.x[e], g.y[e], 0);
  if (patch !== NONE) startGathering(g, e, patch);
}

/** With no enemy in sight, a miner's place is brought up to date only on every other beat. */
function nextStride(g: Game, e: number): number {
  return beforeNextBeat(g) | (g.alert[e] ? 0 : BEAT);
}

function rest(g: Game, e: number, trip: Trip, until: number): void {
  g.trip[e] = trip;
  g.until[e] = until;
  wakeAt(g, e, until);
}

/** Walks towards the centre (x, y), then starts the leg that ends `standOff` short of (nearX, nearY). */
function travel(g: Game, e: number, x: number, y: number, nearX: number, nearY: number, standOff: number): void {
  if (!within(x - g.x[e], y - g.y[e], LEG_LENGTH) || !lineIsClear(g, g.x[e], g.y[e], x, y, Cell.Terrain)) {
    walkTo(g, e, x, y, 0);
    if (hasGivenUp(g, e)) stop(g, e);
    return;
  }
  const distance = length(nearX - g.x[e], nearY - g.y[e]);
  const walk = Math.max(0, distance - standOff - g.radius[e]);
  g.goalX[e] = walk === 0 ? g.x[e] : g.x[e] + ((((nearX - g.x[e]) * walk) / distance) | 0);
  g.goalY[e] = walk === 0 ? g.y[e] : g.y[e] + ((((nearY - g.y[e]) * walk) / distance) | 0);
  g.settledAt[e] = g.loop;
  g.route[e] = Route.Unplanned;
  const leg = g.trip[e] === Trip.Outbound ? Trip.OutboundLeg : Trip.HomeboundLeg;
  rest(g, e, leg, g.loop + Math.round(walk / speedOf(g, e) + LEG_OVERHEAD_LOOPS));
  wakeAt(g, e, nextStride(g, e));
}

function strideAlongLeg(g: Game, e: number): void {
  const elapsed = g.loop - g.settledAt[e];
  const whole = g.until[e] - g.settledAt[e];
  const dx = (((g.goalX[e] - g.x[e]) * elapsed) / whole) | 0;
  const dy = (((g.goalY[e] - g.y[e]) * elapsed) / whole) | 0;
  moveTo(g, e, g.x[e] + dx, g.y[e] + dy);
  g.settledAt[e] = g.loop;
  wakeAt(g, e, nextStride(g, e));
}

function goOut(g: Game, e: number): void {
  const resource = g.subject[e];
  const x = g.resourceX[resource];
  const y = g.resourceY[resource];
  g.trip[e] = Trip.Outbound;
  if (isGeyser(g, resource)) travel(g, e, x, y, x, y, GEYSER_RADIUS);
  else travel(g, e, x, y, clamp(g.x[e], x - CELL, x + CELL), clamp(g.y[e], y - HALF_CELL, y + HALF_CELL), 0);
}

function nearestHall(g: Game, e: number): number {
  let best = NONE;
  let bestDistance = NEVER;
  for (let hall = firstIn(g, ownerOf(e), List.TownHalls); hall !== NONE; hall = g.listNext[hall]) {
    const distance = length(g.x[hall] - g.x[e], g.y[hall] - g.y[e]);
    if (g.status[hall] === Status.Ready && distance < bestDistance) {
      best = hall;
      bestDistance = distance;
    }
  }
  return best;
}

function goHome(g: Game, e: number): void {
  const hall = nearestHall(g, e);
  if (hall === NONE) rest(g, e, Trip.Homebound, g.loop + HOMELESS_LOOPS);
  else travel(g, e, g.x[hall], g.y[hall], g.x[hall], g.y[hall], g.radius[hall]);
}

/** Leaves a spent or crowded patch for a better one in the same base. True if the worker's order changed. */
function tryAnotherPatch(g: Game, e: number): boolean {
  const resource = g.subject[e];
  const spent = g.resourceLeft[resource] === 0;
  if (!spent && (isMule(g, e) || g.resourceBusyUntil[resource] <= g.loop || g.resourceWorkers[resource] < 2)) {
    return false;
  }
  const base = g.resourceBase[resource];
  const other = base === NONE ? NONE : emptiestPatch(g, base, g.x[e], g.y[e]);
  if (other !== NONE && (spent || g.resourceWorkers[other] < g.resourceWorkers[resource] - 1)) {
    startGathering(g, e, other);
    return true;
  }
  if (spent) stop(g, e);
  return spent;
}

function harvestLoops(g: Game, e: number): number {
  if (isMule(g, e)) return MULE_HARVEST_LOOPS;
  return isGeyser(g, g.subject[e]) ? GAS_HARVEST_LOOPS : MINERAL_HARVEST_LOOPS;
}

function canStillMineGas(g: Game, e: number): boolean {
  return g.resourceLeft[g.subject[e]] > 0 && workingMine(g, ownerOf(e), g.subject[e]) !== NONE;
}

/** Books the next turn at the resource, first come first served. */
function takeTurn(g: Game, e: number): void {
  const resource = g.subject[e];
  const isGas = isGeyser(g, resource);
  if (isGas && !canStillMineGas(g, e)) {
    stop(g, e);
    return;
  }
  if (!isGas && tryAnotherPatch(g, e)) return;
  const start = isMule(g, e) ? g.loop : Math.max(g.loop, g.resourceBusyUntil[resource]);
  if (!isMule(g, e)) {
    g.resourceBusyUntil[resource] = start + harvestLoops(g, e) + (isGas ? GAS_HANDOVER_LOOPS : MINERAL_HANDOVER_LOOPS);
  }
  if (start === g.loop) startHarvest(g, e);
  else rest(g, e, Trip.Waiting, start);
}

function startHarvest(g: Game, e: number): void {
  if (isGeyser(g, g.subject[e])) {
    g.status[e] = Status.Inside;
    g.seen[e] = 0;
  }
  rest(g, e, Trip.Harvesting, g.loop + harvestLoops(g, e));
}

function finishHarvest(g: Game, e: number): void {
  const resource = g.subject[e];
  const isGas = isGeyser(g, resource);
  g.status[e] = Status.Ready;
  if (isGas ? !canStillMineGas(g, e) : g.resourceLeft[resource] === 0) {
    takeTurn(g, e);
    return;
  }
  const load = isGas ? GAS_PER_TRIP : isMule(g, e) ? MULE_PER_TRIP : MINERALS_PER_TRIP;
  const taken = Math.min(load, g.resourceLeft[resource]);
  g.resourceLeft[resource] -= taken;
  g.trip[e] = Trip.Homebound;
  if (isGas) {
    g.carriedGas[e] = taken;
    goHome(g, e);
    return;
  }
  g.carriedMinerals[e] = taken;
  rest(g, e, Trip.Homebound, g.loop + MINERAL_RETURN_DELAY_LOOPS);
  if (g.resourceLeft[resource] === 0) {
    stampResource(g, resource, false);
    g.siteVersion[0]++;
    g.siteVersion[1]++;
  }
}

function deliver(g: Game, e: number): void {
  const hall = nearestHall(g, e);
  if (hall === NONE || !within(g.x[hall] - g.x[e], g.y[hall] - g.y[e], LEG_LENGTH)) {
    rest(g, e, Trip.Homebound, g.loop + 1);
    return;
  }
  deposit(g, ownerOf(e), Ledger.Gathered, g.carriedMinerals[e], g.carriedGas[e]);
  g.carriedMinerals[e] = g.carriedGas[e] = 0;
  goOut(g, e);
}

export function dropCargo(g: Game, e: number): void {
  book(g, ownerOf(e), Ledger.Dropped, g.carriedMinerals[e], g.carriedGas[e]);
  g.carriedMinerals[e] = g.carriedGas[e] = 0;
}

export function gather(g: Game, e: number): void {
  const trip = g.trip[e];
  const onLeg = trip === Trip.OutboundLeg || trip === Trip.HomeboundLeg;
  if (g.loop < g.until[e]) {
    if (onLeg) strideAlongLeg(g, e);
    wakeAt(g, e, g.until[e]);
    return;
  }
  if (onLeg) moveTo(g, e, g.goalX[e], g.goalY[e]);
  if (trip === Trip.Outbound) goOut(g, e);
  else if (trip === Trip.OutboundLeg) takeTurn(g, e);
  else if (trip === Trip.Waiting) startHarvest(g, e);
  else if (trip === Trip.Harvesting) finishHarvest(g, e);
  else if (trip === Trip.Homebound) goHome(g, e);
  else deliver(g, e);
}
