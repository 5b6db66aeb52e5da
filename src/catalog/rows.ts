/**
 * The shape of the data tables. Figures are in the game's own units: cells, whole points, degrees, Normal-speed seconds,
 * and loops where a name says so. A figure that is left out is zero. Rows name each other, and a name that matches no
 * row is an error as the catalog loads.
 */
import type { AbilityRow, AreaRow, BuffRow } from "./ability-rows.js";
import type { Attribute, Condition, Making, Trait, WeaponTrait } from "./kinds.js";

export type AttributeName = keyof typeof Attribute;
export type ConditionName = keyof typeof Condition;
/** Each way of making something is also the kind of the intent that orders it. */
export type MakingName = Exclude<keyof typeof Making, "none">;

export interface WeaponRow {
  readonly targets: "ground" | "air" | "any";
  /** Of each hit. */
  readonly damage: number;
  /** One if left out. */
  readonly hits?: number;
  readonly bonus?: readonly [AttributeName, number];
  /** Further damage to shields alone: [on the target, in the splash]. */
  readonly shieldBonus?: readonly [number, number];
  /** The upgrade line, such as `ProtossGroundWeapons`, and what each level adds to the damage and to the bonus. */
  readonly upgrade?: readonly [string, number, number?];
  /** Edge to edge. */
  readonly range: number;
  readonly minRange?: number;
  readonly cooldown: number;
  /** The least and the most that is added to each cooldown at random. By default the game's, -0.0625 to 0.125. */
  readonly randomDelay?: readonly [number, number];
  /** The wind-up: how long after an attack starts the shot leaves. */
  readonly damagePoint: number;
  /** How long after a shot the unit stays put, unless it is given an order. By default 0.5. */
  readonly backswing?: number;
  /** How far past the range a target may get during an attack and still be hit. By default 1. */
  readonly rangeSlop?: number;
  /** The time between its two hits. A new order cancels the second. */
  readonly secondHitDelay?: number;
  /** A shot without a missile lands at once. */
  readonly missileSpeed?: number;
  /** Rings round the target, inner first, as [radius, share of the damage]. */
  readonly splash?: readonly (readonly [number, number])[];
  /** Hits all enemies on a line that runs from the attacker. */
  readonly beam?: { readonly length: number; readonly radius: number };
  /** Each hit is a beam that visits points across the target, and hurts `delay` after it passes. */
  readonly sweep?: {
    readonly points: number;
    readonly spacing: number;
    readonly radius: number;
    readonly period: number;
    readonly delay: number;
  };
  /** Other enemies before the attacker, within `radius` of its edge and an arc of so many degrees, take a share. */
  readonly cone?: { readonly radius: number; readonly arc: number; readonly share: number };
  /** The shot goes on to the nearest enemy within `range` that it has not hit, once for each share of the damage. */
  readonly bounces?: { readonly range: number; readonly shares: readonly number[] };
  /** Fires only at units in a circle that is chosen as the unit changes mode. */
  readonly zoneRadius?: number;
  readonly traits?: readonly (keyof typeof WeaponTrait)[];
}

