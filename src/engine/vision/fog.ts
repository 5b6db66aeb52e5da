/**
 * Which entities the enemy sees. It is worked out for each entity and never for each cell. Most entities have no enemy
 * within two sectors, which one bit test shows.
 */
import { Condition, Trait } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { figures } from "../state/catalog.js";
import { isCloaked } from "../state/conditions.js";
import { Entity } from "../state/entity.js";
import { EntityList, LIST_BYTES } from "../state/entity-list.js";
import { FIRST_NEUTRAL_SLOT, PLAYERS, SECTOR_ROW, Status, UPDATE_LOOPS } from "../state/enums.js";
import { enemyOf, entityAt, game, hasFog, players, resolve, sectorVisitedAt, setup, typeOf } from "../state/game.js";
import { levelAt } from "../state/grid.js";
import { within } from "../state/math.js";
import { HEADER, StaticColumn } from "../state/memory.js";
import { wakeAt } from "../state/schedule.js";
import { findNear, moveTo } from "../state/spatial.js";
import { explore } from "./explored.js";
import { notice, noticeRemovals, refreshMemory } from "./memory.js";
import { AIRBORNE, findSpotter, isScanned, sees, seesUpCliffs, towerSees } from "./sight.js";

const near = changetype<EntityList>(memory.data(LIST_BYTES));
const living = changetype<EntityList>(memory.data(LIST_BYTES));
const BOARD_ROWS = PLAYERS * SECTOR_ROW;
/** Bit boards of sectors, a word to a row, one board to a player. */
const occupied = changetype<StaticColumn<i32>>(memory.data(HEADER + 4 * BOARD_ROWS));
occupied.length = BOARD_ROWS;
const nearEnemy = changetype<StaticColumn<i32>>(memory.data(HEADER + 4 * BOARD_ROWS));
nearEnemy.length = BOARD_ROWS;

function isRevealed(e: Entity): boolean {
  return e.revealedUntil > game.loop || (e.conditions & Condition.Revealed) !== 0;
}

export function isDetected(e: Entity): boolean {
  findNear(enemyOf(e.owner), e.x, e.y, game.longestSight + e.radius, near);
  for (let i = 0; i < near.count; i++) {
    const other = near.at(i);
    const type = typeOf(other);
    if (type.detection === 0 || other.status !== Status.Ready || !other.powered) continue;
    if (other.conditions & (Condition.Stunned | Condition.Hallucination)) continue;
    if (within(other.x - e.x, other.y - e.y, type.detection + e.radius)) return true;
  }
  return false;
}

function isSpotted(e: Entity): boolean {
  const enemy = enemyOf(e.owner);
  const level = seesUpCliffs(e) ? AIRBORNE : levelAt(e.x, e.y);
  const last = entityAt(e.spotter);
  if (last.owner === enemy && last.status !== Status.Free && sees(last, e.x, e.y, e.radius, level)) return true;
  const spotter = findSpotter(enemy, e.x, e.y, e.radius, level);
  if (spotter !== NONE) e.spotter = i16(spotter);
  return spotter !== NONE;
}

function isSeen(e: Entity, enemyIsNear: boolean): boolean {
  if (e.status === Status.Inside) return false;
  const enemy = enemyOf(e.owner);
  if (game.areaCount > 0 && isScanned(enemy, e.x, e.y)) return true;
  const inSight =
    !hasFog(enemy) || isRevealed(e) || (enemyIsNear && isSpotted(e)) || towerSees(enemy, e.x, e.y, e.radius);
  return inSight && (!isCloaked(e) || isDetected(e));
}

function markOccupied(sector: i32): void {
  occupied[sector >> 5] |= 1 << (sector & 31);
}

function isNearEnemy(sector: i32): boolean {
  return ((nearEnemy[sector >> 5] >>> (sector & 31)) & 1) === 1;
}

