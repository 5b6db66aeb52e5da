/** Timed changes to an entity's figures. `stats.ts` applies them. */

import { Condition } from "../../catalog/kinds.js";
import { NEVER, NONE } from "../../core/fixed.js";
import { abilityTypes, BuffType, buffTypes } from "./catalog.js";
import { startCooldown } from "./cooldowns.js";
import { Buff, buffAt, Entity } from "./entity.js";
import { MAX_BUFFS } from "./enums.js";
import { game, typeOf } from "./game.js";
import { wakeAt } from "./schedule.js";

export function hasBuff(e: Entity, type: i32): boolean {
  for (let i = 0; i < MAX_BUFFS && e.buffedUntil > game.loop; i++) {
    if (buffAt(e, i).until > game.loop && buffAt(e, i).type === type) return true;
  }
  return false;
}

export function hasHelpfulBuff(e: Entity): boolean {
  for (let i = 0; i < MAX_BUFFS && e.buffedUntil > game.loop; i++) {
    if (buffAt(e, i).until > game.loop && !buffTypes.at(buffAt(e, i).type).isHarmful) return true;
  }
  return false;
}

/** The place of the same buff if it has one, and otherwise the one that ends, or has ended, first. */
function placeFor(e: Entity, type: i32): Buff {
  let earliest = buffAt(e, 0);
  for (let i = 0; i < MAX_BUFFS; i++) {
    const buff = buffAt(e, i);
    if (buff.until > game.loop && buff.type === type) return buff;
    if (buff.until < earliest.until) earliest = buff;
  }
  return earliest;
}

/** A buff that it has already starts anew, unless it stacks. Call `refreshConditions` afterwards. */
export function addBuff(e: Entity, type: BuffType, partner: i32): void {
  const buff = placeFor(e, type.id);
  const from = type.stacks && buff.type === type.id ? max(game.loop, buff.until) : game.loop;
  buff.type = i16(type.id);
  buff.until = min(NEVER, from + type.duration);
  buff.partner = partner;
  buff.capacity = i16(type.absorbs);
  e.buffedUntil = max(e.buffedUntil, buff.until);
}

/** Works its conditions out afresh, and when its last buff ends. */
export function refreshConditions(e: Entity): void {
  let gained = e.conditions & Condition.Uncounted;
  let suspended = 0;
  e.buffedUntil = 0;
  for (let i = 0; i < MAX_BUFFS; i++) {
    const buff = buffAt(e, i);
    if (!isLive(buff)) continue;
    e.buffedUntil = max(e.buffedUntil, buff.until);
    gained |= buffTypes.at(buff.type).conditions;
    suspended |= buffTypes.at(buff.type).suspends;
  }
  e.conditions = (typeOf(e).conditions & ~suspended) | gained;
}

/** The sum of one figure of all its buffs. `field` is that figure's offset in `BuffType`. */
export function buffSum(e: Entity, field: usize): i32 {
  let sum = 0;
  for (let i = 0; i < MAX_BUFFS && e.buffedUntil > game.loop; i++) {
    const buff = buffAt(e, i);
    if (buff.until > game.loop) sum += load<i32>(changetype<usize>(buffTypes.at(buff.type)) + field);
  }
  return sum;
}

/** The damage that its buffs can still take in its place. */
export function absorbCapacity(e: Entity): i32 {
  let capacity = 0;
  for (let i = 0; i < MAX_BUFFS; i++) if (buffAt(e, i).until > game.loop) capacity += buffAt(e, i).capacity;
  return capacity;
}

/** Returns the damage that its buffs do not take. */
export function absorbWithBuffs(e: Entity, damage: i32): i32 {
  let left = damage;
  for (let i = 0; i < MAX_BUFFS && e.buffedUntil > game.loop; i++) {
    const buff = buffAt(e, i);
    const taken = buff.until > game.loop ? min(left, i32(buff.capacity)) : 0;
    buff.capacity -= i16(taken);
    left -= taken;
  }
  return left;
}

/** Returns the damage that its buffs add to a shot at a target with these attributes. */
export function bonusFromBuffs(e: Entity, attributes: i32): i32 {
  let bonus = 0;
  for (let i = 0; i < MAX_BUFFS && e.buffedUntil > game.loop; i++) {
    const buff = buffAt(e, i);
    if (buff.until > game.loop && buffTypes.at(buff.type).bonusAgainst & attributes)
      bonus += buffTypes.at(buff.type).bonus;
  }
  return bonus;
}

/** Ends the buffs that last until an attack, and returns the damage that they add to it. */
export function spendAttackBuffs(e: Entity): i32 {
  let damage = 0;
  for (let i = 0; i < MAX_BUFFS && e.buffedUntil > game.loop; i++) {
    const buff = buffAt(e, i);
    if (buff.until <= game.loop || buffTypes.at(buff.type).nextAttackDamage === 0) continue;
    damage += buffTypes.at(buff.type).nextAttackDamage;
    buff.until = 0;
  }
  return damage;
}

/** One that ends in this loop holds until the engine has attended to it. */
export function isLive(buff: Buff): boolean {
  return buff.until !== 0 && buff.until >= game.loop;
}

export function endBuff(e: Entity, buff: Buff, isCutShort: boolean): void {
  const type = buffTypes.at(buff.type);
  buff.until = 0;
  if (isCutShort) e.energy = min(typeOf(e).maxEnergy, e.energy + type.refund);
  if (type.restarts !== NONE) startCooldown(e, abilityTypes.at(type.restarts));
  refreshConditions(e);
  wakeAt(e, game.loop);
}

export function removeBuff(e: Entity, type: i32): void {
  for (let i = 0; i < MAX_BUFFS; i++)
    if (isLive(buffAt(e, i)) && buffAt(e, i).type === type) endBuff(e, buffAt(e, i), true);
}

export function endBuffsThatGive(e: Entity, condition: i32): void {
  for (let i = 0; i < MAX_BUFFS && e.conditions & condition; i++) {
    const buff = buffAt(e, i);
    if (isLive(buff) && buffTypes.at(buff.type).conditions & condition) endBuff(e, buff, true);
  }
}

export function endBuffsOnHit(e: Entity): void {
  for (let i = 0; i < MAX_BUFFS; i++) {
    if (isLive(buffAt(e, i)) && buffTypes.at(buffAt(e, i).type).endsWhenHurt) endBuff(e, buffAt(e, i), true);
  }
}
