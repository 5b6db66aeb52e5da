/** A worker thread: it creates its range of a batch's games, then does each job that it is sent. */
import { isDeepStrictEqual } from "node:util";
import { workerData } from "node:worker_threads";
import { InputError } from "../../src/core/errors.js";
import { findEnvironment } from "../core/registry.js";
import { loadModule } from "../modules/registry.js";
import type { RecordedLines } from "../recording/game-recorders.js";
import { Games, type Job } from "./games.js";
import type { Report, TextChange, WorkerSetup } from "./thread-runner.js";

const { id, options, modules, spaces, memory, first, end, port, pending } = workerData as WorkerSetup;

for (const path of modules) await loadModule(path);
const definition = findEnvironment(id);
const tasks = Array.from({ length: end - first }, () => definition.create(options));
if (!isDeepStrictEqual(structuredClone(tasks[0].spaces), spaces)) {
  throw new Error("a module's file has changed since it was loaded");
}
const recorded: RecordedLines[] = [];
const games = new Games(tasks, first, memory, (each) => recorded.push(each));

const VIEWS = memory.final.texts.length > 0 ? (["buffers", "final"] as const) : (["buffers"] as const);
const textColumns = spaces.info.flatMap(({ kind }, column) => (kind === "text" ? [column] : []));
const sent = { buffers: [...memory.buffers.texts], final: [...memory.final.texts] };

function changedTexts(): TextChange[] {
  const changes: TextChange[] = [];
  const fields = spaces.info.length;
  for (const view of VIEWS) {
    const { texts } = memory[view];
    for (const column of textColumns) {
      for (let at = first * fields + column; at < end * fields; at += fields) {
        if (texts[at] === sent[view][at]) continue;
        sent[view][at] = texts[at];
        changes.push([view, at, texts[at]]);
      }
    }
  }
  return changes;
}

function attempt(job: Job): Omit<Report, "texts" | "recorded"> {
  try {
    return { result: games.run(job) };
  } catch (thrown) {
    // A user's error may have a cause that cannot be sent.
    const { message, stack } = thrown as Error;
    return { error: Object.assign(new Error(message), { stack }), isInputError: thrown instanceof InputError };
  }
}

port.on("message", (job: Job) => {
  const report: Report = { ...attempt(job), texts: changedTexts(), recorded: recorded.splice(0) };
  if (report.result || report.error || report.texts.length + report.recorded.length > 0) port.postMessage(report);
  if (Atomics.sub(pending, 0, 1) === 1) Atomics.notify(pending, 0);
});
