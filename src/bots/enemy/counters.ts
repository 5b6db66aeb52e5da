/** The skill `counter`: an army's make-up shifts towards the types that add most against what the enemy has. */

import type { Product } from "../../catalog/products.js";
import { priceOf, UNITS } from "../../catalog/units.js";
import { NONE } from "../../core/fixed.js";
import { checkRequirements, totalCount } from "../../game/index.js";
import { cautionOf } from "../commander/caution.js";
import { type Commander, Note } from "../commander/commander.js";
import { Force, odds } from "../commander/fight-estimate.js";
import { priceOfAntiAir } from "../commander/forces.js";
import { facesOneBase } from "../commander/reading.js";
import { familiesOf, isFlyingFighter, isUnitMorph, SUPPORTS } from "../commander/roles.js";
import { AT_HOME, fillExpectedEnemy, fillHomeForce } from "./outlook.js";
import type { Army, BotPlan, Goal } from "./plan.js";

/** A smaller army says too little about the enemy's plans. An unseen one counts for the share. */
const [LEAST_TELLING_VALUE, UNSEEN_SHARE] = [250, 0.2];
/** Each type is tried at this share of the enemy's price. */
const TRIAL_SHARE = 0.5;
const LEAST_TRIAL_PRICE = 1000;
/** The best counter gets this share of the army's price, and the worst type keeps the second of its own share. */
const [COUNTER_SHARE, LEAST_KEPT] = [0.3, 0.2];
/** New buildings must lead to a type that adds this many times what the best available one does. */
const GAIN_FOR_TECH = 1.2;

/** The estimate underrates splash in large fights. Against an army of this price, these types count double. */
const CROWD_PRICE = 5000;
const HITS_CROWDS = familiesOf(["Colossus", "Ravager", "LurkerMP"]);

const [ours, theirs, trial] = [new Force(), new Force(), new Force()];

export interface Counters {
  readonly army: Army;
  /** What it takes to make the best counter. */
  readonly goals: readonly Goal[];
}

/** How much each type would add to its odds, for one price. It holds until the next call. */
export function gainsOf(c: Commander): (product: Product) => number {
  const { rules } = c.g.setup;
  fillHomeForce(c, ours);
  fillExpectedEnemy(c, theirs, LEAST_TRIAL_PRICE);
  const guess = odds(ours, theirs, rules);
  const before = odds(ours, theirs, rules, guess);
  const crowdBonus = 1 + Math.min(1, theirs.price / CROWD_PRICE);
  const airBonus = 1 + (facesOneBase(c) ? cautionOf(c).airBonus * (1 - priceOfAntiAir(theirs) / theirs.price) ** 2 : 0);
  const gains = new Map<number, number>();
  return ({ id }) => {
    if (!gains.has(id)) {
      trial.copy(ours);
      trial.add(id, (AT_HOME[id] * TRIAL_SHARE * theirs.price) / priceOf(UNITS[id]));
      const bonus = HITS_CROWDS[id] ? crowdBonus : isFlyingFighter(UNITS[id]) ? airBonus : 1;
      gains.set(id, Math.max(0, odds(trial, theirs, rules, guess) - before) * bonus);
    }
    return gains.get(id) as number;
  };
}

function shiftTowards(army: Army, best: Product, gain: (product: Product) => number): Army {
  const shifted = army.map(({ product, share }) => {
    const kept = SUPPORTS[product.id] ? 1 : Math.min(1, gain(product) / gain(best) + LEAST_KEPT);
    return { product, share: share * kept };
  });
  const price = shifted.reduce((sum, { product, share }) => sum + share * priceOf(UNITS[product.id]), 0);
  const extra = (price * COUNTER_SHARE) / (1 - COUNTER_SHARE) / priceOf(UNITS[best.id]);
  const own = shifted.find(({ product }) => product === best);
  if (own) own.share += extra;
  else shifted.push({ product: best, share: extra });
  const total = shifted.reduce((sum, { share }) => sum + share, 0);
  return shifted.map(({ product, share }) => ({ product, share: share / total }));
}

function canMake({ g, player }: Commander, product: Product): boolean {
  const hasMaker = product.maker === NONE || isUnitMorph(product) || totalCount(g, player, product.maker) > 0;
  return hasMaker && !checkRequirements(g, player, product);
}

/** The types that it cannot make yet would otherwise hold the others to their small shares. */
function availablePart(c: Commander, army: Army): Army {
  const available = army.filter(({ product }) => canMake(c, product));
  const total = available.reduce((sum, { share }) => sum + share, 0);
  return available.map(({ product, share }) => ({ product, share: share / total }));
}

export function weighCounters(c: Commander, { counters }: BotPlan, whole: Army): Counters {
  const { notes } = c;
  const army = availablePart(c, whole);
  const isTelling = notes[Note.KnownArmy] + UNSEEN_SHARE * notes[Note.UnseenArmy] >= LEAST_TELLING_VALUE;
  if (counters.size === 0 || army.length === 0 || !isTelling) return { army, goals: [] };
  const gain = gainsOf(c);
  const bestOf = (products: readonly Product[]) => products.reduce((a, b) => (gain(b) > gain(a) ? b : a));
  const candidates = [...counters.keys()];
  // The first of a race's counters is its basic fighter.
  const best = bestOf(candidates.filter((product, i) => i === 0 || canMake(c, product)));
  const ideal = bestOf(candidates);
  return {
    army: gain(best) > 0 ? shiftTowards(army, best, gain) : army,
    goals: counters.get(gain(ideal) > GAIN_FOR_TECH * gain(best) ? ideal : best) ?? [],
  };
}
