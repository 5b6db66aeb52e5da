/**
 * What a plan buys next. It keeps no memory, so it can be asked in any state. Purchases are tried in order of
 * priority. One that cannot be paid for yet reserves its price, so that later ones do not spend it.
 */

import { MAX_SUPPLY } from "../../catalog/figures.js";
import { Unit } from "../../catalog/ids.js";
import { List, Trait } from "../../catalog/kinds.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import { UNITS } from "../../catalog/units.js";
import { NONE } from "../../core/fixed.js";
import {
  checkRequirements,
  checkSupply,
  finishedCount,
  firstIn,
  isWarpGate,
  laneCount,
  pendingCount,
  queuedWork,
  Status,
  totalCount,
  WORK_PER_LOOP,
  workSinceSettled,
} from "../../game/index.js";
import { ACTION_FOR_PRODUCT, actionsOf, Command, checkAction } from "../commander/actions.js";
import { type Commander, Note } from "../commander/commander.js";
import { fearsCloak } from "../commander/intel.js";
import { checkCanProduce, pickProducer, plannedSupply } from "../commander/purchasing.js";
import { hatches, isUnitMorph } from "../commander/roles.js";
import { baseOf, patchesLeft } from "../commander/territory.js";
import { WORKERS_PER_GEYSER, WORKERS_PER_PATCH } from "../commander/workers.js";
import type { BotPlan, Goal } from "./plan.js";
import { armySupply, facesAirForce, isOutgunned, isUnderArmed, RUSH_LOOPS } from "./tactics.js";

/** With this much spare, a plan does not wait for the supply of its next step. */
const SURPLUS = 350;
/** A type other than the army's first may run this far over its share. */
const SHARE_TOLERANCE = 1.3;
const SPARE_WORKERS = 6;
/** With fewer, Drones come before the steps that would use them up. */
const FEW_DRONES = 11;
const GAS_SURPLUS = 300;
const GAS_SHORTAGE = 150;

/** The working state of one `chooseSpending` call. */
interface Budget {
  /** What is left after the reservations so far. */
  minerals: number;
  gas: number;
  choice: number;
  /** The producer types whose queues are left to empty. */
  readonly draining: number[];
}

/** Chooses the product if it can be bought now, and returns true. Otherwise reserves its price. */
function tryBuy(c: Commander, budget: Budget, product: Product): boolean {
  const affordable = budget.minerals >= product.minerals && (product.gas === 0 || budget.gas >= product.gas);
  const action = ACTION_FOR_PRODUCT[c.version][product.id];
  if (affordable && !checkAction(c, actionsOf(c)[action])) {
    budget.choice = action;
    return true;
  }
  // Minerals come in faster than gas, so they need not be held while the gas is far off.
  if (budget.gas >= product.gas - 50 || product.gas === 0) budget.minerals -= product.minerals;
  budget.gas -= product.gas;
  return false;
}

/** Whether a producer would stand idle before the bot's next turn. */
function hasIdleProducer(c: Commander, budget: Budget, plan: BotPlan, product: Product): boolean {
  const { g } = c;
  const isDraining = budget.draining.includes(product.maker);
  if (isDraining && finishedCount(g, c.player, product.maker) === 1) return false;
  const e = pickProducer(c, product);
  if (e === NONE || checkSupply(g, c.player, product)) return false;
  if (isUnitMorph(product)) return hatches(product) || !g.alert(e);
  if (isWarpGate(g, e) || g.queueLength(e) < laneCount(g, e)) return true;
  const soon = plan.profile.reactionLoops * WORK_PER_LOOP * 1.5;
  const left = queuedWork(g, e, 0) - workSinceSettled(g, e);
  return !isDraining && g.queueLength(e) === laneCount(g, e) && queuedWork(g, e, 0) > 0 && left <= soon;
}

function trySupply(c: Commander, budget: Budget): boolean {
  const { g, player } = c;
  const product = PRODUCTS[c.race.supply];
  // A town hall takes too long to count on.
  const { townHall } = c.race;
  const planned = plannedSupply(c) - pendingCount(g, player, townHall) * UNITS[townHall].supplyProvided;
  const used = g.supplyUsed(player);
  const margin = used < 18 ? 1 : 2 + (used >> 3) + (used >> 5);
  return planned < MAX_SUPPLY && planned - used <= margin && !checkCanProduce(c, product) && tryBuy(c, budget, product);
}

