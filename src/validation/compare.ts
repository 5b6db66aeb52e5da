/** Compares a replay with the engine's run of the same orders. */

import type { RaceName } from "../catalog/races.js";
import type { RuleSet } from "../catalog/rules.js";
import { playOnCredit, playPaying, type Resources, SAMPLE_LOOPS } from "./driver/drive.js";
import { planFor, type ReplayPlan } from "./driver/plan.js";
import { realGathered } from "./real.js";
import type { Replay } from "./replay/replay.js";

/** About 3, 5 and 8 minutes. */
export const CHECKPOINTS = [4000, 6720, 10720];
const LAST_CHECKPOINT = Math.max(...CHECKPOINTS);
/** The engine plays on for a minute, so that a late order is still seen to start. */
const EXTRA_LOOPS = 1344;
const PATCH = "4.10.";

export interface Sample {
  readonly loop: number;
  readonly real: Resources;
  readonly emulated: Resources;
}

/** The loop of one event in both games. `emulated` is null for what the engine had not done by the end of its run. */
export interface Timing {
  readonly name: string;
  readonly real: number;
  readonly emulated: number | null;
}

export interface PlayerComparison {
  readonly id: number;
  readonly name: string;
  readonly race: RaceName;
  readonly checkpoints: readonly Sample[];
  readonly curve: readonly Sample[];
  /** When each order started, with the engine paying from its own bank. */
  readonly starts: readonly Timing[];
  /** When each unit, building and upgrade was finished, with the engine lent whatever money it lacks. */
  readonly finishes: readonly Timing[];
}

export interface Comparison {
  readonly version: string;
  readonly map: string;
  readonly loops: number;
  readonly trackerEvents: number;
  readonly notes: readonly string[];
  readonly players: readonly PlayerComparison[];
}

function comparePlayer(replay: Replay, id: number, plan: ReplayPlan, rules: RuleSet): PlayerComparison {
  const horizon = Math.min(LAST_CHECKPOINT, replay.history.loops);
  const onCredit = playOnCredit(plan, rules);
  const paying = playPaying(plan, rules, onCredit);
  const gathered = realGathered(replay, id);
  const curve = onCredit.gathered.flatMap((emulated, i) => {
    const loop = i * SAMPLE_LOOPS;
    const real = gathered.get(loop);
    return real && loop <= horizon ? [{ loop, real, emulated }] : [];
  });
  return {
    id,
    name: replay.playerNames[id - 1],
    race: plan.race.name,
    checkpoints: curve.filter(({ loop }) => CHECKPOINTS.includes(loop)),
    curve,
    starts: paying.tasks
      .filter(({ dueAt }) => dueAt <= horizon)
      .map(({ job, dueAt, startedAt }) => ({ name: job.product.name, real: dueAt, emulated: startedAt ?? null })),
    finishes: onCredit.tasks.flatMap(({ job: { product, doneAt }, finishedAt }) =>
      doneAt !== undefined && doneAt <= horizon
        ? [{ name: product.name, real: doneAt, emulated: finishedAt ?? null }]
        : [],
    ),
  };
}

/** Throws an `InputError` with the reason if the replay cannot be used. */
export function compare(replay: Replay, rules: RuleSet): Comparison {
  const { version, map, history, eventCount } = replay;
  const notes = version.startsWith(PATCH) ? [] : [`the patch differs: this is ${version}, and the engine follows 4.10`];
  const end = Math.min(LAST_CHECKPOINT, history.loops) + EXTRA_LOOPS;
  const players = replay.playerNames.map((_, i) => comparePlayer(replay, i + 1, planFor(history, i + 1, end), rules));
  if (history.loops < CHECKPOINTS[0]) notes.push("the game ends before the first checkpoint");
  return { version, map, loops: history.loops, trackerEvents: eventCount, notes, players };
}
