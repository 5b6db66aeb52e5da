/** Repairing, which on a halted building takes up its construction. */
import { Condition, Trait } from "../../catalog/kinds.js";
import { resumeConstruction } from "../economy/construction.js";
import { chargeFee } from "../economy/ledger.js";
import { checkPrice } from "../economy/purchases.js";
import { needsBuilder } from "../economy/work.js";
import { figures, products } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { Refusal, Status } from "../state/enums.js";
import { typeOf } from "../state/game.js";
import { divideUp, times } from "../state/math.js";
import { maxHp } from "../state/stats.js";

function repairStep(target: Entity): i32 {
  const full = maxHp(target);
  return min(full - target.hp, divideUp(full, max(1, products.at(typeOf(target).family).loops)));
}

/** What the next step adds to the running cost, so that the fractions add up. */
function repairCost(target: Entity, price: i32): i32 {
  const perHp = (f64(price) * figures.repairCostShare) / f64(maxHp(target));
  return times(target.hp + repairStep(target), perHp) - times(target.hp, perHp);
}

export function checkRepair(e: Entity, target: Entity): Refusal {
  const type = typeOf(target);
  if (target.status === Status.Unfinished) {
    const takesOver =
      needsBuilder(target) &&
      target.builder === 0 &&
      (typeOf(e).traits & Trait.Worker) !== 0 &&
      !(e.conditions & Condition.Uncounted);
    return takesOver ? Refusal.None : Refusal.InvalidTarget;
  }
  if (type.traits & Trait.Temporary || target.hp >= maxHp(target)) return Refusal.InvalidTarget;
  return checkPrice(e.owner, repairCost(target, type.minerals), repairCost(target, type.gas));
}

export function repair(e: Entity, target: Entity): void {
  if (target.status === Status.Unfinished) {
    resumeConstruction(e, target);
    return;
  }
  chargeFee(e.owner, repairCost(target, typeOf(target).minerals), repairCost(target, typeOf(target).gas));
  target.hp += repairStep(target);
}
