/**
 * The units round a walker: those that it could touch in this loop, and those that it would go round. This is the
 * hottest code of the simulation, and a wrong guess at a branch costs it more than any sum, so it has few branches.
 */
import { CELL, HALF_CELL } from "../../core/fixed.js";
import { Entity } from "../state/entity.js";
import { MAX_SLOTS } from "../state/enums.js";
import { entityAt, game } from "../state/game.js";
import { HEADER, StaticColumn, StaticTable } from "../state/memory.js";
import { bitsWithin, packPair, placeLimit, placeOf, squaredOffsets } from "../state/places.js";
import { randomBetween } from "../state/random.js";
import { Move, OVERLAP } from "./bodies.js";

/** Two units that are further apart than this cannot meet in one loop, unless one is very fast. */
const CONTACT_REACH = (2 * CELL) / 5;
/** It goes round enemies that walk, and friends that come the other way, only when they are this near. */
const WALKER_REACH = HALF_CELL;
/** More than fit round the largest body. */
const MOST_CONTACTS = 32;
const CONTACT_ROOM = MOST_CONTACTS * MAX_SLOTS + 1;
const SLOT_GROUPS = MAX_SLOTS / 16;

/** It is as wide as a vector. */
@unmanaged
export class Contact {
  other: Entity;
  /** From the walker, before either moves. */
  dx: i32;
  dy: i32;
  /** The distance between their centres when they touch. */
  touch: i16;
  /** Whether the walker can neither push it nor count on it to yield. */
  isSolid: boolean;
  isWalking: boolean;
}

@unmanaged
export class Obstacle {
  other: Entity;
  /** From the walker, as a pair of 16 bits. */
  offset: i32;
  /** By how much the square of their distance exceeds that at which they touch. */
  clearance: i32;
}

/** For each move in turn. */
export const contacts = changetype<StaticTable<Contact>>(memory.data(HEADER + CONTACT_ROOM * i32(offsetof<Contact>())));
contacts.length = CONTACT_ROOM;
let contactCount = 0;
/** Those of the last move that looked round. */
export const obstacles = changetype<StaticTable<Obstacle>>(memory.data(HEADER + MAX_SLOTS * i32(offsetof<Obstacle>())));
obstacles.length = MAX_SLOTS;
export let obstacleCount = 0;
/** A bit for each slot that walks in this loop, 16 to an entry. */
const walkers = changetype<StaticColumn<u16>>(memory.data(HEADER + 2 * SLOT_GROUPS));
walkers.length = SLOT_GROUPS;

export function clearNeighbours(): void {
  contactCount = 0;
  for (let first = 0; first < game.slotEnd; first += 16) walkers[first >> 4] = 0;
}

export function markWalker(e: Entity): void {
  e.steppedAt = game.loop;
  walkers[e.slot >> 4] |= 1 << (e.slot & 15);
}

/** A bit for each of 64 slots from `first` on whose body may be within `near`, or within `far` if it does not walk. */
function candidates(first: i32, centre: v128, near: v128, far: v128): u64 {
  let bits: u64 = 0;
  for (let slot = first; slot < min(first + 64, game.slotEnd); slot += 16) {
    const low = squaredOffsets(slot, centre);
    const high = squaredOffsets(slot + 8, centre);
    bits |= u64(bitsWithin(low, high, near) | (bitsWithin(low, high, far) & ~walkers[slot >> 4])) << u64(slot - first);
  }
  return bits;
}

/** 1 or 0. Tall units meet only each other, and a unit that squeezes passes through friends that do not stand firm. */
function canMeet(a: Entity, b: Entity): i32 {
  const isSqueezing = i32(max(a.squeezesUntil, b.squeezesUntil) > game.loop);
  const yields = i32(a.owner === b.owner) & i32(!a.standsFirm) & i32(!b.standsFirm);
  return i32(a.isTall === b.isTall) & ~(isSqueezing & yields);
}

/** 1 or 0: whether their headings are 120° or more apart. */
function isOncoming(a: Entity, b: Entity): i32 {
  return i32(i32(a.headingX) * b.headingX + i32(a.headingY) * b.headingY <= -CELL * HALF_CELL);
}

function isWithin(squaredDistance: i32, reach: i32): i32 {
  return i32(squaredDistance <= reach * reach);
}

/** A fixed order would always squeeze a unit out on the same side. */
function shuffleContacts(first: i32, end: i32): void {
  for (let i = end - 1; i > first; i--) {
    const last = changetype<usize>(contacts.at(i));
    const drawn = changetype<usize>(contacts.at(randomBetween(first, i)));
    const swapped = v128.load(drawn);
    v128.store(drawn, v128.load(last));
    v128.store(last, swapped);
  }
}

/** Gives the move its contacts, and finds the obstacles within `run`. Each is written first, and counted if it is one. */
export function lookRound(move: Move, run: i32): void {
  const e = move.entity;
  const contactReach = max(CONTACT_REACH, 2 * move.speed);
  const farReach = max(run, contactReach);
  const walkerReach = min(farReach, WALKER_REACH);
  const centre = i32x4.splat(placeOf(e.x, e.y));
  const near = placeLimit(e.radius + max(contactReach, walkerReach));
  const far = placeLimit(e.radius + farReach);
  const firstContact = contactCount;
  let contactEnd = firstContact;
  let obstacleEnd = 0;
  for (let first = 0; first < game.slotEnd; first += 64) {
    const own = u64(u32(e.slot - first) < 64) << u64(e.slot - first);
    for (let bits = candidates(first, centre, near, far) & ~own; bits !== 0; bits &= bits - 1) {
      const other = entityAt(first + i32(ctz(bits)));
      const dx = other.x - e.x;
      const dy = other.y - e.y;
      const squared = dx * dx + dy * dy;
      const radii = e.radius + other.radius;
      const touch = radii - OVERLAP;
      const meets = canMeet(e, other);
      const walks = i32(other.steppedAt === game.loop);
      const isSolid = i32(other.owner !== e.owner) | (i32(other.standsFirm) & ~walks);

      const contact = contacts.at(contactEnd);
      contact.other = other;
      contact.dx = dx;
      contact.dy = dy;
      contact.touch = i16(touch);
      contact.isSolid = isSolid !== 0;
      contact.isWalking = walks !== 0;
      contactEnd += meets & isWithin(squared, radii + contactReach) & i32(contactEnd < firstContact + MOST_CONTACTS);

      const obstacle = obstacles.at(obstacleEnd);
      obstacle.other = other;
      obstacle.offset = packPair(dx, dy);
      obstacle.clearance = squared - touch * touch;
      const isInTheWay = meets & i32(other.tag !== e.attackTarget) & (isSolid | (walks & isOncoming(e, other)));
      obstacleEnd += isInTheWay & isWithin(squared, radii + select(walkerReach, farReach, walks !== 0));
    }
  }
  shuffleContacts(firstContact, contactEnd);
  move.firstContact = firstContact;
  move.contactEnd = contactCount = contactEnd;
  obstacleCount = obstacleEnd;
}
