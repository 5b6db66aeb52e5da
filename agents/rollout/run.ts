import { removePartials } from "../../envs/files/atomic-write.js";
import { loadedModules } from "../../envs/modules/registry.js";
import type { AgentChoice } from "../choice.js";
import { shareJobs } from "../threads.js";
import type { Manifest, RolloutPlan } from "./manifest.js";
import type { PlayedGame } from "./shard.js";

/** This file runs as part of a bundle in dist/. */
const WORKER_FILE = new URL("./rollout-worker.js", import.meta.url);

export interface WorkerSetup {
  readonly folder: string;
  readonly plan: RolloutPlan;
  /** With its weights, since a trainer may replace their file during the run. */
  readonly agent: AgentChoice;
  readonly modules: readonly string[];
}

interface Run {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly agent: AgentChoice;
  /** The shards that are already there. */
  readonly kept: ReadonlySet<number>;
  readonly workers: number;
  /** Ends the run at once. The shards in progress are dropped. */
  readonly signal: AbortSignal;
  onGame(game: PlayedGame): void;
}

/** Writes the missing shards. Each depends on its number alone, so it cannot matter which thread takes which. */
export async function playShards({ folder, manifest, agent, kept, workers, signal, onGame }: Run): Promise<void> {
  function* missing() {
    for (let shard = 0; shard < manifest.shards; shard++) if (!kept.has(shard)) yield shard;
  }
  await shareJobs({
    file: WORKER_FILE,
    workerData: { folder, plan: manifest, agent, modules: loadedModules() } satisfies WorkerSetup,
    threads: Math.min(workers, manifest.shards - kept.size),
    jobs: missing(),
    signal,
    onReport: onGame,
  }).finally(() => removePartials(folder));
}
