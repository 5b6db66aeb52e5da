/** Where a building may go. */
import { Trait } from "../../catalog/kinds.js";
import { CELL, HALF_CELL, NONE } from "../../core/fixed.js";
import { UnitType, unitTypes } from "../state/catalog.js";
import { scratchList } from "../state/entity-list.js";
import { Cell, Refusal, Status } from "../state/enums.js";
import { enemyOf, memories, players, resources, typeOf } from "../state/game.js";
import { footprintBits } from "../state/grid.js";
import { findNear } from "../state/spatial.js";
import { firstMemory } from "../vision/memory.js";
import { seesGround } from "../vision/sight.js";
import { isPowered } from "./power.js";
import { geyserAt, heightOf, widthOf } from "./resources.js";

/** A building with these traits blocks nothing that would give it away. */
const HIDDEN = Trait.Cloaked | Trait.Underfoot;

const near = scratchList();

function overlaps(dx: i32, dy: i32, reach: i32): boolean {
  return abs(dx) < reach && abs(dy) < reach;
}

function overlapsRemembered(player: i32, x: i32, y: i32, side: i32): boolean {
  const first = firstMemory(player);
  for (let i = first; i < first + players.at(player).memoryCount; i++) {
    const memory = memories.at(i);
    if (overlaps(memory.x - x, memory.y - y, (side + unitTypes.at(memory.type).footprint) * HALF_CELL)) return true;
  }
  return false;
}

/** A town hall keeps three cells from every resource's footprint, and less at the corners. */
function crowdsResources(player: i32, x: i32, y: i32, side: i32): boolean {
  for (let i = 0; i < resources.length; i++) {
    const resource = resources.at(i);
    const gapX = abs(resource.x - x) - (side + widthOf(resource)) * HALF_CELL;
    const gapY = abs(resource.y - y) - (side + heightOf(resource)) * HALF_CELL;
    const isClear = gapX >= 3 * CELL || gapY >= 3 * CELL || (gapX >= 2 * CELL && gapY >= 2 * CELL);
    if (!isClear && resource.believedBy & (1 << player)) return true;
  }
  return false;
}

/** Creep changes in the fog, so it counts only where the player sees the site. */
function misfitsCreep(player: i32, type: UnitType, x: i32, y: i32, bits: i32): boolean {
  if (type.traits & (Trait.IgnoresCreep | Trait.GasMine)) return false;
  const wrong = type.traits & Trait.NeedsCreep ? footprintBits(x, y, type.footprint, Cell.Creep) : bits;
  return (wrong & Cell.Creep) !== 0 && seesGround(player, x, y, 0);
}

/** Checks a snapped site by what `player` knows. What it does not know stops the worker when it gets there. */
export function checkSite(player: i32, type: UnitType, x: i32, y: i32): Refusal {
  const bits = footprintBits(x, y, type.footprint, 0);
  if (bits & (Cell.Claim << player)) return Refusal.SiteBlocked;
  if (type.traits & Trait.GasMine) {
    if (geyserAt(x, y) === NONE) return Refusal.InvalidTarget;
  } else if (bits & (Cell.Terrain | Cell.Unbuildable | (Cell.KnownNeutral << player))) {
    return Refusal.SiteBlocked;
  }
  if (type.traits & Trait.NeedsPower && !isPowered(player, x, y)) return Refusal.Unpowered;
  if (overlapsRemembered(player, x, y, type.footprint) || misfitsCreep(player, type, x, y, bits))
    return Refusal.SiteBlocked;
  const isTooClose = (type.traits & Trait.TownHall) !== 0 && crowdsResources(player, x, y, type.footprint);
  return isTooClose ? Refusal.TooCloseToResources : Refusal.None;
}

/**
 * Whether an enemy building or ground unit stands on a site. A check of an intent must pass `onlySeen`, since its
 * answer would give a hidden unit away; one that it misses is pushed aside.
 */
export function enemyIsOnSite(player: i32, x: i32, y: i32, side: i32, onlySeen: boolean): boolean {
  findNear(enemyOf(player), x, y, side * CELL, near);
  for (let i = 0; i < near.count; i++) {
    const e = near.at(i);
    const type = typeOf(e);
    if (type.traits & (Trait.Flying | Trait.Intangible) || e.status === Status.Inside) continue;
    if (onlySeen && !e.seen && (type.footprint === 0 || (type.traits & HIDDEN) === HIDDEN)) continue;
    if (overlaps(e.x - x, e.y - y, (side + type.footprint) * HALF_CELL)) return true;
  }
  return false;
}
