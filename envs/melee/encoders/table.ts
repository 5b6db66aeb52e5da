/** Which entity each row stands for. The `entities` observation and the `raw` actions agree on it. */

import type { Commander } from "../../../src/bots/commander/commander.js";
import { V0_ROSTER } from "../../../src/catalog/rosters.js";
import { NONE } from "../../../src/core/fixed.js";
import { enemyOf, firstMemory, MAX_RESOURCES, PLAYERS, resolve, Status, seesGround } from "../../../src/game/index.js";
import { frameOf } from "./frame.js";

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

const table: Table = { count: 0, own: 0, kinds: new Uint8Array(MAX_ROWS), items: new Int16Array(MAX_ROWS) };

function add(kind: Row, item: number): void {
  table.kinds[table.count] = kind;
  table.items[table.count++] = item;
}

export function seesResource({ g, player }: Commander, resource: number): boolean {
  return seesGround(g, player, g.resourceX(resource), g.resourceY(resource));
}

/** What the seat knows of, cut to `limit` rows. The next call overwrites it. */
export function listRows(c: Commander, limit: number): Readonly<Table> {
  const { g, player } = c;
  table.count = 0;
  for (let e = player; e < g.slotEnd; e += PLAYERS) if (g.status(e) !== Status.Free) add(Row.Own, e);
  table.own = Math.min(limit, table.count);
  for (let e = enemyOf(player); e < g.slotEnd; e += PLAYERS) if (g.seen(e)) add(Row.Enemy, e);
  const first = firstMemory(g, player);
  for (let i = first; i < first + g.memoryCount(player); i++) {
    const e = resolve(g, g.memoryTag(i));
    if (e === NONE || !g.seen(e)) add(Row.Remembered, i);
  }
  for (const i of frameOf(c).resources) {
    if (g.resourceLeft(i) > 0 || g.isGeyser(i) || !seesResource(c, i)) add(Row.Resource, i);
  }
  table.count = Math.min(limit, table.count);
  return table;
}
