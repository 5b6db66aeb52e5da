/** Who is awake in this tick. An entity sleeps unless some system asks, each time it wakes, to see it again. */

import { UNITS } from "../catalog/catalog.js";
import { Trait } from "../catalog/ids.js";
import { NEVER } from "../core/fixed.js";
import { type Game, MAX_SLOTS, Status } from "./game.js";

/** Sight, regeneration and the strides of mining workers all fall on multiples of this many loops. */
export const BEAT = 8;

export class SlotList {
  readonly slots = new Int16Array(MAX_SLOTS);
  count = 0;

  push(e: number): void {
    this.slots[this.count++] = e;
  }
}

// Scratch for one tick, shared by all games.
const due = new Int16Array(MAX_SLOTS + 1);
export const awakeUnits = new SlotList();
export const awakeStructures = new SlotList();
export const awakeUnfinished = new SlotList();

export function wakeAt(g: Game, e: number, loop: number): void {
  if (loop < g.wake[e]) g.wake[e] = loop;
}

/** The tick before the next beat: what it does is in place when the clock reaches the beat. */
export function beforeNextBeat(g: Game): number {
  return (g.loop + 1) | (BEAT - 1);
}

export function collectAwake(g: Game): void {
  awakeUnits.count = 0;
  awakeStructures.count = 0;
  awakeUnfinished.count = 0;
  const { wake, loop } = g;
  const end = g.slotEnd[0];
  let dueCount = 0;
  // Who is due follows no pattern that a processor could predict, so this loop does without a branch.
  for (let e = 0; e < end; e++) {
    due[dueCount] = e;
    dueCount += (wake[e] - loop - 1) >>> 31;
  }
  for (let i = 0; i < dueCount; i++) {
    const e = due[i];
    wake[e] = NEVER;
    if (g.status[e] === Status.Unfinished) awakeUnfinished.push(e);
    else if (UNITS[g.type[e]].traits & Trait.Structure) awakeStructures.push(e);
    else if (g.status[e] !== Status.Free) awakeUnits.push(e);
  }
}
