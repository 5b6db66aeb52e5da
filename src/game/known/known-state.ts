/**
 * A game that holds one player's side and its memory, and nothing of the enemy's. It is built up from an empty game, so
 * whatever is not named here stays out.
 */
import { Trait } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { Cell, MAX_BUFFS, NEUTRAL, Order, OWNERS, PLAYERS, Status } from "../../engine/state/enums.js";
import type { EngineExports } from "../compiled/exports.js";
import {
  AreaI32,
  BuffI32,
  EntityI16,
  EntityI32,
  EntityU8,
  GameI32,
  GameU8,
  IntentI32,
  MemoryI32,
  MissileI32,
  PlayerI32,
  ResourceI32,
  TypeBonusI32,
  WeaponBonusI32,
} from "../compiled/layouts.js";
import { enemyOf, ownerOf, resolve, typeOf } from "../entities.js";
import { Game } from "../game.js";
import { seesArea } from "../knowledge.js";
import { botNotes, commanderNotes } from "../notes.js";
import type { Setup } from "../setup.js";
import { believesIn, firstMemory, neutralSlots, seesGround, seesNeutral, visibilityGrid } from "../sight.js";
import { remove } from "../staging.js";
import { startEmptyGame } from "../start.js";
import { fieldAt, livingSlots, playerFieldAt } from "./fields.js";

type TableName = {
  [Name in keyof EngineExports]: EngineExports[Name] extends { value: number } ? Name : never;
}[keyof EngineExports];

/** Tables with an equal part for each player or owner: the bytes of an element, and the number of parts. */
const DIVIDED_TABLES: readonly (readonly [TableName, number, number])[] = [
  ["players", 4 * PlayerI32.SIZE, OWNERS],
  ["ledger", 4, OWNERS],
  ["finished", 2, OWNERS],
  ["pending", 2, OWNERS],
  ["typeBonuses", 4 * TypeBonusI32.SIZE, OWNERS],
  ["weaponBonuses", 4 * WeaponBonusI32.SIZE, PLAYERS],
  ["listHeads", 2, OWNERS],
  ["sectorHeads", 2, OWNERS],
  ["enemyKnown", 2, PLAYERS],
  ["enemySeenAt", 4, PLAYERS],
  ["explored", 1, PLAYERS],
  ["sectorVisitedAt", 4, PLAYERS],
];

let spare: Game | undefined;

/** An empty game to work in. It lasts until the next call. */
export function spareGame(setup: Setup, seed: string): Game {
  spare = startEmptyGame(setup, seed, spare ?? new Game());
  return spare;
}

function bytesOf(g: Game, name: TableName, elementBytes: number): Uint8Array {
  const table = g.engine[name];
  const start = g.heap.addressOf(table);
  return g.u8.subarray(start, start + elementBytes * g.i32[(table.value >> 2) + 1]);
}

function wordsOf(g: Game, name: TableName, elementWords = 1): Int32Array {
  const { buffer, byteOffset, length } = bytesOf(g, name, 4 * elementWords);
  return new Int32Array(buffer, byteOffset, length >> 2);
}

/** The tag of an enemy that is out of sight becomes one that names only its side. */
function knownTag(g: Game, player: number, tag: number): number {
  const e = resolve(g, tag);
  if (e !== NONE && (ownerOf(e) === NEUTRAL || g.seen(e))) return tag;
  return tag === 0 || ownerOf(tag) === player ? tag : enemyOf(player);
}

