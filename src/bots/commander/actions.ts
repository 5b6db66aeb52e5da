/** Macro actions: what each one does, and when it is legal. */

import { Ability, type RaceName, Unit } from "../../catalog/ids.js";
import { Condition, List } from "../../catalog/kinds.js";
import { PRODUCTS, type Product, productOf } from "../../catalog/products.js";
import { hasAbility } from "../../catalog/units.js";
import { NONE } from "../../core/fixed.js";
import { pickNamed } from "../../core/named.js";
import { type CheckResult, finishedCount, firstIn, Order, Status, typeOf } from "../../game/index.js";
import { byVersion, type Version } from "../version.js";
import { V0_MACRO_ACTIONS } from "./actions-v0.js";
import { V1_MACRO_ACTIONS } from "./actions-v1.js";
import { hasArmy, setStance } from "./army.js";
import { type Commander, Note, Stance } from "./commander.js";
import { checkWorm, digWorm } from "./nydus.js";
import { outermostEnemyBase } from "./objective.js";
import { buy, checkBuy } from "./purchasing.js";
import { pickParty } from "./raids.js";
import { canWork, hatches, isUnitMorph } from "./roles.js";
import { checkScout, startScouting } from "./scouting.js";

enum Kind {
  Wait,
  Buy,
  Merge,
  Worm,
  Stance,
  Scout,
  Gas,
}

export interface MacroAction {
  readonly name: string;
  readonly kind: Kind;
  /** What it buys. Of an upgrade's levels, it buys the first that is not done. */
  readonly products: readonly Product[];
  /** The stance, or whether gas is off. */
  readonly setting: number;
}

function action(name: string, kind: Kind, setting = 0, products: readonly Product[] = []): MacroAction {
  return { name, kind, products, setting };
}

function levelsFrom(first: Product): Product[] {
  const isNext = (each: Product) =>
    each.how === "research" && each.requiresResearch !== NONE && productOf(each.requiresResearch) === first;
  const next = PRODUCTS.find(isNext);
  return next ? [first, ...levelsFrom(next)] : [first];
}

const COMMANDS: readonly MacroAction[] = [
  action("wait", Kind.Wait),
  action("defend", Kind.Stance, Stance.Defend),
  action("retreat", Kind.Stance, Stance.Retreat),
  action("attack", Kind.Stance, Stance.Attack),
  action("attackMain", Kind.Stance, Stance.AttackMain),
  action("attackExpansion", Kind.Stance, Stance.AttackExpansion),
  action("scout", Kind.Scout),
  action("startGas", Kind.Gas, 0),
  action("stopGas", Kind.Gas, 1),
  action("drop", Kind.Stance, Stance.Drop),
  action("harass", Kind.Stance, Stance.Harass),
  action("mergeArchon", Kind.Merge),
  action("buildNydusCanal", Kind.Worm),
];

function purchaseOf(product: Product): MacroAction {
  if (product.how !== "research") {
    const verb = product.how === "train" || hatches(product) ? "train" : isUnitMorph(product) ? "morph" : "build";
    return action(verb + product.name, Kind.Buy, 0, [product]);
  }
  const line = product.name.replace(/Level1$|Research$/, "").replace(/^./, (first) => first.toUpperCase());
  return action(`research${line}`, Kind.Buy, 0, levelsFrom(product));
}

const ALL_ACTIONS = [...COMMANDS, ...PRODUCTS.filter(({ how }) => how).map(purchaseOf)];

const NAMES: Readonly<Record<Version, Readonly<Record<string, readonly string[]>>>> = {
  v0: V0_MACRO_ACTIONS,
  v1: V1_MACRO_ACTIONS,
};

const ACTIONS = byVersion(
  (version): Readonly<Record<string, readonly MacroAction[]>> =>
    Object.fromEntries(Object.entries(NAMES[version]).map(([race, names]) => [race, pickNamed(ALL_ACTIONS, names)])),
);

export function macroActions(version: Version, race: RaceName): readonly MacroAction[] {
  return ACTIONS[version][race];
}

export function actionsOf(c: Commander): readonly MacroAction[] {
  return ACTIONS[c.version][c.race.name];
}

/** These have the same index for every race. */
export enum Command {
  Wait,
  Defend,
  Retreat,
  Attack,
  AttackMain,
  AttackExpansion,
  Scout,
  StartGas,
  StopGas,
  /** These two are not in `v0`. */
  Drop,
  Harass,
}

