/** Sharing jobs among threads, each of which takes the next as it finishes one. */
import { on } from "node:events";
import { type MessagePort, parentPort, Worker } from "node:worker_threads";
import { InputError } from "../src/core/errors.js";

const DONE = "done";

interface Work<Job, Report> {
  /** A bundle that calls `serveJobs`. */
  readonly file: URL;
  readonly workerData: unknown;
  readonly threads: number;
  readonly jobs: Iterator<Job>;
  /** Ends the work at once. The jobs in progress are dropped. */
  readonly signal?: AbortSignal;
  onReport(report: Report): void;
}

/** Settles when no thread is left. An error in one ends all. */
export async function shareJobs<Job, Report>({ file, workerData, jobs, signal, ...work }: Work<Job, Report>) {
  const drive = (thread: Worker) =>
    new Promise<void>((resolve, reject) => {
      const assign = () => {
        const job = jobs.next();
        if (job.done) resolve();
        else thread.postMessage(job.value);
      };
      thread.on("message", (report: Report | typeof DONE) => (report === DONE ? assign() : work.onReport(report)));
      // An error from a thread keeps its fields, but not its class.
      thread.on("error", (error) => reject(error.name === "InputError" ? new InputError(error.message) : error));
      thread.on("exit", (code) => reject(new Error(`A worker stopped with exit code ${code}`)));
      assign();
    });
  const threads = Array.from({ length: signal?.aborted ? 0 : work.threads }, () => new Worker(file, { workerData }));
  const aborted = new Promise((resolve) => signal?.addEventListener("abort", resolve));
  try {
    await Promise.race([Promise.all(threads.map(drive)), aborted]);
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()));
  }
}

/** A thread's side of `shareJobs`. */
export async function serveJobs<Job, Report>(work: (job: Job, report: (report: Report) => void) => unknown) {
  const port = parentPort as MessagePort;
  for await (const [job] of on(port, "message")) {
    await work(job, (report) => port.postMessage(report));
    port.postMessage(DONE);
  }
}
