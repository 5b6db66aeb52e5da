/** The part of a heap that holds one game, and where that game's tables lie in it. */
import { CELL } from "../core/fixed.js";
import { Defeat, SECTOR_SHIFT } from "../engine/state/enums.js";
import type { EngineExports } from "./compiled/exports.js";
import { EntityI32, GameI32, SetupLayout } from "./compiled/layouts.js";
import { type Heap, heapWithRoomFor } from "./heap.js";
import { writeRecord } from "./records.js";
import type { Setup } from "./setup.js";

/** So that the next map of the same size fits the same block, though it has more resources. */
const SPARE_BYTES_FOR_RESOURCES = 24 * 1024;

function sectorRowsOf({ map }: Setup): number {
  return ((map.height * CELL - 1) >> SECTOR_SHIFT) + 1;
}

function writeSetup(heap: Heap, address: number, setup: Setup): void {
  const { map, rules, roster, fog, defeat, autoAttack, slots, isPlainFight = false } = setup;
  writeRecord(heap.view, address, SetupLayout, {
    width: map.width,
    height: map.height,
    sectorRows: sectorRowsOf(setup),
    slots: slots ?? roster.slots,
    neutralSlots: roster.neutralSlots,
    resourceCount: map.resources.length,
    baseCount: map.bases.length,
    baseResourceCount: map.bases.reduce((count, base) => count + base.resources.length, 0),
    maxStructures: roster.maxStructures,
    defeat: Defeat[defeat],
    autoAttack: Number(autoAttack[0]) + 2 * Number(autoAttack[1]),
    fog,
    tracksExplored: fog && roster.neutralSlots > 0,
    isPlainFight,
    reservesSupplyWhenQueued: rules.reservesSupplyWhenQueued,
    armorCoversShields: rules.armorCoversShields,
    firesOnTheMove: rules.firesOnTheMove,
  });
}

function bytesFor(heap: Heap, setup: Setup): number {
  writeSetup(heap, heap.scratch, setup);
  heap.selected = undefined;
  return heap.engine.selectGame(heap.scratch) - heap.scratch;
}

/** Only `src/game` uses these members. Each `...At` is an index into the array that has its table's width. */
export class Block {
  setup!: Setup;
  heap!: Heap;
  i32!: Int32Array;
  i16!: Int16Array;
  u8!: Uint8Array;
  sectorRows = 0;
  gameAt = 0;
  entitiesAt = 0;
  playersAt = 0;
  resourcesAt = 0;
  listHeadsAt = 0;
  finishedAt = 0;
  pendingAt = 0;
  ledgerAt = 0;
  typeBonusesAt = 0;
  enemyKnownAt = 0;
  lastSeenAt = 0;
  memoriesAt = 0;
  areasAt = 0;
  siteVersionsAt = 0;
  notesAt = 0;
  sectorVisitsAt = 0;
  randomAt = 0;
  cellsAt = 0;
  private address = 0;
  private capacity = 0;

  /** The engine, turned to this game. */
  get engine(): EngineExports {
    if (this.heap.selected !== this) this.select();
    return this.heap.engine;
  }

  /** What the engine takes for the entity in a slot. */
  entity(e: number): number {
    return 4 * (this.entitiesAt + e * EntityI32.SIZE);
  }

  /** The state is the bytes between these two. All that follow it in the block are zero. */
  get stateStart(): number {
    return 4 * this.gameAt;
  }

  get stateEnd(): number {
    return this.entity(this.i32[this.gameAt + GameI32.slotEnd]);
  }

  /** Lays the block out for a setup, with a state of all zeros. It moves if it is too small. */
  layOut(setup: Setup): void {
    const isNewSetup = setup !== this.setup;
    const bytes = isNewSetup ? bytesFor(this.heap ?? heapWithRoomFor(0), setup) : 0;
    if (bytes > this.capacity) this.move(bytes + (setup.map.resources.length > 0 ? SPARE_BYTES_FOR_RESOURCES : 0));
    const usedEnd = this.gameAt === 0 ? 0 : this.stateEnd;
    if (isNewSetup) this.adopt(setup);
    this.u8.fill(0, this.stateStart, usedEnd);
  }

  private select(): void {
    this.heap.engine.selectGame(this.address);
    this.heap.selected = this;
  }

  private move(bytes: number): void {
    this.heap = heapWithRoomFor(bytes);
    ({ i32: this.i32, i16: this.i16, u8: this.u8 } = this.heap);
    this.address = this.heap.take(bytes);
    this.capacity = bytes;
    this.gameAt = 0;
  }

  private adopt(setup: Setup): void {
    const { heap } = this;
    const { engine } = heap;
    this.setup = setup;
    this.sectorRows = sectorRowsOf(setup);
    writeSetup(heap, this.address, setup);
    this.select();
    this.gameAt = engine.stateAddress() >> 2;
    this.entitiesAt = engine.entityAt(0) >> 2;
    this.playersAt = heap.addressOf(engine.players) >> 2;
    this.resourcesAt = heap.addressOf(engine.resources) >> 2;
    this.listHeadsAt = heap.addressOf(engine.listHeads) >> 1;
    this.finishedAt = heap.addressOf(engine.finished) >> 1;
    this.pendingAt = heap.addressOf(engine.pending) >> 1;
    this.ledgerAt = heap.addressOf(engine.ledger) >> 2;
    this.typeBonusesAt = heap.addressOf(engine.typeBonuses) >> 2;
    this.enemyKnownAt = heap.addressOf(engine.enemyKnown) >> 1;
    this.lastSeenAt = heap.addressOf(engine.enemySeenAt) >> 2;
    this.memoriesAt = heap.addressOf(engine.memories) >> 2;
    this.areasAt = heap.addressOf(engine.areas) >> 2;
    this.siteVersionsAt = heap.addressOf(engine.siteVersions) >> 2;
    this.notesAt = heap.addressOf(engine.notes) >> 2;
    this.sectorVisitsAt = heap.addressOf(engine.sectorVisitedAt) >> 2;
    this.randomAt = heap.addressOf(engine.randomStreams) >> 2;
    this.cellsAt = heap.addressOf(engine.cells) >> 1;
  }
}
