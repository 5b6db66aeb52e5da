import { quantile } from "../../src/validation/summary.js";

export interface Measured<Result> {
  readonly median: number;
  readonly rounds: readonly Result[];
}

/** Two sides take turns, and swap places each round, so that a drift in the machine's speed favours neither. */
export function takeTurns<Side extends string, Result>(
  sides: readonly [Side, Side],
  rounds: number,
  measure: (side: Side, round: number) => Result,
  figureOf: (result: Result) => number,
): Record<Side, Measured<Result>> {
  const results: Result[][] = [[], []];
  for (let round = 1; round <= rounds; round++) {
    for (const i of round % 2 ? [0, 1] : [1, 0]) results[i].push(measure(sides[i], round));
  }
  const entries = results.map((own, i) => [sides[i], { median: quantile(own.map(figureOf), 0.5), rounds: own }]);
  return Object.fromEntries(entries);
}
