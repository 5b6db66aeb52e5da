/**
 * The game that the engine is working on. A game is one block of memory: its setup, then caches that can be rebuilt,
 * then its state. Entities come last, so a snapshot copies only as far as the highest slot that was ever used.
 */
import { List } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { products, UnitType, unitTypes, weapons } from "./catalog.js";
import { ENTITY_SIZE, Entity } from "./entity.js";
import {
  BOT_NOTES,
  Cheat,
  COMMANDER_NOTES,
  LEDGER_SIZE,
  MAX_AREAS,
  OWNERS,
  PLAYERS,
  SECTOR_ROW,
  SLOT_BITS,
  Status,
} from "./enums.js";
import { alignUp, bind, Column, HEADER, strideOf, Table } from "./memory.js";
import {
  Area,
  Base,
  FlowField,
  Game,
  Intent,
  Memory,
  Missile,
  Player,
  RandomStream,
  Resource,
  Setup,
  TypeBonus,
  WeaponBonus,
} from "./records.js";

const FLOW_FIELD_COUNT = 12;
const FRONTIER_ROOM = 768;
/** A search of a fight's map is quick, and its caches would otherwise take more memory than its state. */
const SMALL_MAP_CELLS = 1024;
const SMALL_MAP_FIELD_COUNT = 4;
const SMALL_MAP_FRONTIER_ROOM = 128;
/** The address of zeros, which all plain fights read in place of their own tables of bonuses. */
let noBonuses: usize = 0;

// The setup.
export let setup = changetype<Setup>(0);
export const bases = changetype<Table<Base>>(memory.data(HEADER));
export const baseResources = changetype<Column<i32>>(memory.data(HEADER));
/** The map's `Ground` and cliff level for each cell, at `y * width + x`. */
export const ground = changetype<Column<u8>>(memory.data(HEADER));
export const levels = changetype<Column<u8>>(memory.data(HEADER));

// Caches.
/** For each player, grows whenever the places where it may build could have changed. */
export const siteVersions = changetype<Column<i32>>(memory.data(HEADER));
export const flowFields = changetype<Table<FlowField>>(memory.data(HEADER));
export const flowDirections = changetype<Column<u8>>(memory.data(HEADER));
export const flowFrontiers = changetype<Column<i32>>(memory.data(HEADER));

// The state.
export let game = changetype<Game>(0);
export const players = changetype<Table<Player>>(memory.data(HEADER));
/** The game's own stream, then one for each player's bot. */
export const randomStreams = changetype<Table<RandomStream>>(memory.data(HEADER));
/** By owner and `Ledger` entry. */
export const ledger = changetype<Column<i32>>(memory.data(HEADER));
/** By owner and product: how many exist (a type also counts for its family), and how many are paid for but unfinished. */
export const finished = changetype<Column<i16>>(memory.data(HEADER));
export const pending = changetype<Column<i16>>(memory.data(HEADER));
export const typeBonuses = changetype<Table<TypeBonus>>(memory.data(HEADER));
export const weaponBonuses = changetype<Table<WeaponBonus>>(memory.data(HEADER));
/** By player and family: enemy units seen and not seen to die, and enemy buildings remembered. */
export const enemyKnown = changetype<Column<i16>>(memory.data(HEADER));
export const enemySeenAt = changetype<Column<i32>>(memory.data(HEADER));
/** By slot: the next loop at which a system needs to see it. */
export const wakeLoops = changetype<Column<i32>>(memory.data(HEADER));
export const listHeads = changetype<Column<i16>>(memory.data(HEADER));
export const sectorHeads = changetype<Column<i16>>(memory.data(HEADER));
/** By slot: roughly where its body is, if it collides. */
export const bodyPlaces = changetype<Column<i32>>(memory.data(HEADER));
/** `Cell` bits. */
export const cells = changetype<Column<u16>>(memory.data(HEADER));
/** By player and cell. `vision/explored.ts` explains it. */
export const explored = changetype<Column<u8>>(memory.data(HEADER));
export const resources = changetype<Table<Resource>>(memory.data(HEADER));
/** Each player has half. */
export const memories = changetype<Table<Memory>>(memory.data(HEADER));
export const missiles = changetype<Table<Missile>>(memory.data(HEADER));
export const areas = changetype<Table<Area>>(memory.data(HEADER));
export const queuedOrders = changetype<Table<Intent>>(memory.data(HEADER));
/** The bots keep these in the state, so that snapshots hold them. The rules never read them. */
export const notes = changetype<Column<i32>>(memory.data(HEADER));
export const sectorVisitedAt = changetype<Column<i32>>(memory.data(HEADER));
let firstEntity: usize = 0;

let cursor: usize = 0;

function take(bytes: usize): usize {
  const address = cursor;
  cursor = alignUp(address + bytes);
  return address;
}

function placeColumn<T>(column: Column<T>, length: i32): void {
  bind(changetype<usize>(column), take(usize(length) * sizeof<T>()), length);
}

function placeTable<T>(table: Table<T>, length: i32): void {
  bind(changetype<usize>(table), take(usize(length) * strideOf<T>()), length);
}

