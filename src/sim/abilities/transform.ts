/** Changes of mode: siege, burrow, landing, a Liberator's zone, and a Depot's lowering. */

import { ABILITIES } from "../../catalog/abilities.js";
import { UNITS, type UnitType } from "../../catalog/catalog.js";
import { Ability, Trait } from "../../catalog/ids.js";
import { CELL } from "../../core/fixed.js";
import { changeType, ownerOf, typeOf } from "../entities.js";
import { type Game, Order } from "../game.js";
import { setOrder, stop } from "../orders.js";
import { enemyIsOnSite } from "../placement.js";
import type { CheckResult } from "../refusal.js";
import { wakeAt } from "../schedule.js";
import { findSpot, moveTo, spot } from "../spatial.js";
import { clearGround } from "../spawn.js";
import { walkTo } from "../steering.js";

function nextMode(g: Game, e: number): UnitType {
  return UNITS[typeOf(g, e).transform?.into ?? g.type[e]];
}

export function checkTransform(g: Game, e: number): CheckResult {
  const { footprint, traits } = nextMode(g, e);
  const rises = footprint > 0 && !(traits & Trait.Underfoot);
  return rises && enemyIsOnSite(g, ownerOf(e), g.x[e], g.y[e], footprint, true) ? "SiteBlocked" : null;
}

export function beginTransform(g: Game, e: number, _target: number, x: number, y: number): void {
  const into = nextMode(g, e);
  if (into.footprint) {
    changeType(g, e, into.id);
    clearGround(g, g.x[e], g.y[e], into.footprint * CELL);
  } else if (into.weapon?.zoneRadius) {
    setOrder(g, e, Order.Transform, 0, x, y);
  } else {
    setOrder(g, e, Order.Transform, 0, g.x[e], g.y[e]);
  }
}

/** Until it starts, a Liberator is still on its way and takes other orders. */
export function isTransforming(g: Game, e: number): boolean {
  return g.order[e] === Order.Transform && (g.until[e] !== 0 || !nextMode(g, e).weapon?.zoneRadius);
}

export function continueTransform(g: Game, e: number): void {
  if (g.until[e] === 0) {
    if (!walkTo(g, e, g.goalX[e], g.goalY[e], ABILITIES[Ability.Transform].range)) return;
    g.until[e] = g.loop + (typeOf(g, e).transform?.loops ?? 0);
  }
  g.planted[e] = 1;
  if (g.loop < g.until[e]) {
    wakeAt(g, e, g.until[e]);
    return;
  }
  const into = nextMode(g, e);
  g.zoneX[e] = g.goalX[e];
  g.zoneY[e] = g.goalY[e];
  const getsBody = (typeOf(g, e).traits & ~into.traits & (Trait.Flying | Trait.Underfoot)) !== 0;
  if (!getsBody) {
    changeType(g, e, into.id);
  } else if (findSpot(g, g.x[e], g.y[e], into.radius, e)) {
    moveTo(g, e, spot.x, spot.y);
    changeType(g, e, into.id);
  }
  stop(g, e);
}
