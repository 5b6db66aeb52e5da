import { expect, test } from "vitest";
import { BASELINES } from "../../agents/baselines.js";
import { evaluate } from "../../agents/evaluate.js";
import { Env } from "../../envs/core/env.js";
import { make } from "../../envs/index.js";
import { CountingTask } from "../envs/counting-task.js";

test("it plays consecutive seeds, and counts a game that is cut off as a draw", () => {
  const task = new CountingTask();
  const env = new Env(task);
  expect(evaluate(env, BASELINES.expert, 2, 9n)).toEqual({ games: 2, wins: 2, losses: 0, draws: 0, steps: 6 });
  expect(task.seeds).toEqual(["9", "10"]);
  expect(evaluate(env, BASELINES.idle, 2, 9n)).toEqual({ games: 2, wins: 0, losses: 0, draws: 2, steps: 8 });
});

test("at level 1 the expert wins, and idle does not", () => {
  const env = make("Melee-v0", { level: 1 });
  expect(evaluate(env, BASELINES.expert, 3, 1n).wins).toBe(3);
  expect(evaluate(env, BASELINES.idle, 3, 1n).losses).toBe(3);
});

test("the random baseline repeats its games", () => {
  const [first, second] = [make("Melee-v0"), make("Melee-v0")];
  expect(evaluate(first, BASELINES.random, 2, 1n)).toEqual(evaluate(second, BASELINES.random, 2, 1n));
  expect(first.hash()).toBe(second.hash());
});
