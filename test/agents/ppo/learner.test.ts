import * as tf from "@tensorflow/tfjs-core";
import { beforeAll, expect, test } from "vitest";
import { startBackend } from "../../../agents/ppo/backend.js";
import { Collector } from "../../../agents/ppo/collector.js";
import { dense } from "../../../agents/ppo/dense.js";
import { Learner } from "../../../agents/ppo/learner.js";
import { Optimiser } from "../../../agents/ppo/optimiser.js";
import { planOf } from "../../../agents/ppo/plan.js";
import { settingsSchema } from "../../../agents/ppo/settings.js";
import { Trainer } from "../../../agents/ppo/trainer.js";
import { Batch } from "../../../envs/batch/batch.js";
import { makeBatch } from "../../../envs/make.js";
import { Layout } from "../../../envs/policy/layout.js";
import { RandomStream } from "../../../src/core/random.js";
import { CountingTask } from "../../envs/counting-task.js";

beforeAll(() => startBackend(process.env.PYLON_GYM_TEST_BACKEND ?? "wasm"));

const PACE = { actorRate: 0.01, criticRate: 0.01, entropy: 0 };

function expectClose(found, expected) {
  expect([...found]).toEqual([...expected].map((value) => expect.closeTo(value, 4)));
}

function countingRun(settings = {}) {
  const batch = new Batch(() => new CountingTask(), 16, "sameStep");
  batch.reset(new Array(16).fill("seed"));
  const layout = new Layout(batch.spaces);
  const learner = new Learner(
    layout,
    settingsSchema.parse({ hidden: 16, ...settings }),
    new RandomStream("1", "learner"),
  );
  const collector = new Collector(batch, layout, new RandomStream("1", "actions"));
  const play = () => collector.collect(learner.policy, 8, () => {}, settings.teach > 0);
  const learn = (segment, rates = PACE) => {
    const update = learner.update(segment, rates);
    for (;;) {
      const { done, value } = update.next();
      if (done) return value;
    }
  };
  return { learner, play, learn };
}

test.each([true, false])("a dense layer has the built-in gradients (hidden: %s)", (isHidden) => {
  const [x, weights, bias, slope] = [[5, 3], [3, 4], [4], [5, 4]].map((shape, i) =>
    tf.randomNormal(shape, 0, 1, "float32", i + 1),
  );
  const plain = (a, b, c) => (isHidden ? tf.relu : tf.clone)(tf.add(tf.matMul(a, b), c));
  const expected = tf.grads(plain)([x, weights, bias], slope);
  const found = tf.grads((a, b, c) => dense(a, b, c, false, isHidden))([x, weights, bias], slope);
  for (const i of found.keys()) expectClose(found[i].dataSync(), expected[i].dataSync());
});

test("the optimiser takes the steps of TensorFlow's Adam, and goes on from a saved state", () => {
  const [ours, theirs, later] = [0, 0, 9].map((shift) => tf.variable(tf.tensor1d([0.1 + shift, -0.2])));
  const loss = (variable) => () => tf.sum(tf.square(variable));
  const adam = tf.train.adam(0.05, 0.9, 0.999, 1e-5);
  const first = new Optimiser([ours]);
  for (let step = 0; step < 3; step++) first.minimise(0.05, loss(ours));
  const second = new Optimiser([later]);
  second.load(first.save());
  for (let step = 0; step < 3; step++) second.minimise(0.05, loss(later));
  for (let step = 0; step < 6; step++) adam.minimize(loss(theirs), false, [theirs]);
  expectClose(later.dataSync(), theirs.dataSync());
});

test("a segment keeps the last observation of each episode that was cut off", () => {
  const { truncations, truncated, observations } = countingRun().play();
  expect(truncations.length).toBeGreaterThan(0);
  expect(truncations.map(({ sample }) => sample)).toEqual([...truncated.keys()].filter((sample) => truncated[sample]));
  for (const { sample, observation } of truncations) {
    expect(observation[1]).toBe(4);
    expect(observations[3 * (sample + 16) + 1]).toBe(0);
  }
});

test("the frozen policy and the learner give an action the same probability", () => {
  const { learner, play, learn } = countingRun();
  for (let round = 0; round < 3; round++) learn(play());
  const segment = play();
  for (const sample of [0, 17, 40, 100]) {
    expect(-learner.imitate(segment, [sample], 0)).toBeCloseTo(segment.logProbabilities[sample], 4);
  }
});

