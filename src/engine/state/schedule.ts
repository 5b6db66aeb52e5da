/** Who is awake in this tick. An entity sleeps unless some system asks, each time it wakes, to see it again. */
import { NEVER } from "../../core/fixed.js";
import { Entity } from "./entity.js";
import { EntityList, LIST_BYTES } from "./entity-list.js";
import { Status, UPDATE_LOOPS } from "./enums.js";
import { entityAt, game, typeOf, wakeLoops } from "./game.js";

export const awakeUnits = changetype<EntityList>(memory.data(LIST_BYTES));
/** Those that stand on a footprint. A building in the air is among the units. */
export const awakeStructures = changetype<EntityList>(memory.data(LIST_BYTES));
export const awakeUnfinished = changetype<EntityList>(memory.data(LIST_BYTES));

/** Neutral entities never wake. */
export function wakeAt(e: Entity, loop: i32): void {
  if (e.slot >= 0) wakeLoops[e.slot] = min(loop, wakeLoops[e.slot]);
}

/** The last tick before the next update of sight: what it does is in place when that update runs. */
export function beforeNextUpdate(): i32 {
  return (game.loop + 1) | (UPDATE_LOOPS - 1);
}

function wake(slot: i32): void {
  const e = entityAt(slot);
  wakeLoops[slot] = NEVER;
  if (e.status === Status.Unfinished) awakeUnfinished.push(e);
  else if (e.status === Status.Free) return;
  else if (typeOf(e).footprint > 0) awakeStructures.push(e);
  else awakeUnits.push(e);
}

/** A bit for each of the four slots from `first` on that is due. */
function dueBits(first: i32, now: v128): i32 {
  return i32x4.bitmask(i32x4.le_s(v128.load(wakeLoops.data + 4 * usize(first)), now));
}

export function collectAwake(): void {
  awakeUnits.count = 0;
  awakeStructures.count = 0;
  awakeUnfinished.count = 0;
  const now = i32x4.splat(game.loop);
  // The column's length is a multiple of 16, and slots that were never used never wake.
  for (let first = 0; first < game.slotEnd; first += 16) {
    let due = dueBits(first, now) | (dueBits(first + 4, now) << 4);
    due |= (dueBits(first + 8, now) << 8) | (dueBits(first + 12, now) << 12);
    for (; due !== 0; due &= due - 1) wake(first + ctz(due));
  }
}