/** By version and product: the index, among its race's actions, of the one that makes it. `NONE` if none does. */
export const ACTION_FOR_PRODUCT = byVersion((version): readonly number[] =>
  PRODUCTS.map((product) => {
    const makes = (each: MacroAction) =>
      each.products.includes(product) || (each.kind === Kind.Merge && product.id === Unit.Archon);
    return Math.max(...Object.values(ACTIONS[version]).map((actions) => actions.findIndex(makes)));
  }),
);

function nextProduct(c: Commander, { products }: MacroAction): Product {
  let level = 0;
  while (level < products.length - 1 && finishedCount(c.g, c.player, products[level].id) > 0) level++;
  return products[level];
}

/** What the action would buy now, if it is a purchase. */
export function productFor(c: Commander, chosen: MacroAction): Product | undefined {
  return chosen.kind === Kind.Buy ? nextProduct(c, chosen) : undefined;
}

/** The Templar with the least energy that is free to merge. */
function pickTemplar(c: Commander, except: number): number {
  const { g } = c;
  let best = NONE;
  for (let e = firstIn(g, c.player, List.Army); e !== NONE; e = g.listNext(e)) {
    if (e === except || !hasAbility(typeOf(g, e), Ability.MergeArchon) || g.status(e) !== Status.Ready) continue;
    if (!canWork(g, e) || (g.conditions(e) & Condition.Silenced) !== 0) continue;
    if (g.order(e) === Order.Cast && g.subject(e) === Ability.ArchonWarp) continue;
    if (best === NONE || g.energy(e) < g.energy(best)) best = e;
  }
  return best;
}

function checkMerge(c: Commander): CheckResult {
  if (finishedCount(c.g, c.player, Unit.HighTemplar) < 2) return "NoUnits";
  return pickTemplar(c, pickTemplar(c, NONE)) === NONE ? "NoUnits" : null;
}

function merge(c: Commander): CheckResult {
  const first = pickTemplar(c, NONE);
  const second = pickTemplar(c, first);
  return c.cast(first, "MergeArchon", second) ?? c.cast(second, "MergeArchon", first);
}

function checkStance(c: Commander, stance: Stance): CheckResult {
  if (stance === c.stance || (stance === Stance.Retreat && !c.isAttacking && c.notes[Note.NearbyEnemyValue] === 0)) {
    return "AlreadyDoing";
  }
  if (stance >= Stance.Drop) return pickParty(c, stance).length === 0 ? "NoUnits" : null;
  if (stance !== Stance.Defend && !hasArmy(c)) return "NoUnits";
  return stance === Stance.AttackExpansion && outermostEnemyBase(c) === NONE ? "InvalidTarget" : null;
}

function checkGas(c: Commander, off: number): CheckResult {
  if (c.notes[Note.GasIsOff] === off) return "AlreadyDoing";
  return off && finishedCount(c.g, c.player, c.race.gasMine) === 0 ? "NoProducer" : null;
}

/** Null exactly when `performAction` would be accepted. */
export function checkAction(c: Commander, chosen: MacroAction): CheckResult {
  switch (chosen.kind) {
    case Kind.Buy:
      return checkBuy(c, nextProduct(c, chosen));
    case Kind.Stance:
      return checkStance(c, chosen.setting);
    case Kind.Merge:
      return checkMerge(c);
    case Kind.Worm:
      return checkWorm(c);
    case Kind.Scout:
      return checkScout(c);
    case Kind.Gas:
      return checkGas(c, chosen.setting);
    case Kind.Wait:
      return null;
  }
}

/** A refused action changes nothing. */
export function performAction(c: Commander, chosen: MacroAction): CheckResult {
  const refusal = checkAction(c, chosen);
  if (refusal) return refusal;
  if (chosen.kind === Kind.Buy) return buy(c, nextProduct(c, chosen));
  if (chosen.kind === Kind.Merge) return merge(c);
  if (chosen.kind === Kind.Worm) return digWorm(c);
  if (chosen.kind === Kind.Scout) return startScouting(c);
  if (chosen.kind === Kind.Stance) setStance(c, chosen.setting);
  if (chosen.kind === Kind.Gas) c.notes[Note.GasIsOff] = chosen.setting;
  return null;
}
