/** A thread that writes each shard whose number it is sent. An error ends it, and the run reports that. */
import { workerData } from "node:worker_threads";
import { make } from "../../envs/make.js";
import { loadModule } from "../../envs/modules/registry.js";
import { agentOf } from "../choice.js";
import { serveJobs } from "../threads.js";
import type { WorkerSetup } from "./run.js";
import { type PlayedGame, writeShard } from "./shard.js";

const { folder, plan, agent, modules } = workerData as WorkerSetup;
for (const path of modules) await loadModule(path);
const env = make(plan.env, plan.options);
const job = { folder, plan, env, agent: agentOf(agent, env.spaces) };

await serveJobs<number, PlayedGame>((shard, report) => writeShard(job, shard, report));