function countPatches(c: Commander): number {
  let patches = 0;
  for (let hall = firstIn(c.g, c.player, List.TownHalls); hall !== NONE; hall = c.g.listNext(hall)) {
    const base = baseOf(c, hall);
    if (base !== NONE) patches += patchesLeft(c, base);
  }
  return patches;
}

function tryWorker(c: Commander, budget: Budget, plan: BotPlan): boolean {
  const product = PRODUCTS[c.race.worker];
  const workers = totalCount(c.g, c.player, product.id);
  if (workers >= plan.profile.maxWorkers || !hasIdleProducer(c, budget, plan, product)) return false;
  const jobs = WORKERS_PER_PATCH * countPatches(c) + WORKERS_PER_GEYSER * totalCount(c.g, c.player, c.race.gasMine);
  return workers < jobs + SPARE_WORKERS && tryBuy(c, budget, product);
}

/** Takes a new base as the old ones run out, and replaces a lost one. */
function tryReplacementBase(c: Commander, budget: Budget): boolean {
  const { g, player } = c;
  const product = PRODUCTS[c.race.townHall];
  const isShort = c.notes[Note.DepletedBases] !== 0 || g.loop > 9000 || totalCount(g, player, product.id) === 0;
  if (!isShort || pendingCount(g, player, product.id) > 0) return false;
  const spare = finishedCount(g, player, c.race.worker) - 3 * countPatches(c);
  return (spare > 8 || countPatches(c) <= 4) && !checkCanProduce(c, product) && tryBuy(c, budget, product);
}

/** Morphs and add-ons need an empty queue, which would never come while units are ordered ahead. */
function drainFor(c: Commander, budget: Budget, product: Product): void {
  const { g } = c;
  for (let e = firstIn(g, c.player, UNITS[product.maker].list); e !== NONE; e = g.listNext(e)) {
    const isCandidate = g.type(e) === product.maker && g.status(e) === Status.Ready && g.attached(e) === 0;
    if (isCandidate && g.queueLength(e) > 0) budget.draining.push(product.maker);
  }
}

/** For a step that waits on a Depot or on a Pylon's power. */
function tryMoreSupply(c: Commander, budget: Budget): boolean {
  return pendingCount(c.g, c.player, c.race.supply) === 0 && tryBuy(c, budget, PRODUCTS[c.race.supply]);
}

/** Which goals to try. An Orbital Command must come before the workers that would keep its building busy. */
enum Goals {
  All,
  Morphs,
  Others,
}

function tryGoals(c: Commander, budget: Budget, goals: readonly Goal[], which = Goals.All): boolean {
  const { g, player } = c;
  for (const { supply, product, count } of goals) {
    const kind = product.how === "morph" ? Goals.Morphs : Goals.Others;
    if ((which !== Goals.All && which !== kind) || totalCount(g, player, product.id) >= count) continue;
    if (g.supplyUsed(player) < supply && budget.minerals < product.minerals + SURPLUS) return false;
    if (product.requires === c.race.supply && totalCount(g, player, c.race.supply) === 0)
      return tryMoreSupply(c, budget);
    if (checkRequirements(g, player, product)) continue;
    const obstacle = checkCanProduce(c, product);
    if (obstacle === "NoSite" && UNITS[product.id].traits & Trait.NeedsPower) return tryMoreSupply(c, budget);
    if (obstacle === "NoProducer" && product.how !== "research" && !isUnitMorph(product)) drainFor(c, budget, product);
    if (!obstacle && tryBuy(c, budget, product)) return true;
    if (budget.minerals < 0) return false;
  }
  return false;
}

function canMakeNow(c: Commander, budget: Budget, plan: BotPlan, product: Product): boolean {
  if (product.id !== Unit.Archon)
    return !checkRequirements(c.g, c.player, product) && hasIdleProducer(c, budget, plan, product);
  // A Templar that can still storm is worth more than half an Archon.
  let spent = 0;
  for (let e = firstIn(c.g, c.player, List.Army); e !== NONE; e = c.g.listNext(e)) {
    if (c.g.type(e) === Unit.HighTemplar && c.g.energy(e) < UNITS[Unit.HighTemplar].startEnergy) spent++;
  }
  return spent >= 2;
}

