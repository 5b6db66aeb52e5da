import { createHistogram, type RecordableHistogram } from "node:perf_hooks";
import { BASELINES } from "../../agents/baselines.js";
import { playEpisode } from "../../agents/evaluate.js";
import { Env } from "../../envs/core/env.js";
import type { Task } from "../../envs/core/task.js";
import { Outcome, PHASES, tick } from "../../src/game/index.js";

/** In microseconds. */
export interface Timing {
  name: string;
  mean: number;
  p95: number;
  max: number;
}

type Part = (typeof PHASES)[number];

/**
 * Times the tick, then each phase, over whole games of the expert. The tick has games of its own, so that the
 * phases' timers do not count in it. `timer` is the cost of reading the clock, which every figure includes.
 */
export function timeTicks(task: Task, seconds: number): { tick: Timing; phases: Timing[]; timer: Timing } {
  const whole = [{ name: "tick", run: tick }];
  const warmUp = 1;
  timeParts(task, whole, Math.min(seconds, warmUp));
  const [tickTiming] = timeParts(task, whole, seconds / 2);
  const [timer, ...phases] = timeParts(task, [{ name: "timer", run() {} }, ...PHASES], seconds / 2);
  return { tick: tickTiming, phases, timer };
}

function timeParts(task: Task, parts: readonly Part[], seconds: number): Timing[] {
  const histograms = parts.map(() => createHistogram());
  task.advance = (game, end) => {
    while (game.loop < end && game.outcome === Outcome.Playing) {
      for (let index = 0; index < parts.length; index++) {
        const start = performance.now();
        parts[index].run(game);
        const nanoseconds = Math.round((performance.now() - start) * 1e6);
        histograms[index].record(Math.max(1, nanoseconds));
      }
    }
  };
  const env = new Env(task);
  const end = performance.now() + seconds * 1000;
  let seed = 0;
  do playEpisode(env, BASELINES.expert, String(seed++));
  while (performance.now() < end);
  return parts.map(({ name }, index) => summarize(name, histograms[index]));
}

export function summarize(name: string, histogram: RecordableHistogram): Timing {
  return { name, mean: histogram.mean / 1000, p95: histogram.percentile(95) / 1000, max: histogram.max / 1000 };
}
