/** A flyer changes its velocity by at most its acceleration, so it swings wide in a turn and glides to a stop. */
import { CELL } from "../../core/fixed.js";
import { Entity } from "../state/entity.js";
import { Order } from "../state/enums.js";
import { game, typeOf } from "../state/game.js";
import { onMap } from "../state/grid.js";
import { length, scaleRounded } from "../state/math.js";
import { wakeAt } from "../state/schedule.js";
import { moveTo } from "../state/spatial.js";
import { speedOf } from "../state/stats.js";

/** It brakes for a point this far short of its goal, and creeps the rest. */
const BRAKING_MARGIN = CELL / 10;

function fly(e: Entity, wantedX: i32, wantedY: i32): void {
  const acceleration = typeOf(e).acceleration;
  const wasFlying = e.steppedAt === game.loop - 1;
  let x = wasFlying ? i32(e.velocityX) : 0;
  let y = wasFlying ? i32(e.velocityY) : 0;
  const needed = max(1, length(wantedX - x, wantedY - y));
  const change = acceleration > 0 ? min(needed, acceleration) : needed;
  x += scaleRounded(wantedX - x, change, needed);
  y += scaleRounded(wantedY - y, change, needed);
  if (onMap(e.x + x, e.y + y)) moveTo(e, e.x + x, e.y + y);
  else x = y = 0;
  e.velocityX = i16(x);
  e.velocityY = i16(y);
  e.steppedAt = game.loop;
  if ((x | y) !== 0) wakeAt(e, game.loop + 1);
}

/** Flies along its heading. With `brakes`, it means to stop after `left`. */
export function flyOn(e: Entity, left: i32, brakes: boolean): void {
  const acceleration = typeOf(e).acceleration;
  let speed = brakes ? min(speedOf(e), left) : speedOf(e);
  if (brakes && acceleration > 0) {
    const stoppable = i32(sqrt<f64>(2 * f64(acceleration) * f64(max(0, left - BRAKING_MARGIN))));
    speed = min(speed, max(stoppable, acceleration));
  }
  fly(e, scaleRounded(e.headingX, speed, CELL), scaleRounded(e.headingY, speed, CELL));
}

/** For a flyer that has nowhere to go in this loop. One that changes mode stops where it is. */
export function glide(e: Entity): void {
  if (e.steppedAt === game.loop - 1 && (e.velocityX | e.velocityY) !== 0 && e.order !== Order.Transform) fly(e, 0, 0);
}
