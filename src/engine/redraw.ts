/** Putting a game together from what one player knows and an enemy that is drawn for the rest. */
import { Trait } from "../catalog/kinds.js";
import { HALF_CELL, NEVER, NONE } from "../core/fixed.js";
import { startCreep } from "./economy/creep.js";
import { refreshPower } from "./economy/power.js";
import { geyserAt } from "./economy/resources.js";
import { stow } from "./economy/spawning.js";
import { grownPart } from "./economy/work.js";
import { checkCreate } from "./scene.js";
import { areaTypes, UnitType, unitTypes } from "./state/catalog.js";
import { hasFreeSlot } from "./state/counts.js";
import { countSummons } from "./state/creations.js";
import { createEntityIn, markUncounted, takeSlot, widenBounds } from "./state/entities.js";
import { Entity } from "./state/entity.js";
import { scratchList } from "./state/entity-list.js";
import { Cell, PLAYERS, Refusal, SLOT_BITS, Status, UPDATE_LOOPS } from "./state/enums.js";
import { areas, enemyOf, entityAt, game, resources, typeOf } from "./state/game.js";
import { stamp, stampCircle } from "./state/grid.js";
import { Point } from "./state/math.js";
import { scratchRecord } from "./state/memory.js";
import { findBodies, findSpot } from "./state/spatial.js";
import { AIRBORNE, findSpotter, seesGround } from "./vision/sight.js";

/** Above any real generation, so that no tag that the player has seen comes to name a drawn entity. */
const DRAWN_GENERATION = 2048;

const spot = scratchRecord<Point>();
const bodies = scratchList();

/** Call when a player's records and the areas have been copied into an empty game. */
export function stampCopiedSide(player: i32): void {
  for (let slot = player; slot < game.slotEnd; slot += PLAYERS) {
    const e = entityAt(slot);
    if (e.status === Status.Free) continue;
    const type = typeOf(e);
    widenBounds(type, player);
    if (type.creepRadius > 0) game.hasCreep = true;
    if (!(type.traits & Trait.Underfoot)) stamp(e.x, e.y, type.footprint, type.footprint, Cell.Structure, true);
  }
  for (let i = 0; i < game.areaCount; i++) {
    const area = areas.at(i);
    const type = areaTypes.at(area.type);
    if (type.blocks) stampCircle(area.x, area.y, type.radius, Cell.ForceField, true);
  }
}

function wouldBeSeen(owner: i32, type: UnitType, x: i32, y: i32): boolean {
  const isHigh = (type.traits & (Trait.Flying | Trait.Tall)) !== 0;
  if (isHigh && findSpotter(enemyOf(owner), x, y, type.radius, AIRBORNE) !== NONE) return true;
  return seesGround(enemyOf(owner), x, y, type.radius);
}

export function siteIsFree(owner: i32, type: UnitType, x: i32, y: i32): boolean {
  findBodies(x, y, (type.footprint - 1) * HALF_CELL, null, bodies);
  return bodies.count === 0 && checkCreate(owner, type, x, y) === Refusal.None;
}

/** Puts an entity exactly there, under that tag. It is finished if no work is left. Returns its slot. */
export function placeWithTag(tag: i32, type: UnitType, x: i32, y: i32, workLeft: i32, fullWork: i32): i32 {
  const slot = tag & ((1 << SLOT_BITS) - 1);
  const e = createEntityIn(slot, slot & 1, type, x, y, workLeft > 0 ? Status.Unfinished : Status.Ready);
  e.tag = tag;
  e.settledAt = game.loop;
  if (type.traits & Trait.GasMine) e.geyser = geyserAt(x, y);
  if (e.geyser !== NONE) resources.at(e.geyser).mine = tag;
  if (type.traits & Trait.Temporary) e.expiresAt = NEVER;
  if (workLeft === 0) return slot;
  e.workLeft = workLeft;
  e.fullWork = fullWork;
  e.hp = grownPart(e.hp, workLeft, fullWork);
  e.shields = grownPart(e.shields, workLeft, fullWork);
  return slot;
}

/** Puts a building there, or a unit near there. Returns `NONE` if there is no room, or its enemy would see it. */
export function placeUnseen(owner: i32, type: UnitType, x: i32, y: i32, workLeft: i32, fullWork: i32): i32 {
  spot.x = x;
  spot.y = y;
  const fits =
    type.footprint > 0
      ? siteIsFree(owner, type, x, y)
      : (type.traits & Trait.Flying) !== 0 || findSpot(x, y, type.radius, null, spot);
  if (!fits || !hasFreeSlot(owner) || wouldBeSeen(owner, type, spot.x, spot.y)) return NONE;
  return placeWithTag((DRAWN_GENERATION << SLOT_BITS) | takeSlot(owner), type, spot.x, spot.y, workLeft, fullWork);
}

/** For one that was in sight, if only because it had just fired. `uncounted` is those of its conditions. */
export function keepInSight(e: Entity, uncounted: i32): void {
  if (uncounted !== 0) markUncounted(e, uncounted);
  if (!wouldBeSeen(e.owner, typeOf(e), e.x, e.y)) e.revealedUntil = game.loop + UPDATE_LOOPS;
}

/** Gives a side whose entities are all placed its power, its creep and its ammunition. */
export function completeSide(player: i32): void {
  refreshPower(player);
  for (let slot = player; slot < game.slotEnd; slot += PLAYERS) {
    const e = entityAt(slot);
    if (e.status !== Status.Ready) continue;
    const type = typeOf(e);
    if (type.creepRadius > 0 && type.footprint > 0) startCreep(e, true);
    while (type.ammunitionCount > 0 && countSummons(e, type.ammunition) < type.ammunitionCount && hasFreeSlot(player)) {
      stow(e, unitTypes.at(type.ammunition));
    }
  }
  game.creepRecedes = game.hasCreep;
}
