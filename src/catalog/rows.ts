/**
 * The shape of the data tables. Figures are in the game's own units: cells, whole points, Normal-speed seconds,
 * and loops where a name says so. A figure that is left out is zero.
 */
import type { Ability, Trait, Unit, Upgrade } from "./ids.js";

export type AttributeName = "Light" | "Armored" | "Biological" | "Mechanical" | "Psionic" | "Massive" | "Structure";

export interface WeaponRow {
  readonly targets: "ground" | "air" | "any";
  /** Of each hit. */
  readonly damage: number;
  /** One if left out. */
  readonly hits?: number;
  readonly bonus?: readonly [AttributeName, number];
  /** Edge to edge. */
  readonly range: number;
  readonly minRange?: number;
  readonly cooldown: number;
  /** The wind-up: how long after an attack starts the shot leaves. */
  readonly damagePoint: number;
  /** A shot without a missile lands at once. */
  readonly missileSpeed?: number;
  /** Rings round the target, inner first, as [radius, share of the damage]. */
  readonly splash?: readonly (readonly [number, number])[];
  readonly friendlyFire?: boolean;
  /** Hits all on a line, which runs from the attacker or else across the target. */
  readonly beam?: { readonly across: boolean; readonly length: number; readonly radius: number };
  /** Fires only at units in a circle that is chosen when the unit transforms. */
  readonly zoneRadius?: number;
  /** Ignores armour, spares buildings and hits shields harder. Its owner shows while it reloads. */
  readonly mine?: { readonly shieldBonus: number; readonly splashShieldBonus: number };
}

/** Each way of making something is also the kind of the intent that orders it. */
export type Making = "train" | "build" | "addOn" | "morph" | "research";

export interface UnitRow {
  readonly id: Unit;
  /** The type that this one is a mode of. */
  readonly modeOf?: Unit;
  /** What the order costs, so a morph is net of its source. */
  readonly minerals?: number;
  readonly gas?: number;
  readonly supply?: number;
  readonly supplyProvided?: number;
  readonly buildLoops?: number;
  readonly hp: number;
  readonly shields?: number;
  readonly armor?: number;
  readonly attributes: readonly AttributeName[];
  readonly radius: number;
  readonly speed?: number;
  readonly sight: number;
  readonly detection?: number;
  /** The side of a building's square. */
  readonly footprint?: number;
  /** [start, maximum] */
  readonly energy?: readonly [number, number];
  readonly cargoSize?: number;
  readonly stimCost?: number;
  readonly traits?: readonly Trait[];
  readonly abilities?: readonly Ability[];
  readonly transform?: { readonly into: Unit; readonly loops: number };
  readonly made?: {
    readonly how: Making;
    readonly by: Unit;
    readonly requires?: Unit;
    readonly techLab?: boolean;
    readonly research?: Upgrade;
  };
  /** Loops that a Warp Gate rests after warping this unit in. */
  readonly warpCooldown?: number;
  readonly weapon?: WeaponRow;
}

/** What an upgrade adds to each of `units`. */
export interface UpgradeEffect {
  readonly units: readonly Unit[];
  readonly damage?: number;
  readonly bonus?: number;
  readonly armor?: number;
  readonly shieldArmor?: number;
  readonly range?: number;
  readonly speed?: number;
  readonly hp?: number;
  readonly attackRate?: number;
}

export interface UpgradeRow {
  readonly id: Upgrade;
  readonly minerals: number;
  readonly gas: number;
  readonly researchLoops: number;
  readonly at: Unit;
  readonly after?: Upgrade;
  readonly requires?: Unit;
  readonly effects?: readonly UpgradeEffect[];
}
