/**
 * Takes the steps that units asked for, in every loop. All pick a velocity, then each clips its own against those that
 * the others picked, and then all move.
 */
import { Attribute, Trait } from "../../catalog/kinds.js";
import { CELL } from "../../core/fixed.js";
import { Entity, Route } from "../state/entity.js";
import { EntityList, LIST_BYTES } from "../state/entity-list.js";
import { Cell, MAX_SLOTS, Status } from "../state/enums.js";
import { game, typeOf } from "../state/game.js";
import { obstaclesFor } from "../state/grid.js";
import { length, Point, scaleRounded, sign, within } from "../state/math.js";
import { HEADER, StaticColumn, StaticTable } from "../state/memory.js";
import { awakeUnits, wakeAt } from "../state/schedule.js";
import { moveTo } from "../state/spatial.js";
import { accelerationOf, speedOf } from "../state/stats.js";
import { avoidUnits, LOOK_AHEAD } from "./avoidance.js";
import { isWalking, Move } from "./bodies.js";
import { clipToUnits, coreInTheWay, slideRound } from "./contact.js";
import { turnTowards } from "./facing.js";
import { drift, flyOn } from "./flight.js";
import { addCrowding, askToMakeRoom, giveWay, isNearGoal, trackJam, trackPush } from "./jams.js";
import { clearNeighbours, lookRound, markWalker } from "./neighbours.js";
import { requestCount, requests, StepRequest } from "./steps.js";
import { clipToWalls, isWall } from "./walls.js";

const BUMP_REPLAN_LOOPS = 6;
/** A unit that is obstructed this near its goal comes to settle for where it is. */
const SETTLING_REACH = 3 * CELL;

/** Far from the enemy, what is in the way seldom changes, so a unit looks ahead only this often. */
const MARCH_LOOK_LOOPS = 4;
const LEAST_PUSH = CELL / 128;

const moves = changetype<StaticTable<Move>>(memory.data(HEADER + MAX_SLOTS * i32(offsetof<Move>())));
moves.length = MAX_SLOTS;
let moveCount = 0;
/** Stale for a unit that has no move in this loop. */
const moveOfSlot = changetype<StaticColumn<u16>>(memory.data(HEADER + 2 * MAX_SLOTS));
moveOfSlot.length = MAX_SLOTS;
const pushed = changetype<EntityList>(memory.data(LIST_BYTES));
const way = changetype<Point>(memory.data(i32(offsetof<Point>())));

function wallsFor(e: Entity): i32 {
  const type = typeOf(e);
  const crossesFields = type.attributes & Attribute.Massive || type.traits & Trait.Intangible;
  return obstaclesFor(type.traits) | (crossesFields ? 0 : Cell.ForceField);
}

function addMove(e: Entity): Move {
  moveOfSlot[e.slot] = moveCount;
  const move = moves.at(moveCount++);
  move.x = move.y = move.left = move.worstCut = move.firstContact = move.contactEnd = 0;
  move.mayDetour = move.hitWall = move.isBegun = move.joinedCrowd = false;
  move.avoided = move.blocker = null;
  move.entity = e;
  move.speed = speedOf(e);
  return move;
}

/** Sets its heading, one cell long. A flyer, which nothing obstructs, moves at once. */
function setOut(asked: StepRequest): void {
  const e = asked.entity;
  const other = asked.other;
  const dx = (other === null ? asked.x : other.x) - e.x;
  const dy = (other === null ? asked.y : other.y) - e.y;
  const distance = length(dx, dy);
  wakeAt(e, game.loop + 1);
  // In the pause that follows a long jam, friends push it aside.
  if (e.jam < 0) e.jam += i16(game.loop & 1);
  if (distance === 0 || e.jam < 0) return;
  e.headingX = i16(scaleRounded(dx, CELL, distance));
  e.headingY = i16(scaleRounded(dy, CELL, distance));
  const type = typeOf(e);
  if (type.traits & Trait.Flying) {
    if (asked.mayDetour) turnTowards(e, dx, dy);
    flyOn(e, distance, other === null);
    return;
  }
  const move = addMove(e);
  const acceleration = accelerationOf(e);
  if (acceleration > 0) {
    const before = e.steppedAt === game.loop - 1 ? length(e.velocityX, e.velocityY) : 0;
    move.speed = min(move.speed, before + acceleration);
  }
  // A chaser takes whole steps, so it ends somewhat inside its range.
  move.speed = min(move.speed, distance);
  move.left = distance - asked.reach;
  move.mayDetour = asked.mayDetour;
  markWalker(e);
}

