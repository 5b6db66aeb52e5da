/** Finds and reads replay files. */
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../../src/core/errors.js";
import { type Replay, readReplay } from "../../src/validation/replay/replay.js";
import { checkSize, openArchive } from "./archive.js";

export const MAX_FOLDER_DEPTH = 16;

export interface Skip {
  readonly file: string;
  readonly reason: string;
}

/** An error that is neither bad input nor a failed system call is a fault of ours, and says so. */
export function reasonFor(error: unknown): string {
  if (error instanceof InputError) return error.message;
  return getSystemErrorMap().get((error as { errno: number }).errno)?.[1] ?? `a fault in pylon-gym (${error})`;
}

export function isReplay(path: string): boolean {
  return /\.sc2replay$/i.test(path);
}

/** A file that is named is always tried. In a folder, only those that `isWanted` takes are. */
export function findReplays(paths: readonly string[], isWanted = isReplay): { files: string[]; skipped: Skip[] } {
  const files: string[] = [];
  const skipped: Skip[] = [];
  const seen = new Set<string>();
  const visit = (path: string, depth: number) => {
    try {
      const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
      if (!isFolder && depth > 0 && !isWanted(path)) return;
      const real = realpathSync.native(path);
      if (seen.has(real)) return;
      seen.add(real);
      if (!isFolder) files.push(path);
      else if (depth > MAX_FOLDER_DEPTH)
        throw new InputError(`folders nest deeper than the limit of ${MAX_FOLDER_DEPTH}`);
      else for (const name of readdirSync(path).sort()) visit(join(path, name), depth + 1);
    } catch (error) {
      skipped.push({ file: path, reason: reasonFor(error) });
    }
  };
  for (const path of paths) visit(path, 0);
  return { files, skipped };
}

export function loadReplay(file: string): Replay {
  const stats = statSync(file);
  if (!stats.isFile()) throw new InputError("not a regular file");
  checkSize("the file", stats.size);
  return readReplay(openArchive(readFileSync(file)));
}
