/** Effects that move a unit at once. */
import { Attribute, Condition, Trait } from "../../catalog/kinds.js";
import { morph, refreshSurroundings } from "../economy/spawning.js";
import { teleport } from "../movement/steering.js";
import { clearQueuedOrders } from "../orders/order-queue.js";
import { stop } from "../orders/orders.js";
import { Effect, UnitType, unitTypes, weapons } from "../state/catalog.js";
import { isBurrowed, isMobile } from "../state/conditions.js";
import { Entity } from "../state/entity.js";
import { Cell, Order, Refusal, Status } from "../state/enums.js";
import { typeOf } from "../state/game.js";
import { bitsAt, lineIsClear, onMap } from "../state/grid.js";
import { length, Point, ratio, scale, times } from "../state/math.js";
import { scratchRecord } from "../state/memory.js";
import { findSpot, moveTo } from "../state/spatial.js";
import { seesGround } from "../vision/sight.js";

const spot = scratchRecord<Point>();

export function checkLanding(e: Entity, x: i32, y: i32): Refusal {
  if (!seesGround(e.owner, x, y, 0)) return Refusal.TargetNotVisible;
  return bitsAt(x, y) & Cell.Terrain ? Refusal.InvalidTarget : Refusal.None;
}

/** The share of the way to (x, y) that a teleport covers. */
function shareCovered(e: Entity, effect: Effect, x: i32, y: i32): f64 {
  return min(1.0, ratio(effect.range, max(1, length(x - e.x, y - e.y))));
}

/** A flyer needs neither ground nor sight. */
export function checkTeleport(e: Entity, effect: Effect, x: i32, y: i32): Refusal {
  if (e.conditions & Condition.Pinned) return Refusal.Busy;
  if (typeOf(e).traits & Trait.Flying) return Refusal.None;
  const share = shareCovered(e, effect, x, y);
  return checkLanding(e, e.x + times(x - e.x, share), e.y + times(y - e.y, share));
}

export function teleportTowards(e: Entity, effect: Effect, x: i32, y: i32): void {
  const share = shareCovered(e, effect, x, y);
  teleport(e, e.x + times(x - e.x, share), e.y + times(y - e.y, share));
}

/** Puts `e` at the edge of `other` that faces it, and takes its orders away. */
export function bringTo(e: Entity, other: Entity): void {
  if (e.status !== Status.Ready) return;
  const distance = max(1, length(e.x - other.x, e.y - other.y));
  const x = other.x + scale(e.x - other.x, min(distance, other.radius), distance);
  const y = other.y + scale(e.y - other.y, min(distance, other.radius), distance);
  clearQueuedOrders(e);
  stop(e);
  teleport(e, x, y);
  refreshSurroundings(e);
}

/** A wall or a building stops it. */
export function pushFrom(e: Entity, x: i32, y: i32, range: i32): void {
  const type = typeOf(e);
  const isLoose = e.status === Status.Ready && isMobile(e) && !isBurrowed(e) && !(e.conditions & Condition.Stunned);
  if (!isLoose || type.attributes & (Attribute.Massive | Attribute.Structure)) return;
  const distance = length(e.x - x, e.y - y);
  const toX = e.x + (distance === 0 ? 0 : scale(e.x - x, range, distance));
  const toY = e.y + (distance === 0 ? range : scale(e.y - y, range, distance));
  if (!onMap(toX, toY) || !lineIsClear(e.x, e.y, toX, toY, Cell.Obstacle)) return;
  // A miner's walk is counted from where it was.
  if (e.order === Order.Gather || e.order === Order.Construct) stop(e);
  teleport(e, toX, toY);
}

/** Without room near (x, y) it stays as it was. */
export function comeToGround(e: Entity, into: UnitType, x: i32, y: i32): void {
  if (e.status !== Status.Ready || !findSpot(x, y, into.radius, e, spot)) return;
  if (e.order === Order.Transform) stop(e);
  moveTo(e, spot.x, spot.y);
  morph(e, into);
}

/** A zone belongs to its place, so a unit that covers one gives that up too. */
export function surface(e: Entity): void {
  const type = typeOf(e);
  if (isBurrowed(e)) comeToGround(e, unitTypes.at(type.family), e.x, e.y);
  else if (type.weaponCount > 0 && weapons.at(type.firstWeapon).zoneRadius > 0) morph(e, unitTypes.at(type.family));
}