function pickVelocity(move: Move): void {
  const e = move.entity;
  way.x = e.headingX;
  way.y = e.headingY;
  if (e.collides) {
    const looksAhead =
      move.mayDetour && (e.alert || e.detourSide !== 0 || (game.loop + (e.slot >> 1)) % MARCH_LOOK_LOOPS === 0);
    const run = looksAhead ? max(move.speed, min(LOOK_AHEAD, move.left)) : 0;
    lookRound(move, run);
    if (looksAhead) move.avoided = avoidUnits(e, run, wallsFor(e), way);
  }
  if (move.mayDetour) turnTowards(e, way.x, way.y);
  move.x = scaleRounded(way.x, move.speed, CELL);
  move.y = scaleRounded(way.y, move.speed, CELL);
  e.velocityX = i16(move.x);
  e.velocityY = i16(move.y);
}

/** A route is planned for a unit's centre, so its body catches on corners. It goes round them at full speed. */
function slideAlongWall(move: Move, walls: i32): void {
  const e = move.entity;
  const x = sign(move.x) * move.speed;
  const y = sign(move.y) * move.speed;
  const isOnRoute = e.route === Route.Via || (e.route === Route.Direct && move.left > LOOK_AHEAD);
  if (!isOnRoute || move.blocker !== null || (x !== 0 && y !== 0) || isWall(e.x + x, e.y + y, walls)) return;
  move.x = x;
  move.y = y;
}

/** `jams.ts` counts in steps of two loops. A unit that is after a target keeps pressing, and is never in a jam. */
function noteProgress(move: Move): void {
  const e = move.entity;
  const blocker = 2 * move.worstCut > move.speed ? move.blocker : move.avoided;
  const isObstructed = move.hitWall || blocker !== null;
  if (isObstructed && e.route < Route.Escape) e.replanAt = min(e.replanAt, game.loop + BUMP_REPLAN_LOOPS);
  if (isObstructed && e.attackTarget === 0 && game.loop & 1) {
    if (blocker !== null) {
      giveWay(e, blocker);
      askToMakeRoom(e, blocker);
    }
    trackJam(e, blocker !== null);
  }
  const isAtEnd = e.route === Route.Blind || (e.attackTarget === 0 && isNearGoal(e, SETTLING_REACH));
  if ((move.joinedCrowd && e.attackTarget === 0) || (isObstructed && isAtEnd)) addCrowding(e, 1);
  else if (!isObstructed && e.crowding > 0) e.crowding--;
}

function hasMoveWaiting(e: Entity): boolean {
  const index = moveOfSlot[e.slot];
  return index < moveCount && moves.at(index).entity === e && !moves.at(index).isBegun;
}

function carryOut(move: Move): void {
  const e = move.entity;
  const walls = wallsFor(e);
  move.isBegun = true;
  let core = coreInTheWay(move);
  // The unit in front goes first, or it would hold up a follower that it is about to leave room for.
  while (core !== null && hasMoveWaiting(core)) {
    carryOut(moves.at(moveOfSlot[core.slot]));
    core = coreInTheWay(move);
  }
  if (core !== null) slideRound(move, core);
  clipToWalls(move, walls);
  if (move.hitWall && move.mayDetour) slideAlongWall(move, walls);
  // It slides once, and stops if that turns it into another unit.
  if ((core !== null || move.hitWall) && coreInTheWay(move) !== null) move.x = move.y = 0;
  moveTo(e, e.x + move.x, e.y + move.y);
  // A unit that was pushed goes on parting from its friends, until it has all but stopped.
  e.wasPushed = !isWalking(e) && !within(move.x, move.y, LEAST_PUSH);
  if (e.wasPushed) wakeAt(e, game.loop + 1);
  if (move.mayDetour) noteProgress(move);
  const pusher = move.blocker;
  if (e.wasPushed && pusher !== null && isWalking(pusher)) trackPush(e, pusher);
}

export function runWalking(): void {
  moveCount = pushed.count = 0;
  clearNeighbours();
  for (let i = 0; i < requestCount; i++) {
    // An ability may have removed or loaded it since it asked.
    if (requests.at(i).entity.status === Status.Ready) setOut(requests.at(i));
  }
  for (let i = 0; i < awakeUnits.count; i++) {
    const e = awakeUnits.at(i);
    if (e.status === Status.Ready && typeOf(e).traits & Trait.Flying) drift(e);
    if (e.wasPushed && (isWalking(e) || e.standsFirm || !e.collides)) e.wasPushed = false;
    pushed.pushIf(e, e.wasPushed);
  }
  const walkerCount = moveCount;
  for (let i = 0; i < walkerCount; i++) pickVelocity(moves.at(i));
  for (let i = 0; i < walkerCount; i++) clipToUnits(moves.at(i), pushed);
  for (let i = 0; i < pushed.count; i++) {
    const move = addMove(pushed.at(i));
    lookRound(move, 0);
    clipToUnits(move, pushed);
  }
  for (let i = 0; i < moveCount; i++) if (!moves.at(i).isBegun) carryOut(moves.at(i));
}
