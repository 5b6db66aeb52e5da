/** Units inside a Bunker or a transport. */
import { HALF_CELL } from "../../core/fixed.js";
import { findSpotBeside } from "../economy/spawning.js";
import { stop } from "../orders/orders.js";
import { Entity } from "../state/entity.js";
import { PLAYERS, Status } from "../state/enums.js";
import { entityAt, game, setup, typeOf } from "../state/game.js";
import { Point } from "../state/math.js";
import { scratchRecord } from "../state/memory.js";
import { moveTo, refreshBody } from "../state/spatial.js";

const spot = scratchRecord<Point>();

export function isPassenger(e: Entity, carrier: Entity): boolean {
  return e.status === Status.Inside && e.carrier === carrier.tag;
}

export function roomIn(carrier: Entity): i32 {
  let room = typeOf(carrier).cargoCapacity;
  for (let slot = i32(carrier.owner); slot < game.slotEnd; slot += PLAYERS) {
    if (isPassenger(entityAt(slot), carrier)) room -= typeOf(entityAt(slot)).cargoSize;
  }
  return room;
}

/** A passenger takes its carrier's place and size, so its range counts from the carrier's edge. */
export function enter(e: Entity, carrier: Entity): void {
  e.status = Status.Inside;
  e.carrier = carrier.tag;
  e.radius = carrier.radius;
  e.seen = false;
  refreshBody(e);
  moveTo(e, carrier.x, carrier.y);
}

/** Passengers stay inside where there is no room for them, unless `mustLeave`. */
export function unloadAll(carrier: Entity, mustLeave: boolean): void {
  for (let slot = i32(carrier.owner); slot < game.slotEnd; slot += PLAYERS) {
    const e = entityAt(slot);
    if (!isPassenger(e, carrier)) continue;
    const radius = typeOf(e).radius;
    const hasRoom = findSpotBeside(carrier, radius, setup.width * HALF_CELL, setup.height * HALF_CELL, spot);
    if (!hasRoom && !mustLeave) continue;
    if (hasRoom) moveTo(e, spot.x, spot.y);
    e.carrier = 0;
    e.radius = radius;
    e.status = Status.Ready;
    stop(e);
  }
}
