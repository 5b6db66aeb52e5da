/** An entity's figures as they stand now, with its owner's upgrades and its own buffs. */
import { BuffType, buffTypes, figures, modifiers, Product, unitTypes, Weapon, weapons } from "./catalog.js";
import { addFinished } from "./counts.js";
import { buffAt, Entity } from "./entity.js";
import { Cell, MAX_BUFFS, PLAYERS, Status } from "./enums.js";
import { entityAt, game, resolve, typeBonuses, typeOf, weaponBonuses } from "./game.js";
import { bitsAt } from "./grid.js";
import { times } from "./math.js";
import { TypeBonus, WeaponBonus } from "./records.js";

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
  if (type.creepSpeedFactor !== 1 && bitsAt(e.x, e.y) & Cell.Creep) speed = times(speed, type.creepSpeedFactor);
  if (game.hasSlowZones && bitsAt(e.x, e.y) & Cell.SlowZone) speed = times(speed, figures.slowZoneSpeedFactor);
  return e.buffedUntil > game.loop ? times(speed, buffFactor(e, offsetof<BuffType>("speedFactor"))) : speed;
}

export function armorOf(e: Entity): i32 {
  let armor = typeOf(e).armor + typeBonus(e).armor;
  for (let i = 0; i < MAX_BUFFS && e.buffedUntil > game.loop; i++) {
    if (buffAt(e, i).until > game.loop) armor += buffTypes.at(buffAt(e, i).type).armor;
  }
  return armor;
}

export function rangeOf(e: Entity, weapon: Weapon): i32 {
  const range = weapon.range + weaponBonus(e.owner, weapon).range;
  if (e.status !== Status.Inside) return range;
  const carrier = resolve(e.carrier);
  return carrier === null ? range : range + typeOf(carrier).passengerRange;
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
      if (modifier.hp > 0) addHealth(player, modifier.unit, modifier.hp);
    }
  }
}
