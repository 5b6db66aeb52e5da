/** What a plan with the skill `read` buys next: enough to hold off all that the enemy may have, and then its build. */

import { Unit } from "../../catalog/ids.js";
import { PRODUCTS } from "../../catalog/products.js";
import { UNITS } from "../../catalog/units.js";
import { totalCount } from "../../game/index.js";
import { cautionOf } from "../commander/caution.js";
import { type Commander, Note } from "../commander/commander.js";
import { enemyWorkers, expectsMeleeRush, facesOneBase, suspectsCloak } from "../commander/reading.js";
import { hatches, isDefence } from "../commander/roles.js";
import { tryArmy, usualArmy } from "./army-spending.js";
import type { Budget } from "./budget.js";
import { type Counters, weighCounters } from "./counters.js";
import { balanceGas, tryNextBase, tryReplacementBase, trySupply, tryWorker } from "./economy-spending.js";
import { Goals, tryGoals, tryResponses } from "./goals.js";
import { expectedArmyValue, oddsAgainstKnown, oddsAtHome } from "./outlook.js";
import type { BotPlan, Goal, Reading } from "./plan.js";
import { isUnderArmed } from "./tactics.js";

/** An enemy that has expanded cannot attack with all that it gathers, so even odds will do. */
const SAFE_AGAINST_GREED = 0.7;
const ARMY_SHARE_AGAINST_GREED = 0.3;
const ODDS_TO_MATCH_BASES = 0.55;
const ALL_IN_DUE = 4250;
/** On one base it can only match an enemy that waits for a large army, so by then it takes a second whatever the odds. */
const LATEST_EXPANSION = 8200;
const LOOPS_PER_ODDS = 9000;
const IDLE_MINERALS = 700;
/** An attack counts as near once an army of this price has been seen, and beats these odds by itself. */
const [TELLING_ARMY, ODDS_AGAINST_KNOWN] = [300, 1.1];
const WORKERS_BEFORE_ATTACK = 20;
const WORKER_LEAD = 6;
const WORKERS_ON_TWO_BASES = 36;
const WORKERS_GROW_FROM = 5000;
const LOOPS_PER_MINUTE = 1344;
const OVERDUE_IN_RUSH = 250;
/** Against one base, its build goes on only with these minerals to spare, or in the opening. */
const SPARE_MINERALS = 200;
const OPENING_LOOPS = 1350;
const EARLY_POOL_LOOPS = 2000;
/** Against the Zerg, its first building for fighters comes with this many workers. */
const WORKERS_BEFORE_POOL = { protoss: 14, terran: 14, zerg: 12 };
/** Of the usual bank of gas. */
const [GAS_IN_RUSH, GAS_UNDER_PRESSURE, GAS_WHILE_GROWING] = [0.2, 0.8, 0.2];

/** What is worked out once for all the orders of a turn. */
export interface Look {
  counters?: Counters;
}

/** How it thinks that it stands. */
interface Danger {
  readonly isOneBase: boolean;
  readonly isAttacked: boolean;
  readonly odds: number;
  readonly isPressed: boolean;
  /** Each of these two implies `isPressed`. */
  readonly isRushed: boolean;
  readonly isAttackNear: boolean;
}

export function assessDanger(c: Commander): Danger {
  const odds = oddsAtHome(c);
  const isOneBase = facesOneBase(c);
  const isPressed = odds < (isOneBase ? cautionOf(c).safeOdds : SAFE_AGAINST_GREED);
  return {
    isOneBase,
    isAttacked: c.notes[Note.ThreatValue] > 0,
    odds,
    isPressed,
    isRushed: isPressed && expectsMeleeRush(c),
    isAttackNear: isPressed && c.notes[Note.KnownArmy] >= TELLING_ARMY && oddsAgainstKnown(c) < ODDS_AGAINST_KNOWN,
  };
}

/** The longer an all-in stays away, the more an expansion is worth the risk. */
function risksExpansion(c: Commander, odds: number): boolean {
  const { expandOdds, expandLoop } = cautionOf(c);
  const waited = c.g.loop - expandLoop;
  return (
    waited > 0 && odds >= Math.max(Math.min(expandOdds, ODDS_TO_MATCH_BASES), expandOdds - waited / LOOPS_PER_ODDS)
  );
}

function mayExpand(c: Commander, { odds, isOneBase, isAttacked, isAttackNear }: Danger): boolean {
  if (!isAttacked && c.g.loop > LATEST_EXPANSION && totalCount(c.g, c.player, c.race.townHall) === 1) return true;
  if (isAttacked || (isOneBase && isAttackNear)) return false;
  if (c.notes[Note.MainLookedAt] === 0 && c.g.loop < ALL_IN_DUE) return false;
  if (c.g.minerals(c.player) > IDLE_MINERALS) return true;
  return isOneBase ? risksExpansion(c, odds) : odds >= ODDS_TO_MATCH_BASES;
}

/** A Bunker waits for the infantry to fill it. */
function canMan({ g, player }: Commander, { product, count }: Goal): boolean {
  const infantry = totalCount(g, player, Unit.Marine) + 2 * totalCount(g, player, Unit.Marauder);
  return product.id !== Unit.Bunker || infantry > (count - 1) * UNITS[Unit.Bunker].cargoCapacity;
}

