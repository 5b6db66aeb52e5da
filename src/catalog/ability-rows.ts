/** The shape of the tables of abilities, buffs and areas. Figures are in the units of `rows.ts`. */
import type { Accepts, Aim, Attribute, Condition, Needs, Timing, Trigger } from "./kinds.js";

type AttributeName = keyof typeof Attribute;
type ConditionName = keyof typeof Condition;

/** An upgrade, and what it adds to a figure. */
export type Upgraded = readonly [string, number];

export interface TargetsRow {
  readonly accepts: readonly (keyof typeof Accepts)[];
  readonly requires?: readonly AttributeName[];
  readonly requiresOneOf?: readonly AttributeName[];
  readonly excludes?: readonly AttributeName[];
  readonly needs?: readonly (keyof typeof Needs)[];
  readonly family?: string;
  /** A buff, and conditions, that make their bearer immune. */
  readonly without?: string;
  readonly unless?: readonly ConditionName[];
}

/** An effect acts on the target, or with `onCaster`, on the caster. An ability that aims at no unit targets its caster. */
export type EffectRow = { readonly onCaster?: boolean } & (
  | {
      /** It ignores armour. */
      readonly kind: "damage";
      readonly amount: number;
      readonly bonus?: readonly [AttributeName, number];
      readonly upgradedBonus?: Upgraded;
      readonly shieldBonus?: number;
      /** The share of the target's energy that is added. */
      readonly energyShare?: number;
      /** In an area, it reaches only this far from the centre. */
      readonly range?: number;
    }
  | { readonly kind: "buff" | "removeBuff"; readonly buff: string }
  | { readonly kind: "area"; readonly area: string }
  | {
      /** At the aim, or at the caster and bound for the aim. A building needs a site that the player sees. */
      readonly kind: "spawn";
      readonly unit: string;
      /** One if left out. */
      readonly count?: number;
      /** How long it is unfinished. */
      readonly loops?: number;
      readonly lifetime?: number;
      /** The most that the caster may have. */
      readonly limit?: number;
      /** A buff that it starts with. */
      readonly buff?: string;
      readonly isPaid?: boolean;
      readonly isHallucination?: boolean;
    }
  /** `dismiss` removes those that the caster spawned, `train` queues one, and `expend` uses up any of the player's. */
  | { readonly kind: "dismiss" | "train" | "expend"; readonly unit: string }
  /** A change of mode, at no cost. It must be its ability's only effect. */
  | { readonly kind: "morph"; readonly unit: string; readonly loops: number; readonly upgradedLoops?: Upgraded }
  /** The caster comes down at the aim as this type, at once, and keeps its order. */
  | { readonly kind: "become"; readonly unit: string }
  /** A point past `range` stands for the farthest one in that direction. */
  | { readonly kind: "teleport"; readonly range: number }
  /** Throws a ground unit that is not massive this far from the area's centre. */
  | { readonly kind: "push"; readonly range: number }
  /** The target comes to the caster, and boards it from this far. */
  | { readonly kind: "load"; readonly range: number }
  /** The target is the caster's for as long as that channels within `range` of it. */
  | { readonly kind: "control"; readonly range: number }
  /** `amount` is for each second. */
  | { readonly kind: "restoreHealth" | "restoreShields"; readonly amount: number; readonly perEnergy: number }
  /** A caster must have the energy that it loses, and room for what it gains. */
  | { readonly kind: "heal" | "energy" | "addSupply"; readonly amount: number }
  /** The caster goes, and this share of its price comes back. */
  | { readonly kind: "salvage"; readonly share: number }
  /** The caster and a target with the same ability become one unit. */
  | { readonly kind: "merge"; readonly unit: string; readonly loops: number }
  /** The caster boards the target; all its passengers leave; one of them leaves. */
  | { readonly kind: "enter" | "unload" | "unloadNext" }
  /** The target leaves its burrow or its zone; it is moved to the caster; the caster is moved to it. */
  | { readonly kind: "surface" | "pull" | "join" }
  /** `explode` kills the target, and `expire` ends a spawned unit's time. */
  | { readonly kind: "repair" | "explode" | "expire" }
);

