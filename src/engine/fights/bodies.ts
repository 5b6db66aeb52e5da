/** What walking units need to know of each other. */
import { CELL } from "../../core/fixed.js";
import { Entity } from "../state/entity.js";
import { game } from "../state/game.js";

/** Bodies sink this far into each other, and into walls. */
export const OVERLAP = CELL / 16;

/** The distance between two units' centres when they touch. */
export function touchDistance(a: Entity, b: Entity): i32 {
  return a.radius + b.radius - OVERLAP;
}

/** Whether it has picked a velocity in this loop. */
export function isWalking(e: Entity): boolean {
  return e.steppedAt === game.loop;
}

/** Whether `e` can neither push `other` nor count on it to yield. */
export function isSolidTo(other: Entity, e: Entity): boolean {
  return other.owner !== e.owner || (other.standsFirm && !isWalking(other));
}
