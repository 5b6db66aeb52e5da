import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { SingleBar } from "cli-progress";
import { Command, InvalidArgumentError, Option } from "commander";
import { writeAtomically } from "../../envs/files/atomic-write.js";
import { RULE_SET_NAMES, type RuleSetName } from "../../src/catalog/rules.js";
import { InputError } from "../../src/core/errors.js";
import type { FightValidation } from "../../src/validation/fights/results.js";
import { fightTables } from "../../src/validation/report/fight-tables.js";
import { reportPage } from "../../src/validation/report/page.js";
import { summaryRows, timingSummary } from "../../src/validation/report/table.js";
import type { Validation } from "../../src/validation/summary.js";
import { isFightFile, isNamedFightFile, MAX_EPISODES, validateFights } from "../fights/validate.js";
import { parseCount, parseSeed } from "../flags.js";
import { findReplays, isReplay } from "../replays/files.js";
import { validatePaths } from "../replays/validate.js";

interface Flags {
  rules: RuleSetName;
  episodes: number;
  seed: string;
  out?: string;
  json?: boolean;
}

/** Control characters in a name could act as terminal escape codes. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, "\ufffd");
}

function aligned(rows: readonly string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) => row.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))).join("  "));
}

function fightCount(fights?: FightValidation): number {
  return fights ? fights.policies.length + fights.steps.length + fights.orders.length : 0;
}

function describe({ rules, summary, replays, skipped, fights }: Validation): string {
  const counts = [
    ...(!fights || replays.length > 0 ? [`${replays.length} validated under ${rules} rules`] : []),
    ...(fights ? [`${fightCount(fights)} checked against real fights`] : []),
    `${skipped.length} skipped`,
  ];
  return [
    ...skipped.map(({ file, reason }) => `Skipped ${file}: ${reason}`),
    ...replays.flatMap(({ file, notes }) => notes.map((note) => `Note on ${file}: ${note}`)),
    counts.join(", "),
    ...(replays.length > 0
      ? ["", ...aligned(summaryRows(summary)), "", timingSummary(summary.lag, summary.finishes)]
      : []),
    ...(fights ? fightTables(fights) : []).flatMap(({ title, rows, notes }) => ["", title, ...aligned(rows), ...notes]),
  ]
    .map(printable)
    .join("\n");
}

function parseEpisodes(text: string): number {
  if (parseCount(text) <= MAX_EPISODES) return Number(text);
  throw new InvalidArgumentError(`Expected at most ${MAX_EPISODES}.`);
}

/** Otherwise `--out a.SC2Replay b.SC2Replay`, with the page's name forgotten, would overwrite a replay. */
function parsePage(path: string): string {
  if (/\.html?$/i.test(path)) return path;
  throw new InvalidArgumentError("Expected a name that ends in .html.");
}

function writePage(path: string, validation: Validation): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeAtomically(path, [reportPage(validation)]);
  } catch (error) {
    throw new InputError(`cannot write ${path}: ${(error as Error).message}`);
  }
  console.error(`Wrote ${path}`);
}

function withProgress<Result>(
  unit: string,
  run: (onProgress: (done: number, total: number) => void) => Result,
): Result {
  const bar = new SingleBar({
    format: `{bar} {value}/{total} ${unit}`,
    noTTYOutput: true,
    fps: process.stderr.isTTY ? 10 : 0.2,
  });
  const result = run((done, total) => (done ? bar.update(done) : total && bar.start(total, 0)));
  bar.stop();
  return result;
}

function validate(paths: readonly string[], flags: Flags): Validation {
  const found = findReplays(paths, (path) => isReplay(path) || isFightFile(path));
  if (found.files.length + found.skipped.length === 0)
    throw new InputError(`no .SC2Replay file in ${paths.join(", ")}, and no policies.tsv or fight trace`);
  const fightFiles = found.files.filter(isNamedFightFile);
  const replayFiles = found.files.filter((file) => !isNamedFightFile(file));
  const replays = withProgress("replays", (onProgress) => validatePaths(replayFiles, flags.rules, onProgress));
  const skipped = [...found.skipped, ...replays.skipped];
  if (fightFiles.length === 0) return { ...replays, skipped };
  const checked = withProgress("policies and traces", (onProgress) => validateFights(fightFiles, flags, onProgress));
  return { ...replays, skipped: [...skipped, ...checked.skipped], fights: checked.fights };
}

export const validateCommand = new Command("validate")
  .description("measure the engine against real games, real fights and policies trained in the real game")
  .argument("<paths...>", ".SC2Replay files, policies.tsv, {steps,orders}-MAP.jsonl.gz, or folders to search")
  .addOption(new Option("--rules <name>", "the rule set for replays").choices(RULE_SET_NAMES).default("ladder"))
  .option("--episodes <count>", "episodes for each policy", parseEpisodes, 200)
  .option("--seed <number>", "the seed for policies and fight traces", parseSeed, "0")
  .option("--out <file.html>", "write a report, with each replay's curves, worst games first", parsePage)
  .option("--json", "print the result as one JSON object")
  .action((paths: string[], flags: Flags) => {
    const validation = validate(paths, flags);
    console.log(flags.json ? JSON.stringify(validation) : describe(validation));
    if (flags.out) writePage(flags.out, validation);
    if (validation.replays.length + fightCount(validation.fights) === 0) process.exitCode = 1;
  });
