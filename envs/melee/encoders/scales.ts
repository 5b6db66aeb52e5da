/** How amounts are brought into the range from 0 to 1. */

import { Trait } from "../../../src/catalog/kinds.js";
import type { UnitType } from "../../../src/catalog/units.js";
import { LOOPS_PER_SECOND } from "../../../src/core/fixed.js";

export const MINUTE = 60 * LOOPS_PER_SECOND;

/** Maps 0..∞ to 0..1, with `half` at 0.5. Small amounts stay distinct, and large ones never clip. */
export function squash(amount: number, half: number): number {
  return amount / (amount + half);
}

/** 0 for now, towards 1 for long ago, and 1 for never. */
export function age(loops: number): number {
  return loops > 1000 * MINUTE ? 1 : squash(loops, MINUTE);
}

export function halfCount(type: UnitType): number {
  return type.traits & Trait.Worker ? 30 : type.footprint ? 2 : 6;
}
