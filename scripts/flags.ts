import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import { kebabCase } from "../envs/core/names.js";
import { loadOptionFiles, takesFile } from "../envs/core/option-files.js";
import { checkOptions, describeOptions, type OptionSpec, type Options } from "../envs/core/options.js";
import { ENVIRONMENTS, findEnvironment } from "../envs/core/registry.js";
import { loadModule } from "../envs/modules/registry.js";
import { LEVEL_COUNT } from "../src/bots/enemy/levels.js";
import { InputError } from "../src/core/errors.js";
import { reserveOutputForResult } from "./program.js";

const MAX_WORKERS = 1024;

/** For each option's name, its spec in each environment that has it. */
const SPECS = new Map<string, (OptionSpec & { env: string })[]>();
for (const definition of ENVIRONMENTS) {
  for (const spec of describeOptions(definition)) {
    SPECS.set(spec.name, [...(SPECS.get(spec.name) ?? []), { ...spec, env: definition.id }]);
  }
}

/** Adds `--module`, and loads those modules before the command runs. */
export function addModuleFlag(command: Command): Command {
  const collect = (path: string, paths: string[] = []) => [...paths, path];
  return command
    .option("--module <file>", "a module with your own encoders, rewards or scenarios; may be repeated", collect)
    .hook("preAction", async () => {
      if (command.opts().json) reserveOutputForResult();
      for (const path of command.opts().module ?? []) await loadModule(path);
    });
}

/** Adds `--env`, and a flag for each option of any environment that the command has no flag of its own for. */
export function addEnvFlags(command: Command): Command {
  command.option("--env <id>", `one of ${ENVIRONMENTS.map(({ id }) => id).join(", ")}`, ENVIRONMENTS[0].id);
  command.optionsGroup("Environment options:");
  for (const specs of SPECS.values()) {
    const spec = specs.find(takesFile) ?? specs[0];
    const isTaken = command.options.some((option) => option.name() === kebabCase(spec.name));
    if (!isTaken) addFlag(command, spec, helpFor(spec, specs));
  }
  return command.optionsGroup("Options:");
}

/** Adds a flag for each of some options of one environment. */
export function addOptionFlags(command: Command, env: string, names: readonly string[]): void {
  const specs = describeOptions(findEnvironment(env)).filter(({ name }) => names.includes(name));
  addSettingFlags(command, "Environment options:", specs);
}

/** Adds a flag for each of a schema's keys. An absent flag stays absent, so that the schema fills in the default. */
export function addSettingFlags(command: Command, heading: string, specs: readonly OptionSpec[]): void {
  command.optionsGroup(heading);
  for (const spec of specs) {
    addFlag(command, spec, `${spec.description}${spec.default === undefined ? "" : ` (default ${spec.default})`}`);
  }
  command.optionsGroup("Options:");
}

function addFlag(command: Command, spec: OptionSpec, help: string): void {
  const flag = kebabCase(spec.name);
  const option = new Option(`--${flag} ${placeholder(spec)}`, help);
  command.addOption(spec.type === "string" ? option : option.argParser((text) => parseValue(text, spec)));
  if (typeof spec.default === "boolean") command.addOption(new Option(`--no-${flag}`).hideHelp());
}

function placeholder(spec: OptionSpec): string {
  if (typeof spec.default === "boolean") return `[true|false${takesFile(spec) ? "|FILE" : ""}]`;
  const kind = spec.choices.length > 0 ? "name" : (spec.type ?? "value");
  return `<${kind}${takesFile(spec) ? "|FILE" : ""}>`;
}

/** A task whose versions are all among the ids goes by its name, and all the environments by nothing. */
function listOf(ids: readonly string[]): string {
  const taskOf = (id: string) => id.split("-")[0];
  const others = ENVIRONMENTS.filter(({ id }) => !ids.includes(id)).map(({ id }) => taskOf(id));
  if (others.length === 0) return "";
  return [...new Set(ids.map((id) => (others.includes(taskOf(id)) ? id : taskOf(id))))].join(", ");
}

/** The help lists the environments that have the option, by their default. */
function helpFor({ description = "" }: OptionSpec, specs: readonly (OptionSpec & { env: string })[]): string {
  const choices = [...new Set(specs.flatMap((spec) => spec.choices))].join(", ");
  const defaults = specs.map((spec) => (spec.default === undefined ? "" : `default ${JSON.stringify(spec.default)}`));
  const notes = [...new Set(defaults)]
    .map((text) => `${listOf(specs.filter((_, i) => defaults[i] === text).map(({ env }) => env))} ${text}`.trim())
    .join("; ");
  return [description, choices && `[${choices}]`, notes && `(${notes})`].filter(Boolean).join(" ");
}

/** Text that is not JSON stays text, for the schema to accept or explain. */
function parseValue(text: string, spec: OptionSpec): unknown {
  try {
    const value = JSON.parse(text);
    return takesFile(spec) && typeof value === "number" ? text : value;
  } catch {
    const isList = spec.list && text.includes(",") && !(takesFile(spec) && existsSync(text));
    return isList ? text.split(",").map((item) => parseValue(item, spec)) : text;
  }
}

export function givenEnvOptions(flags: object): Options {
  return Object.fromEntries(Object.entries(flags).filter(([name]) => SPECS.has(name)));
}

/** The environment options among `flags`, checked, with their files read. */
export function envOptions(flags: { env: string }): Options {
  const definition = findEnvironment(flags.env);
  const options = loadOptionFiles(definition, givenEnvOptions(flags));
  // Checking here makes an error name the flag as it was typed.
  checkOptions(definition, options, kebabCase);
  return options;
}

export function checkWorkers(workers: number): void {
  if (workers > MAX_WORKERS) throw new InputError(`--workers is at most ${MAX_WORKERS}, not ${workers}`);
}

export function parseCount(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a whole number from 1.");
}

export function parseWhole(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a whole number from 0.");
}

/** Such as `3`, `3,7` or `1-4,10`. Each level comes once, in rising order. */
export function parseLevels(text: string): number[] {
  const levels = text.split(",").flatMap((part) => {
    const [, first, last = first] = /^\s*(\d+)\s*(?:-\s*(\d+)\s*)?$/.exec(part) ?? [];
    const [low, high] = [Number(first), Number(last)];
    if (low >= 1 && low <= high && high <= LEVEL_COUNT)
      return Array.from({ length: high - low + 1 }, (_, i) => low + i);
    throw new InvalidArgumentError(`Expected levels from 1 to ${LEVEL_COUNT}, such as 3, 3,7 or 1-4.`);
  });
  return [...new Set(levels)].sort((a, b) => a - b);
}

export function parseSeconds(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Expected a number above 0.");
}

/** The seed stays text, since a seed may be too large for a number. */
export function parseSeed(text: string): string {
  if (/^\d+$/.test(text)) return String(BigInt(text));
  throw new InvalidArgumentError("Expected a whole number from 0.");
}
