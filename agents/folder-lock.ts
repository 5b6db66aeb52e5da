/** Gives a folder to one run at a time. The lock is the operating system's, so it ends with its process, even on a kill. */
import { closeSync, fstatSync, mkdirSync, openSync, rmSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { InputError } from "../src/core/errors.js";

const LOCK_FILE = ".lock";

/** The library has no build for this platform, or the file system has no locks. */
const UNSUPPORTED = ["ADDON_NOT_FOUND", "CANNOT_LOAD", "ENOLCK", "ENOSYS", "ENOTSUP"];

/** Makes the folder, and holds its lock until `work` settles. */
export async function withFolderLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  mkdirSync(folder, { recursive: true });
  const path = join(folder, LOCK_FILE);
  const file = openLocked(path, folder);
  try {
    return await work();
  } finally {
    rmSync(path, { force: true });
    closeSync(file);
  }
}

function openLocked(path: string, folder: string): number {
  for (;;) {
    const file = openSync(path, "a+");
    if (!tryLock(file, folder)) {
      closeSync(file);
      throw new InputError(`Another run is writing to ${folder}. Wait for it to end, or choose another folder.`);
    }
    // The last holder may have removed this file between the open and the lock.
    if (statSync(path, { throwIfNoEntry: false })?.ino === fstatSync(file).ino) return file;
    closeSync(file);
  }
}

function tryLock(file: number, folder: string): boolean {
  try {
    // package.json pins its version, since 1.6.0 crashes Node 20 as it loads.
    const library: { tryLock(file: number): boolean } = createRequire(import.meta.url)("fs-native-extensions");
    return library.tryLock(file);
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    // Windows reports a held lock in this way.
    if (code === "EBUSY") return false;
    if (!UNSUPPORTED.includes(code)) throw error;
    process.emitWarning(`${folder} cannot be locked here (${code}), so give it to one run at a time.`);
    return true;
  }
}
