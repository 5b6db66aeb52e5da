import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { make } from "../../../envs/index.js";
import { BUILT_IN_SCENARIOS } from "../../../envs/micro/scenarios/built-in.js";
import { scenarioOf } from "../../../envs/micro/scenarios/sampling.js";
import { isArmed, parseScenarioFile, scenarioFileSchema } from "../../../envs/micro/scenarios/scenario-file.js";
import { MicroTask, micro } from "../../../envs/micro/task.js";
import { FIELD_UNITS } from "../../../envs/micro/v0.js";
import { RandomStream } from "../../../src/core/random.js";
import { brokenInvariants } from "../../../src/game/index.js";

const EXAMPLE = "docs/examples/ambush.yaml";

function draws(changes: object, count: number) {
  const scenario = scenarioOf(scenarioFileSchema.parse({ ...BUILT_IN_SCENARIOS.terran_10_vs_11, ...changes }));
  const random = new RandomStream("1", "test");
  return Array.from({ length: count }, () => scenario.draw(() => random.next()));
}

test("the example that the manual links gives its armies", () => {
  expect(readFileSync("docs/micro.md", "utf8")).toContain(`(${EXAMPLE.replace("docs/", "")})`);
  const env = make("Micro-v0", { scenario: EXAMPLE });
  env.reset({ seed: 1 });
  const { units, enemyUnits } = env.gameState();
  expect(units.filter(({ type }) => type === "Marine").map(({ health }) => health)).toEqual(Array(6).fill(55));
  expect([units.length, enemyUnits.length]).toEqual([9, 4]);
  expect(enemyUnits.every(({ x, y }) => Math.hypot(x - 26, y - 26) < 3)).toBe(true);
});

test("a file may be typed in any case and order", () => {
  const typed = "Step Limit: 9\r\nENEMIES: {Units: {zealot: 1, high templar: 2}}\r\nallies: {units: {marine: '3'}}";
  const clean = '{"allies":{"units":{"Marine":3}},"enemies":{"units":{"HighTemplar":2,"Zealot":1}},"stepLimit":9}';
  expect(parseScenarioFile(typed, "a.yaml")).toEqual(parseScenarioFile(clean, "a.json"));
});

test.each([
  ["{units: {Zelot: 1}}", 'did you mean "Zealot"?'],
  ["{units: {Marine: 65}}", "at most 64 units"],
  ["{units: {Marine: 0, Medivac: 2}}", "a unit with a weapon"],
  ["{units: {Marine: 1}, size: 2}", 'either "units", or "size"'],
  ["{size: 2}", 'needs "weights"'],
  ["{units: {Marine: 1}, at: [9, 2]}", "y from 8 to below 24"],
  ["{units: {Marine: 1}, at: [9, 9]}\npositions: reflected", "drawn, not given"],
])("the army %s is refused", (army, message) => {
  const parse = () => parseScenarioFile(`allies: {units: {Marine: 1}}\nenemies: ${army}`, "a.yaml");
  expect(parse).toThrow(message);
  expect(parse).toThrow("a.yaml:2: enemies");
});

test("random armies follow the weights, and the enemy copies the allies", () => {
  const episodes = draws({}, 500);
  const allies = episodes.flatMap((armies) => armies.allies);
  expect(allies.filter(({ type }) => type === "Medivac").length / allies.length).toBeCloseTo(0.1, 1);
  for (const { allies, enemies } of episodes) {
    expect(enemies.slice(0, -1).map(({ type }) => type)).toEqual(allies.map(({ type }) => type));
  }
  const lone = draws({ allies: { size: 1, weights: { Medivac: 99, Marine: 1 } } }, 20);
  expect(new Set(lone.map((armies) => armies.allies[0].type))).toEqual(new Set(["Marine"]));
});

test("reflected armies mirror each other, and surrounding ones stand in 1 to 4 groups on the diagonals", () => {
  for (const { allies, enemies } of draws({ positions: "reflected" }, 20)) {
    expect(allies.every(({ x, y }, i) => x <= 15 && enemies[i].x === 32 - x && enemies[i].y === y)).toBe(true);
  }
  const groups = draws({ positions: "surrounded" }, 50).map(({ allies, enemies }) => {
    expect(allies.every(({ x, y }) => x === 16 && y === 16)).toBe(true);
    for (const { x, y } of enemies) expect(Math.abs(x - 16)).toBeCloseTo(Math.abs(y - 16));
    return new Set(enemies.map(({ x }) => x)).size;
  });
  expect(new Set(groups)).toEqual(new Set([1, 2, 3, 4]));
});

test("any army against any army plays out within the bounds, and breaks no invariant", () => {
  const army = fc
    .tuple(fc.subarray(FIELD_UNITS), fc.constantFrom(...FIELD_UNITS.filter(isArmed)), fc.integer({ min: 1, max: 64 }))
    .map(([others, armed, size]) => ({ size, weights: Object.fromEntries([...others, armed].map((t) => [t, 1])) }));
  const [positions, terrain] = [fc.constantFrom("fixed", "mixed"), fc.constantFrom("lane", "open")];
  const full = { size: 64, weights: { Archon: 1 } };
  fc.assert(
    fc.property(fc.record({ allies: army, enemies: army, positions, terrain }), (scenario) => {
      const options = { scenario: { ...scenario, stepLimit: 60 }, state: true, maskedAction: "error" };
      const task = new MicroTask(micro.options.parse(options));
      const arrays = task.spaces.observation.map(({ shape }) => new Float32Array(shape.reduce((a, b) => a * b)));
      const actions = new Int32Array(scenario.allies.size);
      for (task.reset("1"); !task.terminated && !task.truncated; task.step(actions, 0)) {
        expect(brokenInvariants(task.game)).toEqual([]);
        task.writeObservation(arrays, 0);
        expect(arrays.every((array) => array.every((value) => Math.abs(value) <= 1))).toBe(true);
        task.writeExpertAction(actions, 0);
        task.checkAction(actions, 0);
      }
    }),
    { seed: 1, numRuns: 20, examples: [[{ allies: full, enemies: full, positions: "fixed", terrain: "lane" }]] },
  );
});
