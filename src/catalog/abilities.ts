/** Figures of spells and other abilities, in simulation units. docs/figures.md gives the source of each. */
import { cells, NEVER, normalSeconds, points } from "../core/fixed.js";
import { Ability, type AbilityName, Upgrade } from "./ids.js";

export interface AbilityType {
  readonly id: Ability;
  readonly name: AbilityName;
  /** An `automatic` ability takes no order. */
  readonly aim: "automatic" | "self" | "point" | "unit";
  readonly research: Upgrade | undefined;
  readonly energy: number;
  readonly range: number;
  readonly radius: number;
  readonly duration: number;
  readonly cooldown: number;
}

interface AbilityRow {
  readonly aim: AbilityType["aim"];
  readonly research?: Upgrade;
  readonly energy?: number;
  /** `Infinity` reaches the whole map. */
  readonly range?: number;
  readonly radius?: number;
  readonly duration?: number;
  readonly cooldown?: number;
}

const ROWS: Readonly<Record<AbilityName, AbilityRow>> = {
  Charge: { aim: "automatic", research: Upgrade.Charge, range: 4, duration: 3.5, cooldown: 10 },
  Blink: { aim: "point", research: Upgrade.BlinkTech, range: 8, cooldown: 10 },
  Shade: { aim: "point", range: Infinity, duration: 10, cooldown: 16 },
  CancelShade: { aim: "self" },
  GuardianShield: { aim: "self", energy: 75, radius: 4.5, duration: 15, cooldown: 15.2 },
  ForceField: { aim: "point", energy: 50, range: 9, radius: 1.7, duration: 15 },
  Storm: { aim: "point", research: Upgrade.PsiStormTech, energy: 75, range: 9, radius: 1.5, duration: 4, cooldown: 2 },
  MergeArchon: { aim: "unit", range: 0.25, duration: 12 },
  Barrier: { aim: "automatic", duration: 3, cooldown: 45 },
  RestoreShields: { aim: "automatic", range: 6 },
  ChronoBoost: { aim: "unit", energy: 50, range: Infinity, duration: 28 },
  Stim: { aim: "self", research: Upgrade.Stimpack, duration: 15, cooldown: 1 },
  ConcussiveShells: { aim: "automatic", research: Upgrade.PunisherGrenades, duration: 1.5 },
  /** The point and the range matter only to a Liberator, which aims its zone with them. */
  Transform: { aim: "self", range: 5 },
  Heal: { aim: "automatic", range: 4 },
  Repair: { aim: "unit", range: 0.25 },
  EnterBunker: { aim: "unit", range: 0.25 },
  Unload: { aim: "self" },
  CallMule: { aim: "point", energy: 50, range: Infinity, duration: 90 },
  Scan: { aim: "point", energy: 50, range: Infinity, radius: 13, duration: 12.2775 },
};

export const ABILITIES: readonly AbilityType[] = (Object.keys(ROWS) as AbilityName[])
  .map((name) => ({
    id: Ability[name],
    name,
    aim: ROWS[name].aim,
    research: ROWS[name].research,
    energy: points(ROWS[name].energy ?? 0),
    range: Math.min(NEVER, cells(ROWS[name].range ?? 0)),
    radius: cells(ROWS[name].radius ?? 0),
    duration: normalSeconds(ROWS[name].duration ?? 0),
    cooldown: normalSeconds(ROWS[name].cooldown ?? 0),
  }))
  .sort((a, b) => a.id - b.id);

export const ABILITY_BY_NAME: ReadonlyMap<string, AbilityType> = new Map(ABILITIES.map((each) => [each.name, each]));

export const CHARGE_MIN_RANGE = cells(0.6);
export const CHARGE_SPEED_FACTOR = 2.2;
export const CHARGE_DAMAGE = points(8);
export const STIM_FACTOR = 1.5;
export const CONCUSSIVE_SPEED_FACTOR = 0.5;
export const GUARDIAN_SHIELD_REDUCTION = points(2);
export const STORM_DAMAGE = points(10);
export const STORM_PULSES = 8;
export const STORM_PERIOD = normalSeconds(0.5712);
export const BARRIER_CAPACITY = points(100);
export const HEAL_PER_LOOP = points(9 / 16);
export const HEAL_PER_ENERGY = 3;
export const RESTORE_PER_LOOP = points(36 / 16);
export const RESTORE_PER_ENERGY = 3;
/** A full repair takes the build time and costs this share of the price. */
export const REPAIR_COST_SHARE = 0.25;
export const BUNKER_CAPACITY = 4;
export const BUNKER_RANGE_BONUS = cells(1);
/** With the 90 seconds that it then lives, this gives the 1,508 loops that replays show. */
export const MULE_DROP_LOOPS = 68;
export const POWER_RADIUS = cells(6.5);
export const FAST_WARP_IN_LOOPS = 81;
export const SLOW_WARP_IN_LOOPS = 256;
export const ENERGY_PER_LOOP = points(0.5625 / 16);
export const SHIELDS_PER_LOOP = points(2 / 16);
export const SHIELD_REGENERATION_DELAY = normalSeconds(10);
export const BURN_PER_LOOP = points(3 / 16);
