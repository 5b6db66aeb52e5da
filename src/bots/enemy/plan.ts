/** One game's plan: a build order cut to a level's limits, with timings that vary by seed. */

import { MAX_SUPPLY } from "../../catalog/figures.js";
import { Unit, type UnitName } from "../../catalog/ids.js";
import { List, Trait } from "../../catalog/kinds.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import { UNITS } from "../../catalog/units.js";
import { NONE } from "../../core/fixed.js";
import type { RandomStream } from "../../core/random.js";
import { Command } from "../commander/actions.js";
import { hatches } from "../commander/roles.js";
import type { Version } from "../version.js";
import { type AttackRule, type AttackStrategy, strategyOf } from "./attack-strategy.js";
import { type BuildOrder, productNamed } from "./build-order.js";
import type { Profile } from "./levels.js";
import { RESPONSES } from "./responses.js";

export interface Goal {
  readonly supply: number;
  readonly product: Product;
  /** How many there should be in all. */
  readonly count: number;
}

/** Each share is of the army's count, and spare minerals go to the first type. */
export type Army = readonly { readonly product: Product; readonly share: number }[];

export interface BotPlan {
  readonly build: string;
  readonly profile: Profile;
  readonly goals: readonly Goal[];
  /** What comes before its goals while the enemy's army seems stronger. */
  readonly emergency: readonly Goal[];
  /** The same, once it fears cloaked units, and once it knows of an air force. */
  readonly againstCloak: readonly Goal[];
  readonly againstAir: readonly Goal[];
  readonly army: Army;
  readonly armyAgainstAir: Army;
  /** Fighters come before the next step while they are worth less than this share of all that was gathered. */
  readonly armyShare: number;
  /** The fighters with which its first attack sets out, unless `attack` starts one sooner. */
  readonly firstAttack: number;
  /** The stance that it takes between attacks, or `Wait`. */
  readonly raid: Command;
  readonly attack: AttackStrategy;
  /** Whether the user gave the attack, so that nothing else may start one. */
  readonly attackIsExact: boolean;
}

/** How far a seed moves the attack, the army's shares and the steps' supply. */
const ATTACK_SPREAD = 0.25;
const SHARE_SPREAD = 0.25;
const STEP_SPREAD = 0.08;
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

export const TRAINS_FIGHTERS: readonly number[] = [
  ...new Set(
    PRODUCTS.filter(({ how, id }) => how === "train" && UNITS[id].list === List.Army)
      .map(({ maker }) => maker)
      .filter((maker) => UNITS[maker].list !== List.TownHalls),
  ),
];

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
  if (id === Unit.Queen) return profile.maxBases + 1;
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

function withAntiAir(army: Army, product: Product): Army {
  const others = army.map((each) => ({ ...each, share: each.share * (1 - ANTI_AIR_SHARE) }));
  const joined = others.some((each) => each.product === product) ? others : [...others, { product, share: 0 }];
  return joined.map((each) => (each.product === product ? { product, share: each.share + ANTI_AIR_SHARE } : each));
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
  const weights = (Object.entries(build.army) as [UnitName, number][])
    .map(([name, weight]) => ({ product: productNamed(name), weight: varying(SHARE_SPREAD)(weight) }))
    .filter(({ product }) => techOf(product) <= profile.tech);
  const total = weights.reduce((sum, { weight }) => sum + weight, 0);
  const army = weights.map(({ product, weight }) => ({ product, share: weight / total }));
  const steps = [...build.steps, ...spareProducers(build, profile)];
  const responses = RESPONSES[build.race];
  const scouts = profile.skills.includes("scout");
  const adapts = scouts && version !== "v0";
  const antiAir = productNamed(responses.antiAir);
  const atOnce = (names: readonly Product["name"][]) =>
    withinLimits(
      names.map((name) => [0, name]),
      profile,
      version,
      Number,
    );
  return {
    build: build.name,
    profile,
    goals: [...withinLimits(steps, profile, version, varying(STEP_SPREAD)), ...spareHatcheries(build, profile)],
    emergency: scouts ? atOnce(responses.strongerArmy) : [],
    againstCloak: adapts ? atOnce(responses.cloak) : [],
    againstAir: adapts ? atOnce(responses.air) : [],
    army,
    armyAgainstAir: adapts && techOf(antiAir) <= profile.tech ? withAntiAir(army, antiAir) : army,
    armyShare: build.armyShare ?? USUAL_ARMY_SHARE,
    firstAttack: (scouts ? build.firstAttack : undefined) ?? Infinity,
    raid: build.raid ? { drop: Command.Drop, harass: Command.Harass }[build.raid] : Command.Wait,
    attack: attackIsExact
      ? strategyOf(profile.attack)
      : varyAttack(profile.attack, build.attackScale, varying(ATTACK_SPREAD)),
    attackIsExact,
  };
}
