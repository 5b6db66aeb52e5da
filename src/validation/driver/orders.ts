/**
 * Gives the engine one of a replay's orders. It goes in as an intent. Where that is refused over something that the
 * replay settles and the engine cannot know, such as free ground or an off-roster name, the same functions run directly.
 */

import { NONE, type Product, UNITS } from "../../catalog/catalog.js";
import { Unit, type UnitName } from "../../catalog/ids.js";
import { cells } from "../../core/fixed.js";
import { planBuilding, startAddOn } from "../../sim/construction.js";
import { hasFreeSlot, tagOf } from "../../sim/entities.js";
import { LANES } from "../../sim/game.js";
import type { Intent } from "../../sim/intent.js";
import { ADD_ON_X, ADD_ON_Y, checkSite } from "../../sim/placement.js";
import { isPowered } from "../../sim/power.js";
import { warpGateIsReady, warpIn } from "../../sim/production.js";
import { checkPrice, checkProducer, checkPurchase, checkWarpGate } from "../../sim/purchases.js";
import { enqueue } from "../../sim/queue.js";
import type { CheckResult } from "../../sim/refusal.js";
import type { Place } from "../replay/history.js";
import { cheapest } from "./layout.js";
import { detach, vacate } from "./powers.js";
import { PLAYER, type Stage } from "./stage.js";

export function orderBuilding(stage: Stage, worker: number, product: Product, site: Place): CheckResult {
  const { g } = stage;
  const type = UNITS[product.id];
  const [x, y] = [cells(site.x), cells(site.y)];
  const refusal = checkPurchase(g, PLAYER, product);
  if (refusal) return refusal;
  if (checkSite(g, PLAYER, type, x, y) === "SiteBlocked") vacate(g, type, x, y);
  const verdict = stage.submit({ kind: "build", unit: tagOf(g, worker), type: type.name, ...site });
  if (verdict !== "UnknownName") return verdict;
  const badSite = checkSite(g, PLAYER, type, x, y);
  if (!badSite) planBuilding(g, worker, type, x, y);
  return badSite;
}

export function orderAddOn(stage: Stage, parent: number, product: Product): CheckResult {
  const { g } = stage;
  const verdict = stage.submit({ kind: "addOn", building: tagOf(g, parent), type: product.name as UnitName });
  if (verdict !== "SiteBlocked") return verdict;
  // The building has really landed somewhere else.
  const refusal = checkPurchase(g, PLAYER, product) ?? (hasFreeSlot(g, PLAYER) ? null : "TooManyEntities");
  if (refusal) return refusal;
  detach(g, parent);
  vacate(g, UNITS[product.id], g.x[parent] + ADD_ON_X, g.y[parent] + ADD_ON_Y);
  startAddOn(g, parent, UNITS[product.id]);
  return null;
}

export function orderInQueue(stage: Stage, building: number, product: Product): CheckResult {
  const { g } = stage;
  const verdict = stage.submit({ kind: product.how, building: tagOf(g, building), type: product.name } as Intent);
  if (verdict !== "UnknownName") return verdict;
  const refusal = checkProducer(g, building, product) ?? checkPurchase(g, PLAYER, product);
  if (!refusal) enqueue(g, building, product);
  return refusal;
}

/** `hurry` stands for a Chrono Boost on the gate, which a replay does not show. */
export function orderWarpIn(stage: Stage, product: Product, place: Place, hurry: boolean): CheckResult {
  const { g } = stage;
  const gates = stage.all(Unit.WarpGate).filter((e) => g.type[e] === Unit.WarpGate && g.powered[e]);
  const gate = cheapest(gates, (e) => g.settledAt[e] * 2 + g.work[e * LANES]) ?? NONE;
  if (gate === NONE) return "NoProducer";
  if (hurry && !warpGateIsReady(g, gate)) g.work[gate * LANES] = 0;
  const type = UNITS[product.id];
  const [x, y] = [cells(place.x), cells(place.y)];
  // Away from any Pylon it was a Warp Prism's field, which the engine lacks.
  const at = isPowered(g, PLAYER, x, y) ? place : stage.placeOf(gate);
  const verdict = stage.submit({ kind: "warpIn", building: tagOf(g, gate), type: type.name, ...at });
  if (verdict !== "UnknownName") return verdict;
  const refusal = checkWarpGate(g, gate, product) ?? checkPrice(g, PLAYER, product);
  if (!refusal) warpIn(g, gate, type, cells(at.x), cells(at.y));
  return refusal;
}
