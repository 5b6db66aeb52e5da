/** Armed entities choose a victim, wind up and fire. All of them decide before any moves or takes damage. */

import { hasAbility, NONE, SUBLOOPS, type Weapon } from "../catalog/catalog.js";
import { Ability, Trait } from "../catalog/ids.js";
import { CELL, HALF_CELL, NEVER, within } from "../core/fixed.js";
import { tryCharge } from "./abilities/automatic.js";
import { enemyOf, ownerOf, resolve, tagOf, typeOf } from "./entities.js";
import { type Game, Order, Status } from "./game.js";
import { Route, setVictim } from "./orders.js";
import { awakeStructures, awakeUnits, type SlotList, wakeAt } from "./schedule.js";
import { findNear, gap, inReach, slotBuffer } from "./spatial.js";
import { rangeOf } from "./stats.js";
import { fire } from "./weapons.js";

/** A unit goes for enemies this near, or just past its range if that is longer. */
const SCAN_RANGE = 5 * CELL;
/** How far past its range a victim may get during the wind-up and still be hit. */
const RANGE_SLOP = CELL;
/** How far past the scan range a unit follows a victim that is not hurting it. */
const LEASH = 3 * CELL;
const GRUDGE_LOOPS = 64;
const SCAN_LOOPS = 4;
const WATCH_LOOPS = 6;
/** Distances added to a candidate, so that fighters go before workers, and both before harmless buildings. */
const WORKER_PENALTY = 16 * CELL;
const BUILDING_PENALTY = 32 * CELL;

const near = slotBuffer();

/** Whether a weapon can hit this kind of entity at all. */
export function canHit(g: Game, weapon: Weapon, target: number): boolean {
  const type = typeOf(g, target);
  if ((weapon.planes & type.planes) === 0 || g.status[target] === Status.Inside) return false;
  return !(type.footprint && (weapon.mine || weapon.zoneRadius));
}

export function inRange(g: Game, e: number, weapon: Weapon, target: number, slop: number): boolean {
  if (weapon.zoneRadius) {
    return within(g.x[target] - g.zoneX[e], g.y[target] - g.zoneY[e], weapon.zoneRadius + g.radius[target] + slop);
  }
  if (weapon.minRange && inReach(g, e, target, weapon.minRange - slop)) return false;
  return inReach(g, e, target, rangeOf(g, e, weapon) + slop);
}

/** Whether it would leave its place or its way to reach a victim. */
export function chases(g: Game, e: number): boolean {
  const type = typeOf(g, e);
  if (type.speed === 0 || g.status[e] !== Status.Ready) return false;
  const order = g.order[e];
  return (
    order === Order.AttackMove || order === Order.Attack || (order === Order.Idle && !(type.traits & Trait.Worker))
  );
}

function mayFire(g: Game, e: number): boolean {
  const order = g.order[e];
  if (order === Order.Attack || order === Order.AttackMove) return true;
  if (!g.setup.autoAttack[ownerOf(e)] || order === Order.Transform) return false;
  const type = typeOf(g, e);
  if (type.footprint) return g.powered[e] === 1;
  if (g.status[e] === Status.Inside) return !(type.traits & Trait.Worker);
  return order === Order.Idle || g.setup.rules.firesOnTheMove;
}

function penaltyOf(g: Game, target: number): number {
  const type = typeOf(g, target);
  if (type.footprint) return type.weapon || hasAbility(type, Ability.Unload) ? 0 : BUILDING_PENALTY;
  return type.traits & Trait.Worker && g.victim[target] === 0 ? WORKER_PENALTY : 0;
}

function scanRange(g: Game, e: number, weapon: Weapon): number {
  const range = rangeOf(g, e, weapon);
  return chases(g, e) ? Math.max(SCAN_RANGE, range + HALF_CELL) : range;
}

function scan(g: Game, e: number, weapon: Weapon): number {
  const chasing = chases(g, e);
  // A unit that is walled out takes what it can reach.
  const choosy = g.route[e] !== Route.Blind;
  const reach = scanRange(g, e, weapon) + g.radius[e];
  const count = findNear(g, enemyOf(ownerOf(e)), g.x[e], g.y[e], reach, near);
  let best = NONE;
  let bestScore = NEVER;
  for (let i = 0; i < count; i++) {
    const other = near[i];
    // Most of a crowd is ruled out by its distance alone.
    if (bestScore < WORKER_PENALTY && !inReach(g, e, other, bestScore)) continue;
    if (!g.seen[other] || !canHit(g, weapon, other) || !(chasing || inRange(g, e, weapon, other, 0))) continue;
    const score = gap(g, e, other) + (choosy ? penaltyOf(g, other) : 0);
    if (score < bestScore) {
      best = other;
      bestScore = score;
    }
  }
  return best;
}

