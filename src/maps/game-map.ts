import type { NEUTRAL_UNITS } from "../catalog/neutral/units.js";
import type { UnitRow } from "../catalog/rows.js";

/** The fixed ground of a game. Coordinates are in cells, with (0, 0) the bottom-left corner of the first cell. */
export interface GameMap {
  readonly name: string;
  readonly width: number;
  readonly height: number;
  /** `Ground` of each cell, at `y * width + x`, without resources, buildings or `neutrals`. The outermost cells are `Blocked`. */
  readonly ground: Uint8Array;
  /** Cliff level of each cell, from 0. A ground unit sees no cell above its own level. */
  readonly level: Uint8Array;
  readonly resources: readonly Resource[];
  readonly bases: readonly Base[];
  /** The index in `bases` of each seat's main. */
  readonly starts: readonly number[];
  /** If the map has more starts than seats: how many. They are the first bases. */
  readonly startCount?: number;
  readonly neutrals?: readonly Neutral[];
  /** The cells that ground units do not see into or past. */
  readonly sightBlockers?: readonly number[];
  /** The circles of inhibitors, in which all units are slower. */
  readonly slowZones?: readonly { readonly x: number; readonly y: number; readonly radius: number }[];
}

export type NeutralName = keyof typeof NEUTRAL_UNITS;
export type Outline = NonNullable<UnitRow["outline"]>;

/** A rock or a tower, centred on (x, y). */
export interface Neutral {
  readonly type: NeutralName;
  readonly x: number;
  readonly y: number;
}

export enum Ground {
  Blocked = 0,
  /** Ramps and other ground that takes no building. */
  Walkable = 1,
  Buildable = 2,
}

/** A mineral patch covers 2×1 cells and a geyser 3×3, around (x, y). */
export interface Resource {
  readonly kind: "minerals" | "gas";
  readonly x: number;
  readonly y: number;
  readonly amount: number;
  readonly isRich?: boolean;
}

/** The place for a 5×5 town hall, centred on (x, y), and the resources that it serves. */
export interface Base {
  readonly x: number;
  readonly y: number;
  /** Indices into `GameMap.resources`. */
  readonly resources: readonly number[];
  /** As a game starts, no worker can walk there and build: it is on an island, or behind or under something. */
  readonly isObstructed?: boolean;
}

export const MAX_MAP_SIDE = 256;

/** The bases where a player could have started, for all that its enemy knows. */
export function possibleStarts({ starts, startCount }: GameMap): readonly number[] {
  return startCount ? Array.from({ length: startCount }, (_, base) => base) : starts;
}

/**
 * Whether a town hall centred on (x, y) keeps the retail game's distance from a resource:
 * three cells between the footprints, less at the corners.
 */
export function hallClearsResource(x: number, y: number, resource: Resource): boolean {
  const isGas = resource.kind === "gas";
  const gapX = Math.abs(resource.x - x) - 2.5 - (isGas ? 1.5 : 1);
  const gapY = Math.abs(resource.y - y) - 2.5 - (isGas ? 1.5 : 0.5);
  return gapX >= 3 || gapY >= 3 || (gapX >= 2 && gapY >= 2);
}
