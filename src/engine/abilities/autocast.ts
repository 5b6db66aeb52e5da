/** Abilities that are used without an order, one function for each `Trigger`. */

import { Condition, EffectKind, Trait, Trigger } from "../../catalog/kinds.js";
import { NEVER } from "../../core/fixed.js";
import { approach } from "../movement/steering.js";
import { seeksTargets } from "../orders/orders.js";
import { AbilityType, abilityAt, effects, UnitType } from "../state/catalog.js";
import { cooldownLeft, isAutocastOn, setCooldown } from "../state/cooldowns.js";
import { Entity, Route } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { Order, Refusal, Status, UPDATE_LOOPS } from "../state/enums.js";
import { enemyOf, game, ownerOfTag, resolve, setup, typeOf } from "../state/game.js";
import { scale } from "../state/math.js";
import { beforeNextUpdate, wakeAt } from "../state/schedule.js";
import { findNear, gap, inReach } from "../state/spatial.js";
import { maxHp } from "../state/stats.js";
import { checkCast, checkReady, isResearched, perform } from "./casting.js";
import { applyEffect, checkEffects } from "./effects.js";
import { passesFilter } from "./targets.js";

const near = scratchList();

/** Its first ability with this trigger whose autocast is on. */
function findAutocast(e: Entity, trigger: Trigger): AbilityType | null {
  const type = typeOf(e);
  for (let i = 0; i < type.abilityCount && type.triggers & trigger; i++) {
    const ability = abilityAt(type, i);
    if (ability.trigger === trigger && isResearched(e.owner, ability) && isAutocastOn(e, ability)) return ability;
  }
  return null;
}

function tryCast(e: Entity, ability: AbilityType, target: Entity): void {
  if (checkCast(e, ability, target, e.x, e.y) === Refusal.None) perform(e, ability, target, e.x, e.y);
}

export function autocastWhileChasing(e: Entity, target: Entity): void {
  const ability = findAutocast(e, Trigger.chasing);
  if (ability === null || inReach(e, target, ability.autocastMinRange)) return;
  if (inReach(e, target, ability.autocastRange)) tryCast(e, ability, target);
}

export function autocastWhenHurt(e: Entity): void {
  const ability = findAutocast(e, Trigger.hurt);
  if (ability !== null && e.status === Status.Ready) tryCast(e, ability, e);
}

export function autocastWhenReady(e: Entity): void {
  const ability = findAutocast(e, Trigger.ready);
  if (ability === null || e.order === Order.Transform) return;
  tryCast(e, ability, e);
  const left = cooldownLeft(e, ability);
  wakeAt(e, left > 0 ? game.loop + left : beforeNextUpdate());
}

/** While it could not be cast, each update puts the end of its cooldown off by as long. */
export function autocastWhenCharged(e: Entity): void {
  const ability = findAutocast(e, Trigger.charged);
  if (ability === null) return;
  const left = cooldownLeft(e, ability);
  const isHeldUp =
    !e.powered || checkEffects(e, ability.firstEffect, ability.effectCount, e, e.x, e.y) !== Refusal.None;
  const isUpdate = game.loop % UPDATE_LOOPS === UPDATE_LOOPS - 1;
  if (isHeldUp && isUpdate) setCooldown(e, ability, min(ability.cooldown, left + UPDATE_LOOPS));
  else if (!isHeldUp && left === 0) tryCast(e, ability, e);
  const waits = cooldownLeft(e, ability);
  wakeAt(e, waits > 0 ? min(beforeNextUpdate(), game.loop + waits) : beforeNextUpdate());
}

/** Casts its charged ability as often as it can, as a first town hall has. */
export function chargeFully(e: Entity): void {
  const ability = findAutocast(e, Trigger.charged);
  while (ability !== null && !checkEffects(e, ability.firstEffect, ability.effectCount, e, e.x, e.y)) {
    perform(e, ability, e, e.x, e.y);
  }
}

function isWorthCastingOn(enemy: Entity): boolean {
  const type = typeOf(enemy);
  if (!enemy.seen || enemy.conditions & (Condition.Immature | Condition.Ammunition | Condition.Disguised)) return false;
  return !(type.traits & Trait.Structure) || type.weaponCount > 0 || (type.traits & Trait.PassengersFire) !== 0;
}

