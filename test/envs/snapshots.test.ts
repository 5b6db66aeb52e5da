import fc from "fast-check";
import { expect, test } from "vitest";
import type { Task } from "../../envs/core/task.js";
import { taskFactory } from "../../envs/make.js";
import { expand, shrink } from "../../src/game/compression.js";

function playOn(task: Task, steps: number, eachStep = () => {}): Task {
  const action = new Int32Array(task.spaces.action.sizes.length);
  for (let step = 0; step < steps && !task.terminated && !task.truncated; step++) {
    task.writeExpertAction(action, 0);
    task.step(action, 0);
    eachStep();
  }
  return task;
}

function started(id: string, options: Record<string, unknown>): Task {
  const task = taskFactory(id, options)();
  task.reset("1", {});
  return task;
}

test.each([
  ["Melee-v0", {}, 168, 40_000],
  ["Melee-v1", { map: "ladder", race: "zerg", level: 8 }, 168, 40_000],
  ["Micro-v0", {}, 100, 4000],
  ["Micro-v1", { scenario: "27m_vs_30m" }, 100, 4000],
  ["Micro-v1", { scenario: "protoss_20_vs_23" }, 100, 4000],
])("a snapshot of %s with %j stays small for %i steps", (id, options, steps, limit) => {
  const task = started(id, options);
  playOn(task, steps, () => expect(task.snapshot().length).toBeLessThan(limit));
});

test("shrinking loses nothing", () => {
  const run = fc.tuple(fc.oneof(fc.constant(0), fc.integer()), fc.constantFrom(1, 1, 2, 3, 200, 70_000));
  const property = fc.property(fc.array(run, { maxLength: 12 }), fc.nat(5), (runs, most) => {
    const words = Int32Array.from(runs.flatMap(([word, count]) => new Array(count).fill(word)));
    const state = Buffer.from(words.buffer);
    const entities = Math.min(most, Math.floor(state.length / 1024));
    return state.equals(expand(shrink(state, entities), state.length, entities) as Uint8Array);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a snapshot with any byte changed is refused, and the game stays as it was", () => {
  const task = started("Micro-v0", {});
  const snapshot = task.snapshot();
  const hash = playOn(task, 3).hash();
  for (let i = 0; i < snapshot.length; i++) {
    expect(() => task.restore(snapshot.with(i, snapshot[i] ^ 1))).toThrow(/snapshot/);
  }
  expect(task.hash()).toBe(hash);
});

test.each([
  ["Melee-v0", { level: 5 }, 60, 250],
  ["Melee-v1", { level: 5 }, 60, 250],
  ["Micro-v0", {}, 2, 12],
  ["Micro-v1", { scenario: "2s3z" }, 2, 12],
])("in %s, a restore's seed keeps the present and decides the future", (id, options, before, after) => {
  const task = playOn(started(id, options), before);
  const [snapshot, present] = [task.snapshot(), task.gameState?.(true)];
  const futureOf = (from: Uint8Array, seed?: string) => {
    task.restore(from, seed);
    expect(task.gameState?.(true)).toEqual(present);
    return JSON.stringify(playOn(task, after).gameState?.(true));
  };
  const futures = [undefined, "a", "b"].map((seed) => futureOf(snapshot, seed));
  expect(new Set(futures).size).toBe(3);
  expect([undefined, "a"].map((seed) => futureOf(snapshot, seed))).toEqual(futures.slice(0, 2));
  task.restore(snapshot, "b");
  const reseeded = task.snapshot();
  task.reset("2", {});
  expect(futureOf(reseeded)).toBe(futures[2]);
});
