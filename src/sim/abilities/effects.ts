/** Spells that last: Psionic Storm, Force Field, Guardian Shield and Scanner Sweep. */

import { ABILITIES, STORM_DAMAGE, STORM_PERIOD, STORM_PULSES } from "../../catalog/abilities.js";
import { Attribute, NONE } from "../../catalog/catalog.js";
import { Ability } from "../../catalog/ids.js";
import { CELL, CELL_SHIFT, HALF_CELL, within } from "../../core/fixed.js";
import { Cell } from "../cell.js";
import { addHit, HitKind } from "../damage.js";
import { ownerOf, resolve, tagOf, typeOf } from "../entities.js";
import { type Game, PLAYERS, Status } from "../game.js";
import { cellAt, onMap } from "../grid.js";
import { findBodies, findNear, inReach, slotBuffer } from "../spatial.js";
import { clearGround } from "../spawn.js";

const near = slotBuffer();

function stampForceField(g: Game, i: number, on: boolean): void {
  const { radius } = ABILITIES[Ability.ForceField];
  const left = (((g.effectX[i] - radius) >> CELL_SHIFT) << CELL_SHIFT) + HALF_CELL;
  const bottom = (((g.effectY[i] - radius) >> CELL_SHIFT) << CELL_SHIFT) + HALF_CELL;
  for (let y = bottom; y <= g.effectY[i] + radius; y += CELL) {
    for (let x = left; x <= g.effectX[i] + radius; x += CELL) {
      if (!onMap(g, x, y) || !within(x - g.effectX[i], y - g.effectY[i], radius)) continue;
      const cell = cellAt(g, x, y);
      g.cells[cell] = on ? g.cells[cell] | Cell.ForceField : g.cells[cell] & ~Cell.ForceField;
    }
  }
}

export function addEffect(g: Game, ability: Ability, caster: number, x: number, y: number): void {
  const i = g.effectCount[0]++;
  g.effectAbility[i] = ability;
  g.effectSource[i] = tagOf(g, caster);
  g.effectX[i] = x;
  g.effectY[i] = y;
  g.effectStartedAt[i] = g.loop;
  if (ability !== Ability.ForceField) return;
  stampForceField(g, i, true);
  clearGround(g, x, y, ABILITIES[ability].radius + CELL);
}

function removeEffect(g: Game, i: number): void {
  const wasField = g.effectAbility[i] === Ability.ForceField;
  if (wasField) stampForceField(g, i, false);
  const last = --g.effectCount[0];
  g.effectAbility[i] = g.effectAbility[last];
  g.effectSource[i] = g.effectSource[last];
  g.effectX[i] = g.effectX[last];
  g.effectY[i] = g.effectY[last];
  g.effectStartedAt[i] = g.effectStartedAt[last];
  // Fields may overlap.
  for (let other = 0; wasField && other < last; other++) {
    if (g.effectAbility[other] === Ability.ForceField) stampForceField(g, other, true);
  }
}

/** Hurts friend and foe, in the air too. Storms do not stack. */
function pulseStorm(g: Game, i: number): void {
  for (let player = 0; player < PLAYERS; player++) {
    const count = findNear(g, player, g.effectX[i], g.effectY[i], ABILITIES[Ability.Storm].radius, near);
    for (let k = 0; k < count; k++) {
      const e = near[k];
      const { footprint, planes } = typeOf(g, e);
      if (footprint || !planes || g.status[e] === Status.Inside || g.loop - g.stormedAt[e] < STORM_PERIOD) continue;
      g.stormedAt[e] = g.loop;
      addHit(g, e, STORM_DAMAGE, HitKind.Spell, g.effectSource[i]);
    }
  }
}

function isCrushed(g: Game, i: number): boolean {
  const count = findBodies(g, g.effectX[i], g.effectY[i], ABILITIES[Ability.ForceField].radius, NONE, near);
  for (let k = 0; k < count; k++) if (typeOf(g, near[k]).attributes & Attribute.Massive) return true;
  return false;
}

/** Runs one loop of an effect. False once it is over. */
function runEffect(g: Game, i: number): boolean {
  const ability = g.effectAbility[i];
  const age = g.loop - g.effectStartedAt[i];
  if (ability === Ability.Storm) {
    if (age % STORM_PERIOD === 0) pulseStorm(g, i);
    return age < (STORM_PULSES - 1) * STORM_PERIOD;
  }
  if (ability === Ability.ForceField && isCrushed(g, i)) return false;
  if (ability === Ability.GuardianShield) {
    const sentry = resolve(g, g.effectSource[i]);
    if (sentry === NONE) return false;
    g.effectX[i] = g.x[sentry];
    g.effectY[i] = g.y[sentry];
  }
  return age < ABILITIES[ability].duration;
}

export function runEffects(g: Game): void {
  for (let i = g.effectCount[0] - 1; i >= 0; i--) if (!runEffect(g, i)) removeEffect(g, i);
}

export function isGuarded(g: Game, e: number): boolean {
  if (typeOf(g, e).footprint) return false;
  for (let i = 0; i < g.effectCount[0]; i++) {
    if (g.effectAbility[i] !== Ability.GuardianShield || ownerOf(g.effectSource[i]) !== ownerOf(e)) continue;
    const sentry = resolve(g, g.effectSource[i]);
    if (sentry !== NONE && inReach(g, sentry, e, ABILITIES[Ability.GuardianShield].radius)) return true;
  }
  return false;
}

/** How many lasting spells a player has out. With `ability`, only those of that kind within `reach` of a point. */
export function countEffects(g: Game, player: number, ability: number = NONE, x = 0, y = 0, reach = 0): number {
  let count = 0;
  for (let i = 0; i < g.effectCount[0]; i++) {
    if (ownerOf(g.effectSource[i]) !== player) continue;
    if (ability === NONE || (g.effectAbility[i] === ability && within(g.effectX[i] - x, g.effectY[i] - y, reach)))
      count++;
  }
  return count;
}
