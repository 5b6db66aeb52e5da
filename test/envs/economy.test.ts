import { expect, test } from "vitest";
import { BASELINES } from "../../agents/baselines.js";
import { playEpisode } from "../../agents/evaluate.js";
import { V1_GOAL_UNITS } from "../../envs/economy/v1.js";
import { make } from "../../envs/index.js";
import { List } from "../../src/catalog/kinds.js";
import { PRODUCTS } from "../../src/catalog/products.js";
import { V0_ROSTER } from "../../src/catalog/rosters.js";
import { typeNamed } from "../../src/catalog/units.js";

function play(options: Record<string, unknown>, agent: keyof typeof BASELINES = "expert", id = "Economy-v0") {
  const env = make(id, options);
  return { ...playEpisode(env, BASELINES[agent], "1").last, state: env.gameState({ whole: true }) };
}

const TRAINED = V0_ROSTER.types.filter(({ id, list }) => list === List.Army && PRODUCTS[id].how === "train");

test.each(TRAINED.map(({ name, race }) => [name, race.name]))("the expert makes three of %s", (name, race) => {
  const { info, state } = play({ race, army: { [name]: 3 } });
  expect(info).toMatchObject({ outcome: "win", progress: 1 });
  // Tanks siege, and Mines burrow.
  expect(state.units.filter(({ type }) => type.startsWith(name))).toHaveLength(3);
});

test.each(V1_GOAL_UNITS)("the expert of -v1 makes %s", (name) => {
  const { race } = typeNamed(name);
  const count = name === "Mothership" ? 1 : 2;
  const { info, state } = play({ race: race.name, army: { [name]: count } }, "expert", "Economy-v1");
  expect(info).toMatchObject({ outcome: "win", progress: 1 });
  expect(state.units.filter(({ type }) => typeNamed(type).family === typeNamed(name).id)).toHaveLength(count);
});

test("Overlords are no army", () => {
  expect(play({ race: "zerg", army: 100, maxMinutes: 1 }, "idle", "Economy-v1").info.progress).toBe(0);
});

test.each([{}, { income: 2000 }, { actions: "raw", observation: "tags" }])("the Zerg expert reaches %j", (options) => {
  expect(play({ race: "zerg", ...options }, "expert", "Economy-v1").info.outcome).toBe("win");
});

test.each([
  {},
  { race: "terran", army: 6000 },
  { income: 3000, map: "ladder" },
  { race: "terran", army: { Marine: 20, SiegeTank: 2 }, income: 1200 },
  { actions: "raw" },
])("the expert reaches %j alone, and earns the share of the time that is left", (options) => {
  const { reward, terminated, info, state } = play(options);
  expect([terminated, info.outcome, state.enemyUnits, state.enemyBuildings]).toEqual([true, "win", [], []]);
  expect(reward).toBe(1 - Number(info.loop) / 20_160);
  expect(info.income).toBeGreaterThanOrEqual(options.income ?? 0);
});

test("income is what the last minute brought, and idling runs out of time", () => {
  const [two, three] = [2, 3].map((maxMinutes) => play({ income: 2000, maxMinutes }, "idle"));
  expect(three).toMatchObject({ reward: 0, terminated: false, truncated: true, info: { outcome: "draw" } });
  expect(three.info.income).toBe(three.state.minerals - two.state.minerals);
  expect(three.info.progress).toBe(Number(three.info.income) / 2000);
});

test("the time taken does not depend on the length of a step", () => {
  const [short, long] = [1, 1000].map((stepLoops) => play({ income: 300, stepLoops }, "idle").info);
  expect(long).toMatchObject({ outcome: "win", loop: short.loop });
});

test.each([
  [{ army: { Marine: 1 } }, /Marine is not of the agent's race/],
  [{ army: { Zelot: 1 } }, /did you mean "Zealot"/],
  [{ army: { Zealot: 101 } }, /needs 202 supply/],
  [{ army: {} }, /names no unit/],
  [{ level: 2 }, /unknown key "level"/],
])("%j is refused", (options, message) => {
  expect(() => make("Economy-v0", options)).toThrow(message);
});
