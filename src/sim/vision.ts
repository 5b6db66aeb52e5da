/**
 * Fog of war, worked out once a beat for each entity and never for each cell. Most entities have no enemy within
 * two sectors, which one bit test shows.
 */

import { ABILITIES } from "../catalog/abilities.js";
import { NONE, SUBLOOPS, UNITS } from "../catalog/catalog.js";
import { Ability, Trait } from "../catalog/ids.js";
import { CELL, within } from "../core/fixed.js";
import { enemyOf, ownerOf, resolve, typeOf } from "./entities.js";
import { type Game, PLAYERS, SECTOR_ROW, SECTOR_SHIFT, Status } from "./game.js";
import { levelAt } from "./grid.js";
import { firstMemory, forgetBuilding, notice } from "./memory.js";
import { BEAT, wakeAt } from "./schedule.js";
import { findNear, sectorAt, slotBuffer } from "./spatial.js";

const UNFINISHED_SIGHT = 4 * CELL;
const LONGEST_SIGHT = Math.max(...UNITS.map((type) => Math.max(type.sight, type.detection)));
/** The level of something that every unit in range sees, whatever ground it stands on. */
const ALOFT = 0;

const near = slotBuffer();
/** Bit boards of sectors, a word to a row, one board to a player. */
const occupied = new Int32Array(PLAYERS * SECTOR_ROW);
const nearby = new Int32Array(PLAYERS * SECTOR_ROW);

export function sightOf(g: Game, e: number): number {
  return g.status[e] === Status.Unfinished ? UNFINISHED_SIGHT : typeOf(g, e).sight;
}

export function seesUpCliffs(g: Game, e: number): boolean {
  return (typeOf(g, e).traits & (Trait.Flying | Trait.Tall)) !== 0;
}

function sees(g: Game, e: number, x: number, y: number, radius: number, level: number): boolean {
  if (!within(g.x[e] - x, g.y[e] - y, sightOf(g, e) + radius)) return false;
  return level <= levelAt(g, g.x[e], g.y[e]) || seesUpCliffs(g, e);
}

function spotterIn(g: Game, sector: number, x: number, y: number, radius: number, level: number): number {
  for (let e = g.sectorHead[sector]; e !== NONE; e = g.sectorNext[e]) if (sees(g, e, x, y, radius, level)) return e;
  return NONE;
}

/** The point's own sector goes first: a spotter there is the likeliest, and keeps it in sight the longest. */
function findSpotter(g: Game, player: number, x: number, y: number, radius: number, level: number): number {
  const own = sectorAt(player, x, y);
  let spotter = spotterIn(g, own, x, y, radius, level);
  const span = LONGEST_SIGHT + radius;
  const last = (SECTOR_ROW << SECTOR_SHIFT) - 1;
  const first = sectorAt(player, Math.max(0, x - span), Math.max(0, y - span));
  const end = sectorAt(player, Math.min(last, x + span), Math.min(last, y + span));
  const columns = (end - first) & (SECTOR_ROW - 1);
  for (let row = first; row <= end && spotter === NONE; row += SECTOR_ROW) {
    for (let sector = row; sector <= row + columns && spotter === NONE; sector++) {
      if (sector !== own && g.sectorHead[sector] !== NONE) spotter = spotterIn(g, sector, x, y, radius, level);
    }
  }
  return spotter;
}

function isScanned(g: Game, player: number, x: number, y: number): boolean {
  for (let i = 0; i < g.effectCount[0]; i++) {
    if (g.effectAbility[i] !== Ability.Scan || ownerOf(g.effectSource[i]) !== player) continue;
    if (within(g.effectX[i] - x, g.effectY[i] - y, ABILITIES[Ability.Scan].radius)) return true;
  }
  return false;
}

export function seesGround(g: Game, player: number, x: number, y: number, radius = 0): boolean {
  return !g.setup.fog || findSpotter(g, player, x, y, radius, levelAt(g, x, y)) !== NONE || isScanned(g, player, x, y);
}

export function isCloaked(g: Game, e: number): boolean {
  const { traits, weapon } = typeOf(g, e);
  return (traits & Trait.Cloaked) !== 0 && !(weapon?.mine && g.weaponReadyAt[e] > g.loop * SUBLOOPS);
}

function isDetected(g: Game, e: number): boolean {
  const count = findNear(g, enemyOf(ownerOf(e)), g.x[e], g.y[e], LONGEST_SIGHT + g.radius[e], near);
  for (let i = 0; i < count; i++) {
    const other = near[i];
    const { detection, footprint } = typeOf(g, other);
    if (detection === 0 || g.status[other] !== Status.Ready || (footprint && !g.powered[other])) continue;
    if (within(g.x[other] - g.x[e], g.y[other] - g.y[e], detection + g.radius[e])) return true;
  }
  return false;
}

