import fc from "fast-check";
import { expect, test } from "vitest";
import { estimateAdvantages } from "../../../agents/ppo/advantages.js";
import { NONE } from "../../../src/core/fixed.js";

function advantagesOf({ rewards, discounts, next, values, finalValues = [] }, lambda) {
  const samples = {
    decisions: [...rewards.keys()],
    rewards: Float32Array.from(rewards),
    discounts: Float32Array.from(discounts),
    next: Int32Array.from(next),
  };
  const finals = Float32Array.from(values, (_, at) => finalValues[at] ?? 0);
  return [...estimateAdvantages(samples, Float32Array.from(values), finals, lambda)].slice(0, rewards.length);
}

const STEPS = { rewards: [1, 2, 4], discounts: [0.5, 0.5, 0.5], next: [1, 2, 3], values: [8, 16, 32, 64] };

test("the end of a segment takes the value of what follows", () => {
  // The errors are 1 + 8 - 8, 2 + 16 - 16 and 4 + 32 - 32, and each passes a quarter back.
  expect(advantagesOf(STEPS, 0.5)).toEqual([1.75, 3, 4]);
});

test("a termination is worth nothing more, and takes nothing from the next episode", () => {
  // The second error is 2 - 16.
  expect(advantagesOf({ ...STEPS, next: [1, NONE, 3] }, 0.5)).toEqual([-2.5, -14, 4]);
});

test("a truncation takes the value of its own last observation, and nothing from the next episode", () => {
  // The second error is 2 + 20 - 16.
  expect(advantagesOf({ ...STEPS, next: [1, NONE, 3], finalValues: [0, 40, 0] }, 0.5)).toEqual([2.5, 6, 4]);
});

test("an ending at a segment's last step ignores the next episode's first value", () => {
  expect(advantagesOf({ ...STEPS, next: [1, 2, NONE] }, 0.5)[2]).toBe(-28);
  expect(advantagesOf({ ...STEPS, next: [1, 2, NONE], finalValues: [0, 0, 2] }, 0.5)[2]).toBe(-27);
});

test("in any batch it is the lambda-weighted mean of the n-step returns, less the value", () => {
  const number = fc.integer({ min: -9, max: 9 });
  const step = fc.record({
    reward: number,
    value: number,
    final: number,
    discount: fc.constantFrom(0.9, 0.9 ** 3),
    end: fc.constantFrom("", "", "", "term", "trunc"),
  });
  const [games, horizon, lambda] = [3, 6, 0.8];
  const size = games * (horizon + 1);
  const property = fc.property(fc.array(step, { minLength: size, maxLength: size }), (all) => {
    const steps = all.slice(0, -games);
    const found = advantagesOf(
      {
        rewards: steps.map(({ reward }) => reward),
        discounts: steps.map(({ discount }) => discount),
        next: steps.map(({ end }, at) => (end ? NONE : at + games)),
        values: all.map(({ value }) => value),
        finalValues: steps.map(({ end, final }) => (end === "trunc" ? final : 0)),
      },
      lambda,
    );
    steps.forEach(({ value }, first) => {
      let [earned, mean, weight] = [0, 0, 1];
      for (let n = 0, isLast = false; !isLast; n++) {
        const at = first + n * games;
        const { reward, end, final, discount } = steps[at];
        earned += weight * reward;
        weight *= discount;
        const rest = { term: 0, trunc: final }[end] ?? all[at + games].value;
        isLast = end !== "" || at + games >= steps.length;
        mean += lambda ** n * (isLast ? 1 : 1 - lambda) * (earned + weight * rest);
      }
      expect(found[first]).toBeCloseTo(mean - value, 4);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
