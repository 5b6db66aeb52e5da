/** Which fighter a plan buys next. */

import { Unit } from "../../catalog/ids.js";
import { List } from "../../catalog/kinds.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import { UNITS } from "../../catalog/units.js";
import { NONE } from "../../core/fixed.js";
import { checkRequirements, firstIn, totalCount } from "../../game/index.js";
import { ACTION_FOR_PRODUCT, actionsOf, checkAction } from "../commander/actions.js";
import type { Commander } from "../commander/commander.js";
import { hatches, isUnitMorph } from "../commander/roles.js";
import { type Budget, hasIdleProducer, SURPLUS, tryBuy } from "./budget.js";
import type { Army, BotPlan } from "./plan.js";
import { armySupply, facesAirForce } from "./tactics.js";

/** A type other than the army's first may run this far over its share. */
const SHARE_TOLERANCE = 1.3;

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

export function usualArmy(c: Commander, plan: BotPlan): Army {
  return plan.armyAgainstAir !== plan.army && facesAirForce(c) ? plan.armyAgainstAir : plan.army;
}

/** The types furthest under their share go first. */
export function tryArmy(c: Commander, budget: Budget, plan: BotPlan, army = usualArmy(c, plan)): boolean {
  const { g, player } = c;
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
