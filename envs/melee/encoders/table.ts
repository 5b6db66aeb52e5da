/** Which entity each row stands for. The `entities` observation and the `raw` actions agree on it. */

import { Condition } from "../../../src/catalog/kinds.js";
import { NONE } from "../../../src/core/fixed.js";
import {
  Cell,
  cellAt,
  cellBits,
  enemyOf,
  firstMemory,
  knownNeutrals,
  MAX_RESOURCES,
  PLAYERS,
  resolve,
  Status,
  seesGround,
} from "../../../src/game/index.js";
import type { MatchLayout } from "../layout.js";
import { frameOf } from "./frame.js";
import type { Seat } from "./seat.js";

/** In the order of the rows. */
export enum Row {
  Own,
  Enemy,
  Remembered,
  Neutral,
  Resource,
}

/** The rows of the array `resources`. In `v0` there is none, and resources follow the entities. */
export function resourceRows({ version }: MatchLayout): number {
  return version === "v0" ? 0 : 256;
}

/** All that a table can list, with as many remembered buildings as a player can have. */
export function maxRows(layout: MatchLayout): number {
  const { slots, neutralSlots } = layout.roster;
  return slots + slots / PLAYERS + neutralSlots + (resourceRows(layout) > 0 ? 0 : MAX_RESOURCES);
}

export function seesResource({ g, player }: Seat, resource: number): boolean {
  return seesGround(g, player, g.resourceX(resource), g.resourceY(resource));
}

/** As `v0` has it: a spent patch is listed again once it is out of sight. */
function mayHoldSomething(seat: Seat, resource: number): boolean {
  return seat.g.resourceLeft(resource) > 0 || seat.g.isGeyser(resource) || !seesResource(seat, resource);
}

/** False only for a patch that has been seen to be spent. */
export function believesInResource(seat: Seat, resource: number): boolean {
  const { g, player } = seat;
  const bits = cellBits(g, cellAt(g, g.resourceX(resource), g.resourceY(resource)));
  return (bits & (Cell.KnownNeutral << player)) !== 0 && mayHoldSomething(seat, resource);
}

export class Table {
  count = 0;
  /** The player's own entities are the rows before this one. */
  own = 0;
  readonly kinds: Uint8Array;
  /** A slot, an index into the memory columns, or a resource. */
  readonly items: Int16Array;
  private readonly listsResources: boolean;

  constructor(
    layout: MatchLayout,
    private readonly limit = maxRows(layout),
  ) {
    this.kinds = new Uint8Array(limit);
    this.items = new Int16Array(limit);
    this.listsResources = resourceRows(layout) === 0;
  }

  /** Lists what the seat knows of, as far as it fits. */
  fill(seat: Seat): Readonly<this> {
    const { g, player } = seat;
    this.count = 0;
    for (let e = player; e < g.slotEnd; e += PLAYERS) {
      const isStored = g.status(e) === Status.Inside && g.conditions(e) & Condition.Ammunition;
      if (g.status(e) !== Status.Free && !isStored) this.add(Row.Own, e);
    }
    this.own = this.count;
    for (let e = enemyOf(player); e < g.slotEnd; e += PLAYERS) if (g.seen(e)) this.add(Row.Enemy, e);
    const first = firstMemory(g, player);
    for (let i = first; i < first + g.memoryCount(player); i++) {
      const e = resolve(g, g.memoryTag(i));
      if (e === NONE || !g.seen(e)) this.add(Row.Remembered, i);
    }
    if (g.neutralCount > 0) for (const e of knownNeutrals(g, player)) this.add(Row.Neutral, e);
    if (!this.listsResources) return this;
    for (const i of frameOf(seat).resources) if (mayHoldSomething(seat, i)) this.add(Row.Resource, i);
    return this;
  }

  private add(kind: Row, item: number): void {
    if (this.count === this.limit) return;
    this.kinds[this.count] = kind;
    this.items[this.count++] = item;
  }
}
