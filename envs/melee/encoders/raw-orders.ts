/** The orders of the `raw` action space. */

import { ABILITIES, type AbilityType } from "../../../src/catalog/abilities.js";
import { Ability, Unit, type UnitName } from "../../../src/catalog/ids.js";
import { Aim, Trait } from "../../../src/catalog/kinds.js";
import { PRODUCTS, type Product } from "../../../src/catalog/products.js";
import { hasAbility, UNITS, type UnitType } from "../../../src/catalog/units.js";
import { pickNamed } from "../../../src/core/named.js";
import {
  type CheckResult,
  checkFree,
  checkPrice,
  checkPurchase,
  checkReady,
  checkRequirements,
  checkWarpGate,
  type Game,
  type Intent,
  ownerOf,
  Status,
} from "../../../src/game/index.js";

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
  /** What it puts up at its point. */
  readonly builds?: UnitType;
  /** Whether an entity of this type can ever take it. */
  suits(type: UnitType): boolean;
  /** For an order that has an aim: why `e` would refuse it now, whatever the aim. */
  check?(g: Game, e: number): CheckResult;
  intent(tag: number, aim: OrderTarget): Intent;
}

function walking(kind: "move" | "attackMove"): RawOrder {
  return {
    name: kind,
    aim: "point",
    suits: ({ speed }) => speed > 0,
    check: checkFree,
    intent: (unit, { x, y }) => ({ kind, unit, x, y }),
  };
}

const BASICS: readonly RawOrder[] = [
  { name: "stop", aim: "none", suits: ({ footprint }) => !footprint, intent: (unit) => ({ kind: "stop", unit }) },
  walking("move"),
  walking("attackMove"),
  {
    name: "attack",
    aim: "target",
    suits: ({ weapon, footprint }) => weapon !== undefined && !footprint,
    check: (g, e) => checkFree(g, e) ?? (g.visibleEnemies(ownerOf(e)) === 0 ? "TargetNotVisible" : null),
    intent: (unit, { target }) => ({ kind: "attack", unit, target }),
  },
  {
    name: "gather",
    aim: "target",
    suits: ({ id, traits }) => (traits & Trait.Worker) !== 0 || id === Unit.MULE,
    check: checkFree,
    intent: (unit, { resource }) => ({ kind: "gather", unit, resource }),
  },
  {
    name: "cancel",
    aim: "none",
    suits: ({ footprint }) => footprint > 0,
    intent: (building) => ({ kind: "cancel", building }),
  },
];

function making(product: Product): RawOrder {
  const { how: kind, name: type } = product;
  const name = `${kind}${type}`;
  const suits = ({ family }: UnitType) => family === UNITS[product.maker].family;
  if (kind !== "build") return { name, aim: "none", suits, intent: (building) => ({ kind, building, type }) as Intent };
  return {
    name,
    aim: "point",
    builds: UNITS[product.id],
    suits,
    check: (g, e) => checkFree(g, e) ?? checkPurchase(g, ownerOf(e), product),
    intent: (unit, { x, y }) => ({ kind, unit, type: type as UnitName, x, y }),
  };
}

function warping(product: Product): RawOrder {
  return {
    name: `warpIn${product.name}`,
    aim: "point",
    suits: ({ id }) => id === Unit.WarpGate,
    check: (g, e) =>
      checkWarpGate(g, e, product) ?? checkRequirements(g, ownerOf(e), product) ?? checkPrice(g, ownerOf(e), product),
    intent: (building, { x, y }) => ({ kind: "warpIn", building, type: product.name as UnitName, x, y }),
  };
}

function casting(type: AbilityType): RawOrder {
  const ability = type.name;
  const name = `cast${ability}`;
  const suits = (caster: UnitType) => hasAbility(caster, type.id);
  // A Liberator aims its zone as it transforms.
  if (type.aim === Aim.self && type.id !== Ability.Transform) {
    return { name, aim: "none", suits, intent: (unit) => ({ kind: "cast", unit, ability }) };
  }
  const check = (g: Game, e: number) => (g.status(e) === Status.Unfinished ? "Unfinished" : checkReady(g, e, type.id));
  return type.aim === Aim.unit
    ? { name, aim: "target", suits, check, intent: (unit, { target }) => ({ kind: "cast", unit, ability, target }) }
    : { name, aim: "point", suits, check, intent: (unit, { x, y }) => ({ kind: "cast", unit, ability, x, y }) };
}

/** The name of the order that gives such an intent. */
export function orderName(intent: Intent): string {
  if (intent.kind === "cast") return `cast${intent.ability}`;
  return "type" in intent ? `${intent.kind}${intent.type}` : intent.kind;
}

export function rawOrders(names: readonly string[]): RawOrder[] {
  const all = [...BASICS, ...PRODUCTS.map(making), ...PRODUCTS.map(warping), ...ABILITIES.map(casting)];
  return pickNamed(all, names);
}
