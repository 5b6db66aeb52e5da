/** Armed entities choose a target, wind up and fire. All of them decide before any moves or takes damage. */
import { Trait } from "../../catalog/kinds.js";
import { CELL, HALF_CELL, NEVER, SUBLOOPS } from "../../core/fixed.js";
import { autocastWhileChasing } from "../abilities/autocast.js";
import { isMorphing } from "../economy/queue.js";
import { seeksTargets, setAttackTarget, stop } from "../orders/orders.js";
import { Weapon, weapons } from "../state/catalog.js";
import { Entity, Route } from "../state/entity.js";
import { EntityList, scratchList } from "../state/entity-list.js";
import { Order, Status } from "../state/enums.js";
import { enemyOf, game, resolve, setup, typeOf } from "../state/game.js";
import { divideUp } from "../state/math.js";
import { awakeStructures, awakeUnits, wakeAt } from "../state/schedule.js";
import { findNear, gap, inReach } from "../state/spatial.js";
import { rangeOf } from "../state/stats.js";
import { isKnownTo } from "../vision/sight.js";
import { chases, inRange, isFixedInPlace, mayFireFromInside, weaponAgainst } from "./reach.js";
import { fire } from "./shots.js";

/** A unit goes for enemies this near, or just past its range if that is longer. */
const SCAN_RANGE = 5 * CELL;
/** How far past its range a target may get during the wind-up and still be hit. */
const RANGE_SLOP = CELL;
/** How far past the scan range a unit follows a target, unless it was hurt within the second figure's loops. */
const LEASH = 3 * CELL;
const RECENTLY_HURT_LOOPS = 64;
const SCAN_LOOPS = 4;
/** Between shots a unit checks its target this often. One that chases is woken by its steps. */
const CHECK_LOOPS = 6;
/** Distances added to a candidate, so that fighters go before workers, and both before harmless buildings. */
const WORKER_PENALTY = 16 * CELL;
const BUILDING_PENALTY = 32 * CELL;

const near = scratchList();

function mayFire(e: Entity): boolean {
  if (!e.powered || (e.status === Status.Inside && !mayFireFromInside(e))) return false;
  const order = e.order;
  if (order === Order.Attack || seeksTargets(order)) return true;
  if (!(setup.autoAttack & (1 << e.owner)) || order === Order.Transform || isMorphing(e)) return false;
  return order === Order.Idle || setup.firesOnTheMove;
}

function penaltyOf(target: Entity): i32 {
  const type = typeOf(target);
  if (type.traits & Trait.Structure)
    return type.weaponCount > 0 || type.traits & Trait.PassengersFire ? 0 : BUILDING_PENALTY;
  return type.traits & Trait.Worker && target.attackTarget === 0 ? WORKER_PENALTY : 0;
}

function scanRange(e: Entity): i32 {
  const range = rangeOf(e, weapons.at(typeOf(e).longestWeapon));
  return chases(e) ? max(SCAN_RANGE, range + HALF_CELL) : range;
}

function scan(e: Entity): Entity | null {
  const chasing = chases(e);
  // A unit that is walled out takes what it can reach.
  const usesPriorities = e.route !== Route.Blind;
  findNear(enemyOf(e.owner), e.x, e.y, scanRange(e) + e.radius, near);
  let best: Entity | null = null;
  let bestScore = NEVER;
  for (let i = 0; i < near.count; i++) {
    const other = near.at(i);
    // Most of a crowd is ruled out by its distance alone.
    if (!other.seen || (bestScore < WORKER_PENALTY && !inReach(e, other, bestScore))) continue;
    const weapon = weaponAgainst(e, other);
    if (weapon === null || !(chasing || inRange(e, weapon, other, 0))) continue;
    const score = gap(e, other) + (usesPriorities ? penaltyOf(other) : 0);
    if (score < bestScore) {
      best = other;
      bestScore = score;
    }
  }
  return best;
}

