/** What is left of a unit's velocity after the units that it runs into. Lost speed is not made up. */
import { Entity } from "../state/entity.js";
import { EntityList } from "../state/entity-list.js";
import { Order } from "../state/enums.js";
import { length, scaleRounded, sign, within } from "../state/math.js";
import { isWalking, Move, OVERLAP } from "./bodies.js";
import { Contact, contacts } from "./neighbours.js";

/** Of a walker's push on an idle friend, the tenths that move the friend. The rest slows the walker. */
const PUSH_TENTHS = 9;
/** Friends that overlap each back off by this part of the overlap in a loop, or a crowd would collapse. */
const PARTING_DIVISOR = 5;
/** Of the sum of their radii, the quarters that they keep however hard they are pressed. */
const CORE_QUARTERS = 3;

/** How much of its speed towards the other a unit loses. `mine` and `theirs` are the speeds along that line. */
function cutFor(e: Entity, contact: Contact, mine: i32, theirs: i32, room: i32): i32 {
  if (contact.isSolid) return mine - max(0, theirs) - room;
  const excess = max(0, mine - theirs - room);
  if (!isWalking(e)) return contact.isWalking ? (excess * PUSH_TENTHS) / 10 : 0;
  if (!contact.isWalking) return (excess * (10 - PUSH_TENTHS)) / 10;
  // Each of two walkers takes a quarter, and they share the other half by how fast each closes in.
  const closing = max(0, mine);
  return (excess >> 2) + scaleRounded(excess, closing, max(1, 2 * (closing + max(0, -theirs))));
}

/** True if it changed the move. An idle friend that it pushes joins `pushed`. */
function clipAgainst(move: Move, contact: Contact, pushed: EntityList): boolean {
  const e = move.entity;
  const other = contact.other;
  const dy = contact.dy;
  // Two on one spot part along the x axis.
  const dx = (contact.dx | dy) === 0 ? sign(other.slot - e.slot) : contact.dx;
  const touch = i32(contact.touch);
  const myClosing = move.x * dx + move.y * dy;
  const theirOpening = i32(contact.isWalking) * (i32(other.velocityX) * dx + i32(other.velocityY) * dy);
  // Most pairs will not touch, which shows without a square root.
  if (2 * max(0, myClosing - theirOpening) <= dx * dx + dy * dy - touch * touch) return false;
  const distance = length(dx, dy);
  const mine = myClosing / distance;
  const theirs = theirOpening / distance;
  const room = distance - touch;
  const parting = i32(!contact.isSolid) * (max(0, -room) / PARTING_DIVISOR);
  const cut = max(0, cutFor(e, contact, mine, theirs, max(0, room))) + parting;
  if (cut === 0) return false;
  move.x -= scaleRounded(dx, cut, distance);
  move.y -= scaleRounded(dy, cut, distance);
  if (cut > move.worstCut) {
    move.worstCut = cut;
    move.blocker = other;
  }
  if (i32(contact.isWalking) | i32(contact.isSolid)) return true;
  if (other.order === Order.Idle && other.goalX === e.goalX && other.goalY === e.goalY) move.joinedCrowd = true;
  pushed.pushIf(other, !other.wasPushed);
  other.wasPushed = true;
  return true;
}

export function clipToUnits(move: Move, pushed: EntityList): void {
  const e = move.entity;
  let isClipped = false;
  for (let i = move.firstContact; i < move.contactEnd; i++) {
    if (clipAgainst(move, contacts.at(i), pushed)) isClipped = true;
  }
  if (!isClipped) return;
  // Sliding off one unit may have turned it into another.
  for (let i = move.firstContact; i < move.contactEnd; i++) {
    const contact = contacts.at(i);
    if (i32(contact.isSolid) | (i32(contact.isWalking) & i32(!isWalking(e)))) clipAgainst(move, contact, pushed);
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
    const contact = contacts.at(i);
    const other = contact.other;
    const touch = i32(contact.touch);
    const dx = other.x - e.x;
    const dy = other.y - e.y;
    const after = (dx - move.x) * (dx - move.x) + (dy - move.y) * (dy - move.y);
    const isFixed = (i32(contact.isSolid) & i32(!contact.isWalking)) !== 0;
    const core = min(touch, select(touch - OVERLAP, ((touch + OVERLAP) * CORE_QUARTERS) >> 2, isFixed));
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
