/**
 * Neural Parasite. A slot belongs to one player for good, so the controlled unit waits out of play, where it keeps its
 * tag, its price and its supply, while a stand-in of the same type fights for the caster.
 */

import { Condition, Trait } from "../../catalog/kinds.js";
import { NEVER } from "../../core/fixed.js";
import { remove } from "../combat/deaths.js";
import { morph, refreshSurroundings } from "../economy/spawning.js";
import { enter, leave } from "../orders/inside.js";
import { clearQueuedOrders } from "../orders/order-queue.js";
import { stop } from "../orders/orders.js";
import { abilityTypes, effects } from "../state/catalog.js";
import { hasFreeSlot } from "../state/counts.js";
import { createEntity, markUncounted } from "../state/entities.js";
import { AbilityState, abilityStateAt, Entity } from "../state/entity.js";
import { MAX_ABILITIES, Refusal, Status } from "../state/enums.js";
import { game, resolve, typeOf } from "../state/game.js";
import { wakeAt } from "../state/schedule.js";
import { inReach, moveTo } from "../state/spatial.js";
import { maxHp } from "../state/stats.js";
import { hasPassengers } from "./cargo.js";

export function checkControl(e: Entity, target: Entity): Refusal {
  if (typeOf(target).traits & Trait.Temporary || hasPassengers(target)) return Refusal.InvalidTarget;
  return hasFreeSlot(e.owner) ? Refusal.None : Refusal.TooManyEntities;
}

function copyState(to: Entity, from: Entity): void {
  to.hp = max(1, min(from.hp, maxHp(to)));
  to.shields = from.shields;
  to.energy = from.energy;
  to.weaponReadyAt = from.weaponReadyAt;
  to.facing = from.facing;
  to.zoneX = from.zoneX;
  to.zoneY = from.zoneY;
  for (let i = 0; i < MAX_ABILITIES; i++) {
    memory.copy(
      changetype<usize>(abilityStateAt(to, i)),
      changetype<usize>(abilityStateAt(from, i)),
      offsetof<AbilityState>(),
    );
  }
}

export function takeControl(caster: Entity, target: Entity): void {
  const standIn = createEntity(caster.owner, typeOf(target), target.x, target.y, Status.Ready);
  markUncounted(standIn, Condition.Controlled);
  copyState(standIn, target);
  standIn.creator = caster.tag;
  standIn.original = target.tag;
  standIn.expiresAt = NEVER;
  clearQueuedOrders(target);
  stop(target);
  enter(target, standIn);
  refreshSurroundings(target);
}

function giveBack(standIn: Entity, original: Entity): void {
  original.carrier = 0;
  remove(standIn);
  moveTo(original, standIn.x, standIn.y);
  leave(original);
  if (original.type !== standIn.type) morph(original, typeOf(standIn));
  copyState(original, standIn);
  refreshSurroundings(original);
}

/** The first effect of the ability that the caster channels gives the range. */
function isHeldBy(standIn: Entity, caster: Entity): boolean {
  if (!(caster.conditions & Condition.Channelling) || caster.target !== standIn.original) return false;
  return inReach(caster, standIn, effects.at(abilityTypes.at(caster.subject).firstEffect).range);
}

/** Runs in every loop of a stand-in. */
export function keepControl(standIn: Entity): void {
  const caster = resolve(standIn.creator);
  const original = resolve(standIn.original);
  if (original === null) remove(standIn);
  else if (caster !== null && isHeldBy(standIn, caster)) wakeAt(standIn, game.loop + 1);
  else giveBack(standIn, original);
}
