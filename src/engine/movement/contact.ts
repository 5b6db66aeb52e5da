/** What is left of a unit's velocity after the units that it runs into. Lost speed is not made up. */
import { CELL } from "../../core/fixed.js";
import { Entity } from "../state/entity.js";
import { EntityList, scratchList } from "../state/entity-list.js";
import { Order } from "../state/enums.js";
import { length, scaleRounded, sign, within } from "../state/math.js";
import { shuffle } from "../state/random.js";
import { findBodies } from "../state/spatial.js";
import { isSolidTo, isWalking, Move, OVERLAP, touchDistance } from "./bodies.js";

/** Two units that are further apart than this cannot meet in one loop, unless one is very fast. */
const CONTACT_REACH = (2 * CELL) / 5;
/** Of a walker's push on an idle friend, the tenths that move the friend. The rest slows the walker. */
const PUSH_TENTHS = 9;
/** Friends that overlap each back off by this part of the overlap in a loop, or a crowd would collapse. */
const PARTING_DIVISOR = 5;
/** Of the distance at which two touch, the quarters that they keep however hard they are pressed. */
const CORE_QUARTERS = 3;
/** A speed towards another unit that is only the rounding of a slide round it. */
const ROUNDING = 2;

const nearby = scratchList();

/** How much of its speed towards `other` a unit loses. `mine` and `theirs` are the speeds along that line. */
function cutFor(e: Entity, other: Entity, mine: i32, theirs: i32, room: i32): i32 {
  if (isSolidTo(other, e)) return mine - max(0, theirs) - room;
  const excess = mine - theirs - room;
  if (excess <= 0) return 0;
  if (!isWalking(e)) return isWalking(other) ? (excess * PUSH_TENTHS) / 10 : 0;
  if (!isWalking(other)) return (excess * (10 - PUSH_TENTHS)) / 10;
  // Each of two walkers takes a quarter, and they share the other half by how fast each closes in.
  const closing = max(0, mine);
  return (excess >> 2) + scaleRounded(excess, closing, 2 * (closing + max(0, -theirs)));
}

/** True if it changed the move. An idle friend that it pushes joins `pushed`. */
function clipAgainst(move: Move, other: Entity, pushed: EntityList): boolean {
  const e = move.entity;
  const dy = other.y - e.y;
  // Two on one spot part along the x axis.
  const dx = other.x === e.x && dy === 0 ? sign(other.slot - e.slot) : other.x - e.x;
  const distance = length(dx, dy);
  const mine = (move.x * dx + move.y * dy) / distance;
  const theirs = isWalking(other) ? (i32(other.velocityX) * dx + i32(other.velocityY) * dy) / distance : 0;
  const room = distance - touchDistance(e, other);
  const parting = isSolidTo(other, e) ? 0 : max(0, -room) / PARTING_DIVISOR;
  const cut = max(0, cutFor(e, other, mine, theirs, max(0, room))) + parting;
  if (cut === 0) return false;
  move.x -= scaleRounded(dx, cut, distance);
  move.y -= scaleRounded(dy, cut, distance);
  if (cut > move.worstCut) {
    move.worstCut = cut;
    move.blocker = other;
  }
  if (isWalking(other) || isSolidTo(other, e)) return true;
  if (other.order === Order.Idle && other.goalX === e.goalX && other.goalY === e.goalY) move.joinedCrowd = true;
  pushed.pushIf(other, !other.wasPushed);
  other.wasPushed = true;
  return true;
}

/** Whether the move would take the unit deeper into `other` than any press of a crowd may. */
function entersCore(move: Move, other: Entity): boolean {
  const e = move.entity;
  const touch = touchDistance(e, other);
  const core = isSolidTo(other, e) && !isWalking(other) ? touch - OVERLAP : (touch * CORE_QUARTERS) >> 2;
  const dx = other.x - e.x;
  const dy = other.y - e.y;
  const closesIn = move.x * dx + move.y * dy > ROUNDING * touch;
  return other.isTall === e.isTall && closesIn && within(dx - move.x, dy - move.y, core);
}

/** It slides round one core, and stops at a second. */
function keepOutOfCores(move: Move): void {
  for (let pass = 0; pass < 2; pass++) {
    for (let i = 0; i < nearby.count; i++) {
      const other = nearby.at(i);
      if (!entersCore(move, other)) continue;
      const dx = other.x - move.entity.x;
      const dy = other.y - move.entity.y;
      const closing = move.x * dx + move.y * dy;
      move.x -= pass === 0 ? scaleRounded(dx, closing, dx * dx + dy * dy) : move.x;
      move.y -= pass === 0 ? scaleRounded(dy, closing, dx * dx + dy * dy) : move.y;
      move.blocker = other;
      move.worstCut = move.speed;
    }
  }
}

/** Tall units meet only each other. */
export function clipToUnits(move: Move, pushed: EntityList): void {
  const e = move.entity;
  findBodies(e.x, e.y, e.radius + max(CONTACT_REACH, 2 * move.speed), e, nearby);
  // A fixed order would always squeeze a unit out on the same side.
  shuffle(nearby);
  let isClipped = false;
  for (let i = 0; i < nearby.count; i++) {
    if (nearby.at(i).isTall === e.isTall && clipAgainst(move, nearby.at(i), pushed)) isClipped = true;
  }
  if (!isClipped) return;
  // Sliding off one unit may have turned it into another.
  for (let i = 0; i < nearby.count; i++) {
    const other = nearby.at(i);
    const mustYield = isSolidTo(other, e) || (isWalking(other) && !isWalking(e));
    if (other.isTall === e.isTall && mustYield) clipAgainst(move, other, pushed);
  }
  const speed = length(move.x, move.y);
  if (speed > move.speed) {
    move.x = scaleRounded(move.x, move.speed, speed);
    move.y = scaleRounded(move.y, move.speed, speed);
  }
  keepOutOfCores(move);
}
