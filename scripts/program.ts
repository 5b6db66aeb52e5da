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
