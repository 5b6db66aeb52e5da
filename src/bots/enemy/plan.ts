/** One game's plan: a build order cut to a level's limits, with timings that vary by seed. */

import { MAX_SUPPLY } from "../../catalog/figures.js";
import { type RaceName, Unit, type UnitName } from "../../catalog/ids.js";
import { Trait } from "../../catalog/kinds.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import { UNITS } from "../../catalog/units.js";
import { NONE } from "../../core/fixed.js";
import type { RandomStream } from "../../core/random.js";
import { Command } from "../commander/actions.js";
import { hatches, TRAINS_FIGHTERS } from "../commander/roles.js";
import type { Version } from "../version.js";
import { type AttackRule, type AttackStrategy, strategyOf } from "./attack-strategy.js";
import { type BuildOrder, buildingsFor, productNamed } from "./build-order.js";
import { CUSTOM } from "./config.js";
import { FIGHTER_WEIGHTS, OPENINGS } from "./one-base-responses.js";
import type { Profile } from "./profile.js";
import { RESPONSES } from "./responses.js";

export interface Goal {
  readonly supply: number;
  readonly product: Product;
  /** How many there should be in all. */
  readonly count: number;
}

/** Each share is of the army's count, and spare minerals go to the first type. */
export type Army = readonly { readonly product: Product; readonly share: number }[];

export interface Fighter {
  readonly product: Product;
  readonly weight: number;
  /** The buildings that it takes. */
  readonly needs: readonly Goal[];
}

/** The first three are those of `one-base-responses.ts`. Without `fighters`, it keeps to its build against one base too. */
export interface Reading {
  readonly opening: readonly Goal[];
  readonly rush: readonly Goal[];
  readonly fighters: readonly Fighter[];
  /** For the minerals that are left over. */
  readonly armyWithoutGas: Army;
  readonly precaution: readonly Goal[];
  /** From this loop on it expands as its bases fill, whatever its build says. */
  readonly expandsFrom: number;
}

export interface BotPlan {
  readonly build: string;
  readonly profile: Profile;
  readonly goals: readonly Goal[];
  /** What comes before its goals while the enemy's army seems stronger. */
  readonly emergency: readonly Goal[];
  /** The same, once it fears cloaked units, and once it knows of an air force. */
  readonly againstCloak: readonly Goal[];
  readonly againstAir: readonly Goal[];
  /** With `read`, in place of `emergency`. By the enemy's race. */
  readonly readings: Readonly<Record<RaceName, Reading>> | undefined;
  /** With `counter`: the types that may join its army, each with what it takes. */
  readonly counters: ReadonlyMap<Product, readonly Goal[]>;
  readonly army: Army;
  readonly armyAgainstAir: Army;
  /** Fighters come before the next step while they are worth less than this share of all that was gathered. */
  readonly armyShare: number;
  /** The fighters with which its first attack sets out, unless `attack` starts one sooner. */
  readonly firstAttack: number;
  /** Between attacks it takes the first of these stances for which it has the units. */
  readonly raids: readonly Command[];
  readonly attack: AttackStrategy;
  /** Whether the user gave the attack, so that nothing else may start one. */
  readonly attackIsExact: boolean;
}

/** How far a seed moves the attack, the army's shares and the steps' supply. */
const ATTACK_SPREAD = 0.25;
const SHARE_SPREAD = 0.25;
const STEP_SPREAD = 0.08;
const RAIDS = { harass: Command.Harass, drop: Command.Drop };
const RUSH_BUILD_LOOPS = 4000;
/** A rush keeps its steps up to this supply, whatever the enemy does. */
const RUSH_OPENING_SUPPLY = 16;
const USUAL_ARMY_SHARE = 0.3;
const ANTI_AIR_SHARE = 0.25;
const WORKERS_PER_GAS_MINE = { v0: 11, v1: 9 };
/** A Hatchery counts as this many of a level's producers. */
const PRODUCERS_PER_HATCHERY = 3;

/** The buildings whose `tech` does not follow from their price. */
const TECH_OF: Partial<Record<Product["name"], number>> = {
  SpawningPool: 1,
  EngineeringBay: 3,
  Forge: 3,
  EvolutionChamber: 3,
  Hive: 4,
};

