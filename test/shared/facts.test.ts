/** The catalog against sc2-facts.json, which holds what the game's API reports and what replays show. */
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { ABILITIES, BUFFS } from "../../src/catalog/abilities.js";
import * as figures from "../../src/catalog/figures.js";
import { Ability, AREA_ROWS, BUFF_ROWS, Buff, UNIT_ROWS } from "../../src/catalog/ids.js";
import { POINT } from "../../src/core/fixed.js";
import { FULL_GEYSER, LARGE_PATCH, SMALL_PATCH } from "../../src/maps/amounts.js";
import { stableIds } from "./game-data/catalogs.js";

const facts = JSON.parse(readFileSync("../shared/sc2-facts.json", "utf8"));
const rows = UNIT_ROWS.filter(({ name }) => name in facts.units);

/** Replays show the XML's times for these morphs, and the API gives an Interceptor none. */
const OTHER_TIMES = ["Ravager", "LurkerMP", "Interceptor"];

it("has a row for each of the file's types", () => {
  expect(rows.map(({ name }) => name).sort()).toEqual(Object.keys(facts.units).sort());
});

it.each(rows)("$name has the API's body, and its price if it can be bought", ({ name, row }) => {
  const fact = facts.units[name];
  const fields = ["armor", "radius", "sight", ...(row.made ? ["minerals", "gas"] : [])];
  if (row.made && !OTHER_TIMES.includes(name)) fields.push("buildLoops");
  const picked = (from: object) => Object.fromEntries(fields.map((key) => [key, from[key] ?? 0]));
  expect(picked(row)).toEqual(picked({ ...fact, buildLoops: Math.round(fact.buildLoops) }));
});

it.each(rows.filter(({ name, row }) => row.weapons && facts.units[name].weapons[0]?.damage > 0))(
  "$name has the API's weapons",
  ({ name, row }) => {
    for (const { targets, damage, hits, range } of facts.units[name].weapons) {
      const ours = row.weapons.find((each) => each.targets === targets) ?? row.weapons[0];
      expect({ hits: 1, ...ours }).toMatchObject({ damage, hits, range });
    }
  },
);

it("gives buffs and areas the game's ids", () => {
  const nameOf = (table: string, gameId: number) => stableIds[table].find(({ id }) => id === gameId)?.name;
  const listed = BUFF_ROWS.filter(({ name, row }) => row.gameId || stableIds.Buffs.some((each) => each.name === name));
  expect(listed.map(({ row }) => nameOf("Buffs", row.gameId))).toEqual(listed.map(({ name }) => name));
  // The game names an area after the effect that keeps it, such as PsiStormPersistent.
  for (const { name, row } of AREA_ROWS) if (row.gameId) expect(nameOf("Effects", row.gameId)).toContain(name);
});

it("has the file's economy", () => {
  const loops = (seconds: number) => Math.round(seconds * 16);
  const published = facts.economy;
  expect(figures).toMatchObject({
    MINERAL_HARVEST_LOOPS: loops(published.mineralHarvestTime),
    MINERAL_RETURN_DELAY_LOOPS: loops(published.mineralReturnDelay),
    MINERALS_PER_TRIP: published.mineralsPerTrip,
    GAS_HARVEST_LOOPS: loops(published.gasHarvestTime),
    GAS_PER_TRIP: published.gasPerTrip,
    MULE_HARVEST_LOOPS: loops(published.mineralHarvestTime * published.muleTimeMultiplier),
    MULE_PER_TRIP: published.mulePerTrip,
    BACK_TO_BACK_SAVING_LOOPS: facts.units.Marauder.buildLoops - facts.units.Marauder.measured.backToBack,
  });
  expect([LARGE_PATCH, SMALL_PATCH, FULL_GEYSER]).toEqual([...published.patches, published.geyser]);
  expect(ABILITIES[Ability.CalldownMULE].effects[0].lifetime).toBe(loops(published.muleLife));
  expect(ABILITIES[Ability.ChronoBoostEnergyCost].energy).toBe(published.chrono.energy * POINT);
  expect(BUFFS[Buff.ChronoBoostEnergyCost]).toMatchObject({
    duration: loops(published.chrono.duration),
    workRateFactor: published.chrono.rate,
  });
});

it.each(rows.filter(({ row }) => row.warpCooldown))("warps a $name in in the file's times", ({ name }) => {
  expect(facts.units[name].warp).toMatchObject({
    warpInLoopsSlow: figures.SLOW_WARP_IN_LOOPS,
    warpInLoopsFastMeasured: figures.FAST_WARP_IN_LOOPS,
  });
});
