/** The engine's limits and enums. `src/game` shares this file, so it uses nothing that only AssemblyScript has. */

export const PLAYERS = 2;
/** The owner of rocks and towers. */
export const NEUTRAL = 2;
export const OWNERS = 3;

/**
 * An entity's slot is even for player 0 and odd for player 1, so neither shifts the other's slots.
 * Neutral entities have the slots from -2 down, where no loop over the players' meets them.
 */
export const MAX_SLOTS = 2048;
export const FIRST_NEUTRAL_SLOT = -2;
export const SLOT_BITS = 12;
/** A resource's tag is this plus its index. No entity's tag is as high. */
export const FIRST_RESOURCE_TAG = 1 << 30;
export const MAX_RESOURCES = 512;
export const MAX_AREAS = 128;
export const MAX_QUEUE_LENGTH = 8;
/** A building works on this many orders at once with a Reactor. */
export const LANES = 2;
/** For one entity. */
export const MAX_BUFFS = 8;
/** Of those that are cooling down, or whose autocast is switched. */
export const MAX_ABILITIES = 8;
export const MAX_QUEUED_ORDERS = 32;
/** Integers that each player's commander, and each player's bot, may keep in the state. */
export const COMMANDER_NOTES = 96;
export const BOT_NOTES = 64;

/** Sight, regeneration and the places of mining workers are brought up to date once in this many loops. */
export const UPDATE_LOOPS = 8;
/** Work counts in half-loops, so that Chrono Boost's rate of one and a half stays whole. */
export const WORK_PER_LOOP = 2;
/** How long an attacker shows through the fog. */
export const REVEAL_LOOPS = 48;

/** Sectors are 8×8 cells and index all entities, for sight and weapons. */
export const SECTOR_SHIFT = 15;
export const SECTOR_ROW = 32;

/** From a building's centre to its add-on's. */
export const ADD_ON_X = 10240;
export const ADD_ON_Y = -2048;
/** The walking cost of a cell from which there is no way. */
export const UNREACHED = 0xffff;

export enum Status {
  Free,
  /** Under construction, warping in or merging, or a MULE that is still falling. */
  Unfinished,
  Ready,
  /** In a carrier or a gas mine. */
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
  /** Getting in range for an ability, or channelling it. */
  Cast,
  Transform,
  Hold,
  Patrol,
  Follow,
}

/** The stages of a mining trip. */
export enum Trip {
  /** Finding its way to the resource. */
  Outbound,
  /** On the last straight stretch, which takes a known time. */
  OutboundLeg,
  Waiting,
  Harvesting,
  Homebound,
  HomeboundLeg,
}

export enum Outcome {
  Playing,
  FirstPlayerWon,
  SecondPlayerWon,
  Draw,
}

/** A player loses when the last of these is gone. */
export enum Defeat {
  never,
  buildings,
  entities,
}

/** The game's debug switches. Bits of `Player.cheats`. */
export enum Cheat {
  /** It sees the whole map, but detects nothing more. */
  showMap = 1,
  /** Its entities take no damage. */
  god = 2,
  ignoreSupply = 4,
  ignorePrices = 8,
  ignoreCooldowns = 16,
  ignoreRequirements = 32,
  fastBuild = 64,
}

/** What covers a cell. */
export enum Cell {
  Wall = 1,
  /** A drop between two levels, which only tall units cross. */
  Cliff = 2,
  /** A resource. A rock is a `Wall` while it stands. */
  Neutral = 4,
  Structure = 8,
  ForceField = 16,
  Unbuildable = 32,
  /** Shifted by the player: one of its buildings stands or is planned here. */
  Claim = 64,
  /** Shifted by the player: as far as it knows, a resource or a rock is here. */
  KnownNeutral = 256,
  SlowZone = 1 << 13,
  SightBlocker = 1 << 14,
  Creep = 1024,

  Terrain = Wall | Cliff,
  Obstacle = Terrain | Neutral | Structure,
}

/** The totals that account for every mineral and every unit of gas. Each entry holds minerals, then gas. */
export enum Ledger {
  Gathered = 0,
  /** The start, and whatever else was put on the map for free. */
  Granted = 2,
  /** The price of what was destroyed. */
  Lost = 4,
  /** Repairs, and what cancelling or merging did not give back. */
  Fees = 6,
  /** Mined, but never delivered. */
  Dropped = 8,
}
export const LEDGER_SIZE = 10;

export enum IntentKind {
  // These give a unit an order, and can be queued.
  move,
  attackMove,
  patrol,
  hold,
  attack,
  follow,
  gather,
  returnCargo,
  build,
  cast,
  // These cannot.
  stop,
  autocastOn,
  autocastOff,
  train,
  morph,
  addOn,
  research,
  warpIn,
  cancel,
  rally,
}

/** Why an intent was refused. `REFUSALS` in `src/game` has the same names in the same order, and explains them. */
export enum Refusal {
  None,
  GameOver,
  UnknownName,
  NoSuchUnit,
  Unfinished,
  NotCapable,
  Busy,
  OffMap,
  TargetNotVisible,
  InvalidTarget,
  NotEnoughMinerals,
  NotEnoughGas,
  NotEnoughSupply,
  NotEnoughEnergy,
  MissingRequirement,
  AlreadyResearched,
  QueueFull,
  Unpowered,
  OnCooldown,
  SiteBlocked,
  TooCloseToResources,
  NothingToCancel,
  TooManyEntities,
}
