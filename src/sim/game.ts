/** All that changes in a game, as typed columns in one buffer. Systems are plain functions over it. */

import { List, PRODUCT_COUNT, UNIT_COUNT } from "../catalog/catalog.js";
import { REACTOR_QUEUE_LENGTH } from "../catalog/economy.js";
import type { Race } from "../catalog/races.js";
import type { RuleSet } from "../catalog/rules.js";
import { type ArrayType, ColumnLayout } from "../core/columns.js";
import { RANDOM_STATE_SIZE, type RandomStream } from "../core/random.js";
import type { GameMap } from "../maps/game-map.js";
import { FlowFields } from "./flow-fields.js";
import type { Directive, Intent } from "./intent.js";

export const PLAYERS = 2;
/** An entity's slot is even for player 0 and odd for player 1, so neither shifts the other's slots. */
export const MAX_SLOTS = 1024;
export const LIST_COUNT = List.Other + UNIT_COUNT;
export const MAX_RESOURCES = 512;
export const MAX_EFFECTS = 128;
/** A building works on this many orders at once with a Reactor. */
export const LANES = 2;
export const STAT_COUNT = 8;
export const LEDGER_SIZE = 10;
/** Integers that each player's macro layer, and each player's bot, may keep in the state. */
export const NOTES = 64;

/** Sectors are 8×8 cells and index all entities, for sight and weapons. */
export const SECTOR_SHIFT = 15;
export const SECTOR_ROW = 32;
export const SECTOR_COUNT = SECTOR_ROW * SECTOR_ROW;
/** Buckets are 2×2 cells and index the units that collide. */
export const BUCKET_SHIFT = 13;

export enum Status {
  Free,
  /** Under construction, warping in or merging, or a MULE that is still falling. */
  Unfinished,
  Ready,
  /** In a Bunker or a gas mine. */
  Inside,
}

export enum Order {
  Idle,
  Move,
  AttackMove,
  Attack,
  Gather,
  /** Walking to a site that is paid for. */
  Build,
  /** Walking to, or working on, an unfinished building. */
  Construct,
  /** Getting in range for an ability. */
  Cast,
  Transform,
}

export enum Outcome {
  Playing,
  FirstPlayerWon,
  SecondPlayerWon,
  Draw,
}

export function winOf(player: number): Outcome {
  return player === 0 ? Outcome.FirstPlayerWon : Outcome.SecondPlayerWon;
}

/** One player's part of `macroNotes` or `botNotes`. */
export function notesOf(column: Int32Array, player: number): Int32Array {
  return column.subarray(player * NOTES, (player + 1) * NOTES);
}

/** What stays the same through a game. */
export interface Setup {
  readonly map: GameMap;
  readonly rules: RuleSet;
  readonly races: readonly Race[];
  readonly fog: boolean;
  /** A player loses when the last of these is gone. */
  readonly defeat: "buildings" | "entities" | "never";
  /** For each player, whether its units choose targets without an order. */
  readonly autoAttack: readonly boolean[];
}

/** Hears of all that is done to a game from outside, and of every tick. */
export interface GameListener {
  noteIntent(player: number, intent: Intent): void;
  noteDirective(player: number, directive: Directive): void;
  noteTick(): void;
}

class Sized {
  readonly buffer: ArrayBuffer;
  private readonly entityI32: Int32Array[] = [];
  private readonly entityI16: Int16Array[] = [];
  private readonly entityU8: Uint8Array[] = [];

  constructor(
    private readonly layout: ColumnLayout,
    readonly width: number,
    readonly height: number,
    readonly slots: number,
  ) {
    this.buffer = layout.buffer;
  }

  /** Zeroes all that a slot held. */
  clearSlot(e: number): void {
    for (const column of this.entityI32) column[e] = 0;
    for (const column of this.entityI16) column[e] = 0;
    for (const column of this.entityU8) column[e] = 0;
  }

  protected i32(length?: number): Int32Array {
    return this.column(Int32Array, this.entityI32, length);
  }

  protected i16(length?: number): Int16Array {
    return this.column(Int16Array, this.entityI16, length);
  }

  protected u8(length?: number): Uint8Array {
    return this.column(Uint8Array, this.entityU8, length);
  }

  protected f64(length: number): Float64Array {
    return this.layout.column(Float64Array, length);
  }