function placeBonuses<T>(table: Table<T>, length: i32): void {
  if (setup.isPlainFight) bind(changetype<usize>(table), noBonuses, length);
  else placeTable(table, length);
}

/** Call once, with free memory that follows the catalog. Returns the end of what it takes. */
export function placeNoBonuses(address: usize): usize {
  noBonuses = alignUp(address);
  const forTypes = usize(OWNERS * unitTypes.length) * strideOf<TypeBonus>();
  return noBonuses + max(forTypes, usize(PLAYERS * weapons.length) * strideOf<WeaponBonus>());
}

export function frontierRoom(): i32 {
  return setup.width * setup.height > SMALL_MAP_CELLS ? FRONTIER_ROOM : SMALL_MAP_FRONTIER_ROOM;
}

export function listCount(): i32 {
  return List.Other + unitTypes.length;
}

/** Turns to the game whose `Setup` is at `block`, and returns the end of its block. It writes nothing there. */
export function selectGame(block: usize): usize {
  cursor = block;
  setup = changetype<Setup>(take(offsetof<Setup>()));
  const cellCount = setup.width * setup.height;
  const slots = setup.slots;
  const sectorCount = setup.sectorRows * SECTOR_ROW;
  const fieldCount = cellCount > SMALL_MAP_CELLS ? FLOW_FIELD_COUNT : SMALL_MAP_FIELD_COUNT;
  placeColumn(siteVersions, PLAYERS);
  placeTable(bases, setup.baseCount);
  placeColumn(baseResources, setup.baseResourceCount);
  placeColumn(ground, cellCount);
  placeColumn(levels, cellCount);
  placeTable(flowFields, fieldCount);
  placeColumn(flowDirections, fieldCount * cellCount);
  placeColumn(flowFrontiers, fieldCount * frontierRoom());

  cursor = (cursor + 63) & ~63;
  game = changetype<Game>(take(offsetof<Game>()));
  placeTable(players, OWNERS);
  placeTable(randomStreams, 1 + PLAYERS);
  placeColumn(ledger, OWNERS * LEDGER_SIZE);
  placeColumn(wakeLoops, (slots + 15) & ~15);
  placeColumn(bodyPlaces, wakeLoops.length);
  placeColumn(finished, OWNERS * products.length);
  placeColumn(pending, OWNERS * products.length);
  placeBonuses(typeBonuses, OWNERS * unitTypes.length);
  placeBonuses(weaponBonuses, PLAYERS * weapons.length);
  placeColumn(enemyKnown, PLAYERS * unitTypes.length);
  placeColumn(enemySeenAt, PLAYERS * unitTypes.length);
  placeColumn(listHeads, OWNERS * listCount());
  placeColumn(sectorHeads, OWNERS * sectorCount);
  placeColumn(cells, cellCount);
  placeColumn(explored, setup.tracksExplored ? PLAYERS * cellCount : 0);
  placeTable(resources, setup.resourceCount);
  placeTable(memories, slots);
  placeTable(missiles, slots);
  placeTable(areas, setup.isPlainFight ? min(slots, MAX_AREAS) : MAX_AREAS);
  placeTable(queuedOrders, setup.isPlainFight ? 0 : max(slots, 256));
  placeColumn(notes, PLAYERS * (COMMANDER_NOTES + BOT_NOTES));
  placeColumn(sectorVisitedAt, PLAYERS * sectorCount);
  // The record in the slot `NONE` stays empty.
  firstEntity = ((cursor + 63) & ~63) + usize(setup.neutralSlots + 1) * ENTITY_SIZE;
  return firstEntity + usize(slots) * ENTITY_SIZE;
}

export function stateAddress(): usize {
  return changetype<usize>(game);
}

export function entityAt(slot: i32): Entity {
  assert(slot >= NONE - setup.neutralSlots && slot < setup.slots, "A slot is out of bounds");
  return changetype<Entity>(firstEntity + usize(slot) * ENTITY_SIZE);
}

/** The living entity with this tag. Any integer may be passed. */
export function resolve(tag: i32): Entity | null {
  const slot = (tag << (32 - SLOT_BITS)) >> (32 - SLOT_BITS);
  if (tag === 0 || slot >= game.slotEnd || slot < NONE - game.neutralCount) return null;
  const e = entityAt(slot);
  return e.tag === tag && e.status !== Status.Free ? e : null;
}

export function typeOf(e: Entity): UnitType {
  return unitTypes.at(e.type);
}

export function playerOf(e: Entity): Player {
  return players.at(e.owner);
}

/** For a player's entity, dead or alive. */
export function ownerOfTag(tag: i32): i32 {
  return tag & 1;
}

export function enemyOf(player: i32): i32 {
  return player ^ 1;
}

/** The first slot in one of a player's lists. `listNext` gives the rest. */
export function firstIn(player: i32, list: i32): i32 {
  return listHeads[player * listCount() + list];
}

export function cheats(player: i32, cheat: Cheat): boolean {
  return (players.at(player).cheats & cheat) !== 0;
}

export function hasFog(player: i32): boolean {
  return setup.fog && !cheats(player, Cheat.showMap);
}
