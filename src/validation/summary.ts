/** Error statistics over many replays. */

import type { RuleSetName } from "../catalog/rules.js";
import { LOOPS_PER_SECOND } from "../core/fixed.js";
import { CHECKPOINTS, type Comparison, type Sample, type Timing } from "./compare.js";
import type { Resources } from "./driver/drive.js";
import type { FightValidation } from "./fights/results.js";

/** `median` and `p90` are of absolute errors, and `signed` is the median of emulated less real. Null with no samples. */
export interface ErrorStats {
  readonly count: number;
  readonly median: number | null;
  readonly p90: number | null;
  readonly signed: number | null;
}

/** In seconds. `missed` were never reached by the engine, and are left out of the statistics. */
export interface TimingErrors extends ErrorStats {
  readonly missed: number;
  readonly withinOneSecond: number;
}

export interface Summary {
  /** In percent of the real figure. */
  readonly gathered: readonly { loop: number; total: ErrorStats; minerals: ErrorStats; gas: ErrorStats }[];
  readonly lag: TimingErrors;
  readonly finishes: TimingErrors;
}

export interface Validation {
  readonly rules: RuleSetName;
  readonly summary: Summary;
  readonly replays: readonly (Comparison & { readonly file: string })[];
  readonly skipped: readonly { readonly file: string; readonly reason: string }[];
  /** Present if policies or fight traces were given. */
  readonly fights?: FightValidation;
}

/** Interpolates between the two nearest values. */
export function quantile(values: readonly number[], share: number): number | null {
  if (values.length === 0) return null;
  const sorted = values.toSorted((a, b) => a - b);
  const at = share * (sorted.length - 1);
  const below = sorted[Math.floor(at)];
  return below + (sorted[Math.ceil(at)] - below) * (at % 1);
}

function errorStats(errors: readonly number[]): ErrorStats {
  const sizes = errors.map(Math.abs);
  return {
    count: errors.length,
    median: quantile(sizes, 0.5),
    p90: quantile(sizes, 0.9),
    signed: quantile(errors, 0.5),
  };
}

export function total({ minerals, gas }: Resources): number {
  return minerals + gas;
}

/** A sample where nothing was really gathered has no error in percent. */
export function percentErrors(samples: readonly Sample[], amount = total): number[] {
  return samples
    .filter(({ real }) => amount(real) > 0)
    .map(({ real, emulated }) => (100 * (amount(emulated) - amount(real))) / amount(real));
}

export function timingErrors(timings: readonly Timing[]): TimingErrors {
  const errors = timings.flatMap(({ real, emulated }) =>
    emulated === null ? [] : (emulated - real) / LOOPS_PER_SECOND,
  );
  const withinOneSecond = errors.filter((error) => Math.abs(error) <= 1).length;
  return { ...errorStats(errors), missed: timings.length - errors.length, withinOneSecond };
}

export function summarize(replays: readonly Comparison[]): Summary {
  const players = replays.flatMap((replay) => replay.players);
  return {
    gathered: CHECKPOINTS.map((loop) => {
      const samples = players.flatMap(({ checkpoints }) => checkpoints.filter((each) => each.loop === loop));
      const of = (amount: typeof total) => errorStats(percentErrors(samples, amount));
      return { loop, total: of(total), minerals: of(({ minerals }) => minerals), gas: of(({ gas }) => gas) };
    }),
    lag: timingErrors(players.flatMap(({ starts }) => starts)),
    finishes: timingErrors(players.flatMap(({ finishes }) => finishes)),
  };
}
