/** A training run in its folder: starts or resumes it, logs it and saves it. */
import { readdirSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { getBackend } from "@tensorflow/tfjs-core";
import { removePartials } from "../../envs/files/atomic-write.js";
import { make } from "../../envs/make.js";
import { Layout } from "../../envs/policy/layout.js";
import { playingOptions } from "../../envs/policy/trained-policy.js";
import { InputError } from "../../src/core/errors.js";
import { withFolderLock } from "../folder-lock.js";
import { writeStandings } from "../logs/standings-file.js";
import { TrainingLog } from "../logs/training-log.js";
import { holdsTraining, readTraining, type Training, writeCheckpoint } from "./checkpoint.js";
import { cloneRollout } from "./cloning.js";
import { COLUMNS, LEAGUE_COLUMNS, type Row } from "./episode-stats.js";
import { checkMemory } from "./memory.js";
import { DivergenceError } from "./optimiser.js";
import { type PlanOverrides, planDifference, planOf } from "./plan.js";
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

export function train(run: Run): Promise<Result> {
  return withFolderLock(run.folder, () => trainInFolder(run));
}

/** The run that the folder holds, if the overrides continue it. */
function runToResume({ folder, overrides }: Run): Training | undefined {
  if (!holdsTraining(folder)) {
    const entries = readdirSync(folder, { withFileTypes: true });
    if (!entries.some((entry) => entry.isFile() && !entry.name.startsWith("."))) return undefined;
    throw new InputError(`${folder} has files but no run to resume. Choose a new or empty folder.`);
  }
  const stored = readTraining(folder);
  const difference = planDifference(stored.plan, planOf(overrides, stored.plan));
  if (!difference) return stored;
  // A run that failed before it had learnt or inherited anything gives way to the corrected command.
  const { from, clone } = stored.plan.settings;
  if (stored.progress.steps === 0 && !clone && (!from || overrides.settings.from)) return undefined;
  throw new InputError(
    `${folder} holds another run: ${difference}. Choose another folder, and use --from to start from this one's networks.`,
  );
}

async function trainInFolder(run: Run): Promise<Result> {
  const { folder, overrides, workers, record, recordEvery } = run;
  const resumed = runToResume(run);
  const { from } = overrides.settings;
  const parent = !resumed && typeof from === "string" ? readParent(from) : undefined;
  const plan = planOf(overrides, resumed?.plan ?? (parent && inheritedFrom(parent)));
  checkMemory(new Layout(make(plan.env, plan.options).spaces), plan.settings, getBackend());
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
    // An interrupted cloning is not saved, since a resumed run would take it for finished.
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
    writeCheckpoint(folder, trainer.save());
    if (trainer.league) writeStandings(folder, trainer.league.standings());
  };
  save();
  const log = new TrainingLog(folder, trainer.league ? LEAGUE_COLUMNS : COLUMNS, progress.steps);
  try {
    while (trainer.done < 1 && !signal?.aborted) {
      const row = trainer.round();
      log.add(row);
      onRound?.(trainer, row);
      if (progress.seconds >= savedAt + saveSeconds) save();
      // Signals arrive only between turns of the event loop.
      await setImmediate();
    }
  } catch (error) {
    // A failure elsewhere, such as a full disk for recordings, leaves the networks worth saving.
    if (!(error instanceof DivergenceError)) save();
    throw error;
  } finally {
    log.close();
  }
  save();
  trainer.batch.writer.saveFinished();
}

function readParent(folder: string): Training {
  if (holdsTraining(folder)) return readTraining(folder);
  throw new InputError(
    `--from takes a run's folder, and ${folder} has no training.safetensors. A policy alone has no critic.`,
  );
}

/** What a new run must keep of the one that it starts from, for the networks to mean the same. */
function inheritedFrom({ plan }: Training): PlanOverrides {
  const { hidden, sees } = plan.settings;
  return { env: plan.env, options: playingOptions(plan.options), settings: { hidden, sees } };
}
