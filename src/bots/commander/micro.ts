/** How ranged units fight when their commander has the skill: at a distance, and all on the weakest. */

import { Trait } from "../../catalog/kinds.js";
import type { Weapon } from "../../catalog/weapons.js";
import { CELL, clamp, length, NEVER, NONE, SUBLOOPS } from "../../core/fixed.js";
import { canHit, enemyOf, findNear, gap, Order, rangeOf, slotBuffer, typeOf } from "../../game/index.js";
import type { Commander } from "./commander.js";

const TOO_CLOSE = 3 * CELL;
const STEP_BACK = 4 * CELL;

const near = slotBuffer();
export const away = { x: 0, y: 0 };

/** Sets `away` to the point `distance` from `e`, straight away from `foe`. */
export function lookAway(c: Commander, e: number, foe: number, distance: number): void {
  const { g } = c;
  const share = distance / Math.max(1, length(g.x(e) - g.x(foe), g.y(e) - g.y(foe)));
  away.x = clamp(g.x(e) + (((g.x(e) - g.x(foe)) * share) | 0), CELL, (g.width - 1) * CELL - 1);
  away.y = clamp(g.y(e) + (((g.y(e) - g.y(foe)) * share) | 0), CELL, (g.height - 1) * CELL - 1);
}

/** The shots that a foe would take, roughly. Fighters go before workers. */
function toughness(c: Commander, weapon: Weapon, foe: number): number {
  const type = typeOf(c.g, foe);
  const damage = weapon.damage + (type.attributes & weapon.bonusAgainst ? weapon.bonus : 0);
  return (((c.g.hp(foe) + c.g.shields(foe)) * 16) / damage) * (type.traits & Trait.Worker ? 4 : 1);
}

/** True if the unit is taken care of for now. */
export function fight(c: Commander, e: number): boolean {
  const { g, skills } = c;
  const { weapon } = typeOf(g, e);
  const kites = c.isAttacking ? skills.kite : skills.kiteAtHome;
  if (!weapon || weapon.melee || !(skills.focusFire || kites)) return false;
  if (g.attackTarget(e) === 0 && g.order(e) !== Order.Move) return false;
  const count = findNear(g, enemyOf(c.player), g.x(e), g.y(e), rangeOf(g, e, weapon) + g.radius(e), near);
  let weakest = NONE;
  let least = NEVER;
  let brawler = NONE;
  for (let i = 0; i < count; i++) {
    const foe = near[i];
    const type = typeOf(g, foe);
    if (!g.seen(foe) || (type.footprint && !type.weapon) || !canHit(g, weapon, foe)) continue;
    if (type.weapon?.melee && !(type.traits & Trait.Worker) && gap(g, e, foe) < TOO_CLOSE) brawler = foe;
    const shots = toughness(c, weapon, foe);
    if (shots < least) {
      weakest = foe;
      least = shots;
    }
  }
  if (weakest === NONE) return false;

  const { firesOnTheMove } = g.setup.rules;
  const canStep = firesOnTheMove || (g.strikeAt(e) === 0 && g.weaponReadyAt(e) > (g.loop + 6) * SUBLOOPS);
  if (kites && brawler !== NONE && canStep) {
    lookAway(c, e, brawler, STEP_BACK);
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
