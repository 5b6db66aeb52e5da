/** Against one base: the fighters that add most to its odds, and the buildings that keep up with its income. */

import { Unit } from "../../catalog/ids.js";
import { Plane } from "../../catalog/kinds.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import { UNITS } from "../../catalog/units.js";
import { checkRequirements, checkSupply, finishedCount, pendingCount, totalCount } from "../../game/index.js";
import { cautionOf } from "../commander/caution.js";
import { type Commander, Note } from "../commander/commander.js";
import { defencesAtFront } from "../commander/defence-sites.js";
import { knowsDetector, knowsOfEnemy } from "../commander/intel.js";
import { checkCanProduce } from "../commander/purchasing.js";
import { hatches, isDefence, isFlyingFighter, isUnitMorph, TRAINS_FIGHTERS } from "../commander/roles.js";
import { type Budget, hasIdleProducer, tryBuy } from "./budget.js";
import { gainsOf } from "./counters.js";
import { tryGoals } from "./goals.js";
import { expectedArmyValue } from "./outlook.js";
import type { BotPlan, Fighter, Goal } from "./plan.js";
import { RESPONSES } from "./responses.js";
import { armySupply, facesAirForce } from "./tactics.js";

/** The estimate takes detection for granted, but this many of each are worth far more against an enemy without it. */
const FEW_HIDDEN: Readonly<Record<number, number>> = { [Unit.DarkTemplar]: 2, [Unit.LurkerMP]: 6 };
const MOST_QUEENS = 8;
const [MOST_BATTERIES, SUPPLY_PER_BATTERY] = [4, 4];
/** It adds buildings for a type that adds this share of what the best does, and mines gas for one with the second. */
const [SHARE_FOR_PRODUCER, SHARE_FOR_GAS] = [0.5, 0.85];
/** The minerals that it wants to spare for another producer, and for each that is under way. */
const [SPARE_FOR_PRODUCER, SPARE_PER_PENDING] = [50, 150];

export interface Option extends Omit<Fighter, "weight"> {
  /** What it adds to the odds for its price, the buildings that it lacks included. */
  readonly gain: number;
  /** The price of those buildings, and the gas in it. */
  readonly techPrice: number;
  readonly techGas: number;
}

function isTrained({ product }: Option): boolean {
  return product.how !== "build";
}

/** A Bunker needs infantry to fill it, a Shield Battery something to restore, and anti-air something to shoot. */
function hasUseFor(c: Commander, { id }: Product): boolean {
  const count = (unit: number) => totalCount(c.g, c.player, unit);
  const type = UNITS[id];
  if (!isDefence(type)) return id !== Unit.Queen || count(id) < MOST_QUEENS;
  if (type.weapon?.planes === Plane.Air && !facesAirForce(c)) return false;
  const standing = Math.max(defencesAtFront(c, id), count(id) / 2);
  if (id === Unit.Bunker) return count(Unit.Marine) + 2 * count(Unit.Marauder) > standing * (type.cargoCapacity + 1);
  const sheltered = armySupply(c) + 2 * count(Unit.PhotonCannon);
  if (id === Unit.ShieldBattery && standing + 1 > Math.min(MOST_BATTERIES, sheltered / SUPPLY_PER_BATTERY))
    return false;
  const { mostDefences, rushDefences } = cautionOf(c);
  return standing + 1 <= mostDefences + (c.notes[Note.GuardsHall] ? rushDefences : 0);
}

/** The steps of an answer to a rush that the feared army calls for. */
export function dueSteps(c: Commander, steps: readonly Goal[]): Goal[] {
  const feared = expectedArmyValue(c);
  const due = steps.filter(({ supply, product }) => supply <= feared && hasUseFor(c, product));
  return due.map((goal) => ({ ...goal, supply: 0 }));
}

function bonusOf(c: Commander, { id, name }: Product): number {
  // Flyers keep over cliffs, where only a long range reaches them.
  if (name === RESPONSES[c.race.name].antiAir && knowsOfEnemy(c, isFlyingFighter)) return cautionOf(c).antiAir;
  return totalCount(c.g, c.player, id) < (FEW_HIDDEN[id] ?? 0) && !knowsDetector(c) ? cautionOf(c).cloak : 1;
}

/** The best first. */
export function rankFighters(c: Commander, fighters: readonly Fighter[], withDefences: boolean): Option[] {
  const gainOf = gainsOf(c);
  const { horizon } = cautionOf(c);
  return fighters
    .filter(({ product }) => (withDefences || product.how !== "build") && hasUseFor(c, product))
    .map(({ product, needs, weight }) => {
      let [techPrice, techGas] = [0, 0];
      for (const { product: building } of needs) {
        if (totalCount(c.g, c.player, building.id) > 0) continue;
        techPrice += building.minerals + building.gas;
        techGas += building.gas;
      }
      const gain = (weight * bonusOf(c, product) * gainOf(product) * horizon) / (horizon + techPrice);
      return { product, needs, gain, techPrice, techGas };
    })
    .sort((a, b) => b.gain - a.gain);
}

