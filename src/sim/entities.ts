/** Making, changing and removing entities, with every count and index that follows from them. */

import { NONE, PRODUCT_COUNT, UNIT_COUNT, UNITS, type UnitType } from "../catalog/catalog.js";
import { MAX_SUPPLY } from "../catalog/economy.js";
import { Trait, type Unit, type Upgrade } from "../catalog/ids.js";
import { NEVER } from "../core/fixed.js";
import { Cell } from "./cell.js";
import { type Game, LIST_COUNT, MAX_SLOTS, PLAYERS, Status } from "./game.js";
import { stamp } from "./grid.js";
import { link, refreshBody, sectorAt, unlink } from "./spatial.js";
import { maxHp } from "./stats.js";

const SLOT_BITS = 10;
const GENERATIONS = 0x7fff;
/** Slots held back for entities that replace others within a tick. */
const SPARE_SLOTS = 4;

export function ownerOf(e: number): number {
  return e & 1;
}

export function enemyOf(player: number): number {
  return player ^ 1;
}

export function typeOf(g: Game, e: number): UnitType {
  return UNITS[g.type[e]];
}

/** A tag names one entity for good, where a slot passes to another after a death. It is never 0. */
export function tagOf(g: Game, e: number): number {
  return (g.generation[e] << SLOT_BITS) | e;
}

/** The slot of a living entity, or `NONE`. */
export function resolve(g: Game, tag: number): number {
  const e = tag & (MAX_SLOTS - 1);
  return g.generation[e] === tag >> SLOT_BITS && g.status[e] !== Status.Free ? e : NONE;
}

/** The first slot in one of a player's lists; `listNext` gives the rest. */
export function firstIn(g: Game, player: number, list: number): number {
  return g.listHead[player * LIST_COUNT + list];
}

export function finishedCount(g: Game, player: number, product: number): number {
  return g.finished[player * PRODUCT_COUNT + product];
}

export function pendingCount(g: Game, player: number, product: number): number {
  return g.pending[player * PRODUCT_COUNT + product];
}

export function totalCount(g: Game, player: number, product: number): number {
  return finishedCount(g, player, product) + pendingCount(g, player, product);
}

export function addPending(g: Game, player: number, product: number, change: number): void {
  g.pending[player * PRODUCT_COUNT + product] += change;
}

export function hasUpgrade(g: Game, player: number, upgrade: Upgrade): boolean {
  return finishedCount(g, player, UNIT_COUNT + upgrade) > 0;
}

export function supplyCap(g: Game, player: number): number {
  return Math.min(MAX_SUPPLY, g.supplyProvided[player]);
}

export function hasFreeSlot(g: Game, player: number): boolean {
  return g.entityCount[player] < g.slots / PLAYERS - SPARE_SLOTS;
}

/** Adds an entity to its owner's counts, or with -1 takes it out. */
function count(g: Game, e: number, change: number): void {
  const player = ownerOf(e);
  const type = typeOf(g, e);
  g.supplyUsed[player] += change * type.supply;
  if (g.status[e] === Status.Unfinished) {
    addPending(g, player, type.id, change);
    return;
  }
  g.finished[player * PRODUCT_COUNT + type.id] += change;
  if (type.family !== type.id) g.finished[player * PRODUCT_COUNT + type.family] += change;
  g.supplyProvided[player] += change * type.supplyProvided;
}

export function claim(g: Game, player: number, type: UnitType, x: number, y: number, on: boolean): void {
  stamp(g, x, y, type.footprint, type.footprint, Cell.Claim << player, on);
  g.siteVersion[player]++;
}

function block(g: Game, e: number, on: boolean): void {
  const { footprint, traits } = typeOf(g, e);
  if (footprint && !(traits & Trait.Underfoot)) stamp(g, g.x[e], g.y[e], footprint, footprint, Cell.Structure, on);
}

/** A slot that was freed in this very tick may still be in the lists of who is awake. */
function freeSlot(g: Game, player: number): number {
  let fallback = NONE;
  for (let e = player; e < g.slots; e += PLAYERS) {
    if (g.status[e] !== Status.Free) continue;
    if (g.generation[e] === 0 || g.hurtAt[e] !== g.loop) return e;
    fallback = e;
  }
  if (fallback === NONE) throw new Error(`Player ${player} has no room for another entity`);
  return fallback;
}

/** Puts an entity exactly there, at full health. `spawn.ts` has the callers that find room and keep the books. */
export function createEntity(g: Game, player: number, unit: Unit, x: number, y: number, status: Status): number {
  const e = freeSlot(g, player);
  const type = UNITS[unit];
  const generation = (g.generation[e] % GENERATIONS) + 1;
  g.clearSlot(e);
  g.generation[e] = generation;
  g.slotEnd[0] = Math.max(g.slotEnd[0], e + 1);
  g.status[e] = status;
  g.type[e] = unit;
  g.x[e] = g.goalX[e] = x;
  g.y[e] = g.goalY[e] = y;
  g.radius[e] = type.radius;
  g.isTall[e] = type.traits & Trait.Tall ? 1 : 0;
  g.hp[e] = maxHp(g, e);
  g.shields[e] = type.shields;
  g.energy[e] = type.startEnergy;
  g.hurtAt[e] = g.stormedAt[e] = g.healedAt[e] = -NEVER;
  g.wake[e] = g.loop;
  g.bucket[e] = g.subject[e] = NONE;
  g.planted[e] = status === Status.Unfinished ? 1 : 0;
  g.sector[e] = sectorAt(player, x, y);
  link(g.sectorHead, g.sectorNext, g.sector[e], e);
  link(g.listHead, g.listNext, player * LIST_COUNT + type.list, e);
  refreshBody(g, e);
  count(g, e, 1);
  g.entityCount[player]++;
  if (type.footprint) {
    g.structureCount[player]++;
    claim(g, player, type, x, y, true);
    block(g, e, true);
  }
  return e;
}

export function markFinished(g: Game, e: number): void {
  count(g, e, -1);
  g.status[e] = Status.Ready;
  g.wake[e] = g.loop;
  count(g, e, 1);
}

/** Turns an entity into another type of its family. */
export function changeType(g: Game, e: number, unit: Unit): void {
  const before = typeOf(g, e);
  const after = UNITS[unit];
  const changesGround = ((before.traits ^ after.traits) & Trait.Underfoot) !== 0;
  count(g, e, -1);
  if (changesGround) block(g, e, false);
  g.type[e] = unit;
  if (changesGround) block(g, e, true);
  count(g, e, 1);
  if (before.maxEnergy === 0) g.energy[e] = after.startEnergy;
  g.wake[e] = g.loop;
  refreshBody(g, e);
}

/** The last step of `destroy` and `dismiss` in `deaths.ts`. */
export function removeEntity(g: Game, e: number): void {
  const player = ownerOf(e);
  const type = typeOf(g, e);
  count(g, e, -1);
  g.entityCount[player]--;
  if (type.footprint) {
    g.structureCount[player]--;
    claim(g, player, type, g.x[e], g.y[e], false);
    block(g, e, false);
  }
  g.status[e] = Status.Free;
  g.wake[e] = NEVER;
  g.hurtAt[e] = g.loop;
  g.seen[e] = 0;
  refreshBody(g, e);
  unlink(g.sectorHead, g.sectorNext, g.sector[e], e);
  unlink(g.listHead, g.listNext, player * LIST_COUNT + type.list, e);
}