function copyTables(from: Game, to: Game, player: number): void {
  for (const [name, elementBytes, parts] of DIVIDED_TABLES) {
    const bytes = bytesOf(from, name, elementBytes);
    const size = bytes.length / parts;
    bytesOf(to, name, elementBytes).set(bytes.subarray(player * size, (player + 1) * size), player * size);
  }
  const first = firstMemory(from, player) * MemoryI32.SIZE;
  const memories = wordsOf(from, "memories", MemoryI32.SIZE);
  to.i32.set(memories.subarray(first, first + from.memoryCount(player) * MemoryI32.SIZE), to.memoriesAt + first);
  commanderNotes(to, player).set(commanderNotes(from, player));
  botNotes(to, player).set(botNotes(from, player));
  // Each side knows which of the other's losses it saw.
  const lostAt = (g: Game, side: number) => playerFieldAt(g, side, PlayerI32.lostInSight);
  to.i32[lostAt(to, player)] = 0;
  to.i32[lostAt(to, enemyOf(player))] = from.i32[lostAt(from, enemyOf(player))];
}

/** The records of the dead come too, for their tags. */
function copyEntities(from: Game, to: Game, player: number): void {
  const columns = (["wakeLoops", "bodyPlaces"] as const).map((name) => [wordsOf(from, name), wordsOf(to, name)]);
  for (let e = player; e < from.slotEnd; e += PLAYERS) {
    if (from.tag(e) === 0) continue;
    const at = to.entity(e);
    to.i32[to.gameAt + GameI32.slotEnd] = e + 1;
    to.u8.set(from.u8.subarray(from.entity(e), from.entity(e + 1)), at);
    for (const [source, copy] of columns) copy[e] = source[e];
    // These say what the enemy sees, and the last was drawn from the stream that both sides use.
    to.u8[at + EntityU8.seen] = 0;
    to.i16[(at >> 1) + EntityI16.spotter] = 0;
    to.i32[fieldAt(to, e, EntityI32.knownAs)] = NONE;
    to.i32[fieldAt(to, e, EntityI32.scanAt)] = 0;
    for (let i = 0; i < MAX_BUFFS; i++) {
      const partner = (to.engine.buffAt(at, i) >> 2) + BuffI32.partner;
      to.i32[partner] = knownTag(from, player, to.i32[partner]);
    }
  }
}

/** Both players share the table, so the places of a player's orders in it depend on the other's. */
function copyQueuedOrders(from: Game, to: Game, player: number): void {
  const [source, copy] = [from, to].map((g) => wordsOf(g, "queuedOrders", IntentI32.SIZE));
  let count = 0;
  for (const e of livingSlots(from, player)) {
    let index = from.i32[fieldAt(from, e, EntityI32.firstQueuedOrder)];
    if (index !== NONE) to.i32[fieldAt(to, e, EntityI32.firstQueuedOrder)] = count;
    while (index !== NONE) {
      const order = source.slice(index * IntentI32.SIZE, (index + 1) * IntentI32.SIZE);
      index = order[IntentI32.next];
      order[IntentI32.next] = index === NONE ? NONE : count + 1;
      copy.set(order, count++ * IntentI32.SIZE);
    }
  }
  to.i32[to.gameAt + GameI32.queuedOrderEnd] = count;
}

function rowsOf(g: Game, name: TableName, size: number, count: GameI32): Int32Array[] {
  const words = wordsOf(g, name, size);
  return Array.from({ length: g.i32[g.gameAt + count] }, (_, i) => words.slice(i * size, (i + 1) * size));
}

/** They are sorted, since their order depends on rows that are left out. */
function writeRows(g: Game, name: TableName, count: GameI32, rows: Int32Array[]): void {
  rows.sort((a, b) => a.reduce((order, word, i) => order || word - b[i], 0));
  for (const [i, row] of rows.entries()) wordsOf(g, name, row.length).set(row, i * row.length);
  g.i32[g.gameAt + count] = rows.length;
}

