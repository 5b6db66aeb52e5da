/** Going into another entity, and coming out. */
import { Entity } from "../state/entity.js";
import { Status } from "../state/enums.js";
import { typeOf } from "../state/game.js";
import { moveTo, refreshBody } from "../state/spatial.js";
import { stop } from "./orders.js";

/** A passenger takes its carrier's place and size, so its range counts from the carrier's edge. */
export function enter(e: Entity, carrier: Entity): void {
  e.status = Status.Inside;
  e.carrier = carrier.tag;
  e.radius = carrier.radius;
  e.seen = false;
  refreshBody(e);
  moveTo(e, carrier.x, carrier.y);
}

/** It comes back into play where it is. */
export function leave(e: Entity): void {
  e.carrier = 0;
  e.radius = typeOf(e).radius;
  e.status = Status.Ready;
  stop(e);
}
