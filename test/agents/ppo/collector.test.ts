import { expect, test } from "vitest";
import { Collector } from "../../../agents/ppo/collector.js";
import { Batch } from "../../../envs/batch/batch.js";
import { makeBatch } from "../../../envs/make.js";
import { HALF } from "../../../envs/melee/encoders/scales.js";
import { Layout } from "../../../envs/policy/layout.js";
import { Policy } from "../../../envs/policy/policy.js";
import { NONE } from "../../../src/core/fixed.js";
import { RandomStream } from "../../../src/core/random.js";
import { CountingTask } from "../../envs/counting-task.js";

/** Plays segments with a policy that draws evenly. */
function collecting(batch: Batch, settings) {
  batch.reset(Array.from({ length: batch.games }, (_, game) => String(game)));
  const layout = new Layout(batch.spaces);
  const layer = { weights: new Float32Array(layout.inputs * layout.choices), biases: new Float32Array(layout.choices) };
  const collector = new Collector(batch, layout, new RandomStream("1", "actions"), settings);
  return {
    layout,
    collector,
    play: (horizon) => collector.collect(new Policy(layout, [layer]), horizon, () => {}, true),
  };
}

/** After its first step it must add 1, and so it ends at its third or its fourth. */
class ForcedTask extends CountingTask {
  override writeMask(mask: Uint8Array, offset: number) {
    mask.set([Number(this.snapshot()[1] === 0), 1, 1, 0, 0], offset);
  }
}

test("a segment keeps the last observation of each episode that was cut off", () => {
  const { play } = collecting(new Batch(() => new CountingTask(), 16, "sameStep"), { gamma: 1 });
  const { truncations, next, observations, episodes } = play(8);
  expect(truncations.length).toBeGreaterThan(0);
  expect(truncations.length).toBe(episodes.filter(({ info }) => info.outcome !== "win").length);
  for (const { sample, observation } of truncations) {
    expect([observations[3 * sample + 1], observation[1], next[sample]]).toEqual([3, 4, NONE]);
  }
});

test.each([1, 2, 5])(
  "with a horizon of %i, steps without a choice add their rewards to the last decision",
  (horizon) => {
    const { play } = collecting(new Batch(() => new ForcedTask(), 4, "sameStep"), { gamma: 0.5 });
    const segments = Array.from({ length: 20 / horizon }, () => play(horizon));
    const found = segments.flatMap(({ decisions, actions, expertActions, logProbabilities, rewards, discounts }) =>
      decisions.map((at) => {
        const probability = Math.exp(logProbabilities[at]).toFixed(3);
        return String([actions[2 * at], expertActions[2 * at], probability, rewards[at], discounts[at]]);
      }),
    );
    expect(found.length).toBe(segments.flatMap(({ episodes }) => episodes).length);
    // Each 1 earns 0.5.
    expect(new Set(found)).toEqual(new Set(["1,1,0.500,0.875,0.125", "0,1,0.500,0.4375,0.0625"]));
  },
);

test("games that start together are cut off one after another, once, and are then out of step", () => {
  const batch = makeBatch("Melee-v0", 4, { autoreset: "sameStep", stepLoops: 16 });
  const { layout, play } = collecting(batch, { gamma: 1, staggerSteps: 8 });
  const { truncations, episodes } = play(16);
  const stepsOf = (time) => Math.round((HALF.time * time) / (1 - time) / 16);
  const column = layout.inputNames.indexOf("time");
  expect(truncations.map(({ observation }) => stepsOf(observation[column]))).toEqual([2, 4, 6]);
  const [vectors] = batch.buffers.observations;
  expect([0, 1, 2, 3].map((game) => stepsOf(vectors[game * layout.observed + column]))).toEqual([16, 14, 12, 10]);
  expect(episodes).toEqual([]);
});

test("samples get their share of the shaping and all of the ending, and an episode's return is whole", () => {
  const [whole, quarter] = [1, 0.25].map((share) => {
    const batch = makeBatch("Melee-v1", 1, { autoreset: "sameStep", stepLoops: 500, level: 7, shaping: true });
    const { collector, play } = collecting(batch, { gamma: 1 });
    collector.shapingShare = share;
    const { rewards, next, episodes } = play(40);
    const earned = rewards.subarray(0, next.indexOf(NONE) + 1).reduce((sum, reward) => sum + reward);
    return { earned, ...episodes[0] };
  });
  expect(whole.info.outcome).toBe("loss");
  expect(whole.return).not.toBeCloseTo(-1, 2);
  expect(whole.earned).toBeCloseTo(whole.return, 5);
  expect(quarter.earned).toBeCloseTo(-1 + (whole.return + 1) / 4, 5);
  expect(quarter.return).toBe(whole.return);
});
