/** Which entity each row stands for. The `entities` observation and the `raw` actions agree on it. */

import { V0_ROSTER } from "../../../src/catalog/rosters.js";
import { NONE } from "../../../src/core/fixed.js";
import { enemyOf, firstMemory, MAX_RESOURCES, PLAYERS, resolve, Status, seesGround } from "../../../src/game/index.js";
import { frameOf } from "./frame.js";
import type { Seat } from "./seat.js";

/** Every entity and resource, with as many remembered buildings as a player can have. */
export const MAX_ROWS = V0_ROSTER.slots + V0_ROSTER.slots / PLAYERS + MAX_RESOURCES;

/** In the order of the rows. */
export enum Row {
  Own,
  Enemy,
  Remembered,
  Resource,
}

export interface Table {
  count: number;
  /** The player's own entities are the rows before this one. */
  own: number;
  readonly kinds: Uint8Array;
  /** A slot, an index into the memory columns, or a resource. */
  readonly items: Int16Array;
}

export function emptyTable(): Table {
  return { count: 0, own: 0, kinds: new Uint8Array(MAX_ROWS), items: new Int16Array(MAX_ROWS) };
}

function add(table: Table, kind: Row, item: number): void {
  table.kinds[table.count] = kind;
  table.items[table.count++] = item;
}

export function seesResource({ g, player }: Seat, resource: number): boolean {
  return seesGround(g, player, g.resourceX(resource), g.resourceY(resource));
}

/** Fills `table` with what the seat knows of, up to `limit` rows, and returns it. */
export function listRows(seat: Seat, limit: number, table: Table): Readonly<Table> {
  const { g, player } = seat;
  table.count = 0;
  for (let e = player; e < g.slotEnd; e += PLAYERS) if (g.status(e) !== Status.Free) add(table, Row.Own, e);
  table.own = Math.min(limit, table.count);
  for (let e = enemyOf(player); e < g.slotEnd; e += PLAYERS) if (g.seen(e)) add(table, Row.Enemy, e);
  const first = firstMemory(g, player);
  for (let i = first; i < first + g.memoryCount(player); i++) {
    const e = resolve(g, g.memoryTag(i));
    if (e === NONE || !g.seen(e)) add(table, Row.Remembered, i);
  }
  for (const i of frameOf(seat).resources) {
    if (g.resourceLeft(i) > 0 || g.isGeyser(i) || !seesResource(seat, i)) add(table, Row.Resource, i);
  }
  table.count = Math.min(limit, table.count);
  return table;
}
