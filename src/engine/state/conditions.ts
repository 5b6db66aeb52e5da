/** What follows from an entity's type and its `Condition`s together. */
import { Condition, Trait, WeaponTrait } from "../../catalog/kinds.js";
import { SUBLOOPS } from "../../core/fixed.js";
import { weapons } from "./catalog.js";
import { Entity } from "./entity.js";
import { game, typeOf } from "./game.js";

export function isCloaked(e: Entity): boolean {
  if (e.conditions & (Condition.Cloaked | Condition.Decloaked)) return !(e.conditions & Condition.Decloaked);
  const type = typeOf(e);
  if (!(type.traits & Trait.Cloaked)) return false;
  const uncloaks = type.weaponCount > 0 && (weapons.at(type.firstWeapon).traits & WeaponTrait.UncloaksToReload) !== 0;
  return !(uncloaks && e.weaponReadyAt > game.loop * SUBLOOPS);
}
