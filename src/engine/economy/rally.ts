/** Where new units go. */

import { Trait } from "../../catalog/kinds.js";
import { CELL, NONE } from "../../core/fixed.js";
import { setOrder } from "../orders/orders.js";
import { Entity } from "../state/entity.js";
import { Order } from "../state/enums.js";
import { resolve, typeOf } from "../state/game.js";
import { startGathering } from "./mining.js";
import { baseNear, emptiestPatch, resourceOfTag } from "./resources.js";

const HALL_REACH = 6 * CELL;

export function hasRally(e: Entity): boolean {
  return e.rallyX !== 0;
}

/** A worker mines a resource, and a friend that still lives is followed. Otherwise the unit walks to the place. */
export function sendToRally(unit: Entity, source: Entity): void {
  const resource = resourceOfTag(source.owner, source.rallyTarget);
  const leader = resolve(source.rallyTarget);
  if (resource !== NONE && typeOf(unit).traits & Trait.Worker) startGathering(unit, resource);
  else if (typeOf(unit).speed === 0) return;
  else if (leader !== null && typeOf(leader).footprint === 0)
    setOrder(unit, Order.Follow, leader.tag, leader.x, leader.y);
  else setOrder(unit, Order.Move, 0, source.rallyX, source.rallyY);
}

/** The patch for a new worker of this town hall, or `NONE`. */
export function patchFor(hall: Entity, x: i32, y: i32): i32 {
  const base = baseNear(hall.x, hall.y, HALL_REACH);
  return base === NONE ? NONE : emptiestPatch(base, x, y);
}

/**
 * An egg's own rally point comes first. That of its larva's town hall is for workers if it is on a resource, and else
 * for the others, so a worker without one goes to its base's minerals.
 */
export function sendFromEgg(unit: Entity, egg: Entity): void {
  const hall = resolve(egg.creator);
  const isWorker = (typeOf(unit).traits & Trait.Worker) !== 0;
  if (hasRally(egg)) {
    sendToRally(unit, egg);
  } else if (hall !== null && hasRally(hall) && isWorker === (resourceOfTag(hall.owner, hall.rallyTarget) !== NONE)) {
    sendToRally(unit, hall);
  } else if (hall !== null && isWorker) {
    const patch = patchFor(hall, unit.x, unit.y);
    if (patch !== NONE) startGathering(unit, patch);
  }
}
