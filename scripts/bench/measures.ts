import type { RuleSetName } from "../../src/catalog/rules.js";
import { timeApiStep } from "./api-step.js";
import { timeBattle } from "./battle.js";
import { expertLoops, stepsInProcess, type Workload } from "./steps.js";

/** What `measure.ts` can run in a process of its own. Settings and results are JSON. */
export const MEASURES = {
  steps: async (workload: Workload) => ({
    ...(await stepsInProcess(workload)),
    peakMebibytes: process.resourceUsage().maxRSS / 1024,
  }),
  expertLoops,
  apiStep: timeApiStep,
  battle: ({ rules, seconds, supply }: { rules: RuleSetName; seconds: number; supply: number }) =>
    timeBattle(rules, seconds, supply),
};
