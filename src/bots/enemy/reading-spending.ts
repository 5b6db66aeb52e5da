/** What a plan with `read` buys next against an enemy that has expanded: enough to hold it off, and then its build. */

import { PRODUCTS } from "../../catalog/products.js";
import { totalCount } from "../../game/index.js";
import { type Commander, Note } from "../commander/commander.js";
import { fearsCloak } from "../commander/intel.js";
import { enemyWorkers, suspectsCloak } from "../commander/reading.js";
import { hatches } from "../commander/roles.js";
import { tryArmy } from "./army-spending.js";
import type { Budget } from "./budget.js";
import type { Counters } from "./counters.js";
import { balanceGas, tryNextBase, tryReplacementBase, trySupply, tryWorker, USUAL_GAS } from "./economy-spending.js";
import { dueSteps } from "./fighter-choice.js";
import { Goals, tryGoals, tryPrecaution, tryResponses } from "./goals.js";
import { LEAST_ATTACK_VALUE } from "./judgement.js";
import { oddsAgainstKnown } from "./outlook.js";
import type { BotPlan, Reading } from "./plan.js";
import { isUnderArmed } from "./tactics.js";

/** An enemy that has expanded cannot attack with all that it gathers, so less than even odds will do. */
const SAFE_ODDS = 0.7;
/** Below these, it neither expands nor puts workers first. */
const DIRE_ODDS = 0.55;
const ODDS_FOR_DRONES = 2;
/** Of its build's `armyShare`. */
const ARMY_SHARE = 0.3;
const SCOUT_DUE = 4250;
/** By then it takes a second base whatever the odds. */
const LATEST_EXPANSION = 8200;
const [SPARE_MINERALS, IDLE_MINERALS] = [200, 700];
/** An attack counts as near once an army of this price has been seen, and beats these odds by itself. */
const [TELLING_ARMY, ODDS_AGAINST_KNOWN] = [300, 1.1];
const WORKERS_UNDER_ATTACK = 20;
/** Fewer could not pay for the buildings of another type as well as for fighters. */
const WORKERS_FOR_COUNTERS = 36;
const WORKER_LEAD = 6;
const GAS_WHILE_GROWING = 30;
const GROWING_UNTIL = 4250;

function mayExpand({ g, player, race, notes }: Commander, isDire: boolean): boolean {
  if (g.loop > LATEST_EXPANSION && totalCount(g, player, race.townHall) === 1) return true;
  if (notes[Note.MainLookedAt] === 0 && g.loop < SCOUT_DUE) return false;
  return !isDire || g.minerals(player) > IDLE_MINERALS;
}

export function spendByReading(
  c: Commander,
  budget: Budget,
  plan: BotPlan,
  reading: Reading,
  odds: number,
  counters: Counters,
): number {
  const { g, player, race, notes } = c;
  const [isAttacked, isPressed, isDire] = [notes[Note.ThreatValue] > 0, odds < SAFE_ODDS, odds < DIRE_ODDS];
  const isAttackNear = isPressed && notes[Note.KnownArmy] >= TELLING_ARMY && oddsAgainstKnown(c) < ODDS_AGAINST_KNOWN;
  budget.mayExpand = !isAttacked && mayExpand(c, isDire);

  // Drones and fighters share the larvae; other workers have a queue of their own.
  const hasQueue = !hatches(PRODUCTS[race.worker]);
  // An enemy that makes workers is not making fighters.
  const isShort =
    totalCount(g, player, race.worker) < (isAttacked ? WORKERS_UNDER_ATTACK : enemyWorkers(c) + WORKER_LEAD);
  const canAffordTech = totalCount(g, player, race.worker) >= Math.min(WORKERS_FOR_COUNTERS, plan.profile.maxWorkers);
  const sparesLarvae = odds >= ODDS_FOR_DRONES && !c.isAttacking && notes[Note.ArmyValue] >= LEAST_ATTACK_VALUE;
  const workersFirst = !(isDire && isAttacked) && (isShort || (hasQueue ? !isDire : sparesLarvae));
  const workersLast = !workersFirst && (isShort || !isAttackNear);
  const armyFirst = isPressed || isUnderArmed(c, ARMY_SHARE * plan.armyShare);

  const chosen =
    trySupply(c, budget) ||
    (hasQueue && !(isPressed && isAttacked) && tryGoals(c, budget, plan.goals, Goals.Morphs)) ||
    (fearsCloak(c) && tryGoals(c, budget, plan.againstCloak)) ||
    (workersFirst && tryWorker(c, budget, plan)) ||
    tryResponses(c, budget, plan) ||
    (!isAttacked && suspectsCloak(c) && tryPrecaution(c, budget, reading.precaution)) ||
    (budget.mayExpand && g.loop >= reading.expandsFrom && tryNextBase(c, budget, plan)) ||
    (!isDire && !isAttacked && canAffordTech && tryGoals(c, budget, counters.goals)) ||
    (armyFirst && tryArmy(c, budget, plan, counters.army)) ||
    (isAttackNear && tryGoals(c, budget, dueSteps(c, reading.rush))) ||
    tryReplacementBase(c, budget) ||
    (canAffordTech && tryGoals(c, budget, counters.goals)) ||
    tryGoals(c, budget, plan.goals) ||
    (workersLast && tryWorker(c, budget, plan)) ||
    (!armyFirst && tryArmy(c, budget, plan, counters.army)) ||
    (budget.minerals > (isPressed ? SPARE_MINERALS : IDLE_MINERALS) &&
      tryArmy(c, budget, plan, reading.armyWithoutGas));
  const isGrowing = !hasQueue && g.loop < GROWING_UNTIL;
  return chosen ? budget.choice : balanceGas(c, isGrowing && !isPressed ? GAS_WHILE_GROWING : USUAL_GAS);
}