export interface AbilityRow {
  /** Blizzard's id, where the game has it as an ability. */
  readonly gameId?: number;
  /** A name that orders whichever ability of the caster's has it: `Transform` sieges and unsieges. */
  readonly general?: string;
  readonly aim: keyof typeof Aim;
  /** `instant` if left out. */
  readonly timing?: keyof typeof Timing;
  readonly targets?: TargetsRow;
  /** An upgrade, or else a building, that it needs. */
  readonly research?: string;
  readonly requires?: string;
  readonly energy?: number;
  readonly health?: number;
  /** `Infinity` reaches the whole map. */
  readonly range?: number;
  readonly upgradedRange?: Upgraded;
  /** With `Infinity` it is cast once. */
  readonly cooldown?: number;
  readonly upgradedCooldown?: Upgraded;
  /** The wait after a morph gives the caster this ability. */
  readonly firstCooldown?: number;
  /** All of a player's casters wait together. */
  readonly sharesCooldown?: boolean;
  /** Whether a passenger may use it. */
  readonly worksInside?: boolean;
  /** A player can switch it, unless the trigger is `hit`, `death` or `charged`, or it `isPassive`. */
  readonly autocast?: {
    readonly when: keyof typeof Trigger;
    readonly startsOff?: boolean;
    readonly isPassive?: boolean;
    /** How near, and how far, a target may be. The farthest is by default the ability's range. */
    readonly minRange?: number;
    readonly range?: number;
    /** The energy that the caster waits for before it takes a new target. */
    readonly energy?: number;
  };
  readonly effects: readonly EffectRow[];
}

/** Factors are 1 if left out. */
export interface BuffRow {
  /** Left out for a buff that only keeps time, and that a player is not shown. */
  readonly gameId?: number;
  /** It may be `Infinity`. */
  readonly duration: number;
  /** Another of the same adds its duration. Otherwise the buff starts anew. */
  readonly stacks?: boolean;
  readonly isHarmful?: boolean;
  readonly speedFactor?: number;
  readonly attackRateFactor?: number;
  /** Of a building's queue. A multiple of 0.5. */
  readonly workRateFactor?: number;
  readonly armor?: number;
  readonly shieldArmor?: number;
  /** What it adds to its bearer's shots. */
  readonly bonus?: readonly [AttributeName, number];
  /** The damage that it takes in place of its bearer. */
  readonly absorbs?: number;
  /** A melee hit that comes with the bearer's next attack, which ends the buff. */
  readonly nextAttackDamage?: number;
  /** The conditions that it gives, and those of the bearer's type that it takes away. */
  readonly conditions?: readonly ConditionName[];
  readonly suspends?: readonly ConditionName[];
  /** Its effects act after each period, with the bearer as their caster. It ends if one of them is refused. */
  readonly period?: number;
  readonly effects?: readonly EffectRow[];
  /** These act if it runs its full time. */
  readonly atEnd?: readonly EffectRow[];
  /**
   * Its effects target the other party of the cast, and it ends when that is gone. With a finite range it also ends
   * when that is farther off or out of sight, or when the bearer can no longer cast.
   */
  readonly linkRange?: number;
  /** A hit on its bearer ends it. */
  readonly endsWhenHurt?: boolean;
  /** The energy that comes back if it is cut short. */
  readonly refund?: number;
  /** An ability whose cooldown starts anew as it ends. */
  readonly restarts?: string;
}

/** A spell on the map. One without a delay, a duration or pulses strikes once, as it is cast. */
export interface AreaRow {
  /** Blizzard's id, where the game's API lists it as an effect. */
  readonly gameId?: number;
  readonly radius: number;
  readonly upgradedRadius?: Upgraded;
  /** It appears once a missile of this speed has flown there. */
  readonly missileSpeed?: number;
  /** How long it shows before it acts. */
  readonly delay?: number;
  /** It ends if its caster stops channelling within this time. */
  readonly channel?: number;
  readonly duration?: number;
  /** In place of a duration: how often its effects strike, and the time between. */
  readonly pulses?: readonly [number, number];
  readonly targets?: TargetsRow;
  readonly effects?: readonly EffectRow[];
  /** It moves with its caster, and ends when that dies. */
  readonly followsCaster?: boolean;
  /** It moves with its target, and stays where that dies. */
  readonly followsTarget?: boolean;
  /** Taken off each ranged hit on its targets. Areas do not add up. */
  readonly rangedDamageReduction?: number;
  /** It stops ground units. A massive one breaks it, and so does an area that `breaksBlocks`. */
  readonly blocks?: boolean;
  readonly breaksBlocks?: boolean;
  /** It gives sight and detection. */
  readonly reveals?: boolean;
}

/** These check a table's rows, and keep its keys as a type. */
export const abilityRows = <Name extends string>(rows: Record<Name, AbilityRow>) => rows;
export const buffRows = <Name extends string>(rows: Record<Name, BuffRow>) => rows;
export const areaRows = <Name extends string>(rows: Record<Name, AreaRow>) => rows;