/** The steps of its response that the feared army calls for, and those of them that cannot wait. */
function dueDefences(c: Commander, reading: Reading, danger: Danger, counters: Counters) {
  const { isRushed, isOneBase, isAttackNear, odds } = danger;
  const fortifies = isOneBase ? odds < cautionOf(c).fortifyOdds : isAttackNear;
  const feared = expectedArmyValue(c);
  const due = (isRushed ? reading.againstRush : fortifies ? reading.againstAllIn : []).filter(
    (goal) =>
      goal.supply <= feared &&
      totalCount(c.g, c.player, goal.product.id) < goal.count &&
      canMan(c, goal) &&
      counters.isWorthBuilding(goal.product),
  );
  const cannotWait = ({ supply, product }: Goal) =>
    supply <= feared - (isRushed ? OVERDUE_IN_RUSH : cautionOf(c).overdue) &&
    (!isAttackNear || (product.how === "build" && isDefence(UNITS[product.id])));
  const now = (goal: Goal) => ({ ...goal, supply: 0 });
  return { all: due.map(now), overdue: danger.isAttacked || !isOneBase ? [] : due.filter(cannotWait).map(now) };
}

function leastWorkers(c: Commander, { isOneBase, isRushed, isAttackNear, isAttacked }: Danger): number {
  const { g } = c;
  const caution = cautionOf(c);
  // An enemy that makes workers is not making fighters.
  if (!isOneBase && !isAttacked) return enemyWorkers(c) + WORKER_LEAD;
  // The Zerg's would take the larvae that its fighters need.
  const fillsSecondBase = c.race.name !== "zerg" && totalCount(g, c.player, c.race.townHall) > 1;
  if (fillsSecondBase && !isAttacked) return WORKERS_ON_TWO_BASES;
  if (isRushed || isAttackNear) return isRushed ? caution.rushWorkers : WORKERS_BEFORE_ATTACK;
  const minutes = isAttacked ? 0 : Math.max(0, g.loop - WORKERS_GROW_FROM) / LOOPS_PER_MINUTE;
  return caution.leastWorkers + caution.workersPerMinute * minutes;
}

/** Zerglings can come before any scout could give warning. */
function guardsAgainstPool(c: Commander, workers: number): boolean {
  return c.enemyRace.name === "zerg" && c.g.loop < EARLY_POOL_LOOPS && workers >= WORKERS_BEFORE_POOL[c.race.name];
}

function gasScale({ g, race }: Commander, { isRushed, isPressed }: Danger): number {
  if (isPressed) return isRushed ? GAS_IN_RUSH : GAS_UNDER_PRESSURE;
  return g.loop < ALL_IN_DUE && race.name === "zerg" ? GAS_WHILE_GROWING : 1;
}

export function spendByReading(c: Commander, budget: Budget, plan: BotPlan, reading: Reading, look: Look): number {
  const { g, player, race } = c;
  const caution = cautionOf(c);
  const danger = assessDanger(c);
  const { isOneBase, isAttacked, isPressed, isRushed, isAttackNear } = danger;
  look.counters ??= weighCounters(c, plan, isOneBase ? reading.armyAgainstAllIn : usualArmy(c, plan));
  const { counters } = look;
  const defences = dueDefences(c, reading, danger, counters);
  budget.mayExpand = mayExpand(c, danger);

  // Drones and fighters share the larvae; other workers have a queue of their own.
  const hasQueue = !hatches(PRODUCTS[race.worker]);
  const workers = totalCount(g, player, race.worker);
  const isShort = workers < leastWorkers(c, danger);
  const isDire = danger.odds < (isOneBase ? caution.direOdds : ODDS_TO_MATCH_BASES);
  const workersFirst = !(isDire && isAttacked) && (isShort || (hasQueue && !isRushed && !isDire));
  const workersLast = !workersFirst && (isShort || !(isRushed || isAttackNear));
  const armyShareScale = isOneBase && hasQueue ? caution.armyShareScale : ARMY_SHARE_AGAINST_GREED;
  const armyFirst = isPressed || isUnderArmed(c, armyShareScale * plan.armyShare);
  const isUnarmed = isOneBase && isPressed && c.notes[Note.ArmyValue] < caution.leastArmy;
  const followsBuild = () =>
    !isOneBase || !isPressed || budget.minerals > SPARE_MINERALS || (!isRushed && g.loop < OPENING_LOOPS);

  const chosen =
    trySupply(c, budget) ||
    (guardsAgainstPool(c, workers) && tryGoals(c, budget, reading.againstRush.slice(0, 1))) ||
    (hasQueue && !isRushed && !(isPressed && isAttacked) && tryGoals(c, budget, plan.goals, Goals.Morphs)) ||
    (workersFirst && tryWorker(c, budget, plan)) ||
    tryResponses(c, budget, plan) ||
    (!isAttacked && suspectsCloak(c) && tryGoals(c, budget, reading.precaution)) ||
    (budget.mayExpand && g.loop >= reading.expandsFrom && tryNextBase(c, budget, plan)) ||
    (isUnarmed && tryArmy(c, budget, plan, counters.army.length > 0 ? counters.army : reading.armyWithoutGas)) ||
    tryGoals(c, budget, defences.overdue) ||
    (!isOneBase && !isDire && !isAttacked && tryGoals(c, budget, counters.goals)) ||
    (armyFirst && tryArmy(c, budget, plan, counters.army)) ||
    tryGoals(c, budget, defences.all) ||
    tryReplacementBase(c, budget) ||
    (!isRushed && tryGoals(c, budget, counters.goals)) ||
    (followsBuild() && tryGoals(c, budget, plan.goals)) ||
    (workersLast && tryWorker(c, budget, plan)) ||
    (!armyFirst && tryArmy(c, budget, plan, counters.army)) ||
    (budget.minerals > (isPressed ? SPARE_MINERALS : IDLE_MINERALS) &&
      tryArmy(c, budget, plan, reading.armyWithoutGas));
  return chosen ? budget.choice : balanceGas(c, gasScale(c, danger));
}