function isSpotted(g: Game, e: number): boolean {
  const enemy = enemyOf(ownerOf(e));
  const level = seesUpCliffs(g, e) ? ALOFT : levelAt(g, g.x[e], g.y[e]);
  const last = g.spotter[e];
  if (ownerOf(last) === enemy && g.status[last] !== Status.Free && sees(g, last, g.x[e], g.y[e], g.radius[e], level)) {
    return true;
  }
  const spotter = findSpotter(g, enemy, g.x[e], g.y[e], g.radius[e], level);
  if (spotter !== NONE) g.spotter[e] = spotter;
  return spotter !== NONE;
}

function isSeen(g: Game, e: number, enemyIsNear: boolean): boolean {
  if (g.status[e] === Status.Inside) return false;
  if (g.effectCount[0] > 0 && isScanned(g, enemyOf(ownerOf(e)), g.x[e], g.y[e])) return true;
  const inSight = !g.setup.fog || g.revealedUntil[e] > g.loop || (enemyIsNear && isSpotted(g, e));
  return inSight && (!isCloaked(g, e) || isDetected(g, e));
}

function mark(sector: number): void {
  occupied[sector >> 5] |= 1 << (sector & 31);
}

function isNearby(sector: number): boolean {
  return ((nearby[sector >> 5] >>> (sector & 31)) & 1) === 1;
}

/** Sets each player's `nearby` to the sectors within two of those that its enemy has `occupied`, and clears those. */
function spreadToEnemy(): void {
  for (let row = 0; row < nearby.length; row++) nearby[row] = 0;
  for (let row = 0; row < occupied.length; row++) {
    const bits = occupied[row];
    if (bits === 0) continue;
    occupied[row] = 0;
    const wide = bits | (bits << 1) | (bits << 2) | (bits >>> 1) | (bits >>> 2);
    const first = enemyOf(row >> 5) * SECTOR_ROW;
    const middle = row & 31;
    for (let i = Math.max(0, middle - 2); i <= Math.min(SECTOR_ROW - 1, middle + 2); i++) nearby[first + i] |= wide;
  }
}

function refreshMemory(g: Game, player: number): void {
  const first = firstMemory(g, player);
  for (let i = first + g.memoryCount[player] - 1; i >= first; i--) {
    const e = resolve(g, g.memoryTag[i]);
    if (e === NONE) {
      if (seesGround(g, player, g.memoryX[i], g.memoryY[i], UNITS[g.memoryType[i]].radius))
        forgetBuilding(g, player, i);
    } else if (g.seen[e]) {
      g.memoryType[i] = g.type[e];
      g.memorySeenAt[i] = g.loop;
    }
  }
}

/** Only what a player sees wakes its units, so that even their sleep gives nothing away. */
function raiseAlerts(g: Game): void {
  spreadToEnemy();
  for (let e = 0; e < g.slotEnd[0]; e++) {
    if (g.status[e] === Status.Free) continue;
    const alert = isNearby(g.sector[e]);
    if (alert && !g.alert[e] && typeOf(g, e).weapon) wakeAt(g, e, g.loop);
    g.alert[e] = alert ? 1 : 0;
  }
}

export function refreshVision(g: Game): void {
  const { status, sector, seen, loop } = g;
  const end = g.slotEnd[0];
  for (let e = 0; e < end; e++) {
    if (status[e] === Status.Free) continue;
    mark(sector[e]);
    g.sectorVisitedAt[sector[e]] = loop;
  }
  spreadToEnemy();

  const anyWereVisible = g.visibleEnemies[0] + g.visibleEnemies[1] > 0;
  const seenFromAfar = !g.setup.fog || g.effectCount[0] > 0;
  g.visibleEnemies[0] = g.visibleEnemies[1] = 0;
  for (let e = 0; e < end; e++) {
    if (status[e] === Status.Free) continue;
    const enemyIsNear = isNearby(sector[e]);
    seen[e] = (enemyIsNear || seenFromAfar || g.revealedUntil[e] > loop) && isSeen(g, e, enemyIsNear) ? 1 : 0;
    if (seen[e] === 0) continue;
    mark(sector[e]);
    g.visibleEnemies[enemyOf(ownerOf(e))]++;
    notice(g, e);
  }
  if (anyWereVisible || g.visibleEnemies[0] + g.visibleEnemies[1] > 0) raiseAlerts(g);
  for (let player = 0; player < PLAYERS; player++) refreshMemory(g, player);
}

export function updateVision(g: Game): void {
  if (g.loop % BEAT === 0) refreshVision(g);
}
