/** The intents that order a unit about. Each is checked in full before anything changes, and only if `apply`. */
import { Aim, Condition, EffectKind, Making, Timing, Trait, Trigger } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { isPassenger } from "../abilities/cargo.js";
import { beginCast, checkCast } from "../abilities/casting.js";
import { isChangingMode } from "../abilities/modes.js";
import { inRange, weaponByOrder } from "../combat/reach.js";
import { planBuilding } from "../economy/construction.js";
import { isLoaded, startGathering } from "../economy/mining.js";
import { checkSite } from "../economy/placement.js";
import { checkPurchase } from "../economy/purchases.js";
import { isMorphing } from "../economy/queue.js";
import { resourceOfTag, workingMine } from "../economy/resources.js";
import { AbilityType, abilityTypes, effects, findAbility, products, unitTypes } from "../state/catalog.js";
import { isMobile } from "../state/conditions.js";
import { setAutocast } from "../state/cooldowns.js";
import { Entity } from "../state/entity.js";
import { IntentKind, Order, PLAYERS, Refusal, Status } from "../state/enums.js";
import { entityAt, game, resolve, resources, typeOf } from "../state/game.js";
import { onMap, snap } from "../state/grid.js";
import { Intent } from "../state/records.js";
import { wakeAt } from "../state/schedule.js";
import { isKnownTo, seesGround } from "../vision/sight.js";
import { setOrder, stop } from "./orders.js";

/** Whether an entity can take a new order in place of the one that it has. */
export function checkFree(e: Entity): Refusal {
  if (e.status === Status.Unfinished) return Refusal.Unfinished;
  const isBusy = isChangingMode(e) || isMorphing(e) || (e.status === Status.Inside && e.carrier !== 0);
  return isBusy ? Refusal.Busy : Refusal.None;
}

/** `move`, `attackMove` and `patrol`. */
export function walk(e: Entity, order: Order, intent: Intent, apply: boolean): Refusal {
  if (!isMobile(e)) return Refusal.NotCapable;
  const refusal = checkFree(e) || (onMap(intent.x, intent.y) ? Refusal.None : Refusal.OffMap);
  if (refusal || !apply) return refusal;
  setOrder(e, order, 0, intent.x, intent.y);
  if (order === Order.Patrol) {
    e.patrolX = e.x;
    e.patrolY = e.y;
  }
  return Refusal.None;
}

export function hold(e: Entity, apply: boolean): Refusal {
  const refusal = typeOf(e).footprint > 0 ? Refusal.NotCapable : checkFree(e);
  if (!refusal && apply) setOrder(e, Order.Hold, 0, e.x, e.y);
  return refusal;
}

/** A building takes it only if it can have something to stop. */
export function halt(e: Entity, apply: boolean): Refusal {
  const type = typeOf(e);
  const takesOrders = type.footprint === 0 || type.weaponCount > 0 || (type.triggers & Trigger.idle) !== 0;
  const refusal = takesOrders ? checkFree(e) : Refusal.NotCapable;
  if (!refusal && apply) stop(e);
  return refusal;
}

export function follow(e: Entity, intent: Intent, apply: boolean): Refusal {
  const leader = resolve(intent.target);
  if (!isMobile(e)) return Refusal.NotCapable;
  if (leader === null || !isKnownTo(e.owner, leader)) return Refusal.TargetNotVisible;
  const refusal = checkFree(e) || (leader === e ? Refusal.InvalidTarget : Refusal.None);
  if (!refusal && apply) setOrder(e, Order.Follow, leader.tag, leader.x, leader.y);
  return refusal;
}

function canAttack(e: Entity, target: Entity, mustBeInRange: boolean): boolean {
  const weapon = weaponByOrder(e, target);
  return weapon !== null && target !== e && (!mustBeInRange || inRange(e, weapon, target, 0));
}

/** A Bunker passes the order on to those inside that can take it. */
function attackFromInside(carrier: Entity, target: Entity, apply: boolean): Refusal {
  let refusal = Refusal.InvalidTarget;
  for (let slot = i32(carrier.owner); slot < game.slotEnd && target !== carrier; slot += PLAYERS) {
    const e = entityAt(slot);
    if (!isPassenger(e, carrier) || typeOf(e).traits & Trait.Worker || !canAttack(e, target, true)) continue;
    if (apply) setOrder(e, Order.Attack, target.tag, target.x, target.y);
    refusal = Refusal.None;
  }
  return refusal;
}

