/** When Tanks siege, Mines and Lurkers burrow, Liberators set a zone and Vikings land, as docs/actions.md states. */

import type { AbilityType } from "../../catalog/abilities.js";
import { EffectKind, Plane, Trait, WeaponTrait } from "../../catalog/kinds.js";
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
import { DEPLOYS } from "./roles.js";

/** A deployed unit (sieged, burrowed or holding a zone) stays until the nearest enemy is this far past its range. */
const MARGIN = 3 * CELL;
/** It also stays this long after its last shot. */
const HOLD_AFTER_SHOT_LOOPS = 48;
/** With an enemy just out of range, it waits until its last shot is this old. */
const WAIT_FOR_TARGET_LOOPS = 200;
const LANE = 1.25 * CELL;
const GUARD_RADIUS = 9 * CELL;

const near = slotBuffer();

function modeChange(type: UnitType): AbilityType {
  return type.abilities.find(({ effects }) => effects[0].kind === EffectKind.morph) as AbilityType;
}

/** A Lurker burrows, where the others have the general ability `Transform`. */
function changeMode(c: Commander, e: number, x?: number, y?: number): boolean {
  const type = typeOf(c.g, e);
  const name = type.otherMode === NONE ? modeChange(type).name : "Transform";
  return !(x === undefined || y === undefined ? c.cast(e, name) : c.castAt(e, name, x, y));
}

/** A Widow Mine is hidden once burrowed, so it burrows before an enemy is in range. */
function isMine(weapon: Weapon): boolean {
  return (weapon.traits & WeaponTrait.UncloaksToReload) !== 0;
}

/** The nearest visible enemy within `reach` that the weapon could hit. */
function nearestEnemy(c: Commander, e: number, weapon: Weapon, reach: number): number {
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
  const isAtObjective = within(g.x(e) - notes[Note.ObjectiveX], g.y(e) - notes[Note.ObjectiveY], GUARD_RADIUS);
  return c.isDefending && isAtObjective && g.order(e) === Order.Idle;
}

/** Sieged Tanks that touch each other or a wall would trap their own side. */
function leavesRoom({ g }: Commander, e: number): boolean {
  const count = findBodies(g, g.x(e), g.y(e), g.radius(e) + LANE, e, near);
  for (let i = 0; i < count; i++)
    if (g.order(near[i]) === Order.Transform || typeOf(g, near[i]).speed === 0) return false;
  return (footprintBits(g, g.x(e) + HALF_CELL, g.y(e) + HALF_CELL, 4) & Cell.Obstacle) === 0;
}

function deploy(c: Commander, e: number, weapon: Weapon): boolean {
  const { g } = c;
  if (c.stance === Stance.Retreat) return false;
  const enemy = nearestEnemy(c, e, weapon, weapon.range + (isMine(weapon) ? MARGIN : 0));
  if (enemy !== NONE) return gap(g, e, enemy) > weapon.minRange && changeMode(c, e, g.x(enemy), g.y(enemy));
  return (
    !weapon.zoneRadius &&
    !isThreatened(c) &&
    isOnGuard(c, e) &&
    (isMine(weapon) || leavesRoom(c, e)) &&
    changeMode(c, e)
  );
}

/** Whether a deployed unit has a shot, or may expect one soon. */
function expectsShot(c: Commander, e: number, weapon: Weapon): boolean {
  const { g } = c;
  const sinceShot = g.loop - (g.weaponReadyAt(e) - weapon.cooldown) / SUBLOOPS;
  if (g.attackTarget(e) !== 0 || sinceShot < HOLD_AFTER_SHOT_LOOPS + weapon.windUp) return true;
  const enemy = nearestEnemy(c, e, weapon, weapon.range + MARGIN);
  if (enemy === NONE) return false;
  // It may have just deployed, and have no target yet.
  if (inRange(g, e, weapon, enemy)) return true;
  if (weapon.zoneRadius || typeOf(g, enemy).footprint) return false;
  const awaitsAttack = c.isDefending && g.loop - g.hurtAt(e) > WAIT_FOR_TARGET_LOOPS && typeOf(g, enemy).speed > 0;
  return sinceShot < WAIT_FOR_TARGET_LOOPS || awaitsAttack;
}

function undeploy(c: Commander, e: number, weapon: Weapon, hasObjective: boolean): boolean {
  const stays = expectsShot(c, e, weapon) || (!weapon.zoneRadius && hasObjective && isOnGuard(c, e));
  return (!stays || c.stance === Stance.Retreat) && changeMode(c, e);
}

function flies(type: UnitType): boolean {
  return (type.planes & Plane.Air) !== 0 && !(type.traits & Trait.Cloaked);
}

function landOrLift(c: Commander, e: number, type: UnitType, other: UnitType): boolean {
  const groundWeapon = type.traits & Trait.Flying ? other.weapon : type.weapon;
  if (!groundWeapon) return false;
  const hasGroundTarget = nearestEnemy(c, e, groundWeapon, groundWeapon.range + MARGIN) !== NONE;
  const belongsOnGround = hasGroundTarget && !knowsOfEnemy(c, flies);
  return belongsOnGround === ((type.traits & Trait.Flying) !== 0) && changeMode(c, e);
}

/** True if the unit starts to change its mode. */
export function manageMode(c: Commander, e: number, hasObjective: boolean): boolean {
  const type = typeOf(c.g, e);
  if (!DEPLOYS[type.id]) return false;
  const other = UNITS[modeChange(type).effects[0].subject];
  if (type.speed === 0) return type.weapon !== undefined && undeploy(c, e, type.weapon, hasObjective);
  if (other.speed === 0) return other.weapon !== undefined && deploy(c, e, other.weapon);
  return landOrLift(c, e, type, other);
}
