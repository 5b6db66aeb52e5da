/** Buffs as time passes: their periodic and final effects, and the links that keep them up. */

import { Condition } from "../../catalog/kinds.js";
import { NEVER } from "../../core/fixed.js";
import { makeRoomForHits } from "../combat/damage.js";
import { refreshPowerOf } from "../economy/power.js";
import { endBuff, isLive } from "../state/buffs.js";
import { BuffType, buffTypes, effects } from "../state/catalog.js";
import { isAbleToCast, planesOf } from "../state/conditions.js";
import { Buff, buffAt, Entity } from "../state/entity.js";
import { MAX_BUFFS, Refusal, Status } from "../state/enums.js";
import { game, resolve } from "../state/game.js";
import { wakeAt } from "../state/schedule.js";
import { inReach } from "../state/spatial.js";
import { isKnownTo } from "../vision/sight.js";
import { applyEffect, checkEffects } from "./effects.js";

/** What its effects act on, or null if it is to end. */
function targetOf(e: Entity, buff: Buff, type: BuffType): Entity | null {
  const isTethered = type.linkRange > 0 && type.linkRange < NEVER;
  const isKeptUp = isTethered || (type.conditions & Condition.Channelling) !== 0;
  if (isKeptUp && (!isAbleToCast(e) || e.status !== Status.Ready)) return null;
  if (type.linkRange === 0) return e;
  const partner = resolve(buff.partner);
  if (partner === null || !isTethered) return partner;
  const isPresent = partner.status !== Status.Inside && planesOf(partner) !== 0 && isKnownTo(e.owner, partner);
  return isPresent && inReach(e, partner, type.linkRange) ? partner : null;
}

/** Harm is done in the name of whoever cast the buff. */
function act(e: Entity, source: i32, first: i32, count: i32, target: Entity): void {
  makeRoomForHits();
  for (let i = first; i < first + count && e.status !== Status.Free; i++) {
    applyEffect(effects.at(i), source, target, target.x, target.y);
  }
}

function runBuff(e: Entity, buff: Buff, type: BuffType): void {
  const target = targetOf(e, buff, type);
  const left = buff.until - game.loop;
  // Periods count back from its end, so stacked ones follow each other.
  const isDue = type.period > 0 && left % type.period === 0 && (left < type.duration || type.stacks);
  if (
    target === null ||
    (isDue && checkEffects(e, type.firstEffect, type.effectCount, target, e.x, e.y) !== Refusal.None)
  ) {
    endBuff(e, buff, true);
    return;
  }
  const source = type.isHarmful ? buff.partner : e.tag;
  if (isDue) act(e, source, type.firstEffect, type.effectCount, target);
  if (e.status === Status.Free) return;
  if (left === 0) {
    endBuff(e, buff, false);
    if (type.conditions & Condition.Halted) refreshPowerOf(e);
    act(e, source, type.firstEndEffect, type.endEffectCount, target);
  } else if (type.linkRange > 0) {
    wakeAt(e, game.loop + 1);
  } else {
    wakeAt(e, game.loop + (type.period > 0 ? ((left - 1) % type.period) + 1 : left));
  }
}

/** For an entity that is awake and `Tracked`. */
export function runBuffs(e: Entity): void {
  for (let i = 0; i < MAX_BUFFS && e.status !== Status.Free; i++) {
    const buff = buffAt(e, i);
    if (isLive(buff) && buffTypes.at(buff.type).conditions & Condition.Tracked)
      runBuff(e, buff, buffTypes.at(buff.type));
  }
}