/** For the dearest of the fighters that are nearly as good as the best, and `withTech` for its buildings. */
export function gasWanted(options: readonly Option[], withTech: boolean): number {
  const trained = options.filter((option) => isTrained(option) && (withTech || option.techPrice === 0));
  const good = trained.filter(({ gain }) => gain >= SHARE_FOR_GAS * trained[0].gain);
  return Math.max(0, ...good.map(({ product, techGas }) => Math.max(1.5 * product.gas, techGas + product.gas / 2)));
}

/** A Ravager takes a Roach first, and it makes as many at a time as it has the gas to morph. */
function isShortOfSources({ g, player }: Commander, budget: Budget, product: Product): boolean {
  if (!isUnitMorph(product) || hatches(product) || finishedCount(g, player, product.maker) > 0) return false;
  return totalCount(g, player, product.maker) * product.gas <= budget.gas;
}

function tryFighter(c: Commander, budget: Budget, plan: BotPlan, wanted: Product): boolean {
  const { g, player } = c;
  if (wanted.how === "build")
    return hasUseFor(c, wanted) && tryGoals(c, budget, [{ supply: 0, product: wanted, count: Infinity }]);
  const product = isShortOfSources(c, budget, wanted) ? PRODUCTS[wanted.maker] : wanted;
  if (checkRequirements(g, player, product)) return false;
  // Other morphs wait until no enemy is near, but Lurkers are what ends a siege.
  const cannotWait = product.id === Unit.LurkerMP && !checkCanProduce(c, product) && !checkSupply(g, player, product);
  return (cannotWait || hasIdleProducer(c, budget, plan, product)) && tryBuy(c, budget, product);
}

/** Keeps its producers busy with the types that add at least `share` of what the best one that it can make does. */
export function tryFighters(
  c: Commander,
  budget: Budget,
  plan: BotPlan,
  options: readonly Option[],
  share: number,
): boolean {
  const { g, player } = c;
  if (options.length === 0 || armySupply(c) >= plan.profile.maxArmySupply) return false;
  const ready = options.filter(({ needs }) => needs.every(({ product }) => finishedCount(g, player, product.id) > 0));
  const [[ideal], [best]] = [options, ready];
  // The money for a defence is kept while what it needs is being built.
  if (ideal !== best && !isTrained(ideal) && ideal.techPrice === 0) budget.minerals -= ideal.product.minerals;
  for (const { product, gain } of ready) {
    if (gain <= share * best.gain) break;
    const isMakeshift = gain < cautionOf(c).leastShare * best.gain && c.notes[Note.ThreatValue] === 0;
    const takesBestsGas = product.gas > 0 && best.product.gas > 0 && budget.gas < best.product.gas + 2 * product.gas;
    if (!(isMakeshift && takesBestsGas) && tryFighter(c, budget, plan, product)) return true;
  }
  return false;
}

/** The buildings for the best fighter, and for a defence that is better still. */
export function tryTech(c: Commander, budget: Budget, options: readonly Option[]): boolean {
  for (const option of options) {
    if (tryGoals(c, budget, option.needs)) return true;
    if (isTrained(option) && option.product.id !== Unit.Queen) break;
  }
  return false;
}

/** With money left over: one more building for the best type that the money would pay for. */
export function tryProducer(c: Commander, budget: Budget, plan: BotPlan, options: readonly Option[]): boolean {
  const { g, player } = c;
  const producers = TRAINS_FIGHTERS.reduce((sum, unit) => sum + totalCount(g, player, unit), 0);
  const trained = options.filter((option) => isTrained(option) && option.product.id !== Unit.Queen);
  for (const { product, needs, gain, techPrice } of trained) {
    if (gain <= SHARE_FOR_PRODUCER * trained[0].gain) break;
    if (techPrice > 0 || budget.gas < product.gas || (isUnitMorph(product) && !hatches(product))) continue;
    const maker = PRODUCTS[hatches(product) ? c.race.townHall : product.maker];
    const count = totalCount(g, player, maker.id);
    const lab = needs.find((need) => need.product.how === "addOn")?.product;
    if (lab && totalCount(g, player, lab.id) < count) {
      if (tryGoals(c, budget, [{ supply: 0, product: lab, count }])) return true;
      continue;
    }
    const spare = SPARE_FOR_PRODUCER + SPARE_PER_PENDING * pendingCount(g, player, maker.id);
    if (budget.minerals < maker.minerals + spare) return false;
    const isAtLimit = hatches(product) ? count >= plan.profile.maxBases : producers >= plan.profile.maxProducers;
    if (isAtLimit || budget.gas < maker.gas + product.gas || checkRequirements(g, player, maker)) continue;
    if (!checkCanProduce(c, maker)) return tryBuy(c, budget, maker);
  }
  return false;
}
