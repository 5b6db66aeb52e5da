/** Timed changes to an entity's figures. `stats.ts` applies them. */
import { BuffType, buffTypes } from "./catalog.js";
import { Buff, buffAt, Entity } from "./entity.js";
import { MAX_BUFFS } from "./enums.js";
import { game } from "./game.js";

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

/** A buff that it has already starts anew, and does not stack. */
export function addBuff(e: Entity, type: BuffType): void {
  const buff = placeFor(e, type.id);
  buff.type = type.id;
  buff.until = game.loop + type.duration;
  buff.capacity = type.absorbs;
  e.buffedUntil = max(e.buffedUntil, buff.until);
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
    const taken = buff.until > game.loop ? min(left, buff.capacity) : 0;
    buff.capacity -= taken;
    left -= taken;
  }
  return left;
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
