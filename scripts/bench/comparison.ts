/** Step rates of two checkouts in one run. docs/performance.md states the method. */
import type { StepRate, Workload } from "./steps.js";
import { type Measured, takeTurns } from "./turns.js";
import { workload } from "./workloads.js";

export type Side = "current" | "baseline";

interface Comparison extends Record<Side, Workload> {
  readonly name: string;
  readonly target: number;
}

const MELEE_V0 = workload("Melee-v0 level 3", 64);
const MICRO_V0 = { ...workload("Micro-v0 3s5z", 256), warmUp: 2, seconds: 3 };

export const COMPARISONS: readonly Comparison[] = [
  { name: "Melee-v0 level 3, 64 games", current: MELEE_V0, baseline: MELEE_V0, target: 1.4 },
  { name: "Micro-v0 3s5z, 256 games", current: MICRO_V0, baseline: MICRO_V0, target: 1.4 },
  // The first release has no v1.
  { name: "Melee-v1 against its v0", current: workload("Melee-v1 level 3", 64), baseline: MELEE_V0, target: 1.6 },
];

export interface RateComparison extends Record<Side, Measured<StepRate>> {
  readonly ratio: number;
  readonly target: number;
  readonly met: boolean;
}

export function compareRates(
  rounds: number,
  target: number,
  measure: (side: Side, round: number) => StepRate,
): RateComparison {
  const { current, baseline } = takeTurns(["baseline", "current"], rounds, measure, (rate) => rate.stepsPerSecond);
  const ratio = current.median / baseline.median;
  return { current, baseline, ratio, target, met: ratio >= target };
}