/** The `tech` that a level needs for it. */
function techOf(product: Product): number {
  const fixed = TECH_OF[product.name];
  if (fixed) return fixed;
  if (product.how === "research") return /Level[23]$/.test(product.name) ? 4 : 3;
  if (product.id === Unit.Archon) return techOf(PRODUCTS[Unit.HighTemplar]);
  const { traits, footprint } = UNITS[product.id];
  const needs = product.requires === NONE ? 1 : techOf(PRODUCTS[product.requires]);
  if (!footprint)
    return Math.max(needs, hatches(product) ? 1 : techOf(PRODUCTS[product.maker]), product.gas > 0 ? 2 : 1);
  if (product.how === "addOn") return Math.max(2, techOf(PRODUCTS[product.maker]));
  if (product.gas > 0) return Math.max(3, needs);
  const isBasic =
    TRAINS_FIGHTERS.includes(product.id) || traits & Trait.TownHall || UNITS[product.id].supplyProvided > 0;
  return Math.max(needs, isBasic ? 1 : 2);
}

function limitOf({ id, how }: Product, profile: Profile, version: Version): number {
  if (id === Unit.Queen) return profile.maxBases + (profile.skills.includes("read") ? 3 : 1);
  return how === "build" && UNITS[id].traits & Trait.GasMine
    ? Math.floor(profile.maxWorkers / WORKERS_PER_GAS_MINE[version])
    : Infinity;
}

function withinLimits(
  steps: BuildOrder["steps"],
  profile: Profile,
  version: Version,
  vary: (value: number) => number,
): Goal[] {
  const counts = new Map<Product, number>();
  let producers = 0;
  return steps.flatMap(([supply, name]) => {
    const product = productNamed(name);
    const { traits } = product.how === "research" ? { traits: 0 } : UNITS[product.id];
    const isHall = product.how === "build" && (traits & Trait.TownHall) !== 0;
    const count = (counts.get(product) ?? (isHall ? 1 : 0)) + product.count;
    const limit = isHall ? profile.maxBases : limitOf(product, profile, version);
    if (techOf(product) > profile.tech || count > limit) return [];
    if (product.id === Unit.OrbitalCommand && !profile.skills.includes("boosts")) return [];
    if (TRAINS_FIGHTERS.includes(product.id) && ++producers > profile.maxProducers) return [];
    counts.set(product, count);
    return [{ supply: Math.round(vary(supply)), product, count }];
  });
}

function allAtOnce(names: readonly Product["name"][], profile: Profile, version: Version): Goal[] {
  const steps = names.map((name): BuildOrder["steps"][number] => [0, name]);
  return withinLimits(steps, profile, version, Number);
}

/** Money left over goes to more of the build's first producer, where the limits have cut its others out. */
function spareProducers({ steps }: BuildOrder, profile: Profile): BuildOrder["steps"] {
  const first = steps.find(([, name]) => TRAINS_FIGHTERS.includes(productNamed(name).id));
  return first ? Array.from({ length: profile.maxProducers }, () => [MAX_SUPPLY, first[1]]) : [];
}

/** The Zerg's go to Hatcheries, for their larvae. */
function spareHatcheries({ race }: BuildOrder, { maxProducers }: Profile): Goal[] {
  const count = Math.ceil(maxProducers / PRODUCERS_PER_HATCHERY);
  return race === "zerg" ? [{ supply: MAX_SUPPLY, product: PRODUCTS[Unit.Hatchery], count }] : [];
}

function armyOf(counts: BuildOrder["army"], profile: Profile, vary: (value: number) => number): Army {
  const weights = (Object.entries(counts) as [UnitName, number][])
    .map(([name, weight]) => ({ product: productNamed(name), weight: vary(weight) }))
    .filter(({ product }) => techOf(product) <= profile.tech);
  const total = weights.reduce((sum, { weight }) => sum + weight, 0);
  return weights.map(({ product, weight }) => ({ product, share: weight / total }));
}

function withAntiAir(army: Army, product: Product): Army {
  const others = army.map((each) => ({ ...each, share: each.share * (1 - ANTI_AIR_SHARE) }));
  const joined = others.some((each) => each.product === product) ? others : [...others, { product, share: 0 }];
  return joined.map((each) => (each.product === product ? { product, share: each.share + ANTI_AIR_SHARE } : each));
}

