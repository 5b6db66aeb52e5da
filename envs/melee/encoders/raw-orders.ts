/** The orders of the `raw` action space. */

import { ABILITIES, type AbilityType } from "../../../src/catalog/abilities.js";
import { Ability, Unit, type UnitName } from "../../../src/catalog/ids.js";
import { Aim, EffectKind, Trait } from "../../../src/catalog/kinds.js";
import { PRODUCTS, type Product } from "../../../src/catalog/products.js";
import type { Race } from "../../../src/catalog/races.js";
import { hasAbility, UNITS, type UnitType } from "../../../src/catalog/units.js";
import { NONE } from "../../../src/core/fixed.js";
import { pickNamed } from "../../../src/core/named.js";
import {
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
import type { MatchLayout } from "../layout.js";
import { BASICS, type RawOrder, V0_BASICS } from "./basic-orders.js";

function making(product: Product): RawOrder {
  // What hatches from a larva is trained, at that larva or at its town hall.
  const hatches = product.maker === Unit.Larva;
  const kind = hatches ? "train" : product.how;
  const type = product.name;
  const name = `${kind}${type}`;
  const suits = ({ family, traits }: UnitType) =>
    family === UNITS[product.maker].family || (hatches && (traits & Trait.TownHall) !== 0);
  if (kind !== "build") return { name, aim: "none", suits, intent: (building) => ({ kind, building, type }) as Intent };
  return {
    name,
    aim: "point",
    places: () => UNITS[product.id],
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

/** The building that a type's form of an ability spawns, or lands or roots as. */
function placedBy({ abilities }: UnitType, ability: number): UnitType | undefined {
  const [effect] = abilities.find(({ id, general }) => id === ability || general === ability)?.effects ?? [];
  const type =
    effect?.kind === EffectKind.spawn || effect?.kind === EffectKind.morph ? UNITS[effect.subject] : undefined;
  return type?.footprint ? type : undefined;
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
  const places = (caster: UnitType) => (type.aim === Aim.point ? placedBy(caster, type.id) : undefined);
  return type.aim === Aim.unit
    ? { name, aim: "target", suits, check, intent: (unit, { target }) => ({ kind: "cast", unit, ability, target }) }
    : { name, aim: "point", suits, check, places, intent: (unit, { x, y }) => ({ kind: "cast", unit, ability, x, y }) };
}

function autocasting(type: AbilityType, on: boolean): RawOrder {
  const ability = type.name;
  return {
    name: `autocast${on ? "On" : "Off"}${ability}`,
    aim: "none",
    suits: (caster) => hasAbility(caster, type.id),
    intent: (unit) => ({ kind: "autocast", unit, ability, on }),
  };
}

/** The names of the orders that may give such an intent, the most exact first. */
export function orderNames(intent: Intent): string[] {
  if (intent.kind === "cast") {
    const { general } = ABILITIES[Ability[intent.ability]];
    return [intent.ability, ...(general === NONE ? [] : [ABILITIES[general].name])].map((name) => `cast${name}`);
  }
  if (intent.kind === "rally") return [intent.x === undefined ? "rallyTo" : "rally"];
  return "type" in intent ? [`${intent.kind}${intent.type}`, `train${intent.type}`] : [intent.kind];
}

const known = new Map<readonly string[], RawOrder[]>();

export function rawOrders({ version, rawOrders: lists }: MatchLayout, race: Race): readonly RawOrder[] {
  const names = lists[race.name];
  const orders =
    known.get(names) ??
    pickNamed(
      [
        ...(version === "v0" ? V0_BASICS : BASICS),
        ...PRODUCTS.flatMap((product) => [making(product), warping(product)]),
        ...ABILITIES.flatMap((type) => [casting(type), autocasting(type, true), autocasting(type, false)]),
      ],
      names,
    );
  known.set(names, orders);
  return orders;
}
