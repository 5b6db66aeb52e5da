/** A flyer changes its velocity by at most its acceleration, so it swings wide in a turn and glides to a stop. */
import { Condition, Trait } from "../../catalog/kinds.js";
import { CELL } from "../../core/fixed.js";
import { Entity } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { Order, Status } from "../state/enums.js";
import { game, typeOf } from "../state/game.js";
import { onMap } from "../state/grid.js";
import { length, scaleRounded } from "../state/math.js";
import { randomBetween } from "../state/random.js";
import { wakeAt } from "../state/schedule.js";
import { findNear, moveTo } from "../state/spatial.js";
import { accelerationOf, speedOf } from "../state/stats.js";
import { OVERLAP } from "./bodies.js";

/** It brakes for a point this far short of its goal, and creeps the rest. */
const BRAKING_MARGIN = CELL / 10;
/** For each loop. */
const SEPARATION_SPEED = CELL / 16;

const near = scratchList();

function fly(e: Entity, wantedX: i32, wantedY: i32): void {
  const acceleration = accelerationOf(e);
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
  const acceleration = accelerationOf(e);
  let speed = brakes ? min(speedOf(e), left) : speedOf(e);
  if (brakes && acceleration > 0) {
    const stoppable = i32(sqrt<f64>(2 * f64(acceleration) * f64(max(0, left - BRAKING_MARGIN))));
    speed = min(speed, max(stoppable, acceleration));
  }
  fly(e, scaleRounded(e.headingX, speed, CELL), scaleRounded(e.headingY, speed, CELL));
}

function separates(e: Entity): boolean {
  const type = typeOf(e);
  const kind = type.traits & (Trait.Flying | Trait.Structure | Trait.Temporary);
  return kind === Trait.Flying && type.speed > 0 && e.status === Status.Ready;
}

/** Friends in the air pass through each other, and drift apart once they have stopped. */
function separate(e: Entity): void {
  findNear(e.owner, e.x, e.y, e.radius - OVERLAP, near);
  let awayX = 0;
  let awayY = 0;
  for (let i = 0; i < near.count; i++) {
    const other = near.at(i);
    if (other === e || !separates(other)) continue;
    const isOnTop = other.x === e.x && other.y === e.y;
    const dx = isOnTop ? randomBetween(-CELL, CELL) : e.x - other.x;
    const dy = isOnTop ? randomBetween(-CELL, CELL) : e.y - other.y;
    const distance = max(1, length(dx, dy));
    awayX += scaleRounded(dx, SEPARATION_SPEED, distance);
    awayY += scaleRounded(dy, SEPARATION_SPEED, distance);
    wakeAt(other, game.loop + 1);
  }
  const speed = max(SEPARATION_SPEED, length(awayX, awayY));
  const x = e.x + scaleRounded(awayX, SEPARATION_SPEED, speed);
  const y = e.y + scaleRounded(awayY, SEPARATION_SPEED, speed);
  if (onMap(x, y)) moveTo(e, x, y);
}

/** For any flyer, after those with somewhere to go have flown. One that changes mode stops where it is. */
export function drift(e: Entity): void {
  if (e.order === Order.Transform) return;
  if (e.steppedAt === game.loop - 1 && (e.velocityX | e.velocityY) !== 0) fly(e, 0, 0);
  const isFlying = e.steppedAt === game.loop && (e.velocityX | e.velocityY) !== 0;
  if (!isFlying && separates(e) && !(e.conditions & Condition.Stunned)) separate(e);
}
