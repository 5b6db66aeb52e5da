/**
 * The thread that starts a batch's workers. Only a worker's parent is told when it dies, and only through its event
 * loop, so the parent cannot be a thread that blocks while they step.
 */
import { Worker, workerData } from "node:worker_threads";
import type { SupervisorSetup } from "./thread-runner.js";

/** Far enough below zero that later jobs cannot make `pending` positive again. */
const DEAD = -(2 ** 30);

const { file, workers, port } = workerData as SupervisorSetup;

function reportFailure(cause: string): never {
  port.postMessage(cause);
  Atomics.store(workers[0].pending, 0, DEAD);
  Atomics.notify(workers[0].pending, 0);
  // It ends this thread and the other workers, not the process.
  process.exit();
}

// A worker's uncaught error arrives here, as does a failure to start one.
process.on("uncaughtException", (error) => reportFailure(error instanceof Error ? error.message : String(error)));
for (const setup of workers) {
  const worker = new Worker(file, { workerData: setup, transferList: [setup.port] });
  worker.on("exit", (code) => reportFailure(`it exited with code ${code}`));
}
