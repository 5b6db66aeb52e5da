/** What holds for every registered environment, under each of its encoders. */

import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { sampleActions } from "../../agents/baselines.js";
import { allocateViews } from "../../envs/batch/buffers.js";
import { Env } from "../../envs/core/env.js";
import { describeOptions, type Options } from "../../envs/core/options.js";
import { ENVIRONMENTS } from "../../envs/core/registry.js";
import { elementCount, maskSize, type ObservationArray } from "../../envs/core/spaces.js";
import type { Task } from "../../envs/core/task.js";
import { type Action, InputError, loadModule, make, makeVec, type ResetResult } from "../../envs/index.js";
import { taskFactory } from "../../envs/make.js";
import { MatchTask } from "../../envs/melee/match-task.js";
import { CELL, within } from "../../src/core/fixed.js";
import { RandomStream } from "../../src/core/random.js";
import {
  brokenInvariants,
  type Game,
  PLAYERS,
  refreshVision,
  restore,
  Status,
  setVitals,
  snapshot,
} from "../../src/game/index.js";
import { meddle } from "./meddle.js";

await loadModule("docs/examples/raid.ts");

const STEPS = 200;
/** Long steps and a strong opponent bring tech and fights within those steps. */
const PACE: Record<string, Options> = {
  "Melee-v0": { stepLoops: 48, level: 6 },
  "Economy-v0": { stepLoops: 32 },
  "Melee-v1": { stepLoops: 48, level: 6, enemyRace: "random" },
  "Economy-v1": { stepLoops: 32 },
};
const EVERY_VIEW = ["vector", "entities", "spatial", "state"];
const MORE: Record<string, Options[]> = {
  "Melee-v0": [
    { race: "terran", actions: "raw", observation: ["vector", "entities", "spatial"], map: "ladder", rules: "ladder" },
    { actions: "raw", observation: ["entities", "spatial"], maxEntities: 16, resolution: 9 },
    { players: 2, level: undefined, enemyRace: "terran", shaping: true },
    { players: 2, level: undefined, enemyRace: "terran", actions: "raw", observation: ["entities", "state"] },
    { scenario: "raid", actions: "raid", observation: "raiders", reward: "workersKilled", stepLoops: 4 },
  ],
  "Economy-v0": [{ race: "terran", income: 1500 }],
  "Melee-v1": [
    { race: "terran", actions: "raw", observation: EVERY_VIEW, map: "ladder", rules: "ladder", resolution: 24 },
    { race: "zerg", actions: "raw", observation: EVERY_VIEW, resolution: 24, maxEntities: 96 },
    { players: 2, level: undefined, enemyRace: "zerg", shaping: true },
    {
      race: ["terran", "zerg"],
      actions: "select",
      observation: ["vector", "tags"],
      maxEntities: 64,
      commander: "mining",
    },
    { observation: "text" },
    {
      scenario: "raid",
      actions: "raid",
      observation: "raiders",
      reward: "workersKilled",
      stepLoops: 4,
      enemyRace: "terran",
    },
  ],
  "Economy-v1": [{ race: "zerg", army: { Ravager: 8 } }],
  "Micro-v0": [{ scenario: "2s3z", state: true }, { scenario: "1c3s5z" }],
  "Micro-v1": [
    { scenario: "MMM2", state: true, unitTable: true },
    { scenario: "MMM2", state: true, players: 2 },
    { scenario: "2s3z", enemy: ["closest", "kite"] },
    { scenario: "zerg_5_vs_5", state: true, useUnitRanges: true, obsOwnPos: true, conicFov: true, probObsEnemy: 0.5 },
  ],
};

const CASES = ENVIRONMENTS.flatMap((definition) => {
  // The two versions share their encoders' code, and `MORE` has them together for the second.
  const encoders = (/^(Melee|Economy)-v1/.test(definition.id) ? [] : describeOptions(definition))
    .filter(({ name }) => name === "observation" || name === "actions")
    .flatMap((spec) => spec.choices.filter((name) => name !== spec.default).map((name) => ({ [spec.name]: name })))
    // The example's encoders belong with its scenario.
    .filter((options) => !Object.values(options).some((name) => name.startsWith("raid")));
  const { id } = definition;
  return [{}, ...encoders, ...(MORE[id] ?? [])].map((options) => [id, { ...PACE[id], ...options }] as const);
});

