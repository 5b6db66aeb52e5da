/** How units get out of jams: in a ramp, against a stream of friends that goes the other way, or in a dead end. */
import { CELL, HALF_CELL } from "../../core/fixed.js";
import { Entity, Route } from "../state/entity.js";
import { Cell, Order } from "../state/enums.js";
import { game } from "../state/game.js";
import { footprintBits } from "../state/grid.js";
import { length, ratio, times, within } from "../state/math.js";
import { randomBetween } from "../state/random.js";
import { wakeAt } from "../state/schedule.js";

/** After this many obstructed steps near one spot, a unit changes side and lets others by for a moment. */
const JAM_STEPS = 24;
const JAM_RADIUS = 2 * CELL;
/** After this many, it gives way to oncoming friends that have the right of way. */
const GIVE_WAY_STEPS = 6;
const LONGEST_PAUSE_STEPS = 12;
/** What a jam this near its goal adds to a unit's `crowding`. */
const JAM_CROWDING = 8;
const SETTLING_RADIUS = 8 * CELL;
const MOST_CROWDING = 30000;
const ESCAPE_REACH = 5 * CELL;
const ESCAPE_LOOPS = 48;
const WEDGED_RADIUS = CELL;
const SQUEEZE_LOOPS = 16;
const MAKE_ROOM_LOOPS = 16;
const PUSHED_LOOPS = 12;
/** In cells. */
const SIDESTEP = 2;

export function isNearGoal(e: Entity, reach: i32): boolean {
  return within(e.goalX - e.x, e.goalY - e.y, reach);
}

export function addCrowding(e: Entity, amount: i32): void {
  e.crowding = i16(min(MOST_CROWDING, i32(e.crowding) + amount));
}

function detour(e: Entity, route: Route, dx: i32, dy: i32): void {
  e.route = route;
  e.wayX = e.x + dx;
  e.wayY = e.y + dy;
  e.replanAt = game.loop + ESCAPE_LOOPS;
}

/** Any fixed order of goals will do, so long as whole streams agree on it. */
function hasRightOfWay(e: Entity, other: Entity): boolean {
  return e.goalX === other.goalX ? e.goalY > other.goalY : e.goalX > other.goalX;
}

/** Backs away before an oncoming friend. Those behind do the same, so a whole ramp clears. */
export function giveWay(e: Entity, other: Entity): void {
  if (e.owner !== other.owner || e.route >= Route.Escape || e.attackTarget !== 0 || other.route === Route.Unplanned)
    return;
  const dx = i32(other.headingX);
  const dy = i32(other.headingY);
  if (other.standsFirm || other.order === Order.Idle || dx * e.headingX + dy * e.headingY >= 0) return;
  const isPressed = other.route >= Route.Escape && !hasRightOfWay(e, other);
  if (!isPressed && (e.jam < GIVE_WAY_STEPS || !hasRightOfWay(other, e))) return;
  const share = ratio(ESCAPE_REACH, length(dx, dy));
  detour(e, Route.GiveWay, times(dx, share), times(dy, share));
  // One deadline for the whole chain, so that it cannot go round for ever.
  if (isPressed) e.replanAt = other.replanAt;
}

/** Two large units can form an arch in a narrow way, which those behind them hold shut. */
function isWedged(e: Entity): boolean {
  if (e.radius <= HALF_CELL || !within(e.x - e.jamX, e.y - e.jamY, WEDGED_RADIUS)) return false;
  return !isNearGoal(e, SETTLING_RADIUS) && (footprintBits(e.x, e.y, 3, 0) & Cell.Obstacle) !== 0;
}

/** Counts an obstructed step. In the pause that follows a long jam, friends push the unit aside. */
export function trackJam(e: Entity, byUnits: boolean): void {
  if (e.jam === 0 || !within(e.x - e.jamX, e.y - e.jamY, JAM_RADIUS)) {
    e.jam = 0;
    e.jamX = e.x;
    e.jamY = e.y;
  }
  e.jam++;
  if (e.jam < JAM_STEPS) return;
  if (byUnits && isWedged(e)) {
    e.squeezesUntil = game.loop + SQUEEZE_LOOPS;
    e.jam = 0;
    return;
  }
  e.detourSide = -e.detourSide;
  if (byUnits && isNearGoal(e, SETTLING_RADIUS)) addCrowding(e, JAM_CROWDING);
  // Pauses of different lengths, so that two units face to face do not both wait.
  e.jam = i16(-randomBetween(0, LONGEST_PAUSE_STEPS));
  if (e.attackTarget !== 0 || e.route >= Route.Blind) return;

  // Backing out loosens a crowd that has wedged itself, and from a few cells off it may find another way.
  const back = ratio(ESCAPE_REACH, max(1, 2 * length(e.headingX, e.headingY)));
  const dx = randomBetween(-ESCAPE_REACH, ESCAPE_REACH) - times(e.headingX, back);
  const dy = randomBetween(-ESCAPE_REACH, ESCAPE_REACH) - times(e.headingY, back);
  detour(e, Route.Escape, dx, dy);
}

export function isMakingRoom(e: Entity): boolean {
  return e.route === Route.GiveWay && game.loop < e.replanAt;
}

function joins(walker: Entity, idle: Entity): boolean {
  return walker.goalX === idle.goalX && walker.goalY === idle.goalY && isNearGoal(walker, SETTLING_RADIUS);
}

function stepAside(e: Entity, walker: Entity, until: i32): void {
  const dx = e.x - walker.x;
  const dy = e.y - walker.y;
  // Mostly to the side, or a passing army would drive it along.
  const side = dy * walker.headingX - dx * walker.headingY >= 0 ? SIDESTEP : -SIDESTEP;
  detour(e, Route.GiveWay, (dx >> 1) - side * walker.headingY, (dy >> 1) + side * walker.headingX);
  e.replanAt = until;
  wakeAt(e, game.loop + 1);
}

/** Asks an idle friend in the way to step aside. It passes the request on to those in its own way. */
export function askToMakeRoom(e: Entity, other: Entity): void {
  const isPassedOn = e.order === Order.Idle;
  if (e.owner !== other.owner || other.order !== Order.Idle || other.standsFirm || other.attackTarget !== 0) return;
  const joinsIt = !isPassedOn && joins(e, other);
  if (joinsIt || isMakingRoom(other) || (isPassedOn ? !isMakingRoom(e) : e.jam < GIVE_WAY_STEPS)) return;
  stepAside(other, e, isPassedOn ? e.replanAt : game.loop + MAKE_ROOM_LOOPS);
}

/** Counts a loop in which a walker pushes an idle friend, who soon steps out of its way. */
export function trackPush(e: Entity, walker: Entity): void {
  if (e.order !== Order.Idle || walker.order === Order.Idle || e.attackTarget !== 0) return;
  e.jam++;
  if (e.jam < PUSHED_LOOPS) return;
  e.jam = 0;
  if (!joins(walker, e)) stepAside(e, walker, game.loop + MAKE_ROOM_LOOPS);
}
