/** Options that take lists, `mapSeed`, and a second player among other opponents. */
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readConfig } from "../../../agents/ppo/config.js";
import { planOf } from "../../../agents/ppo/plan.js";
import { type Env, make, makeVec } from "../../../envs/index.js";

const SAMPLES = "test/compatibility/samples";
const infosOf = (env: Env, count: number) => Array.from({ length: count }, (_, seed) => env.reset({ seed }).info);
const shareOf = (infos, key: string, value: unknown) =>
  infos.filter((info) => info[key] === value).length / infos.length;

test("lists are drawn by weight, and each by itself", () => {
  const options = {
    level: [2, { value: 5, weight: 3 }, { value: 9, weight: 0 }],
    enemyRace: ["zerg", "protoss"],
    map: [`${SAMPLES}/map.yaml`, { value: "small", weight: 0.25 }],
  };
  const infos = infosOf(make("Melee-v1", options), 400);
  expect(shareOf(infos, "level", 5)).toBeCloseTo(0.75, 1);
  expect(shareOf(infos, "level", 2) + shareOf(infos, "level", 5)).toBe(1);
  expect(shareOf(infos, "map", "small")).toBeCloseTo(0.2, 1);
  expect(new Set(infos.map(({ level, enemyRace, map }) => `${level} ${enemyRace} ${map}`)).size).toBe(8);
});

test("an episode from a list is the episode of the values that were drawn", () => {
  const pooled = make("Melee-v1", {
    race: ["zerg", "terran"],
    enemyRace: ["protoss", "zerg"],
    level: [3, 6],
    stepLoops: 64,
  });
  const races = new Set<string>();
  for (const seed of [1, 2, 3, 4]) {
    const { level, enemyRace } = pooled.reset({ seed }).info;
    const { race } = pooled.gameState();
    races.add(race);
    const plain = make("Melee-v1", { race, enemyRace, level, stepLoops: 64 });
    plain.reset({ seed });
    const legal = (env: Env) => env.spaces.action.names.filter((_, i) => env.actionMask()[i]).sort();
    for (let step = 0; step < 40; step++) {
      const [mixed, own] = [pooled, plain].map((env) => {
        const { observation } = env.step(env.expertAction());
        const fields = env.spaces.observation[0].fields.map((name, i) => [name, observation[i]]);
        return Object.fromEntries(fields.filter(([, value]) => value));
      });
      expect(mixed).toEqual({ ...own, [`race.${race}`]: 1 });
    }
    expect(legal(pooled)).toEqual(legal(plain));
    expect(pooled.hash()).toBe(plain.hash());
    const foreign = pooled.spaces.action.names.indexOf(race === "zerg" ? "trainSCV" : "trainDrone");
    expect(pooled.step(foreign).info.refusal).toBe("NotCapable");
  }
  expect(races.size).toBe(2);
});

test("mapSeed fixes the map while the seat and the build vary", () => {
  const placesOf = (env: Env) => JSON.stringify(env.gameState().resources.map(({ x, y }) => [x, y]));
  const count = (options: object) => {
    const env = make("Melee-v1", options);
    const games = Array.from({ length: 12 }, (_, seed) => [
      env.reset({ seed }).info.build,
      env.gameState().player,
      placesOf(env),
    ]);
    return [0, 1, 2].map((column) => new Set(games.map((game) => game[column])).size);
  };
  const [builds, seats, maps] = count({ mapSeed: 7 });
  expect([builds > 1, seats, maps]).toEqual([true, 2, 1]);
  expect([count({ mapSeed: [7, "other"] })[2], count({})[2]]).toEqual([2, 12]);
  const [fixed, seeded] = [make("Economy-v1", { mapSeed: 7 }), make("Economy-v1")];
  fixed.reset({ seed: 1 });
  seeded.reset({ seed: 7 });
  expect(placesOf(fixed)).toBe(placesOf(seeded));
});

