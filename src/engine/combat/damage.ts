/** Applies the tick's hits: armour, buffs, shields and health, and then the deaths. */

import { Condition, Trigger } from "../../catalog/kinds.js";
import { POINT } from "../../core/fixed.js";
import { rangedDamageReduction } from "../abilities/areas.js";
import { autocastAtEvent, autocastWhenHurt } from "../abilities/autocast.js";
import { absorbWithBuffs, buffSum, endBuffsOnHit } from "../state/buffs.js";
import { BuffType, figures } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { Cheat, Status } from "../state/enums.js";
import { game, playerOf, setup, typeOf } from "../state/game.js";
import { armorOf, typeBonus } from "../state/stats.js";
import { burst } from "./bursts.js";
import { destroy } from "./deaths.js";
import { clearHits, Hit, HitKind, hitCount, hits, hitsAreNearlyFull } from "./hits.js";
import { reactToHit } from "./retaliation.js";

const LEAST_LADDER_DAMAGE = POINT / 2;

const dying = scratchList();

/** Takes damage from buffs and shields, and returns what is left of it. */
function absorb(e: Entity, damage: i32): i32 {
  const left = absorbWithBuffs(e, damage);
  const shielded = min(left, e.shields);
  e.shields -= shielded;
  return left - shielded;
}

/** What a weapon's hit takes from health. */
function pierce(e: Entity, damage: i32): i32 {
  const armor = armorOf(e);
  const hasShields = e.shields > 0;
  const shieldArmor = hasShields ? typeBonus(e).shieldArmor : 0;
  if (setup.armorCoversShields) return absorb(e, max(0, damage - armor - shieldArmor));
  if (!hasShields) return absorb(e, max(LEAST_LADDER_DAMAGE, damage - armor));
  const toShields = damage - shieldArmor - buffSum(e, offsetof<BuffType>("shieldArmor"));
  const left = absorb(e, max(LEAST_LADDER_DAMAGE, toShields));
  // Armour below zero has added to the hit already.
  return max(0, left - max(0, armor));
}

function applyHit(hit: Hit): void {
  const e = hit.target;
  if (e.status === Status.Free || e.hp <= 0 || e.conditions & Condition.Invulnerable) return;
  const owner = playerOf(e);
  if (owner.cheats & Cheat.god) return;
  const hp = e.hp;
  const shields = e.shields;
  let damage = hit.damage - (hit.kind === HitKind.Ranged && game.areaCount > 0 ? rangedDamageReduction(e) : 0);
  if (e.conditions & Condition.Hallucination) damage *= figures.hallucinationDamageFactor;
  if (e.conditions & Condition.Channelling) endBuffsOnHit(e);
  if (hit.kind === HitKind.ShieldsOnly) absorb(e, damage);
  else e.hp -= hit.kind === HitKind.Spell ? absorb(e, damage) : pierce(e, damage);
  owner.healthLost += hp - max(0, e.hp);
  owner.shieldsLost += shields - e.shields;
  reactToHit(e, hit.source);
  e.hurtAt = game.loop;
  if (e.hp <= 0) dying.push(e);
  else if (hit.kind !== HitKind.ShieldsOnly) autocastWhenHurt(e);
}

export function applyHits(): void {
  for (let i = 0; i < hitCount; i++) applyHit(hits.at(i));
  clearHits();
}

/** Call before a shot or a pulse. Applying hits early is safe, since nothing dies before `applyDamage`. */
export function makeRoomForHits(): void {
  if (hitsAreNearlyFull()) applyHits();
}

/** A fault may have cut the last tick short, in this game or in another. */
export function clearDamage(): void {
  clearHits();
  dying.count = 0;
}

function kill(e: Entity): void {
  const wasFinished = e.status === Status.Ready;
  destroy(e);
  if (wasFinished) autocastAtEvent(Trigger.death, typeOf(e), e.tag, e);
}

export function applyDamage(): void {
  applyHits();
  for (let i = 0; i < dying.count; i++) if (burst(dying.at(i))) applyHits();
  for (let i = 0; i < dying.count; i++) if (dying.at(i).status !== Status.Free) kill(dying.at(i));
  dying.count = 0;
}
