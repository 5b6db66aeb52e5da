import { Worker } from "node:worker_threads";
import { removePartials } from "../../envs/files/atomic-write.js";
import { loadedModules } from "../../envs/modules/registry.js";
import type { AgentChoice } from "../choice.js";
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

export type Report = PlayedGame | "written";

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
  let next = 0;
  const drive = (thread: Worker) =>
    new Promise<void>((resolve, reject) => {
      const assign = () => {
        while (kept.has(next)) next++;
        if (next < manifest.shards) thread.postMessage(next++);
        else resolve();
      };
      thread.on("message", (report: Report) => (report === "written" ? assign() : onGame(report)));
      thread.on("error", reject);
      thread.on("exit", (code) => reject(new Error(`A rollout worker stopped with exit code ${code}`)));
      assign();
    });
  const workerData: WorkerSetup = { folder, plan: manifest, agent, modules: loadedModules() };
  const count = signal.aborted ? 0 : Math.min(workers, manifest.shards - kept.size);
  const threads = Array.from({ length: count }, () => new Worker(WORKER_FILE, { workerData }));
  const aborted = new Promise((resolve) => signal.addEventListener("abort", resolve));
  try {
    await Promise.race([Promise.all(threads.map(drive)), aborted]);
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
    removePartials(folder);
  }
}
