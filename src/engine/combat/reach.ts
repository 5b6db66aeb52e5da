/** What an entity's weapons can hit. */
import { Condition, Trait, WeaponTrait } from "../../catalog/kinds.js";
import { UnitType, Weapon, weapons } from "../state/catalog.js";
import { planesOf } from "../state/conditions.js";
import { Entity } from "../state/entity.js";
import { Order, Status } from "../state/enums.js";
import { resolve, typeOf } from "../state/game.js";
import { within } from "../state/math.js";
import { inReach } from "../state/spatial.js";
import { rangeOf } from "../state/stats.js";

const CANNOT_ATTACK = Condition.Stunned | Condition.Disarmed | Condition.Channelling;

/** Whether a weapon can hit this kind of entity at all. */
export function canHit(weapon: Weapon, target: Entity): boolean {
  const type = typeOf(target);
  if ((weapon.planes & planesOf(target)) === 0 || target.status === Status.Inside) return false;
  return !(weapon.traits & WeaponTrait.SparesStructures && type.traits & Trait.Structure);
}

/** The first of a type's weapons that can hit the target. */
export function firstWeaponFor(type: UnitType, target: Entity): Weapon | null {
  for (let i = type.firstWeapon; i < type.firstWeapon + type.weaponCount; i++) {
    if (canHit(weapons.at(i), target)) return weapons.at(i);
  }
  return null;
}

/** The weapon that it would use on the target if it were ordered to. */
export function weaponByOrder(e: Entity, target: Entity): Weapon | null {
  return e.conditions & CANNOT_ATTACK ? null : firstWeaponFor(typeOf(e), target);
}

/** The weapon that it may use on the target under its present order. */
export function weaponAgainst(e: Entity, target: Entity): Weapon | null {
  const needsOrder = (e.conditions & Condition.HoldsFire) | (target.conditions & Condition.Disguised);
  return needsOrder && (e.order !== Order.Attack || e.target !== target.tag) ? null : weaponByOrder(e, target);
}

export function inRange(e: Entity, weapon: Weapon, target: Entity, slop: i32): boolean {
  if (weapon.zoneRadius > 0)
    return within(target.x - e.zoneX, target.y - e.zoneY, weapon.zoneRadius + target.radius + slop);
  if (weapon.minRange > 0 && inReach(e, target, weapon.minRange - slop)) return false;
  return inReach(e, target, rangeOf(e, weapon) + slop);
}

/** A building or a passenger takes only targets that are in range, and gives them up when they leave it. */
export function isFixedInPlace(e: Entity): boolean {
  return typeOf(e).footprint > 0 || (e.status === Status.Inside && e.carrier !== 0);
}

export function mayFireFromInside(e: Entity): boolean {
  const carrier = resolve(e.carrier);
  if (carrier !== null && carrier.conditions & CANNOT_ATTACK) return false;
  return (
    carrier !== null && (typeOf(carrier).traits & Trait.PassengersFire) !== 0 && !(typeOf(e).traits & Trait.Worker)
  );
}

/** Whether it would leave its place or its way to reach a target. */
export function chases(e: Entity): boolean {
  const type = typeOf(e);
  if (type.speed === 0 || e.status !== Status.Ready) return false;
  const order = e.order;
  if (order === Order.Idle) return !(type.traits & Trait.Worker);
  return order === Order.AttackMove || order === Order.Attack || order === Order.Patrol;
}
