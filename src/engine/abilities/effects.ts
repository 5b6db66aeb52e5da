/** Each kind of effect: when it is refused, and what it does. An ability with no unit to aim at targets its caster. */
import { EffectKind } from "../../catalog/kinds.js";
import { teleport } from "../movement/steering.js";
import { AbilityType, Effect, findAbility, unitTypes } from "../state/catalog.js";
import { hasFreeSlot } from "../state/counts.js";
import { Entity } from "../state/entity.js";
import { Cell, Refusal } from "../state/enums.js";
import { game, typeOf } from "../state/game.js";
import { bitsAt } from "../state/grid.js";
import { divideUp, length, ratio, times } from "../state/math.js";
import { maxHp } from "../state/stats.js";
import { seesGround } from "../vision/sight.js";
import { addArea, hasRoomForArea } from "./areas.js";
import { enter, roomIn, unloadAll } from "./cargo.js";
import { applyImpact } from "./impacts.js";
import { beginModeChange, checkModeChange } from "./modes.js";
import { checkRepair, repair } from "./repair.js";
import { countSummons, dismissSummons, merge, summon } from "./summons.js";

function unless(holds: boolean, refusal: Refusal): Refusal {
  return holds ? Refusal.None : refusal;
}

function checkLanding(e: Entity, x: i32, y: i32): Refusal {
  if (!seesGround(e.owner, x, y, 0)) return Refusal.TargetNotVisible;
  return unless(!(bitsAt(x, y) & Cell.Terrain), Refusal.InvalidTarget);
}

/** The share of the way to (x, y) that a teleport covers. */
function teleportShare(e: Entity, effect: Effect, x: i32, y: i32): f64 {
  return min(1.0, ratio(effect.range, max(1, length(x - e.x, y - e.y))));
}

function missing(effect: Effect, target: Entity): i32 {
  return effect.kind === EffectKind.restoreShields
    ? typeOf(target).shields - target.shields
    : maxHp(target) - target.hp;
}

/** A target takes one healer in each loop. */
function restore(e: Entity, effect: Effect, target: Entity): void {
  if (target.healedAt === game.loop) return;
  const given = min(min(effect.amount, missing(effect, target)), e.energy * effect.perEnergy);
  e.energy -= divideUp(given, effect.perEnergy);
  target.healedAt = game.loop;
  if (effect.kind === EffectKind.restoreShields) target.shields += given;
  else target.hp += given;
}

function checkSpawn(e: Entity, effect: Effect, x: i32, y: i32): Refusal {
  if (!hasFreeSlot(e.owner) || (effect.limit > 0 && countSummons(e, effect.subject) >= effect.limit)) {
    return Refusal.TooManyEntities;
  }
  return effect.onCaster ? Refusal.None : checkLanding(e, x, y);
}

export function checkEffect(e: Entity, ability: AbilityType, effect: Effect, target: Entity, x: i32, y: i32): Refusal {
  switch (effect.kind) {
    case EffectKind.area:
      return unless(hasRoomForArea(e.owner), Refusal.TooManyEntities);
    case EffectKind.spawn:
      return checkSpawn(e, effect, x, y);
    case EffectKind.dismiss:
      return unless(countSummons(e, effect.subject) > 0, Refusal.NothingToCancel);
    case EffectKind.morph:
      return checkModeChange(e, unitTypes.at(effect.subject), x, y);
    case EffectKind.teleport: {
      const share = teleportShare(e, effect, x, y);
      return checkLanding(e, e.x + times(x - e.x, share), e.y + times(y - e.y, share));
    }
    case EffectKind.restoreHealth:
    case EffectKind.restoreShields:
      return (
        unless(missing(effect, target) > 0, Refusal.InvalidTarget) || unless(e.energy > 0, Refusal.NotEnoughEnergy)
      );
    case EffectKind.repair:
      return checkRepair(e, target);
    case EffectKind.merge:
      return unless(findAbility(typeOf(target), ability.id) !== null, Refusal.InvalidTarget);
    case EffectKind.enter:
      return unless(typeOf(target).cargoCapacity > 0 && roomIn(target) >= typeOf(e).cargoSize, Refusal.InvalidTarget);
    default:
      return Refusal.None;
  }
}

export function applyEffect(e: Entity, ability: AbilityType, effect: Effect, target: Entity, x: i32, y: i32): void {
  switch (effect.kind) {
    case EffectKind.damage:
    case EffectKind.buff:
      applyImpact(effect, e.tag, effect.onCaster ? e : target);
      break;
    case EffectKind.area:
      addArea(effect.subject, e, x, y);
      break;
    case EffectKind.spawn:
      summon(e, ability, effect, x, y);
      break;
    case EffectKind.dismiss:
      dismissSummons(e, effect.subject);
      break;
    case EffectKind.morph:
      beginModeChange(e, ability, effect, x, y);
      break;
    case EffectKind.teleport: {
      const share = teleportShare(e, effect, x, y);
      teleport(e, e.x + times(x - e.x, share), e.y + times(y - e.y, share));
      break;
    }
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
    case EffectKind.unload:
      unloadAll(e, false);
      break;
  }
}
