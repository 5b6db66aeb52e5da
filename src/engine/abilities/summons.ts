/** Units that an ability makes: MULEs, Shades, larvae and the like, and Archons. */
import { Aim, Condition, Trait } from "../../catalog/kinds.js";
import { CELL, HALF_CELL, NEVER, NONE } from "../../core/fixed.js";
import { remove, removeSummon } from "../combat/deaths.js";
import { pay, record, recordPrice } from "../economy/ledger.js";
import { checkSite, enemyIsOnSite } from "../economy/placement.js";
import { checkPrice } from "../economy/purchases.js";
import { spawnFinished, spawnUnfinished, spawnUnfinishedNear } from "../economy/spawning.js";
import { setOrder } from "../orders/orders.js";
import { abilityTypes, buffTypes, Effect, products, UnitType, unitTypes } from "../state/catalog.js";
import { freeSlotCount, hasFreeSlot } from "../state/counts.js";
import { countSummons, isMadeBy } from "../state/creations.js";
import { createEntity, markUncounted } from "../state/entities.js";
import { Entity } from "../state/entity.js";
import { Cell, Ledger, Order, PLAYERS, Refusal, Status } from "../state/enums.js";
import { entityAt, game, ownerOfTag, resolve, typeOf } from "../state/game.js";
import { footprintBits, onMap, snap } from "../state/grid.js";
import { seesGround } from "../vision/sight.js";
import { applyBuff } from "./buffing.js";
import { checkLanding } from "./relocation.js";

/** The room that a unit needs as it falls from the sky. It is less than its body, so that it lands near its aim. */
const DROP_RADIUS = CELL / 4;

/** Larvae lie in a row of this many before their building. */
const ROW_LENGTH = 7;

export function dismissSummons(creator: Entity, type: i32): void {
  for (let slot = i32(creator.owner); slot < game.slotEnd; slot += PLAYERS) {
    if (isMadeBy(entityAt(slot), creator, type)) removeSummon(entityAt(slot));
  }
}

/** The player must see the site, so a building that it has yet to notice there blocks it too. */
function checkSummonedSite(player: i32, type: UnitType, x: i32, y: i32): Refusal {
  if (!seesGround(player, x, y, 0)) return Refusal.TargetNotVisible;
  const isTaken =
    footprintBits(x, y, type.footprint, 0) & Cell.Obstacle || enemyIsOnSite(player, x, y, type.footprint, true);
  return checkSite(player, type, x, y) || (isTaken ? Refusal.SiteBlocked : Refusal.None);
}

export function checkSummon(e: Entity, effect: Effect, x: i32, y: i32): Refusal {
  const type = unitTypes.at(effect.subject);
  if (freeSlotCount(e.owner) < effect.count || (effect.limit > 0 && countSummons(e, type.id) >= effect.limit)) {
    return Refusal.TooManyEntities;
  }
  const refusal = effect.isPaid ? checkPrice(e.owner, type.minerals, type.gas) : Refusal.None;
  if (refusal || effect.onCaster) return refusal;
  if (type.footprint === 0) return checkLanding(e, x, y);
  return checkSummonedSite(e.owner, type, snap(x, type.footprint), snap(y, type.footprint));
}

function place(owner: i32, effect: Effect, x: i32, y: i32): Entity {
  const type = unitTypes.at(effect.subject);
  const side = type.footprint;
  if (effect.loops > 0 && side > 0) return spawnUnfinished(owner, type, snap(x, side), snap(y, side), effect.loops);
  if (effect.loops > 0) return spawnUnfinishedNear(owner, type, x, y, DROP_RADIUS, effect.loops);
  if (type.traits & Trait.Intangible) return createEntity(owner, type, x, y, Status.Ready);
  return spawnFinished(owner, type, x, y);
}

/** What a building spawns lies along its southern edge, from the middle outwards. */
function placeAtCaster(caster: Entity, effect: Effect): Entity {
  if (typeOf(caster).footprint === 0) return place(caster.owner, effect, caster.x, caster.y);
  const index = countSummons(caster, effect.subject) % ROW_LENGTH;
  const x = caster.x + (index & 1 ? -(index + 1) : index) * (CELL / 4);
  const y = caster.y - (typeOf(caster).footprint + 1) * HALF_CELL;
  return onMap(x, y) ? place(caster.owner, effect, x, y) : place(caster.owner, effect, caster.x, caster.y);
}

function accountFor(e: Entity, effect: Effect): void {
  if (effect.isHallucination) markUncounted(e, Condition.Hallucination);
  else if (effect.isPaid) pay(e.owner, products.at(e.type));
  else recordPrice(e.owner, Ledger.Granted, typeOf(e));
}

/** `source` is the caster's tag. */
export function summon(effect: Effect, source: i32, x: i32, y: i32): void {
  const caster = effect.onCaster ? resolve(source) : null;
  const isSent = effect.onCaster && effect.ability !== NONE && abilityTypes.at(effect.ability).aim === Aim.point;
  for (let i = 0; i < effect.count && hasFreeSlot(ownerOfTag(source)); i++) {
    const e = caster !== null ? placeAtCaster(caster, effect) : place(ownerOfTag(source), effect, x, y);
    accountFor(e, effect);
    e.creator = source;
    e.expiresAt = effect.lifetime > 0 ? game.loop + effect.loops + effect.lifetime : NEVER;
    if (isSent) setOrder(e, typeOf(e).weaponCount > 0 ? Order.AttackMove : Order.Move, 0, x, y);
    if (effect.buff !== NONE) applyBuff(e, buffTypes.at(effect.buff), source);
  }
}

export function merge(first: Entity, second: Entity, effect: Effect): void {
  const into = unitTypes.at(effect.subject);
  // The catalog prices an Archon as one Templar of each kind, whichever two made it.
  const minerals = typeOf(first).minerals + typeOf(second).minerals - into.minerals;
  record(first.owner, Ledger.Fees, minerals, typeOf(first).gas + typeOf(second).gas - into.gas);
  remove(first);
  remove(second);
  spawnUnfinishedNear(
    first.owner,
    into,
    (first.x + second.x) >> 1,
    (first.y + second.y) >> 1,
    into.radius,
    effect.loops,
  );
}