const bytes = (array: ObservationArray) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

function arraysOf({ observation }: ResetResult): ObservationArray[] {
  return ArrayBuffer.isView(observation) ? [observation] : Object.values(observation);
}

function digest(result: ResetResult): string {
  return JSON.stringify({
    ...result,
    observation: createHash("sha1")
      .update(Buffer.concat(arraysOf(result).map(bytes)))
      .digest("hex"),
  });
}

/** Plays the expert, with a masked random action in every fourth step. `look` sees each result as it comes. */
function play(env: Env, seed: number, look = (_result: ResetResult, _step: number) => {}) {
  const random = new RandomStream(String(seed), "test");
  const actions: Action[] = [];
  const first = env.reset({ seed });
  const digests = [digest(first)];
  look(first, 0);
  while (actions.length < STEPS) {
    const sampled = sampleActions(
      env.spaces.action,
      env.actionMask(),
      random,
      new Int32Array(env.spaces.action.sizes.length),
    );
    const action = random.next() < 0.25 ? sampled : env.expertAction();
    const result = env.step(action);
    actions.push(action);
    digests.push(digest(result));
    look(result, actions.length);
    if (result.terminated || result.truncated) break;
  }
  return { actions, digests, hash: env.hash() };
}

/** Wounds each enemy that no ally has in sight. */
function meddleInFight(g: Game): void {
  const living = (player: number) =>
    [...Array(g.slotEnd).keys()].filter((e) => e % PLAYERS === player && g.status(e) !== Status.Free);
  for (const e of living(1)) {
    if (!living(0).some((ally) => within(g.x(e) - g.x(ally), g.y(e) - g.y(ally), 9 * CELL))) setVitals(g, e, { hp: 1 });
  }
}

