/** Making, changing and removing entities, with every count and index that follows from them. */
import { Condition, List, Trait } from "../../catalog/kinds.js";
import { FULL_TURN, NEVER, NONE } from "../../core/fixed.js";
import { refreshConditions } from "./buffs.js";
import { UnitType } from "./catalog.js";
import { addFinished, addPending } from "./counts.js";
import { ENTITY_SIZE, Entity } from "./entity.js";
import { Cell, FIRST_NEUTRAL_SLOT, NEUTRAL, PLAYERS, SLOT_BITS, Status } from "./enums.js";
import { entityAt, game, listCount, listHeads, playerOf, setup, siteVersions, typeOf, wakeLoops } from "./game.js";
import { stamp } from "./grid.js";
import { scale } from "./math.js";
import { stampRock } from "./neutrals.js";
import { wakeAt } from "./schedule.js";
import { enterSector, hasBody, leaveSector, link, refreshBody, unlink } from "./spatial.js";
import { maxHp, typeBonus } from "./stats.js";

const GENERATIONS = 0x7fff;
export const BOTH_PLAYERS = 3;

/** Adds an entity to its owner's counts, or with -1 takes it out. */
function count(e: Entity, change: i32): void {
  const owner = playerOf(e);
  const type = typeOf(e);
  owner.entityCount += change;
  if (e.conditions & Condition.Uncounted) return;
  owner.supplyUsed += change * type.supply;
  if ((type.traits & (Trait.Structure | Trait.Temporary)) === Trait.Structure) owner.structureCount += change;
  if (e.status === Status.Unfinished) {
    addPending(e.owner, type.id, change);
    return;
  }
  addFinished(e.owner, type.id, change);
  if (type.family !== type.id) addFinished(e.owner, type.family, change);
  if (type.earlierStage !== NONE) addFinished(e.owner, type.earlierStage, change);
  if (type.powerRadius > 0) owner.mobilePowerSources += change;
  owner.supplyProvided += change * (type.supplyProvided + i32(e.extraSupply));
}

export function noteSiteChange(player: i32): void {
  siteVersions[player] += 1;
}

/** Marks a site as taken by one of a player's buildings, planned or standing. */
export function claim(player: i32, type: UnitType, x: i32, y: i32, on: boolean): void {
  stamp(x, y, type.footprint, type.footprint, Cell.Claim << player, on);
  noteSiteChange(player);
}

function stampFootprint(e: Entity, on: boolean): void {
  const type = typeOf(e);
  if (type.footprint === 0) return;
  if (e.owner === NEUTRAL) {
    stampRock(e, on);
    for (let player = 0; on && player < PLAYERS; player++) noteSiteChange(player);
    return;
  }
  claim(e.owner, type, e.x, e.y, on);
  if (!(type.traits & Trait.Underfoot)) stamp(e.x, e.y, type.footprint, type.footprint, Cell.Structure, on);
}

function listOf(e: Entity): i32 {
  const isApart = (e.conditions & Condition.Uncounted) !== 0 && typeOf(e).list !== List.Army;
  return i32(e.owner) * listCount() + (isApart ? List.Other + typeOf(e).family : typeOf(e).list);
}

function adoptType(e: Entity, type: UnitType): void {
  e.type = type.id;
  e.radius = type.radius;
  refreshConditions(e);
  if (type.creepRadius > 0 && type.footprint > 0) game.hasCreep = true;
  e.isTall = (type.traits & Trait.Tall) !== 0;
  widenBounds(type, e.owner);
}

/** Lets searches look far enough for an entity of this type. */
export function widenBounds(type: UnitType, owner: i32): void {
  game.largestRadius = max(game.largestRadius, type.radius);
  if (hasBody(type)) game.largestBody = max(game.largestBody, type.radius);
  if (owner !== NEUTRAL) game.longestSight = max(game.longestSight, max(type.sight, type.detection));
}

/** Neutral slots are not used again, since a player may still believe in the rock that was there. */
export function takeSlot(owner: i32): i32 {
  if (owner === NEUTRAL) return FIRST_NEUTRAL_SLOT - game.neutralCount++;
  // A slot that was freed in this very tick may still be in the lists of who is awake.
  let fallback = NONE;
  for (let slot = owner; slot < setup.slots; slot += PLAYERS) {
    const e = entityAt(slot);
    if (e.status !== Status.Free) continue;
    if (e.tag === 0 || e.hurtAt !== game.loop) return slot;
    fallback = slot;
  }
  if (fallback === NONE) throw new Error("A player has no room for another entity");
  return fallback;
}

