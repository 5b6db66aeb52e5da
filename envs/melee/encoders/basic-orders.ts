/** The `raw` orders that name no product and no ability. */

import { Condition, Trait } from "../../../src/catalog/kinds.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import type { UnitType } from "../../../src/catalog/units.js";
import { CELL, NONE } from "../../../src/core/fixed.js";
import { type CheckResult, checkFree, checkIntent, type Game, type Intent, ownerOf } from "../../../src/game/index.js";

/** What an action points at, as an intent takes it. */
export interface OrderTarget {
  readonly target: number;
  readonly resource: number;
  readonly x: number;
  readonly y: number;
}

export interface RawOrder {
  readonly name: string;
  readonly aim: "none" | "target" | "point";
  /** What an entity of this type puts up at the point, if anything. */
  places?(type: UnitType): UnitType | undefined;
  /** Whether an entity of this type can ever take it. */
  suits(type: UnitType): boolean;
  /** For an order that has an aim: why `e` would refuse it now, whatever the aim. */
  check?(g: Game, e: number): CheckResult;
  intent(tag: number, aim: OrderTarget): Intent;
}

function walking(kind: "move" | "attackMove" | "patrol"): RawOrder {
  return {
    name: kind,
    aim: "point",
    suits: ({ speed }) => speed > 0,
    check: checkFree,
    intent: (unit, { x, y }) => ({ kind, unit, x, y }),
  };
}

function aimless(kind: "stop" | "hold" | "returnCargo", suits: RawOrder["suits"]): RawOrder {
  return { name: kind, aim: "none", suits, intent: (unit) => ({ kind, unit }) };
}

function targeted(kind: "attack" | "follow", suits: RawOrder["suits"]): RawOrder {
  return { name: kind, aim: "target", suits, check: checkFree, intent: (unit, { target }) => ({ kind, unit, target }) };
}

function cancelling(suits: RawOrder["suits"]): RawOrder {
  return { name: "cancel", aim: "none", suits, intent: (building) => ({ kind: "cancel", building }) };
}

const anything = () => true;
const isUnit = ({ footprint }: UnitType) => footprint === 0;
const mines = ({ traits }: UnitType) => (traits & (Trait.Worker | Trait.SharesPatch)) !== 0;

function produces({ footprint, conditions, family }: UnitType): boolean {
  const trains = PRODUCTS.some(({ how, maker }) => how === "train" && maker === family);
  return footprint > 0 || trains || (conditions & Condition.Immature) !== 0;
}

const COMMON: readonly RawOrder[] = [
  walking("move"),
  walking("attackMove"),
  {
    name: "gather",
    aim: "target",
    suits: mines,
    check: checkFree,
    intent: (unit, { resource }) => ({ kind: "gather", unit, resource }),
  },
];

export const V0_BASICS: readonly RawOrder[] = [
  ...COMMON,
  aimless("stop", isUnit),
  {
    ...targeted("attack", (type) => type.weapon !== undefined && isUnit(type)),
    check: (g, e) => checkFree(g, e) ?? (g.visibleEnemies(ownerOf(e)) === 0 ? "TargetNotVisible" : null),
  },
  cancelling((type) => !isUnit(type)),
];

/** Whether it could be rallied to where it stands. */
function checkRally(g: Game, e: number): CheckResult {
  return checkIntent(g, ownerOf(e), { kind: "rally", building: g.tag(e), x: g.x(e) / CELL, y: g.y(e) / CELL });
}

export const BASICS: readonly RawOrder[] = [
  ...COMMON,
  aimless("stop", anything),
  targeted("attack", ({ weapon, traits }) => weapon !== undefined || (traits & Trait.PassengersFire) !== 0),
  cancelling(produces),
  aimless("hold", isUnit),
  walking("patrol"),
  targeted("follow", ({ speed }) => speed > 0),
  aimless("returnCargo", mines),
  {
    name: "rally",
    aim: "point",
    suits: anything,
    check: checkRally,
    intent: (building, { x, y }) => ({ kind: "rally", building, x, y }),
  },
  {
    name: "rallyTo",
    aim: "target",
    suits: anything,
    check: checkRally,
    intent: (building, { target, resource }) =>
      resource === NONE ? { kind: "rally", building, target } : { kind: "rally", building, resource },
  },
];
