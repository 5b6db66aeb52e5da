import { expect, test } from "vitest";
import { make } from "../../../envs/index.js";
import { at, Fight, STOP, standoff, TARGET } from "./fight.js";

const lifeOf = ({ health, shields }: Record<string, number>) => health + shields;

test("a Baneling's attack kills it, and hits each enemy on the ground within its radius", () => {
  const allies = [at("Marauder", 10, 17.5), at("Marine", 10), at("Marine", 6), at("Medivac", 10)];
  const fight = new Fight(standoff(allies, [at("Baneling", 13, 15), at("Zealot", 29, 29)]));
  while (fight.last.info.deadEnemies === 0) fight.step(STOP, STOP, STOP, STOP);
  expect(fight.allies.map(lifeOf)).toEqual([125 - 19, 45, 45 - 35, 150]);
});

test("a Baneling that is shot dead bursts too, and spares its friends", () => {
  const enemies = [at("Marine", 14), at("Marine", 29, 29)];
  const fight = new Fight(standoff([at("Baneling", 12), at("Zealot", 10.5)], enemies));
  while (fight.last.info.deadAllies === 0) fight.step(STOP, STOP);
  expect(fight.allies.map(lifeOf)).toEqual([0, 150]);
  expect(fight.enemies.map(lifeOf).sort()).toEqual([45 - 35, 45]);
});

test("a Baneling does 80 to a building, whatever its armour, and Zerg regain health", () => {
  const fight = new Fight(standoff([at("Baneling", 14.5), at("Marine", 3, 3)], [at("SpineCrawler", 16)]));
  fight.step(TARGET, STOP);
  const { health } = fight.enemies[0];
  expect(health).toBeCloseTo(220, 0);
  for (let step = 0; step < 20; step++) fight.step(0, STOP);
  expect(fight.enemies[0].health - health).toBeCloseTo(10 * 0.2734, 2);
});

test("a Spine Crawler stands on the grid, and outranges a Stalker", () => {
  const fight = new Fight(standoff([at("Stalker", 5.6, 20)], [at("SpineCrawler", 13.92, 20.04)]));
  expect(fight.enemies[0]).toMatchObject({ x: 14, y: 20 });
  for (let step = 0; step < 4; step++) fight.step(STOP);
  expect(fight.allies[0].shields).toBe(80 - 30);
});

test("the -v0 environments have no Zerg", () => {
  const scenario = { allies: { units: { Zergling: 1 } }, enemies: { units: { Marine: 1 } } };
  expect(() => make("Micro-v0", { scenario })).toThrow("Zergling");
  expect(() => make("Micro-v0", { scenario: "corridor" })).toThrow("corridor");
  for (const id of ["Melee-v0", "Economy-v0"]) expect(() => make(id, { race: "zerg" })).toThrow("zerg");
  expect(() => make("Melee-v0", { enemyRace: "zerg" })).toThrow("zerg");
});
