import { PRODUCTS } from "../../catalog/products.js";
import { totalCount } from "../../game/index.js";
import { Command } from "../commander/actions.js";
import { cautionOf } from "../commander/caution.js";
import { type Commander, Note } from "../commander/commander.js";
import { facesOneBase } from "../commander/reading.js";
import { hatches } from "../commander/roles.js";
import { tryArmy, usualArmy } from "./army-spending.js";
import type { Budget } from "./budget.js";
import { type Counters, weighCounters } from "./counters.js";
import { balanceGas, tryReplacementBase, trySupply, tryWorker, USUAL_GAS } from "./economy-spending.js";
import { Goals, tryGoals, tryResponses } from "./goals.js";
import { assessStanding, type Standing, spendAgainstOneBase } from "./one-base-spending.js";
import { oddsAtHome } from "./outlook.js";
import type { BotPlan, Reading } from "./plan.js";
import { spendByReading } from "./reading-spending.js";
import { armySupply, isOutgunned, isUnderArmed, RUSH_LOOPS } from "./tactics.js";

/** Drones come first while there are fewer than these, and more for each supply of fighters. */
const FEW_DRONES = 11;
const DRONES_PER_ARMY_SUPPLY = 1.6;
const LAST_ALL_IN = 10_000;

/** What is worked out once for all the orders of a turn. */
interface Look {
  odds?: number;
  counters?: Counters;
  standing?: Standing;
}

/** Workers have a queue of their own, so they come first. */
function tryWithQueues(c: Commander, budget: Budget, plan: BotPlan, isUrgent: boolean, armyFirst: boolean): boolean {
  return (
    tryGoals(c, budget, plan.goals, Goals.Morphs) ||
    tryWorker(c, budget, plan) ||
    tryReplacementBase(c, budget) ||
    (armyFirst && !isUrgent && tryArmy(c, budget, plan)) ||
    tryGoals(c, budget, plan.goals, Goals.Others) ||
    (!armyFirst && tryArmy(c, budget, plan))
  );
}

/** Drones and fighters share the larvae, so a fear of the enemy would otherwise stop the economy for good. */
function isShortOfDrones(c: Commander, { armyShare }: BotPlan): boolean {
  const least = FEW_DRONES + DRONES_PER_ARMY_SUPPLY * (1 - armyShare) * armySupply(c);
  return c.notes[Note.ThreatValue] === 0 && totalCount(c.g, c.player, c.race.worker) < least;
}

/** Drones would take the money for every step, so they come after the steps. */
function tryWithLarvae(c: Commander, budget: Budget, plan: BotPlan, isUrgent: boolean, armyFirst: boolean): boolean {
  return (
    tryReplacementBase(c, budget) ||
    (armyFirst && !isUrgent && tryArmy(c, budget, plan)) ||
    tryGoals(c, budget, plan.goals) ||
    tryWorker(c, budget, plan) ||
    (!armyFirst && tryArmy(c, budget, plan))
  );
}

/** An enemy that has expanded may still be making only fighters, so early on it takes poor odds for an all-in too. */
function spendAsReader(c: Commander, budget: Budget, plan: BotPlan, reading: Reading, look: Look): number {
  look.odds ??= oddsAtHome(c);
  const fearsAllIn = facesOneBase(c) || (c.g.loop < LAST_ALL_IN && look.odds < cautionOf(c).allInOdds);
  if (!fearsAllIn || reading.fighters.length === 0) {
    look.counters ??= weighCounters(c, plan, usualArmy(c, plan));
    return spendByReading(c, budget, plan, reading, look.odds, look.counters);
  }
  look.standing ??= assessStanding(c, reading, look.odds);
  return spendAgainstOneBase(c, budget, plan, reading, look.standing);
}

/** The index of a macro action that is legal now. */
export function chooseSpending(c: Commander, plan: BotPlan, look: Look = {}): number {
  const budget: Budget = {
    minerals: c.g.minerals(c.player),
    gas: c.g.gas(c.player),
    choice: Command.Wait,
    draining: [],
    mayExpand: true,
  };
  if (plan.readings) return spendAsReader(c, budget, plan, plan.readings[c.enemyRace.name], look);
  const isUrgent = isOutgunned(c);
  const armyFirst = isUrgent || isUnderArmed(c, plan.armyShare);
  const usesLarvae = hatches(PRODUCTS[c.race.worker]);
  const tryTheRest = usesLarvae ? tryWithLarvae : tryWithQueues;
  const chosen =
    trySupply(c, budget) ||
    (usesLarvae && isShortOfDrones(c, plan) && tryWorker(c, budget, plan)) ||
    (isUrgent && (tryArmy(c, budget, plan) || tryGoals(c, budget, plan.emergency))) ||
    tryResponses(c, budget, plan) ||
    tryTheRest(c, budget, plan, isUrgent, armyFirst);
  // In danger, every worker that can be spared goes to minerals.
  return chosen ? budget.choice : balanceGas(c, (isUrgent && c.g.loop < RUSH_LOOPS ? 0.25 : 1) * USUAL_GAS);
}
