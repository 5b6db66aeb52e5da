/** Orders to build that were accepted, and came to nothing later. */
import { List } from "../../../src/catalog/kinds.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import { UNITS, type UnitType } from "../../../src/catalog/units.js";
import { CELL, length, NONE } from "../../../src/core/fixed.js";
import {
  checkPurchase,
  checkSite,
  findNear,
  firstIn,
  type Game,
  IntentKind,
  Order,
  ownerOf,
  queuedOrder,
  queuedOrderCount,
  resolve,
  slotBuffer,
  snap,
} from "../../../src/game/index.js";
import { Api, type Draft } from "../protocol/messages.js";
import { apiTag, MAKING_IDS } from "./ids.js";
import { actionResult } from "./results.js";

/** A worker that is no farther than this from a site's edge has got there, and may have walked on since. */
const ARRIVAL_REACH = 3 * CELL;

export interface BuildOrder {
  readonly worker: number;
  readonly type: UnitType;
  readonly x: number;
  readonly y: number;
}

const near = slotBuffer();

function addOrders(g: Game, e: number, orders: BuildOrder[]): BuildOrder[] {
  const worker = g.tag(e);
  if (g.order(e) === Order.Build) orders.push({ worker, type: UNITS[g.subject(e)], x: g.goalX(e), y: g.goalY(e) });
  for (let i = 0, count = queuedOrderCount(g, e); i < count; i++) {
    const { kind, subject, x, y } = queuedOrder(g, e, i);
    const type = kind === IntentKind.build ? UNITS[subject] : undefined;
    if (type) orders.push({ worker, type, x: snap(x, type.footprint), y: snap(y, type.footprint) });
  }
  return orders;
}

/** Those whose building is not begun, queued ones too. */
export function buildOrdersOf(g: Game, player: number): BuildOrder[] {
  const orders: BuildOrder[] = [];
  for (let e = firstIn(g, player, List.Workers); e !== NONE; e = g.listNext(e)) addOrders(g, e, orders);
  return orders;
}

function hasFailed(g: Game, e: number, { type, x, y }: BuildOrder): boolean {
  if (addOrders(g, e, []).some((order) => order.type === type && order.x === x && order.y === y)) return false;
  const there = near.subarray(0, findNear(g, ownerOf(e), x, y, 0, near));
  return !there.some((other) => g.type(other) === type.id && g.x(other) === x && g.y(other) === y);
}

function reasonFor(g: Game, e: number, { type, x, y }: BuildOrder): Api.ActionResult {
  const refusal = checkSite(g, ownerOf(e), type, x, y) || checkPurchase(g, ownerOf(e), PRODUCTS[type.id]);
  if (refusal) return actionResult(refusal);
  const hasArrived = length(g.x(e) - x, g.y(e) - y) <= type.radius + ARRIVAL_REACH;
  return hasArrived ? Api.ActionResult.CantBuildLocationInvalid : Api.ActionResult.CouldntReachTarget;
}

/** `before` is from a few loops ago, and the player has given no order since. A worker that has died reports nothing. */
export function errorsAmong(g: Game, before: readonly BuildOrder[]): Draft<Api.ActionError>[] {
  return before.flatMap((order) => {
    const e = resolve(g, order.worker);
    if (e === NONE || !hasFailed(g, e, order)) return [];
    return {
      unit_tag: apiTag(order.worker),
      ability_id: MAKING_IDS[order.type.id]?.id,
      result: reasonFor(g, e, order),
    };
  });
}
