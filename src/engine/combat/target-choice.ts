/** Whom a unit attacks when it is left to choose: those that threaten it first, and then the nearest. */
import { Condition, Trait, Trigger } from "../../catalog/kinds.js";
import { CELL, HALF_CELL, NEVER } from "../../core/fixed.js";
import { isMorphing } from "../economy/queue.js";
import { seeksTargets } from "../orders/orders.js";
import { weapons } from "../state/catalog.js";
import { Entity, Route } from "../state/entity.js";
import { EntityList, LIST_BYTES } from "../state/entity-list.js";
import { Order } from "../state/enums.js";
import { enemyOf, game, setup, typeOf } from "../state/game.js";
import { randomBetween } from "../state/random.js";
import { findNear, gap } from "../state/spatial.js";
import { rangeOf } from "../state/stats.js";
import { chases, inRange, weaponAgainst } from "./reach.js";

/** A unit goes for enemies this near, or just past its range if that is longer. */
const SCAN_RANGE = 5 * CELL;
const SCAN_LOOPS = 8;
/** For this long after a sweep hits it or a friend nearby, all enemies that sweep are threats. */
const SWEEP_THREAT_LOOPS = 64;
/** Longer than any gap within a scan, so that rank always goes before distance. */
const RANK_DISTANCE = 32 * CELL;

enum Rank {
  Threat,
  Fighter,
  Worker,
  Building,
  Immature,
}

const near = changetype<EntityList>(memory.data(LIST_BYTES));

export function attacksUnordered(e: Entity): boolean {
  return (setup.autoAttack & (1 << e.owner)) !== 0;
}

/** Whether its order leaves it to find targets, and to go after them. */
export function choosesTargets(e: Entity): boolean {
  return seeksTargets(e.order) || (e.order === Order.Idle && attacksUnordered(e) && !isMorphing(e));
}

/** An enemy that has `e` for its target threatens it, in range or not. */
export function threatens(enemy: Entity, e: Entity): boolean {
  if (enemy.attackTarget === e.tag || typeOf(enemy).traits & Trait.AlwaysThreatens) return true;
  return game.loop - e.sweptAt < SWEEP_THREAT_LOOPS && typeOf(enemy).sweeps;
}

function rankOf(e: Entity, enemy: Entity): Rank {
  // A unit that is walled out takes what it can reach.
  if (e.route === Route.Blind && e.attackTarget !== 0 && e.crowding > 0) return Rank.Fighter;
  if (threatens(enemy, e)) return Rank.Threat;
  if (enemy.conditions & Condition.Immature) return Rank.Immature;
  const type = typeOf(enemy);
  const isArmed = type.weaponCount > 0 || (type.traits & Trait.PassengersFire) !== 0;
  if (type.traits & Trait.Structure && !isArmed) return Rank.Building;
  return type.traits & Trait.Worker && enemy.attackTarget === 0 ? Rank.Worker : Rank.Fighter;
}

export function canFireAt(e: Entity, target: Entity): boolean {
  const weapon = weaponAgainst(e, target);
  return weapon !== null && inRange(e, weapon, target, 0);
}

/** The best enemy within its scan range, or without `mayWalk`, within its weapon's. */
export function scan(e: Entity, mayWalk: boolean): Entity | null {
  const range = rangeOf(e, weapons.at(typeOf(e).longestWeapon));
  findNear(enemyOf(e.owner), e.x, e.y, (mayWalk ? max(SCAN_RANGE, range + HALF_CELL) : range) + e.radius, near);
  let best: Entity | null = null;
  let bestScore = NEVER;
  for (let i = 0; i < near.count; i++) {
    const enemy = near.at(i);
    if (!enemy.seen || enemy.hp <= 0 || !(mayWalk ? weaponAgainst(e, enemy) !== null : canFireAt(e, enemy))) continue;
    const score = rankOf(e, enemy) * RANK_DISTANCE + gap(e, enemy);
    if (score < bestScore) {
      best = enemy;
      bestScore = score;
    }
  }
  return best;
}

/** A unit never leaves a threat. It leaves another target for a higher rank, or if mobile, for a nearer one before it fires. */
function prefers(e: Entity, found: Entity, current: Entity): boolean {
  const foundRank = rankOf(e, found);
  const currentRank = rankOf(e, current);
  if (foundRank !== currentRank) return foundRank < currentRank;
  const isEngaged = (e.victim === current.tag || !chases(e)) && canFireAt(e, current);
  return currentRank !== Rank.Threat && !isEngaged && gap(e, found) < gap(e, current);
}

/** It looks round every few loops, after a new order or the loss of its target, and if mobile, before each attack. */
export function chooseTarget(e: Entity, current: Entity | null, isAboutToFire: boolean): Entity | null {
  const mayWalk = chases(e);
  const kept = current !== null && (mayWalk || canFireAt(e, current)) ? current : null;
  if (game.loop < e.scanAt && !(isAboutToFire && mayWalk) && (kept !== null || e.attackTarget === 0)) return kept;
  // Units that are ordered together do not scan in step.
  e.scanAt = game.loop + (e.scanAt === 0 ? randomBetween(1, SCAN_LOOPS) : SCAN_LOOPS);
  const found = scan(e, mayWalk);
  return found !== null && (kept === null || prefers(e, found, kept)) ? found : kept;
}

export function isHealerNearEnemy(e: Entity): boolean {
  const type = typeOf(e);
  if (!e.alert || type.weaponCount > 0 || !(type.triggers & Trigger.idle)) return false;
  findNear(enemyOf(e.owner), e.x, e.y, SCAN_RANGE + e.radius, near);
  for (let i = 0; i < near.count; i++) if (near.at(i).seen) return true;
  return false;
}
