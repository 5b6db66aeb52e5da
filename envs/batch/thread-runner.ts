/// <reference lib="es2024.sharedmemory" />
import { createRequire } from "node:module";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import { InputError } from "../../src/core/errors.js";
import type { Spaces } from "../core/spaces.js";
import { loadedModules } from "../modules/registry.js";
import type { RecordedLines } from "../recording/game-recorders.js";
import type { BatchMemory } from "./buffers.js";
import { type Job, type JobResult, joinResults } from "./games.js";

export const MAX_WORKERS = 256;

/** What another thread needs to make the same games. */
export interface TaskSpec {
  readonly id: string;
  /** As the environment's schema returned them. */
  readonly options: unknown;
}

export interface WorkerSetup extends TaskSpec {
  readonly modules: readonly string[];
  readonly spaces: Spaces;
  readonly memory: BatchMemory;
  readonly first: number;
  readonly end: number;
  /** Jobs come in here, and reports go out. */
  readonly port: MessagePort;
  /** How many workers have yet to report. It stays negative once one has died. */
  readonly pending: Int32Array;
}

export interface SupervisorSetup {
  readonly file: string;
  readonly workers: readonly WorkerSetup[];
  /** Carries the reason when a worker dies. */
  readonly port: MessagePort;
}

/** Text cannot be shared, so it is sent when it changes. */
export type TextChange = readonly [view: "buffers" | "final", index: number, text: string];

/** A worker with nothing to report sends none. */
export interface Report {
  result?: JobResult;
  texts: TextChange[];
  recorded: RecordedLines[];
  error?: Error;
  /** An error loses its class between threads. */
  isInputError?: boolean;
}

const stopWhenCollected = new FinalizationRegistry<Worker>((supervisor) => void supervisor.terminate());

/** Worker threads that each hold a range of a batch's games, and write into its shared memory. */
export class ThreadRunner {
  private readonly supervisor: Worker;
  private readonly ports: readonly MessagePort[];
  private readonly failures = new MessageChannel();
  private readonly pending = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  private failure: string | undefined;

  constructor(
    count: number,
    taskSpec: TaskSpec,
    spaces: Spaces,
    private readonly memory: BatchMemory,
    private readonly deliver: (recorded: RecordedLines) => void,
  ) {
    const channels = Array.from({ length: count }, () => new MessageChannel());
    this.ports = channels.map(({ port1 }) => port1);
    const boundary = (worker: number) => Math.floor((worker * memory.status.length) / count);
    const common = { ...taskSpec, modules: loadedModules(), spaces, memory, pending: this.pending };
    const workers = channels.map(({ port2 }, i) => ({
      ...common,
      first: boundary(i),
      end: boundary(i + 1),
      port: port2,
    }));
    // The package's `imports` name the built files, wherever this code has been bundled to.
    const { resolve } = createRequire(import.meta.url);
    this.supervisor = new Worker(resolve("#supervisor"), {
      workerData: { file: resolve("#worker"), workers, port: this.failures.port2 } satisfies SupervisorSetup,
      transferList: [this.failures.port2, ...workers.map(({ port }) => port)],
      // The caller's flags, such as --input-type or a loader, may not suit these files.
      execArgv: [],
    });
    this.supervisor.unref();
    stopWhenCollected.register(this, this.supervisor);
  }

  run(job: Job, duringStep?: () => void): JobResult {
    this.send(job);
    duringStep?.();
    for (let left = this.left; left > 0; left = this.left) Atomics.wait(this.pending, 0, left);
    return this.collect();
  }

  async runAsync(job: Job): Promise<JobResult> {
    this.send(job);
    for (let left = this.left; left > 0; left = this.left) await Atomics.waitAsync(this.pending, 0, left).value;
    return this.collect();
  }

  /** Terminating the supervisor also terminates the workers that it started. */
  async close(): Promise<void> {
    await this.supervisor.terminate();
    this.failure ??= "the batch was closed";
    Atomics.store(this.pending, 0, -MAX_WORKERS - 1);
    Atomics.notify(this.pending, 0);
  }

  private get left(): number {
    return Atomics.load(this.pending, 0);
  }

  private send(job: Job): void {
    if (this.left < 0) return;
    Atomics.add(this.pending, 0, this.ports.length);
    for (const port of this.ports) port.postMessage(job);
  }

  private collect(): JobResult {
    if (this.left < 0) {
      this.failure ??= receiveMessageOnPort(this.failures.port1)?.message;
      throw new Error(`A worker thread died, and its batch is lost: ${this.failure}`);
    }
    const reports: Report[] = this.ports.flatMap((port) => receiveMessageOnPort(port)?.message ?? []);
    for (const { texts } of reports) for (const [view, index, text] of texts) this.memory[view].texts[index] = text;
    for (const { recorded } of reports) for (const each of recorded) this.deliver(each);
    // The first is the one at which a single thread would have stopped.
    const failed = reports.find(({ error }) => error);
    if (failed) throw failed.isInputError ? new InputError(failed.error?.message) : failed.error;
    return reports.map(({ result }) => result).reduce(joinResults, undefined);
  }
}
