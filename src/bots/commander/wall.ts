/** The wall at the top of a main's ramp, for a commander with that skill. */

import { Unit } from "../../catalog/ids.js";
import type { UnitType } from "../../catalog/units.js";
import { CELL, HALF_CELL } from "../../core/fixed.js";
import type { Commander } from "./commander.js";
import type { MapOutline, Point } from "./plots.js";
import { findRamp, type Square } from "./ramp.js";
import { LARGE, overlap, placesFor, SMALL, terranLayout } from "./wall-layout.js";

/** The centre of a building of the wall, and its side in cells. */
export interface Piece extends Point {
  readonly side: number;
}

export interface Wall {
  /** The middle of the ramp's top. */
  readonly mouth: Point;
  /** Where an army stands: just behind the wall, and out of its gap. */
  readonly post: Point;
  readonly pieces: readonly Piece[];
  /** The pieces, the add-on and the post, from which other buildings keep their distance. */
  readonly reserved: readonly Square[];
  /** By cell: 1 in the main, the wall included. */
  readonly inside: Uint8Array;
}

/** In cells: the lane round a wall, and how far behind the mouth the army may stand. */
const LANE = 2;
const POST_DISTANCES = [4, 10];

function centreOf({ left, bottom, side }: Square): Piece {
  return { x: left * CELL + side * HALF_CELL, y: bottom * CELL + side * HALF_CELL, side };
}

function planWall({ g, terrains }: Commander): Wall | undefined {
  const ramp = findRamp(g.setup.map, terrains[0]);
  const layout = ramp && terranLayout(ramp);
  if (!ramp || !layout) return undefined;
  const { pieces, addOn } = layout;
  const built = addOn ? [...pieces, addOn] : pieces;
  const inside = ramp.plateau.slice();
  const blocked = ramp.cellsOf(pieces);
  if (!ramp.wayIn(blocked)) for (const cell of ramp.reached(blocked)) inside[cell] = 0;
  const [nearest, farthest] = POST_DISTANCES;
  const room = placesFor(ramp, LARGE, farthest).find(
    (place) =>
      ramp.distanceTo(place) >= nearest &&
      !built.some((piece) => overlap(piece, place)) &&
      ramp.cellsOf([place]).every((cell) => inside[cell]),
  );
  return (
    room && {
      mouth: { x: Math.round(ramp.x * CELL), y: Math.round(ramp.y * CELL) },
      post: centreOf(room),
      pieces: pieces.map(centreOf),
      reserved: [...built, { left: room.left + 1, bottom: room.bottom + 1, side: 1 }],
      inside,
    }
  );
}

const walls = new WeakMap<MapOutline, Wall | undefined>();

/**
 * Undefined without the skill, and where no wall fits. Only a Terran has one: a Protoss wall cannot open, and loses
 * more games by hemming its own army in than it wins. It is planned when it is first asked for.
 */
export function wallOf(c: Commander): Wall | undefined {
  if (!c.skills.wall || c.race.name !== "terran") return undefined;
  if (!walls.has(c.terrains[0])) walls.set(c.terrains[0], planWall(c));
  return walls.get(c.terrains[0]);
}

const NO_PIECES: readonly Piece[] = [];

export function wallPieces(c: Commander): readonly Piece[] {
  return wallOf(c)?.pieces ?? NO_PIECES;
}

/** Whether a building of this type may be that piece. */
export function suitsPiece(c: Commander, type: UnitType, { side }: Piece): boolean {
  return type.id === (side === SMALL ? c.race.supply : Unit.Barracks);
}

/** Whether a building that is no piece of the wall would stand in it, or in the lane behind it. */
export function crowdsWall(c: Commander, x: number, y: number, side: number): boolean {
  const wall = wallOf(c);
  if (!wall) return false;
  const place = { left: x / CELL - side / 2, bottom: y / CELL - side / 2, side };
  return wall.reserved.some((square) => overlap(square, place, LANE));
}
