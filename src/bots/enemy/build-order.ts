/** A build order as people write one. `plan.ts` makes a bot's plan of it. */

import { z } from "zod";
import { MAX_SUPPLY } from "../../catalog/figures.js";
import type { UnitName } from "../../catalog/ids.js";
import { Trait } from "../../catalog/kinds.js";
import { PRODUCTS, type Product } from "../../catalog/products.js";
import type { Race } from "../../catalog/races.js";
import { WHOLE_ROSTER } from "../../catalog/rosters.js";
import { UNITS } from "../../catalog/units.js";
import { NONE } from "../../core/fixed.js";
import { ACTION_FOR_PRODUCT } from "../commander/actions.js";
import { isCombatant } from "../commander/roles.js";
import { raceSchema, VERSIONS, type Version } from "../version.js";

const MAX_STEPS = 200;

export function productNamed(name: Product["name"]): Product {
  return WHOLE_ROSTER.productByName.get(name) as Product;
}

export function techLabOf(maker: number): Product {
  const isLab = (each: Product) => each.how === "addOn" && (UNITS[each.id].traits & Trait.TechLab) !== 0;
  return PRODUCTS.find((each) => each.maker === maker && isLab(each)) as Product;
}

/** The buildings that it takes, in an order in which they can be made. */
export function buildingsFor(product: Product): Product[] {
  const direct = [product.requires, product.maker].filter((id) => id !== NONE).map((id) => PRODUCTS[id]);
  const isGiven = ({ id, how }: Product) =>
    !how || UNITS[id].traits & Trait.Worker || id === UNITS[id].race?.townHall || id === UNITS[id].race?.supply;
  const lab = product.requiresTechLab ? [techLabOf(product.maker)] : [];
  const needed = [...direct.filter((each) => !isGiven(each)), ...lab];
  return needed.flatMap((each) => [...buildingsFor(each), ...(UNITS[each.id].footprint ? [each] : [])]);
}

function raceOf(product: Product): Race | undefined {
  return UNITS[product.how === "research" ? product.maker : product.id].race;
}

/** The order of an army's types matters to a plan, and tools that write files sort their keys. */
function mostNumerousFirst(army: Partial<Record<UnitName, number>>): Partial<Record<UnitName, number>> {
  return Object.fromEntries(Object.entries(army).sort(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1)));
}

export function buildOrderSchema(version: Version) {
  const makeable = VERSIONS[version].roster.products.filter(
    (product) => ACTION_FOR_PRODUCT[version][product.id] !== NONE,
  );
  const stepName = z.enum(makeable.map((product) => product.name));
  const fighterName = z.enum(
    makeable
      .filter((product) => product.how !== "research" && isCombatant(UNITS[product.id]))
      .map(({ name }) => name as UnitName),
  );

  const released = z.strictObject({
    name: z.string().max(64).default("custom"),
    race: raceSchema(version),
    /** Each asks for one more of something, once that much supply is in use. Workers and supply need no steps. */
    steps: z.array(z.tuple([z.int().min(0).max(MAX_SUPPLY), stepName])).max(MAX_STEPS),
    /** The army's make-up, by count. */
    army: z.partialRecord(fighterName, z.number().positive().max(1000)).overwrite(mostNumerousFirst),
    /** Scales the level's `minArmy`, for an army of few large units or an early one. */
    attackScale: z.number().min(0.1).max(10).default(1),
  });
  const whole = released.extend({
    /** Fighters come before the next step while they are worth less than this share of all that was gathered. */
    armyShare: z.number().min(0).max(1).optional(),
    /** The fighters with which its first attack sets out. */
    firstAttack: z
      .int()
      .min(1)
      .max(2 * MAX_SUPPLY)
      .optional(),
    /** The stance that it takes between attacks. */
    raid: z.enum(["drop", "harass"]).optional(),
  });
  // What the released schema accepts is a whole build order too.
  return (version === "v0" ? (released as unknown as typeof whole) : whole).check(({ value, issues }) => {
    const named = [
      ...value.steps.map(([, name], i) => ({ name, path: ["steps", i] })),
      ...(Object.keys(value.army) as UnitName[]).map((name) => ({ name, path: ["army", name] })),
    ];
    const merged = value.steps.findIndex(([, name]) => productNamed(name).maker === NONE);
    if (merged >= 0) {
      const [, name] = value.steps[merged];
      issues.push({
        code: "custom",
        input: name,
        path: ["steps", merged],
        message: `${name} is merged, so it belongs in army`,
      });
    }
    for (const { name, path } of named) {
      if (raceOf(productNamed(name))?.name === value.race) continue;
      issues.push({ code: "custom", input: name, path, message: `${name} is not of the ${value.race} race` });
    }
  });
}

export type BuildOrder = z.output<ReturnType<typeof buildOrderSchema>>;
