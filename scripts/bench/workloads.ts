/** The games that the benchmarks play. docs/performance.md states the methods. */
import type { Workload } from "./steps.js";

const WORKLOADS = {
  "Micro-v1 3s5z": { env: "Micro-v1", options: { scenario: "3s5z" } },
  "Micro-v1 27m_vs_30m": { env: "Micro-v1", options: { scenario: "27m_vs_30m" } },
  "Micro-v1 SMACv2, 10 a side": { env: "Micro-v1", options: { scenario: "protoss_10_vs_10" } },
  "Melee-v1 level 3": { env: "Melee-v1", options: { level: 3, stepLoops: 16 } },
  "Melee-v1 to minute 5": { env: "Melee-v1", options: { level: 3, stepLoops: 16, maxMinutes: 5 } },
  "Micro-v0 3s5z": { env: "Micro-v0", options: { scenario: "3s5z" } },
  "Melee-v0 level 3": { env: "Melee-v0", options: { level: 3, stepLoops: 16 } },
};
export type WorkloadName = keyof typeof WORKLOADS;

export function workload(work: WorkloadName, games: number, workers = 0): Workload {
  // A small batch is measured only briefly, so it warms up for longer, until V8 has compiled the late game's code.
  return { ...WORKLOADS[work], games, workers, warmUp: games < 256 ? 8 : 3, seconds: 4, episodes: games };
}
