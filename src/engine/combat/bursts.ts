/** Weapons such as the Baneling's: using one kills its bearer, and it goes off however the bearer is killed. */
import { Condition, WeaponTrait } from "../../catalog/kinds.js";
import { splashRings, unitTypes, weapons } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { enemyOf, typeOf } from "../state/game.js";
import { findNear } from "../state/spatial.js";
import { weaponBonus } from "../state/stats.js";
import { addHit, HitKind } from "./hits.js";
import { firstWeaponFor } from "./reach.js";

const near = scratchList();

/** Its burst follows from its death. */
export function selfDestruct(e: Entity): void {
  addHit(e, e.hp + e.shields, HitKind.Spell, 0);
}

/** For a unit that has just been killed. Each enemy round it is hit by the first of its weapons that can. */
export function burst(e: Entity): boolean {
  // A burrowed one has no weapons of its own.
  const type = unitTypes.at(typeOf(e).family);
  if (type.weaponCount === 0 || e.conditions & Condition.Hallucination) return false;
  const first = weapons.at(type.firstWeapon);
  if (!(first.traits & WeaponTrait.Bursts)) return false;
  findNear(enemyOf(e.owner), e.x, e.y, splashRings.at(first.firstRing).radius, near);
  for (let i = 0; i < near.count; i++) {
    const other = near.at(i);
    const weapon = firstWeaponFor(type, other);
    if (weapon === null) continue;
    const upgrades = weaponBonus(e.owner, weapon);
    const bonus = typeOf(other).attributes & weapon.bonusAgainst ? weapon.bonus + upgrades.bonus : 0;
    const kind = weapon.traits & WeaponTrait.IgnoresArmor ? HitKind.Spell : HitKind.Melee;
    addHit(other, weapon.damage + upgrades.damage + bonus, kind, e.tag);
  }
  return true;
}
