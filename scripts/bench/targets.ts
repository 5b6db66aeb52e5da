/** The project's speed targets, and how each is measured. docs/performance.md states the methods. */

import { MAX_SUPPLY } from "../../src/catalog/figures.js";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { LOOPS_PER_SECOND } from "../../src/core/fixed.js";
import PEERS from "./peers.json" with { type: "json" };
import { inNode, startUpFromPython, stepsFromPython } from "./processes.js";
import type { StepRate } from "./steps.js";
import { takeTurns } from "./turns.js";
import { type WorkloadName, workload } from "./workloads.js";

/** For the cost of sockets and threads. The early game has the cheapest steps, so there that cost weighs most. */
const CHEAP_WORKLOADS: readonly WorkloadName[] = ["Micro-v1 3s5z", "Melee-v1 to minute 5"];

interface Target {
  readonly name: string;
  readonly unit: string;
  readonly bound: "at least" | "at most";
  readonly target: number;
  /** `from` holds the measures that the value derives from. */
  measure(): { value: number; from?: Record<string, unknown> };
}

function target(name: string, bound: Target["bound"], target: number, unit: string, measure: Target["measure"]) {
  return { name, bound, target, unit, measure };
}

const stepsPerSecond = (rate: StepRate) => rate.stepsPerSecond;

/** `pin` holds a command to one core. Without `python`, the figures that need it are left out. */
export function targets(python: string | false, pin: readonly string[], rounds: number): Target[] {
  const inProcess = (work: WorkloadName, games: number) => inNode("steps", workload(work, games), pin);

  /** Of the medians of two measures: the first's over the second's. */
  function ratio<Result>(scale: number, figureOf: (result: Result) => number, measures: Record<string, () => Result>) {
    const [first, second] = Object.keys(measures);
    const from = takeTurns([first, second], rounds, (side) => measures[side](), figureOf);
    return { value: (scale * from[first].median) / from[second].median, from };
  }

  function pythonTargets(python: string): Target[] {
    const fromPython = (work: WorkloadName, games: number) => stepsFromPython(python, workload(work, games), pin);
    const rate = (work: string, { games, stepsPerSecond: peerRate, target: times }: (typeof PEERS)[number]) =>
      target(`${work}, ${games} games, from Python`, "at least", times * peerRate, "steps/s", () => {
        const from = fromPython(work as WorkloadName, games);
        return { value: from.stepsPerSecond, from: { fromPython: from } };
      });
    const withV0 = PEERS.filter(({ work }) => /3s5z|level 3/.test(work));
    return [
      target("Start-up: gym.make to the first observation", "at most", 1, "s", () => ({
        value: startUpFromPython(python, "Melee-v1"),
      })),
      ...PEERS.map((peer) => rate(peer.work, peer)),
      ...withV0.map((peer) => rate(peer.work.replace("v1", "v0"), peer)),
      ...CHEAP_WORKLOADS.map((work) =>
        target(`Python against in process, ${work}, 256 games`, "at least", 85, "%", () =>
          ratio(100, stepsPerSecond, {
            fromPython: () => fromPython(work, 256),
            inProcess: () => inProcess(work, 256),
          }),
        ),
      ),
    ];
  }

  const memory = (work: WorkloadName, games: number, most: number) =>
    target(`Peak memory, ${work}, ${games.toLocaleString("en-US")} games`, "at most", most, "MiB", () => ({
      value: inProcess(work, games).peakMebibytes,
    }));

  return [
    ...(python ? pythonTargets(python) : []),
    target("Expert against level 10, ladder size", "at least", 3000, "× real time", () => ({
      value: inNode("expertLoops", { options: { level: 10, map: "ladder" }, seconds: 6 }, pin) / LOOPS_PER_SECOND,
    })),
    ...RULE_SET_NAMES.map((rules) =>
      target(`Tick p95, 200 against 200 supply, ${rules}`, "at most", 100, "µs", () => {
        const tick = inNode("battle", { rules, supply: MAX_SUPPLY, seconds: 2 });
        return { value: tick.p95, from: { tick } };
      }),
    ),
    ...CHEAP_WORKLOADS.map((work) =>
      target(`Two workers against one, ${work}, 256 games`, "at least", 1.7, "×", () => {
        const on = (workers: number) => () => inNode("steps", workload(work, 256, workers));
        return ratio(1, stepsPerSecond, { two: on(2), one: on(1) });
      }),
    ),
    target("The game's API: a step and an observation, 100 units a side", "at most", 1000, "µs", () => {
      const step = inNode("apiStep", { units: 100, seconds: 3 }, pin);
      return { value: step.mean, from: { step } };
    }),
    memory("Melee-v1 level 3", 1024, 1024),
    memory("Micro-v1 3s5z", 4096, 300),
    target("Cost of ten times the games, Melee-v1 level 3", "at most", 12, "×", () => {
      const [few, many] = [102, 1024].map((games) => inProcess("Melee-v1 level 3", games));
      return { value: (10 * few.stepsPerSecond) / many.stepsPerSecond, from: { few, many } };
    }),
    ...RULE_SET_NAMES.map((rules) =>
      target(`Cost of ten times the units, ${rules}`, "at most", 15, "×", () => {
        const battle = (supply: number) => () => inNode("battle", { rules, supply, seconds: 2 });
        return ratio(1, ({ mean }) => mean, { many: battle(MAX_SUPPLY), few: battle(MAX_SUPPLY / 10) });
      }),
    ),
  ];
}
