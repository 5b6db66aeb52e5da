import * as tf from "@tensorflow/tfjs-core";
import { beforeAll, expect, test } from "vitest";
import { startBackend } from "../../../agents/ppo/backend.js";
import { Collector } from "../../../agents/ppo/collector.js";
import { dense } from "../../../agents/ppo/dense.js";
import { Learner } from "../../../agents/ppo/learner.js";
import { Network } from "../../../agents/ppo/network.js";
import { Optimiser } from "../../../agents/ppo/optimiser.js";
import { planOf } from "../../../agents/ppo/plan.js";
import { settingsSchema } from "../../../agents/ppo/settings.js";
import { Trainer } from "../../../agents/ppo/trainer.js";
import { Batch } from "../../../envs/batch/batch.js";
import { Layout } from "../../../envs/policy/layout.js";
import { RandomStream } from "../../../src/core/random.js";
import { CountingTask } from "../../envs/counting-task.js";

beforeAll(() => startBackend(process.env.PYLON_GYM_TEST_BACKEND ?? "wasm"));

const PACE = { actorRate: 0.01, criticRate: 0.01, entropy: 0, teach: 0 };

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
  const collector = new Collector(batch, layout, new RandomStream("1", "actions"), { gamma: settings.gamma ?? 1 });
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
  const found = tf.grads((a, b, c) => dense(a, b, c, isHidden))([x, weights, bias], slope);
  for (const i of found.keys()) expectClose(found[i].dataSync(), expected[i].dataSync());
});

test("a first layer that leaves inputs out has the gradients that it would have if they were 0", () => {
  const [x, weights, bias, slope] = [[5, 2], [4, 3], [3], [5, 3]].map((shape, i) =>
    tf.randomNormal(shape, 0, 1, "float32", i + 1),
  );
  const spread = tf.matMul(x, [
    [0, 1, 0, 0],
    [0, 0, 0, 1],
  ]);
  const expected = tf.valueAndGrads((b, c) => tf.relu(tf.add(tf.matMul(spread, b), c)))([weights, bias], slope);
  const found = tf.valueAndGrads((b, c) => dense(x, b, c, true, [1, 3]))([weights, bias], slope);
  expectClose(found.value.dataSync(), expected.value.dataSync());
  for (const i of [0, 1]) expectClose(found.grads[i].dataSync(), expected.grads[i].dataSync());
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

test("the frozen policy and the learner give an action the same probability", () => {
  const { learner, play, learn } = countingRun();
  for (let round = 0; round < 3; round++) learn(play());
  const segment = play();
  // The first samples were begun by the policy before.
  for (const sample of [16, 17, 40, 100]) {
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
  for (let round = 0; round < 15; round++) learn(play(), { ...PACE, entropy: 0.1, teach });
  const { decisions, actions } = play();
  const seconds = decisions.map((sample) => actions[2 * sample + 1]);
  const strayed = seconds.filter((choice) => choice !== 0).length / seconds.length;
  expect(strayed).toBeGreaterThanOrEqual(least);
  expect(strayed).toBeLessThanOrEqual(most);
});

test("the log barrier keeps a losing action alive, where as much entropy alone does not", () => {
  const [without, withBarrier] = [0, 1].map((logBarrier) => {
    const { learner, play, learn } = countingRun({ logBarrier });
    for (let round = 0; round < 60; round++) learn(play(), { ...PACE, entropy: 0.02 });
    const segment = play();
    // 0 adds nothing, and its log-probability is what imitating it reports.
    segment.actions.fill(0);
    return Math.exp(
      -learner.imitate(
        segment,
        segment.decisions.filter((at) => segment.masks[5 * at]),
        0,
      ),
    );
  });
  expect(withBarrier).toBeGreaterThan(3 * without);
});

test("an input that first turns up later leaves the network's output as it was", () => {
  const network = new Network([2, 8, 1], 1, new RandomStream("1", "learner"));
  network.observe(Float32Array.of(1, 0, 3, 0));
  const [before] = network.forward(Float32Array.of(3, 0)).dataSync();
  network.observe(Float32Array.of(1, 5, 3, 0));
  expect(before).not.toBe(0);
  expect(network.forward(Float32Array.of(3, 5)).dataSync()[0]).toBeCloseTo(before, 6);
});

test("an update values a truncated step by that episode's last observation, and a terminated one by nothing", () => {
  const { learner, play } = countingRun({ gamma: 0.5, lambda: 0 });
  const segment = play();
  // It stops before the first gradient step, and values have no scale yet.
  learner.update(segment, PACE).next();
  const worth = (observation) => learner.critic.forward(observation).dataSync()[0];
  const returns = segment.decisions.map((sample) => {
    const [total, steps] = segment.observations.subarray(3 * sample);
    const after = Float32Array.of(total + segment.actions[2 * sample], steps + 1, segment.observations[3 * sample + 2]);
    return segment.rewards[sample] + (after[0] === 3 ? 0 : 0.5 * worth(after));
  });
  expect(segment.truncations.length).toBeGreaterThan(0);
  expect(learner.returns.means[0]).toBeCloseTo(returns.reduce((sum, each) => sum + each) / returns.length, 5);
});

test("a control's policy has no weight on the fields that it must not see, nor on a choice that was never legal", () => {
  const { learner, play, learn } = countingRun({ sees: "steps" });
  learn(play());
  const [{ weights }] = learner.actor.freeze();
  const isUsed = learner.layout.inputNames.map((_, input) =>
    weights.subarray(16 * input, 16 * input + 16).some(Boolean),
  );
  expect(isUsed).toEqual([false, true, false, true, true, true, true, false]);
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

test("Micro-v0 has default settings of its own, and the user's override them", () => {
  const settingsFor = (env, settings = {}) => planOf({ env, options: {}, settings }).settings;
  expect(settingsFor("Micro-v0", { games: 7 })).toMatchObject({ games: 7, gamma: 0.98 });
  expect(settingsFor("Melee-v0").gamma).toBe(0.995);
});
