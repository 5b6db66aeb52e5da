/**
 * What a plan buys next. It keeps no memory, so it can be asked in any state. Purchases are tried in order of
 * priority. One that cannot be paid for yet reserves its price, so that later ones do not spend it.
 */

import { MAX_SUPPLY } from "../../catalog/figures.js";
import { List, Trait } from "../../catalog/kinds.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import { UNITS } from "../../catalog/units.js";
import { NONE } from "../../core/fixed.js";
import { checkRequirements, finishedCount, firstIn, pendingCount, Status, totalCount } from "../../game/index.js";
import { actionsOf, Command, checkAction } from "../commander/actions.js";
import { type Commander, Note } from "../commander/commander.js";
import { fearsCloak } from "../commander/intel.js";
import { listed } from "../commander/lists.js";
import { checkCanProduce, plannedSupply } from "../commander/purchasing.js";
import { hatches, isUnitMorph } from "../commander/roles.js";
import { baseOf, patchesLeft } from "../commander/territory.js";
import { WORKERS_PER_GEYSER, WORKERS_PER_PATCH } from "../commander/workers.js";
import { tryArmy } from "./army-spending.js";
import { type Budget, hasIdleProducer, SURPLUS, tryBuy } from "./budget.js";
import type { BotPlan, Goal } from "./plan.js";
import { armySupply, facesAirForce, isOutgunned, isUnderArmed, RUSH_LOOPS } from "./tactics.js";

const SPARE_WORKERS = 6;
/** Drones come first while there are fewer than these, and more for each supply of fighters. */
const FEW_DRONES = 11;
const DRONES_PER_ARMY_SUPPLY = 1.6;
const GAS_SURPLUS = 300;
const GAS_SHORTAGE = 150;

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

/** In `v1` a gas mine that has run dry does not count, so that a new one replaces it. */
function countInUse(c: Commander, { id }: Product): number {
  const { g } = c;
  const count = totalCount(g, c.player, id);
  if (c.version === "v0" || id !== c.race.gasMine) return count;
  return count - listed(c, UNITS[id].list).filter((mine) => g.resourceLeft(g.geyser(mine)) === 0).length;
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
    if ((which !== Goals.All && which !== kind) || countInUse(c, product) >= count) continue;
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
  const usesLarvae = hatches(PRODUCTS[c.race.worker]);
  const tryTheRest = usesLarvae ? tryWithLarvae : tryWithQueues;
  const chosen =
    trySupply(c, budget) ||
    (usesLarvae && isShortOfDrones(c, plan) && tryWorker(c, budget, plan)) ||
    (isUrgent && (tryArmy(c, budget, plan) || tryGoals(c, budget, plan.emergency))) ||
    tryResponses(c, budget, plan) ||
    tryTheRest(c, budget, plan, isUrgent, armyFirst);
  return chosen ? budget.choice : balanceGas(c, isUrgent);
}
