/** Step rates of two checkouts in one run. docs/performance.md states the method. */
import { quantile } from "../../src/validation/summary.js";
import type { StepRate } from "./steps.js";
import { workload } from "./targets.js";

const TARGET_RATIO = 1.4;

export const COMPARED_WORKLOADS = [
  { name: "Melee-v0 level 3, 64 games", workload: workload("Melee-v0 level 3", 64) },
  { name: "Micro-v0 3s5z, 256 games", workload: { ...workload("Micro-v0 3s5z", 256), warmUp: 2, seconds: 3 } },
];

export type Side = "current" | "baseline";

interface Rates {
  /** In steps a second. */
  readonly median: number;
  readonly rounds: readonly StepRate[];
}

export interface RateComparison extends Record<Side, Rates> {
  readonly ratio: number;
  readonly target: number;
  readonly met: boolean;
}

/** The sides take turns, and swap places each round, so that a drift in the machine's speed favours neither. */
export function compareRates(rounds: number, measure: (side: Side, round: number) => StepRate): RateComparison {
  const measured: Record<Side, StepRate[]> = { current: [], baseline: [] };
  for (let round = 1; round <= rounds; round++) {
    const order: Side[] = round % 2 ? ["baseline", "current"] : ["current", "baseline"];
    for (const side of order) measured[side].push(measure(side, round));
  }
  const [current, baseline] = [measured.current, measured.baseline].map(withMedian);
  const ratio = current.median / baseline.median;
  return { current, baseline, ratio, target: TARGET_RATIO, met: ratio >= TARGET_RATIO };
}

function withMedian(rounds: readonly StepRate[]): Rates {
  const rates = rounds.map(({ stepsPerSecond }) => stepsPerSecond);
  return { median: quantile(rates, 0.5) ?? Number.NaN, rounds };
}
