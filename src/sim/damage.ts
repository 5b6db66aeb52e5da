/** Hits are collected through a tick and applied together, so two units can kill each other. */

import { GUARDIAN_SHIELD_REDUCTION } from "../catalog/abilities.js";
import { hasAbility, NONE } from "../catalog/catalog.js";
import { Ability } from "../catalog/ids.js";
import { CELL, POINT } from "../core/fixed.js";
import { raiseBarrier } from "./abilities/automatic.js";
import { isGuarded } from "./abilities/effects.js";
import { destroy } from "./deaths.js";
import { ownerOf, resolve, typeOf } from "./entities.js";
import { type Game, Order, Status } from "./game.js";
import { setVictim } from "./orders.js";
import { SlotList, wakeAt } from "./schedule.js";
import { findNear, slotBuffer } from "./spatial.js";
import { Stat, statOf } from "./stats.js";
import { canHit, chases } from "./targeting.js";

export enum HitKind {
  Melee,
  Ranged,
  /** Ignores armour. */
  Spell,
  /** The first part of a shot. A Barrier waits for the rest. */
  ShieldsOnly,
}

const MAX_HITS = 4096;
const LEAST_LADDER_DAMAGE = POINT / 2;
/** Idle friends this near a unit that is attacked come to its aid. */
const HELP_RADIUS = 4 * CELL;
const HELP_CALL_LOOPS = 32;

const hitTarget = new Int16Array(MAX_HITS);
const hitDamage = new Int32Array(MAX_HITS);
const hitKind = new Uint8Array(MAX_HITS);
const hitSource = new Int32Array(MAX_HITS);
const hits = { count: 0 };
const dying = new SlotList();
const near = slotBuffer();

/** `source` is the attacker's tag, or 0. */
export function addHit(g: Game, target: number, damage: number, kind: HitKind, source: number): void {
  // Applying early is safe, since nothing dies before the tick's hits are all in.
  if (hits.count === MAX_HITS) applyHits(g);
  hitTarget[hits.count] = target;
  hitDamage[hits.count] = damage;
  hitKind[hits.count] = kind;
  hitSource[hits.count++] = source;
}

/** Takes damage from the Barrier and the shields, and returns what is left of it. */
function absorb(g: Game, e: number, damage: number): number {
  const barred = g.boostUntil[e] > g.loop ? Math.min(damage, g.barrier[e]) : 0;
  const shielded = Math.min(damage - barred, g.shields[e]);
  g.barrier[e] -= barred;
  g.shields[e] -= shielded;
  return damage - barred - shielded;
}

/** What a weapon's hit takes from health. */
function pierce(g: Game, e: number, damage: number): number {
  const armor = typeOf(g, e).armor + statOf(g, e, Stat.Armor);
  const hasShields = g.shields[e] > 0;
  const shieldArmor = hasShields ? statOf(g, e, Stat.ShieldArmor) : 0;
  if (g.setup.rules.armorCoversShields) return absorb(g, e, Math.max(0, damage - armor - shieldArmor));
  if (!hasShields) return absorb(g, e, Math.max(LEAST_LADDER_DAMAGE, damage - armor));
  return Math.max(0, absorb(g, e, Math.max(LEAST_LADDER_DAMAGE, damage - shieldArmor)) - armor);
}

function callForHelp(g: Game, e: number, source: number): void {
  const attacker = resolve(g, source);
  if (attacker === NONE || ownerOf(attacker) === ownerOf(e) || !g.seen[attacker]) return;
  const count = findNear(g, ownerOf(e), g.x[e], g.y[e], HELP_RADIUS + g.radius[e], near);
  for (let i = 0; i < count; i++) {
    const friend = near[i];
    const { weapon } = typeOf(g, friend);
    if (g.victim[friend] !== 0 || g.order[friend] === Order.Attack || !weapon) continue;
    if (!chases(g, friend) || !canHit(g, weapon, attacker)) continue;
    setVictim(g, friend, source);
    wakeAt(g, friend, g.loop + 1);
  }
}

function applyHits(g: Game): void {
  for (let i = 0; i < hits.count; i++) {
    const e = hitTarget[i];
    if (g.status[e] === Status.Free || g.hp[e] <= 0) continue;
    const kind = hitKind[i];
    const guarded = kind === HitKind.Ranged && g.effectCount[0] > 0 && isGuarded(g, e);
    const damage = hitDamage[i] - (guarded ? GUARDIAN_SHIELD_REDUCTION : 0);
    if (kind === HitKind.ShieldsOnly) absorb(g, e, damage);
    else g.hp[e] -= kind === HitKind.Spell ? absorb(g, e, damage) : pierce(g, e, damage);
    if (g.victim[e] === 0 && g.loop - g.hurtAt[e] >= HELP_CALL_LOOPS) callForHelp(g, e, hitSource[i]);
    g.hurtAt[e] = g.loop;
    if (g.hp[e] <= 0) dying.push(e);
    else if (kind !== HitKind.ShieldsOnly && hasAbility(typeOf(g, e), Ability.Barrier)) raiseBarrier(g, e);
  }
  hits.count = 0;
}

export function applyDamage(g: Game): void {
  if (hits.count === 0) return;
  applyHits(g);
  for (let i = 0; i < dying.count; i++) if (g.status[dying.slots[i]] !== Status.Free) destroy(g, dying.slots[i]);
  dying.count = 0;
}
