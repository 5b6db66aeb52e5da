/** Abilities that are used without an order, one function for each `Trigger`. */
import { EffectKind, Trigger } from "../../catalog/kinds.js";
import { NEVER } from "../../core/fixed.js";
import { approach } from "../movement/steering.js";
import { AbilityType, abilityAt, effects, UnitType } from "../state/catalog.js";
import { cooldownLeft, isAutocastOn } from "../state/cooldowns.js";
import { Entity, Route } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { Order, Refusal, Status } from "../state/enums.js";
import { game, ownerOfTag, resolve, typeOf } from "../state/game.js";
import { scale } from "../state/math.js";
import { beforeNextUpdate, wakeAt } from "../state/schedule.js";
import { findNear, inReach } from "../state/spatial.js";
import { maxHp } from "../state/stats.js";
import { checkCast, isResearched, perform } from "./casting.js";
import { applyImpact, passesFilter } from "./impacts.js";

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
  if (ability === null) return;
  tryCast(e, ability, e);
  const left = cooldownLeft(e, ability);
  wakeAt(e, left > 0 ? game.loop + left : beforeNextUpdate());
}

/** The attacker may be dead by the time that its missile lands, so this takes its type and its tag. */
export function autocastOnHit(type: UnitType, source: i32, target: Entity): void {
  for (let i = 0; i < type.abilityCount && type.triggers & Trigger.hit; i++) {
    const ability = abilityAt(type, i);
    if (ability.trigger !== Trigger.hit || !isResearched(ownerOfTag(source), ability)) continue;
    if (!passesFilter(ability.filter, source, target)) continue;
    for (let k = 0; k < ability.effectCount; k++) applyImpact(effects.at(ability.firstEffect + k), source, target);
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
