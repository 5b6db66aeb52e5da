/** Whether a player sees a place now. */
import { Trait } from "../../catalog/kinds.js";
import { CELL, NONE } from "../../core/fixed.js";
import { areaTypes } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { Cell, FIRST_NEUTRAL_SLOT, NEUTRAL, SECTOR_ROW, SECTOR_SHIFT, Status } from "../state/enums.js";
import { areas, entityAt, game, hasFog, ownerOfTag, sectorHeads, setup, typeOf } from "../state/game.js";
import { levelAt, lineIsClear } from "../state/grid.js";
import { within } from "../state/math.js";
import { sectorAt } from "../state/spatial.js";

const UNFINISHED_SIGHT = 4 * CELL;
/** The level of something that every unit in range sees, whatever ground it stands on and whatever lies between. */
export const AIRBORNE = -1;
/** A unit sees this far into a sight blocker, so that it can fight what it touches. */
const TOUCHING_SIGHT = 2 * CELL;

export function sightOf(e: Entity): i32 {
  return e.status === Status.Unfinished ? UNFINISHED_SIGHT : typeOf(e).sight;
}

export function seesUpCliffs(e: Entity): boolean {
  return (typeOf(e).traits & (Trait.Flying | Trait.Tall)) !== 0;
}

/** Whether a sight blocker hides a point from a ground unit on its level. */
export function isScreened(fromX: i32, fromY: i32, x: i32, y: i32, radius: i32): boolean {
  return !within(x - fromX, y - fromY, TOUCHING_SIGHT + radius) && !lineIsClear(fromX, fromY, x, y, Cell.SightBlocker);
}

export function sees(e: Entity, x: i32, y: i32, radius: i32, level: i32): boolean {
  if (!within(e.x - x, e.y - y, sightOf(e) + radius)) return false;
  const own = levelAt(e.x, e.y);
  if (level < own || (level === own && !game.hasSightBlockers) || seesUpCliffs(e)) return true;
  return level === own && !isScreened(e.x, e.y, x, y, radius);
}

function spotterIn(sector: i32, x: i32, y: i32, radius: i32, level: i32): i32 {
  for (let slot = sectorHeads[sector]; slot !== NONE; slot = entityAt(slot).sectorNext) {
    if (sees(entityAt(slot), x, y, radius, level)) return slot;
  }
  return NONE;
}

/** The slot of an entity that sees the point. Its own sector goes first, where a spotter is the likeliest. */
export function findSpotter(player: i32, x: i32, y: i32, radius: i32, level: i32): i32 {
  const own = sectorAt(player, x, y);
  let spotter = spotterIn(own, x, y, radius, level);
  const span = max(UNFINISHED_SIGHT, game.longestSight) + radius;
  const right = min((SECTOR_ROW << SECTOR_SHIFT) - 1, x + span);
  const top = min((setup.sectorRows << SECTOR_SHIFT) - 1, y + span);
  const first = sectorAt(player, max(0, x - span), max(0, y - span));
  const end = sectorAt(player, right, top);
  const columns = (end - first) & (SECTOR_ROW - 1);
  for (let row = first; row <= end && spotter === NONE; row += SECTOR_ROW) {
    for (let sector = row; sector <= row + columns && spotter === NONE; sector++) {
      if (sector !== own && sectorHeads[sector] !== NONE) spotter = spotterIn(sector, x, y, radius, level);
    }
  }
  return spotter;
}

/** Whether one of the player's spells reveals the point, which also shows what is cloaked there. */
export function isScanned(player: i32, x: i32, y: i32): boolean {
  for (let i = 0; i < game.areaCount; i++) {
    const area = areas.at(i);
    const type = areaTypes.at(area.type);
    if (type.reveals && ownerOfTag(area.source) === player && within(area.x - x, area.y - y, type.radius)) return true;
  }
  return false;
}

export function towerSees(player: i32, x: i32, y: i32, radius: i32): boolean {
  for (let i = 0; game.hasHeldTowers && i < game.neutralCount; i++) {
    const tower = entityAt(FIRST_NEUTRAL_SLOT - i);
    if (tower.heldBy === 1 << player && within(tower.x - x, tower.y - y, typeOf(tower).sight + radius)) return true;
  }
  return false;
}

export function seesGround(player: i32, x: i32, y: i32, radius: i32): boolean {
  if (!hasFog(player) || findSpotter(player, x, y, radius, levelAt(x, y)) !== NONE) return true;
  return isScanned(player, x, y) || towerSees(player, x, y, radius);
}

/** A rock on a ramp is seen from both ends. */
export function seesNeutral(player: i32, e: Entity): boolean {
  return findSpotter(player, e.x, e.y, e.radius, AIRBORNE) !== NONE || seesGround(player, e.x, e.y, e.radius);
}

/** Whether a player may aim at it: its own, and what it sees. A rock in the fog may have fallen. */
export function isKnownTo(player: i32, e: Entity): boolean {
  return e.seen || e.owner === player || (e.owner === NEUTRAL && seesNeutral(player, e));
}
