import { Env } from "../../envs/core/env.js";
import type { Options } from "../../envs/core/options.js";
import { taskFactory } from "../../envs/make.js";
import type { MeleeTask } from "../../envs/melee/task.js";

/** An environment together with the task behind it, for tests that look at or change the game itself. */
export function openMelee(options: Options, id = "Melee-v0"): { env: Env; task: MeleeTask } {
  const task = taskFactory(id, options)() as MeleeTask;
  return { env: new Env(task), task };
}