function keepsChasing(e: Entity, target: Entity): boolean {
  return chases(e) && (game.loop - e.hurtAt < RECENTLY_HURT_LOOPS || inReach(e, target, scanRange(e) + LEASH));
}

function canFireAt(e: Entity, target: Entity | null, slop: i32): boolean {
  if (target === null) return false;
  const weapon = weaponAgainst(e, target);
  return weapon !== null && inRange(e, weapon, target, slop);
}

/** A unit stays on a target of the first priority that is in range. Otherwise it looks round every few loops. */
function chooseTarget(e: Entity, current: Entity | null): Entity | null {
  const isInRange = canFireAt(e, current, 0);
  const penalty = current === null ? 0 : penaltyOf(current);
  if (isInRange && penalty === 0) return current;
  if (game.loop < e.scanAt && (current !== null || e.attackTarget === 0)) return current;
  e.scanAt = game.loop + (isInRange ? 2 * SCAN_LOOPS : SCAN_LOOPS);
  const found = scan(e);
  if (isInRange && (found === null || penaltyOf(found) >= penalty || e.route === Route.Blind)) return current;
  if (found !== null) return found;
  return current !== null && keepsChasing(e, current) ? current : null;
}

function readyLoop(e: Entity): i32 {
  return divideUp(e.weaponReadyAt, SUBLOOPS);
}

/** Its target, if it can still attack that. */
function currentTarget(e: Entity): Entity | null {
  const target = resolve(e.order === Order.Attack ? e.target : e.attackTarget);
  if (target === null || !isKnownTo(e.owner, target) || weaponAgainst(e, target) === null) return null;
  return target;
}

function attack(e: Entity, weapon: Weapon, target: Entity): void {
  if (e.strikeAt === 0) {
    if (readyLoop(e) <= game.loop && inRange(e, weapon, target, 0)) {
      e.strikeAt = game.loop + weapon.windUp + 1;
    } else if (chases(e)) {
      autocastWhileChasing(e, target);
    }
  }
  if (e.strikeAt === game.loop + 1) {
    e.strikeAt = 0;
    fire(e, weapon, target);
  }
  const nextShot = e.strikeAt !== 0 ? e.strikeAt - 1 : readyLoop(e);
  wakeAt(e, nextShot > game.loop ? min(nextShot, game.loop + CHECK_LOOPS) : game.loop + 2);
}

function engage(e: Entity): void {
  if (e.order === Order.Attack && isFixedInPlace(e) && !canFireAt(e, currentTarget(e), 0)) stop(e);
  if (!mayFire(e)) {
    setAttackTarget(e, 0);
    return;
  }
  let target = currentTarget(e);
  if (e.strikeAt !== 0 && !canFireAt(e, target, RANGE_SLOP)) e.strikeAt = 0;

  if (e.strikeAt === 0) {
    // Firing in passing, it takes whatever is nearest each time that its weapon is ready.
    const inPassing = e.order !== Order.Idle && e.order !== Order.Attack && !seeksTargets(e.order);
    if (inPassing && readyLoop(e) > game.loop) {
      setAttackTarget(e, 0);
      wakeAt(e, readyLoop(e));
      return;
    }
    if (e.order !== Order.Attack) target = chooseTarget(e, target);
    setAttackTarget(e, target === null ? 0 : target.tag);
  }
  const weapon = target !== null ? weaponAgainst(e, target) : null;
  if (target !== null && weapon !== null) attack(e, weapon, target);
  else if (e.alert) wakeAt(e, max(game.loop + 1, e.scanAt));
}

function engageAll(awake: EntityList): void {
  for (let i = 0; i < awake.count; i++) {
    const e = awake.at(i);
    if ((e.alert || e.attackTarget !== 0) && e.status !== Status.Free && typeOf(e).weaponCount > 0) engage(e);
  }
}

export function aimAndFire(): void {
  engageAll(awakeUnits);
  engageAll(awakeStructures);
}
