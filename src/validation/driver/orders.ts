/** Gives the engine one of a replay's orders as an intent, after clearing ground that the replay shows to be free. */

import { Unit, type UnitName } from "../../catalog/ids.js";
import { Trait } from "../../catalog/kinds.js";
import type { Product } from "../../catalog/products.js";
import { UNITS, type UnitType } from "../../catalog/units.js";
import { cells, NONE } from "../../core/fixed.js";
import {
  ADD_ON_X,
  ADD_ON_Y,
  type CheckResult,
  checkPurchase,
  checkSite,
  detachAddOn,
  finishWarpCooldown,
  type Game,
  grantEntity,
  hasCreep,
  hasFreeSlot,
  type Intent,
  isPowered,
  startAddOn,
  vacate,
  warpGateIsReady,
} from "../../game/index.js";
import type { Place } from "../replay/history.js";
import { minBy } from "./layout.js";
import { PLAYER, type ReplayGame } from "./replay-game.js";

/** Creep has more cells to fill on open ground than between cliffs, so a site that lacks it gets a grown tumour. */
function lendCreep(g: Game, type: UnitType, x: number, y: number): void {
  const offsets = [-1, 1].map((side) => side * cells((type.footprint - 1) / 2));
  const isCovered = offsets.every((dx) => offsets.every((dy) => hasCreep(g, x + dx, y + dy)));
  if (!isCovered && hasFreeSlot(g, PLAYER)) grantEntity(g, PLAYER, Unit.CreepTumorBurrowed, x, y);
}

export function orderBuilding(game: ReplayGame, worker: number, product: Product, site: Place): CheckResult {
  const { g } = game;
  const type = UNITS[product.id];
  const [x, y] = [cells(site.x), cells(site.y)];
  const refusal = checkPurchase(g, PLAYER, product);
  if (refusal) return refusal;
  if (type.traits & Trait.NeedsCreep) lendCreep(g, type, x, y);
  if (checkSite(g, PLAYER, type, x, y) === "SiteBlocked") vacate(g, PLAYER, type, x, y);
  return game.submit({ kind: "build", unit: g.tag(worker), type: type.name, ...site });
}

export function orderAddOn(game: ReplayGame, parent: number, product: Product): CheckResult {
  const { g } = game;
  const result = game.submit({ kind: "addOn", building: g.tag(parent), type: product.name as UnitName });
  if (result !== "SiteBlocked") return result;
  // The building has really landed somewhere else.
  const refusal = checkPurchase(g, PLAYER, product) ?? (hasFreeSlot(g, PLAYER) ? null : "TooManyEntities");
  if (refusal) return refusal;
  detachAddOn(g, parent);
  vacate(g, PLAYER, UNITS[product.id], g.x(parent) + ADD_ON_X, g.y(parent) + ADD_ON_Y);
  startAddOn(g, parent, UNITS[product.id]);
  return null;
}

export function orderInQueue(game: ReplayGame, building: number, product: Product): CheckResult {
  const { g } = game;
  return game.submit({ kind: product.how, building: g.tag(building), type: product.name } as Intent);
}

/** `skipCooldown` stands for a Chrono Boost on the gate, which a replay does not show. */
export function orderWarpIn(game: ReplayGame, product: Product, place: Place, skipCooldown: boolean): CheckResult {
  const { g } = game;
  const gates = game.all(Unit.WarpGate).filter((e) => g.type(e) === Unit.WarpGate && g.powered(e));
  const gate = minBy(gates, (e) => g.settledAt(e) * 2 + g.warpWork(e)) ?? NONE;
  if (gate === NONE) return "NoProducer";
  if (skipCooldown && !warpGateIsReady(g, gate)) finishWarpCooldown(g, gate);
  const type = UNITS[product.id];
  const [x, y] = [cells(place.x), cells(place.y)];
  // Away from any Pylon it was in a Warp Prism's field, and a replay does not say where a Prism flies.
  const at = isPowered(g, PLAYER, x, y) ? place : game.placeOf(gate);
  return game.submit({ kind: "warpIn", building: g.tag(gate), type: type.name, ...at });
}
