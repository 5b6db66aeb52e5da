/** Copies the catalog into the engine's tables. `src/engine/state/catalog.ts` declares them. */
import { ABILITIES, AREAS, BUFFS } from "../catalog/abilities.js";
import * as FIGURES from "../catalog/figures.js";
import { Condition, Making, Trait, WeaponTrait } from "../catalog/kinds.js";
import { PRODUCTS, productOf } from "../catalog/products.js";
import { UNITS, type UnitType } from "../catalog/units.js";
import { WEAPONS } from "../catalog/weapons.js";
import { NONE } from "../core/fixed.js";
import { MAX_ABILITIES } from "../engine/state/enums.js";
import type { EngineExports } from "./compiled/exports.js";
import {
  AbilityTypeLayout,
  AreaTypeLayout,
  BuffTypeLayout,
  EffectLayout,
  FiguresLayout,
  ModifierLayout,
  ProductLayout,
  SplashRingLayout,
  TargetFilterLayout,
  UnitTypeLayout,
  WeaponLayout,
} from "./compiled/layouts.js";
import { type Layout, type Values, writeRecord } from "./records.js";

/** The engine counts supply in halves. */
export const SUPPLY_PARTS = 2;

const ID_LAYOUT = { size: 4, fields: { id: [0, "i32"] } } as const;

/** The lists of many rows, end to end in one table. */
class Lists<Item> {
  readonly items: Item[] = [];

  /** Returns the index of its first item. */
  add(list: readonly Item[]): number {
    return this.items.push(...list) - list.length;
  }
}

function researchProduct(upgrade: number): number {
  return upgrade === NONE ? NONE : productOf(upgrade).id;
}

/** A cocoon takes a rally point, where the unit that it was does not. */
function makesUnits(type: UnitType): boolean {
  return PRODUCTS.some(({ id, how, maker, via }) =>
    how === "train" ? maker === type.family && !(UNITS[id].conditions & Condition.Ammunition) : via === type.id,
  );
}

function unitRecord(type: UnitType, abilities: Lists<{ id: number }>): Values<typeof UnitTypeLayout> {
  if (type.abilities.filter(({ cooldown, trigger }) => cooldown || trigger).length > MAX_ABILITIES) {
    throw new Error(`${type.name} has more than ${MAX_ABILITIES} abilities with a cooldown or an autocast`);
  }
  return {
    ...type,
    supply: SUPPLY_PARTS * type.supply,
    supplyProvided: SUPPLY_PARTS * type.supplyProvided,
    firstWeapon: type.weapon?.id ?? 0,
    weaponCount: type.weapons.length,
    firesInPassing: ((type.weapon?.traits ?? 0) & WeaponTrait.FiresInPassing) !== 0,
    sweeps: (type.weapon?.sweepPoints ?? 0) > 0,
    longestWeapon: type.weapons.toSorted((a, b) => b.range - a.range)[0]?.id ?? 0,
    firstAbility: abilities.add(type.abilities),
    abilityCount: type.abilities.length,
    triggers: type.abilities.reduce((bits, { trigger }) => bits | trigger, 0),
    makesUnits: makesUnits(type),
  };
}

/** `FiguresLayout` has the names of `figures.ts` in camel case. */
function figuresRecord(): Values<typeof FiguresLayout> {
  const derived = {
    MAX_SUPPLY: SUPPLY_PARTS * FIGURES.MAX_SUPPLY,
    POWER_SOURCE_LIST: UNITS.find(({ traits, footprint }) => traits & Trait.PowerSource && footprint)?.list,
  };
  const all: Record<string, number | undefined> = { ...FIGURES, ...derived };
  const entries = Object.keys(FiguresLayout.fields).map((name) => {
    const value = all[name.replace(/[A-Z]/g, "_$&").toUpperCase()];
    if (value === undefined) throw new Error(`The catalog has no figure for ${name}`);
    return [name, value];
  });
  return Object.fromEntries(entries);
}

/** Writes from `start` on, and returns the end. */
export function installCatalog(engine: EngineExports, view: DataView, start: number): number {
  let end = start;
  function install<Of extends Layout>(table: { value: number }, layout: Of, records: readonly Values<Of>[]): void {
    engine.bind(table.value, end, records.length);
    for (const record of records) {
      writeRecord(view, end, layout, record);
      end += layout.size;
    }
  }
  const typeAbilities = new Lists<{ id: number }>();
  const modifiers = new Lists<Values<typeof ModifierLayout>>();
  const rings = new Lists<Values<typeof SplashRingLayout>>();
  const filters = new Lists<Values<typeof TargetFilterLayout>>();
  const effects = new Lists<Values<typeof EffectLayout>>();
  const withEffects = <Row extends (typeof ABILITIES | typeof AREAS)[number]>(row: Row) => ({
    ...row,
    filter: filters.add([row.targets]),
    firstEffect: effects.add(row.effects),
    effectCount: row.effects.length,
  });

  const products = PRODUCTS.map((product) => ({
    ...product,
    how: Making[product.how ?? "none"],
    supply: SUPPLY_PARTS * product.supply,
    requiresResearch: researchProduct(product.requiresResearch),
    firstModifier: modifiers.add(product.modifiers),
    modifierCount: product.modifiers.length,
  }));
  const units = UNITS.map((type) => unitRecord(type, typeAbilities));
  const weapons = WEAPONS.map((each) => ({
    ...each,
    firstRing: rings.add(each.splash),
    ringCount: each.splash.length,
    firstBounce: rings.add(each.bounces),
    bounceCount: each.bounces.length,
  }));
  const abilities = ABILITIES.map((each) => ({ ...withEffects(each), research: researchProduct(each.research) }));
  const buffs = BUFFS.map((each) => ({
    ...each,
    firstEffect: effects.add(each.effects),
    effectCount: each.effects.length,
    firstEndEffect: effects.add(each.atEnd),
    endEffectCount: each.atEnd.length,
  }));

  install(engine.unitTypes, UnitTypeLayout, units);
  install(engine.products, ProductLayout, products);
  install(engine.weapons, WeaponLayout, weapons);
  install(engine.abilityTypes, AbilityTypeLayout, abilities);
  install(engine.areaTypes, AreaTypeLayout, AREAS.map(withEffects));
  install(engine.buffTypes, BuffTypeLayout, buffs);
  install(engine.typeAbilities, ID_LAYOUT, typeAbilities.items);
  install(engine.modifiers, ModifierLayout, modifiers.items);
  install(engine.splashRings, SplashRingLayout, rings.items);
  install(engine.targetFilters, TargetFilterLayout, filters.items);
  install(engine.effects, EffectLayout, effects.items);
  writeRecord(view, engine.figures.value, FiguresLayout, figuresRecord());
  return end;
}
