/**
 * The simulation's units. Everything in it is an integer, so a game plays out the same on every machine.
 * `Math.sqrt` and division are allowed: IEEE 754 fixes their results exactly.
 */

/** Positions and distances count in 1/4096 of a cell. */
export const CELL = 4096;
export const CELL_SHIFT = 12;
export const HALF_CELL = 2048;
/** Health, shields and energy count in 1/256 of a point. */
export const POINT = 256;
/** Game loops in a real second at Faster speed. */
export const LOOPS_PER_SECOND = 22.4;
/** Game loops in a second at Normal speed, which is what the game's data files count in. */
export const LOOPS_PER_NORMAL_SECOND = 16;
/** A loop that never comes. */
export const NEVER = 0x3fffffff;
/** Weapon cooldowns count in 1/256 of a loop, so that their fractions add up. */
export const SUBLOOPS = 256;
/** Angles count in 1/65536 of a turn. */
export const FULL_TURN = 65536;
/** In place of a slot, a type or any other index. */
export const NONE = -1;

export function cells(count: number): number {
  return Math.round(count * CELL);
}

export function points(count: number): number {
  return Math.round(count * POINT);
}

export function normalSeconds(count: number): number {
  return Math.round(count * LOOPS_PER_NORMAL_SECOND);
}

export function speedPerLoop(cellsPerNormalSecond: number): number {
  return cells(cellsPerNormalSecond / LOOPS_PER_NORMAL_SECOND);
}

export function length(dx: number, dy: number): number {
  return Math.sqrt(dx * dx + dy * dy) | 0;
}

export function within(dx: number, dy: number, reach: number): boolean {
  return dx * dx + dy * dy <= reach * reach;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}
