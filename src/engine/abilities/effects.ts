/** Each kind of effect: when it is refused, and what it does. `src/catalog/ability-rows.ts` describes them. */

import { Condition, EffectKind } from "../../catalog/kinds.js";
import { NEVER } from "../../core/fixed.js";
import { selfDestruct } from "../combat/bursts.js";
import { salvage } from "../combat/deaths.js";
import { checkProducer, checkPurchase } from "../economy/purchases.js";
import { enqueue } from "../economy/queue.js";
import { enter } from "../orders/inside.js";
import { hasBuff, removeBuff } from "../state/buffs.js";
import { AreaType, areaTypes, buffTypes, Effect, effects, findAbility, products, unitTypes } from "../state/catalog.js";
import { finishedCount, ifResearched } from "../state/counts.js";
import { countSummons } from "../state/creations.js";
import { addSupply } from "../state/entities.js";
import { Entity } from "../state/entity.js";
import { scratchList } from "../state/entity-list.js";
import { PLAYERS, Refusal } from "../state/enums.js";
import { game, ownerOfTag, resolve, typeOf } from "../state/game.js";
import { wakeAt } from "../state/schedule.js";
import { findNear } from "../state/spatial.js";
import { expend } from "./ammunition.js";
import { addArea, breakBlocks, hasRoomForArea, strikesAtOnce } from "./areas.js";
import { applyBuff } from "./buffing.js";
import { callAboard, checkBoarding, hasPassengers, unloadAll, unloadNext } from "./cargo.js";
import { checkControl, takeControl } from "./control.js";
import { beginModeChange, checkModeChange } from "./modes.js";
import { bringTo, checkTeleport, comeToGround, pushFrom, surface, teleportTowards } from "./relocation.js";
import { checkRepair, repair } from "./repair.js";
import { checkSummon, dismissSummons, merge, summon } from "./summons.js";
import { passesFilter } from "./targets.js";
import { changeEnergy, checkEnergyChange, checkRestore, dealDamage, heal, restore } from "./vitals.js";

const near = scratchList();

function unless(holds: boolean, refusal: Refusal): Refusal {
  return holds ? Refusal.None : refusal;
}

function checkEffect(e: Entity, effect: Effect, target: Entity, x: i32, y: i32): Refusal {
  const subject = effect.subject;
  switch (effect.kind) {
    case EffectKind.buff:
      // What lasts until it is switched off cannot be switched on again.
      return unless(
        buffTypes.at(subject).duration < NEVER || !hasBuff(effect.onCaster ? e : target, subject),
        Refusal.Busy,
      );
    case EffectKind.removeBuff:
      return unless(hasBuff(target, subject), Refusal.NothingToCancel);
    case EffectKind.area:
      return unless(hasRoomForArea(e.owner, subject), Refusal.TooManyEntities);
    case EffectKind.spawn:
      return checkSummon(e, effect, x, y);
    case EffectKind.dismiss:
      return unless(countSummons(e, subject) > 0, Refusal.NothingToCancel);
    case EffectKind.train:
      if (e.queueLength > 0) return Refusal.Busy;
      return checkProducer(e, products.at(subject)) || checkPurchase(e.owner, products.at(subject));
    case EffectKind.expend:
      return unless(finishedCount(e.owner, subject) > 0, Refusal.MissingRequirement);
    case EffectKind.morph:
      return checkModeChange(e, unitTypes.at(subject), x, y);
    case EffectKind.teleport:
      return checkTeleport(e, effect, x, y);
    case EffectKind.restoreHealth:
    case EffectKind.restoreShields:
      return checkRestore(e, effect, target);
    case EffectKind.energy:
      return effect.onCaster ? checkEnergyChange(e, effect.amount) : Refusal.None;
    case EffectKind.repair:
      return checkRepair(e, target);
    case EffectKind.merge: {
      const areReal = !((e.conditions | target.conditions) & Condition.Uncounted);
      return unless(areReal && findAbility(typeOf(target), effect.ability) !== null, Refusal.InvalidTarget);
    }
    case EffectKind.enter:
      return checkBoarding(e, target);
    case EffectKind.load:
      return checkBoarding(target, e);
    case EffectKind.unloadNext:
      return unless(hasPassengers(e), Refusal.NothingToCancel);
    case EffectKind.control:
      return checkControl(e, target);
    default:
      return Refusal.None;
  }
}

