/** The figures of many comparisons. */

import type { RuleSetName } from "../catalog/rules.js";
import { LOOPS_PER_SECOND } from "../core/fixed.js";
import { CHECKPOINTS, type Comparison, type Sample, type Timing } from "./compare.js";
import type { Resources } from "./driver/drive.js";

/** Of absolute errors, but for `signed`, which is the median of emulated less real. Null if there are none. */
export interface Spread {
  readonly count: number;
  readonly median: number | null;
  readonly p90: number | null;
  readonly signed: number | null;
}

/** In seconds. `missed` were never reached by the engine, and are not in the spread. */
export interface TimingSpread extends Spread {
  readonly missed: number;
  readonly withinOneSecond: number;
}

export interface Summary {
  /** In percent of the real figure. */
  readonly gathered: readonly { loop: number; total: Spread; minerals: Spread; gas: Spread }[];
  readonly lag: TimingSpread;
  readonly finishes: TimingSpread;
}

export interface Validation {
  readonly rules: RuleSetName;
  readonly summary: Summary;
  readonly replays: readonly (Comparison & { readonly file: string })[];
  readonly skipped: readonly { readonly file: string; readonly reason: string }[];
}

/** Interpolates between the two nearest values. */
export function quantile(values: readonly number[], share: number): number | null {
  if (values.length === 0) return null;
  const sorted = values.toSorted((a, b) => a - b);
  const at = share * (sorted.length - 1);
  const below = sorted[Math.floor(at)];
  return below + (sorted[Math.ceil(at)] - below) * (at % 1);
}

function spreadOf(errors: readonly number[]): Spread {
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

export function timingSpread(timings: readonly Timing[]): TimingSpread {
  const errors = timings.flatMap(({ real, emulated }) =>
    emulated === null ? [] : (emulated - real) / LOOPS_PER_SECOND,
  );
  const withinOneSecond = errors.filter((error) => Math.abs(error) <= 1).length;
  return { ...spreadOf(errors), missed: timings.length - errors.length, withinOneSecond };
}

export function summarize(replays: readonly Comparison[]): Summary {
  const players = replays.flatMap((replay) => replay.players);
  return {
    gathered: CHECKPOINTS.map((loop) => {
      const samples = players.flatMap(({ checkpoints }) => checkpoints.filter((each) => each.loop === loop));
      const of = (amount: typeof total) => spreadOf(percentErrors(samples, amount));
      return { loop, total: of(total), minerals: of(({ minerals }) => minerals), gas: of(({ gas }) => gas) };
    }),
    lag: timingSpread(players.flatMap(({ starts }) => starts)),
    finishes: timingSpread(players.flatMap(({ finishes }) => finishes)),
  };
}
