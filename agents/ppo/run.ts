/** A training run in its folder: starts or resumes it, logs it and saves it. */
import { mkdirSync, readdirSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { removePartials } from "../../envs/files/atomic-write.js";
import { playingOptions } from "../../envs/policy/saved-policy.js";
import { InputError } from "../../src/core/errors.js";
import { TrainingLog } from "../logs/training-log.js";
import { holdsTraining, readTraining, type Training, writeCheckpoint } from "./checkpoint.js";
import { cloneRollout } from "./cloning.js";
import { COLUMNS, type Row } from "./episode-stats.js";
import { checkSameRun, type PlanOverrides, planOf } from "./plan.js";
import { Trainer } from "./trainer.js";

export interface Run {
  readonly folder: string;
  readonly overrides: PlanOverrides;
  readonly workers: number;
  readonly record?: string;
  readonly recordEvery?: number;
  /** The most training that a killed run loses. */
  readonly saveSeconds: number;
  readonly signal?: AbortSignal;
  onStart?(trainer: Trainer): Promise<void>;
  onMessage?(text: string): void;
  onCloning?(done: number, loss: number): void;
  onRound?(trainer: Trainer, row: Row): void;
}

interface Result extends Pick<Training, "plan" | "progress"> {
  readonly level: number | undefined;
  /** Of the last 100 games, at the curriculum's level if there is one. */
  readonly winRate: number | undefined;
}

export async function train(run: Run): Promise<Result> {
  const { folder, overrides, workers, record, recordEvery } = run;
  mkdirSync(folder, { recursive: true });
  const resumed = holdsTraining(folder) ? readTraining(folder) : undefined;
  if (
    !resumed &&
    readdirSync(folder, { withFileTypes: true }).some((entry) => entry.isFile() && !entry.name.startsWith("."))
  ) {
    throw new InputError(`${folder} has files but no run to resume. Choose a new or empty folder.`);
  }
  const { from } = overrides.settings;
  const parent = !resumed && typeof from === "string" ? readTraining(from) : undefined;
  const plan = planOf(overrides, resumed?.plan ?? (parent && inheritedFrom(parent)));
  if (resumed) checkSameRun(resumed.plan, plan, folder);
  removePartials(folder);

  const trainer = new Trainer(plan, { workers, record, recordEvery }, resumed);
  try {
    if (resumed) {
      trainer.load(resumed, folder);
      const isOver = trainer.done === 1;
      run.onMessage?.(
        isOver
          ? "This run is over. Raise --minutes or --steps to go on."
          : `Resuming at step ${resumed.progress.steps}.`,
      );
    }
    if (parent) trainer.load(parent, String(from));
    await run.onStart?.(trainer);
    if (!resumed && plan.settings.clone) await clone(trainer, plan.settings.clone, run);
    // Half a cloning would be taken for a whole one.
    if (!run.signal?.aborted) await trainToEnd(trainer, run);
    const { progress, level, stats } = trainer;
    return { plan, progress, level, winRate: stats.winRate(level) };
  } finally {
    await trainer.close();
  }
}

/** Its time counts towards the run's minutes. */
async function clone(trainer: Trainer, rollout: string, { signal, onCloning }: Run): Promise<void> {
  const started = performance.now();
  for (const { done, loss } of cloneRollout(trainer, rollout)) {
    onCloning?.(done, loss);
    await setImmediate();
    if (signal?.aborted) return;
  }
  trainer.progress.seconds += (performance.now() - started) / 1000;
}

async function trainToEnd(trainer: Trainer, { folder, saveSeconds, signal, onRound }: Run): Promise<void> {
  const { progress } = trainer;
  let savedAt = 0;
  const save = () => {
    savedAt = progress.seconds;
    return writeCheckpoint(folder, trainer.save());
  };
  await save();
  const log = new TrainingLog(folder, COLUMNS, progress.steps);
  try {
    while (trainer.done < 1 && !signal?.aborted) {
      const row = trainer.round();
      log.add(row);
      onRound?.(trainer, row);
      if (progress.seconds >= savedAt + saveSeconds) await save();
      // Signals arrive only between turns of the event loop.
      await setImmediate();
    }
    await save();
  } finally {
    log.close();
  }
}

/** What a new run must keep of the one that it starts from, for the networks to mean the same. */
function inheritedFrom({ plan }: Training): PlanOverrides {
  const { hidden, sees } = plan.settings;
  return { env: plan.env, options: playingOptions(plan.options), settings: { hidden, sees } };
}
