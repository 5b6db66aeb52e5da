/** Changes of mode: siege, burrow, landing and lift-off, a Liberator's zone, and a Depot's lowering. */
import { Aim, Trait } from "../../catalog/kinds.js";
import { attachAddOnBeside, leaveAddOn } from "../economy/add-ons.js";
import { checkSite, enemyIsOnSite } from "../economy/placement.js";
import { isBuildingAddOn } from "../economy/purchases.js";
import { morph } from "../economy/spawning.js";
import { hasGivenUp, walkTo } from "../movement/steering.js";
import { setOrder, stop } from "../orders/orders.js";
import { abilityTypes, Effect, effects, UnitType, unitTypes } from "../state/catalog.js";
import { ifResearched } from "../state/counts.js";
import { Entity } from "../state/entity.js";
import { Order, Refusal } from "../state/enums.js";
import { game, typeOf } from "../state/game.js";
import { snap } from "../state/grid.js";
import { Point } from "../state/math.js";
import { scratchRecord } from "../state/memory.js";
import { wakeAt } from "../state/schedule.js";
import { findSpot, moveTo } from "../state/spatial.js";
import { castRange } from "../state/stats.js";

/** How near its site a building must have flown to land. */
const LANDING_REACH = 64;

const spot = scratchRecord<Point>();

function lands(e: Entity, into: UnitType): boolean {
  return into.footprint > 0 && typeOf(e).footprint === 0;
}

export function checkModeChange(e: Entity, into: UnitType, x: i32, y: i32): Refusal {
  const side = into.footprint;
  if (e.queueLength > 0 || isBuildingAddOn(e)) return Refusal.Busy;
  if (lands(e, into)) return checkSite(e.owner, into, snap(x, side), snap(y, side));
  const rises = side > 0 && !(into.traits & Trait.Underfoot);
  return rises && enemyIsOnSite(e.owner, e.x, e.y, side, true) ? Refusal.SiteBlocked : Refusal.None;
}

export function beginModeChange(e: Entity, effect: Effect, x: i32, y: i32): void {
  const ability = abilityTypes.at(effect.ability);
  const into = unitTypes.at(effect.subject);
  if (effect.loops === 0) {
    morph(e, into);
    return;
  }
  if (lands(e, into)) setOrder(e, Order.Transform, 0, snap(x, into.footprint), snap(y, into.footprint));
  else if (ability.aim === Aim.point) setOrder(e, Order.Transform, 0, x, y);
  else setOrder(e, Order.Transform, 0, e.x, e.y);
  e.subject = ability.id;
}

/** A unit that is still on its way to the place takes other orders. */
export function isChangingMode(e: Entity): boolean {
  return e.order === Order.Transform && (e.until !== 0 || abilityTypes.at(e.subject).aim !== Aim.point);
}

/** Without room on the ground, it stays as it was. */
function finishModeChange(e: Entity, into: UnitType): void {
  e.zoneX = e.goalX;
  e.zoneY = e.goalY;
  if (lands(e, into)) {
    if (checkSite(e.owner, into, e.goalX, e.goalY) || enemyIsOnSite(e.owner, e.goalX, e.goalY, into.footprint, false))
      return;
    moveTo(e, e.goalX, e.goalY);
    morph(e, into);
    attachAddOnBeside(e);
    return;
  }
  const getsBody = into.footprint === 0 && (typeOf(e).traits & ~into.traits & (Trait.Flying | Trait.Underfoot)) !== 0;
  if (getsBody && !findSpot(e.x, e.y, into.radius, e, spot)) return;
  if (getsBody) moveTo(e, spot.x, spot.y);
  if (into.footprint === 0 && e.attached !== 0) leaveAddOn(e);
  morph(e, into);
}

export function continueModeChange(e: Entity): void {
  const ability = abilityTypes.at(e.subject);
  const effect = effects.at(ability.firstEffect);
  if (e.until === 0) {
    if (ability.aim === Aim.point && !walkTo(e, e.goalX, e.goalY, max(LANDING_REACH, castRange(e, ability)))) {
      if (hasGivenUp(e)) stop(e);
      return;
    }
    e.until = game.loop + effect.loops + ifResearched(e.owner, effect.upgrade, effect.upgradeAdds);
  }
  e.standsFirm = true;
  if (game.loop < e.until) {
    wakeAt(e, e.until);
    return;
  }
  finishModeChange(e, unitTypes.at(effect.subject));
  stop(e);
}
