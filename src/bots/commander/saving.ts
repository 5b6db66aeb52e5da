/** Macro actions for a player that may order what it cannot pay for yet. Its commander then saves up, and buys it. */

import { MAX_SUPPLY } from "../../catalog/figures.js";
import { Unit } from "../../catalog/ids.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import { UNITS } from "../../catalog/units.js";
import { NONE } from "../../core/fixed.js";
import {
  type CheckResult,
  checkPrice,
  checkRequirements,
  checkSupply,
  finishedCount,
  isWarpGate,
  laneCount,
  pendingCount,
  totalCount,
} from "../../game/index.js";
import { actionsOf, Command, checkAction, performAction, productFor } from "./actions.js";
import { type Commander, Note } from "./commander.js";
import { checkCanProduce, pickProducer, plannedSupply } from "./purchasing.js";
import { WORKER_INCOME } from "./reading.js";
import { isUnitMorph } from "./roles.js";
import { findSite } from "./sites.js";
import { gasWorkers } from "./territory.js";

/** Half a minute. */
export const MAX_SAVING_LOOPS = 672;
const PLENTY_OF_GAS = 500;
const INCOME_WHILE_SAVING = WORKER_INCOME * MAX_SAVING_LOOPS;

function checkIncome(c: Commander, product: Product): CheckResult {
  const { g, player } = c;
  if (!checkPrice(g, player, product)) return null;
  const onGas = gasWorkers(c);
  const onMinerals = finishedCount(g, player, c.race.worker) - onGas;
  if (g.minerals(player) + INCOME_WHILE_SAVING * onMinerals < product.minerals) return "NotEnoughMinerals";
  return g.gas(player) + INCOME_WHILE_SAVING * onGas < product.gas ? "NotEnoughGas" : null;
}

/** Money in a long queue is idle, and would never be saved for anything else. */
function checkQueue(c: Commander, product: Product): CheckResult {
  if (product.how === "build" || isUnitMorph(product)) return checkCanProduce(c, product);
  const producer = pickProducer(c, product);
  if (producer === NONE) return "NoProducer";
  return isWarpGate(c.g, producer) || c.g.queueLength(producer) < 2 * laneCount(c.g, producer) ? null : "QueueFull";
}

/** By product: of a building that only unlocks or researches, how many can be of use. */
const USEFUL_COUNTS = PRODUCTS.map(({ id, how }) => {
  const made = PRODUCTS.filter(({ maker }) => maker === id);
  const isTech = made.length > 0 || PRODUCTS.some(({ requires }) => requires === id);
  if (how !== "build" || !isTech || made.some((each) => each.how === "train")) return Infinity;
  return made.some(({ name }) => name.endsWith("Level2")) ? 2 : 1;
});

function needsPower(c: Commander): boolean {
  return (
    c.race.supply === Unit.Pylon && pendingCount(c.g, c.player, Unit.Pylon) === 0 && !findSite(c, UNITS[Unit.Gateway])
  );
}

function isSurplus(c: Commander, { id }: Product): boolean {
  const { g, player } = c;
  if (id !== c.race.supply) return totalCount(g, player, id) >= USEFUL_COUNTS[id];
  return plannedSupply(c) >= Math.min(MAX_SUPPLY, 1.25 * g.supplyUsed(player) + 10) && !needsPower(c);
}

/** Null exactly when `orderOrSave` would accept the action with this index. */
export function checkOrder(c: Commander, index: number): CheckResult {
  if (c.notes[Note.SavingFor] !== Command.Wait) return index === Command.Wait ? null : "Busy";
  const action = actionsOf(c)[index];
  const product = productFor(c, action);
  if (index === Command.StopGas && c.g.gas(c.player) < PLENTY_OF_GAS) return "NotEnoughGas";
  if (!product) return checkAction(c, action);
  const { g, player } = c;
  return (
    checkRequirements(g, player, product) ??
    (isSurplus(c, product) ? "AlreadyDoing" : null) ??
    checkIncome(c, product) ??
    (product.supply > 0 ? checkSupply(g, player, product) : null) ??
    checkQueue(c, product)
  );
}

function lacksMoney(refusal: CheckResult): boolean {
  return refusal === "NotEnoughMinerals" || refusal === "NotEnoughGas";
}

export function orderOrSave(c: Commander, index: number): CheckResult {
  const masked = checkOrder(c, index);
  if (masked) return masked;
  const refusal = performAction(c, actionsOf(c)[index]);
  if (!lacksMoney(refusal)) return refusal;
  c.notes[Note.SavingFor] = index;
  c.notes[Note.SavingUntil] = c.g.loop + MAX_SAVING_LOOPS;
  return null;
}

/** It gives up when the time is over, or when anything but money stands in the way. */
export function buyWhenSaved(c: Commander): void {
  const index = c.notes[Note.SavingFor];
  if (index === Command.Wait) return;
  const goesOn = lacksMoney(performAction(c, actionsOf(c)[index])) && c.g.loop < c.notes[Note.SavingUntil];
  if (!goesOn) c.notes[Note.SavingFor] = Command.Wait;
}
