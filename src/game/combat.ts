/** What can be asked about weapons, abilities and buffs. */
import type { Weapon } from "../catalog/weapons.js";
import { within } from "../core/fixed.js";
import { REVEAL_LOOPS } from "../engine/state/enums.js";
import { WeaponI32 } from "./compiled/layouts.js";
import { ownerOf } from "./entities.js";
import type { Game } from "./game.js";
import { type CheckResult, resultOf } from "./refusal.js";

function recordOf(g: Game, weapon: Weapon): number {
  return g.heap.weaponsAddress + 4 * weapon.id * WeaponI32.SIZE;
}

/** Whether a weapon can hit this kind of entity at all. */
export function canHit(g: Game, weapon: Weapon, target: number): boolean {
  return g.engine.canHit(recordOf(g, weapon), g.entity(target)) === 1;
}

export function inRange(g: Game, e: number, weapon: Weapon, target: number): boolean {
  return g.engine.inRange(g.entity(e), recordOf(g, weapon), g.entity(target), 0) === 1;
}

export function rangeOf(g: Game, e: number, weapon: Weapon): number {
  return g.engine.rangeOf(g.entity(e), recordOf(g, weapon));
}

/** The loop of its last shot, or 0. A Bunker has its passengers'. */
export function lastShotOf(g: Game, e: number): number {
  return Math.max(0, g.revealedUntil(e) - REVEAL_LOOPS);
}

/** Why it could not cast the ability now, whatever the aim. */
export function checkReady(g: Game, e: number, ability: number): CheckResult {
  return resultOf(g.engine.checkAbility(g.entity(e), ability));
}

/** In loops, of whichever of its abilities has the longest to wait. */
export function longestCooldown(g: Game, e: number): number {
  return g.engine.longestCooldownLeft(g.entity(e));
}

/** In loops. */
export function cooldownLeft(g: Game, e: number, ability: number): number {
  return g.engine.abilityCooldown(g.entity(e), ability);
}

/** Puts the ids of its buffs in `found`, which has room for `MAX_BUFFS`, and returns how many. */
export function buffsOf(g: Game, e: number, found: Int16Array): number {
  const count = g.engine.listBuffs(g.entity(e));
  const first = g.heap.foundSlotsAddress >> 1;
  for (let i = 0; i < count; i++) found[i] = g.i16[first + i];
  return count;
}

export function buffLoopsLeft(g: Game, e: number, buff: number): number {
  return g.engine.buffLoopsLeft(g.entity(e), buff);
}

/** Whether its autocast of the ability is switched on. */
export function autocasts(g: Game, e: number, ability: number): boolean {
  return g.engine.autocasts(g.entity(e), ability) === 1;
}

export function hasBuff(g: Game, e: number, buff: number): boolean {
  return g.engine.hasBuff(g.entity(e), buff) === 1;
}

export function hasHelpfulBuff(g: Game, e: number): boolean {
  return g.engine.hasHelpfulBuff(g.entity(e)) === 1;
}

/** Whether a buff would take damage in its place. */
export function hasBarrier(g: Game, e: number): boolean {
  return g.engine.absorbCapacity(g.entity(e)) > 0;
}

/** Whether an area, such as a Guardian Shield, softens ranged hits on it. */
export function isGuarded(g: Game, e: number): boolean {
  return g.engine.rangedDamageReduction(g.entity(e)) > 0;
}

/** Whether one of the player's areas of this type is within `reach` of a point. */
export function hasAreaNear(g: Game, player: number, area: number, x: number, y: number, reach: number): boolean {
  for (let i = 0; i < g.areaCount; i++) {
    const matches = g.areaType(i) === area && ownerOf(g.areaSource(i)) === player;
    if (matches && within(g.areaX(i) - x, g.areaY(i) - y, reach)) return true;
  }
  return false;
}