/** It takes the target of its attack order, or if it may choose, the nearest enemy. */
export function autocastWhileFighting(e: Entity): void {
  const ability = findAutocast(e, Trigger.fighting);
  const mayChoose = seeksTargets(e.order) || (e.order === Order.Idle && (setup.autoAttack & (1 << e.owner)) !== 0);
  if (ability === null || !e.alert || !(mayChoose || e.order === Order.Attack)) return;
  wakeAt(e, beforeNextUpdate());
  if (e.conditions & Condition.LockedOn || checkReady(e, ability)) return;
  let nearest: Entity | null = null;
  findNear(enemyOf(e.owner), e.x, e.y, ability.autocastRange + e.radius, near);
  for (let i = 0; i < near.count; i++) {
    const enemy = near.at(i);
    if (!isWorthCastingOn(enemy) || !(mayChoose || enemy.tag === e.target)) continue;
    if (passesFilter(ability.filter, e.tag, enemy) && (nearest === null || gap(e, enemy) < gap(e, nearest)))
      nearest = enemy;
  }
  if (nearest !== null) tryCast(e, ability, nearest);
}

export function autocastNearEnemy(e: Entity): void {
  const ability = findAutocast(e, Trigger.enemyNear);
  if (ability === null) return;
  wakeAt(e, beforeNextUpdate());
  if (!e.alert || e.order === Order.Transform) return;
  findNear(enemyOf(e.owner), e.x, e.y, ability.autocastRange + e.radius, near);
  for (let i = 0; i < near.count; i++) {
    if (!near.at(i).seen || !passesFilter(ability.filter, e.tag, near.at(i))) continue;
    tryCast(e, ability, e);
    return;
  }
}

/** For `hit` and `death`. The caster may be dead, so this takes its type and its tag. A death targets the dead. */
export function autocastAtEvent(trigger: Trigger, type: UnitType, source: i32, target: Entity): void {
  const x = target.x;
  const y = target.y;
  for (let i = 0; i < type.abilityCount && type.triggers & trigger; i++) {
    const ability = abilityAt(type, i);
    if (ability.trigger !== trigger || !isResearched(ownerOfTag(source), ability)) continue;
    if (trigger === Trigger.hit && !passesFilter(ability.filter, source, target)) continue;
    for (let k = 0; k < ability.effectCount; k++)
      applyEffect(effects.at(ability.firstEffect + k), source, target, x, y);
  }
}

/** How much of its health or shields a possible patient has, out of 1024. `NEVER` if it needs or takes no help. */
function condition(e: Entity, ability: AbilityType, patient: Entity): i32 {
  const shields = effects.at(ability.firstEffect).kind === EffectKind.restoreShields;
  const now = shields ? patient.shields : patient.hp;
  const full = shields ? typeOf(patient).shields : maxHp(patient);
  if (now >= full || patient.status !== Status.Ready || checkCast(e, ability, patient, e.x, e.y)) return NEVER;
  return scale(now, 1024, full);
}

function searchRange(e: Entity, ability: AbilityType): i32 {
  return e.order === Order.Hold ? min(ability.range, ability.autocastRange) : ability.autocastRange;
}

/** The worst off within reach that no other healer has. */
function findPatient(e: Entity, ability: AbilityType): Entity | null {
  let best: Entity | null = null;
  let worst = NEVER;
  findNear(e.owner, e.x, e.y, searchRange(e, ability) + e.radius, near);
  for (let i = 0; i < near.count; i++) {
    const state = game.loop - near.at(i).healedAt > 1 ? condition(e, ability, near.at(i)) : NEVER;
    if (state < worst) {
      best = near.at(i);
      worst = state;
    }
  }
  return best;
}

/** A healer stays with its patient for as long as it can. */
function choosePatient(e: Entity, ability: AbilityType): Entity | null {
  const current = resolve(e.patient);
  if (current !== null && current.healedAt !== game.loop && inReach(e, current, searchRange(e, ability))) {
    if (condition(e, ability, current) !== NEVER) return current;
  }
  // An armed unit's `scanAt` belongs to its search for enemies, so it looks whenever it is awake.
  const isArmed = typeOf(e).weaponCount > 0;
  const looks = e.energy >= ability.autocastEnergy && (isArmed || e.patient !== 0 || game.loop >= e.scanAt);
  const found = looks ? findPatient(e, ability) : null;
  if (looks && !isArmed) e.scanAt = beforeNextUpdate();
  if (found !== null || e.patient !== 0) e.route = Route.Unplanned;
  e.patient = found === null ? 0 : found.tag;
  return found;
}

/** Heals, recharges or repairs a friend nearby. True if it is busy with one. */
export function autocastWhenIdle(e: Entity): boolean {
  const ability = findAutocast(e, Trigger.idle);
  if (ability === null || !e.powered || e.status !== Status.Ready) return false;
  const patient = choosePatient(e, ability);
  wakeAt(e, patient === null ? beforeNextUpdate() : game.loop + 1);
  if (patient === null) return false;
  if (approach(e, patient, ability.range)) perform(e, ability, patient, e.x, e.y);
  return true;
}
