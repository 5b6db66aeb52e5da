/** What a replay shows and no intent can ask for. Each is put together from the engine's own functions. */

import { NONE, type Product, UNITS, type UnitType } from "../../catalog/catalog.js";
import { CANCELLED_BUILDING_REFUND } from "../../catalog/economy.js";
import { cells } from "../../core/fixed.js";
import { Cell } from "../../sim/cell.js";
import { destroy, dismiss } from "../../sim/deaths.js";
import { claim, resolve, tagOf, typeOf } from "../../sim/entities.js";
import { type Game, Status } from "../../sim/game.js";
import { stamp } from "../../sim/grid.js";
import { deposit, Ledger } from "../../sim/ledger.js";
import { settleQueue } from "../../sim/queue.js";
import { wakeAt } from "../../sim/schedule.js";
import { moveTo } from "../../sim/spatial.js";
import { grantEntity } from "../../sim/spawn.js";
import type { Life, Place } from "../replay/history.js";
import { PLAYER, type Stage } from "./stage.js";

/** Tops the bank up to a product's price. What is lent never counts as gathered. */
export function lend(g: Game, { minerals, gas }: Product): void {
  deposit(g, PLAYER, Ledger.Granted, Math.max(0, minerals - g.minerals[PLAYER]), Math.max(0, gas - g.gas[PLAYER]));
}

/** Opens a site that the replay shows to be free. Whatever still stands there in the engine has really flown off. */
export function vacate(g: Game, type: UnitType, x: number, y: number): void {
  claim(g, PLAYER, type, x, y, false);
  stamp(g, x, y, type.footprint, type.footprint, Cell.Structure, false);
}

export function relocate(g: Game, e: number, to: Place): void {
  const type = typeOf(g, e);
  vacate(g, type, g.x[e], g.y[e]);
  moveTo(g, e, cells(to.x), cells(to.y));
  stamp(g, g.x[e], g.y[e], type.footprint, type.footprint, Cell.Structure, true);
}

/** A building that its owner ends was cancelled or, if it is a finished Bunker, salvaged. */
export function end(stage: Stage, life: Life, e: number): void {
  const { g } = stage;
  const type = typeOf(g, e);
  const byOwner = (life.death?.killerOwner ?? life.owner) === life.owner;
  if (byOwner && type.footprint && g.status[e] === Status.Unfinished) {
    stage.submit({ kind: "cancel", building: tagOf(g, e) });
    return;
  }
  if (byOwner && type.name === "Bunker")
    deposit(g, PLAYER, Ledger.Granted, type.minerals * CANCELLED_BUILDING_REFUND, 0);
  destroy(g, e);
}

function setPartner(g: Game, e: number, partner: number): void {
  settleQueue(g, e);
  g.partner[e] = partner;
  wakeAt(g, e, g.loop);
}

export function detach(g: Game, e: number): void {
  const partner = resolve(g, g.partner[e]);
  if (partner !== NONE) setPartner(g, partner, 0);
  setPartner(g, e, 0);
}

/** An add-on takes its new building's kind, so a Factory's Tech Lab becomes a Barracks's. */
export function attach(stage: Stage, life: Life, unit: number, parent: number): void {
  const { g } = stage;
  let addOn = stage.slotOf(life);
  detach(g, addOn);
  detach(g, parent);
  if (g.type[addOn] !== unit && g.queueLength[addOn] === 0 && UNITS[unit].footprint) {
    dismiss(g, addOn);
    grantEntity(g, PLAYER, unit, g.x[addOn], g.y[addOn]);
    addOn = stage.castNewest(life, unit);
  }
  setPartner(g, addOn, tagOf(g, parent));
  setPartner(g, parent, tagOf(g, addOn));
}
