/**
 * What a plan with `read` and `counter` buys next against an enemy on one base. It keeps its odds at home safe with the
 * fighters that add most to them, and what is left goes to a second base, since such an enemy's income does not grow.
 */

import { PRODUCTS } from "../../catalog/products.js";
import { totalCount } from "../../game/index.js";
import { cautionOf } from "../commander/caution.js";
import { type Commander, Note } from "../commander/commander.js";
import { isFightingAtHome } from "../commander/guarding.js";
import { fearsCloak } from "../commander/intel.js";
import { expectsRush, knowsProxy, suspectsCloak } from "../commander/reading.js";
import type { Budget } from "./budget.js";
import { balanceGas, tryNextBase, tryReplacementBase, trySupply, tryWorker, USUAL_GAS } from "./economy-spending.js";
import { dueSteps, gasWanted, type Option, rankFighters, tryFighters, tryProducer, tryTech } from "./fighter-choice.js";
import { Goals, tryGoals, tryPrecaution } from "./goals.js";
import { oddsAtNatural } from "./outlook.js";
import type { BotPlan, Goal, Reading } from "./plan.js";

/** By then a scout has had the time to reach the enemy's main. */
const SCOUT_DUE = 2600;
/** Until then, fighters are so few that any odds may look safe. */
const FIRST_SAFE_LOOP = 4500;
const FIRST_TECH_LOOP = 2200;
/** From the first, the odds that it wants for a second base fall; from the second, a proxy no longer holds it back. */
const [LATE_EXPANSION, PROXY_OUTLIVED] = [7500, 9000];
const ODDS_TO_MATCH_BASES = 0.6;
const RECENT_THREAT_LOOPS = 300;
/** The workers with which it takes each geyser, if it is short of gas. */
const GAS_MINES_AT = [15, 19, 28, 34];
/** Against the Zerg, the first step of its answer to a rush comes with this many workers. */
const WORKERS_BEFORE_POOL = { protoss: 14, terran: 14, zerg: 12 };
const WORKERS_UNDER_ATTACK = 10;
/** In danger, and with minerals left over, it makes any type that adds this share of what the best does. */
const ANY_USE = 0.15;
const [SPARE_MINERALS, IDLE_MINERALS] = [150, 400];
const SPARE_GAS = 50;
const LONG_TECH_PRICE = 500;
const LONG_TECH_ODDS_IN_RUSH = 1.2;

/** How it thinks that it stands. It is worked out once for all the orders of a turn. */
export interface Standing {
  readonly odds: number;
  readonly isAttacked: boolean;
  readonly isRushed: boolean;
  readonly isSafe: boolean;
  readonly isTechDue: boolean;
  readonly mayExpand: boolean;
  readonly options: readonly Option[];
}

function mayExpand(c: Commander, odds: number, isRushed: boolean): boolean {
  const { g, notes } = c;
  const { expandOdds, expandLoop, thirdOdds } = cautionOf(c);
  const isContained = c.since(Note.ThreatAt) < RECENT_THREAT_LOOPS || (g.loop < PROXY_OUTLIVED && knowsProxy(c));
  if (notes[Note.ThreatValue] > 0 || (isContained && odds < thirdOdds)) return false;
  if (notes[Note.MainLookedAt] === 0 && g.loop < SCOUT_DUE) return false;
  if (g.loop > FIRST_SAFE_LOOP && g.minerals(c.player) > IDLE_MINERALS) return true;
  const bases = totalCount(g, c.player, c.race.townHall);
  if (bases < notes[Note.EnemyBases]) return odds >= ODDS_TO_MATCH_BASES;
  if (bases > 1) return g.loop > FIRST_SAFE_LOOP && odds >= thirdOdds;
  return !isRushed && g.loop >= expandLoop && oddsAtNatural(c) >= expandOdds * Math.min(1, 2 - g.loop / LATE_EXPANSION);
}

