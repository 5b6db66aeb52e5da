/** The project's speed targets, and how each is measured. docs/performance.md states the methods. */

import { MAX_SUPPLY } from "../../src/catalog/figures.js";
import { RULE_SET_NAMES, type RuleSetName } from "../../src/catalog/rules.js";
import { LOOPS_PER_SECOND } from "../../src/core/fixed.js";
import { inNode, startUpFromPython, stepsFromPython } from "./processes.js";
import type { StepRate, Workload } from "./steps.js";

/** Steps a second of SMAX on `3s5z` and of MicroRTS-Py on 16×16, on one core of a small cloud machine. */
const PEERS = { smax: 11_000, microRts: 5500 };
/** The most that counts as "about ten times". */
const TENFOLD = 12;

const WORKLOADS = {
  "Micro-v0 3s5z": { env: "Micro-v0", options: { scenario: "3s5z" } },
  "Melee-v0 level 3": { env: "Melee-v0", options: { level: 3, stepLoops: 16 } },
  "Melee-v0 to minute 5": { env: "Melee-v0", options: { level: 3, stepLoops: 16, maxMinutes: 5 } },
};
type WorkloadName = keyof typeof WORKLOADS;
/** For the cost of sockets and threads. The early game has the cheapest steps, so there that cost weighs most. */
const CHEAP_WORKLOADS: readonly WorkloadName[] = ["Micro-v0 3s5z", "Melee-v0 to minute 5"];

interface Target {
  readonly name: string;
  readonly unit: string;
  readonly bound: "at least" | "at most";
  readonly target: number;
  /** `from` holds the measures that the value derives from. */
  measure(): { value: number; from?: Record<string, unknown> };
}

/** Several figures share a measure, which is taken once. */
function memoize<Args extends unknown[], Result>(measure: (...args: Args) => Result): (...args: Args) => Result {
  const results = new Map<string, Result>();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!results.has(key)) results.set(key, measure(...args));
    return results.get(key) as Result;
  };
}

export function workload(work: WorkloadName, games: number, workers = 0): Workload {
  // A small batch is measured only briefly, so it warms up for longer, until V8 has compiled the late game's code.
  return { ...WORKLOADS[work], games, workers, warmUp: games < 256 ? 8 : 3, seconds: 4, episodes: games };
}

function ratio(scale: number, rates: Record<string, StepRate>) {
  const [first, second] = Object.values(rates);
  return { value: (scale * first.stepsPerSecond) / second.stepsPerSecond, from: rates };
}

/** `pin` holds a command to one core. Without `python`, the figures that need it are left out. */
export function targets(python: string | false, pin: readonly string[]): Target[] {
  const inProcess = memoize((work: WorkloadName, games: number) => inNode("steps", workload(work, games), pin));
  const battle = memoize((rules: RuleSetName, supply: number) => inNode("battle", { rules, supply, seconds: 2 }));
  const onWorkers = (work: WorkloadName, workers: number) => inNode("steps", workload(work, 256, workers));
  const target = (name: string, bound: Target["bound"], target: number, unit: string, measure: Target["measure"]) => ({
    name,
    bound,
    target,
    unit,
    measure,
  });

  function pythonTargets(python: string): Target[] {
    const fromPython = memoize((work: WorkloadName, games: number) =>
      stepsFromPython(python, workload(work, games), pin),
    );
    const rate = (work: WorkloadName, games: number, least: number) =>
      target(`${work}, ${games} games, from Python`, "at least", least, "steps/s", () => {
        const from = fromPython(work, games);
        return { value: from.stepsPerSecond, from: { fromPython: from } };
      });
    return [
      target("Start-up: gym.make to the first observation", "at most", 1, "s", () => ({
        value: startUpFromPython(python, "Melee-v0"),
      })),
      rate("Micro-v0 3s5z", 256, 6 * PEERS.smax),
      rate("Melee-v0 level 3", 64, 4 * PEERS.microRts),
      ...CHEAP_WORKLOADS.map((work) =>
        target(`Python against in process, ${work}, 256 games`, "at least", 80, "%", () =>
          ratio(100, { fromPython: fromPython(work, 256), inProcess: inProcess(work, 256) }),
        ),
      ),
    ];
  }

  return [
    ...(python ? pythonTargets(python) : []),
    target("Expert against level 10, ladder size", "at least", 3000, "× real time", () => ({
      value: inNode("expertLoops", { options: { level: 10, map: "ladder" }, seconds: 6 }, pin) / LOOPS_PER_SECOND,
    })),
    ...RULE_SET_NAMES.map((rules) =>
      target(`Tick p95, 200 against 200 supply, ${rules}`, "at most", 100, "µs", () => {
        const tick = battle(rules, MAX_SUPPLY);
        return { value: tick.p95, from: { tick } };
      }),
    ),
    ...CHEAP_WORKLOADS.map((work) =>
      target(`Two workers against one, ${work}, 256 games`, "at least", 1.7, "×", () =>
        ratio(1, { two: onWorkers(work, 2), one: onWorkers(work, 1) }),
      ),
    ),
    target("The game's API: a step and an observation, 100 units a side", "at most", 1000, "µs", () => {
      const step = inNode("apiStep", { units: 100, seconds: 3 }, pin);
      return { value: step.mean, from: { step } };
    }),
    target("Peak memory, Melee-v0 level 3, 1,024 games", "at most", 1024, "MiB", () => ({
      value: inProcess("Melee-v0 level 3", 1024).peakMebibytes,
    })),
    target("Cost of ten times the games, Melee-v0 level 3", "at most", TENFOLD, "×", () =>
      ratio(10, { few: inProcess("Melee-v0 level 3", 102), many: inProcess("Melee-v0 level 3", 1024) }),
    ),
    ...RULE_SET_NAMES.map((rules) =>
      target(`Cost of ten times the units, ${rules}`, "at most", TENFOLD, "×", () => {
        const [few, many] = [battle(rules, MAX_SUPPLY / 10), battle(rules, MAX_SUPPLY)];
        return { value: many.mean / few.mean, from: { few, many } };
      }),
    ),
  ];
}
