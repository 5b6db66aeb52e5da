/** Each awake unit carries out its order: it works, casts, or asks for a step. */

import { hasAbility, NONE, type Weapon } from "../catalog/catalog.js";
import { Ability } from "../catalog/ids.js";
import { CELL_SHIFT, length } from "../core/fixed.js";
import { heal } from "./abilities/automatic.js";
import { continueCast } from "./abilities/casting.js";
import { continueTransform } from "./abilities/transform.js";
import { construct, walkToSite } from "./construction.js";
import { resolve, typeOf } from "./entities.js";
import { type Game, Order, Status } from "./game.js";
import { isMakingRoom } from "./jams.js";
import { gather } from "./mining.js";
import { mayStep, requestStep } from "./movement.js";
import { setOrder, stop } from "./orders.js";
import { awakeUnits } from "./schedule.js";
import { inReach } from "./spatial.js";
import { rangeOf } from "./stats.js";
import { approach, hasGivenUp, walkTo } from "./steering.js";
import { chases, inRange } from "./targeting.js";

const ARRIVAL_REACH = 64;
/** How near its victim a unit that advances as it fires comes to rest. */
const CONTACT = 400;

/** A unit settles for where it is after jostling with a crowd at its goal, the longer the farther out it is. */
function isCrowdedOut(g: Game, e: number): boolean {
  if (g.crowding[e] === 0) return false;
  const cellsAway = length(g.goalX[e] - g.x[e], g.goalY[e] - g.y[e]) >> CELL_SHIFT;
  return g.crowding[e] > 4 + cellsAway * Math.max(4, cellsAway) || hasGivenUp(g, e);
}

function march(g: Game, e: number): void {
  if (isCrowdedOut(g, e) || walkTo(g, e, g.goalX[e], g.goalY[e], ARRIVAL_REACH)) {
    // It keeps its goal, which is how those behind it know that they have reached their own crowd.
    setOrder(g, e, Order.Idle, 0, g.goalX[e], g.goalY[e]);
  }
}

function fight(g: Game, e: number, weapon: Weapon, victim: number): void {
  const { firesOnTheMove } = g.setup.rules;
  if (!chases(g, e) || (g.strikeAt[e] !== 0 && !firesOnTheMove)) {
    g.planted[e] = 1;
  } else if (!inRange(g, e, weapon, victim, 0)) {
    approach(g, e, victim, rangeOf(g, e, weapon));
  } else if (firesOnTheMove && g.order[e] !== Order.Idle && !weapon.melee && !inReach(g, e, victim, CONTACT)) {
    if (mayStep(g, e)) requestStep(e, 0, 0, victim, CONTACT + g.radius[e] + g.radius[victim], false);
  } else {
    g.planted[e] = 1;
  }
}

function attack(g: Game, e: number, weapon: Weapon): void {
  const victim = resolve(g, g.victim[e]);
  if (victim === NONE) {
    stop(g, e);
  } else {
    fight(g, e, weapon, victim);
  }
}

function standOrAdvance(g: Game, e: number): void {
  const type = typeOf(g, e);
  const victim = g.victim[e] === 0 ? NONE : resolve(g, g.victim[e]);
  if (victim !== NONE && type.weapon) fight(g, e, type.weapon, victim);
  else if (hasAbility(type, Ability.Heal) && heal(g, e)) return;
  else if (type.speed === 0) g.planted[e] = 1;
  else if (g.order[e] === Order.AttackMove) march(g, e);
  else if (g.bucket[e] !== NONE) loiter(g, e);
}

/** An idle unit moves only to make room for friends. */
function loiter(g: Game, e: number): void {
  if (isMakingRoom(g, e)) {
    if (mayStep(g, e)) requestStep(e, g.wayX[e], g.wayY[e], NONE, 0, true);
  } else if (g.jostled[e] && mayStep(g, e)) {
    requestStep(e, g.x[e], g.y[e], NONE, 0, false);
  }
}

export function carryOutOrders(g: Game): void {
  for (let i = 0; i < awakeUnits.count; i++) {
    const e = awakeUnits.slots[i];
    if (g.status[e] < Status.Ready) continue;
    const order = g.order[e];
    if (order === Order.Gather) {
      gather(g, e);
      continue;
    }
    g.planted[e] = 0;
    const { weapon } = typeOf(g, e);
    if (order === Order.Idle || order === Order.AttackMove) standOrAdvance(g, e);
    else if (order === Order.Move) march(g, e);
    else if (order === Order.Attack && weapon) attack(g, e, weapon);
    else if (order === Order.Build) walkToSite(g, e);
    else if (order === Order.Construct) construct(g, e);
    else if (order === Order.Cast) continueCast(g, e);
    else continueTransform(g, e);
  }
}