export function assessStanding(c: Commander, { fighters }: Reading, odds: number): Standing {
  const { loop } = c.g;
  const caution = cautionOf(c);
  const isFighting = isFightingAtHome(c);
  const isAttacked = isFighting && odds < caution.attackedOdds;
  const isRushed = odds < caution.rushOdds && expectsRush(c);
  const longTechOdds = c.notes[Note.GuardsHall] ? LONG_TECH_ODDS_IN_RUSH : caution.longTechOdds;
  const ranked = rankFighters(c, fighters, odds < caution.fortifyOdds && !isFighting);
  return {
    odds,
    isAttacked,
    isRushed,
    isSafe: odds >= caution.safeOdds && loop > FIRST_SAFE_LOOP,
    isTechDue: !isAttacked && odds > (isRushed ? caution.rushTechOdds : caution.techOdds) && loop > FIRST_TECH_LOOP,
    mayExpand: mayExpand(c, odds, isRushed),
    options: ranked.filter(({ techPrice }) => techPrice < LONG_TECH_PRICE || odds >= longTechOdds),
  };
}

function oneOfEach(goals: readonly Goal[]): Goal[] {
  return goals.filter(({ count }) => count === 1);
}

function tryGasMine(c: Commander, budget: Budget, workers: number, wanted: number): boolean {
  const count = GAS_MINES_AT.filter((least) => workers >= least).length;
  const goal = { supply: 0, product: PRODUCTS[c.race.gasMine], count };
  return c.g.gas(c.player) < wanted / 2 && tryGoals(c, budget, [goal]);
}

export function spendAgainstOneBase(
  c: Commander,
  budget: Budget,
  plan: BotPlan,
  reading: Reading,
  standing: Standing,
): number {
  const { g, player, race } = c;
  const { odds, isAttacked, isRushed, isSafe, isTechDue, options } = standing;
  const caution = cautionOf(c);
  budget.mayExpand = standing.mayExpand;
  const isCalm = !isAttacked && !isRushed;
  const workers = totalCount(g, player, race.worker);
  const leastWorkers = isAttacked ? WORKERS_UNDER_ATTACK : isRushed ? caution.rushWorkers : caution.leastWorkers;
  const fillsNatural = isCalm && totalCount(g, player, race.townHall) > 1 && workers < caution.mostWorkers;
  const fearsPool = c.enemyRace.name === "zerg" && workers >= WORKERS_BEFORE_POOL[race.name];
  const defences = isRushed ? dueSteps(c, reading.rush) : [];
  const gas = isSafe ? 2 * USUAL_GAS : gasWanted(options, isTechDue || (isCalm && g.loop <= FIRST_TECH_LOOP));

  const chosen =
    trySupply(c, budget) ||
    (isCalm && tryGoals(c, budget, reading.opening, Goals.Morphs)) ||
    (!isAttacked && tryGoals(c, budget, defences)) ||
    (fearsPool && tryGoals(c, budget, reading.rush.slice(0, 1))) ||
    (isCalm && tryGoals(c, budget, reading.opening)) ||
    (fearsCloak(c) && tryGoals(c, budget, plan.againstCloak)) ||
    (workers < leastWorkers && tryWorker(c, budget, plan)) ||
    (isCalm &&
      suspectsCloak(c) &&
      (tryPrecaution(c, budget, reading.precaution) ||
        (odds >= caution.thirdOdds && tryGoals(c, budget, oneOfEach(plan.againstCloak))))) ||
    (budget.mayExpand && g.loop >= reading.expandsFrom && tryNextBase(c, budget, plan)) ||
    (isTechDue && (tryTech(c, budget, options) || tryGasMine(c, budget, workers, gas))) ||
    (fillsNatural && (odds > caution.direOdds || g.loop > LATE_EXPANSION) && tryWorker(c, budget, plan)) ||
    tryFighters(c, budget, plan, options, isCalm ? caution.leastShare : ANY_USE) ||
    tryGoals(c, budget, defences) ||
    tryReplacementBase(c, budget) ||
    ((isSafe || fillsNatural) && tryWorker(c, budget, plan)) ||
    (isSafe && tryGoals(c, budget, plan.goals)) ||
    tryTech(c, budget, options) ||
    tryProducer(c, budget, plan, options) ||
    (budget.minerals > SPARE_MINERALS && tryFighters(c, budget, plan, options, ANY_USE)) ||
    (budget.minerals > IDLE_MINERALS && tryGoals(c, budget, plan.goals));
  return chosen ? budget.choice : balanceGas(c, gas, gas === 0 && !isCalm ? -Infinity : gas + SPARE_GAS);
}
