import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { make } from "../../../envs/index.js";
import { BUILT_IN_SCENARIOS } from "../../../envs/micro/scenarios/built-in.js";
import { parseScenarioFile } from "../../../envs/micro/v1/scenario-file.js";
import { at, Fight, STOP, standoff, TARGET } from "./fight.js";

const EXAMPLE = "docs/examples/bridge.yaml";
const DUEL = { allies: { units: { Marine: 1 } }, enemies: { units: { Zergling: 1 } } };

test("the manual's example is as shown, and its enemies cross by the bridge", () => {
  const read = (path: string) => readFileSync(path, "utf8").replaceAll("\r\n", "\n");
  expect(read("docs/micro.md")).toContain(read(EXAMPLE));
  const fight = new Fight(EXAMPLE);
  const overGap: number[] = [];
  fight.playOut(() => {
    overGap.push(...fight.enemies.filter(({ x }) => x > 14 && x < 18).map(({ y }) => y));
    return fight.allies.map(() => STOP);
  });
  expect(overGap.length).toBeGreaterThan(10);
  expect(overGap.filter((y) => y < 15 || y > 17)).toEqual([]);
});

test("a drawing has north at the top, lies in the middle, and may be spaced out", () => {
  for (const terrain of ["....\n#...\n##..\n##..", ". . . .\r\n# . . .\r\n\r\n# # . .\r\n# # . . \r\n"]) {
    const fight = new Fight(standoff([at("Marine", 15.5, 16.5)], [at("Zealot", 17.5, 14.5)], { terrain }));
    expect(fight.allowed(0)).toEqual(["stop", "north", "east", "target0"]);
  }
});

test("an army that the ground cannot hold still starts on it", () => {
  const fight = new Fight(standoff([at("Marine", 4, 4, 30)], [at("Zealot", 28, 28, 30)], { terrain: "..\n.." }));
  const all = [...fight.allies, ...fight.enemies];
  expect(all.filter(({ x, y }) => Math.max(Math.abs(x - 16), Math.abs(y - 16)) > 1)).toEqual([]);
});

test("every scenario of Micro-v0 is one of Micro-v1, with the same agents", () => {
  for (const scenario of [...Object.entries(BUILT_IN_SCENARIOS).flat(), "docs/examples/ambush.yaml"]) {
    expect(make("Micro-v1", { scenario }).spaces.action).toMatchObject(make("Micro-v0", { scenario }).spaces.action);
  }
  expect(make("Micro-v1", { scenario: "mmm2" }).spaces.action.sizes).toHaveLength(10);
});

test.each([
  ["4.10.4", 13 + 5, 2 * 10],
  ["liberty", 10 + 4, 2 * 20],
])("under the %s balance a Stalker does %i to a Stalker, and a Colossus %i", (balance, ...expected) => {
  const firstShot = (type: string) => {
    const fight = new Fight(standoff([at(type, 10)], [at("Stalker", 15)], { balance }));
    fight.step(TARGET);
    fight.step(TARGET);
    return 80 - fight.enemies[0].shields;
  };
  expect(["Stalker", "Colossus"].map(firstShot)).toEqual(expected);
});

test.each([
  [{ balance: "liberty", enemies: { units: { Adept: 2 } } }, "the liberty balance has no Adept"],
  [{ balance: "liberty", allies: { units: { Marine: 1 }, upgrades: ["Stimpack"] } }, "has no upgrades"],
  [{ terrain: "lnae" }, "terrain: expected one of lane, open"],
  [{ terrain: "..\n..." }, "row 2 has 3 cells, but row 1 has 2"],
  [{ terrain: "..\n.x" }, 'row 2 has "x"'],
  [{ terrain: "##\n##" }, "expected a walkable cell"],
  [{ terrain: ".\n".repeat(29) }, "expected at most 28 rows, found 29"],
  [{ allies: {} }, 'expected one of "units", "groups", or "size"'],
  [{ allies: { groups: [at("Medivac", 9)] } }, "allies.groups: expected a unit with a weapon"],
  [{ allies: { groups: [at("Marine", 9, 9, 64), at("Marine", 9)] } }, "expected at most 64 units"],
  [{ allies: { groups: [at("Marine", 40)] } }, "expected at most 30, found 40"],
  [{ allies: { groups: [at("Marine", 9)] }, positions: "mixed" }, "mixed positions are drawn, not given"],
  [{ allies: { size: 2, weights: { Marine: 1 }, notOnly: ["Marine"] } }, "it leaves no type with a weapon"],
  [{ allies: { units: { Marine: 1 }, typeFields: ["Zealot"] } }, "typeFields: it lacks Marine"],
  [{ enemies: { size: 2 } }, 'a random army needs "weights"'],
  [{ enemies: { units: { HydraliskRL: 2 } } }, "HydraliskRL"],
])("%j is refused", (change, message) => {
  expect(() => parseScenarioFile(JSON.stringify({ ...DUEL, ...change }), "it.json")).toThrow(message);
});
