/** What follows from an entity's type and its `Condition`s together. */
import { Condition, Plane, Trait, WeaponTrait } from "../../catalog/kinds.js";
import { SUBLOOPS } from "../../core/fixed.js";
import { weapons } from "./catalog.js";
import { Entity } from "./entity.js";
import { Status } from "./enums.js";
import { game, typeOf } from "./game.js";
import { typeBonus } from "./stats.js";

export function isCloaked(e: Entity): boolean {
  if (e.conditions & (Condition.Cloaked | Condition.Decloaked)) return !(e.conditions & Condition.Decloaked);
  const type = typeOf(e);
  if (!(type.traits & Trait.Cloaked)) return false;
  if (e.status === Status.Unfinished && type.footprint > 0) return false;
  const uncloaks = type.weaponCount > 0 && (weapons.at(type.firstWeapon).traits & WeaponTrait.UncloaksToReload) !== 0;
  return !(uncloaks && e.weaponReadyAt > game.loop * SUBLOOPS) || typeBonus(e).staysCloaked;
}

/** The `Plane`s in which it can be hit. */
export function planesOf(e: Entity): i32 {
  if (!(e.conditions & (Condition.Invulnerable | Condition.Lifted))) return typeOf(e).planes;
  return e.conditions & Condition.Invulnerable ? 0 : Plane.Air;
}

/** Some types move only with an upgrade. */
export function isMobile(e: Entity): boolean {
  return typeOf(e).speed > 0 || typeBonus(e).letsMove;
}

export function isBurrowed(e: Entity): boolean {
  const type = typeOf(e);
  return type.footprint === 0 && (type.traits & Trait.Underfoot) !== 0 && !(e.conditions & Condition.Immature);
}

export function isAbleToCast(e: Entity): boolean {
  return !(e.conditions & (Condition.Stunned | Condition.Silenced | Condition.Hallucination));
}