export function checkEffects(e: Entity, first: i32, count: i32, target: Entity, x: i32, y: i32): Refusal {
  let refusal = Refusal.None;
  for (let i = first; i < first + count && !refusal; i++) refusal = checkEffect(e, effects.at(i), target, x, y);
  return refusal;
}

/** The effects that need a living caster. */
function applyByCaster(e: Entity, effect: Effect, target: Entity, x: i32, y: i32): void {
  switch (effect.kind) {
    case EffectKind.area:
      if (strikesAtOnce(areaTypes.at(effect.subject))) pulse(areaTypes.at(effect.subject), e.tag, x, y);
      else addArea(effect.subject, e, target, x, y);
      break;
    case EffectKind.dismiss:
      dismissSummons(e, effect.subject);
      break;
    case EffectKind.train:
      enqueue(e, products.at(effect.subject));
      break;
    case EffectKind.expend:
      expend(e.owner, unitTypes.at(effect.subject));
      break;
    case EffectKind.morph:
      beginModeChange(e, effect, x, y);
      break;
    case EffectKind.become:
      comeToGround(e, unitTypes.at(effect.subject), x, y);
      break;
    case EffectKind.teleport:
      teleportTowards(e, effect, x, y);
      break;
    case EffectKind.pull:
      bringTo(target, e);
      break;
    case EffectKind.join:
      bringTo(e, target);
      break;
    case EffectKind.restoreHealth:
    case EffectKind.restoreShields:
      restore(e, effect, target);
      break;
    case EffectKind.repair:
      repair(e, target);
      break;
    case EffectKind.merge:
      merge(e, target, effect);
      break;
    case EffectKind.enter:
      enter(e, target);
      break;
    case EffectKind.load:
      callAboard(target, e, effect);
      break;
    case EffectKind.unload:
      unloadAll(e, false);
      break;
    case EffectKind.unloadNext:
      unloadNext(e);
      break;
    case EffectKind.control:
      takeControl(e, target);
      break;
    case EffectKind.salvage:
      salvage(e, effect.share);
      break;
  }
}

/** `source` is the caster's tag. It may be dead by now, if the effect comes with an area, a buff or a missile. */
export function applyEffect(effect: Effect, source: i32, target: Entity, x: i32, y: i32): void {
  const caster = resolve(source);
  const e = effect.onCaster ? caster : target;
  if (e === null) return;
  switch (effect.kind) {
    case EffectKind.damage:
      dealDamage(effect, source, e, x, y);
      break;
    case EffectKind.buff:
      applyBuff(e, buffTypes.at(effect.subject), effect.onCaster ? target.tag : source);
      break;
    case EffectKind.removeBuff:
      removeBuff(e, effect.subject);
      break;
    case EffectKind.spawn:
      summon(effect, source, x, y);
      break;
    case EffectKind.heal:
      heal(e, effect.amount);
      break;
    case EffectKind.energy:
      changeEnergy(e, effect.amount);
      break;
    case EffectKind.addSupply:
      addSupply(e, 2 * effect.amount);
      break;
    case EffectKind.surface:
      surface(e);
      break;
    case EffectKind.push:
      pushFrom(e, x, y, effect.range);
      break;
    case EffectKind.explode:
      selfDestruct(e);
      break;
    case EffectKind.expire:
      e.expiresAt = game.loop + 1;
      wakeAt(e, e.expiresAt);
      break;
    default:
      if (caster !== null) applyByCaster(caster, effect, target, x, y);
  }
}

/** An area's effects act on all that it covers and accepts. */
export function pulse(type: AreaType, source: i32, x: i32, y: i32): void {
  if (type.breaksBlocks) breakBlocks(x, y, type.radius);
  const radius = type.radius + ifResearched(ownerOfTag(source), type.radiusUpgrade, type.radiusUpgradeAdds);
  for (let player = 0; player < PLAYERS; player++) {
    findNear(player, x, y, radius, near);
    for (let i = 0; i < near.count; i++) {
      if (!passesFilter(type.filter, source, near.at(i))) continue;
      for (let k = 0; k < type.effectCount; k++)
        applyEffect(effects.at(type.firstEffect + k), source, near.at(i), x, y);
    }
  }
}