/** Sets each player's `nearEnemy` to the sectors within two of those that its enemy has `occupied`, and clears those. */
function spreadToEnemy(): void {
  const rows = setup.sectorRows;
  for (let row = 0; row < PLAYERS * rows; row += 4) v128.store(nearEnemy.data + 4 * usize(row), i32x4.splat(0));
  for (let player = 0; player < PLAYERS; player++) {
    const first = enemyOf(player) * rows;
    for (let row = 0; row < rows; row++) {
      const bits = occupied[player * rows + row];
      if (bits === 0) continue;
      occupied[player * rows + row] = 0;
      const wide = bits | (bits << 1) | (bits << 2) | (bits >>> 1) | (bits >>> 2);
      for (let i = max(0, row - 2); i <= min(rows - 1, row + 2); i++) nearEnemy[first + i] |= wide;
    }
  }
}

/** Only what a player sees wakes its units, so that even their sleep gives nothing away. */
function raiseAlerts(): void {
  spreadToEnemy();
  for (let i = 0; i < living.count; i++) {
    const e = living.at(i);
    const alert = isNearEnemy(e.sector);
    if (alert && !e.alert && typeOf(e).weaponCount > 0) wakeAt(e, game.loop);
    e.alert = alert;
  }
}

function hasGroundUnitAt(player: i32, tower: Entity): boolean {
  findNear(player, tower.x, tower.y, tower.radius + figures.watchtowerReach, near);
  for (let i = 0; i < near.count; i++) {
    const e = near.at(i);
    const walks = !(typeOf(e).traits & (Trait.Structure | Trait.Flying | Trait.Underfoot));
    if (walks && e.status === Status.Ready && levelAt(e.x, e.y) === levelAt(tower.x, tower.y)) return true;
  }
  return false;
}

function refreshTowers(): void {
  game.hasHeldTowers = false;
  for (let i = 0; i < game.neutralCount; i++) {
    const tower = entityAt(FIRST_NEUTRAL_SLOT - i);
    if (tower.status === Status.Free || !(typeOf(tower).traits & Trait.Watchtower)) tower.heldBy = 0;
    else tower.heldBy = i32(hasGroundUnitAt(0, tower)) | (i32(hasGroundUnitAt(1, tower)) << 1);
    if (tower.heldBy !== 0) game.hasHeldTowers = true;
  }
}

/** A passenger's place matters only to sight, so it catches up with its carrier here. */
function followCarrier(e: Entity): void {
  const carrier = resolve(e.carrier);
  if (carrier !== null) moveTo(e, carrier.x, carrier.y);
}

function countVisible(): i32 {
  return players.at(0).visibleEnemies + players.at(1).visibleEnemies;
}

export function refreshVision(): void {
  const loop = game.loop;
  refreshTowers();
  living.count = 0;
  for (let slot = 0; slot < game.slotEnd; slot++) {
    const e = entityAt(slot);
    if (e.status === Status.Free) continue;
    if (e.status === Status.Inside) followCarrier(e);
    living.push(e);
    markOccupied(e.sector);
    sectorVisitedAt[e.sector] = loop;
  }
  spreadToEnemy();

  const anyWereVisible = countVisible() > 0;
  const seenFromAfar = !hasFog(0) || !hasFog(1) || game.areaCount > 0 || game.hasHeldTowers;
  for (let player = 0; player < PLAYERS; player++) players.at(player).visibleEnemies = 0;
  for (let i = 0; i < living.count; i++) {
    const e = living.at(i);
    const enemyIsNear = isNearEnemy(e.sector);
    e.seen = (enemyIsNear || seenFromAfar || isRevealed(e)) && isSeen(e, enemyIsNear);
    if (!e.seen) continue;
    markOccupied(e.sector);
    players.at(enemyOf(e.owner)).visibleEnemies++;
    notice(e);
  }
  if (anyWereVisible || countVisible() > 0) raiseAlerts();
  for (let player = 0; player < PLAYERS; player++) refreshMemory(player);
  if (game.hasUnseenRemovals) noticeRemovals();
  if (setup.tracksExplored) explore();
}

export function updateVision(): void {
  if (game.loop % UPDATE_LOOPS === 0) refreshVision();
}
