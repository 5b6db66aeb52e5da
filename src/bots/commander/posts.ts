/** Where the fighters at home stand, with the skills `guard` and `reinforce`. */

import { Unit } from "../../catalog/ids.js";
import { List } from "../../catalog/kinds.js";
import { priceOf } from "../../catalog/units.js";
import { CELL, NONE, within } from "../../core/fixed.js";
import { cellAt, inRange, Order, resolve, Status, typeOf } from "../../game/index.js";
import { type Commander, Note, Stance } from "./commander.js";
import { entranceOf } from "./entrances.js";
import { formationOf } from "./formation.js";
import { assignDefenders, type Post } from "./guarding.js";
import { listed } from "./lists.js";
import type { Point } from "./map-analysis.js";
import { isInMainArmy } from "./party.js";
import { frontBase, rallyPoint } from "./territory.js";

/** A fighter this far from the core of an attack is on its own. */
const WITH_CORE = 18 * CELL;
const AT_RALLY = 10 * CELL;
/** A group of reinforcements is worth this share of the core, and at least the second. */
const GROUP_SHARE = 0.2;
const LEAST_GROUP_VALUE = 400;
/** A moving post is followed in jumps, since each new goal costs a search of the map. */
const RETARGET_DISTANCE = 4 * CELL;
const IN_PLACE = 3 * CELL;
const AT_REFUGE = 2 * CELL;
/** Fighters hold their places for this long after an enemy was seen. */
const WATCHED_LOOPS = 100;
const JUST_HIT_LOOPS = 24;

/** Those on the player's half that have not set out for the objective. */
function isWaiting(c: Commander, e: number): boolean {
  const { g, notes, terrain } = c;
  const isOnOwnHalf = (x: number, y: number) => terrain.depth[cellAt(g, x, y)] < terrain.enemyDepth[cellAt(g, x, y)];
  if (within(g.x(e) - notes[Note.CoreX], g.y(e) - notes[Note.CoreY], WITH_CORE)) return false;
  return isOnOwnHalf(g.x(e), g.y(e)) && (g.order(e) === Order.Idle || isOnOwnHalf(g.goalX(e), g.goalY(e)));
}

function withoutFullGroup(c: Commander, waiting: readonly number[], rally: Point): readonly number[] {
  const { g, notes } = c;
  const group = waiting.filter((e) => within(g.x(e) - rally.x, g.y(e) - rally.y, AT_RALLY));
  const value = group.reduce((sum, e) => sum + priceOf(typeOf(g, e)), 0);
  const isFull = value >= Math.max(LEAST_GROUP_VALUE, GROUP_SHARE * notes[Note.CoreValue]);
  return isFull && notes[Note.ThreatValue] === 0 ? waiting.filter((e) => !group.includes(e)) : waiting;
}

/** While there are intruders, Queens take their posts with the army. */
export function postsQueens(c: Commander): boolean {
  return c.skills.guard && c.notes[Note.ThreatValue] > 0 && c.stance !== Stance.Retreat;
}

/** By fighter. Those that are left out follow the stance. */
export function assignPosts(c: Commander): Map<number, Post> | undefined {
  const { g, skills } = c;
  const hasPosts = c.isAttacking ? skills.reinforce || postsQueens(c) : skills.guard;
  if (c.stance === Stance.Retreat || !hasPosts) return undefined;
  const rally = rallyPoint(c);
  const ready = listed(c, List.Army).filter((e) => g.status(e) !== Status.Unfinished);
  const army = ready.filter((e) => isInMainArmy(c, e));
  const waiting = c.isAttacking && skills.reinforce ? army.filter((e) => isWaiting(c, e)) : [];
  const atHome = [
    ...(c.isAttacking ? withoutFullGroup(c, waiting, rally) : army),
    ...(postsQueens(c) ? ready.filter((e) => typeOf(g, e).family === Unit.Queen) : []),
  ];
  const posts = skills.guard && c.since(Note.ThreatAt) === 0 ? assignDefenders(c, atHome) : new Map<number, Post>();
  const placeOf = c.isAttacking ? () => rally : formationOf(c);
  for (const e of atHome) if (!posts.has(e)) posts.set(e, placeOf(e));
  return posts;
}

function runTo(c: Commander, e: number, { x, y }: Point): true {
  const { g } = c;
  if (g.order(e) !== Order.Move || g.goalX(e) !== x || g.goalY(e) !== y) c.send(e, "move", x, y);
  return true;
}

/**
 * With enemies outside, a fighter that has no shot from the top of the ramp steps out of their fire, or keeps its place.
 * True if the fighter needs no other order.
 */
export function holdsPost(c: Commander, e: number, post: Post, spread: number): boolean {
  const { g, terrain } = c;
  const type = typeOf(g, e);
  const isWithin = (reach: number) => within(g.x(e) - post.x, g.y(e) - post.y, reach);
  if (!c.skills.guard || type.speed === 0) return false;
  if (post.isRefuge) return !isWithin(spread + AT_REFUGE) && runTo(c, e, post);
  if (!post.isInFormation || !g.alert(e) || c.since(Note.EnemyArmySeenAt) >= WATCHED_LOOPS) return false;
  const { top } = entranceOf(c, frontBase(c));
  const isUp = terrain.enemyDepth[cellAt(g, g.x(e), g.y(e))] >= terrain.enemyDepth[cellAt(g, top.x, top.y)];
  const target = resolve(g, g.attackTarget(e));
  if (isUp && target !== NONE && type.weapon && inRange(g, e, type.weapon, target)) return false;
  if (g.loop - g.hurtAt(e) < JUST_HIT_LOOPS) return runTo(c, e, terrain.halls[frontBase(c)]);
  if (!isWithin(IN_PLACE)) return runTo(c, e, post);
  if (g.order(e) !== Order.Hold) c.submit({ kind: "hold", unit: g.tag(e) });
  return true;
}

export function goToPost(c: Commander, e: number, { x, y, isInFormation }: Post, spread: number): void {
  const { g } = c;
  const hasGoal = within(g.goalX(e) - x, g.goalY(e) - y, isInFormation ? CELL : RETARGET_DISTANCE);
  const hasArrived = g.order(e) === Order.Idle && within(g.x(e) - x, g.y(e) - y, spread);
  if (!hasGoal || !(g.order(e) === Order.AttackMove || hasArrived)) c.send(e, "attackMove", x, y);
}
