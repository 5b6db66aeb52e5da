import { describe, expect, test } from "vitest";
import { Env } from "../../envs/core/env.js";
import { InputError, make } from "../../envs/index.js";
import { CountingTask } from "./counting-task.js";

function playExpert(env: Env, steps: number) {
  return Array.from({ length: steps }, () => env.step(env.expertAction()));
}

describe("seeds", () => {
  test("a number, a bigint and text name the same episode, and large seeds keep every digit", () => {
    const task = new CountingTask();
    const env = new Env(task);
    for (const seed of [7, 7n, "7", 2n ** 80n + 1n]) env.reset({ seed });
    expect(task.seeds).toEqual(["7", "7", "7", "1208925819614629174706177"]);
  });

  test("unseeded resets derive from the last seed", () => {
    const task = new CountingTask();
    const env = new Env(task);
    for (const seed of [1, undefined, undefined, 1, undefined, undefined, 2, undefined]) env.reset({ seed });
    expect(task.seeds.slice(3, 6)).toEqual(task.seeds.slice(0, 3));
    expect(new Set(task.seeds).size).toBe(5);
  });

  test("environments that were never seeded play different episodes", () => {
    const tasks = [new CountingTask(), new CountingTask()];
    for (const task of tasks) new Env(task).reset();
    expect(tasks[0].seeds).not.toEqual(tasks[1].seeds);
  });

  test.each([-1, -1n, 1.5, 2 ** 53, Number.NaN, null, {}])("%s is refused", (seed) => {
    expect(() => new Env(new CountingTask()).reset({ seed } as never)).toThrow(/A seed is a whole number/);
  });

  test("a bare seed is refused, not ignored", () => {
    expect(() => new Env(new CountingTask()).reset(1 as never)).toThrow("reset takes { seed }, not 1");
  });
});

test("a step gives named arrays, and info with its labels and flags", () => {
  const env = new Env(new CountingTask());
  env.reset({ seed: 10 });
  expect(playExpert(env, 3)[2]).toEqual({
    observation: { count: Float32Array.of(3, 3), seed: Uint8Array.of(2) },
    reward: 0.5,
    terminated: true,
    truncated: false,
    info: { steps: 3, ended: true, outcome: "win" },
  });
});

test("a step after the end is refused until a reset or a restore", () => {
  const env = new Env(new CountingTask());
  env.reset();
  const start = env.snapshot();
  playExpert(env, 3);
  expect(() => env.step([0, 0])).toThrow("The episode has ended: call reset");
  env.restore(start);
  expect(env.step([0, 0]).info.steps).toBe(1);
});

describe("Melee-v0", () => {
  test("needs a reset first", () => {
    const env = make("Melee-v0");
    for (const call of [() => env.step(0), () => env.actionMask(), () => env.expertAction(), () => env.snapshot()]) {
      expect(call).toThrow("call reset first");
    }
  });

  test("returns arrays that later steps leave alone", () => {
    const env = make("Melee-v0");
    const kept = [env.reset({ seed: 1 }).observation, env.actionMask(), env.step(0).observation, env.snapshot()];
    const copies = structuredClone(kept);
    playExpert(env, 100);
    expect(kept).toEqual(copies);
    expect(env.step(0).observation).not.toEqual(kept[2]);
  });

  test("restores a snapshot into another environment", () => {
    const [first, second] = [make("Melee-v0"), make("Melee-v0")];
    first.reset({ seed: 1 });
    const { observation } = playExpert(first, 100)[99];
    expect(second.restore(first.snapshot()).observation).toEqual(observation);
    expect(second.actionMask()).toEqual(first.actionMask());
    expect(playExpert(second, 100)).toEqual(playExpert(first, 100));
    expect(second.hash()).toBe(first.hash());
  });

  test.each([-1, 10_000, 2 ** 32, 0.5, Number.NaN, "1", null, undefined, [0, 0], true])(
    "refuses the action %s and changes nothing",
    (action) => {
      const env = make("Melee-v0");
      env.reset({ seed: 1 });
      const before = env.hash();
      expect(() => env.step(action as never)).toThrow(InputError);
      expect(env.hash()).toBe(before);
    },
  );
});
