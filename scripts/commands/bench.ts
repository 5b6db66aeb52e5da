import { existsSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError, Option } from "commander";
import { MAX_WORKERS } from "../../envs/batch/thread-runner.js";
import { taskFactory } from "../../envs/make.js";
import { InputError } from "../../src/core/errors.js";
import { requireBuiltCheckout, withCheckout } from "../bench/checkouts.js";
import { COMPARISONS, compareRates } from "../bench/comparison.js";
import { oneCore, stepsFromCheckout, stepsFromPython } from "../bench/processes.js";
import { type StepRate, stepsInProcess } from "../bench/steps.js";
import { targets } from "../bench/targets.js";
import { type Timing, timeTicks } from "../bench/ticks.js";
import { addEnvFlags, envOptions, parseCount, parseSeconds } from "../flags.js";
import { printResult } from "../program.js";

/** Python's installer and its virtual environments make no `python3` on Windows. */
const PYTHON = process.platform === "win32" ? "python" : "python3";
/** This file runs as dist/cli.js. */
const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));
const DEFAULT_ROUNDS = 5;

interface Flags {
  env: string;
  games: number;
  workers: number;
  seconds: number;
  all?: string | true;
  against?: string;
  rounds?: number;
  only?: string;
  python?: string | false;
  json?: boolean;
}

export const benchCommand = addEnvFlags(new Command("bench"))
  .description("time the tick and its phases, and count steps per second in process and from Python")
  .option("--games <count>", "games in the batch", parseCount, 64)
  .option("--workers <count>", "threads that share the games", parseWorkers, 0)
  .option("--seconds <number>", "how long each of the three measures runs", parseSeconds, 10);

// Each figure of --all and --against has settings of its own.
const settingFlags = benchCommand.options.map((option) => option.attributeName());
const all = new Option("--all [text]", "measure every figure that has a target, or those whose name has the text");
const against = new Option("--against <revision|folder>", "compare step rates with a git revision or a built checkout");

benchCommand
  .addOption(all.conflicts(settingFlags))
  .addOption(against.conflicts([...settingFlags, "all"]))
  .option(
    "--rounds <count>",
    `with --against or --all, how often each side of a ratio is measured (default: ${DEFAULT_ROUNDS})`,
    parseCount,
  )
  .option("--only <text>", "with --against, only the workload whose name has the text")
  .option("--python <program>", `an interpreter that has pylon_gym (default: the checkout's .venv, or ${PYTHON})`)
  .option("--no-python", "leave out the measures from Python")
  .option("--json", "print the result as one JSON object")
  .action((flags: Flags) => {
    if (flags.against !== undefined) return benchAgainst(flags.against, flags);
    if (flags.only !== undefined) throw new InputError("--only needs --against");
    if (flags.rounds !== undefined && flags.all === undefined)
      throw new InputError("--rounds needs --against or --all");
    return flags.all === undefined ? benchOne(flags) : benchTargets(flags);
  });

async function benchOne(flags: Flags): Promise<void> {
  const { env, games, workers, seconds, python = defaultPython() } = flags;
  const options = envOptions(flags);
  const task = taskFactory(env, options)();
  const workload = { env, options, games, workers, seconds, warmUp: seconds / 5, episodes: 0 };
  // Python goes first, since it is the measure that may be unable to start.
  if (python) console.error("Stepping from Python");
  const fromPython = python ? stepsFromPython(python, workload) : null;
  console.error("Stepping in process");
  const inProcess = await stepsInProcess(workload);
  console.error("Timing ticks");
  const { tick, phases, timer } = timeTicks(task, seconds);
  if (flags.json) {
    printResult(JSON.stringify({ env, games, workers, microseconds: { tick, phases, timer }, inProcess, fromPython }));
    return;
  }
  printResult(`${env}, whole games of the expert`);
  printResult(row("microseconds", ["mean", "p95", "max"]));
  printResult([timingRow(tick), ...phases.map((phase) => timingRow(phase, "  "))].join("\n"));
  printResult(`Each figure includes about ${timer.mean.toFixed(2)} for reading the clock.\n`);
  printResult(`${env}, ${games} games of masked random actions`);
  printResult(row("", ["steps/s", "episodes"]));
  printResult(rateRow("in process", inProcess));
  if (fromPython) printResult(rateRow("from Python", fromPython));
}

