import { constants } from "node:os";
import { SingleBar } from "cli-progress";
import type { Command } from "commander";
import { InputError } from "../src/core/errors.js";

/** A user's mistake ends the process with a plain message, and no stack. */
export async function runProgram(program: Command): Promise<void> {
  try {
    await program.parseAsync();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    program.error(`error: ${error.message}`);
  }
}

const writeOutput = process.stdout.write.bind(process.stdout);

/** Prints a line of a command's result, which reaches standard output whatever else is kept off it. */
export function printResult(line: string): void {
  writeOutput(`${line}\n`);
}

/** What a user's module prints, on any thread, would otherwise spoil the JSON, or fill a pipe that nobody reads. */
export function reserveOutputForResult(): void {
  process.stdout.write = (chunk: string | Uint8Array) => {
    process.stderr.write(chunk);
    return true;
  };
}

export function alignColumns(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
  return rows.map((cells) => cells.map((cell, column) => cell.padStart(widths[column])).join("  ")).join("\n");
}

/** A progress bar on standard error, started. */
export function gamesBar(games: number, played = 0): SingleBar {
  const bar = new SingleBar({
    format: "{bar} {value}/{total} games, {eta_formatted} left",
    noTTYOutput: true,
    fps: process.stderr.isTTY ? 10 : 1,
  });
  bar.start(games, played);
  return bar;
}

/** Ctrl-C or a request to end aborts the result, and sets the exit status that the signal would have. */
export function stopOnSignals(): AbortSignal {
  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.once(name, () => {
      process.exitCode = 128 + constants.signals[name];
      stop.abort();
    });
  }
  return stop.signal;
}
