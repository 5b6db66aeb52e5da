/** Which way a unit, or its turret, faces. Angles count in 1/65536 of a turn, anticlockwise from east. */
import { FULL_TURN } from "../../core/fixed.js";
import { Entity } from "../state/entity.js";
import { typeOf } from "../state/game.js";
import { clamp, round } from "../state/math.js";

/** How far off its target a unit may face as it starts an attack: 11.25°. */
const ARC_SLOP = FULL_TURN / 32;

/** Turns for one loop. True if it then faces nearly enough that way to attack. */
export function turnTowards(e: Entity, dx: i32, dy: i32): boolean {
  const rate = typeOf(e).turnRate;
  if (rate === 0) return true;
  // The module carries its own `atan2`, so every machine gives the same result.
  const wanted = round((Math.atan2(f64(dy), f64(dx)) * f64(FULL_TURN)) / (2 * Math.PI));
  // Sixteen bits wrap round to the shorter way.
  const off = i32(i16(wanted - e.facing));
  e.facing += i16(clamp(off, -rate, rate));
  return abs(off) - rate <= ARC_SLOP;
}
