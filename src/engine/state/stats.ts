/** An entity's figures as they stand now, with its owner's upgrades and its own buffs. */

import { Condition } from "../../catalog/kinds.js";
import { CELL } from "../../core/fixed.js";
import { buffSum } from "./buffs.js";
import {
  AbilityType,
  BuffType,
  buffTypes,
  figures,
  modifiers,
  Product,
  unitTypes,
  Weapon,
  weapons,
} from "./catalog.js";
import { addFinished, ifResearched } from "./counts.js";
import { buffAt, Entity } from "./entity.js";
import { Cell, MAX_BUFFS, PLAYERS, Status } from "./enums.js";
import { entityAt, game, resolve, typeBonuses, typeOf, weaponBonuses } from "./game.js";
import { bitsAt } from "./grid.js";
import { ratio, times } from "./math.js";
import { TypeBonus, WeaponBonus } from "./records.js";

/** The range of the shortest melee weapons. */
const BLINDED_RANGE = CELL / 10;

export function typeBonus(e: Entity): TypeBonus {
  return typeBonuses.at(i32(e.owner) * unitTypes.length + e.type);
}

export function weaponBonus(player: i32, weapon: Weapon): WeaponBonus {
  return weaponBonuses.at(player * weapons.length + weapon.id);
}

export function maxHp(e: Entity): i32 {
  return typeOf(e).hp + typeBonus(e).hp;
}

/** The product of one factor of all its buffs. `field` is that factor's offset in `BuffType`. */
function buffFactor(e: Entity, field: usize): f64 {
  let factor = 1.0;
  for (let i = 0; i < MAX_BUFFS; i++) {
    const buff = buffAt(e, i);
    if (buff.until > game.loop) factor *= load<f64>(changetype<usize>(buffTypes.at(buff.type)) + field);
  }
  return factor;
}

export function speedOf(e: Entity): i32 {
  const type = typeOf(e);
  let speed = type.speed + typeBonus(e).speed;
  if (type.creepSpeedFactor !== 1 && bitsAt(e.x, e.y) & Cell.Creep) {
    speed = times(speed, type.creepSpeedFactor + ratio(typeBonus(e).creepSpeedFactor, CELL));
  }
  if (game.hasSlowZones && bitsAt(e.x, e.y) & Cell.SlowZone) speed = times(speed, figures.slowZoneSpeedFactor);
  return e.buffedUntil > game.loop ? times(speed, buffFactor(e, offsetof<BuffType>("speedFactor"))) : speed;
}

export function armorOf(e: Entity): i32 {
  return typeOf(e).armor + typeBonus(e).armor + buffSum(e, offsetof<BuffType>("armor"));
}

/** For each loop. It is 0 for a unit that reaches its speed at once. */
export function accelerationOf(e: Entity): i32 {
  return typeOf(e).acceleration + i32(typeBonus(e).acceleration);
}

export function cargoCapacityOf(e: Entity): i32 {
  return typeOf(e).cargoCapacity + i32(typeBonus(e).cargoCapacity);
}

export function rangeOf(e: Entity, weapon: Weapon): i32 {
  if (e.conditions & Condition.Blinded) return min(weapon.range, BLINDED_RANGE);
  const range = weapon.range + weaponBonus(e.owner, weapon).range;
  if (e.status !== Status.Inside) return range;
  const carrier = resolve(e.carrier);
  if (carrier === null) return range;
  return carrier.conditions & Condition.Blinded ? BLINDED_RANGE : range + typeOf(carrier).passengerRange;
}

export function castRange(e: Entity, ability: AbilityType): i32 {
  return ability.range + ifResearched(e.owner, ability.rangeUpgrade, ability.rangeUpgradeAdds);
}

/** In subloops. */
export function cooldownOf(e: Entity, weapon: Weapon): i32 {
  const factor = e.buffedUntil > game.loop ? buffFactor(e, offsetof<BuffType>("attackRateFactor")) : 1.0;
  return i32(f64(weapon.cooldown * 100) / (f64(100 + weaponBonus(e.owner, weapon).attackRate) * factor));
}

function addHealth(player: i32, type: i32, amount: i32): void {
  for (let slot = player; slot < game.slotEnd; slot += PLAYERS) {
    const e = entityAt(slot);
    if (e.status !== Status.Free && e.type === type) e.hp += amount;
  }
}

export function finishResearch(player: i32, upgrade: Product): void {
  addFinished(player, upgrade.id, 1);
  for (let i = 0; i < upgrade.modifierCount; i++) {
    const modifier = modifiers.at(upgrade.firstModifier + i);
    if (modifier.weapon >= 0) {
      const bonus = weaponBonus(player, weapons.at(modifier.weapon));
      bonus.damage += modifier.damage;
      bonus.bonus += modifier.bonus;
      bonus.range += modifier.range;
      bonus.attackRate += modifier.attackRate;
    } else {
      const bonus = typeBonuses.at(player * unitTypes.length + modifier.unit);
      bonus.armor += modifier.armor;
      bonus.shieldArmor += modifier.shieldArmor;
      bonus.speed += modifier.speed;
      bonus.hp += modifier.hp;
      bonus.startEnergy += i16(modifier.startEnergy);
      bonus.creepSpeedFactor += i16(modifier.creepSpeedFactor);
      bonus.acceleration += u8(modifier.acceleration);
      bonus.cargoCapacity += u8(modifier.cargoCapacity);
      bonus.letsMove = bonus.letsMove || modifier.letsMove;
      bonus.staysCloaked = bonus.staysCloaked || modifier.staysCloaked;
      if (modifier.hp > 0) addHealth(player, modifier.unit, modifier.hp);
    }
  }
}
