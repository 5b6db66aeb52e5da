/** What a plan buys for its economy, whatever its build. */

import { MAX_SUPPLY } from "../../catalog/figures.js";
import { List } from "../../catalog/kinds.js";
import { PRODUCTS } from "../../catalog/products.js";
import { UNITS } from "../../catalog/units.js";
import { NONE } from "../../core/fixed.js";
import { finishedCount, firstIn, pendingCount, totalCount } from "../../game/index.js";
import { actionsOf, Command, checkAction } from "../commander/actions.js";
import { type Commander, Note } from "../commander/commander.js";
import { checkCanProduce, plannedSupply } from "../commander/purchasing.js";
import { baseOf, patchesLeft } from "../commander/territory.js";
import { WORKERS_PER_GEYSER, WORKERS_PER_PATCH } from "../commander/workers.js";
import { type Budget, hasIdleProducer, tryBuy } from "./budget.js";
import type { BotPlan } from "./plan.js";

const SPARE_WORKERS = 6;
/** The workers with which it takes its natural, and those that it adds for each later base. The Zerg needs the larvae. */
const EXPANDS_AT = { protoss: [20, 18], terran: [20, 16], zerg: [16, 11] };
export const USUAL_GAS = 150;

export function trySupply(c: Commander, budget: Budget): boolean {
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

export function tryWorker(c: Commander, budget: Budget, plan: BotPlan): boolean {
  const product = PRODUCTS[c.race.worker];
  const workers = totalCount(c.g, c.player, product.id);
  if (workers >= plan.profile.maxWorkers || !hasIdleProducer(c, budget, plan, product)) return false;
  const jobs = WORKERS_PER_PATCH * countPatches(c) + WORKERS_PER_GEYSER * totalCount(c.g, c.player, c.race.gasMine);
  return workers < jobs + SPARE_WORKERS && tryBuy(c, budget, product);
}

/** Takes a new base in time for the workers that the others will have no room for. */
export function tryNextBase(c: Commander, budget: Budget, plan: BotPlan): boolean {
  const { g, player, race } = c;
  const product = PRODUCTS[race.townHall];
  const workers = totalCount(g, player, race.worker);
  const patches = countPatches(c);
  const halls = totalCount(g, player, product.id);
  const [first, later] = EXPANDS_AT[race.name];
  const isFilling = workers >= first + later * (halls - 1) + (halls > 2 ? later : 0);
  const hasUse = halls < plan.profile.maxBases && WORKERS_PER_PATCH * patches < plan.profile.maxWorkers;
  return isFilling && hasUse && !checkCanProduce(c, product) && tryBuy(c, budget, product);
}

/** Takes a new base as the old ones run out, and replaces a lost one. */
export function tryReplacementBase(c: Commander, budget: Budget): boolean {
  const { g, player } = c;
  const product = PRODUCTS[c.race.townHall];
  const isShort = c.notes[Note.DepletedBases] !== 0 || g.loop > 9000 || totalCount(g, player, product.id) === 0;
  if (!isShort || pendingCount(g, player, product.id) > 0) return false;
  const spare = finishedCount(g, player, c.race.worker) - 3 * countPatches(c);
  return (spare > 8 || countPatches(c) <= 4) && !checkCanProduce(c, product) && tryBuy(c, budget, product);
}

/** It mines gas while it has less than `wanted`, and stops at twice that more than its minerals. */
export function balanceGas(c: Commander, wanted: number, surplus = 2 * wanted): Command {
  const { g, player } = c;
  const hasSurplus = g.gas(player) > surplus + g.minerals(player);
  const command = hasSurplus ? Command.StopGas : g.gas(player) < wanted ? Command.StartGas : Command.Wait;
  return checkAction(c, actionsOf(c)[command]) ? Command.Wait : command;
}
