import { expect, it } from "vitest";
import { ABILITIES, AREAS, BUFFS } from "../../../src/catalog/abilities.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import { UNIT_COUNT } from "../../../src/catalog/units.js";
import { WholeArena } from "./whole-arena.js";

it("every upgrade changes a figure, or allows an ability or a morph", () => {
  const effects = [...ABILITIES, ...AREAS, ...BUFFS].flatMap((each) => each.effects);
  const used = new Set([
    ...ABILITIES.flatMap((each) => [UNIT_COUNT + each.research, each.rangeUpgrade, each.cooldownUpgrade]),
    ...AREAS.map((each) => each.radiusUpgrade),
    ...effects.map((each) => each.upgrade),
    ...PRODUCTS.slice(0, UNIT_COUNT).map((each) => UNIT_COUNT + each.requiresResearch),
  ]);
  const idle = PRODUCTS.slice(UNIT_COUNT).filter(({ id, modifiers }) => modifiers.length === 0 && !used.has(id));
  expect(idle.map(({ name }) => name)).toEqual([]);
});

it("Anabolic Synthesis speeds an Ultralisk up only off creep", () => {
  const a = new WholeArena();
  a.put(0, "Hatchery", 10.5, 10.5);
  const speeds = () => units.map((unit) => a.speed(unit).toFixed(1));
  const units = [a.put(0, "Ultralisk", 16, 10), a.put(0, "Ultralisk", 40, 40)];
  expect(speeds()).toEqual(["3.8", "3.0"]);
  a.upgrade(0, "AnabolicSynthesis");
  expect(speeds()).toEqual(["3.8", "3.5"]);
});

it("Gravitic Boosters make an Observer gather speed half as fast again", () => {
  const a = new WholeArena();
  a.upgrade(1, "ObserverGraviticBooster");
  const units = [a.put(0, "Observer", 10, 10), a.put(1, "Observer", 10, 40)];
  for (const unit of units) a.order({ kind: "move", unit, x: 60, y: a.get(unit).y });
  a.run(10);
  expect((a.get(units[1]).x - 10) / (a.get(units[0]).x - 10)).toBeCloseTo(1.5, 1);
});
