/**
 * A moment of a game as integer columns, and their changes from one frame to the next.
 * These figures belong to the format, and stay as they are when the engine's change.
 */

/** A game has `header.engine.slots` of them. Even slots are the first seat's, and odd ones the second's. */
export const MAX_SLOTS = 2048;
export const MAX_TYPES = 1024;
export const MAX_PRODUCTS = 1024;
export const MAX_RESOURCES = 512;
export const MAX_NEUTRALS = 128;
/** The column `creep` has this many cells to an entry. */
export const CREEP_BITS = 32;
export const QUEUE_PLACES = 8;
export const QUEUE_LANES = 2;
/** `x`, `y`, `memoryX` and `memoryY` count this many to a cell. */
export const SUBCELLS = 16;
/** `supplyUsed` counts this many to one supply. */
export const SUPPLY_PARTS = 2;
const SEATS = 2;
/** Version 1 always used this stride. */
const LEAST_PRODUCT_STRIDE = 256;

/** The parts of a header that decide the columns' sizes. */
interface Dimensions {
  readonly products: readonly unknown[];
  readonly map: { readonly width: number; readonly height: number };
  readonly engine: { readonly slots: number };
}

/** A seat's research is at `seat * productStride(header) + product` in the column `upgrades`. */
export function productStride({ products }: Pick<Dimensions, "products">): number {
  return Math.max(LEAST_PRODUCT_STRIDE, products.length);
}

const columnSizes = (slots: number, stride: number, cells: number) => ({
  /** 0 in an empty slot. It changes when another entity takes the slot. */
  tag: slots,
  /** An index into the header's `types`. */
  type: slots,
  x: slots,
  y: slots,
  health: slots,
  maxHealth: slots,
  shields: slots,
  energy: slots,
  /** Of its construction, in percent. */
  progress: slots,
  flags: slots,
  /** An index into the header's `orders`. */
  order: slots,
  /** One more than the slot that it aims at or heals, or 0. A rock's slot is the game's `slots` plus its index. */
  target: slots,
  /** The loop of its last shot, or 0. A Bunker has that of its crew, and their target. */
  firedAt: slots,
  /** At `slot * QUEUE_PLACES + place`: one more than an index into the header's `products`, or 0. */
  queue: slots * QUEUE_PLACES,
  /** At `slot * QUEUE_LANES + place`, in percent. */
  queueProgress: slots * QUEUE_LANES,
  /** The enemy buildings that a seat remembers, at `2 * index + seat`: one more than the type, or 0. */
  memoryType: slots,
  memoryX: slots,
  memoryY: slots,
  /** Rocks and towers, which keep their places here when they fall: one more than the type, or 0. */
  neutralType: MAX_NEUTRALS,
  neutralX: MAX_NEUTRALS,
  neutralY: MAX_NEUTRALS,
  /** 0 once it has fallen. */
  neutralHealth: MAX_NEUTRALS,
  neutralMaxHealth: MAX_NEUTRALS,
  neutralFlags: MAX_NEUTRALS,
  /** A bit for each cell. See `hasCreep`. */
  creep: Math.ceil(cells / CREEP_BITS),
  /** In the order of the map's resources. */
  resourceLeft: MAX_RESOURCES,
  /** 1 once a product is researched. See `productStride`. */
  upgrades: SEATS * stride,
  minerals: SEATS,
  gas: SEATS,
  /** See `SUPPLY_PARTS`. */
  supplyUsed: SEATS,
  supplyCap: SEATS,
  /** Minerals and gas so far. */
  gathered: SEATS,
  workers: SEATS,
  armyValue: SEATS,
});

export type ColumnName = keyof ReturnType<typeof columnSizes>;
export type Columns = Record<ColumnName, Int32Array>;
/** For each column that changed, pairs of: how many entries to skip, and what to add to the next. */
export type Changes = Partial<Record<ColumnName, number[]>>;

export const COLUMN_NAMES = Object.keys(columnSizes(0, 0, 0)) as ColumnName[];

export enum Flag {
  SeenByEnemy = 1 << 0,
  /** In a carrier or a gas mine. */
  Inside = 1 << 1,
  Unfinished = 1 << 2,
  Unpowered = 1 << 3,
  Cloaked = 1 << 4,
  /** By Stim, Charge, Chrono Boost or the like. */
  Boosted = 1 << 5,
  Slowed = 1 << 6,
  Barrier = 1 << 7,
  CarriesMinerals = 1 << 8,
  CarriesGas = 1 << 9,
  /** It is healing its target. */
  Healing = 1 << 10,
  Hallucination = 1 << 11,
  /** Stunned, lifted, or stopped from working or casting. */
  Disabled = 1 << 12,
  /** By a harmful spell that no other flag stands for. */
  Afflicted = 1 << 13,
  /** The enemy does not see it, but has it on radar. */
  OnRadar = 1 << 14,
}

/** Each is shifted by the seat. */
export enum NeutralFlag {
  Believed = 1 << 0,
  Seen = 1 << 2,
  Held = 1 << 4,
}

export function hasCreep({ creep }: Columns, cell: number): boolean {
  return ((creep[Math.floor(cell / CREEP_BITS)] >>> (cell % CREEP_BITS)) & 1) === 1;
}

/** All zeros, as before the first frame. */
export function makeColumns(header: Dimensions): Columns {
  const sizes = columnSizes(header.engine.slots, productStride(header), header.map.width * header.map.height);
  return Object.fromEntries(COLUMN_NAMES.map((name) => [name, new Int32Array(sizes[name])])) as Columns;
}

export function copyColumns(columns: Columns): Columns {
  return Object.fromEntries(COLUMN_NAMES.map((name) => [name, columns[name].slice()])) as Columns;
}

/** Such as `12.5/14`. */
export function supplyText({ supplyUsed, supplyCap }: Columns, seat: number): string {
  return `${supplyUsed[seat] / SUPPLY_PARTS}/${supplyCap[seat]}`;
}

export function changesBetween(before: Columns, after: Columns): Changes {
  const changes: Changes = {};
  for (const name of COLUMN_NAMES) {
    const [was, is] = [before[name], after[name]];
    const pairs: number[] = [];
    for (let at = 0, next = 0; at < is.length; at++) {
      if (is[at] === was[at]) continue;
      pairs.push(at - next, (is[at] - was[at]) | 0);
      next = at + 1;
    }
    if (pairs.length > 0) changes[name] = pairs;
  }
  return changes;
}

export function applyChanges(columns: Columns, changes: Changes): void {
  for (const name of COLUMN_NAMES) {
    const pairs = changes[name] ?? [];
    for (let i = 0, at = 0; i < pairs.length; i += 2) {
      at += pairs[i];
      columns[name][at++] += pairs[i + 1];
    }
  }
}