function benchTargets({ all, rounds = DEFAULT_ROUNDS, python = defaultPython(), json }: Flags): void {
  const pin = oneCore();
  const chosen = filterByName(targets(python, pin, rounds), all === true ? "" : String(all));
  const print = json ? console.error : printResult;
  const machine = describeMachine(pin, print);
  const width = Math.max(...chosen.map(({ name }) => name.length));
  const figures = chosen.map(({ measure, ...figure }) => {
    const { name, unit, bound, target } = figure;
    const { value, from } = measure();
    const met = bound === "at least" ? value >= target : value <= target;
    const cells = [rounded(value).padStart(8), unit.padEnd(11), `${bound} ${rounded(target)}`.padEnd(15)];
    print([name.padEnd(width), ...cells, met ? "met" : "MISSED"].join("  "));
    return { ...figure, value, met, from };
  });
  if (json) printResult(JSON.stringify({ machine, figures }));
}

function benchAgainst(against: string, flags: Flags): void {
  const { rounds = DEFAULT_ROUNDS, only = "", python = defaultPython(), json } = flags;
  if (!python) throw new InputError("--against measures from Python, so it cannot be used with --no-python");
  const chosen = filterByName(COMPARISONS, only);
  const current = requireBuiltCheckout(ROOT);
  const pin = oneCore();
  const workloads = withCheckout(current, against, (baseline) =>
    chosen.map(({ name, target, ...sides }) => ({
      name,
      ...compareRates(rounds, target, (side, round) => {
        const rate = stepsFromCheckout({ current, baseline }[side], python, sides[side], pin);
        console.error(`${name}, round ${round} of ${rounds}, ${side}: ${rounded(rate.stepsPerSecond)} steps/s`);
        return rate;
      }),
    })),
  );
  const print = json ? console.error : printResult;
  const machine = describeMachine(pin, print);
  const width = Math.max(...chosen.map(({ name }) => name.length));
  print(`Steps a second from Python, the median of ${rounds}. The baseline is ${against}.`);
  print(row("".padEnd(width), ["current", "baseline", "ratio", "target"]));
  for (const { name, current, baseline, ratio, target, met } of workloads) {
    const cells = [current.median, baseline.median, ratio, target].map(rounded);
    print(`${row(name.padEnd(width), cells)}  ${met ? "met" : "MISSED"}`);
  }
  if (json) printResult(JSON.stringify({ machine, against, workloads }));
}

function filterByName<Figure extends { name: string }>(known: readonly Figure[], text: string): Figure[] {
  const chosen = known.filter(({ name }) => name.toLowerCase().includes(text.toLowerCase()));
  if (chosen.length > 0) return chosen;
  throw new InputError(`No figure's name has "${text}". They are:\n${known.map(({ name }) => name).join("\n")}`);
}

function describeMachine(pin: readonly string[], print: (line: string) => void) {
  const machine = {
    cpu: cpus()[0]?.model,
    cores: availableParallelism(),
    node: process.version,
    pinned: pin.length > 0,
  };
  print(`${machine.cpu}, ${machine.cores} cores, Node ${machine.node}`);
  if (!machine.pinned) print("There is no taskset, so nothing is held to one core.");
  return machine;
}

function rounded(value: number): string {
  return value.toLocaleString("en-US", { maximumSignificantDigits: 4 });
}

function parseWorkers(text: string): number {
  if (/^\d{1,3}$/.test(text) && Number(text) <= MAX_WORKERS) return Number(text);
  throw new InvalidArgumentError(`Expected a whole number from 0 to ${MAX_WORKERS}.`);
}

function defaultPython(): string {
  return ["bin/python", "Scripts/python.exe"].map((path) => join(ROOT, ".venv", path)).find(existsSync) ?? PYTHON;
}

function row(name: string, cells: readonly string[]): string {
  return name.padEnd(20) + cells.map((cell) => cell.padStart(10)).join("");
}

function timingRow({ name, mean, p95, max }: Timing, indent = ""): string {
  return row(indent + name, [mean.toFixed(2), p95.toFixed(2), max.toFixed(2)]);
}

function rateRow(name: string, { stepsPerSecond, episodes }: StepRate): string {
  return row(name, [Math.round(stepsPerSecond).toLocaleString("en-US"), String(episodes)]);
}
