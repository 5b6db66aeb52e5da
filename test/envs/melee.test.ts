import { describe, expect, test } from "vitest";
import { AttackStrategy, EnemyRace, type Env, make, type StepResult } from "../../envs/index.js";
import type { EnemyAI } from "../../src/bots/enemy/enemy-ai.js";
import { openMelee } from "./melee-game.js";

const OWN_BUILD = { name: "bio", race: "terran", steps: [[14, "Barracks"]], army: { Marine: 1 } };

function play(env: Env, policy: () => number): StepResult[] {
  env.reset({ seed: 1 });
  const steps = [env.step(policy())];
  while (!steps.at(-1)?.terminated && !steps.at(-1)?.truncated) steps.push(env.step(policy()));
  return steps;
}

const playExpert = (env: Env) => play(env, () => env.expertAction() as number);
const total = (steps: StepResult[], key: string) => steps.reduce((sum, { info }) => sum + Number(info[key]), 0);

test("a step is 16 loops, or stepLoops", () => {
  for (const [env, loops] of [
    [make("Melee-v0"), 16],
    [make("Melee-v0", { stepLoops: 5 }), 5],
  ] as const) {
    expect(env.reset().info).toMatchObject({ loop: 0, outcome: "none", level: 1, map: "small", refusal: "none" });
    expect(env.step(0)).toMatchObject({ reward: 0, terminated: false, truncated: false, info: { loop: loops } });
  }
});

test("the length of a step does not change the game", () => {
  const hashes = [1, 7, 112].map((stepLoops) => {
    const env = make("Melee-v0", { stepLoops, level: 5 });
    env.reset({ seed: 1 });
    for (let loop = 0; loop < 2240; loop += stepLoops) env.step(0);
    return env.hash();
  });
  expect(new Set(hashes).size).toBe(1);
});

describe("endings", () => {
  test("a win is terminated, with the only reward", () => {
    const steps = playExpert(make("Melee-v0"));
    expect(steps.pop()).toMatchObject({ reward: 1, terminated: true, truncated: false, info: { outcome: "win" } });
    expect(steps.filter(({ reward, info }) => reward !== 0 || info.outcome !== "none")).toEqual([]);
  });

  test("a loss is terminated", () => {
    const env = make("Melee-v0", { level: 5, stepLoops: 500 });
    const last = play(env, () => 0).pop();
    expect(last).toMatchObject({ reward: -1, terminated: true, truncated: false, info: { outcome: "loss" } });
    expect(env.gameState().buildings).toEqual([]);
  });

  test("the time limit is truncated, on its very loop", () => {
    const last = play(make("Melee-v0", { maxMinutes: 1, stepLoops: 500 }), () => 0).pop();
    expect(last).toMatchObject({
      reward: 0,
      terminated: false,
      truncated: true,
      info: { outcome: "draw", loop: 1344 },
    });
  });
});

test("seeds vary the map, the seat, the build and the attack's timing", () => {
  const { env, task } = openMelee({ level: 5 });
  const draws = Array.from({ length: 16 }, (_, seed) => {
    const { build } = env.reset({ seed }).info;
    const { player, resources } = env.gameState();
    return { player, build, map: JSON.stringify(resources.map(({ x, y }) => [x, y])) };
  });
  const kinds = (key: "player" | "build" | "map") => new Set(draws.map((draw) => draw[key])).size;
  expect(kinds("player")).toBe(2);
  expect(kinds("build")).toBeGreaterThan(2);
  expect(kinds("map")).toBeGreaterThan(12);

  env.configure({ build: "bio" });
  const attacks = draws.map((_, seed) => {
    env.reset({ seed });
    return JSON.stringify((task.opponent as EnemyAI).plan.attack);
  });
  expect(new Set(attacks).size).toBeGreaterThan(2);
});

