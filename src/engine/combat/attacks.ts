/**
 * The course of an attack: turn, wind up, fire, and swing back. Units act in a random order, and a hit without a missile
 * counts at once, so nobody fires at the dead and the dead do not fire.
 */
import { SUBLOOPS } from "../../core/fixed.js";
import { autocastWhileChasing } from "../abilities/autocast.js";
import { isMorphing } from "../economy/queue.js";
import { turnTowards } from "../movement/facing.js";
import { setAttackTarget, stop } from "../orders/orders.js";
import { Weapon } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { EntityList, LIST_BYTES } from "../state/entity-list.js";
import { Order, Status } from "../state/enums.js";
import { game, resolve, setup, typeOf } from "../state/game.js";
import { shuffle } from "../state/random.js";
import { awakeStructures, awakeUnits, wakeAt } from "../state/schedule.js";
import { isKnownTo } from "../vision/sight.js";
import { applyHits } from "./damage.js";
import { hitCount } from "./hits.js";
import { chases, inRange, isFixedInPlace, mayFireFromInside, weaponAgainst } from "./reach.js";
import { fire, land } from "./shots.js";
import { attacksUnordered, canFireAt, choosesTargets, chooseTarget, scan } from "./target-choice.js";

const fighters = changetype<EntityList>(memory.data(LIST_BYTES));

/** The entity with this tag, if `e` can still attack it. */
function attackable(e: Entity, tag: i32): Entity | null {
  const target = resolve(tag);
  if (target === null || target.hp <= 0 || !isKnownTo(e.owner, target)) return null;
  return weaponAgainst(e, target) === null ? null : target;
}

/** The weapon for the attack that it has begun, unless the victim has got away. */
function weaponInUse(e: Entity, victim: Entity | null): Weapon | null {
  if (victim === null) return null;
  const weapon = weaponAgainst(e, victim);
  return weapon !== null && inRange(e, weapon, victim, weapon.rangeSlop) ? weapon : null;
}

function isLoaded(e: Entity): boolean {
  return e.strikeAt === 0 && e.weaponReadyAt <= game.loop * SUBLOOPS;
}

function windUp(e: Entity, victim: Entity): void {
  const weapon = weaponAgainst(e, victim);
  if (weapon === null) return;
  e.victim = victim.tag;
  e.strikeAt = game.loop + weapon.windUp + 1;
}

/** A wind-up that is cut short costs no cooldown. */
function continueWindUp(e: Entity): void {
  const victim = attackable(e, e.victim);
  const weapon = weaponInUse(e, victim);
  if (victim === null || weapon === null) {
    e.strikeAt = 0;
  } else if (e.strikeAt <= game.loop + 1) {
    e.strikeAt = 0;
    if (e.victim === e.attackTarget && !setup.firesOnTheMove) e.backswingUntil = game.loop + weapon.backswing;
    if (weapon.secondHitDelay > 0) e.secondHitAt = game.loop + weapon.secondHitDelay;
    fire(e, weapon, victim);
  }
}

function landSecondHit(e: Entity): void {
  e.secondHitAt = 0;
  const victim = attackable(e, e.victim);
  const weapon = weaponInUse(e, victim);
  if (victim !== null && weapon !== null) land(weapon, e.tag, victim);
}

/** The end of an order, unlike a new one, leaves the backswing to run. */
function finishAttackOrder(e: Entity): void {
  const backswingUntil = e.backswingUntil;
  stop(e);
  e.backswingUntil = backswingUntil;
}

/** What it stands to fire at, or walks after. */
function updateTarget(e: Entity): Entity | null {
  if (e.order === Order.Attack) {
    const ordered = attackable(e, e.target);
    if (ordered !== null && (!isFixedInPlace(e) || canFireAt(e, ordered))) return ordered;
    finishAttackOrder(e);
  }
  let target = attackable(e, e.attackTarget);
  if (target !== null && e.strikeAt !== 0) return target;
  if (choosesTargets(e)) target = chooseTarget(e, target, target !== null && isLoaded(e) && canFireAt(e, target));
  else if (e.order !== Order.Idle || !typeOf(e).firesInPassing) target = null;
  else if (target === null || !canFireAt(e, target)) target = scan(e, false);
  setAttackTarget(e, target === null ? 0 : target.tag);
  return target;
}

function mayFireInPassing(e: Entity): boolean {
  if (e.order === Order.Transform || isMorphing(e)) return false;
  return (
    typeOf(e).firesInPassing ||
    (setup.firesOnTheMove && attacksUnordered(e) && !choosesTargets(e) && e.attackTarget === 0)
  );
}

function engage(e: Entity): void {
  if (!e.powered || (e.status === Status.Inside && !mayFireFromInside(e))) {
    setAttackTarget(e, 0);
    e.strikeAt = e.secondHitAt = 0;
    return;
  }
  if (e.secondHitAt !== 0 && e.secondHitAt <= game.loop) landSecondHit(e);
  const target = updateTarget(e);
  const inPassing = mayFireInPassing(e);
  if (target !== null && canFireAt(e, target)) {
    if (turnTowards(e, target.x - e.x, target.y - e.y) && isLoaded(e)) windUp(e, target);
  } else {
    if (target !== null && chases(e)) autocastWhileChasing(e, target);
    const passed = inPassing && isLoaded(e) ? scan(e, false) : null;
    if (passed !== null) windUp(e, passed);
  }
  if (e.strikeAt !== 0) continueWindUp(e);
  if (hitCount > 0) applyHits();

  if (isBusy(e) || (e.alert && inPassing)) wakeAt(e, game.loop + 1);
  else if (e.alert && choosesTargets(e)) wakeAt(e, max(game.loop + 1, e.scanAt));
}

function isBusy(e: Entity): boolean {
  return (e.attackTarget | e.strikeAt | e.secondHitAt) !== 0;
}

function collectFighters(awake: EntityList): void {
  for (let i = 0; i < awake.count; i++) {
    const e = awake.at(i);
    fighters.pushIf(e, (e.alert || isBusy(e)) && e.status !== Status.Free && typeOf(e).weaponCount > 0);
  }
}

/** A unit that only walks or mines has nothing to do here. In a random order, a branch for it would be guessed wrong. */
function dropPassersBy(): void {
  if (setup.firesOnTheMove) return;
  const count = fighters.count;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const e = fighters.at(i);
    const passesBy = i32(e.order === Order.Move) | i32(e.order === Order.Gather);
    fighters.set(kept, e);
    kept += (1 - passesBy) | i32(isBusy(e)) | i32(typeOf(e).firesInPassing);
  }
  fighters.count = kept;
}

export function runAttacks(): void {
  fighters.count = 0;
  collectFighters(awakeUnits);
  collectFighters(awakeStructures);
  shuffle(fighters);
  dropPassersBy();
  for (let i = 0; i < fighters.count; i++) {
    const e = fighters.at(i);
    if (e.hp > 0 && e.status !== Status.Free) engage(e);
  }
}
