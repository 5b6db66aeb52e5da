/** Measures in fresh processes, so that none inherits another's compiled code or memory. */
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { basename, join, resolve } from "node:path";
import { respell, snakeCase } from "../../envs/core/names.js";
import { InputError } from "../../src/core/errors.js";
import type { MEASURES } from "./measures.js";
import type { StepRate, Workload } from "./steps.js";

type Measures = typeof MEASURES;

/** A prefix that pins a command and its children to one core. It is empty where `taskset` is missing. */
export function oneCore(): string[] {
  const { stdout } = spawnSync("taskset", ["-cp", String(process.pid)], { encoding: "utf8" });
  const lastAllowed = /(\d+)\s*$/.exec(stdout ?? "")?.[1];
  return lastAllowed ? ["taskset", "-c", lastAllowed] : [];
}

function run<Result>(
  [program, ...args]: readonly string[],
  settings: object,
  fail: (why: string) => Error,
  options?: SpawnSyncOptions,
): Result {
  const { status, signal, error, stdout } = spawnSync(program, args, {
    ...options,
    input: JSON.stringify(settings),
    stdio: ["pipe", "pipe", "inherit"],
    encoding: "utf8",
  });
  if (status === 0) return JSON.parse(stdout);
  throw fail(error?.message ?? signal ?? `exit status ${status}`);
}

export function inNode<Name extends keyof Measures>(
  name: Name,
  settings: Parameters<Measures[Name]>[0],
  pin: readonly string[] = [],
): Awaited<ReturnType<Measures[Name]>> {
  const command = [...pin, process.execPath, createRequire(import.meta.url).resolve("#measure"), name];
  return run(command, settings, (why) => new Error(`The measure "${name}" failed (${why})`));
}

function inPython<Result>(python: string, name: string, settings: object, pin: readonly string[] = []): Result {
  const advice = "Give --python an interpreter that has the package, or pass --no-python.";
  const fail = (why: string) => new InputError(`"${python}" could not run pylon_gym (${why}). ${advice}`);
  return run([...pin, python, "-m", "pylon_gym._bench", name], settings, fail);
}

function pythonSettings(workload: Workload): object {
  return respell({ ...workload, options: respell(workload.options, snakeCase) }, snakeCase);
}

export function stepsFromPython(python: string, workload: Workload, pin?: readonly string[]): StepRate {
  return inPython(python, "steps", pythonSettings(workload), pin);
}

/** With that checkout's own client, which starts that checkout's server. `python` supplies only the dependencies. */
export function stepsFromCheckout(
  folder: string,
  python: string,
  workload: Workload,
  pin: readonly string[],
): StepRate {
  const client = join(folder, "envs", "python");
  const program = basename(python) === python ? python : resolve(python);
  const fail = (why: string) => new InputError(`"${python}" could not run the pylon_gym in ${folder} (${why})`);
  // Python searches the working folder and then PYTHONPATH before the installed packages.
  const options = { cwd: client, env: { ...process.env, PYTHONPATH: client } };
  return run([...pin, program, "-B", "-m", "pylon_gym._bench", "steps"], pythonSettings(workload), fail, options);
}

/** The median seconds from `gym.make` to the first observation. */
export function startUpFromPython(python: string, env: string): number {
  return inPython(python, "start_up", { env });
}
