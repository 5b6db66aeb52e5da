/** Abilities that act by themselves, and the end of what lives only for a time. */

import {
  ABILITIES,
  BARRIER_CAPACITY,
  CHARGE_MIN_RANGE,
  HEAL_PER_ENERGY,
  HEAL_PER_LOOP,
  RESTORE_PER_ENERGY,
  RESTORE_PER_LOOP,
} from "../../catalog/abilities.js";
import { Attribute, hasAbility, NONE } from "../../catalog/catalog.js";
import { Ability } from "../../catalog/ids.js";
import { CELL, NEVER, POINT } from "../../core/fixed.js";
import { dismiss } from "../deaths.js";
import { hasUpgrade, ownerOf, resolve, tagOf, typeOf } from "../entities.js";
import { type Game, Status } from "../game.js";
import { Route } from "../orders.js";
import { awakeStructures, awakeUnits, beforeNextBeat, wakeAt } from "../schedule.js";
import { findNear, findSpot, inReach, moveTo, slotBuffer, spot } from "../spatial.js";
import { maxHp } from "../stats.js";
import { approach } from "../steering.js";

const HEAL_SEARCH_RANGE = 6 * CELL;
/** A Shield Battery or a Medivac waits for this much before it takes a new patient. */
const ENERGY_TO_RESTORE = 10 * POINT;
const ENERGY_TO_HEAL = 5 * POINT;

const near = slotBuffer();

export function isResearched(g: Game, player: number, ability: Ability): boolean {
  const { research } = ABILITIES[ability];
  return research === undefined || hasUpgrade(g, player, research);
}

function startBoost(g: Game, e: number, ability: Ability): void {
  g.boostUntil[e] = g.loop + ABILITIES[ability].duration;
  g.abilityReadyAt[e] = g.loop + ABILITIES[ability].cooldown;
}

export function tryCharge(g: Game, e: number, victim: number): void {
  if (g.abilityReadyAt[e] > g.loop || !hasAbility(typeOf(g, e), Ability.Charge)) return;
  if (!isResearched(g, ownerOf(e), Ability.Charge) || inReach(g, e, victim, CHARGE_MIN_RANGE)) return;
  if (inReach(g, e, victim, ABILITIES[Ability.Charge].range)) startBoost(g, e, Ability.Charge);
}

export function raiseBarrier(g: Game, e: number): void {
  if (g.abilityReadyAt[e] > g.loop || g.status[e] !== Status.Ready) return;
  startBoost(g, e, Ability.Barrier);
  g.barrier[e] = BARRIER_CAPACITY;
}

/** How much of its health or shields a possible patient has, out of 1024. `NEVER` if it needs or takes no help. */
function condition(g: Game, e: number, shields: boolean): number {
  const type = typeOf(g, e);
  if (g.status[e] !== Status.Ready) return NEVER;
  const fits = shields ? !type.footprint || type.weapon : type.attributes & Attribute.Biological;
  const now = shields ? g.shields[e] : g.hp[e];
  const full = shields ? type.shields : maxHp(g, e);
  return fits && now < full ? ((now * 1024) / full) | 0 : NEVER;
}

/** A helper stays with its patient. Otherwise it takes the worst off that no other helper has. */
function choosePatient(g: Game, e: number, range: number, shields: boolean): number {
  const current = resolve(g, g.target[e]);
  const keeps = current !== NONE && g.energy[e] > 0 && g.healedAt[current] !== g.loop;
  if (keeps && condition(g, current, shields) !== NEVER && inReach(g, e, current, range)) return current;
  let best = NONE;
  let worst = NEVER;
  const rested = g.energy[e] >= (shields ? ENERGY_TO_RESTORE : ENERGY_TO_HEAL);
  const looks = rested && (g.target[e] !== 0 || g.loop >= g.scanAt[e]);
  const count = looks ? findNear(g, ownerOf(e), g.x[e], g.y[e], range + g.radius[e], near) : 0;
  for (let i = 0; i < count; i++) {
    const state = g.loop - g.healedAt[near[i]] > 1 ? condition(g, near[i], shields) : NEVER;
    if (state < worst) {
      best = near[i];
      worst = state;
    }
  }
  if (looks) g.scanAt[e] = beforeNextBeat(g);
  if (best !== NONE || g.target[e] !== 0) g.route[e] = Route.Unplanned;
  g.target[e] = best === NONE ? 0 : tagOf(g, best);
  return best;
}

/** Spends energy on up to `wanted` points for a patient, and returns how many it bought. */
function treat(g: Game, e: number, patient: number, wanted: number, perEnergy: number): number {
  const given = Math.min(wanted, g.energy[e] * perEnergy);
  g.energy[e] -= Math.ceil(given / perEnergy);
  g.healedAt[patient] = g.loop;
  return given;
}

/** A Medivac's turn when it is idle or attack-moving. True if it is busy with a patient. */
export function heal(g: Game, e: number): boolean {
  const patient = choosePatient(g, e, HEAL_SEARCH_RANGE, false);
  wakeAt(g, e, patient === NONE ? beforeNextBeat(g) : g.loop + 1);
  if (patient === NONE) return false;
  if (approach(g, e, patient, ABILITIES[Ability.Heal].range)) {
    g.hp[patient] += treat(g, e, patient, Math.min(HEAL_PER_LOOP, maxHp(g, patient) - g.hp[patient]), HEAL_PER_ENERGY);
  }
  return true;
}

function restoreShields(g: Game, e: number): void {
  if (!g.powered[e]) return;
  const patient = choosePatient(g, e, ABILITIES[Ability.RestoreShields].range, true);
  wakeAt(g, e, patient === NONE ? beforeNextBeat(g) : g.loop + 1);
  if (patient === NONE) return;
  const wanted = Math.min(RESTORE_PER_LOOP, typeOf(g, patient).shields - g.shields[patient]);
  g.shields[patient] += treat(g, e, patient, wanted, RESTORE_PER_ENERGY);
}

export function teleport(g: Game, e: number, x: number, y: number): void {
  if (findSpot(g, x, y, g.radius[e], e)) moveTo(g, e, spot.x, spot.y);
  g.route[e] = Route.Unplanned;
  g.strikeAt[e] = 0;
  wakeAt(g, e, g.loop);
}

/** A Shade hands its place to its Adept, and goes when the Adept dies. */
function expire(g: Game, e: number): void {
  const adept = resolve(g, g.partner[e]);
  if (g.loop < g.expiresAt[e] && (g.partner[e] === 0 || adept !== NONE)) {
    wakeAt(g, e, g.partner[e] === 0 ? g.expiresAt[e] : g.loop + 1);
    return;
  }
  if (adept !== NONE) teleport(g, adept, g.x[e], g.y[e]);
  dismiss(g, e);
}

export function runAutomaticAbilities(g: Game): void {
  for (let i = 0; i < awakeUnits.count; i++) {
    if (g.expiresAt[awakeUnits.slots[i]] !== 0) expire(g, awakeUnits.slots[i]);
  }
  for (let i = 0; i < awakeStructures.count; i++) {
    const e = awakeStructures.slots[i];
    if (hasAbility(typeOf(g, e), Ability.RestoreShields)) restoreShields(g, e);
  }
}