describe("a masked action", () => {
  const attack = make("Melee-v0").spaces.action.names.indexOf("attack");

  test("does nothing, and is counted with its reason", () => {
    const [env, idle] = [make("Melee-v0"), make("Melee-v0")];
    for (const each of [env, idle]) each.reset({ seed: 1 });
    expect([attack, 0, attack].map((action) => env.step(action).info)).toMatchObject([
      { refusal: "NoUnits", maskedActions: 1 },
      { refusal: "none", maskedActions: 1 },
      { refusal: "NoUnits", maskedActions: 2 },
    ]);
    for (let i = 0; i < 3; i++) idle.step(0);
    expect(env.hash()).toBe(idle.hash());
    expect(env.reset().info.maskedActions).toBe(0);
  });

  test("is an error on request, which plays no step", () => {
    const env = make("Melee-v0", { maskedAction: "error" });
    env.reset({ seed: 1 });
    expect(() => env.step(attack)).toThrow(`Action ${attack} (attack) is masked: NoUnits`);
    expect(env.step(0).info).toMatchObject({ loop: 16, maskedActions: 0 });
  });
});

describe("shaping", () => {
  test("its parts add up to each step's reward", () => {
    const steps = playExpert(make("Melee-v0", { shaping: true, level: 3 }));
    const parts = Object.keys(steps[0].info).filter((key) => key.startsWith("reward"));
    const errors = steps.map((step) => step.reward - parts.reduce((sum, part) => sum + total([step], part), 0));
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-12);
    for (const part of ["Gathered", "Army", "Destroyed"]) expect(total(steps, `reward${part}`)).toBeGreaterThan(0);
  });

  test("a part sums to its weight for each 10,000 resources, and others stay out", () => {
    const env = make("Melee-v0", { shaping: { gathered: 2, lost: 3 }, level: 5, stepLoops: 500 });
    const steps = play(env, () => 0);
    const { minerals, units } = env.gameState();
    expect(total(steps, "rewardGathered")).toBeCloseTo((2 * (minerals - 50)) / 10_000, 9);
    expect(total(steps, "rewardLost")).toBeCloseTo((-3 * (400 + 50 * (12 - units.length))) / 10_000, 9);
    expect(total(steps, "rewardDestroyed")).toBe(0);
  });
});

describe("the opponent", () => {
  const buildsOf = (options: Record<string, unknown>) => {
    const env = make("Melee-v0", options);
    return new Set(Array.from({ length: 12 }, (_, seed) => env.reset({ seed }).info.build));
  };

  test("draws only from the builds that are listed", () => {
    expect(buildsOf({ build: ["rush", "mech"] })).toEqual(new Set(["rush", "mech"]));
  });

  test("never gives a user's build a built-in one's name", () => {
    const build = [OWN_BUILD, { ...OWN_BUILD, name: undefined }];
    expect(buildsOf({ opponent: { build } })).toEqual(new Set(["custom:bio", "custom"]));
  });

  test("takes an option before what its file says", () => {
    const opponent = { level: 4, build: "rush" };
    expect(make("Melee-v0", { opponent }).reset().info).toMatchObject(opponent);
    expect(make("Melee-v0", { opponent, level: 2 }).reset().info).toMatchObject({ level: 2, build: "rush" });
  });

  test("is set by configureEnemyAI from the next reset", () => {
    const { env, task } = openMelee({ level: 2 });
    const enemyHall = () => env.gameState({ whole: true }).enemyBuildings[0].type;
    env.reset({ seed: 1 });
    env.configureEnemyAI({ race: EnemyRace.Protoss, level: 6, attack: AttackStrategy.Timer(777) });
    expect([env.step(0).info.level, enemyHall()]).toEqual([2, "CommandCenter"]);
    expect([env.reset().info.level, enemyHall()]).toEqual([6, "Nexus"]);
    expect((task.opponent as EnemyAI).plan.attack).toEqual({ kind: "Timer", everyNTicks: 777 });
    expect(env.gameState().enemyBuildings).toEqual([]);
    env.configureEnemyAI({});
    expect([env.reset().info.level, enemyHall()]).toEqual([2, "CommandCenter"]);
  });
});
