/** Buys the next of a list of goals. */

import { Trait } from "../../catalog/kinds.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import { UNITS } from "../../catalog/units.js";
import { NONE } from "../../core/fixed.js";
import { checkRequirements, finishedCount, firstIn, pendingCount, Status, totalCount } from "../../game/index.js";
import { type Commander, Note } from "../commander/commander.js";
import { defencesAtFront } from "../commander/defence-sites.js";
import { fearsCloak } from "../commander/intel.js";
import { listed } from "../commander/lists.js";
import { checkCanProduce } from "../commander/purchasing.js";
import { isUnitMorph } from "../commander/roles.js";
import { type Budget, SURPLUS, tryBuy } from "./budget.js";
import type { BotPlan, Goal } from "./plan.js";
import { facesAirForce } from "./tactics.js";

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
export enum Goals {
  All,
  Morphs,
  Others,
}

export function tryGoals(c: Commander, budget: Budget, goals: readonly Goal[], which = Goals.All): boolean {
  const { g, player } = c;
  for (const { supply, product, count } of goals) {
    const kind = product.how === "morph" ? Goals.Morphs : Goals.Others;
    if ((which !== Goals.All && which !== kind) || countInUse(c, product) >= count) continue;
    // A response has no supply, and asks for a Hatchery for its larvae.
    const mayExpand = budget.mayExpand || (supply === 0 && c.notes[Note.ThreatValue] === 0);
    if (product.id === c.race.townHall && !mayExpand) continue;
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

/** The last of the goals is a detector. A front that has moved on from it gets another, once it could stand there. */
export function tryPrecaution(c: Commander, budget: Budget, goals: readonly Goal[]): boolean {
  const { g, player, race } = c;
  const detector = goals.at(-1);
  if (!detector) return false;
  const isLeftBehind = finishedCount(g, player, race.townHall) > 1 && defencesAtFront(c, detector.product.id) === 0;
  return tryGoals(c, budget, isLeftBehind ? [...goals, { ...detector, count: 2 }] : goals);
}

export function tryResponses(c: Commander, budget: Budget, { againstCloak, againstAir }: BotPlan): boolean {
  if (againstCloak.length > 0 && fearsCloak(c) && tryGoals(c, budget, againstCloak)) return true;
  return againstAir.length > 0 && facesAirForce(c) && tryGoals(c, budget, againstAir);
}