test("opponents of every kind share a list, and a snapshot keeps the one that was drawn", () => {
  const opponent = [{ format: "player", name: "mine" }, { level: 4 }, `${SAMPLES}/checkpoint`];
  const options = { players: 2, opponent, stepLoops: 32 };
  const [env, other] = [make("Melee-v0", options), make("Melee-v0", options)];
  const infos = infosOf(env, 12);
  const kinds = [{ build: "player:mine", level: 0 }, { level: 4 }, { build: "checkpoint", level: 0 }];
  for (const [index, kind] of kinds.entries()) {
    const { info, observation } = env.reset({ seed: infos.findIndex((each) => each.opponent === index) });
    expect(info).toMatchObject(kind);
    expect(observation["player_1.vector"].some(Boolean)).toBe(index === 0);
    for (let step = 0; step < 20; step++) env.step(env.expertAction());
    other.restore(env.snapshot());
    for (let step = 0; step < 20; step++)
      expect(other.step(other.expertAction())).toEqual(env.step(env.expertAction()));
    expect(env.gameState({ whole: true }).enemyUnits.length).toBeGreaterThan(12);
  }
});

test("the second player's action counts only in its own episodes", () => {
  const envs = makeVec("Melee-v1", 8, { players: 2, opponent: [{ format: "player" }, {}], maskedAction: "error" });
  const { infos } = envs.reset({ seed: 1 });
  const masked = envs.spaces.players[1].action.names.indexOf("trainCarrier");
  const actions = (kind: number) => infos.flatMap(({ opponent }) => [0, opponent === kind ? masked : 0]);
  expect(() => envs.step(actions(0))).toThrow("is masked");
  expect(envs.step(actions(1)).infos[0]["player_0.loop"]).toBe(16);
});

test("a list can be set between episodes", () => {
  const env = make("Melee-v0", { opponent: [{}] });
  env.configure({ opponent: [{ level: 2 }, { value: `${SAMPLES}/opponent.yaml`, weight: 2 }], mapSeed: 1 });
  expect(new Set(infosOf(env, 10).map(({ opponent }) => opponent))).toEqual(new Set([0, 1]));
  expect(() => env.configure({ opponent: [{ format: "player" }] })).toThrow("made with one");
});

test.each([
  [{ level: [] }, "level: expected at least one entry"],
  [{ level: [1, 11] }, "level[1]: expected at most 10, found 11"],
  [{ level: [{ value: 1, weight: 0 }] }, "expected a weight above 0"],
  [{ level: [{ value: 1, weight: -1 }] }, "level[0].weight: expected at least 0"],
  [{ level: [{ value: 1, wieght: 2 }] }, 'did you mean "weight"'],
  [{ race: ["zerg", "teran"] }, 'race[1]: unknown value "teran"; did you mean "terran"'],
  [{ opponent: [{ levl: 2 }] }, 'did you mean "level"'],
  [{ opponent: [{ value: { level: 0 } }] }, "opponent[0].value.level: expected at least 1"],
  [{ opponent: [{ value: { race: "teran" }, weight: 2 }] }, 'opponent[0].value.race: unknown value "teran"'],
  [{ map: ["small", "missing.yaml"] }, '"missing.yaml" cannot be read'],
  [{ level: [1, 2], curriculum: true }, "level cannot be a list"],
  [{ enemyRace: ["protoss", "terran"], build: "roach" }, "is not for a protoss opponent"],
])("%j is refused", (options, message) => {
  expect(() => make("Melee-v1", options)).toThrow(message);
});

test("a config file's lists may name files beside it", () => {
  const folder = mkdtempSync(join(tmpdir(), "pools-"));
  writeFileSync(join(folder, "weak.yaml"), "level: 2");
  const text =
    "level: 1, 3\nmap: [Small, ladder]\nopponent:\n  - weak.yaml\n  - { Value: weak.yaml, weight: '2' }\n  - level: 5";
  writeFileSync(join(folder, "run.yaml"), text);
  expect(planOf(readConfig(join(folder, "run.yaml"))).options).toMatchObject({
    level: [1, 3],
    map: ["small", "ladder"],
    opponent: [{ level: 2 }, { value: { level: 2 }, weight: 2 }, { level: 5 }],
  });
});
