/** Entities leave the game, and all that depended on them is put right. */
import { hasAbility, NONE, PRODUCTS } from "../catalog/catalog.js";
import { Ability, Trait } from "../catalog/ids.js";
import { unload } from "./abilities/bunker.js";
import { ownerOf, removeEntity, resolve, typeOf } from "./entities.js";
import { type Game, Outcome, Status } from "./game.js";
import { book, Ledger } from "./ledger.js";
import { noticeEnd } from "./memory.js";
import { dropCargo } from "./mining.js";
import { stop } from "./orders.js";
import { refreshPower } from "./power.js";
import { cancelQueued, refundCancelled, settleQueue } from "./queue.js";
import { wakeAt } from "./schedule.js";

function releaseDependants(g: Game, e: number): void {
  const type = typeOf(g, e);
  const partner = resolve(g, g.partner[e]);
  if (!type.footprint) {
    stop(g, e);
    dropCargo(g, e);
    return;
  }
  while (g.queueLength[e] > 0) cancelQueued(g, e, g.queueLength[e] - 1);
  if (hasAbility(type, Ability.Unload)) unload(g, e);
  const builder = g.status[e] === Status.Unfinished ? resolve(g, g.target[e]) : NONE;
  if (builder !== NONE) stop(g, builder);
  if (partner === NONE) return;
  if (g.status[partner] === Status.Unfinished) {
    cancelBuilding(g, partner);
  } else {
    settleQueue(g, partner);
    g.partner[partner] = 0;
    wakeAt(g, partner, g.loop);
  }
}

/** Removes an entity whose price the caller accounts for. */
export function dismiss(g: Game, e: number): void {
  noticeEnd(g, e);
  releaseDependants(g, e);
  removeEntity(g, e);
  if (typeOf(g, e).traits & Trait.PowerSource) refreshPower(g, ownerOf(e));
}

export function destroy(g: Game, e: number): void {
  book(g, ownerOf(e), Ledger.Lost, typeOf(g, e).minerals, typeOf(g, e).gas);
  dismiss(g, e);
}

export function cancelBuilding(g: Game, e: number): void {
  refundCancelled(g, ownerOf(e), PRODUCTS[g.type[e]]);
  dismiss(g, e);
}

export function checkOutcome(g: Game): void {
  const { defeat } = g.setup;
  if (defeat === "never") return;
  const left = defeat === "buildings" ? g.structureCount : g.entityCount;
  if (left[0] === 0) g.result[0] = left[1] === 0 ? Outcome.Draw : Outcome.SecondPlayerWon;
  else if (left[1] === 0) g.result[0] = Outcome.FirstPlayerWon;
}
