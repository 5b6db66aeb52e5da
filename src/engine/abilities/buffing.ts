/** Putting a buff on an entity, with all that follows for its work. */

import { Condition } from "../../catalog/kinds.js";
import { refreshPowerOf } from "../economy/power.js";
import { settleQueue } from "../economy/queue.js";
import { stop } from "../orders/orders.js";
import { addBuff, refreshConditions } from "../state/buffs.js";
import { BuffType } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { Order, Status, WORK_PER_LOOP } from "../state/enums.js";
import { game } from "../state/game.js";
import { times } from "../state/math.js";
import { wakeAt } from "../state/schedule.js";

function updateConditions(e: Entity): void {
  const before = e.conditions;
  refreshConditions(e);
  const changed = before ^ e.conditions;
  if (changed === 0) return;
  wakeAt(e, game.loop);
  if (changed & Condition.SpreadsCreep) game.hasCreep = true;
  if (changed & Condition.Halted) refreshPowerOf(e);
  const isAtWork = e.order === Order.Gather || e.order === Order.Build || e.order === Order.Construct;
  if (changed & e.conditions & Condition.Stunned && isAtWork) stop(e);
}

/** `partner` is the tag of the other party of the cast. */
export function applyBuff(e: Entity, type: BuffType, partner: i32): void {
  if (e.conditions & Condition.Frenzied && type.isHarmful && type.speedFactor < 1) return;
  addBuff(e, type, partner);
  if ((type.conditions | e.conditions) & Condition.Tracked) {
    updateConditions(e);
    wakeAt(e, game.loop);
  }
  if (type.workRateFactor === 1 || e.status !== Status.Ready) return;
  settleQueue(e);
  e.extraWork = times(WORK_PER_LOOP, type.workRateFactor) - WORK_PER_LOOP;
  e.extraWorkUntil = game.loop + type.duration;
  wakeAt(e, game.loop);
}
