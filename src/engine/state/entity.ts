/** The record of a unit, a building or a neutral thing. Records hold no addresses, so a game's state can be copied. */
import { MAX_ABILITIES, MAX_BUFFS, MAX_QUEUE_LENGTH, Order, Status, Trip } from "./enums.js";

export enum Route {
  Unplanned,
  Direct,
  /** By way of a waypoint. */
  Via,
  /** There is no way, or the unit is as near as the ground allows. */
  Blind,
  /** Backing out of a jam. */
  Escape,
  /** Backing away before oncoming friends. */
  GiveWay,
}

/**
 * What searches and sight read of every entity comes first, so that it fills one cache line.
 * A link to a slot is `NONE` at the end of its list. A tag is 0 for nobody.
 */
@unmanaged
export class Entity {
  x: i32;
  y: i32;
  radius: i32;
  type: i32;
  status: Status;
  order: Order;
  slot: i16;
  /** The lists that it is in: by owner and kind, and by owner and sector. */
  listNext: i16;
  sector: i16;
  sectorNext: i16;
  owner: u8;
  collides: boolean;
  isTall: boolean;
  /** Whether friends go round it instead of pushing it. */
  standsFirm: boolean;
  /** Whether the enemy sees it now. */
  seen: boolean;
  /** Whether a visible enemy is near. */
  alert: boolean;
  powered: boolean;
  /** The slot of the enemy that saw it last. */
  spotter: i16;
  hp: i32;
  shields: i32;
  /** `Condition` bits. */
  conditions: i32;
  revealedUntil: i32;
  /** Names it for good, where its slot passes to another after its death. */
  tag: i32;

  // Fighting.
  /** The tag of what it is shooting at, whatever its order. */
  attackTarget: i32;
  scanAt: i32;
  /** In subloops. */
  weaponReadyAt: i32;
  /** One past the loop in which the wind-up ends, or 0. */
  strikeAt: i32;
  backswingUntil: i32;
  hurtAt: i32;
  /** When the last of its buffs ends. */
  buffedUntil: i32;
  expiresAt: i32;
  energy: i32;

  // Its order.
  /** A tag. */
  target: i32;
  /** The resource, building type or ability of the order. */
  subject: i32;
  goalX: i32;
  goalY: i32;
  /** When the current stage of the order ends. */
  until: i32;
  trip: Trip;
  /** The loop up to which its work, or its walk as a miner, is counted. */
  settledAt: i32;
  carriedMinerals: u8;
  carriedGas: u8;
  /** The resource that its load came from. */
  loadSource: i16;

  // Walking.
  route: Route;
  wayX: i32;
  wayY: i32;
  replanAt: i32;
  /** The way that it last wanted to go. */
  headingX: i16;
  headingY: i16;
  /** The side on which it goes round units, by the sign, and for how many more steps. */
  detourSide: i16;
  /** Grows while it pushes against a crowd at its goal. */
  crowding: i16;
  /** Obstructed steps near (`jamX`, `jamY`). A negative count is a pause. */
  jam: i16;
  wasPushed: boolean;
  jamX: i32;
  jamY: i32;
  /** Until then it passes through friends that do not stand firm. */
  squeezesUntil: i32;

  // Read whenever it wakes or is seen, so they lie with the above.
  /** The type by which the enemy counts or remembers it, or `NONE`. */
  knownAs: i32;
  /** An index into `queuedOrders`, or `NONE`. */
  firstQueuedOrder: i32;
  queueLength: i32;

  // The course of an attack, and of a step.
  /** The tag of what its latest attack is aimed at. It differs from `attackTarget` for a shot in passing. */
  victim: i32;
  /** A loop, or 0. */
  secondHitAt: i32;
  /** When it may next call for help. */
  mayCallAt: i32;
  sweptAt: i32;
  /** The last loop in which it walked or flew, and the velocity that it picked then. */
  steppedAt: i32;
  velocityX: i16;
  velocityY: i16;
  facing: i16;

  /** The other end of its patrol. */
  patrolX: i32;
  patrolY: i32;
  /** The centre of the zone that its weapon covers. */
  zoneX: i32;
  zoneY: i32;
  /** The tag of the friend that it heals or repairs without an order. */
  patient: i32;
  healedAt: i32;

  // Tags of the entities that it belongs with.
  /** A building's add-on, or an add-on's building. */
  attached: i32;
  carrier: i32;
  /** Whose ability made it. */
  creator: i32;
  /** The worker that is building it. */
  builder: i32;
  /** The enemy unit that it stands in for while that is controlled. */
  original: i32;

  // Construction and production.
  workLeft: i32;
  fullWork: i32;
  /** A Warp Gate's cooldown, as work, so that Chrono Boost speeds it up. */
  warpWork: i32;
  /** The work that a buff adds to each loop, and when that ends. */
  extraWork: i32;
  extraWorkUntil: i32;
  /** Where new units go: to the entity or resource with this tag, or else to the point, unless that is 0. */
  rallyTarget: i32;
  rallyX: i32;
  rallyY: i32;
  /** The resource under a gas mine. */
  geyser: i32;
  /** How many of the cells round it, nearest first, its creep has dealt with. */
  creepReach: i16;
  /** What a Supply Drop has added, in halves. */
  extraSupply: i16;

  /** For a neutral entity, a bit for each player: whether it holds this tower, and whether it believes it to stand. */
  heldBy: i32;
  believedBy: i32;
}

/** An order in a production queue. */
@unmanaged
export class QueueEntry {
  product: i32;
  /** What is left of it: 0 before it starts, and `DONE` after. */
  work: i32;
}

/** The place is free once `until` has passed. */
@unmanaged
export class Buff {
  until: i32;
  /** The tag of the other party of the cast. */
  partner: i32;
  type: i16;
  /** The damage that it can still absorb. */
  capacity: i16;
}

/** Only an ability that is cooling down, or whose autocast is switched, needs one. So they last through a morph. */
@unmanaged
export class AbilityState {
  readyAt: i32;
  ability: i16;
  isSwitched: boolean;
}

// A record cannot hold arrays, so these three follow it.
const QUEUE_AT = offsetof<Entity>();
const BUFFS_AT = QUEUE_AT + offsetof<QueueEntry>() * MAX_QUEUE_LENGTH;
const ABILITIES_AT = BUFFS_AT + offsetof<Buff>() * MAX_BUFFS;
const ABILITY_STATE_SIZE = (offsetof<AbilityState>() + 3) & ~3;
const END = ABILITIES_AT + ABILITY_STATE_SIZE * MAX_ABILITIES;
/** An odd number of cache lines, so that the same field of many entities does not compete for a few cache sets. */
export const ENTITY_SIZE = ((END + 63) & ~63) | 64;

export function queueEntry(e: Entity, position: i32): QueueEntry {
  assert(u32(position) < u32(MAX_QUEUE_LENGTH), "A queue was read out of bounds");
  return changetype<QueueEntry>(changetype<usize>(e) + QUEUE_AT + usize(position) * offsetof<QueueEntry>());
}

export function buffAt(e: Entity, index: i32): Buff {
  assert(u32(index) < u32(MAX_BUFFS), "A list of buffs was read out of bounds");
  return changetype<Buff>(changetype<usize>(e) + BUFFS_AT + usize(index) * offsetof<Buff>());
}

export function abilityStateAt(e: Entity, index: i32): AbilityState {
  assert(u32(index) < u32(MAX_ABILITIES), "A list of abilities was read out of bounds");
  return changetype<AbilityState>(changetype<usize>(e) + ABILITIES_AT + usize(index) * ABILITY_STATE_SIZE);
}
