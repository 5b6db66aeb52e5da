/** Where the fighters at home stand, with the skills `guard` and `reinforce`. */

import { Unit } from "../../catalog/ids.js";
import { List } from "../../catalog/kinds.js";
import { priceOf } from "../../catalog/units.js";
import { CELL, within } from "../../core/fixed.js";
import { cellAt, Order, Status, typeOf } from "../../game/index.js";
import { type Commander, Note, Stance } from "./commander.js";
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
/** How far a fighter may chase an enemy out from the rally point, in walking cost, which is two for a cell. */
const LEASH = 6;
const AT_REFUGE = 2 * CELL;
/** Posts are kept for this long after an enemy was seen. */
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
  const isOnAlert = Math.min(c.since(Note.EnemyArmySeenAt), c.since(Note.ThreatAt)) < WATCHED_LOOPS;
  const hasPosts = c.isAttacking ? skills.reinforce || postsQueens(c) : skills.guard && isOnAlert;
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
  for (const e of atHome) if (!posts.has(e)) posts.set(e, rally);
  return posts;
}

function runTo(c: Commander, e: number, { x, y }: Point): true {
  const { g } = c;
  if (g.order(e) !== Order.Move || g.goalX(e) !== x || g.goalY(e) !== y) c.send(e, "move", x, y);
  return true;
}

/**
 * With enemies outside, a fighter that went after them comes back. One without range stands its ground at the rally
 * point, or steps out of the fire. True if the fighter needs no other order.
 */
export function holdsPost(c: Commander, e: number, post: Post, spread: number): boolean {
  const { g, terrain } = c;
  const type = typeOf(g, e);
  const isWithin = (reach: number) => within(g.x(e) - post.x, g.y(e) - post.y, reach);
  if (!c.skills.guard || type.speed === 0) return false;
  if (post.isRefuge) return !isWithin(spread + AT_REFUGE) && runTo(c, e, post);
  if (post !== rallyPoint(c) || !g.alert(e) || c.since(Note.EnemyArmySeenAt) >= WATCHED_LOOPS) return false;
  const lead = terrain.enemyDepth[cellAt(g, post.x, post.y)] - terrain.enemyDepth[cellAt(g, g.x(e), g.y(e))];
  if (lead > LEASH) return runTo(c, e, post);
  if (type.weapon?.melee === false || !isWithin(spread)) return false;
  if (g.loop - g.hurtAt(e) < JUST_HIT_LOOPS && g.attackTarget(e) === 0) return runTo(c, e, terrain.halls[frontBase(c)]);
  if (g.order(e) !== Order.Hold) c.submit({ kind: "hold", unit: g.tag(e) });
  return true;
}

export function goToPost(c: Commander, e: number, { x, y }: Point, spread: number): void {
  const { g } = c;
  const hasGoal = within(g.goalX(e) - x, g.goalY(e) - y, RETARGET_DISTANCE);
  const hasArrived = g.order(e) === Order.Idle && within(g.x(e) - x, g.y(e) - y, spread);
  if (!hasGoal || !(g.order(e) === Order.AttackMove || hasArrived)) c.send(e, "attackMove", x, y);
}
