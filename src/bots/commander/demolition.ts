/** An army that has won the fight turns on its objective, where larvae and Broodlings would distract it for ever. */

import { Condition, Trait } from "../../catalog/kinds.js";
import { CELL, NONE } from "../../core/fixed.js";
import { enemyOf, findNear, inReach, Order, resolve, slotBuffer, typeOf } from "../../game/index.js";
import { type Commander, Note } from "./commander.js";

/** The core must be worth this many times the enemy fighters near it. */
const OVERWHELMING_ODDS = 5;
const REACH = 10 * CELL;

const near = slotBuffer();

/** The enemy building at the objective, or `NONE`. */
export function buildingToDemolish({ g, notes, player }: Commander): number {
  if (notes[Note.CoreValue] <= OVERWHELMING_ODDS * notes[Note.NearbyEnemyValue]) return NONE;
  const count = findNear(g, enemyOf(player), notes[Note.ObjectiveX], notes[Note.ObjectiveY], 0, near);
  return near.subarray(0, count).find((e) => g.seen(e) && typeOf(g, e).footprint > 0) ?? NONE;
}

/** False if the unit has a better target, or cannot help. */
export function demolish(c: Commander, e: number, building: number): boolean {
  const { g } = c;
  if (g.target(e) === g.tag(building)) return true;
  const victim = resolve(g, g.attackTarget(e));
  if (!inReach(g, e, building, REACH)) return false;
  // An attack-move can also end just too far off for the unit to take the building by itself.
  const isWasted =
    victim === NONE
      ? g.order(e) === Order.Idle
      : (g.conditions(victim) & Condition.Immature) !== 0 || (typeOf(g, victim).traits & Trait.Temporary) !== 0;
  return isWasted && !c.submit({ kind: "attack", unit: g.tag(e), target: g.tag(building) });
}