test("it learns a task with two components, and never chooses a masked action", () => {
  const { play, learn } = countingRun();
  const winRate = ({ episodes }) => episodes.filter(({ info }) => info.outcome === "win").length / episodes.length;
  expect(winRate(play())).toBeLessThan(0.6);
  for (let round = 0; round < 30; round++) learn(play());
  expect(winRate(play())).toBeGreaterThan(0.95);
});

test.each([
  [0, 0.2, 1],
  [10, 0, 0.05],
])("teach %i decides whether it follows the expert in a choice that earns nothing", (teach, least, most) => {
  const { play, learn } = countingRun({ teach });
  for (let round = 0; round < 15; round++) learn(play(), { ...PACE, entropy: 0.1 });
  const seconds = play().actions.filter((_, at) => at % 2 === 1);
  const strayed = seconds.filter((choice) => choice !== 0).length / seconds.length;
  expect(strayed).toBeGreaterThanOrEqual(least);
  expect(strayed).toBeLessThanOrEqual(most);
});

test("an update values a truncated step by that episode's last observation, and a terminated one by nothing", () => {
  const { learner, play } = countingRun({ gamma: 0.5, lambda: 0 });
  const segment = play();
  // It stops before the first gradient step, and values have no scale yet.
  learner.update(segment, PACE).next();
  const worth = (observation) => learner.critic.forward(observation).dataSync()[0];
  const returns = segment.rewards.map((reward, sample) => {
    const last = segment.truncations.find((each) => each.sample === sample)?.observation;
    const next = last ?? segment.observations.slice(3 * (sample + 16), 3 * (sample + 17));
    return segment.terminated[sample] ? reward : reward + 0.5 * worth(next);
  });
  expect(learner.returns.means[0]).toBeCloseTo(returns.reduce((sum, each) => sum + each) / returns.length, 5);
});

test("a control's policy has no weight on the fields that it must not see", () => {
  const { learner, play, learn } = countingRun({ sees: "steps" });
  learn(play());
  const [{ weights }] = learner.actor.freeze();
  const isUsed = learner.layout.inputNames.map((_, input) =>
    weights.subarray(16 * input, 16 * input + 16).some(Boolean),
  );
  expect(isUsed).toEqual([false, true, false, true, true, true, true, true]);
});

test.each([
  ["Melee-v0", { maxMinutes: 0.1 }],
  ["Micro-v0", { state: true }],
])("training in %s leaks no tensor", async (env, options) => {
  const before = tf.memory().numTensors;
  const trainer = new Trainer(planOf({ env, options, settings: { games: 2, horizon: 8 } }), {});
  const { numTensors, numBytes } = tf.memory();
  for (let round = 0; round < 4; round++) trainer.round();
  trainer.load(trainer.save().training, "the checkpoint");
  expect(trainer.progress.updates).toBe(3);
  expect(tf.memory()).toMatchObject({ numTensors, numBytes });
  await trainer.close();
  expect(tf.memory().numTensors).toBe(before);
});

test("games that start together are cut off one after another, once, and are then out of step", () => {
  const batch = makeBatch("Melee-v0", 4, { autoreset: "sameStep" });
  batch.reset(["a", "b", "c", "d"]);
  const layout = new Layout(batch.spaces);
  const learner = new Learner(layout, settingsSchema.parse({ hidden: 4 }), new RandomStream("1", "learner"));
  const collector = new Collector(batch, layout, new RandomStream("1", "actions"), 8);
  const { truncations, truncated, episodes, observations } = collector.collect(learner.policy, 16, () => {});
  const time = layout.inputNames.indexOf("time");
  const timeAt = (step, game) => observations[(4 * step + game) * layout.observed + time];
  expect([...truncated.keys()].filter((sample) => truncated[sample])).toEqual([4 * 1 + 1, 4 * 3 + 2, 4 * 5 + 3]);
  expect(truncations.map(({ observation }) => observation[time])).toEqual([2, 4, 6].map((step) => timeAt(step, 0)));
  expect([1, 2, 3].map((game) => timeAt(16, game))).toEqual([14, 12, 10].map((step) => timeAt(step, 0)));
  expect(episodes).toEqual([]);
});

test("Micro-v0 has default settings of its own, and the user's override them", () => {
  const settingsFor = (env, settings = {}) => planOf({ env, options: {}, settings }).settings;
  expect(settingsFor("Micro-v0", { games: 7 })).toMatchObject({ games: 7, gamma: 0.98 });
  expect(settingsFor("Melee-v0").gamma).toBe(0.995);
});
