/** A thread that plays each pairing that it is sent. */
import { workerData } from "node:worker_threads";
import { loadModule } from "../../envs/modules/registry.js";
import { serveJobs } from "../threads.js";
import { type Pairing, type PlayedPairing, Referee } from "./referee.js";
import type { WorkerSetup } from "./run.js";

const { tournament, modules } = workerData as WorkerSetup;
for (const path of modules) await loadModule(path);
const referee = new Referee(tournament);
await serveJobs<Pairing, PlayedPairing>((pairing, report) => report(referee.play(pairing)));
