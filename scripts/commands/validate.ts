import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { SingleBar } from "cli-progress";
import { Command, InvalidArgumentError, Option } from "commander";
import { writeAtomically } from "../../envs/files/atomic-write.js";
import { RULE_SET_NAMES, type RuleSetName } from "../../src/catalog/rules.js";
import { InputError } from "../../src/core/errors.js";
import { reportPage } from "../../src/validation/report/page.js";
import { summaryRows, timingSummary } from "../../src/validation/report/table.js";
import type { Validation } from "../../src/validation/summary.js";
import { validatePaths } from "../replays/validate.js";

interface Flags {
  rules: RuleSetName;
  out?: string;
  json?: boolean;
}

/** Control characters in a name could act as terminal escape codes. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, "\ufffd");
}

function describe({ rules, summary, replays, skipped }: Validation): string {
  const rows = summaryRows(summary);
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (row: string[]) =>
    row.map((cell, i) => (i ? cell.padStart(widths[i]) : cell.padEnd(widths[i]))).join("  ");
  return [
    ...skipped.map(({ file, reason }) => `Skipped ${file}: ${reason}`),
    ...replays.flatMap(({ file, notes }) => notes.map((note) => `Note on ${file}: ${note}`)),
    `${replays.length} validated under ${rules} rules, ${skipped.length} skipped`,
    ...(replays.length > 0 ? ["", ...rows.map(line), "", timingSummary(summary.lag, summary.finishes)] : []),
  ]
    .map(printable)
    .join("\n");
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

export const validateCommand = new Command("validate")
  .description("replay real games in the engine, and measure how far it diverges")
  .argument("<paths...>", ".SC2Replay files, or folders to search")
  .addOption(new Option("--rules <name>", "the rule set").choices(RULE_SET_NAMES).default("ladder"))
  .option("--out <file.html>", "write a report with the curves, worst games first", parsePage)
  .option("--json", "print the result as one JSON object")
  .action((paths: string[], flags: Flags) => {
    const bar = new SingleBar({
      format: "{bar} {value}/{total} replays",
      noTTYOutput: true,
      fps: process.stderr.isTTY ? 10 : 0.2,
    });
    const validation = validatePaths(paths, flags.rules, (done, total) =>
      done ? bar.update(done) : total && bar.start(total, 0),
    );
    bar.stop();
    const { replays, skipped } = validation;
    if (replays.length + skipped.length === 0) throw new InputError(`no .SC2Replay file in ${paths.join(", ")}`);
    console.log(flags.json ? JSON.stringify(validation) : describe(validation));
    if (flags.out) writePage(flags.out, validation);
    if (replays.length === 0) process.exitCode = 1;
  });