  private column<T>(type: ArrayType<T>, entityColumns: T[], length: number | undefined): T {
    const column = this.layout.column(type, length ?? this.slots);
    if (length === undefined) entityColumns.push(column);
    return column;
  }
}

/** A column without a length has one element for each slot. A link to a slot is `NONE` at its end; a tag is 0. */
class Columns extends Sized {
  // The game.
  readonly clock = this.i32(1);
  readonly result = this.u8(1);
  /** One past the highest slot in use. */
  readonly slotEnd = this.i32(1);
  readonly randomState = this.f64(RANDOM_STATE_SIZE * (1 + PLAYERS));
  /** `Cell` bits, at `y * width + x`. */
  readonly cells = this.u8(this.width * this.height);

  // Players.
  readonly minerals = this.i32(PLAYERS);
  readonly gas = this.i32(PLAYERS);
  readonly supplyUsed = this.i32(PLAYERS);
  readonly supplyProvided = this.i32(PLAYERS);
  readonly structureCount = this.i32(PLAYERS);
  readonly entityCount = this.i32(PLAYERS);
  /** `Ledger` totals. */
  readonly ledger = this.i32(PLAYERS * LEDGER_SIZE);
  /** By product: how many exist (a type also counts for its family), and how many are paid for but unfinished. */
  readonly finished = this.i16(PLAYERS * PRODUCT_COUNT);
  readonly pending = this.i16(PLAYERS * PRODUCT_COUNT);
  /** By type and `Stat`: what upgrades add. */
  readonly upgradeStats = this.i16(PLAYERS * UNIT_COUNT * STAT_COUNT);
  readonly macroNotes = this.i32(PLAYERS * NOTES);
  readonly botNotes = this.i32(PLAYERS * NOTES);

  // What an entity is.
  readonly status = this.u8();
  readonly type = this.u8();
  readonly generation = this.i16();
  readonly x = this.i32();
  readonly y = this.i32();
  readonly radius = this.i16();
  readonly isTall = this.u8();
  readonly hp = this.i32();
  readonly shields = this.i32();
  readonly energy = this.i32();
  readonly hurtAt = this.i32();
  /** The next loop at which a system needs to see it. */
  readonly wake = this.i32();
  /** The tag of its add-on or parent, of its Shade or Adept, or of the Bunker that holds it. */
  readonly partner = this.i32();

  // Its order.
  readonly order = this.u8();
  /** A tag. For an unfinished building, its builder's; for a healer, its patient's. */
  readonly target = this.i32();
  /** The resource, building type or ability of the order. For a gas mine, its geyser. */
  readonly subject = this.i16();
  readonly goalX = this.i32();
  readonly goalY = this.i32();
  /** When the current stage of the order ends. */
  readonly until = this.i32();

  // Walking.
  readonly route = this.u8();
  readonly wayX = this.i32();
  readonly wayY = this.i32();
  readonly replanAt = this.i32();
  /** The last step that it wanted to take. */
  readonly headingX = this.i16();
  readonly headingY = this.i16();
  readonly veer = this.i16();
  readonly crowding = this.i16();
  readonly jam = this.i16();
  readonly jamX = this.i32();
  readonly jamY = this.i32();
  readonly jostled = this.u8();
  /** Whether it stood firm in the last tick, so that friends go round it and do not push it. */
  readonly planted = this.u8();

  // Fighting.
  readonly victim = this.i32();
  readonly scanAt = this.i32();
  /** In subloops. */
  readonly weaponReadyAt = this.i32();
  /** When the wind-up ends, or 0. */
  readonly strikeAt = this.i32();
  readonly zoneX = this.i32();
  readonly zoneY = this.i32();

  // Abilities. No type has more than one timed boost or more than one cooldown.
  readonly boostUntil = this.i32();
  readonly abilityReadyAt = this.i32();
  readonly slowUntil = this.i32();
  readonly stormedAt = this.i32();
  readonly healedAt = this.i32();
  readonly barrier = this.i32();
  readonly expiresAt = this.i32();

  // Mining.
  readonly trip = this.u8();
  readonly carriedMinerals = this.u8();
  readonly carriedGas = this.u8();
  readonly resourceLeft = this.i32(MAX_RESOURCES);
  readonly resourceBusyUntil = this.i32(MAX_RESOURCES);
  readonly resourceWorkers = this.i16(MAX_RESOURCES);
  /** The tag of the building on a geyser. */
  readonly resourceMine = this.i32(MAX_RESOURCES);

