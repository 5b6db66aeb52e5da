/** A beam that crosses its target's place point by point, at right angles to the shot. */
import { NONE, SUBLOOPS } from "../../core/fixed.js";
import { Weapon } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { length, scale, within } from "../state/math.js";

/** From the middle of the sweep to either end. */
export function halfSweep(weapon: Weapon): i32 {
  return ((weapon.sweepPoints - 1) * weapon.sweepSpacing) >> 1;
}

/** The loops until the beam that starts on `side` (1 or -1) hurts `other`, or `NONE` if it misses. */
export function loopsUntilSwept(e: Entity, weapon: Weapon, target: Entity, side: i32, other: Entity): i32 {
  const dx = target.x - e.x;
  const dy = target.y - e.y;
  const distance = max(1, length(dx, dy));
  for (let point = 0; point < weapon.sweepPoints; point++) {
    const along = side * (point * weapon.sweepSpacing - halfSweep(weapon));
    const x = target.x - scale(dy, along, distance);
    const y = target.y + scale(dx, along, distance);
    if (within(other.x - x, other.y - y, weapon.beamRadius + other.radius))
      return (point * weapon.sweepPeriod) / SUBLOOPS + weapon.sweepDelay;
  }
  return NONE;
}
