/**
 * What one unit does to another, from their rows and without upgrades. Figures are in whole points, cells and
 * Normal-speed seconds. The constants here are no game figures: they were fitted to `scripts/strength/random-fights.ts`.
 */

import { Unit, type UnitName } from "../../catalog/ids.js";
import { Plane, Trait, WeaponTrait } from "../../catalog/kinds.js";
import type { RuleSet } from "../../catalog/rules.js";
import { UNIT_COUNT, UNITS, type UnitType } from "../../catalog/units.js";
import type { Weapon } from "../../catalog/weapons.js";
import { CELL, LOOPS_PER_NORMAL_SECOND, POINT, SUBLOOPS } from "../../core/fixed.js";

/** What a row's weapons do not tell. */
interface Extras {
  /** The mode that it fights in, and what that mode's damage counts for, given the time to change. */
  readonly mode?: readonly [UnitName, number];
  /** The damage of its spells and summons in a second. */
  readonly spells?: number;
  /** What those hit, if not what its weapons hit. */
  readonly planes?: number;
  /** The points that it restores in a second. */
  readonly healing?: number;
  /** The damage that it absorbs in a fight. */
  readonly barrier?: number;
  readonly ammunition?: number;
}

const BOTH_PLANES = Plane.Ground | Plane.Air;

const EXTRAS: Partial<Record<UnitName, Extras>> = {
  SiegeTank: { mode: ["SiegeTankSieged", 0.47] },
  WidowMine: { mode: ["WidowMineBurrowed", 1.4] },
  LurkerMP: { mode: ["LurkerMPBurrowed", 0.8] },
  Liberator: { mode: ["LiberatorAG", 0.3] },
  VikingFighter: { mode: ["VikingAssault", 0.4] },
  Cyclone: { spells: 2.7 },
  VoidRay: { spells: 5 },
  Ravager: { spells: 8 },
  Disruptor: { spells: 15, planes: Plane.Ground },
  Infestor: { spells: 1, planes: BOTH_PLANES },
  Medivac: { healing: 17 },
  ShieldBattery: { healing: 29 },
  Immortal: { barrier: 150 },
  // These are guesses, since the fights have none of them.
  Carrier: { ammunition: 8 },
  SwarmHostMP: { spells: 8, planes: Plane.Ground },
  Raven: { spells: 5, planes: BOTH_PLANES },
  Viper: { spells: 5, planes: BOTH_PLANES },
};

/**
 * By rule set: what splash counts for, round a point and along a line; the share of its damage that a melee fighter
 * keeps against ranged units, and how their speed lowers that; and what each cell of a lack of range costs.
 */
const BY_RULES = {
  classic: { splash: 1, line: 0.7, melee: 0.45, kiting: 0.6, outranged: 0.05 },
  ladder: { splash: 1.3, line: 1.1, melee: 0.75, kiting: 0.055, outranged: 0.095 },
};
const OUTRANGED_IN_PLACE = 4.7;
const MOST_SPEED_RATIO = 1.5;
/** A head start counts as this many times what the target takes to close in. */
const HEAD_START_FACTOR = 2.2;
const LEAST_SPEED = 0.1;
const SHIELD_FACTOR = 1.3;
const BUILDING_FACTOR = 0.7;
const FLYER_FACTOR = 1.4;
const WORKER_FACTOR = 1.4;
/** The share of its damage that a weapon with a least range keeps against melee units. */
const MIN_RANGE_FACTOR = 0.4;
const BOUNCE_FACTOR = 2.6;
const CONE_FACTOR = 0.75;
/** Splash catches the bodies on its rim too. */
const RIM_WIDTHS = 2.9;
/** A weapon that kills its bearer counts as firing this often. */
const BURST_SECONDS = 4.4;
const SPELL_RANGE = 8;

/** A pair's figures lie together from `pairAt` on, so that they come into the cache together. */
export type MatchUps = Float32Array;

export enum Figure {
  /** The points that it takes in a second. It is 0 where the target cannot be hit. */
  Damage,
  /** How many more of the target's kind a shot hits, if they stand in a crowd. */
  Splash,
  Range,
  /** How long it fires before the target can answer. */
  HeadStart,
  Count,
}

export function pairAt(attacker: number, target: number): number {
  return (attacker * UNIT_COUNT + target) * Figure.Count;
}

export function healthOf(type: UnitType): number {
  return (type.hp + type.shields) / POINT;
}

export function healingOf(type: UnitType): number {
  return EXTRAS[type.name]?.healing ?? 0;
}

function speedOf(type: UnitType): number {
  return (type.speed * LOOPS_PER_NORMAL_SECOND) / CELL;
}

function weaponAgainst(type: UnitType, target: UnitType): Weapon | undefined {
  const mode = EXTRAS[type.name]?.mode;
  const canHit = ({ planes, traits }: Weapon) =>
    planes & target.planes && !(traits & WeaponTrait.SparesStructures && target.traits & Trait.Structure);
  return (mode && UNITS[Unit[mode[0]]].weapons.find(canHit)) ?? type.weapons.find(canHit);
}

