/** The records of a game other than its entities. */
import { Defeat, IntentKind, Outcome } from "./enums.js";

/** What stays the same through a game. `src/game` writes it, at the start of the game's block of memory. */
@unmanaged
export class Setup {
  width: i32;
  height: i32;
  /** Each owner has this many rows of sectors. */
  sectorRows: i32;
  slots: i32;
  neutralSlots: i32;
  resourceCount: i32;
  baseCount: i32;
  baseResourceCount: i32;
  maxStructures: i32;
  defeat: Defeat;
  /** A bit for each player whose units choose targets without an order. */
  autoAttack: i32;
  fog: boolean;
  tracksExplored: boolean;
  isPlainFight: boolean;
  // The switches of `RuleSet`.
  reservesSupplyWhenQueued: boolean;
  armorCoversShields: boolean;
  firesOnTheMove: boolean;
}

/** The place for a town hall. Its resources are listed in `baseResources`. */
@unmanaged
export class Base {
  x: i32;
  y: i32;
  firstResource: i32;
  resourceCount: i32;
}

/** The start of a game's state. */
@unmanaged
export class Game {
  loop: i32;
  outcome: Outcome;
  /** One past the highest slot that was ever used. The state ends there. */
  slotEnd: i32;
  /** How many neutral slots were ever used. */
  neutralCount: i32;
  missileCount: i32;
  areaCount: i32;
  /** Of `queuedOrders`: how many were ever used, and the first that is free again or `NONE`. */
  queuedOrderEnd: i32;
  firstFreeOrder: i32;
  /** The most that any entity of this game has had. They bound how far a search must look. */
  largestRadius: i32;
  largestBody: i32;
  longestSight: i32;
  /** Whether a player may still believe in a resource or a rock that is gone. */
  hasUnseenRemovals: boolean;
  /** Whether there has ever been a source of creep, and whether some creep may have lost its source. */
  hasCreep: boolean;
  creepRecedes: boolean;
  hasHeldTowers: boolean;
  hasSightBlockers: boolean;
  hasSlowZones: boolean;
}

@unmanaged
export class Player {
  minerals: i32;
  gas: i32;
  /** In halves. */
  supplyUsed: i32;
  supplyProvided: i32;
  structureCount: i32;
  entityCount: i32;
  visibleEnemies: i32;
  memoryCount: i32;
  queuedOrderCount: i32;
  /** How many of its units give power. */
  mobilePowerSources: i32;
  /** When the cooldown that its casters share is over. */
  sharedReadyAt: i32;
  /** `Cheat` bits. */
  cheats: i32;
  /** The health and shields that hits have taken from its entities. They wrap round at 2³². */
  healthLost: u32;
  shieldsLost: u32;
  /** Parts of `Ledger.Lost`: the price of all buildings, of workers, town halls, supply and gas, and of other buildings. */
  structuresLost: i32;
  economyMineralsLost: i32;
  economyGasLost: i32;
  technologyMineralsLost: i32;
  technologyGasLost: i32;
  /** The price of those of its losses that its enemy saw. */
  lostInSight: i32;
}

/** What a player's upgrades add to a type. */
@unmanaged
export class TypeBonus {
  armor: i32;
  shieldArmor: i32;
  speed: i32;
  hp: i32;
  startEnergy: i16;
  /** In 1/4096. */
  creepSpeedFactor: i16;
  acceleration: u8;
  cargoCapacity: u8;
  letsMove: boolean;
  staysCloaked: boolean;
}

/** What a player's upgrades add to a weapon. */
@unmanaged
export class WeaponBonus {
  damage: i32;
  bonus: i32;
  range: i32;
  /** In hundredths. */
  attackRate: i32;
}

/** A multiply-with-carry generator, in the state that `seedrandom.alea` seeds. */
@unmanaged
export class RandomStream {
  carry: u32;
  s0: u32;
  s1: u32;
  s2: u32;
}

/** A mineral patch or a geyser. */
@unmanaged
export class Resource {
  x: i32;
  y: i32;
  left: i32;
  busyUntil: i32;
  workers: i32;
  /** The tag of the building on a geyser. */
  mine: i32;
  /** An index into `bases`, or `NONE`. */
  base: i32;
  /** A bit for each player that has not seen it run out. */
  believedBy: i32;
  isGas: boolean;
  /** What a worker takes from it on each trip. */
  load: u8;
}

/** An enemy building as a player last saw it. */
@unmanaged
export class Memory {
  tag: i32;
  type: i32;
  x: i32;
  y: i32;
  seenAt: i32;
}

/** Its source may be dead before it lands. */
@unmanaged
export class Missile {
  landsAt: i32;
  source: i32;
  weapon: i32;
  target: i32;
}

/** A spell that stays on the map. */
@unmanaged
export class Area {
  type: i32;
  /** The caster's tag. */
  source: i32;
  x: i32;
  y: i32;
  /** It lies ahead while its missile flies. */
  startedAt: i32;
  /** The tag of the unit that it moves with, or 0. */
  anchor: i32;
}

/** What a player asks of one entity. */
@unmanaged
export class Intent {
  kind: IntentKind;
  /** A tag, or 0. */
  target: i32;
  /** A product, an ability, a resource or a place in a queue. `NONE` if none is given, or no such name exists. */
  subject: i32;
  /** `x` is `NONE` if no point is given. */
  x: i32;
  y: i32;
  /** In a unit's queue of orders, the index of the next, or `NONE`. */
  next: i32;
}

/** A cached search for the ways to one cell. `movement/flow-fields.ts` explains it. */
@unmanaged
export class FlowField {
  goal: i32;
  mask: i32;
  usedAt: i32;
  /** Where its search stopped: the next cost, and how many cells are still queued. */
  nextCost: i32;
  frontierSize: i32;
}
