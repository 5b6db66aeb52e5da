/** What is left of a unit's velocity after the units that it runs into. Lost speed is not made up. */
import { CELL } from "../../core/fixed.js";
import { Entity } from "../state/entity.js";
import { EntityList } from "../state/entity-list.js";
import { MAX_SLOTS, Order } from "../state/enums.js";
import { length, scaleRounded, sign, within } from "../state/math.js";
import { scratchTable } from "../state/memory.js";
import { randomBetween } from "../state/random.js";
import { inReach } from "../state/spatial.js";
import { canMeet, isSolidTo, isWalking, Move, OVERLAP, touchDistance } from "./bodies.js";

/** Two units that are further apart than this cannot meet in one loop, unless one is very fast. */
const CONTACT_REACH = (2 * CELL) / 5;
/** Of a walker's push on an idle friend, the tenths that move the friend. The rest slows the walker. */
const PUSH_TENTHS = 9;
/** Friends that overlap each back off by this part of the overlap in a loop, or a crowd would collapse. */
const PARTING_DIVISOR = 5;
/** Of the sum of their radii, the quarters that they keep however hard they are pressed. */
const CORE_QUARTERS = 3;
/** More than fit round the largest body. */
const MOST_CONTACTS = 32;

@unmanaged
class Contact {
  other: Entity;
}

/** For each move in turn, the units that it could meet. */
const contacts = scratchTable<Contact>(MOST_CONTACTS * MAX_SLOTS + 1);
let contactCount = 0;

export function clearContacts(): void {
  contactCount = 0;
}

/** From a unit's edge to that of the farthest that it could meet in this move. */
export function contactReach(move: Move): i32 {
  return max(CONTACT_REACH, 2 * move.speed);
}

/** Keeps those of `nearby` that it could meet. */
export function noteContacts(move: Move, nearby: EntityList): void {
  const e = move.entity;
  const reach = contactReach(move);
  const first = contactCount;
  let end = first;
  for (let i = 0; i < nearby.count && end < first + MOST_CONTACTS; i++) {
    const other = nearby.at(i);
    contacts.at(end).other = other;
    end += i32(inReach(e, other, reach) && canMeet(e, other));
  }
  // A fixed order would always squeeze a unit out on the same side.
  for (let i = end - 1; i > first; i--) {
    const swapped = contacts.at(randomBetween(first, i));
    const other = swapped.other;
    swapped.other = contacts.at(i).other;
    contacts.at(i).other = other;
  }
  move.firstContact = first;
  move.contactEnd = contactCount = end;
}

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
  const touch = touchDistance(e, other);
  const myClosing = move.x * dx + move.y * dy;
  const theirOpening = isWalking(other) ? i32(other.velocityX) * dx + i32(other.velocityY) * dy : 0;
  // Most pairs will not touch, which shows without a square root.
  if (2 * max(0, myClosing - theirOpening) <= dx * dx + dy * dy - touch * touch) return false;
  const distance = length(dx, dy);
  const mine = myClosing / distance;
  const theirs = theirOpening / distance;
  const room = distance - touch;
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

export function clipToUnits(move: Move, pushed: EntityList): void {
  const e = move.entity;
  let isClipped = false;
  for (let i = move.firstContact; i < move.contactEnd; i++) {
    if (clipAgainst(move, contacts.at(i).other, pushed)) isClipped = true;
  }
  if (!isClipped) return;
  // Sliding off one unit may have turned it into another.
  for (let i = move.firstContact; i < move.contactEnd; i++) {
    const other = contacts.at(i).other;
    if (isSolidTo(other, e) || (isWalking(other) && !isWalking(e))) clipAgainst(move, other, pushed);
  }
  if (within(move.x, move.y, move.speed)) return;
  const speed = length(move.x, move.y);
  move.x = scaleRounded(move.x, move.speed, speed);
  move.y = scaleRounded(move.y, move.speed, speed);
}

/** A unit that the move would go deeper into than any press of a crowd may. It reads where each is by now. */
export function coreInTheWay(move: Move): Entity | null {
  const e = move.entity;
  for (let i = move.firstContact; i < move.contactEnd; i++) {
    const other = contacts.at(i).other;
    const touch = touchDistance(e, other);
    const dx = other.x - e.x;
    const dy = other.y - e.y;
    const after = (dx - move.x) * (dx - move.x) + (dy - move.y) * (dy - move.y);
    if (after >= touch * touch) continue;
    const isFixed = isSolidTo(other, e) && !isWalking(other);
    const core = isFixed ? touch - OVERLAP : ((e.radius + other.radius) * CORE_QUARTERS) >> 2;
    // Two that already overlap may part, but not close in.
    if (after < min(core * core, dx * dx + dy * dy)) return other;
  }
  return null;
}

/** Takes away the part of the move that heads for `other`. */
export function slideRound(move: Move, other: Entity): void {
  const dx = other.x - move.entity.x;
  const dy = other.y - move.entity.y;
  const closing = move.x * dx + move.y * dy;
  move.x -= scaleRounded(dx, closing, dx * dx + dy * dy);
  move.y -= scaleRounded(dy, closing, dx * dx + dy * dy);
  move.blocker = other;
  move.worstCut = move.speed;
}
