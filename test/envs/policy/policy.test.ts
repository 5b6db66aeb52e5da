import { expect, test } from "vitest";
import { make } from "../../../envs/index.js";
import { Layout } from "../../../envs/policy/layout.js";
import { type Layer, Policy } from "../../../envs/policy/policy.js";
import { RandomStream } from "../../../src/core/random.js";
import { randomLayers } from "./random-policy.js";

const array = (name: string, ...shape: number[]) => ({ name, shape, fields: [] });

function logitsOf(layers: Layer[], inputs: number[]): number[] {
  return layers.reduce((values, { weights, biases }, depth) => {
    const sums = [...biases].map((bias, j) =>
      values.reduce((sum, x, i) => sum + x * weights[i * biases.length + j], bias),
    );
    return depth < layers.length - 1 ? sums.map((sum) => Math.max(0, sum)) : sums;
  }, inputs);
}

function probabilitiesOf(logits: number[], mask: number[]): number[] {
  const odds = logits.map((logit, i) => mask[i] * Math.exp(logit));
  return odds.map((each) => each / odds.reduce((a, b) => a + b));
}

test("each component is drawn from the softmax of its unmasked choices", () => {
  const layout = new Layout({
    observation: [array("state", 2), array("seen", 7)],
    action: { sizes: [4, 3], names: [] },
  });
  const layers = randomLayers([14, 9, 6, 7], "1", 0.8);
  const seen = [0.5, 0, -1.5, 1, 0, 0.25, -0.75];
  const mask = [1, 0, 1, 1, 1, 1, 0];
  const samples = layout.allocate(2);
  layout.flatten([Float32Array.of(99, 99), Float32Array.from(seen)], 0, samples.observations, layout.observed);
  samples.masks.set(mask, 7);
  const logits = logitsOf(layers, [...seen, ...mask]);
  const expected = [probabilitiesOf(logits.slice(0, 4), mask), probabilitiesOf(logits.slice(4), mask.slice(4))];

  const policy = new Policy(layout, layers);
  const draws = 1000;
  const counts = expected.map((component) => component.map(() => 0));
  for (let i = 0; i < draws; i++) {
    const logProbability = policy.act(samples, 1, 0, { next: () => (i + 0.5) / draws });
    const [, , first, second] = samples.actions;
    expect(logProbability).toBeCloseTo(Math.log(expected[0][first] * expected[1][second]), 4);
    counts[0][first]++;
    counts[1][second]++;
  }
  expect(counts.flat().map((count) => Math.sign(count))).toEqual(mask);
  expect(counts.flat()).toEqual(expected.flat().map((share) => expect.closeTo(share * draws, -0.5)));
});

test.each([0, 1 - 2 ** -53])("a draw of %d takes no masked choice, however large its logit", (uniform) => {
  const layout = new Layout({ observation: [array("seen", 1)], action: { sizes: [5], names: [] } });
  const policy = new Policy(layout, [
    { weights: new Float32Array(30), biases: Float32Array.of(900, 500, 500, 500, 900) },
  ]);
  const samples = layout.allocate(1);
  samples.masks.set([0, 1, 1, 1, 0]);
  expect(policy.act(samples, 0, 0, { next: () => uniform })).toBeCloseTo(Math.log(1 / 3));
  expect(samples.actions[0]).toBe(uniform === 0 ? 1 : 3);
});

test("Micro-v0's agents share a network, and each has its own row and mask", () => {
  const env = make("Micro-v0", { scenario: "2s3z" });
  const layout = new Layout(env.spaces);
  const { seen, choices } = layout;
  const layers = randomLayers([seen + choices, 8, choices], "2");
  const observation = env.reset({ seed: 1 }).observation as Float32Array;
  const samples = { observations: observation, masks: env.actionMask(), actions: new Int32Array(5) };
  const random = new RandomStream("1", "test");
  expect(layout.agents).toBe(5);
  for (let agent = 0; agent < 5; agent++) {
    const mask = [...samples.masks.subarray(agent * choices, (agent + 1) * choices)];
    const logits = logitsOf(layers, [...observation.subarray(agent * seen, (agent + 1) * seen), ...mask]);
    const logProbability = new Policy(layout, layers).act(samples, 0, agent, random);
    expect(logProbability).toBeCloseTo(Math.log(probabilitiesOf(logits, mask)[samples.actions[agent]]), 4);
  }
});

test("a greedy policy takes the likeliest of the unmasked choices, whatever is drawn", () => {
  const layout = new Layout({ observation: [array("seen", 1)], action: { sizes: [4], names: [] } });
  const layers = [{ weights: new Float32Array(5 * 4), biases: Float32Array.of(1, 9, 1.1, 1) }];
  const samples = layout.allocate(1);
  samples.masks.set([1, 0, 1, 1]);
  for (const drawn of [0, 0.5, 0.99]) {
    new Policy(layout, layers, true).act(samples, 0, 0, { next: () => drawn });
    expect(samples.actions[0]).toBe(2);
  }
});
