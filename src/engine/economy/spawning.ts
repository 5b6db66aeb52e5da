/** Bringing entities into the game, each with what it does on arrival. */

import { Trait } from "../../catalog/kinds.js";
import { CELL, HALF_CELL, NEVER } from "../../core/fixed.js";
import { clearGround } from "../movement/steering.js";
import { enter } from "../orders/inside.js";
import { stop } from "../orders/orders.js";
import { abilityAt, UnitType, unitTypes } from "../state/catalog.js";
import { setCooldown } from "../state/cooldowns.js";
import { hasFreeSlot } from "../state/counts.js";
import { changeType, createEntity, markFinished } from "../state/entities.js";
import { Entity } from "../state/entity.js";
import { Ledger, Status } from "../state/enums.js";
import { game, resolve, resources, typeOf } from "../state/game.js";
import { snap } from "../state/grid.js";
import { length, Point, ratio, times } from "../state/math.js";
import { scratchRecord } from "../state/memory.js";
import { wakeAt } from "../state/schedule.js";
import { findSpot } from "../state/spatial.js";
import { startCreep } from "./creep.js";
import { recordPrice } from "./ledger.js";
import { gatherNearby } from "./mining.js";
import { refreshPower, refreshPowerOf } from "./power.js";
import { settleQueue } from "./queue.js";
import { geyserAt } from "./resources.js";
import { grownPart, workFor } from "./work.js";

const spot = scratchRecord<Point>();

/** Call when a source of power or creep is finished or destroyed. */
export function refreshSurroundings(e: Entity): void {
  if (typeOf(e).traits & Trait.PowerSource) refreshPower(e.owner);
  if (typeOf(e).creepRadius === 0 || typeOf(e).footprint === 0) return;
  if (e.status === Status.Free) game.creepRecedes = true;
  else startCreep(e, e.fullWork === 0);
}

function occupySite(e: Entity): void {
  const type = typeOf(e);
  if (type.traits & Trait.GasMine) {
    e.geyser = geyserAt(e.x, e.y);
    resources.at(e.geyser).mine = e.tag;
  }
  refreshPowerOf(e);
  clearGround(e.x, e.y, max(type.outlineWidth, type.outlineHeight) * CELL);
}

/** Puts ammunition inside its maker. The caller accounts for its price. */
export function stow(maker: Entity, type: UnitType): void {
  const e = createEntity(maker.owner, type, maker.x, maker.y, Status.Ready);
  e.creator = maker.tag;
  e.expiresAt = NEVER;
  enter(e, maker);
}

function grantAmmunition(e: Entity): void {
  const type = unitTypes.at(typeOf(e).ammunition);
  for (let i = 0; i < typeOf(e).ammunitionCount && hasFreeSlot(e.owner); i++) {
    recordPrice(e.owner, Ledger.Granted, type);
    stow(e, type);
  }
}

function create(owner: i32, type: UnitType, x: i32, y: i32, status: Status): Entity {
  const e = createEntity(owner, type, x, y, status);
  if (type.footprint > 0) occupySite(e);
  if (type.ammunitionCount > 0) grantAmmunition(e);
  return e;
}

/** `changeType`, with all that follows for the ground round a building. */
export function morph(e: Entity, into: UnitType): void {
  const before = typeOf(e);
  changeType(e, into);
  if (before.traits & Trait.PowerSource) refreshPower(e.owner);
  if (before.traits & Trait.NeedsPower) refreshPowerOf(e);
  for (let i = 0; i < into.abilityCount; i++) {
    const ability = abilityAt(into, i);
    if (ability.firstCooldown > 0) setCooldown(e, ability, ability.firstCooldown);
  }
  const blocksAnew = into.footprint !== before.footprint || (before.traits & ~into.traits & Trait.Underfoot) !== 0;
  if (into.footprint > 0 && blocksAnew) occupySite(e);
  refreshSurroundings(e);
}

/** Starts a building, a warp-in, a merge or a MULE's fall, which is paid for already. */
export function spawnUnfinished(owner: i32, type: UnitType, x: i32, y: i32, loops: i32): Entity {
  const e = create(owner, type, x, y, Status.Unfinished);
  const work = workFor(owner, loops);
  e.workLeft = e.fullWork = work;
  e.settledAt = game.loop;
  e.hp = grownPart(e.hp, work, work);
  e.shields = grownPart(e.shields, work, work);
  return e;
}

/** `spawnUnfinished` for a unit, at the nearest place where a body of `radius` has room. */
export function spawnUnfinishedNear(owner: i32, type: UnitType, x: i32, y: i32, radius: i32, loops: i32): Entity {
  const moved = findSpot(x, y, radius, null, spot);
  return spawnUnfinished(owner, type, moved ? spot.x : x, moved ? spot.y : y, loops);
}

export function finish(e: Entity): void {
  const building = resolve(e.attached);
  if (building !== null) {
    settleQueue(building);
    wakeAt(building, game.loop);
  }
  markFinished(e);
  const builder = resolve(e.builder);
  e.builder = 0;
  if (builder !== null) stop(builder);
  refreshSurroundings(e);
  if (typeOf(e).traits & Trait.SharesPatch) gatherNearby(e);
}

/** Sets `found` to room for a unit that comes out of `source`, on the side that faces (x, y). */
export function findSpotBeside(source: Entity, radius: i32, x: i32, y: i32, found: Point): boolean {
  const dx = x - source.x;
  const dy = y - source.y;
  // Starting just inside the footprint keeps the search on the building's own level.
  const share = ratio(max(0, typeOf(source).footprint * HALF_CELL - 1), max(1, length(dx, dy)));
  return findSpot(source.x + times(dx, share), source.y + times(dy, share), radius, null, found);
}

/** Brings a unit out of `source`, on the side that faces (x, y). Null if there is no room. */
export function spawnBeside(source: Entity, type: UnitType, x: i32, y: i32): Entity | null {
  const flies = (type.traits & Trait.Flying) !== 0;
  if (!flies && !findSpotBeside(source, type.radius, x, y, spot)) return null;
  const e = create(source.owner, type, flies ? source.x : spot.x, flies ? source.y : spot.y, Status.Ready);
  if (type.traits & Trait.EndsWithCreator) {
    e.creator = source.tag;
    e.expiresAt = NEVER;
  }
  return e;
}

/** Puts a finished entity as near (x, y) as there is room. The caller accounts for its price. */
export function spawnFinished(owner: i32, type: UnitType, x: i32, y: i32): Entity {
  if (type.footprint > 0) {
    const building = create(owner, type, snap(x, type.footprint), snap(y, type.footprint), Status.Ready);
    refreshSurroundings(building);
    return building;
  }
  const moved = !(type.traits & Trait.Flying) && findSpot(x, y, type.radius, null, spot);
  const e = create(owner, type, moved ? spot.x : x, moved ? spot.y : y, Status.Ready);
  refreshSurroundings(e);
  return e;
}