function copyMissilesAndAreas(from: Game, to: Game, player: number): void {
  // A beam also has a missile for each hidden unit in its way.
  const missiles = rowsOf(from, "missiles", MissileI32.SIZE, GameI32.missileCount).filter((row) => {
    const [source, target] = [row[MissileI32.source], row[MissileI32.target]];
    if (resolve(from, target) === NONE || knownTag(from, player, target) !== target) return false;
    return ownerOf(source) === player || ownerOf(resolve(from, target)) === player;
  });
  for (const row of missiles) row[MissileI32.source] = knownTag(from, player, row[MissileI32.source]);
  writeRows(to, "missiles", GameI32.missileCount, missiles);
  const areas = rowsOf(from, "areas", AreaI32.SIZE, GameI32.areaCount).filter(
    (row, i) => ownerOf(row[AreaI32.source]) === player || seesArea(from, player, i),
  );
  for (const row of areas) {
    for (const field of [AreaI32.source, AreaI32.anchor]) row[field] = knownTag(from, player, row[field]);
  }
  writeRows(to, "areas", GameI32.areaCount, areas);
}

/** A gas mine shows its geyser's, even if only its edge is in sight. */
export function seesAmount(g: Game, player: number, resource: number): boolean {
  const mine = resolve(g, g.resourceMine(resource));
  const seesMine = mine !== NONE && ownerOf(mine) !== player && g.seen(mine);
  return seesMine || seesGround(g, player, g.resourceX(resource), g.resourceY(resource));
}

/** One that is out of sight is as full as at the start, unless it was seen to run out. */
function copyResources(from: Game, to: Game, player: number): void {
  const at = (g: Game, resource: number, field: ResourceI32) => g.resourcesAt + resource * ResourceI32.SIZE + field;
  for (const e of livingSlots(from, player)) {
    const isMiner = from.order(e) === Order.Gather && typeOf(from, e).traits & Trait.Worker;
    if (isMiner) to.i32[at(to, from.subject(e), ResourceI32.workers)]++;
    if (from.geyser(e) !== NONE) to.i32[at(to, from.geyser(e), ResourceI32.mine)] = from.tag(e);
  }
  for (const i of from.setup.map.resources.keys()) {
    const isGone = !from.believesInResource(player, i);
    if (!isGone && !seesAmount(from, player, i)) continue;
    to.engine.mirrorResource(i, from.resourceLeft(i));
    if (isGone) to.i32[at(to, i, ResourceI32.believedBy)] &= ~(1 << player);
    else if (to.resourceWorkers(i) > 0)
      to.i32[at(to, i, ResourceI32.busyUntil)] = from.i32[at(from, i, ResourceI32.busyUntil)];
  }
}

function copyRocks(from: Game, to: Game, player: number): void {
  for (const e of neutralSlots(to)) {
    const isBelieved = believesIn(from, player, e);
    if (isBelieved && !seesNeutral(from, player, e)) continue;
    if (from.status(e) === Status.Free) remove(to, e);
    else to.i32[fieldAt(to, e, EntityI32.hp)] = from.hp(e);
    if (!isBelieved) to.i32[fieldAt(to, e, EntityI32.believedBy)] &= ~(1 << player);
  }
}

function copyCells(from: Game, to: Game, player: number): void {
  const own = (Cell.Claim | Cell.KnownNeutral) << player;
  visibilityGrid(from, player).forEach((isVisible, cell) => {
    const bits = isVisible ? own | Cell.Creep : own;
    const known = from.i16[from.cellsAt + cell] & bits;
    to.i16[to.cellsAt + cell] = (to.i16[to.cellsAt + cell] & ~bits) | known;
    if (known & Cell.Creep) to.u8[4 * to.gameAt + GameU8.hasCreep] = 1;
  });
}

/** The result is the spare game. */
export function knownState(g: Game, player: number): Game {
  const known = spareGame(g.setup, "");
  for (const field of [GameI32.loop, GameI32.outcome]) known.i32[known.gameAt + field] = g.i32[g.gameAt + field];
  for (const copy of [
    copyTables,
    copyEntities,
    copyQueuedOrders,
    copyMissilesAndAreas,
    copyResources,
    copyRocks,
    copyCells,
  ]) {
    copy(g, known, player);
  }
  known.engine.stampCopiedSide(player);
  return known;
}
