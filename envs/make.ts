import { type Autoreset, Batch } from "./batch/batch.js";
import { VectorEnv } from "./batch/vector-env.js";
import { Env } from "./core/env.js";
import { loadOptions } from "./core/option-files.js";
import type { Options } from "./core/options.js";
import { findEnvironment } from "./core/registry.js";
import type { Task } from "./core/task.js";
import { splitWatchOptions, startRecording, type WatchOptions } from "./recording/watching.js";

export function taskFactory(id: string, options: Options): () => Task {
  const definition = findEnvironment(id);
  const checked = loadOptions(definition, options);
  return () => definition.create(checked);
}

/** One game of the environment `id`, such as `Melee-v0`. */
export function make(id: string, given: WatchOptions = {}): Env {
  const { watchSettings, options } = splitWatchOptions(given);
  return new Env(taskFactory(id, options)(), watchSettings);
}

export interface BatchOptions extends WatchOptions {
  /** `nextStep` by default. */
  readonly autoreset?: Autoreset;
  /** How many threads share the games. With 0, the default, they run on the caller's. */
  readonly workers?: number;
}

export function makeBatch(id: string, games: number, batchOptions: BatchOptions): Batch {
  const { autoreset = "nextStep", workers = 0, ...given } = batchOptions;
  const definition = findEnvironment(id);
  const { watchSettings, options: own } = splitWatchOptions(given);
  const options = loadOptions(definition, own);
  const batch = new Batch(() => definition.create(options), games, autoreset, { workers, taskSpec: { id, options } });
  startRecording(batch, watchSettings);
  batch.run(batch.starting());
  return batch;
}

/** `games` games of the environment `id`. */
export function makeVec(id: string, games: number, options: BatchOptions = {}): VectorEnv {
  return new VectorEnv(makeBatch(id, games, options), splitWatchOptions(options).watchSettings.renderMode);
}