export function attack(e: Entity, intent: Intent, apply: boolean): Refusal {
  const type = typeOf(e);
  const target = resolve(intent.target);
  if (type.weaponCount === 0 && !(type.traits & Trait.PassengersFire)) return Refusal.NotCapable;
  if (target === null || !isKnownTo(e.owner, target)) return Refusal.TargetNotVisible;
  const refusal = checkFree(e) || (e.powered ? Refusal.None : Refusal.Unpowered);
  if (refusal) return refusal;
  if (type.weaponCount === 0) return attackFromInside(e, target, apply);
  if (!canAttack(e, target, type.footprint > 0)) return Refusal.InvalidTarget;
  const isRepeated = e.order === Order.Attack && e.target === target.tag;
  if (apply && !isRepeated) setOrder(e, Order.Attack, target.tag, target.x, target.y);
  return Refusal.None;
}

function mines(e: Entity): boolean {
  return (typeOf(e).traits & (Trait.Worker | Trait.SharesPatch)) !== 0 && isMobile(e);
}

/** A stunned unit keeps other orders for later. */
function checkWork(e: Entity): Refusal {
  if (e.conditions & Condition.Uncounted) return Refusal.NotCapable;
  return e.conditions & Condition.Stunned ? Refusal.Busy : checkFree(e);
}

export function gather(e: Entity, intent: Intent, apply: boolean): Refusal {
  if (!mines(e)) return Refusal.NotCapable;
  const index = intent.subject === NONE ? resourceOfTag(e.owner, intent.target) : intent.subject;
  if (u32(index) >= u32(resources.length)) return Refusal.InvalidTarget;
  const resource = resources.at(index);
  if (resource.isGas && (!(typeOf(e).traits & Trait.Worker) || workingMine(e.owner, resource) === null)) {
    return Refusal.InvalidTarget;
  }
  // A worker sent to a spent patch in the fog finds out when it gets there.
  if (resource.left === 0 && seesGround(e.owner, resource.x, resource.y, 0)) return Refusal.InvalidTarget;
  const refusal = checkWork(e);
  if (!refusal && apply) startGathering(e, index);
  return refusal;
}

/** After the delivery it goes back to where the load came from. */
export function returnCargo(e: Entity, apply: boolean): Refusal {
  if (!mines(e)) return Refusal.NotCapable;
  const refusal = checkWork(e) || (isLoaded(e) ? Refusal.None : Refusal.NothingToCancel);
  if (!refusal && apply) startGathering(e, e.loadSource);
  return refusal;
}

export function build(e: Entity, intent: Intent, apply: boolean): Refusal {
  if (intent.subject === NONE) return Refusal.UnknownName;
  const product = products.at(intent.subject);
  if (product.how !== Making.build || product.maker !== e.type) return Refusal.NotCapable;
  if (!onMap(intent.x, intent.y)) return Refusal.OffMap;
  const type = unitTypes.at(product.id);
  const x = snap(intent.x, type.footprint);
  const y = snap(intent.y, type.footprint);
  const refusal = checkWork(e) || checkPurchase(e.owner, product) || checkSite(e.owner, type, x, y);
  if (!refusal && apply) planBuilding(e, type, x, y);
  return refusal;
}

/** Whether casting it takes the place of the caster's order. */
export function becomesOrder(ability: AbilityType): boolean {
  const first = effects.at(ability.firstEffect);
  return ability.timing !== Timing.instant || (first.kind === EffectKind.morph && first.loops > 0);
}

export function cast(e: Entity, intent: Intent, apply: boolean): Refusal {
  if (intent.subject === NONE) return Refusal.UnknownName;
  if (e.status === Status.Unfinished) return Refusal.Unfinished;
  if (isChangingMode(e)) return Refusal.Busy;
  const hasPoint = intent.x !== NONE;
  // The name that was given decides whether a point is needed, so `Transform` needs none even for a Liberator.
  if (hasPoint ? !onMap(intent.x, intent.y) : abilityTypes.at(intent.subject).aim === Aim.point) return Refusal.OffMap;
  const ability = findAbility(typeOf(e), intent.subject);
  if (ability === null || ability.aim === Aim.none) return Refusal.NotCapable;
  if (typeOf(e).footprint === 0 && isMorphing(e)) return Refusal.Busy;
  const x = hasPoint ? intent.x : e.x;
  const y = hasPoint ? intent.y : e.y;
  const target = ability.aim === Aim.unit ? resolve(intent.target) : e;
  const refusal = checkCast(e, ability, target, x, y);
  if (refusal || !apply || target === null) return refusal;
  beginCast(e, ability, target, x, y);
  return Refusal.None;
}

export function switchAutocast(e: Entity, intent: Intent, apply: boolean): Refusal {
  if (intent.subject === NONE) return Refusal.UnknownName;
  const ability = findAbility(typeOf(e), intent.subject);
  if (ability === null || !ability.isSwitchable) return Refusal.NotCapable;
  if (!apply) return Refusal.None;
  setAutocast(e, ability, intent.kind === IntentKind.autocastOn);
  e.patient = 0;
  wakeAt(e, game.loop);
  return Refusal.None;
}
