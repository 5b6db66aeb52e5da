import { availableParallelism, constants } from "node:os";
import { SingleBar } from "cli-progress";
import { Command, Option } from "commander";
import { readConfig } from "../../agents/ppo/config.js";
import { TRAINING_DEFAULTS } from "../../agents/ppo/defaults.js";
import type { PlanOverrides } from "../../agents/ppo/plan.js";
import type { Run } from "../../agents/ppo/run.js";
import { settingsSchema } from "../../agents/ppo/settings.js";
import { kebabCase } from "../../envs/core/names.js";
import { describeOptions } from "../../envs/core/options.js";
import { InputError } from "../../src/core/errors.js";
import {
  addEnvFlags,
  addModuleFlag,
  addSettingFlags,
  givenEnvOptions,
  parseCount,
  parseSeconds,
  parseWhole,
} from "../flags.js";
import { type Live, liveOption, startLive } from "../live.js";
import { printResult } from "../program.js";

const SETTINGS = describeOptions({ id: "train", options: settingsSchema });

interface Flags {
  out: string;
  env: string;
  config?: string;
  workers?: number;
  saveSeconds: number;
  backend: "auto" | "tensorflow" | "wasm";
  record?: string;
  recordEvery: number;
  live?: number;
  json?: boolean;
}

const command = new Command("train")
  .description("train a policy by PPO, following the curriculum; run it again to resume")
  .requiredOption("--out <folder>", "where the checkpoint and the logs go")
  .option("--config <file>", "a YAML or JSON file with env, settings and options; flags override it")
  .option("--workers <count>", "threads that play (default: one for each core)", parseWhole)
  .option("--save-seconds <number>", "how often the checkpoint is written", parseSeconds, 15)
  .addOption(new Option("--backend <name>", "TensorFlow.js's").choices(["auto", "tensorflow", "wasm"]).default("auto"))
  .option("--record <folder>", "save recordings of some games there, for view")
  .option("--record-every <count>", "record one game in this many", parseCount, 200)
  .addOption(liveOption())
  .option("--json", "print the result as one JSON object");
addSettingFlags(command, "Training settings:", SETTINGS);
for (const [env, defaults] of Object.entries(TRAINING_DEFAULTS)) {
  const values = Object.entries({ ...defaults?.options?.({}), ...defaults?.settings });
  const flags = values.map(
    ([name, value]) => `--${kebabCase(name)} ${typeof value === "object" ? `'${JSON.stringify(value)}'` : value}`,
  );
  command.addHelpText("after", `\nIn ${env} these defaults replace those above:\n  ${flags.join(" ")}`);
}

export const trainCommand = addEnvFlags(addModuleFlag(command)).action(async (flags: Flags) => {
  const { out, saveSeconds, record, recordEvery, workers = availableParallelism() } = flags;
  const overrides = overridesOf(flags);
  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) process.once(name, () => stop.abort(name));
  // The other commands should not wait for TensorFlow.js to load.
  const { startBackend } = await import("../../agents/ppo/backend.js").catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError("train needs TensorFlow.js, which comes with the npm package but not with the Python one");
  });
  const { train } = await import("../../agents/ppo/run.js");
  const backend = await startBackend(flags.backend);
  console.error(backend.note);
  const display = progressDisplay();
  let live: Live | undefined;
  const { plan, progress, level, winRate } = await train({
    ...{ folder: out, overrides, workers, saveSeconds, record, recordEvery, signal: stop.signal },
    async onStart({ batch }) {
      live = await startLive(flags.live, (follower) => batch.writer.follow(follower));
    },
    ...display.listeners,
  })
    .catch((error: NodeJS.ErrnoException) => {
      throw error.syscall ? new InputError(`Cannot write to ${out}: ${error.message}`) : error;
    })
    .finally(() => {
      display.stop();
      return live?.close();
    });
  if (stop.signal.aborted) {
    console.error(`Interrupted at step ${progress.steps}. The same command resumes.`);
    process.exitCode = 128 + constants.signals[stop.signal.reason as NodeJS.Signals];
    return;
  }
  printResult(
    flags.json
      ? JSON.stringify({ out, env: plan.env, backend: backend.name, ...progress, level, winRate })
      : `Trained on ${progress.games} games in ${progress.steps} steps. The checkpoint is ${out}.`,
  );
});

function overridesOf(flags: Flags): PlanOverrides {
  const env = command.getOptionValueSource("env") === "default" ? undefined : flags.env;
  const file = flags.config === undefined ? undefined : readConfig(flags.config, env);
  const settings = Object.entries(flags).filter(([name]) => SETTINGS.some((spec) => spec.name === name));
  return {
    env: env ?? file?.env,
    options: { ...file?.options, ...givenEnvOptions(flags) },
    settings: { ...file?.settings, ...Object.fromEntries(settings) },
  };
}

function progressDisplay(): { listeners: Pick<Run, "onMessage" | "onCloning" | "onRound">; stop(): void } {
  const bar = new SingleBar({
    format: "{bar} {percentage}%, {status}",
    barsize: 20,
    noTTYOutput: true,
    notTTYSchedule: 10_000,
    fps: process.stderr.isTTY ? 10 : 0.1,
  });
  const show = (done: number, ...parts: unknown[]) => {
    const payload = { status: parts.filter(Boolean).join(", ") };
    if (bar.isActive) bar.update(done, payload);
    else bar.start(1, done, payload);
  };
  return {
    listeners: {
      onMessage: console.error,
      onCloning: (done, loss) => show(done, "cloning", `loss ${loss.toFixed(2)}`),
      onRound({ done, level, progress: { games, steps, seconds }, stats }) {
        const winRate = stats.winRate(level);
        const wins = winRate !== undefined && `wins ${Math.round(100 * winRate)}%`;
        show(done, `${games} games`, `${Math.round(steps / seconds)} steps/s`, level && `level ${level}`, wins);
      },
    },
    stop: () => bar.stop(),
  };
}
