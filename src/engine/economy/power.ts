/** Pylon fields. */
import { Trait } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { figures } from "../state/catalog.js";
import { noteSiteChange } from "../state/entities.js";
import { Entity } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { PLAYERS, Status } from "../state/enums.js";
import { entityAt, firstIn, game, typeOf } from "../state/game.js";
import { levelAt } from "../state/grid.js";
import { within } from "../state/math.js";
import { wakeAt } from "../state/schedule.js";
import { findNear } from "../state/spatial.js";
import { settleQueue } from "./queue.js";

const near = scratchList();

/** A field does not reach up a cliff. */
function covers(source: Entity, x: i32, y: i32): boolean {
  return (
    within(source.x - x, source.y - y, figures.powerRadius) &&
    source.status === Status.Ready &&
    levelAt(x, y) <= levelAt(source.x, source.y)
  );
}

export function firstPowerSource(player: i32): i32 {
  return firstIn(player, figures.powerSourceList);
}

export function isPowered(player: i32, x: i32, y: i32): boolean {
  for (let slot = firstPowerSource(player); slot !== NONE; slot = entityAt(slot).listNext) {
    if (covers(entityAt(slot), x, y)) return true;
  }
  return false;
}

/** Whether a field that covers the point also touches a Warp Gate or a Nexus, finished or not. */
export function warpsInFast(player: i32, x: i32, y: i32): boolean {
  for (let slot = firstPowerSource(player); slot !== NONE; slot = entityAt(slot).listNext) {
    const source = entityAt(slot);
    if (!covers(source, x, y)) continue;
    findNear(player, source.x, source.y, figures.powerRadius, near);
    for (let i = 0; i < near.count; i++) if (typeOf(near.at(i)).traits & Trait.SpeedsWarpIn) return true;
  }
  return false;
}

export function refreshPowerOf(e: Entity): void {
  const powered = !(typeOf(e).traits & Trait.NeedsPower) || isPowered(e.owner, e.x, e.y);
  if (powered === e.powered) return;
  if (e.status === Status.Ready) settleQueue(e);
  e.powered = powered;
  wakeAt(e, game.loop);
}

/** Call when one of a player's sources is finished or destroyed. */
export function refreshPower(player: i32): void {
  noteSiteChange(player);
  for (let slot = player; slot < game.slotEnd; slot += PLAYERS) {
    const e = entityAt(slot);
    if (e.status !== Status.Free && typeOf(e).traits & Trait.NeedsPower) refreshPowerOf(e);
  }
}