export interface UnitRow {
  /** Blizzard's id, as in the game's API and replays. */
  readonly gameId: number;
  /** The type that it counts as: a sieged Tank is a Tank, and an Orbital Command a Command Center. */
  readonly family?: string;
  /** What the order costs, so a morph's price and supply are net of its source's. */
  readonly minerals?: number;
  readonly gas?: number;
  /** A multiple of 0.5. */
  readonly supply?: number;
  readonly supplyProvided?: number;
  readonly buildLoops?: number;
  readonly hp: number;
  /** Health that it regains in a second. */
  readonly regeneration?: number;
  /** How long after a hit its health starts to come back. */
  readonly regenerationDelay?: number;
  readonly shields?: number;
  readonly armor?: number;
  /** The upgrade line, such as `ProtossGroundArmors`, whose levels each add 1 armour. */
  readonly armorUpgrade?: string;
  readonly attributes: readonly AttributeName[];
  readonly radius: number;
  readonly speed?: number;
  /** How near its centre comes to a wall. */
  readonly innerRadius?: number;
  /** Without these it reaches its speed, and it or its turret faces its target, at once. */
  readonly acceleration?: number;
  readonly turnRate?: number;
  readonly creepSpeedFactor?: number;
  /** Creep covers `start` as it is finished, and then grows by a cell in each `period`. */
  readonly creep?: { readonly radius: number; readonly start: number; readonly period: number };
  /** Of a `PowerSource` that is a unit. Warp-ins in its field are fast. */
  readonly powerRadius?: number;
  /** Its owner learns where enemies are within this range, but not what they are. */
  readonly radar?: number;
  readonly sight: number;
  readonly detection?: number;
  /** The side of a building's square. */
  readonly footprint?: number;
  /** The cells of a neutral thing that is no square. Each cut also comes off the opposite corner. */
  readonly outline?: readonly [width: number, height: number, topLeftCut: number, topRightCut: number];
  /** [start, maximum] */
  readonly energy?: readonly [number, number];
  /** The places that it takes as a passenger, and those that it has for others. */
  readonly cargoSize?: number;
  readonly cargoCapacity?: number;
  /** What it adds to its passengers' range. */
  readonly passengerRange?: number;
  readonly traits?: readonly (keyof typeof Trait)[];
  readonly conditions?: readonly ConditionName[];
  readonly abilities?: readonly string[];
  /** The ammunition that it comes with, and how much. */
  readonly startsWith?: readonly [string, number];
  /** What an add-on becomes when its building flies off. */
  readonly detached?: string;
  readonly made?: {
    readonly how: Exclude<MakingName, "research">;
    readonly by: string;
    readonly requires?: string;
    readonly techLab?: boolean;
    readonly research?: string;
    /** What a morphing unit is meanwhile, such as an egg. That row has the price and supply of the source. */
    readonly via?: string;
    /** How many one morph gives. The row's price and supply are for each. */
    readonly count?: number;
    /** The most that a player may have, or of ammunition, each maker. */
    readonly limit?: number;
  };
  /** Loops that a Warp Gate rests after warping this unit in. */
  readonly warpCooldown?: number;
  /** It uses the first that can hit its target. They share one cooldown. */
  readonly weapons?: readonly WeaponRow[];
}

/** What an upgrade adds to each of `units`. `range` and `attackRate` apply to all their weapons. */
export interface UpgradeEffect {
  readonly units: readonly string[];
  readonly armor?: number;
  readonly speed?: number;
  readonly hp?: number;
  readonly range?: number;
  readonly attackRate?: number;
  /** To their weapons' bonus damage. */
  readonly bonus?: number;
  readonly startEnergy?: number;
  readonly cargoCapacity?: number;
  readonly creepSpeedFactor?: number;
  readonly acceleration?: number;
  /** A type without a speed of its own moves only with this. */
  readonly letsMove?: boolean;
  /** They no longer uncloak to reload. */
  readonly staysCloaked?: boolean;
}

/** A name that ends in `Level1` to `Level3` is of an upgrade line, whose effects are in the rows of the units. */
export interface UpgradeRow {
  readonly gameId?: number;
  readonly minerals: number;
  readonly gas: number;
  readonly researchLoops: number;
  readonly at: string;
  readonly after?: string;
  readonly requires?: string;
  readonly effects?: readonly UpgradeEffect[];
}

/** The rows of one race, or of no race. */
export interface Rows {
  readonly units: Readonly<Record<string, UnitRow>>;
  readonly upgrades?: Readonly<Record<string, UpgradeRow>>;
  readonly abilities?: Readonly<Record<string, AbilityRow>>;
  readonly buffs?: Readonly<Record<string, BuffRow>>;
  readonly areas?: Readonly<Record<string, AreaRow>>;
}

export interface RaceRow extends Rows {
  /** A race without these four has no economy, and so appears only in fights. */
  readonly worker?: string;
  readonly townHall?: string;
  readonly supply?: string;
  readonly gasMine?: string;
  /** The traits of all its buildings, and of all that its workers build. */
  readonly buildingTraits?: UnitRow["traits"];
  readonly builtTraits?: UnitRow["traits"];
  /** The upgrade line whose levels each add 1 shield armour to all that it has. */
  readonly shieldUpgrade?: string;
}

/** These check a table's rows, and keep its keys as a type. */
export const unitRows = <Name extends string>(rows: Record<Name, UnitRow>) => rows;
export const upgradeRows = <Name extends string>(rows: Record<Name, UpgradeRow>) => rows;
