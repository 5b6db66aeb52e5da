/** The fields of Pylons and of phasing Warp Prisms. */
import { Condition, List, Trait } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { figures } from "../state/catalog.js";
import { noteSiteChange } from "../state/entities.js";
import { Entity } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { PLAYERS, Status } from "../state/enums.js";
import { entityAt, firstIn, game, players, typeOf } from "../state/game.js";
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

/** A unit's field reaches up cliffs too. */
function isPoweredByUnit(player: i32, x: i32, y: i32): boolean {
  if (players.at(player).mobilePowerSources === 0) return false;
  for (let slot = firstIn(player, List.Army); slot !== NONE; slot = entityAt(slot).listNext) {
    const e = entityAt(slot);
    const radius = e.status === Status.Ready && !(e.conditions & Condition.Uncounted) ? typeOf(e).powerRadius : 0;
    if (radius > 0 && within(e.x - x, e.y - y, radius)) return true;
  }
  return false;
}

export function isPowered(player: i32, x: i32, y: i32): boolean {
  for (let slot = firstPowerSource(player); slot !== NONE; slot = entityAt(slot).listNext) {
    if (covers(entityAt(slot), x, y)) return true;
  }
  return isPoweredByUnit(player, x, y);
}

/** Whether a field that covers the point is a unit's, or also touches a Warp Gate or a Nexus, finished or not. */
export function warpsInFast(player: i32, x: i32, y: i32): boolean {
  for (let slot = firstPowerSource(player); slot !== NONE; slot = entityAt(slot).listNext) {
    const source = entityAt(slot);
    if (!covers(source, x, y)) continue;
    findNear(player, source.x, source.y, figures.powerRadius, near);
    for (let i = 0; i < near.count; i++) if (typeOf(near.at(i)).traits & Trait.SpeedsWarpIn) return true;
  }
  return isPoweredByUnit(player, x, y);
}

export function refreshPowerOf(e: Entity): void {
  const isHalted = (e.conditions & Condition.Halted) !== 0 && typeOf(e).weaponCount === 0;
  const powered = !isHalted && (!(typeOf(e).traits & Trait.NeedsPower) || isPowered(e.owner, e.x, e.y));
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
