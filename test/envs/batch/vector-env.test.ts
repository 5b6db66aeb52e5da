import { describe, expect, test } from "vitest";
import { type Autoreset, Batch } from "../../../envs/batch/batch.js";
import { VectorEnv } from "../../../envs/batch/vector-env.js";
import { make, makeVec } from "../../../envs/index.js";
import { CountingTask } from "../counting-task.js";

/** Game 0 adds 1, and game 1 adds nothing. */
const ACTIONS = [1, 0, 0, 0];

/** Two games, of which the first wins on the next step and the second is cut off one step later. */
function nearTheEnd(autoreset: Autoreset) {
  const envs = new VectorEnv(new Batch(() => new CountingTask(), 2, autoreset));
  envs.reset({ seed: 1 });
  envs.step(ACTIONS);
  envs.step(ACTIONS);
  return envs;
}

test("next-step reset shows the ending, then ignores one action", () => {
  const envs = nearTheEnd("nextStep");
  expect(envs.step(ACTIONS)).toMatchObject({
    observations: { count: Float32Array.of(3, 3, 0, 3) },
    rewards: Float64Array.of(0.5, 0),
    terminated: Uint8Array.of(1, 0),
    finals: [],
  });
  expect(envs.step([-1, 2, 0, 0])).toMatchObject({
    observations: { count: Float32Array.of(0, 0, 0, 4) },
    rewards: Float64Array.of(0, 0),
    terminated: Uint8Array.of(0, 0),
    truncated: Uint8Array.of(0, 1),
  });
});

test("same-step reset shows the new episode and its mask, with the ending apart", () => {
  const envs = nearTheEnd("sameStep");
  expect(envs.step(ACTIONS)).toMatchObject({
    observations: { count: Float32Array.of(0, 0, 0, 3) },
    rewards: Float64Array.of(0.5, 0),
    terminated: Uint8Array.of(1, 0),
    infos: [{ outcome: "none", steps: 0 }, { steps: 3 }],
    finals: [{ game: 0, observation: { count: Float32Array.of(3, 3) }, info: { outcome: "win" } }],
  });
  expect(envs.actionMasks()).toEqual(Uint8Array.of(1, 1, 1, 0, 0, 1, 1, 1, 1, 0));
  expect(envs.step(ACTIONS).finals).toMatchObject([{ game: 1, observation: { count: Float32Array.of(0, 4) } }]);
});

test("without autoreset, the caller resets the games that ended", () => {
  const envs = nearTheEnd("disabled");
  const { terminated } = envs.step(ACTIONS);
  expect(() => envs.step(ACTIONS)).toThrow("Game 0: The episode has ended");
  expect(envs.reset({ mask: terminated }).observations).toMatchObject({ count: Float32Array.of(0, 0, 0, 3) });
  expect(envs.step(ACTIONS).truncated).toEqual(Uint8Array.of(0, 1));
});

test.each([
  [[1, 0, 0, 2], "Game 1: masked"],
  [[1, 0, 2, 0], "Game 1: Action 2 is out of range: the choices are 0 to 1"],
  [[1, 0], "Expected 4 integers"],
])("the actions %j step no game", (actions, message) => {
  const envs = nearTheEnd("nextStep");
  expect(() => envs.step(actions)).toThrow(message);
  expect(envs.step([0, 0, 0, 0]).infos).toMatchObject([{ steps: 3 }, { steps: 3 }]);
});

test("wrong resets are refused", () => {
  const envs = new VectorEnv(new Batch(() => new CountingTask(), 2, "nextStep"));
  expect(() => envs.reset({ seed: [1] })).toThrow("Expected 2 seeds");
  expect(() => envs.reset({ mask: [true] })).toThrow("Expected 2 entries in the reset mask");
  expect(() => envs.reset({ mask: [true, false] })).toThrow("The first reset must include every game");
});

describe("Melee-v0", () => {
  test("game i of a batch is the single game of seed + i", () => {
    const envs = makeVec("Melee-v0", 3);
    envs.reset({ seed: 2n ** 64n });
    const steps = Array.from({ length: 100 }, () => envs.step(envs.expertActions()));
    const env = make("Melee-v0");
    env.reset({ seed: 2n ** 64n + 2n });
    for (const { observations, infos } of steps) {
      const { observation, info } = env.step(env.expertAction());
      expect((observations as Float32Array).slice(-observation.length)).toEqual(observation);
      expect(infos[2]).toEqual(info);
    }
  });

  test.each([0, 1.5, 1e9])("a batch of %d games is refused", (games) => {
    expect(() => makeVec("Melee-v0", games)).toThrow("A batch has 1 to 4096 games");
  });

  test("a misspelt autoreset mode is refused", () => {
    expect(() => makeVec("Melee-v0", 1, { autoreset: "samestep" as never })).toThrow('did you mean "sameStep"?');
  });
});
