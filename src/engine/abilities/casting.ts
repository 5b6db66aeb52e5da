/** What all abilities share: research, cost, cooldown, targets, and getting in range. */

import { Aim, Condition, Timing, Trigger } from "../../catalog/kinds.js";
import { NEVER } from "../../core/fixed.js";
import { weaponAgainst } from "../combat/reach.js";
import { approach, hasGivenUp, walkTo } from "../movement/steering.js";
import { setOrder, stop } from "../orders/orders.js";
import { AbilityType, abilityTypes, effects } from "../state/catalog.js";
import { isAbleToCast, isMobile } from "../state/conditions.js";
import { cooldownLeft, startCooldown } from "../state/cooldowns.js";
import { lacks } from "../state/counts.js";
import { Entity } from "../state/entity.js";
import { Order, Refusal, Status } from "../state/enums.js";
import { game, resolve } from "../state/game.js";
import { within } from "../state/math.js";
import { wakeAt } from "../state/schedule.js";
import { inReach } from "../state/spatial.js";
import { isKnownTo } from "../vision/sight.js";
import { applyEffect, checkEffects } from "./effects.js";
import { passesFilter } from "./targets.js";

export function isResearched(player: i32, ability: AbilityType): boolean {
  return !lacks(player, ability.requires) && !lacks(player, ability.research);
}

/** All that does not depend on the aim, for an ability that the entity has. */
export function checkReady(e: Entity, ability: AbilityType): Refusal {
  if (!isResearched(e.owner, ability)) return Refusal.MissingRequirement;
  if (!isAbleToCast(e)) return e.conditions & Condition.Hallucination ? Refusal.NotCapable : Refusal.Busy;
  if (cooldownLeft(e, ability) > 0) return Refusal.OnCooldown;
  if (e.energy < ability.energy) return Refusal.NotEnoughEnergy;
  return e.powered ? Refusal.None : Refusal.Unpowered;
}

function isInCastRange(e: Entity, ability: AbilityType, target: Entity, x: i32, y: i32): boolean {
  if (ability.aim === Aim.unit) return inReach(e, target, ability.range);
  return ability.aim !== Aim.point || within(x - e.x, y - e.y, ability.range + e.radius);
}

/** `target` is the caster itself unless the ability aims at a unit. */
export function checkCast(e: Entity, ability: AbilityType, target: Entity | null, x: i32, y: i32): Refusal {
  const refusal = checkReady(e, ability);
  if (refusal) return refusal;
  if (e.status === Status.Inside && e.carrier !== 0 && !ability.worksInside) return Refusal.Busy;
  if (e.hp <= ability.health) return Refusal.NotCapable;
  if (target === null) return Refusal.InvalidTarget;
  if (ability.aim === Aim.unit && !(isKnownTo(e.owner, target) && passesFilter(ability.filter, e.tag, target))) {
    return Refusal.InvalidTarget;
  }
  // It ends in an attack on the target.
  if (ability.trigger === Trigger.chasing && weaponAgainst(e, target) === null) return Refusal.InvalidTarget;
  if (!isMobile(e) && !isInCastRange(e, ability, target, x, y)) return Refusal.InvalidTarget;
  if (ability.trigger === Trigger.fighting && e.conditions & Condition.LockedOn) return Refusal.Busy;
  return checkEffects(e, ability.firstEffect, ability.effectCount, target, x, y);
}

export function perform(e: Entity, ability: AbilityType, target: Entity, x: i32, y: i32): void {
  e.energy -= ability.energy;
  e.hp -= ability.health;
  startCooldown(e, ability);
  const atX = ability.aim === Aim.point ? x : target.x;
  const atY = ability.aim === Aim.point ? y : target.y;
  for (let i = 0; i < ability.effectCount; i++)
    applyEffect(effects.at(ability.firstEffect + i), e.tag, target, atX, atY);
}

export function beginCast(e: Entity, ability: AbilityType, target: Entity, x: i32, y: i32): void {
  if (ability.timing === Timing.instant) {
    perform(e, ability, target, x, y);
    return;
  }
  setOrder(e, Order.Cast, ability.aim === Aim.unit ? target.tag : 0, x, y);
  e.subject = ability.id;
}

/** The order stays, with `until` set, for as long as a buff keeps its caster channelling. */
function holdChannel(e: Entity, ability: AbilityType, target: Entity, x: i32, y: i32): void {
  e.order = Order.Cast;
  e.subject = ability.id;
  e.target = ability.aim === Aim.unit ? target.tag : 0;
  e.goalX = x;
  e.goalY = y;
  e.until = NEVER;
}

export function continueCast(e: Entity): void {
  if (e.until === NEVER) {
    if (e.conditions & Condition.Channelling) e.standsFirm = true;
    else stop(e);
    return;
  }
  const ability = abilityTypes.at(e.subject);
  const target = ability.aim === Aim.unit ? resolve(e.target) : e;
  const x = e.goalX;
  const y = e.goalY;
  if (target === null || checkCast(e, ability, target, x, y) || hasGivenUp(e)) {
    stop(e);
    return;
  }
  if (!isInCastRange(e, ability, target, x, y)) {
    if (ability.aim === Aim.unit) approach(e, target, ability.range);
    else walkTo(e, x, y, ability.range + e.radius);
    return;
  }
  if (ability.timing === Timing.channelled) {
    e.standsFirm = true;
    wakeAt(e, game.loop + 1);
  } else if (ability.trigger === Trigger.chasing) {
    setOrder(e, Order.Attack, target.tag, target.x, target.y);
  } else {
    stop(e);
  }
  perform(e, ability, target, x, y);
  if (e.conditions & Condition.Channelling) holdChannel(e, ability, target, x, y);
}
