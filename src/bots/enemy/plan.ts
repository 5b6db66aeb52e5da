/** One game's plan: a build order cut to a level's limits, with timings that vary by seed. */

import { MAX_SUPPLY } from "../../catalog/figures.js";
import { Unit, type UnitName } from "../../catalog/ids.js";
import { List, Trait } from "../../catalog/kinds.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import { V0_ROSTER } from "../../catalog/rosters.js";
import { UNITS } from "../../catalog/units.js";
import { NONE } from "../../core/fixed.js";
import type { RandomStream } from "../../core/random.js";
import { type AttackRule, type AttackStrategy, strategyOf } from "./attack-strategy.js";
import { type BuildOrder, productNamed } from "./build-order.js";
import { EMERGENCY_STEPS } from "./builds.js";
import type { Profile } from "./levels.js";

export interface Goal {
  readonly supply: number;
  readonly product: Product;
  /** How many there should be in all. */
  readonly count: number;
}

export interface BotPlan {
  readonly build: string;
  readonly profile: Profile;
  readonly goals: readonly Goal[];
  /** What comes before its goals while the enemy's army seems stronger. */
  readonly emergency: readonly Goal[];
  /** Each share is of the army's count, and spare minerals go to the first type. */
  readonly army: readonly { readonly product: Product; readonly share: number }[];
  readonly attack: AttackStrategy;
  /** Whether the user gave the attack, so that nothing else may start one. */
  readonly attackIsExact: boolean;
}

/** How far a seed moves the attack, the army's shares and the steps' supply. */
const ATTACK_SPREAD = 0.25;
const SHARE_SPREAD = 0.25;
const STEP_SPREAD = 0.08;

export const TRAINS_FIGHTERS: readonly number[] = [
  ...new Set(
    V0_ROSTER.products
      .filter(({ how, id }) => how === "train" && UNITS[id].list === List.Army)
      .map(({ maker }) => maker),
  ),
];

/** The `tech` that a level needs for it. */
function techOf(product: Product): number {
  if (product.how === "research") return /Level[23]$/.test(product.name) ? 4 : 3;
  if (product.id === Unit.Archon) return techOf(PRODUCTS[Unit.HighTemplar]);
  const { traits, footprint } = UNITS[product.id];
  const needs = product.requires === NONE ? 1 : techOf(PRODUCTS[product.requires]);
  if (!footprint) return Math.max(needs, techOf(PRODUCTS[product.maker]), product.gas > 0 ? 2 : 1);
  if (product.how === "addOn") return Math.max(2, techOf(PRODUCTS[product.maker]));
  if (product.gas > 0 || product.id === Unit.EngineeringBay || product.id === Unit.Forge) return Math.max(3, needs);
  const isBasic =
    TRAINS_FIGHTERS.includes(product.id) || traits & Trait.TownHall || UNITS[product.id].supplyProvided > 0;
  return Math.max(needs, isBasic ? 1 : 2);
}

function withinLimits(steps: BuildOrder["steps"], profile: Profile, vary: (value: number) => number): Goal[] {
  const counts = new Map<Product, number>();
  let producers = 0;
  return steps.flatMap(([supply, name]) => {
    const product = productNamed(name);
    const { traits } = product.how === "research" ? { traits: 0 } : UNITS[product.id];
    const isHall = product.how === "build" && (traits & Trait.TownHall) !== 0;
    const count = (counts.get(product) ?? (isHall ? 1 : 0)) + 1;
    const limit = isHall ? profile.maxBases : traits & Trait.GasMine ? Math.floor(profile.maxWorkers / 11) : Infinity;
    if (techOf(product) > profile.tech || count > limit) return [];
    if (product.how === "morph" && !profile.skills.includes("boosts")) return [];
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

function varyAttack(rule: AttackRule, scale: number, vary: (value: number) => number): AttackStrategy {
  const varied = (value: number) => Math.max(1, Math.round(vary(value)));
  return strategyOf({
    ...rule,
    ...(rule.kind !== "Timer" && { minArmy: varied(rule.minArmy * scale) }),
    ...(rule.kind !== "Threshold" && { everyNTicks: varied(rule.everyNTicks) }),
  });
}

/** Without `random` nothing varies. With `exactAttack`, the profile's attack is not varied. */
export function makePlan(profile: Profile, build: BuildOrder, random?: RandomStream, exactAttack = false): BotPlan {
  const varying = (spread: number) => (value: number) => value * (1 + (random ? spread * (2 * random.next() - 1) : 0));
  const weights = (Object.entries(build.army) as [UnitName, number][])
    .map(([name, weight]) => ({ product: productNamed(name), weight: varying(SHARE_SPREAD)(weight) }))
    .filter(({ product }) => techOf(product) <= profile.tech);
  const total = weights.reduce((sum, { weight }) => sum + weight, 0);
  return {
    build: build.name,
    profile,
    goals: withinLimits([...build.steps, ...spareProducers(build, profile)], profile, varying(STEP_SPREAD)),
    emergency: profile.skills.includes("scout") ? withinLimits(EMERGENCY_STEPS[build.race], profile, Number) : [],
    army: weights.map(({ product, weight }) => ({ product, share: weight / total })),
    attack: exactAttack
      ? strategyOf(profile.attack)
      : varyAttack(profile.attack, build.attackScale, varying(ATTACK_SPREAD)),
    attackIsExact: exactAttack,
  };
}