/** A Baneling takes a Zergling first. */
function orItsSource(c: Commander, product: Product): Product {
  const lacksSource = isUnitMorph(product) && !hatches(product) && totalCount(c.g, c.player, product.maker) === 0;
  return lacksSource && !checkRequirements(c.g, c.player, product) ? PRODUCTS[product.maker] : product;
}

/** The types furthest under their share go first. */
function tryArmy(c: Commander, budget: Budget, plan: BotPlan): boolean {
  const { g, player } = c;
  const army = plan.armyAgainstAir !== plan.army && facesAirForce(c) ? plan.armyAgainstAir : plan.army;
  if (armySupply(c) >= plan.profile.maxArmySupply) return false;
  let size = 1;
  for (const { product } of army) size += totalCount(g, player, product.id);
  for (let tried = 0, round = 0; round < army.length; round++) {
    let next = NONE;
    let lowest = Infinity;
    for (let i = 0; i < army.length; i++) {
      const fill = (totalCount(g, player, army[i].product.id) + 0.5) / (army[i].share * size);
      if ((tried & (1 << i)) === 0 && fill < lowest) {
        next = i;
        lowest = fill;
      }
    }
    tried |= 1 << next;
    const product = orItsSource(c, army[next].product);
    const isWanted = next === 0 || lowest < SHARE_TOLERANCE || (budget.minerals > 2 * SURPLUS && lowest < 3);
    if (!isWanted || !canMakeNow(c, budget, plan, product)) continue;
    if (product.id === Unit.Archon ? tryMerge(c, budget) : tryBuy(c, budget, product)) return true;
  }
  return false;
}

function tryMerge(c: Commander, budget: Budget): boolean {
  const action = ACTION_FOR_PRODUCT[c.version][Unit.Archon];
  if (checkAction(c, actionsOf(c)[action])) return false;
  budget.choice = action;
  return true;
}

function balanceGas(c: Commander, isUrgent: boolean): Command {
  const { g, player } = c;
  // In danger, every worker that can be spared goes to minerals.
  const scale = isUrgent && g.loop < RUSH_LOOPS ? 0.25 : 1;
  const hasSurplus = g.gas(player) > scale * GAS_SURPLUS + g.minerals(player);
  const command = hasSurplus ? Command.StopGas : g.gas(player) < scale * GAS_SHORTAGE ? Command.StartGas : Command.Wait;
  return checkAction(c, actionsOf(c)[command]) ? Command.Wait : command;
}

function tryResponses(c: Commander, budget: Budget, { againstCloak, againstAir }: BotPlan): boolean {
  if (againstCloak.length > 0 && fearsCloak(c) && tryGoals(c, budget, againstCloak)) return true;
  return againstAir.length > 0 && facesAirForce(c) && tryGoals(c, budget, againstAir);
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

/** Drones would take every larva and the money for every step, so they come last but for a spare army. */
function tryWithLarvae(c: Commander, budget: Budget, plan: BotPlan, isUrgent: boolean, armyFirst: boolean): boolean {
  return (
    (totalCount(c.g, c.player, c.race.worker) < FEW_DRONES && tryWorker(c, budget, plan)) ||
    tryReplacementBase(c, budget) ||
    tryGoals(c, budget, plan.goals) ||
    (armyFirst && !isUrgent && tryArmy(c, budget, plan)) ||
    tryWorker(c, budget, plan) ||
    (!armyFirst && tryArmy(c, budget, plan))
  );
}

/** The index of a macro action that is legal now. */
export function chooseSpending(c: Commander, plan: BotPlan): number {
  const budget: Budget = {
    minerals: c.g.minerals(c.player),
    gas: c.g.gas(c.player),
    choice: Command.Wait,
    draining: [],
  };
  const isUrgent = isOutgunned(c);
  const armyFirst = isUrgent || isUnderArmed(c, plan.armyShare);
  const tryTheRest = hatches(PRODUCTS[c.race.worker]) ? tryWithLarvae : tryWithQueues;
  const chosen =
    trySupply(c, budget) ||
    (isUrgent && (tryArmy(c, budget, plan) || tryGoals(c, budget, plan.emergency))) ||
    tryResponses(c, budget, plan) ||
    tryTheRest(c, budget, plan, isUrgent, armyFirst);
  return chosen ? budget.choice : balanceGas(c, isUrgent);
}
