import type { AbilityName, UnitName, UpgradeName } from "../catalog/ids.js";

/**
 * All that a player can do. `unit`, `building` and `target` are tags, `resource` is an index into the map's
 * resources, and positions are in cells.
 */
export type Intent =
  | { readonly kind: "move" | "attackMove"; readonly unit: number; readonly x: number; readonly y: number }
  | { readonly kind: "attack"; readonly unit: number; readonly target: number }
  | { readonly kind: "stop"; readonly unit: number }
  | { readonly kind: "gather"; readonly unit: number; readonly resource: number }
  /** The position snaps to the grid. A gas mine goes on the centre of its geyser. */
  | { readonly kind: "build"; readonly unit: number; readonly type: UnitName; readonly x: number; readonly y: number }
  | { readonly kind: "train" | "morph" | "addOn"; readonly building: number; readonly type: UnitName }
  | { readonly kind: "research"; readonly building: number; readonly type: UpgradeName }
  | {
      readonly kind: "warpIn";
      readonly building: number;
      readonly type: UnitName;
      readonly x: number;
      readonly y: number;
    }
  /** Cancels an unfinished building, or else an order in its queue: the last, unless `position` says which. */
  | { readonly kind: "cancel"; readonly building: number; readonly position?: number }
  | {
      readonly kind: "cast";
      readonly unit: number;
      readonly ability: AbilityName;
      readonly target?: number;
      readonly x?: number;
      readonly y?: number;
    };

/** An order that a scenario gives a unit past the validator, in the simulation's own units. */
export interface Directive {
  readonly kind: "directive";
  readonly unit: number;
  readonly order: number;
  readonly target: number;
  readonly x: number;
  readonly y: number;
}