  // Production and construction.
  readonly powered = this.u8();
  readonly queueLength = this.u8();
  readonly queue = this.u8(this.slots * REACTOR_QUEUE_LENGTH);
  /** Half-loops of work left on each lane's order, or 0 before it starts. */
  readonly work = this.i32(this.slots * LANES);
  /** The loop up to which work, or a mining worker's walk, is counted. */
  readonly settledAt = this.i32();
  /** The whole work of something unfinished. */
  readonly fullWork = this.i32();

  // Sight.
  /** Whether the enemy sees it now. */
  readonly seen = this.u8();
  /** Whether the enemy has ever seen it. */
  readonly known = this.u8();
  /** The slot of the enemy that saw it last. */
  readonly spotter = this.i16();
  readonly revealedUntil = this.i32();
  /** Whether a visible enemy is near. */
  readonly alert = this.u8();
  readonly visibleEnemies = this.i32(PLAYERS);
  readonly sectorVisitedAt = this.i32(PLAYERS * SECTOR_COUNT);
  /** By family: enemy units seen and not seen to die, and enemy buildings remembered. */
  readonly enemyKnown = this.i16(PLAYERS * UNIT_COUNT);
  readonly enemySeenAt = this.i32(PLAYERS * UNIT_COUNT);
  readonly memoryCount = this.i32(PLAYERS);
  readonly memoryTag = this.i32(this.slots);
  readonly memoryType = this.u8(this.slots);
  readonly memoryX = this.i32(this.slots);
  readonly memoryY = this.i32(this.slots);
  readonly memorySeenAt = this.i32(this.slots);

  // Missiles in flight.
  readonly shotCount = this.i32(1);
  readonly shotLandsAt = this.i32(this.slots);
  readonly shotSource = this.i32(this.slots);
  readonly shotType = this.u8(this.slots);
  readonly shotTarget = this.i32(this.slots);

  // Spells on the ground, and Guardian Shields.
  readonly effectCount = this.i32(1);
  readonly effectAbility = this.u8(MAX_EFFECTS);
  readonly effectSource = this.i32(MAX_EFFECTS);
  readonly effectX = this.i32(MAX_EFFECTS);
  readonly effectY = this.i32(MAX_EFFECTS);
  readonly effectStartedAt = this.i32(MAX_EFFECTS);

  // Three sets of linked lists: by owner and kind, by owner and sector, and by bucket.
  readonly listHead = this.i16(PLAYERS * LIST_COUNT);
  readonly listNext = this.i16();
  readonly sector = this.i16();
  readonly sectorHead = this.i16(PLAYERS * SECTOR_COUNT);
  readonly sectorNext = this.i16();
  readonly bucketRow = (this.width >> 1) + 1;
  readonly bucket = this.i16();
  readonly bucketHead = this.i16(this.bucketRow * ((this.height >> 1) + 1));
  readonly bucketNext = this.i16();
}

/** Besides the state, a game holds its setup and caches that can be rebuilt from the two. */
export class Game extends Columns {
  /** `adoptSetup` sets these. */
  setup!: Setup;
  /** The game's own stream, then one for each player's bot. Snapshots copy them through `randomState`. */
  random!: readonly RandomStream[];
  listener: GameListener | undefined = undefined;
  readonly resourceX = new Int32Array(MAX_RESOURCES);
  readonly resourceY = new Int32Array(MAX_RESOURCES);
  readonly resourceIsGas = new Uint8Array(MAX_RESOURCES);
  /** The x and the y of each base's town hall. */
  basePlaces = new Int32Array();
  /** The index in `map.bases` of each resource, or `NONE`. */
  readonly resourceBase = new Int16Array(MAX_RESOURCES);
  readonly flowFields = new FlowFields(this.cells, this.width, this.height);
  /** For each player, grows whenever the places where it may build could have changed. */
  readonly siteVersion = new Int32Array(PLAYERS);

  constructor(width: number, height: number, slots = MAX_SLOTS) {
    const measure = new ColumnLayout();
    new Columns(measure, width, height, slots);
    super(new ColumnLayout(measure.size), width, height, slots);
  }

  /** Call when the state has been replaced. */
  forgetCaches(): void {
    this.flowFields.clear();
    for (let player = 0; player < PLAYERS; player++) this.siteVersion[player]++;
  }

  get loop(): number {
    return this.clock[0];
  }

  get outcome(): Outcome {
    return this.result[0];
  }
}
