/** When Tanks siege, Mines burrow, Liberators set a zone and Vikings land. docs/macro.md states the rules. */

import { Plane, Trait, WeaponTrait } from "../../catalog/kinds.js";
import { UNITS, type UnitType } from "../../catalog/units.js";
import type { Weapon } from "../../catalog/weapons.js";
import { CELL, HALF_CELL, NEVER, NONE, SUBLOOPS, within } from "../../core/fixed.js";
import {
  Cell,
  canHit,
  enemyOf,
  findBodies,
  findNear,
  footprintBits,
  gap,
  inRange,
  Order,
  slotBuffer,
  typeOf,
} from "../../game/index.js";
import { type Commander, Note, Stance } from "./commander.js";
import { knowsOfEnemy } from "./intel.js";
import { isThreatened } from "./objective.js";

/** A unit that has dug in stays until the nearest foe is this far past its range. */
const MARGIN = 3 * CELL;
/** It also stays this long after its last shot. */
const LINGER_LOOPS = 48;
/** With a foe just out of range, it waits until its last shot is this old. */
const PATIENCE_LOOPS = 200;
const LANE = 1.25 * CELL;
const POST_RADIUS = 9 * CELL;

const near = slotBuffer();

/** It lies hidden in wait, so it goes into the ground before a foe is in range. */
function isMine(weapon: Weapon): boolean {
  return (weapon.traits & WeaponTrait.UncloaksToReload) !== 0;
}

/** The nearest visible enemy within `reach` that the weapon could hit. */
function nearestFoe(c: Commander, e: number, weapon: Weapon, reach: number): number {
  const { g } = c;
  const count = g.alert(e) ? findNear(g, enemyOf(c.player), g.x(e), g.y(e), reach + g.radius(e), near) : 0;
  let best = NONE;
  let bestGap = NEVER;
  for (let i = 0; i < count; i++) {
    const apart = gap(g, e, near[i]);
    if (g.seen(near[i]) && canHit(g, weapon, near[i]) && apart < bestGap) {
      best = near[i];
      bestGap = apart;
    }
  }
  return best;
}

function isOnGuard(c: Commander, e: number): boolean {
  const { g, notes } = c;
  const atPost = within(g.x(e) - notes[Note.ObjectiveX], g.y(e) - notes[Note.ObjectiveY], POST_RADIUS);
  return c.stance === Stance.Defend && atPost && g.order(e) === Order.Idle;
}

/** Sieged Tanks that touch each other or a wall would trap their own side. */
function leavesRoom({ g }: Commander, e: number): boolean {
  const count = findBodies(g, g.x(e), g.y(e), g.radius(e) + LANE, e, near);
  for (let i = 0; i < count; i++)
    if (g.order(near[i]) === Order.Transform || typeOf(g, near[i]).speed === 0) return false;
  return (footprintBits(g, g.x(e) + HALF_CELL, g.y(e) + HALF_CELL, 4) & Cell.Obstacle) === 0;
}

function digIn(c: Commander, e: number, weapon: Weapon): boolean {
  const { g } = c;
  if (c.stance === Stance.Retreat) return false;
  const foe = nearestFoe(c, e, weapon, weapon.range + (isMine(weapon) ? MARGIN : 0));
  if (foe !== NONE) return gap(g, e, foe) > weapon.minRange && !c.castAt(e, "Transform", g.x(foe), g.y(foe));
  return (
    !weapon.zoneRadius &&
    !isThreatened(c) &&
    isOnGuard(c, e) &&
    (isMine(weapon) || leavesRoom(c, e)) &&
    !c.cast(e, "Transform")
  );
}

/** Whether a unit that has dug in has a shot, or may expect one soon. */
function expectsShot(c: Commander, e: number, weapon: Weapon): boolean {
  const { g } = c;
  const sinceShot = g.loop - (g.weaponReadyAt(e) - weapon.cooldown) / SUBLOOPS;
  if (g.attackTarget(e) !== 0 || sinceShot < LINGER_LOOPS + weapon.windUp) return true;
  const foe = nearestFoe(c, e, weapon, weapon.range + MARGIN);
  if (foe === NONE) return false;
  // It may have dug in so lately that it has not yet taken aim.
  if (inRange(g, e, weapon, foe)) return true;
  if (weapon.zoneRadius || typeOf(g, foe).footprint) return false;
  const awaitsAttack = c.stance === Stance.Defend && g.loop - g.hurtAt(e) > PATIENCE_LOOPS && typeOf(g, foe).speed > 0;
  return sinceShot < PATIENCE_LOOPS || awaitsAttack;
}

function packUp(c: Commander, e: number, weapon: Weapon, hasObjective: boolean): boolean {
  const stays = expectsShot(c, e, weapon) || (!weapon.zoneRadius && hasObjective && isOnGuard(c, e));
  return (!stays || c.stance === Stance.Retreat) && !c.cast(e, "Transform");
}

function flies(type: UnitType): boolean {
  return (type.planes & Plane.Air) !== 0 && !(type.traits & Trait.Cloaked);
}

function landOrLift(c: Commander, e: number, type: UnitType, other: UnitType): boolean {
  const groundWeapon = type.traits & Trait.Flying ? other.weapon : type.weapon;
  if (!groundWeapon) return false;
  const hasGroundWork = nearestFoe(c, e, groundWeapon, groundWeapon.range + MARGIN) !== NONE;
  const belongsOnGround = hasGroundWork && !knowsOfEnemy(c, flies);
  return belongsOnGround === ((type.traits & Trait.Flying) !== 0) && !c.cast(e, "Transform");
}

/** True if the unit starts to change its mode. */
export function manageMode(c: Commander, e: number, hasObjective: boolean): boolean {
  const type = typeOf(c.g, e);
  const other = UNITS[type.otherMode];
  if (type.speed === 0) return type.weapon !== undefined && packUp(c, e, type.weapon, hasObjective);
  if (other.speed === 0) return other.weapon !== undefined && digIn(c, e, other.weapon);
  return landOrLift(c, e, type, other);
}
