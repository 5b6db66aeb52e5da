/** Measures in fresh processes, so that none inherits another's compiled code or memory. */
import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { respell, snakeCase } from "../../envs/core/names.js";
import { InputError } from "../../src/core/errors.js";
import type { MEASURES } from "./measures.js";
import type { StepRate, Workload } from "./steps.js";

type Measures = typeof MEASURES;

/** The words that hold a command, and all that it starts, to one core. There are none where `taskset` is missing. */
export function oneCore(): string[] {
  const { stdout } = spawnSync("taskset", ["-cp", String(process.pid)], { encoding: "utf8" });
  const lastAllowed = /(\d+)\s*$/.exec(stdout ?? "")?.[1];
  return lastAllowed ? ["taskset", "-c", lastAllowed] : [];
}

function run<Result>([program, ...args]: readonly string[], settings: object, fail: (why: string) => Error): Result {
  const { status, signal, error, stdout } = spawnSync(program, args, {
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

export function stepsFromPython(python: string, workload: Workload, pin?: readonly string[]): StepRate {
  const settings = respell({ ...workload, options: respell(workload.options, snakeCase) }, snakeCase);
  return inPython(python, "steps", settings, pin);
}

/** The median seconds from `gym.make` to the first observation. */
export function startUpFromPython(python: string, env: string): number {
  return inPython(python, "start_up", { env });
}