/** Puts an entity exactly there, at full health. `economy/spawning.ts` has the callers that find room for it. */
export function createEntity(owner: i32, type: UnitType, x: i32, y: i32, status: Status): Entity {
  return createEntityIn(takeSlot(owner), owner, type, x, y, status);
}

export function createEntityIn(slot: i32, owner: i32, type: UnitType, x: i32, y: i32, status: Status): Entity {
  const e = entityAt(slot);
  const generation = ((e.tag >> SLOT_BITS) % GENERATIONS) + 1;
  memory.fill(changetype<usize>(e), 0, ENTITY_SIZE);
  game.slotEnd = max(game.slotEnd, slot + 1);
  e.slot = i16(slot);
  e.tag = (generation << SLOT_BITS) | (slot & ((1 << SLOT_BITS) - 1));
  e.owner = u8(owner);
  e.status = status;
  adoptType(e, type);
  e.x = e.goalX = x;
  e.y = e.goalY = y;
  e.facing = i16(-FULL_TURN / 4);
  e.hp = maxHp(e);
  e.shields = type.shields;
  e.energy = type.startEnergy + i32(typeBonus(e).startEnergy);
  e.hurtAt = e.healedAt = e.steppedAt = e.sweptAt = -NEVER;
  e.subject = e.geyser = e.knownAs = e.firstQueuedOrder = NONE;
  e.powered = !(type.traits & Trait.NeedsPower);
  e.standsFirm = status === Status.Unfinished;
  if (owner === NEUTRAL) e.believedBy = BOTH_PLAYERS;
  wakeAt(e, game.loop);
  enterSector(e);
  link(listHeads, listOf(e), e, offsetof<Entity>("listNext"));
  refreshBody(e);
  count(e, 1);
  stampFootprint(e, true);
  return e;
}

export function markFinished(e: Entity): void {
  count(e, -1);
  e.status = Status.Ready;
  wakeAt(e, game.loop);
  count(e, 1);
}

/** Takes a new unit out of its owner's counts for good. `condition` is one of those that are `Uncounted`. */
export function markUncounted(e: Entity, condition: i32): void {
  count(e, -1);
  unlink(listHeads, listOf(e), e, offsetof<Entity>("listNext"));
  e.conditions |= condition;
  link(listHeads, listOf(e), e, offsetof<Entity>("listNext"));
  count(e, 1);
}

/** `supply` is in halves. */
export function addSupply(e: Entity, supply: i32): void {
  count(e, -1);
  e.extraSupply += i16(supply);
  count(e, 1);
}

/** Turns an entity into any other type, where it stands. It keeps its tag, and its shares of health and shields. */
export function changeType(e: Entity, after: UnitType): void {
  const before = typeOf(e);
  const fullBefore = maxHp(e);
  const changesGround =
    before.footprint !== after.footprint || ((before.traits ^ after.traits) & Trait.Underfoot) !== 0;
  count(e, -1);
  if (changesGround) stampFootprint(e, false);
  const changesList = before.list !== after.list || before.family !== after.family;
  if (changesList) unlink(listHeads, listOf(e), e, offsetof<Entity>("listNext"));
  adoptType(e, after);
  if (changesList) link(listHeads, listOf(e), e, offsetof<Entity>("listNext"));
  if (changesGround) stampFootprint(e, true);
  count(e, 1);
  e.hp = max(1, scale(e.hp, maxHp(e), fullBefore));
  e.shields = before.shields === 0 ? after.shields : scale(e.shields, after.shields, before.shields);
  e.energy =
    before.maxEnergy === 0 ? after.startEnergy + i32(typeBonus(e).startEnergy) : min(e.energy, after.maxEnergy);
  wakeAt(e, game.loop);
  refreshBody(e);
}

/** The last step of `destroy` and `remove` in `combat/deaths.ts`. The record stays readable until its slot is taken. */
export function freeEntity(e: Entity): void {
  count(e, -1);
  stampFootprint(e, false);
  e.status = Status.Free;
  if (e.owner !== NEUTRAL) wakeLoops[e.slot] = NEVER;
  e.hurtAt = game.loop;
  e.seen = false;
  refreshBody(e);
  leaveSector(e);
  unlink(listHeads, listOf(e), e, offsetof<Entity>("listNext"));
}
