/** How amounts are brought into the range from 0 to 1. */

import { Trait } from "../../../src/catalog/kinds.js";
import type { UnitType } from "../../../src/catalog/units.js";
import { LOOPS_PER_SECOND } from "../../../src/core/fixed.js";

export const MINUTE = 60 * LOOPS_PER_SECOND;

/** The amount at which each field reads 0.5, in resources, points, cells and loops. */
// biome-ignore format: a table reads better with several entries to a line
export const HALF = {
  time: 8 * MINUTE, minerals: 400, gas: 200, supplyFree: 8, gathered: 12_000, lost: 3000, rushDistance: 100,
  patches: 16, mineralWorkers: 30, gasWorkers: 6, mineralsLeft: 10_000, gasLeft: 4000,
  army: 2000, toObjective: 30, fight: 1000, intruders: 500, pending: 2, idle: 1,
  price: 200, life: 200, amount: 1000, weaponWait: 16, abilityWait: 112, queue: 2, ammunition: 4,
} as const;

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
