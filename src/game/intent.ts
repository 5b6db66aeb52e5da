import type { AbilityName, UnitName, UpgradeName } from "../catalog/ids.js";
import type { Cheat } from "../engine/state/enums.js";

/**
 * All that a player can do. `unit`, `building` and `target` are tags, `resource` is an index into the map's
 * resources, and positions are in cells.
 */
export type Intent = (UnitOrder & { readonly queue?: boolean }) | Command;

/** With `queue`, one of these waits until the unit's earlier orders are done. Otherwise it replaces them. */
type UnitOrder =
  | { readonly kind: "move" | "attackMove" | "patrol"; readonly unit: number; readonly x: number; readonly y: number }
  | { readonly kind: "attack" | "follow"; readonly unit: number; readonly target: number }
  | { readonly kind: "hold" | "returnCargo"; readonly unit: number }
  | { readonly kind: "gather"; readonly unit: number; readonly resource: number }
  /** `target` is the tag of a resource, or of the player's own gas mine. */
  | { readonly kind: "gather"; readonly unit: number; readonly resource?: undefined; readonly target: number }
  /** The position snaps to the grid. A gas mine goes on the centre of its geyser. */
  | { readonly kind: "build"; readonly unit: number; readonly type: UnitName; readonly x: number; readonly y: number }
  | {
      readonly kind: "cast";
      readonly unit: number;
      readonly ability: AbilityName;
      readonly target?: number;
      readonly x?: number;
      readonly y?: number;
    };

type Command =
  | { readonly kind: "stop"; readonly unit: number }
  | { readonly kind: "autocast"; readonly unit: number; readonly ability: AbilityName; readonly on: boolean }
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
  /** To a resource, one of the player's own entities or a point. With none of them, it clears the rally point. */
  | {
      readonly kind: "rally";
      readonly building: number;
      readonly resource?: number;
      readonly target?: number;
      readonly x?: number;
      readonly y?: number;
    };

/** A change that no player could order. It costs nothing and ignores the fog. Figures are in whole points. */
export type SceneCommand =
  /** A neutral type takes no `player`. */
  | {
      readonly kind: "create";
      readonly player?: number;
      readonly type: UnitName;
      readonly x: number;
      readonly y: number;
      /** A unit stands at this very point even if others are in the way. */
      readonly overlap?: boolean;
    }
  | { readonly kind: "kill"; readonly unit: number }
  | {
      readonly kind: "set";
      readonly unit: number;
      readonly health?: number;
      readonly shields?: number;
      readonly energy?: number;
    }
  | { readonly kind: "cheat"; readonly player: number; readonly cheat: keyof typeof Cheat; readonly on: boolean }
  | { readonly kind: "grantUpgrade"; readonly player: number; readonly type: UpgradeName }
  | { readonly kind: "grantResources"; readonly player: number; readonly minerals?: number; readonly gas?: number };
