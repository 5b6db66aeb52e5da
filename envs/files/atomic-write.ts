/** Writes a file under a hidden name and then renames it, so that neither a kill nor a full disk leaves half of one. */
import { randomUUID } from "node:crypto";
import {
  closeSync,
  createWriteStream,
  existsSync,
  fchmodSync,
  fsyncSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";

const PARTIAL = /^\.[\da-f-]{36}\.partial$/;

const IN_USE = ["EPERM", "EACCES", "EBUSY"];
const RETRY_MILLISECONDS = 50;
const RETRIES = 100;

type Chunk = string | NodeJS.ArrayBufferView;

export function partialPath(folder: string): string {
  return join(folder, `.${randomUUID()}.partial`);
}

/** Like a plain write, it follows a symbolic link and keeps the permissions of the file that it replaces. */
export function writeAtomically(path: string, chunks: Iterable<Chunk>): void {
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile()) throw new Error(`${path} is not a regular file`);
  const target = old ? realpathSync(path) : path;
  const partial = partialPath(dirname(target));
  writeAndRename(openSync(partial, "wx"), partial, target, (file) => {
    if (old) fchmodSync(file, old.mode);
    for (const chunk of chunks) writeFileSync(file, chunk);
    fsyncSync(file);
  });
}

/**
 * Returns false, and writes nothing, if the file exists or another process is creating it.
 * Opening the one partial name is what reserves `path`. pylon_gym/_recordings.py reserves names in the same way.
 */
export function createAtomically(path: string, content: Chunk, mode?: number): boolean {
  if (existsSync(path)) return false;
  const partial = join(dirname(path), `.${basename(path)}.partial`);
  let file: number;
  try {
    file = openSync(partial, "wx", mode);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
  // Another process may have finished it since the first look.
  if (existsSync(path)) {
    closeSync(file);
    rmSync(partial);
    return false;
  }
  writeAndRename(file, partial, path, () => writeFileSync(file, content));
  return true;
}

export async function writeStreamAtomically(path: string, content: NodeJS.ReadableStream): Promise<void> {
  const partial = partialPath(dirname(path));
  try {
    await pipeline(content, createWriteStream(partial, { flush: true }));
    renameOver(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}

/** Removes what killed runs left. The caller must hold the folder's lock. */
export function removePartials(folder: string): void {
  for (const name of readdirSync(folder)) if (PARTIAL.test(name)) rmSync(join(folder, name), { force: true });
}

function writeAndRename(file: number, partial: string, path: string, write: (file: number) => void): void {
  try {
    try {
      write(file);
    } finally {
      closeSync(file);
    }
    renameOver(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}

/** Windows refuses while another program has either file open, as `eval` or a virus scanner may, so there it waits. */
function renameOver(from: string, to: string): void {
  for (let retries = process.platform === "win32" ? RETRIES : 0; ; retries--) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (retries === 0 || !IN_USE.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MILLISECONDS);
    }
  }
}
