import fc from "fast-check";
import { expect, test } from "vitest";
import { AttackStrategy, firedBetween } from "../../../src/bots/enemy/attack-strategy.js";

test.each([
  [AttackStrategy.Threshold(5), 4, 100, false],
  [AttackStrategy.Threshold(5), 5, 0, true],
  [AttackStrategy.Timer(100), 9, 0, false],
  [AttackStrategy.Timer(100), 9, 199, false],
  [AttackStrategy.Timer(100), 0, 200, true],
  [AttackStrategy.Hybrid(5, 100), 5, 0, false],
  [AttackStrategy.Hybrid(5, 100), 4, 100, false],
  [AttackStrategy.Hybrid(5, 100), 5, 101, false],
  [AttackStrategy.Hybrid(5, 100), 5, 100, true],
])("%j with %i units at frame %i says %s", (strategy, armySize, frame, expected) => {
  expect(strategy.shouldAttack(armySize, frame)).toBe(expected);
});

test("a strategy is its own plain data", () => {
  expect(structuredClone(AttackStrategy.Hybrid(5, 100))).toEqual({ kind: "Hybrid", minArmy: 5, everyNTicks: 100 });
});

test("looking back over some frames gives what asking at each of them would", () => {
  const [size, span] = [fc.integer({ min: 1, max: 8 }), fc.integer({ min: 1, max: 60 })];
  const strategies = fc
    .tuple(size, span)
    .chain(([army, ticks]) =>
      fc.constantFrom(AttackStrategy.Threshold(army), AttackStrategy.Timer(ticks), AttackStrategy.Hybrid(army, ticks)),
    );
  fc.assert(
    fc.property(strategies, size, fc.nat(200), span, (strategy, army, since, gap) => {
      const answers = Array.from({ length: gap }, (_, i) => strategy.shouldAttack(army, since + 1 + i));
      expect(firedBetween(strategy, army, since, since + gap)).toBe(answers.includes(true));
    }),
    { seed: 1, numRuns: 500 },
  );
});
