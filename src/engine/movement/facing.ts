/** Which way a unit, or its turret, faces. Angles count in 1/65536 of a turn, anticlockwise from east. */
import { FULL_TURN } from "../../core/fixed.js";
import { Entity } from "../state/entity.js";
import { typeOf } from "../state/game.js";
import { clamp } from "../state/math.js";

/** How far off its target a unit may face as it starts an attack: 11.25°. */
const ARC_SLOP = FULL_TURN / 32;
/** Of the parabola that best fits the arctangent from 0 to 1. */
const ARCTANGENT_BULGE = 2847;

/** To a quarter of a degree. Every walker needs it in every loop, for which `Math.atan2` is too slow. */
function angleOf(dx: i32, dy: i32): i32 {
  const isSteep = abs(dy) > abs(dx);
  const slope = f32(min(abs(dx), abs(dy))) / f32(max(1, max(abs(dx), abs(dy))));
  const fromAxis = i32(slope * (f32(FULL_TURN / 8) + f32(ARCTANGENT_BULGE) * (1 - slope)));
  const inQuadrant = isSteep ? FULL_TURN / 4 - fromAxis : fromAxis;
  const inHalf = dx < 0 ? FULL_TURN / 2 - inQuadrant : inQuadrant;
  return dy < 0 ? -inHalf : inHalf;
}

/** Turns for one loop. True if it then faces nearly enough that way to attack. */
export function turnTowards(e: Entity, dx: i32, dy: i32): boolean {
  const rate = typeOf(e).turnRate;
  if (rate === 0) return true;
  // Sixteen bits wrap round to the shorter way.
  const off = i32(i16(angleOf(dx, dy) - e.facing));
  e.facing += i16(clamp(off, -rate, rate));
  return abs(off) - rate <= ARC_SLOP;
}
