/** A recording as a file: its lines, gzipped. */
import { mkdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { InputError } from "../../src/core/errors.js";
import type { Recording } from "../../src/recording/format.js";
import { parseRecording } from "../../src/recording/lines.js";
import { createAtomically } from "../files/atomic-write.js";
import { decodeText } from "../files/text.js";

export const RECORDING_EXTENSION = ".pylon";

const MAX_FILE_BYTES = 64 * 2 ** 20;
const MAX_TEXT_BYTES = 256 * 2 ** 20;

export function packRecording(lines: readonly string[]): Uint8Array {
  return gzipSync(`${lines.join("\n")}\n`);
}

export function readRecording(path: string): Recording {
  let bytes: Uint8Array;
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) {
      throw new Error(`it is not a file of at most ${MAX_FILE_BYTES} bytes`);
    }
    bytes = gunzipSync(readFileSync(path), { maxOutputLength: MAX_TEXT_BYTES });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const problem = code?.startsWith("Z_") ? "is damaged, or is no recording" : "cannot be read";
    throw new InputError(`${path} ${problem}: ${message}`);
  }
  return parseRecording(decodeText(bytes, path), path);
}

/**
 * Makes the folder, and returns a function that saves a recording there under the next free number.
 * Several programs may record to one folder, so it takes no lock.
 */
export function recordingSaver(folder: string): (lines: readonly string[]) => void {
  const cannotRecord = (error: unknown) => new InputError(`Cannot record to ${folder}: ${(error as Error).message}`);
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw cannotRecord(error);
  }
  let number = 1;
  const nextPath = () => join(folder, `game-${String(number).padStart(6, "0")}${RECORDING_EXTENSION}`);
  return (lines) => {
    const bytes = packRecording(lines);
    try {
      while (!createAtomically(nextPath(), bytes)) number++;
    } catch (error) {
      throw cannotRecord(error);
    }
    number++;
  };
}
