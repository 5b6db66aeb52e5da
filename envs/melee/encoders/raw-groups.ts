/** Who takes a `raw` order. */

import { CELL, length, NEVER, NONE, within } from "../../../src/core/fixed.js";
import { type CheckResult, typeOf } from "../../../src/game/index.js";
import { IS_ARMY } from "./army.js";
import type { RawOrder } from "./basic-orders.js";
import type { Seat } from "./seat.js";
import type { Table } from "./table.js";

/** Each is relative to the chosen unit. */
export enum Group {
  NearestAble,
  Unit,
  TypeNearby,
  Type,
  Army,
}

export const GROUPS = ["nearestAble", "unit", "typeNearby", "type", "army"];
const NEARBY = 10 * CELL;

export function isInGroup({ g }: Seat, group: Group, chosen: number, e: number): boolean {
  if (group === Group.Army) return IS_ARMY[g.type(e)] === 1;
  if (group === Group.Unit || g.type(e) !== g.type(chosen)) return e === chosen;
  return group === Group.Type || within(g.x(e) - g.x(chosen), g.y(e) - g.y(chosen), NEARBY);
}

/** `check` says why an entity would refuse the order.*/
function nearestAble(
  { g }: Seat,
  table: Readonly<Table>,
  chosen: number,
  order: RawOrder,
  check: (e: number) => CheckResult,
): number {
  let best = NONE;
  let bestCost = Infinity;
  for (let row = 0; row < table.own; row++) {
    const e = table.items[row];
    const distance = e === chosen ? 0 : 1 + length(g.x(e) - g.x(chosen), g.y(e) - g.y(chosen));
    if (distance >= bestCost || !order.suits(typeOf(g, e))) continue;
    // A unit that would refuse is picked only if all would, so that the caller gets its refusal.
    const cost = distance + (check(e) ? NEVER : 0);
    if (cost >= bestCost) continue;
    best = e;
    bestCost = cost;
  }
  return best;
}

export function membersOf(
  seat: Seat,
  table: Readonly<Table>,
  group: Group,
  chosen: number,
  order: RawOrder,
  check: (e: number) => CheckResult,
): number[] {
  if (group === Group.NearestAble) return [nearestAble(seat, table, chosen, order, check)];
  return [...table.items.subarray(0, table.own)].filter((e) => isInGroup(seat, group, chosen, e));
}
