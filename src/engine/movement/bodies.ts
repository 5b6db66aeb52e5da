/** What walking units need to know of each other. */
import { CELL } from "../../core/fixed.js";
import { Entity } from "../state/entity.js";
import { game } from "../state/game.js";

/** Bodies sink this far into each other, and into walls. */
export const OVERLAP = CELL / 16;

/** One unit's move in this loop. */
@unmanaged
export class Move {
  entity: Entity;
  x: i32;
  y: i32;
  /** The longest that it can be. */
  speed: i32;
  /** How far the unit has still to go. */
  left: i32;
  mayDetour: boolean;
  /** Whom it has turned aside for, or found no way round. */
  avoided: Entity | null;
  hitWall: boolean;
  isBegun: boolean;
  /** Whether it pushes a friend that has come to rest at the same goal. */
  joinedCrowd: boolean;
  /** Who slowed it most, and by how much. */
  blocker: Entity | null;
  worstCut: i32;
  /** Its stretch of the list of contacts. */
  firstContact: i32;
  contactEnd: i32;
}

/** Whether it has picked a velocity in this loop. */
export function isWalking(e: Entity): boolean {
  return e.steppedAt === game.loop;
}
