/** What each player remembers: enemy buildings where they were seen, units not yet seen to die, and neutral things. */
import { Trait } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { unitTypes } from "../state/catalog.js";
import { noteSiteChange } from "../state/entities.js";
import { Entity } from "../state/entity.js";
import { FIRST_NEUTRAL_SLOT, PLAYERS, Status } from "../state/enums.js";
import {
  enemyKnown,
  enemyOf,
  enemySeenAt,
  entityAt,
  game,
  memories,
  players,
  resolve,
  resources,
  setup,
  typeOf,
} from "../state/game.js";
import { forgetResource, forgetRock } from "../state/neutrals.js";
import { seesGround, seesNeutral } from "./sight.js";

/** A player's remembered buildings are `memoryCount` entries of `memories`, from here. */
export function firstMemory(player: i32): i32 {
  return player * (setup.slots / PLAYERS);
}

function addKnown(player: i32, type: i32, change: i32): void {
  enemyKnown[player * unitTypes.length + unitTypes.at(type).family] += change;
}

function forgetBuilding(player: i32, index: i32): void {
  const still = resolve(memories.at(index).tag);
  if (still !== null) still.knownAs = NONE;
  addKnown(player, memories.at(index).type, -1);
  players.at(player).memoryCount--;
  memories.copy(index, firstMemory(player) + players.at(player).memoryCount);
  noteSiteChange(player);
}

function forget(e: Entity): void {
  const player = enemyOf(e.owner);
  if (unitTypes.at(e.knownAs).footprint === 0) {
    addKnown(player, e.knownAs, -1);
    e.knownAs = NONE;
    return;
  }
  let index = firstMemory(player);
  while (memories.at(index).tag !== e.tag) index++;
  forgetBuilding(player, index);
}

/** Whether what the enemy counts or remembers of it no longer fits its type. */
function hasChangedKind(e: Entity): boolean {
  const known = unitTypes.at(e.knownAs);
  return known.family !== typeOf(e).family || known.footprint !== typeOf(e).footprint;
}

/** Notes that the enemy of its owner sees `e`. */
export function notice(e: Entity): void {
  const player = enemyOf(e.owner);
  const type = typeOf(e);
  enemySeenAt[player * unitTypes.length + type.family] = game.loop;
  if (e.knownAs !== NONE && hasChangedKind(e)) forget(e);
  if (e.knownAs !== NONE || type.traits & Trait.Temporary) return;
  if (type.footprint > 0) {
    const watcher = players.at(player);
    if (watcher.memoryCount === setup.slots / PLAYERS) return;
    memories.at(firstMemory(player) + watcher.memoryCount).tag = e.tag;
    remember(player, firstMemory(player) + watcher.memoryCount, e);
    watcher.memoryCount++;
    noteSiteChange(player);
  }
  e.knownAs = type.id;
  addKnown(player, type.id, 1);
}

/** Call as `e` leaves the game. Its enemy learns of that only if it is watching. */
export function noticeEnd(e: Entity): void {
  if (e.seen && e.knownAs !== NONE) forget(e);
}

function remember(player: i32, index: i32, e: Entity): void {
  const memory = memories.at(index);
  if (memory.x !== e.x || memory.y !== e.y) noteSiteChange(player);
  memory.type = e.type;
  memory.x = e.x;
  memory.y = e.y;
  memory.seenAt = game.loop;
}

/** A building that is gone from its place, dead or flown off, is forgotten once the player sees that place. */
export function refreshMemory(player: i32): void {
  const first = firstMemory(player);
  for (let i = first + players.at(player).memoryCount - 1; i >= first; i--) {
    const memory = memories.at(i);
    const e = resolve(memory.tag);
    if (e !== null && e.seen) remember(player, i, e);
    else if (e !== null && e.x === memory.x && e.y === memory.y) continue;
    else if (seesGround(player, memory.x, memory.y, unitTypes.at(memory.type).radius)) forgetBuilding(player, i);
  }
}

function notices(player: i32, seesPlace: boolean): boolean {
  if (seesPlace) noteSiteChange(player);
  else game.hasUnseenRemovals = true;
  return seesPlace;
}

/** Lets each player learn of the spent patches and destroyed rocks whose places it sees. */
export function noticeRemovals(): void {
  game.hasUnseenRemovals = false;
  for (let player = 0; player < PLAYERS; player++) {
    for (let i = 0; i < resources.length; i++) {
      const patch = resources.at(i);
      if (patch.left > 0 || patch.isGas || !(patch.believedBy & (1 << player))) continue;
      if (notices(player, seesGround(player, patch.x, patch.y, 0))) forgetResource(player, patch);
    }
    for (let i = 0; i < game.neutralCount; i++) {
      const e = entityAt(FIRST_NEUTRAL_SLOT - i);
      if (e.status !== Status.Free || !(e.believedBy & (1 << player))) continue;
      if (notices(player, seesNeutral(player, e))) forgetRock(player, e);
    }
  }
}
