/** What all ordered abilities share: research, energy, cooldown, and getting in range. */
import { ABILITIES, type AbilityType } from "../../catalog/abilities.js";
import { hasAbility, NONE } from "../../catalog/catalog.js";
import { Ability } from "../../catalog/ids.js";
import { ownerOf, resolve, tagOf, typeOf } from "../entities.js";
import { type Game, Order, Status } from "../game.js";
import { setOrder, stop } from "../orders.js";
import type { CheckResult } from "../refusal.js";
import { wakeAt } from "../schedule.js";
import { approach, hasGivenUp, walkTo } from "../steering.js";
import { isResearched } from "./automatic.js";
import { BEHAVIOURS } from "./behaviours.js";

/** All that does not depend on the aim. */
export function checkReady(g: Game, e: number, ability: AbilityType): CheckResult {
  if (!hasAbility(typeOf(g, e), ability.id) || ability.aim === "automatic") return "NotCapable";
  if (!isResearched(g, ownerOf(e), ability.id)) return "MissingRequirement";
  if (ability.cooldown > 0 && g.abilityReadyAt[e] > g.loop) return "OnCooldown";
  return g.energy[e] < ability.energy ? "NotEnoughEnergy" : null;
}

export function checkCast(g: Game, e: number, ability: AbilityType, target: number, x: number, y: number): CheckResult {
  const verdict = checkReady(g, e, ability);
  if (verdict) return verdict;
  const sheltered = g.status[e] === Status.Inside && g.partner[e] !== 0;
  if (sheltered && ability.id !== Ability.Stim) return "Busy";
  if (ability.aim === "unit" && (target === NONE || ownerOf(target) !== ownerOf(e))) return "InvalidTarget";
  return BEHAVIOURS[ability.id]?.check(g, e, target, x, y) ?? null;
}

function perform(g: Game, e: number, ability: AbilityType, target: number, x: number, y: number): void {
  g.energy[e] -= ability.energy;
  if (ability.cooldown > 0) g.abilityReadyAt[e] = g.loop + ability.cooldown;
  BEHAVIOURS[ability.id]?.perform(g, e, target, x, y);
}

export function beginCast(g: Game, e: number, ability: AbilityType, target: number, x: number, y: number): void {
  if (BEHAVIOURS[ability.id]?.instant) {
    perform(g, e, ability, target, x, y);
    return;
  }
  setOrder(g, e, Order.Cast, target === NONE ? 0 : tagOf(g, target), x, y);
  g.subject[e] = ability.id;
}

export function continueCast(g: Game, e: number): void {
  const ability = ABILITIES[g.subject[e]];
  const target = resolve(g, g.target[e]);
  const x = g.goalX[e];
  const y = g.goalY[e];
  if (checkCast(g, e, ability, target, x, y) || hasGivenUp(g, e)) {
    stop(g, e);
    return;
  }
  const arrived =
    ability.aim === "unit" ? approach(g, e, target, ability.range) : walkTo(g, e, x, y, ability.range + g.radius[e]);
  if (!arrived) return;
  if (BEHAVIOURS[ability.id]?.channelled) {
    g.planted[e] = 1;
    wakeAt(g, e, g.loop + 1);
  } else {
    stop(g, e);
  }
  perform(g, e, ability, target, x, y);
}
