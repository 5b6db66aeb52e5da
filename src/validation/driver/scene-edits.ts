/** Direct changes to the game, for what a replay shows and no intent can do. */

import { ABILITIES } from "../../catalog/abilities.js";
import { CANCELLED_BUILDING_REFUND } from "../../catalog/figures.js";
import type { Product } from "../../catalog/products.js";
import { UNITS } from "../../catalog/units.js";
import {
  attachAddOn,
  destroy,
  detachAddOn,
  type Game,
  grantEntity,
  grantResources,
  remove,
  Status,
  setVitals,
  typeOf,
} from "../../game/index.js";
import type { TrackedUnit } from "../replay/history.js";
import { PLAYER, type ReplayGame } from "./replay-game.js";

/** Tops the bank up to a product's price. What is lent never counts as gathered. */
export function lend(g: Game, { minerals, gas }: Product): void {
  grantResources(g, PLAYER, Math.max(0, minerals - g.minerals(PLAYER)), Math.max(0, gas - g.gas(PLAYER)));
}

export function lendEnergy(g: Game, e: number, ability: number): void {
  setVitals(g, e, { energy: Math.max(g.energy(e), ABILITIES[ability].energy) });
}

/** A building that no enemy killed was cancelled or, if it is a finished Bunker, salvaged. */
export function applyDeath(game: ReplayGame, tracked: TrackedUnit, e: number): void {
  const { g } = game;
  const type = typeOf(g, e);
  const byOwner = (tracked.death?.killerOwner ?? tracked.owner) === tracked.owner;
  if (byOwner && type.footprint && g.status(e) === Status.Unfinished) {
    game.submit({ kind: "cancel", building: g.tag(e) });
    return;
  }
  if (byOwner && type.name === "Bunker") grantResources(g, PLAYER, type.minerals * CANCELLED_BUILDING_REFUND, 0);
  destroy(g, e);
}

/** An add-on takes its new building's kind, so a Factory's Tech Lab becomes a Barracks's. */
export function moveAddOn(game: ReplayGame, tracked: TrackedUnit, unit: number, parent: number): void {
  const { g } = game;
  let addOn = game.slotOf(tracked);
  detachAddOn(g, addOn);
  detachAddOn(g, parent);
  if (g.type(addOn) !== unit && g.queueLength(addOn) === 0 && UNITS[unit].footprint) {
    remove(g, addOn);
    grantEntity(g, PLAYER, unit, g.x(addOn), g.y(addOn));
    addOn = game.bindNewest(tracked, unit);
  }
  attachAddOn(g, parent, addOn);
}
