/** A roster's figures as plain values, before upgrades: points, cells, game loops and names. */
import { Aim, Attribute, Plane, Trait } from "../../src/catalog/kinds.js";
import { PRODUCTS, type Product, productOf } from "../../src/catalog/products.js";
import type { Roster } from "../../src/catalog/rosters.js";
import { UNITS, type UnitType } from "../../src/catalog/units.js";
import type { Weapon } from "../../src/catalog/weapons.js";
import { CELL, LOOPS_PER_NORMAL_SECOND, NEVER, NONE, POINT, SUBLOOPS, speedPerLoop } from "../../src/core/fixed.js";

/** What one order costs. A morph's price is only what it adds. */
interface Purchase {
  /** The `kind` of the intent that orders it. It is null, as is `madeBy`, for what only an ability makes. */
  readonly how: string | null;
  readonly madeBy: string | null;
  /** Buildings and upgrades, beside its maker. `TechLab` means one on its maker. */
  readonly requires: readonly string[];
  readonly minerals: number;
  readonly gas: number;
  readonly loops: number;
}

interface WeaponFigures {
  readonly targets: "ground" | "air" | "any";
  readonly damage: number;
  readonly hits: number;
  /** What each hit adds, by the target's attribute. */
  readonly bonus: Readonly<Record<string, number>>;
  readonly range: number;
  readonly cooldownLoops: number;
}

interface UnitFigures extends Purchase {
  readonly race: string | null;
  /** How many one order gives. Its price and `supply` are for all of them. */
  readonly count: number;
  readonly supply: number;
  readonly supplyProvided: number;
  readonly health: number;
  readonly shields: number;
  readonly armor: number;
  readonly maxEnergy: number;
  /** In cells a loop. */
  readonly speed: number;
  readonly sight: number;
  readonly radius: number;
  /** The side of a building's square, and 0 for a unit. */
  readonly footprint: number;
  readonly isFlying: boolean;
  readonly attributes: readonly string[];
  readonly weapons: readonly WeaponFigures[];
  readonly abilities: readonly string[];
}

interface AbilityFigures {
  /** What a `cast` intent gives: nothing for `self`, a `point` or a `unit`. One with `none` takes no order. */
  readonly aim: string;
  readonly energy: number;
  /** These two are null where there is no limit, and where it works only once. */
  readonly range: number | null;
  readonly cooldownLoops: number | null;
}

export interface Catalog {
  readonly units: Readonly<Record<string, UnitFigures>>;
  readonly upgrades: Readonly<Record<string, Purchase>>;
  readonly abilities: Readonly<Record<string, AbilityFigures>>;
}

const CELL_A_LOOP = speedPerLoop(LOOPS_PER_NORMAL_SECOND);

function attributesIn(bits: number): string[] {
  return Object.entries(Attribute).flatMap(([name, bit]) => (typeof bit === "number" && bits & bit ? name : []));
}

function purchaseOf({
  how,
  maker,
  requires,
  requiresResearch,
  requiresTechLab,
  minerals,
  gas,
  loops,
}: Product): Purchase {
  return {
    ...{ how: how ?? null, madeBy: maker === NONE ? null : UNITS[maker].name, minerals, gas, loops },
    requires: [
      ...(requires === NONE ? [] : [UNITS[requires].name]),
      ...(requiresResearch === NONE ? [] : [productOf(requiresResearch).name]),
      ...(requiresTechLab ? ["TechLab"] : []),
    ],
  };
}

function weaponFigures({ planes, damage, hits, bonus, bonusAgainst, range, cooldown }: Weapon): WeaponFigures {
  return {
    targets: planes === Plane.Ground ? "ground" : planes === Plane.Air ? "air" : "any",
    bonus: Object.fromEntries(attributesIn(bonusAgainst).map((name) => [name, bonus / POINT])),
    ...{ damage: damage / POINT, hits, range: range / CELL, cooldownLoops: cooldown / SUBLOOPS },
  };
}

function unitFigures(type: UnitType): UnitFigures {
  const product = PRODUCTS[type.id];
  return {
    ...purchaseOf(product),
    race: type.race?.name ?? null,
    ...{ count: product.count, supply: product.supply, supplyProvided: type.supplyProvided },
    ...{ health: type.hp / POINT, shields: type.shields / POINT, armor: type.armor / POINT },
    ...{ maxEnergy: type.maxEnergy / POINT, speed: type.speed / CELL_A_LOOP, sight: type.sight / CELL },
    ...{ radius: type.radius / CELL, footprint: type.footprint, isFlying: (type.traits & Trait.Flying) !== 0 },
    attributes: attributesIn(type.attributes),
    weapons: type.weapons.map(weaponFigures),
    abilities: type.abilities.map(({ name }) => name),
  };
}

export function catalogOf({ types, products, abilityByName }: Roster): Catalog {
  const upgrades = products.filter(({ how }) => how === "research");
  const abilities = [...abilityByName].map(([name, { aim, energy, range, cooldown }]): [string, AbilityFigures] => [
    name,
    {
      ...{ aim: Aim[aim], energy: energy / POINT },
      range: range >= NEVER ? null : range / CELL,
      cooldownLoops: cooldown >= NEVER ? null : cooldown,
    },
  ]);
  return {
    units: Object.fromEntries(types.map((type) => [type.name, unitFigures(type)])),
    upgrades: Object.fromEntries(upgrades.map((product) => [product.name, purchaseOf(product)])),
    abilities: Object.fromEntries(abilities),
  };
}