function fightersOf(weights: BuildOrder["army"], profile: Profile): Fighter[] {
  return (Object.entries(weights) as [UnitName, number][])
    .map(([name, weight]) => ({ product: productNamed(name), weight }))
    .filter(({ product }) => techOf(product) <= profile.tech)
    .map(({ product, weight }) => ({
      product,
      weight,
      needs: [...new Set(buildingsFor(product))].map((building) => ({ supply: 0, product: building, count: 1 })),
    }));
}

/** A build of the user's keeps its own army and bases. */
function readingOf(build: BuildOrder, enemy: RaceName, profile: Profile, version: Version): Reading {
  const isCustom = build.name.startsWith(CUSTOM);
  const isRush = build.attackScale < 1;
  const { steps, rush, zerglingRush = rush } = OPENINGS[build.race];
  const ownSteps = isRush ? build.steps.filter(([supply]) => supply <= RUSH_OPENING_SUPPLY) : [];
  const adapts = !isCustom && profile.skills.includes("counter");
  return {
    opening: [ownSteps, steps].flatMap((each) => withinLimits(each, profile, version, Number)),
    rush: withinLimits(enemy === "zerg" ? zerglingRush : rush, profile, version, Number),
    fighters: adapts ? fightersOf(FIGHTER_WEIGHTS[build.race][enemy], profile) : [],
    armyWithoutGas: isCustom ? [] : armyOf({ [RESPONSES[build.race].withoutGas]: 1 }, profile, Number),
    precaution: allAtOnce(RESPONSES[build.race].precaution, profile, version),
    expandsFrom: isCustom ? Infinity : isRush ? RUSH_BUILD_LOOPS : 0,
  };
}

function varyAttack(rule: AttackRule, scale: number, vary: (value: number) => number): AttackStrategy {
  const varied = (value: number) => Math.max(1, Math.round(vary(value)));
  return strategyOf({
    ...rule,
    ...(rule.kind !== "Timer" && { minArmy: varied(rule.minArmy * scale) }),
    ...(rule.kind !== "Threshold" && { everyNTicks: varied(rule.everyNTicks) }),
  });
}

interface PlanOptions {
  readonly version: Version;
  /** Without it nothing varies. */
  readonly random?: RandomStream;
  /** The profile's attack is then not varied. */
  readonly attackIsExact?: boolean;
}

export function makePlan(profile: Profile, build: BuildOrder, options: PlanOptions): BotPlan {
  const { version, random, attackIsExact = false } = options;
  const varying = (spread: number) => (value: number) => value * (1 + (random ? spread * (2 * random.next() - 1) : 0));
  const army = armyOf(build.army, profile, varying(SHARE_SPREAD));
  const steps = [...build.steps, ...spareProducers(build, profile)];
  const responses = RESPONSES[build.race];
  const scouts = profile.skills.includes("scout");
  const adapts = scouts && version !== "v0";
  const antiAir = productNamed(responses.antiAir);
  const against = (enemy: RaceName) => readingOf(build, enemy, profile, version);
  const atOnce = (names: readonly Product["name"][]) => allAtOnce(names, profile, version);
  return {
    build: build.name,
    profile,
    goals: [...withinLimits(steps, profile, version, varying(STEP_SPREAD)), ...spareHatcheries(build, profile)],
    emergency: scouts ? atOnce(responses.strongerArmy) : [],
    againstCloak: adapts ? atOnce(responses.cloak) : [],
    againstAir: adapts ? atOnce(responses.air) : [],
    readings: profile.skills.includes("read")
      ? { protoss: against("protoss"), terran: against("terran"), zerg: against("zerg") }
      : undefined,
    counters: new Map(
      Object.entries(profile.skills.includes("counter") && !build.name.startsWith(CUSTOM) ? responses.counters : {})
        .map(([name, needs]) => [productNamed(name as UnitName), atOnce(needs)] as const)
        .filter(([product]) => techOf(product) <= profile.tech),
    ),
    army,
    armyAgainstAir: adapts && techOf(antiAir) <= profile.tech ? withAntiAir(army, antiAir) : army,
    armyShare: build.armyShare ?? USUAL_ARMY_SHARE,
    firstAttack: (scouts ? build.firstAttack : undefined) ?? Infinity,
    raids: build.raid ? [RAIDS[build.raid]] : profile.skills.includes("harass") ? Object.values(RAIDS) : [],
    attack: attackIsExact
      ? strategyOf(profile.attack)
      : varyAttack(profile.attack, build.attackScale, varying(ATTACK_SPREAD)),
    attackIsExact,
  };
}
