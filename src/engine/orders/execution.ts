/** Each awake entity carries out its order: it works, casts, or asks for a step. */

import { Condition } from "../../catalog/kinds.js";
import { CELL_SHIFT, HALF_CELL, NONE } from "../../core/fixed.js";
import { autocastWhenIdle } from "../abilities/autocast.js";
import { continueBoarding } from "../abilities/cargo.js";
import { continueCast } from "../abilities/casting.js";
import { continueModeChange } from "../abilities/modes.js";
import { chases, inRange, weaponAgainst } from "../combat/reach.js";
import { isHealerNearEnemy } from "../combat/target-choice.js";
import { construct, walkToSite } from "../economy/construction.js";
import { gather } from "../economy/mining.js";
import { isMakingRoom } from "../movement/jams.js";
import { approach, hasGivenUp, walkTo } from "../movement/steering.js";
import { requestStep, requestStepTowards } from "../movement/steps.js";
import { weapons } from "../state/catalog.js";
import { isMobile } from "../state/conditions.js";
import { Entity } from "../state/entity.js";
import { Order, Status } from "../state/enums.js";
import { game, resolve, setup, typeOf } from "../state/game.js";
import { length } from "../state/math.js";
import { awakeStructures, awakeUnits, wakeAt } from "../state/schedule.js";
import { inReach } from "../state/spatial.js";
import { rangeOf } from "../state/stats.js";
import { isKnownTo } from "../vision/sight.js";
import { setOrder, stop } from "./orders.js";

const ARRIVAL_REACH = 64;
/** How near its target a unit that advances as it fires comes to rest. */
const CONTACT = 400;
/** How near its leader a follower keeps, and how often it looks whether that has moved on. */
const FOLLOW_REACH = HALF_CELL;
const FOLLOW_LOOPS = 4;

/** A unit settles for where it is after pushing against a crowd at its goal, the longer the farther out it is. */
function isCrowdedOut(e: Entity): boolean {
  if (e.crowding === 0) return false;
  const cellsAway = length(e.goalX - e.x, e.goalY - e.y) >> CELL_SHIFT;
  return e.crowding > 4 + cellsAway * max(4, cellsAway) || hasGivenUp(e);
}

function walkToGoal(e: Entity): void {
  if (!isCrowdedOut(e) && !walkTo(e, e.goalX, e.goalY, ARRIVAL_REACH)) return;
  const x = e.goalX;
  const y = e.goalY;
  if (e.order === Order.Patrol && e.firstQueuedOrder === NONE) {
    setOrder(e, Order.Patrol, 0, e.patrolX, e.patrolY);
    e.patrolX = x;
    e.patrolY = y;
  } else {
    // It keeps its goal, which is how those behind it know that they have reached their own crowd.
    setOrder(e, Order.Idle, 0, x, y);
  }
}

function closeIn(e: Entity, target: Entity): void {
  // A target that has gone inside something during this tick is dropped only in the next.
  let weapon = weaponAgainst(e, target);
  if (weapon === null) weapon = weapons.at(typeOf(e).firstWeapon);
  if (!inRange(e, weapon, target, 0)) {
    approach(e, target, rangeOf(e, weapon));
  } else if (setup.firesOnTheMove && e.order !== Order.Idle && !weapon.melee && !inReach(e, target, CONTACT)) {
    requestStepTowards(e, target, CONTACT + e.radius + target.radius, false);
  } else {
    e.standsFirm = true;
  }
}

/** False if it has no target. */
function fight(e: Entity): boolean {
  const target = resolve(e.attackTarget);
  if (target === null) return false;
  if ((e.strikeAt !== 0 && !setup.firesOnTheMove) || !chases(e)) {
    e.standsFirm = true;
  } else if (game.loop < e.backswingUntil) {
    e.standsFirm = true;
    wakeAt(e, e.backswingUntil);
  } else {
    closeIn(e, target);
  }
  return true;
}

/** A backswing outlasts its target, and a healer with nobody to heal does not advance into the enemy. */
function staysPut(e: Entity): boolean {
  const waits = game.loop < e.backswingUntil || (e.order !== Order.Idle && isHealerNearEnemy(e));
  if (waits) wakeAt(e, game.loop + 1);
  return waits;
}

function standOrAdvance(e: Entity): void {
  if (fight(e) || autocastWhenIdle(e)) return;
  if (!isMobile(e) || e.conditions & Condition.LockedOn || staysPut(e)) e.standsFirm = true;
  else if (e.order !== Order.Idle) walkToGoal(e);
  else if (e.collides && isMakingRoom(e)) requestStep(e, e.wayX, e.wayY, true);
}

/** It ends when the leader dies or is out of sight, or once the follower has caught up and another order waits. */
function follow(e: Entity): void {
  const leader = resolve(e.target);
  if (leader === null || !isKnownTo(e.owner, leader) || leader.carrier === e.tag) {
    stop(e);
    return;
  }
  e.goalX = leader.x;
  e.goalY = leader.y;
  if (e.subject !== NONE) {
    continueBoarding(e, leader);
    return;
  }
  if (!approach(e, leader, FOLLOW_REACH)) return;
  if (e.firstQueuedOrder === NONE) wakeAt(e, game.loop + FOLLOW_LOOPS);
  else stop(e);
}

function carryOut(e: Entity): void {
  const order = e.order;
  if (order === Order.Gather) {
    gather(e);
    return;
  }
  // It may have been killed earlier in this tick.
  if (e.hp <= 0) return;
  if (e.conditions & Condition.Stunned) {
    e.standsFirm = true;
    return;
  }
  e.standsFirm = order === Order.Hold;
  if (order === Order.Idle || order === Order.AttackMove || order === Order.Patrol) standOrAdvance(e);
  else if (order === Order.Move) walkToGoal(e);
  else if (order === Order.Attack && !fight(e)) stop(e);
  else if (order === Order.Follow) follow(e);
  else if (order === Order.Build) walkToSite(e);
  else if (order === Order.Construct) construct(e);
  else if (order === Order.Cast) continueCast(e);
  else if (order === Order.Transform) continueModeChange(e);
  else if (order === Order.Hold) autocastWhenIdle(e);
}

export function carryOutOrders(): void {
  for (let i = 0; i < awakeUnits.count; i++) {
    if (awakeUnits.at(i).status >= Status.Ready) carryOut(awakeUnits.at(i));
  }
  for (let i = 0; i < awakeStructures.count; i++) {
    const e = awakeStructures.at(i);
    if (e.order !== Order.Idle && e.status === Status.Ready) carryOut(e);
  }
}
