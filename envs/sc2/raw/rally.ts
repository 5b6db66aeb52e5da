/** Rally points. The engine has one for each building, so a Hatchery's second, for its Drones, is kept here. */
import { Unit } from "../../../src/catalog/ids.js";
import { Trait } from "../../../src/catalog/kinds.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import { UNITS, type UnitType } from "../../../src/catalog/units.js";
import { NONE } from "../../../src/core/fixed.js";
import {
  type CheckResult,
  firstIn,
  type Game,
  type Intent,
  queuedProduct,
  queueProgress,
  resourceOf,
  submit,
  typeOf,
} from "../../../src/game/index.js";
import type { Aim, Call } from "./command.js";
import { AbilityId, apiTag, RALLY_IDS } from "./ids.js";
import type { UnitMessage } from "./unit-message.js";

/** An egg takes its town hall's rally point this late, so that it heeds a change. */
const ABOUT_TO_HATCH = 0.95;

/** By the tag of a town hall. */
export type WorkerRallies = Map<number, Required<Aim>>;

/** The type's ability for its rally point, and then any that is for its workers alone. */
export function rallyIdsOf(type: UnitType): readonly number[] {
  if (PRODUCTS.some(({ via }) => via === type.id)) return [AbilityId.RallyEgg];
  const trains = PRODUCTS.some(({ how, maker }) => how === "train" && maker === type.family);
  if (!(type.footprint > 0 && (trains || type.traits & Trait.SharesCargo))) return [];
  return RALLY_IDS[UNITS[type.family].name] ?? [AbilityId.RallyBuilding];
}

export const hasWorkerRally = (type: UnitType) => RALLY_IDS[UNITS[type.family].name]?.length === 2;

function rallyTo(building: number, { target, point }: Aim, give: (intent: Intent) => CheckResult): CheckResult {
  if (target !== 0 && !give({ kind: "rally", building, target })) return null;
  return point ? give({ kind: "rally", building, ...point }) : "InvalidTarget";
}

export function rally({ g, player, e, unit, target, point, give }: Call): CheckResult {
  // The engine would take a resource for the workers' point.
  const isMerePlace = hasWorkerRally(typeOf(g, e)) && resourceOf(g, player, target) !== NONE;
  return rallyTo(unit, { target: isMerePlace ? 0 : target, point }, give);
}

export function rallyWorkers({ unit, target, point, workerRallies }: Call): CheckResult {
  if (!point) return "InvalidTarget";
  if (target === unit) workerRallies.delete(unit);
  else workerRallies.set(unit, { target, point });
  return null;
}

/** Call at each update. An egg that has a rally point of its own keeps it. */
export function rallyWorkerEggs(g: Game, player: number, rallies: WorkerRallies): void {
  for (let e = firstIn(g, player, UNITS[Unit.Egg].list); e !== NONE; e = g.listNext(e)) {
    const aim = rallies.get(g.creator(e));
    if (!aim || g.rallyX(e) !== 0 || g.queueLength(e) === 0 || queueProgress(g, e, 0) < ABOUT_TO_HATCH) continue;
    if (UNITS[queuedProduct(g, e, 0).id].traits & Trait.Worker)
      rallyTo(g.tag(e), aim, (intent) => submit(g, player, intent));
  }
}

/** Lists each after its town hall's other point. */
export function showWorkerRallies(units: readonly UnitMessage[], rallies: WorkerRallies): void {
  for (const [hall, { target, point }] of rallies) {
    // Only the player's own units have orders.
    const unit = units.find(({ tag, orders }) => tag === apiTag(hall) && orders);
    if (unit) unit.rally_targets = [...(unit.rally_targets ?? []), { point, tag: target && apiTag(target) }];
  }
}
