/** A whole batch as bytes, for copying it: a line of JSON, and then its games' snapshots. */
import { z } from "zod";
import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { curriculumProgressSchema } from "../core/curriculum.js";

const count = z.int().min(0);
const progressSchema = z.strictObject({
  /** By game: the last seed that it was given, the episodes since, and an index into `settings`. */
  games: z.array(z.strictObject({ base: z.string(), episodes: count, settings: count })),
  settings: z.array(z.record(z.string(), z.unknown())),
  curriculum: curriculumProgressSchema.optional(),
  steps: z.array(count).optional(),
});
const headerSchema = z.strictObject({ progress: progressSchema, lengths: z.array(count) });

export type Progress = z.output<typeof progressSchema>;

export interface SavedBatch {
  readonly progress: Progress;
  /** One for each game, or none before the first reset. */
  readonly snapshots: readonly Uint8Array[];
}

export function packBatch({ progress, snapshots }: SavedBatch): Uint8Array {
  const header = JSON.stringify({ progress, lengths: snapshots.map(({ length }) => length) });
  return Buffer.concat([Buffer.from(`${header}\n`), ...snapshots]);
}

export function splitBytes(bytes: Uint8Array, lengths: readonly number[]): Uint8Array[] {
  const total = lengths.reduce((sum, length) => sum + length, 0);
  if (total !== bytes.length) throw new InputError(`Expected ${total} bytes of snapshots, but got ${bytes.length}`);
  let end = 0;
  return lengths.map((length) => {
    end += length;
    // A copy, since sending a view to a worker would send the whole buffer.
    return new Uint8Array(bytes.subarray(end - length, end));
  });
}

function parseLine(line: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(line));
  } catch {
    throw new InputError("This is not a saved batch");
  }
}

export function unpackBatch(bytes: Uint8Array): SavedBatch {
  const end = Math.max(0, bytes.indexOf("\n".charCodeAt(0)));
  const { progress, lengths } = checkValue(parseLine(bytes.subarray(0, end)), headerSchema, "The saved batch");
  return { progress, snapshots: splitBytes(bytes.subarray(end + 1), lengths) };
}
