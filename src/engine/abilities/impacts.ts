/** Whom an ability applies to, and the effects that need no living caster: damage and buffs. */
import { Accepts, EffectKind, Trait } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { addHit, HitKind } from "../combat/hits.js";
import { settleQueue } from "../economy/queue.js";
import { addBuff, hasBuff } from "../state/buffs.js";
import { BuffType, buffTypes, Effect, targetFilters } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { NEUTRAL, Status, WORK_PER_LOOP } from "../state/enums.js";
import { game, ownerOfTag, typeOf } from "../state/game.js";
import { times } from "../state/math.js";
import { wakeAt } from "../state/schedule.js";

/** `source` is the caster's tag. */
export function passesFilter(filterId: i32, source: i32, target: Entity): boolean {
  const filter = targetFilters.at(filterId);
  const type = typeOf(target);
  if (target.status === Status.Inside || target.owner === NEUTRAL || type.planes === 0) return false;
  let needs = target.owner === ownerOfTag(source) ? Accepts.own : Accepts.enemy;
  if (target.tag === source) needs |= Accepts.self;
  if (target.status === Status.Unfinished) needs |= Accepts.unfinished;
  if (type.traits & Trait.Structure && type.weaponCount === 0) needs |= Accepts.unarmedStructures;
  if (needs & ~filter.accepts || filter.requires & ~type.attributes || filter.excludes & type.attributes) return false;
  return filter.without === NONE || !hasBuff(target, filter.without);
}

function applyBuff(e: Entity, type: BuffType): void {
  addBuff(e, type);
  if (type.workRateFactor === 1 || e.status !== Status.Ready) return;
  settleQueue(e);
  e.extraWork = times(WORK_PER_LOOP, type.workRateFactor) - WORK_PER_LOOP;
  e.extraWorkUntil = game.loop + type.duration;
  wakeAt(e, game.loop);
}

export function applyImpact(effect: Effect, source: i32, target: Entity): void {
  if (effect.kind === EffectKind.damage) addHit(target, effect.amount, HitKind.Spell, source);
  else applyBuff(target, buffTypes.at(effect.subject));
}