function secondsToKill(weapon: Weapon, target: UnitType, rules: RuleSet): number {
  const hit = weapon.damage + (target.attributes & weapon.bonusAgainst ? weapon.bonus : 0);
  const onHealth = Math.max(POINT / 2, hit - (weapon.traits & WeaponTrait.IgnoresArmor ? 0 : target.armor));
  const onShields = (rules.armorCoversShields ? onHealth : Math.max(POINT / 2, hit)) + weapon.shieldBonus;
  const shields = SHIELD_FACTOR * target.shields + (EXTRAS[target.name]?.barrier ?? 0) * POINT;
  const shots = Math.max(1, (target.hp / onHealth + shields / onShields) / weapon.hits);
  if (weapon.traits & WeaponTrait.Bursts) return shots * BURST_SECONDS;
  const subloops = weapon.cooldown + (weapon.shortestDelay + weapon.longestDelay) / 2;
  return (shots * subloops) / SUBLOOPS / LOOPS_PER_NORMAL_SECOND;
}

function weaponDamage(type: UnitType, weapon: Weapon, target: UnitType, rules: RuleSet): number {
  const { mode, ammunition = 1 } = EXTRAS[type.name] ?? {};
  const fired = weapon.traits & WeaponTrait.Launches ? UNITS[type.ammunition].weapons[0] : weapon;
  let share = mode && weapon.unit !== type.id ? mode[1] : 1;
  if (type.footprint) share *= BUILDING_FACTOR;
  if (type.traits & Trait.Flying) share *= FLYER_FACTOR;
  if (weapon.minRange && target.weapon?.melee) share *= MIN_RANGE_FACTOR;
  return (share * ammunition * healthOf(target)) / secondsToKill(fired, target, rules);
}

function splashOn(weapon: Weapon, target: UnitType, rules: RuleSet): number {
  if (target.footprint) return 0;
  const width = 2 * target.radius;
  const unitsWithin = (radius: number) => (radius * (radius + RIM_WIDTHS * width)) / (width * width);
  let round = CONE_FACTOR * weapon.coneShare * unitsWithin(weapon.coneRadius);
  weapon.splash.forEach(({ radius, share }, i) => {
    round += share * (unitsWithin(radius) - unitsWithin(weapon.splash[i - 1]?.radius ?? 0));
  });
  const inLine = (weapon.beamLength / 2 + weapon.sweepPoints * weapon.sweepSpacing) / width;
  const bounces = weapon.bounces.reduce((sum, { share }) => sum + share, 0);
  return BY_RULES[rules.name].splash * round + BY_RULES[rules.name].line * inLine + BOUNCE_FACTOR * bounces;
}

/** The share of its damage that is left to a unit whose target outranges it by `lag`. */
function outrangedShare(type: UnitType, range: number, target: UnitType, lag: number, rules: RuleSet): number {
  if (type.speed === 0) return 1 / (1 + OUTRANGED_IN_PLACE * lag);
  const { outranged, melee, kiting } = BY_RULES[rules.name];
  const share = 1 / (1 + outranged * lag);
  if (range >= 1 || lag < 1 || target.speed === 0) return share;
  // The commander keeps its distance from melee fighters, though not from workers.
  if (type.traits & Trait.Worker) return share * WORKER_FACTOR;
  const ratio = Math.min(MOST_SPEED_RATIO, target.speed / type.speed);
  return (share * melee) / (1 + kiting * ratio * ratio);
}

function tabulate(rules: RuleSet): MatchUps {
  const table = new Float32Array(pairAt(UNIT_COUNT, 0));
  const forEachPair = (visit: (type: UnitType, target: UnitType, at: number) => void) => {
    for (const type of UNITS) for (const target of UNITS) visit(type, target, pairAt(type.id, target.id));
  };
  forEachPair((type, target, at) => {
    const { spells = 0, planes = 0 } = EXTRAS[type.name] ?? {};
    const weapon = weaponAgainst(type, target);
    if (!weapon && !(planes & target.planes)) return;
    table[at + Figure.Damage] = spells + (weapon ? weaponDamage(type, weapon, target, rules) : 0);
    table[at + Figure.Splash] = weapon ? splashOn(weapon, target, rules) : 0;
    table[at + Figure.Range] = weapon ? weapon.range / CELL : SPELL_RANGE;
  });
  forEachPair((type, target, at) => {
    const back = pairAt(target.id, type.id);
    if (table[at + Figure.Damage] === 0 || table[back + Figure.Damage] === 0) return;
    const lead = table[at + Figure.Range] - table[back + Figure.Range];
    if (lead < 0) table[at + Figure.Damage] *= outrangedShare(type, table[at + Figure.Range], target, -lead, rules);
    else table[at + Figure.HeadStart] = (HEAD_START_FACTOR * lead) / Math.max(LEAST_SPEED, speedOf(target));
  });
  return table;
}

const tables = new WeakMap<RuleSet, MatchUps>();

export function matchUpsFor(rules: RuleSet): MatchUps {
  const known = tables.get(rules);
  if (known) return known;
  const table = tabulate(rules);
  tables.set(rules, table);
  return table;
}
