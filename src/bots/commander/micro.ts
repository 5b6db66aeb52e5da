/** Kiting and focus fire for ranged units, where the commander has those skills. */

import { Condition, Trait } from "../../catalog/kinds.js";
import { priceOf, type UnitType } from "../../catalog/units.js";
import type { Weapon } from "../../catalog/weapons.js";
import { CELL, length, NEVER, NONE, points, SUBLOOPS } from "../../core/fixed.js";
import { canHit, enemyOf, findNear, gap, Order, rangeOf, slotBuffer, typeOf } from "../../game/index.js";
import type { Commander } from "./commander.js";
import type { Point } from "./map-analysis.js";
import { insideMap } from "./territory.js";

const TOO_CLOSE = 3 * CELL;
const STEP_BACK = 4 * CELL;

const RANGE_MARGIN = 0.8 * CELL;
const WOUNDED_SHARE = 0.6;
/** A unit with no more health than this dies before it can get away. */
const FRAIL = points(60);
const JUST_HIT_LOOPS = 20;
const PRICE_FOR_DOUBLE_DANGER = 125;

const near = slotBuffer();

/** The point `distance` from `e`, straight away from `enemy`. */
export function pointAwayFrom(c: Commander, e: number, enemy: number, distance: number): Point {
  const { g } = c;
  const share = distance / Math.max(1, length(g.x(e) - g.x(enemy), g.y(e) - g.y(enemy)));
  const beyond = (at: number, from: number) => at + (((at - from) * share) | 0);
  return insideMap(c, beyond(g.x(e), g.x(enemy)), beyond(g.y(e), g.y(enemy)));
}

/** Proportional to the shots needed. Workers count four times, so that fighters are targeted first. */
function shotsToKill(c: Commander, weapon: Weapon, enemy: number): number {
  const type = typeOf(c.g, enemy);
  const damage = weapon.damage + (type.attributes & weapon.bonusAgainst ? weapon.bonus : 0);
  return (((c.g.hp(enemy) + c.g.shields(enemy)) * 16) / damage) * (type.traits & Trait.Worker ? 4 : 1);
}

/** With `dodge`, dear fighters are targeted before cheap ones that take as many shots. */
function dangerOf(type: UnitType): number {
  return type.weapon ? 1 + priceOf(type) / PRICE_FOR_DOUBLE_DANGER : 1;
}

/** From a slower enemy with less range that is about to have it in range, and from any once it is badly hurt. */
function shouldBackAway(c: Commander, e: number, weapon: Weapon, enemy: number): boolean {
  const { g } = c;
  const [own, other] = [typeOf(g, e), typeOf(g, enemy)];
  if (!other.weapon || other.traits & Trait.Worker || !canHit(g, other.weapon, e)) return false;
  if (gap(g, e, enemy) > other.weapon.range + RANGE_MARGIN) return false;
  if (other.weapon.range < weapon.range && other.speed <= own.speed) return true;
  const health = own.hp + own.shields;
  const isWounded = health > FRAIL && g.hp(e) + g.shields(e) < WOUNDED_SHARE * health;
  return isWounded && g.loop - g.hurtAt(e) < JUST_HIT_LOOPS && other.weapon.range <= weapon.range + CELL;
}

/** True if the unit needs no other order now. */
export function fight(c: Commander, e: number): boolean {
  const { g, skills } = c;
  const { weapon } = typeOf(g, e);
  const kites = c.isAttacking ? skills.kite : skills.kiteAtHome;
  if (!weapon || weapon.melee || !(skills.focusFire || kites)) return false;
  if (g.attackTarget(e) === 0 && g.order(e) !== Order.Move) return false;
  const count = findNear(g, enemyOf(c.player), g.x(e), g.y(e), rangeOf(g, e, weapon) + g.radius(e), near);
  let weakest = NONE;
  let least = NEVER;
  let pursuer = NONE;
  for (let i = 0; i < count; i++) {
    const enemy = near[i];
    const type = typeOf(g, enemy);
    if (!g.seen(enemy) || (type.footprint && !type.weapon) || !canHit(g, weapon, enemy)) continue;
    if (g.conditions(enemy) & Condition.Immature) continue;
    if (type.weapon?.melee && !(type.traits & Trait.Worker) && gap(g, e, enemy) < TOO_CLOSE) pursuer = enemy;
    if (skills.dodge && shouldBackAway(c, e, weapon, enemy)) pursuer = enemy;
    const shots = shotsToKill(c, weapon, enemy) / (skills.dodge ? dangerOf(type) : 1);
    if (shots < least) {
      weakest = enemy;
      least = shots;
    }
  }
  if (weakest === NONE) return false;

  const { firesOnTheMove } = g.setup.rules;
  const canStep = firesOnTheMove || (g.strikeAt(e) === 0 && g.weaponReadyAt(e) > (g.loop + 6) * SUBLOOPS);
  if (kites && pursuer !== NONE && canStep) {
    const away = pointAwayFrom(c, e, pursuer, typeOf(g, pursuer).weapon?.melee ? STEP_BACK : STEP_BACK / 2);
    c.send(e, "move", away.x, away.y);
  } else if (kites && firesOnTheMove) {
    // Any order to attack would walk it into the enemy.
    if (g.order(e) !== Order.Idle) c.stop(e);
  } else if (!skills.focusFire) {
    return false;
  } else if (g.strikeAt(e) === 0 && g.target(e) !== g.tag(weakest)) {
    c.submit({ kind: "attack", unit: g.tag(e), target: g.tag(weakest) });
  }
  return true;
}
