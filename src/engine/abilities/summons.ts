/** Units that an ability makes: MULEs, Shades, larvae and the like, and Archons. */
import { Aim, Trait } from "../../catalog/kinds.js";
import { CELL, NEVER } from "../../core/fixed.js";
import { remove } from "../combat/deaths.js";
import { record, recordPrice } from "../economy/ledger.js";
import { spawnFinished, spawnUnfinishedNear } from "../economy/spawning.js";
import { teleport } from "../movement/steering.js";
import { setOrder } from "../orders/orders.js";
import { AbilityType, Effect, unitTypes } from "../state/catalog.js";
import { createEntity } from "../state/entities.js";
import { Entity } from "../state/entity.js";
import { Ledger, Order, PLAYERS, Status } from "../state/enums.js";
import { entityAt, game, resolve, typeOf } from "../state/game.js";
import { wakeAt } from "../state/schedule.js";

/** The room that a unit needs as it falls from the sky. It is less than its body, so that it lands near its aim. */
const DROP_RADIUS = CELL / 4;

function isMadeBy(e: Entity, creator: Entity, type: i32): boolean {
  return e.status !== Status.Free && e.type === type && e.creator === creator.tag;
}

export function countSummons(creator: Entity, type: i32): i32 {
  let count = 0;
  for (let slot = i32(creator.owner); slot < game.slotEnd; slot += PLAYERS)
    count += i32(isMadeBy(entityAt(slot), creator, type));
  return count;
}

function removeSummon(e: Entity): void {
  recordPrice(e.owner, Ledger.Fees, typeOf(e));
  remove(e);
}

export function dismissSummons(creator: Entity, type: i32): void {
  for (let slot = i32(creator.owner); slot < game.slotEnd; slot += PLAYERS) {
    if (isMadeBy(entityAt(slot), creator, type)) removeSummon(entityAt(slot));
  }
}

function place(caster: Entity, effect: Effect, x: i32, y: i32): Entity {
  const type = unitTypes.at(effect.subject);
  if (effect.loops > 0) return spawnUnfinishedNear(caster.owner, type, x, y, DROP_RADIUS, effect.loops);
  if (type.traits & Trait.Intangible) return createEntity(caster.owner, type, x, y, Status.Ready);
  return spawnFinished(caster.owner, type, x, y);
}

export function summon(caster: Entity, ability: AbilityType, effect: Effect, x: i32, y: i32): void {
  const e = effect.onCaster ? place(caster, effect, caster.x, caster.y) : place(caster, effect, x, y);
  recordPrice(e.owner, Ledger.Granted, typeOf(e));
  e.creator = caster.tag;
  e.expiresAt = effect.lifetime > 0 ? game.loop + effect.loops + effect.lifetime : NEVER;
  if (effect.onCaster && ability.aim === Aim.point) setOrder(e, Order.Move, 0, x, y);
}

/** Ends a summoned unit whose time is up, or whose creator is gone. */
export function checkExpiry(e: Entity): void {
  const traits = typeOf(e).traits;
  const creator = resolve(e.creator);
  const needsCreator = (traits & Trait.EndsWithCreator) !== 0;
  if (game.loop < e.expiresAt && (!needsCreator || creator !== null)) {
    wakeAt(e, needsCreator ? game.loop + 1 : e.expiresAt);
    return;
  }
  if (creator !== null && creator.status === Status.Ready && traits & Trait.TeleportsCreator)
    teleport(creator, e.x, e.y);
  removeSummon(e);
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