function keepsChasing(g: Game, e: number, weapon: Weapon, victim: number): boolean {
  if (!chases(g, e)) return false;
  return g.loop - g.hurtAt[e] < GRUDGE_LOOPS || inReach(g, e, victim, scanRange(g, e, weapon) + LEASH);
}

/** A unit stays on a worthy victim in range. Otherwise it looks round every few loops. */
function chooseVictim(g: Game, e: number, weapon: Weapon, current: number): number {
  if (g.order[e] === Order.Attack) return current;
  const reachable = current !== NONE && inRange(g, e, weapon, current, 0);
  if (reachable && penaltyOf(g, current) === 0) return current;
  if (g.loop < g.scanAt[e] && (current !== NONE || g.victim[e] === 0)) return current;
  g.scanAt[e] = g.loop + (reachable ? 2 * SCAN_LOOPS : SCAN_LOOPS);
  const found = scan(g, e, weapon);
  if (reachable && (found === NONE || penaltyOf(g, found) >= penaltyOf(g, current) || g.route[e] === Route.Blind)) {
    return current;
  }
  if (found !== NONE) return found;
  return current !== NONE && keepsChasing(g, e, weapon, current) ? current : NONE;
}

function engage(g: Game, e: number, weapon: Weapon): void {
  if (!mayFire(g, e)) {
    setVictim(g, e, 0);
    return;
  }
  let victim = resolve(g, g.order[e] === Order.Attack ? g.target[e] : g.victim[e]);
  if (victim !== NONE && (!g.seen[victim] || !canHit(g, weapon, victim))) victim = NONE;
  if (g.strikeAt[e] !== 0 && (victim === NONE || !inRange(g, e, weapon, victim, RANGE_SLOP))) g.strikeAt[e] = 0;

  if (g.strikeAt[e] === 0) {
    const readyIn = Math.ceil(g.weaponReadyAt[e] / SUBLOOPS) - g.loop;
    // Firing in passing, it takes whatever is nearest each time that its weapon is ready.
    const inPassing = g.order[e] !== Order.Idle && g.order[e] !== Order.AttackMove && g.order[e] !== Order.Attack;
    if (inPassing && readyIn > 0) {
      setVictim(g, e, 0);
      wakeAt(g, e, g.loop + readyIn);
      return;
    }
    victim = chooseVictim(g, e, weapon, victim);
    setVictim(g, e, victim === NONE ? 0 : tagOf(g, victim));
    if (victim === NONE) {
      if (g.alert[e]) wakeAt(g, e, Math.max(g.loop + 1, g.scanAt[e]));
      return;
    }
    if (readyIn <= 0 && inRange(g, e, weapon, victim, 0)) g.strikeAt[e] = g.loop + weapon.windUp + 1;
    else if (weapon.melee && chases(g, e)) tryCharge(g, e, victim);
  }
  // `strikeAt` is one past the loop of the shot, so that it is never 0 during a wind-up.
  if (g.strikeAt[e] === g.loop + 1) {
    g.strikeAt[e] = 0;
    fire(g, e, weapon, victim);
  }
  // Between shots it looks up only every few loops. A unit that chases is woken by its steps.
  const nextShot = g.strikeAt[e] !== 0 ? g.strikeAt[e] - 1 : Math.ceil(g.weaponReadyAt[e] / SUBLOOPS);
  wakeAt(g, e, nextShot > g.loop ? Math.min(nextShot, g.loop + WATCH_LOOPS) : g.loop + 2);
}

function engageAll(g: Game, awake: SlotList): void {
  for (let i = 0; i < awake.count; i++) {
    const e = awake.slots[i];
    if (g.alert[e] === 0 && g.victim[e] === 0) continue;
    const { weapon } = typeOf(g, e);
    if (weapon !== undefined && g.status[e] !== Status.Free) engage(g, e, weapon);
  }
}

export function aimAndFire(g: Game): void {
  engageAll(g, awakeUnits);
  engageAll(g, awakeStructures);
}
