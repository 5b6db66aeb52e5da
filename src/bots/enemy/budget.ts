import type { Product } from "../../catalog/products.js";
import { NONE } from "../../core/fixed.js";
import {
  checkSupply,
  finishedCount,
  isWarpGate,
  laneCount,
  queuedWork,
  WORK_PER_LOOP,
  workSinceSettled,
} from "../../game/index.js";
import { ACTION_FOR_PRODUCT, actionsOf, checkAction } from "../commander/actions.js";
import type { Commander } from "../commander/commander.js";
import { pickProducer } from "../commander/purchasing.js";
import { hatches, isUnitMorph } from "../commander/roles.js";
import type { BotPlan } from "./plan.js";

/** With this much spare, a plan does not wait for the supply of its next step. */
export const SURPLUS = 350;
const [OPENING_LOOPS, MID_GAME_LOOPS] = [3000, 6000];

/** The working state of one `chooseSpending` call. */
export interface Budget {
  /** What is left after the reservations so far. */
  minerals: number;
  gas: number;
  choice: number;
  /** The producer types whose queues are left to empty. */
  readonly draining: number[];
  /** Otherwise it passes over the steps that ask for a town hall. */
  mayExpand: boolean;
}

/** Chooses the product if it can be bought now, and returns true. Otherwise reserves its price. */
export function tryBuy(c: Commander, budget: Budget, product: Product): boolean {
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

/** Weighing the odds is costly, so after its opening a reader uses most of its turns for fights alone. */
export function spendingInterval({ profile, readings }: BotPlan, loop: number): number {
  const least = !readings || loop < OPENING_LOOPS ? 0 : loop < MID_GAME_LOOPS ? 32 : 64;
  return Math.max(least, profile.reactionLoops);
}

/** Whether a producer would stand idle before the bot's next turn. */
export function hasIdleProducer(c: Commander, budget: Budget, plan: BotPlan, product: Product): boolean {
  const { g } = c;
  const isDraining = budget.draining.includes(product.maker);
  if (isDraining && finishedCount(g, c.player, product.maker) === 1) return false;
  const e = pickProducer(c, product);
  if (e === NONE || checkSupply(g, c.player, product)) return false;
  if (isUnitMorph(product)) return hatches(product) || !g.alert(e);
  if (isWarpGate(g, e) || g.queueLength(e) < laneCount(g, e)) return true;
  const soon = spendingInterval(plan, g.loop) * WORK_PER_LOOP * 1.5;
  const left = queuedWork(g, e, 0) - workSinceSettled(g, e);
  return !isDraining && g.queueLength(e) === laneCount(g, e) && queuedWork(g, e, 0) > 0 && left <= soon;
}
