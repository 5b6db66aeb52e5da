/** A unit that is hit turns on its attacker if it has no target, and calls its friends to do the same. */
import { CELL } from "../../core/fixed.js";
import { setAttackTarget } from "../orders/orders.js";
import { Entity } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { Status } from "../state/enums.js";
import { enemyOf, game, resolve, typeOf } from "../state/game.js";
import { wakeAt } from "../state/schedule.js";
import { findNear } from "../state/spatial.js";
import { chases, weaponAgainst } from "./reach.js";
import { canFireAt, choosesTargets } from "./target-choice.js";

/** From the caller's centre to a friend's edge. */
const HELP_RADIUS = 4 * CELL;
const HELP_CALL_LOOPS = 32;

const near = scratchList();

function mayTurnOn(e: Entity, attacker: Entity): boolean {
  if (e.status !== Status.Ready || !e.powered || !choosesTargets(e)) return false;
  return chases(e) ? weaponAgainst(e, attacker) !== null : canFireAt(e, attacker);
}

function hasTarget(e: Entity): boolean {
  const target = resolve(e.attackTarget);
  return target !== null && target.hp > 0;
}

function turnOn(e: Entity, attacker: Entity): void {
  setAttackTarget(e, attacker.tag);
  wakeAt(e, game.loop + 1);
}

function callForHelp(e: Entity, attacker: Entity): void {
  e.mayCallAt = game.loop + HELP_CALL_LOOPS;
  findNear(e.owner, e.x, e.y, HELP_RADIUS, near);
  for (let i = 0; i < near.count; i++) {
    const friend = near.at(i);
    if (typeOf(attacker).sweeps) friend.sweptAt = game.loop;
    if (!hasTarget(friend) && mayTurnOn(friend, attacker)) turnOn(friend, attacker);
  }
}

/** `source` is the attacker's tag, or 0. */
export function reactToHit(e: Entity, source: i32): void {
  const attacker = resolve(source);
  if (attacker === null || attacker.hp <= 0 || e.owner !== enemyOf(attacker.owner) || !attacker.seen) return;
  if (!hasTarget(e) && mayTurnOn(e, attacker)) turnOn(e, attacker);
  // The search of a sweep calls for help by itself.
  if (game.loop >= e.mayCallAt || typeOf(attacker).sweeps) callForHelp(e, attacker);
}
