/** The expert of Economy: a plain build order, derived from the goal. It is a baseline, not an optimum. */

import { styleOf } from "../../src/bots/enemy/expert.js";
import { chooseSpending } from "../../src/bots/enemy/spending.js";
import { MAX_SUPPLY, START_WORKERS } from "../../src/catalog/figures.js";
import { Unit } from "../../src/catalog/ids.js";
import { List, Trait } from "../../src/catalog/kinds.js";
import { PRODUCTS, type Product } from "../../src/catalog/products.js";
import type { Roster } from "../../src/catalog/rosters.js";
import { priceOf, UNITS, type UnitType } from "../../src/catalog/units.js";
import { NONE } from "../../src/core/fixed.js";
import type { MacroPolicy } from "../melee/encoders/macro-actions.js";
import type { MatchLayout } from "../melee/layout.js";
import type { Goal } from "./goal.js";

/** What one base yields in a minute, with some margin. */
const BASE_INCOME = 850;
const WORKERS_PER_BASE = 22;
/** An army of this price pays for another base, and one of this many loops of training for another producer. */
const PRICE_PER_BASE = 4000;
const LOOPS_PER_PRODUCER = 2400;
const FIRST_STEP_SUPPLY = 15;
const MAX_BASES = 5;
const MAX_PRODUCERS = 8;
const BASIC_UNITS = { protoss: Unit.Zealot, terran: Unit.Marine, zerg: Unit.Zergling };

const times = <Item>(count: number, item: Item): Item[] => Array(Math.max(0, count)).fill(item);

/** The start has a town hall, and the expert adds supply by itself. */
function isGiven({ id, race }: UnitType): boolean {
  return id === race?.townHall || id === race?.supply;
}

/** The product, after the army units that it morphs from. */
function withSources(product: Product): Product[] {
  const isMorphed = product.how === "morph" && UNITS[product.maker].list === List.Army;
  return [...(isMorphed ? withSources(PRODUCTS[product.maker]) : []), product];
}

/** The buildings that a product needs, each after those that it needs itself. */
function prerequisites(roster: Roster, product: Product): Product[] {
  const needs = [product.how === "build" ? NONE : product.maker, product.requires].filter((id) => id !== NONE);
  const lab = roster.products.filter(
    ({ how, id, maker }) => how === "addOn" && maker === product.maker && UNITS[id].traits & Trait.TechLab,
  );
  const buildings = needs.filter((id) => UNITS[id].footprint && !isGiven(UNITS[id])).map((id) => PRODUCTS[id]);
  return [
    ...buildings.flatMap((each) => [...prerequisites(roster, each), each]),
    ...(product.requiresTechLab ? lab : []),
  ];
}

export function goalExpert(
  { roster, version }: MatchLayout,
  { race, units, supply, armyValue, income }: Goal,
): MacroPolicy {
  const { name } = race;
  const basicUnit = UNITS[BASIC_UNITS[race.name]];
  const basicCount = Math.min(Math.ceil(armyValue / priceOf(basicUnit)), MAX_SUPPLY);
  const army = units.flatMap(({ type, count }) => times(count, withSources(PRODUCTS[type.id])).flat());
  army.push(...times(basicCount, PRODUCTS[basicUnit.id]));
  const total = (figure: (product: Product) => number) => army.reduce((sum, product) => sum + figure(product), 0);

  const price = total(({ minerals, gas }) => minerals + gas);
  const bases = Math.min(MAX_BASES, Math.max(Math.ceil(income / BASE_INCOME), Math.ceil(price / PRICE_PER_BASE)));
  const tech = [...new Set(army.flatMap((product) => prerequisites(roster, product)))];
  const needsGas = [...tech, ...army].some(({ gas }) => gas > 0);
  const makers = [...new Set(army.map(({ maker }) => maker))].filter(
    (id) => UNITS[id].footprint && !isGiven(UNITS[id]),
  );
  const producers = makers.flatMap((maker) => {
    const loops = total((product) => (product.maker === maker ? product.loops : 0));
    return times(Math.min(MAX_PRODUCERS, Math.ceil(loops / LOOPS_PER_PRODUCER)) - 1, PRODUCTS[maker]);
  });
  const mines = times(needsGas || income > 0 ? 2 : 0, PRODUCTS[race.gasMine]);
  const expansions = times(bases - 1, [PRODUCTS[race.townHall], ...mines]).flat();
  const opening = needsGas ? [tech[0], ...mines, ...tech.slice(1), ...expansions] : [...expansions, ...tech, ...mines];

  const room = MAX_SUPPLY - supply - basicCount * basicUnit.supply;
  const workers = Math.max(START_WORKERS, Math.min(room, bases * WORKERS_PER_BASE));
  const { plan } = styleOf({ name: "goal", race: name, steps: [], army: {}, attackScale: 1 }, workers, 0, 0, version);
  // As the build's steps, these would be cut to a level's limits.
  const counts = new Map([[PRODUCTS[race.townHall], 1]]);
  const goals = [...opening, ...producers, ...army].map((product) => {
    counts.set(product, (counts.get(product) ?? 0) + 1);
    return { supply: FIRST_STEP_SUPPLY, product, count: counts.get(product) ?? 1 };
  });
  const goalPlan = { ...plan, goals };
  return (c) => chooseSpending(c, goalPlan);
}