describe.each(CASES)("%s with %j", (id, options) => {
  const open = () => {
    const task = taskFactory(id, options)() as Task & { game: Game };
    return { task, env: new Env(task) };
  };

  test("its spaces name everything once", () => {
    const { observation, action, info } = make(id, options).spaces;
    const lists = [observation, info].map((parts) => parts.map(({ name }) => name));
    for (const names of [...lists, action.names, ...observation.map(({ fields }) => fields)]) {
      expect(new Set(names).size).toBe(names.length);
    }
    expect(action.names).toHaveLength(maskSize(action));
    for (const { name, shape, fields, low, high } of observation) {
      expect(Number.isFinite(high - low) && low < high).toBe(true);
      expect(/entity_(types|mask)/.test(name) ? [high + 1] : /tags|text/.test(name) ? [0] : shape).toContain(
        fields.length,
      );
    }
  });

  test("observations keep their bounds, masks their promises, and arrays their values", () => {
    const { task, env } = open();
    const { observation, action } = env.spaces;
    const kept: [ObservationArray, Buffer][] = [];
    play(env, 1, (result, step) => {
      const mask = env.actionMask();
      expect(kept.splice(0).every(([array, copy]) => bytes(array).equals(copy))).toBe(true);
      for (const array of [mask, ...arraysOf(result)]) kept.push([array, Buffer.from(bytes(array))]);
      arraysOf(result).forEach((array, i) => {
        const { name, low, high, dtype } = observation[i];
        expect([array.length, array instanceof Float32Array]).toEqual([
          elementCount(observation[i]),
          dtype === "float32",
        ]);
        expect(
          array.findIndex((value) => !(value >= low && value <= high)),
          name,
        ).toBe(-1);
      });
      // The expert of a game that has ended gives zeros.
      const expert = result.terminated || result.truncated ? [] : env.expertAction();
      let start = 0;
      for (const [component, choice] of Array.from(typeof expert === "number" ? [expert] : expert).entries()) {
        expect(mask[start + choice], action.names[start + choice]).toBe(1);
        start += action.sizes[component];
      }
      const counts = Object.entries(result.info).filter(([name]) => name.endsWith("maskedActions"));
      expect(new Set(counts.map(([, count]) => count))).toEqual(new Set([0]));
      if (step % 20 === 0) expect(brokenInvariants(task.game)).toEqual([]);
    });
  });

  test("a masked action is counted, or on request is an error that changes nothing", () => {
    const [lenient, strict] = ["ignore", "error"].map((maskedAction) => make(id, { ...options, maskedAction }));
    const { sizes } = strict.spaces.action;
    const action = new Int32Array(sizes.length);
    for (const env of [lenient, strict]) env.reset({ seed: 1 });
    // The example masks nothing until its raiders have walked out of sight.
    while (!strict.actionMask().subarray(0, sizes[0]).includes(0)) for (const env of [lenient, strict]) env.step(2);
    action[0] = strict.actionMask().indexOf(0);
    const before = strict.hash();
    expect(() => strict.step(action)).toThrow(InputError);
    expect(strict.hash()).toBe(before);
    const { info } = lenient.step(action);
    expect(info.maskedActions ?? info["player_0.maskedActions"]).toBeGreaterThan(0);
  });

  test("a seed repeats its episode, and a snapshot resumes it anywhere", () => {
    const env = make(id, options);
    const snapshots: Uint8Array[] = [];
    const { actions, digests, hash } = play(env, 2, (_, step) => {
      if (step % 10 === 0) snapshots.push(env.snapshot());
    });
    const middle = (snapshots.length - 1) >> 1;
    const replay = (other: Env, from: number) => {
      expect(actions.slice(from).map((action) => digest(other.step(action)))).toEqual(digests.slice(from + 1));
      expect(other.hash()).toBe(hash);
    };
    expect(play(env, 3).hash).not.toBe(hash);
    // These are never asked for the expert's action, which must change nothing.
    for (const other of [env, make(id, options)]) {
      other.restore(snapshots[middle]);
      replay(other, 10 * middle);
    }
    expect(digest(env.reset({ seed: 2 }))).toBe(digests[0]);
    replay(env, 0);
  });

  test("a batch's rows are its games", () => {
    const env = make(id, options);
    const envs = makeVec(id, 3, options);
    env.reset({ seed: 6 });
    envs.reset({ seed: 4 });
    for (let step = 0; step < 10; step++) {
      const alone = env.step(env.expertAction());
      const { observations, rewards, infos } = envs.step(envs.expertActions());
      const lastRow = <T extends ObservationArray | Float64Array>(array: T) => array.slice((2 * array.length) / 3) as T;
      const rows = arraysOf({ observation: observations, info: {} }).map(lastRow);
      expect(rows.map((row, i) => bytes(row).equals(bytes(arraysOf(alone)[i])))).not.toContain(false);
      expect(bytes(lastRow(envs.actionMasks())).equals(env.actionMask())).toBe(true);
      expect([[...lastRow(rewards)], infos[2]]).toEqual([alone.rewards ?? [alone.reward], alone.info]);
    }
  });

  test("changes behind the fog reach only the critic's state", () => {
    const { task, env } = open();
    const own = task.spaces.players?.[0] ?? task.spaces;
    const view = () => {
      const { observations } = allocateViews(task.spaces, 1);
      const mask = new Uint8Array(maskSize(task.spaces.action));
      const expert = new Int32Array(task.spaces.action.sizes.length);
      task.writeObservation(observations, 0);
      task.writeMask(mask, 0);
      if (task instanceof MatchTask) task.writeExpertAction(expert, 0);
      const rest = [
        mask.slice(0, maskSize(own.action)),
        new Uint8Array(expert.slice(0, own.action.sizes.length).buffer),
      ];
      return [...observations.slice(0, own.observation.length), ...rest].map(bytes);
    };
    const names = [...own.observation.map(({ name }) => name), "mask", "expert"];
    const differing = new Set<string>();
    let changes = 0;
    play(env, 3, (_, step) => {
      if (step % 5 !== 0) return;
      const { game } = task;
      const saved = snapshot(game);
      refreshVision(game);
      const [plain, hash] = [view(), task.hash()];
      if (task instanceof MatchTask) meddle(task.seat);
      else meddleInFight(game);
      changes += Number(task.hash() !== hash);
      for (const [i, array] of view().entries()) if (!array.equals(plain[i])) differing.add(names[i]);
      restore(game, saved);
    });
    expect(changes).toBeGreaterThan(0);
    expect([...differing]).toEqual(names.filter((name) => ["state", "unitTable"].includes(name)));
  });
});
