import type { UnitName, UpgradeName } from "../../../src/catalog/ids.js";
import { CELL } from "../../../src/core/fixed.js";

/** The side of the map, in cells. */
export const FIELD_SIDE = 32;
/** The middle of the map along either axis, as a position. */
export const FIELD_CENTRE = (FIELD_SIDE / 2) * CELL;
export const MAX_ARMY = 64;

/** The walkable cells of each terrain: from the first number up to, but without, the second. */
export const TERRAINS = {
  lane: { x: [2, 30], y: [8, 24] },
  open: { x: [2, 30], y: [2, 30] },
} as const;

/** A unit, and where it starts, in cells. Units that share a place stand round it, the first in the middle. */
export interface Placement {
  readonly type: UnitName;
  readonly x: number;
  readonly y: number;
}

/** What holds for one side in every episode. It decides the spaces. */
export interface Side {
  readonly size: number;
  /** Every type that the side can have. */
  readonly types: readonly UnitName[];
  readonly upgrades?: readonly UpgradeName[];
}

interface Armies {
  readonly allies: readonly Placement[];
  readonly enemies: readonly Placement[];
}

/** A fight of `Micro-v0`. */
export interface Scenario {
  readonly allies: Side;
  readonly enemies: Side;
  readonly stepLimit: number;
  readonly terrain: keyof typeof TERRAINS;
  /** One episode's armies. `random` is uniform in [0, 1), and follows from the episode's seed. */
  draw(random: () => number): Armies;
}
