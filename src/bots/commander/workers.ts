/** Keeps workers at work: on gas, and spread over the bases. */

import { List } from "../../catalog/kinds.js";
import { UNITS } from "../../catalog/units.js";
import { CELL, length, NEVER, NONE } from "../../core/fixed.js";
import { emptiestPatch, firstIn, Order, Status } from "../../game/index.js";
import { type Commander, Note } from "./commander.js";
import { canWork } from "./roles.js";
import { baseOf, mineralWorkers, patchesLeft } from "./territory.js";

export const WORKERS_PER_PATCH = 2;
export const WORKERS_PER_GEYSER = 3;
/** Gas gets no more workers while so few are left on minerals. */
const LEAST_ON_MINERALS = 6;
/** A busy worker counts as this much farther off. */
const LOAD_PENALTY = 4 * CELL;
const GAS_PENALTY = 40 * CELL;

export function isAvailable(c: Commander, e: number): boolean {
  const { g } = c;
  if (!canWork(g, e)) return false;
  if (g.order(e) === Order.Gather) return true;
  if (g.order(e) !== Order.Idle && g.order(e) !== Order.AttackMove) return false;
  return g.status(e) === Status.Ready && g.tag(e) !== c.notes[Note.Scout];
}

export function hasFreeWorker(c: Commander): boolean {
  for (let e = firstIn(c.g, c.player, List.Workers); e !== NONE; e = c.g.listNext(e))
    if (isAvailable(c, e)) return true;
  return false;
}

function minesGas(c: Commander, e: number): boolean {
  return c.g.order(e) === Order.Gather && c.g.isGeyser(c.g.subject(e));
}

/** The worker that loses the least mining by going to (x, y). With `base`, only one that mines that base's minerals. */
export function pickWorker(c: Commander, x: number, y: number, base = NONE): number {
  const { g } = c;
  let best = NONE;
  let bestCost = NEVER;
  for (let e = firstIn(g, c.player, List.Workers); e !== NONE; e = g.listNext(e)) {
    if (!isAvailable(c, e)) continue;
    const onGas = minesGas(c, e);
    if (base !== NONE && (onGas || g.order(e) !== Order.Gather || g.resourceBase(g.subject(e)) !== base)) continue;
    const cost = length(g.x(e) - x, g.y(e) - y) + (onGas ? GAS_PENALTY : g.carriedMinerals(e) ? LOAD_PENALTY : 0);
    if (cost < bestCost) {
      best = e;
      bestCost = cost;
    }
  }
  return best;
}

/** The nearest working base with room, or else the least crowded. `NONE` if none has minerals. */
function baseToMine(c: Commander, x: number, y: number): number {
  const { g } = c;
  let best = NONE;
  let bestCost = Infinity;
  for (let hall = firstIn(g, c.player, List.TownHalls); hall !== NONE; hall = g.listNext(hall)) {
    const base = g.status(hall) === Status.Ready ? baseOf(c, hall) : NONE;
    const patches = base === NONE ? 0 : patchesLeft(c, base);
    if (patches === 0) continue;
    const excess = Math.max(0, mineralWorkers(c, base) + 1 - WORKERS_PER_PATCH * patches);
    const cost = excess * 8 * CELL + (excess > 0 ? 256 * CELL : 0) + length(g.x(hall) - x, g.y(hall) - y);
    if (cost < bestCost) {
      best = base;
      bestCost = cost;
    }
  }
  return best;
}

export function sendToMinerals(c: Commander, e: number): void {
  const { g } = c;
  const base = baseToMine(c, g.x(e), g.y(e));
  if (base !== NONE) c.gather(e, emptiestPatch(g, base, g.x(e), g.y(e)));
  else if (g.order(e) !== Order.Idle) c.stop(e);
}

function staffGas(c: Commander, onMinerals: number): void {
  const { g } = c;
  for (let mine = firstIn(g, c.player, UNITS[c.race.gasMine].list); mine !== NONE; mine = g.listNext(mine)) {
    if (g.status(mine) !== Status.Ready) continue;
    const geyser = g.geyser(mine);
    const wanted = c.notes[Note.GasIsOff] || g.resourceLeft(geyser) === 0 ? 0 : WORKERS_PER_GEYSER;
    const needsMineralWorkers = onMinerals < LEAST_ON_MINERALS - 2 && baseToMine(c, g.x(mine), g.y(mine)) !== NONE;
    if (g.resourceWorkers(geyser) > (needsMineralWorkers ? 0 : wanted)) {
      for (let e = firstIn(g, c.player, List.Workers); e !== NONE; e = g.listNext(e)) {
        if (!minesGas(c, e) || g.subject(e) !== geyser || g.status(e) !== Status.Ready) continue;
        sendToMinerals(c, e);
        return;
      }
    } else if (g.resourceWorkers(geyser) < wanted && onMinerals > LEAST_ON_MINERALS) {
      const e = pickWorker(c, g.x(mine), g.y(mine));
      if (e !== NONE && !minesGas(c, e)) c.gather(e, geyser);
    }
  }
}

/** Moves a worker from each overfull base to one with room, and notes the bases that have run out. */
function transfer(c: Commander): void {
  const { g } = c;
  for (let hall = firstIn(g, c.player, List.TownHalls); hall !== NONE; hall = g.listNext(hall)) {
    const base = baseOf(c, hall);
    if (base === NONE) continue;
    const patches = patchesLeft(c, base);
    if (patches === 0 && (c.notes[Note.DepletedBases] & (1 << base)) === 0) {
      c.notes[Note.DepletedBases] |= 1 << base;
      c.siteFoundAt.fill(NEVER);
    }
    if (mineralWorkers(c, base) <= WORKERS_PER_PATCH * patches) continue;
    const other = baseToMine(c, g.x(hall), g.y(hall));
    if (other === NONE || mineralWorkers(c, other) >= WORKERS_PER_PATCH * patchesLeft(c, other)) continue;
    const { x, y } = c.terrain.halls[other];
    const e = pickWorker(c, x, y, base);
    if (e !== NONE) c.gather(e, emptiestPatch(g, other, x, y));
  }
}

/** With `isDefending`, it leaves alone the workers that were sent to fight. */
export function keepWorkersMining(c: Commander, isDefending: boolean): void {
  const { g, notes } = c;
  let onMinerals = 0;
  for (let e = firstIn(g, c.player, List.Workers); e !== NONE; e = g.listNext(e)) {
    if (g.order(e) === Order.Gather) {
      if (!g.isGeyser(g.subject(e))) onMinerals++;
    } else if (isAvailable(c, e) && !(isDefending && g.order(e) === Order.AttackMove)) {
      sendToMinerals(c, e);
    }
  }
  if (notes[Note.ThreatValue] === 0 || (c.skills.guard && !isDefending)) staffGas(c, onMinerals);
  transfer(c);
}
