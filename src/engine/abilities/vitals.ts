/** Effects on health, shields and energy. */
import { EffectKind } from "../../catalog/kinds.js";
import { addHit, HitKind } from "../combat/hits.js";
import { Effect } from "../state/catalog.js";
import { ifResearched } from "../state/counts.js";
import { Entity } from "../state/entity.js";
import { Refusal } from "../state/enums.js";
import { game, ownerOfTag, typeOf } from "../state/game.js";
import { clamp, divideUp, times, within } from "../state/math.js";
import { maxHp } from "../state/stats.js";

/** (x, y) is the centre of its area. */
export function dealDamage(effect: Effect, source: i32, target: Entity, x: i32, y: i32): void {
  if (effect.range > 0 && !within(target.x - x, target.y - y, effect.range + target.radius)) return;
  let damage = effect.amount + times(target.energy, effect.share);
  if (typeOf(target).attributes & effect.bonusAgainst) {
    damage += effect.bonus + ifResearched(ownerOfTag(source), effect.upgrade, effect.upgradeAdds);
  }
  if (effect.shieldBonus > 0) addHit(target, effect.shieldBonus, HitKind.ShieldsOnly, source);
  if (damage > 0) addHit(target, damage, HitKind.Spell, source);
}

/** It does not bring back a unit that was killed earlier in this tick. */
export function heal(e: Entity, amount: i32): void {
  if (e.hp > 0) e.hp = min(maxHp(e), e.hp + amount);
}

export function checkEnergyChange(e: Entity, amount: i32): Refusal {
  if (amount > 0) return e.energy < typeOf(e).maxEnergy ? Refusal.None : Refusal.InvalidTarget;
  return e.energy >= -amount ? Refusal.None : Refusal.NotEnoughEnergy;
}

export function changeEnergy(e: Entity, amount: i32): void {
  e.energy = clamp(e.energy + amount, 0, typeOf(e).maxEnergy);
}

function missing(effect: Effect, target: Entity): i32 {
  return effect.kind === EffectKind.restoreShields
    ? typeOf(target).shields - target.shields
    : maxHp(target) - target.hp;
}

export function checkRestore(e: Entity, effect: Effect, target: Entity): Refusal {
  if (missing(effect, target) <= 0) return Refusal.InvalidTarget;
  return e.energy > 0 ? Refusal.None : Refusal.NotEnoughEnergy;
}

/** A target takes one healer in each loop. */
export function restore(e: Entity, effect: Effect, target: Entity): void {
  if (target.healedAt === game.loop) return;
  const given = min(min(effect.amount, missing(effect, target)), e.energy * effect.perEnergy);
  e.energy -= divideUp(given, effect.perEnergy);
  target.healedAt = game.loop;
  if (effect.kind === EffectKind.restoreShields) target.shields += given;
  else target.hp += given;
}
