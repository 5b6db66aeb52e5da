/** Writes a file under a hidden name and then renames it, so that a kill never leaves half of one. */
import { randomUUID } from "node:crypto";
import { createWriteStream, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";

const PARTIAL = /^\.[\da-f-]{36}\.partial$/;

const IN_USE = ["EPERM", "EACCES", "EBUSY"];
const RETRY_MILLISECONDS = 50;
const RETRIES = 100;

export function partialPath(folder: string): string {
  return join(folder, `.${randomUUID()}.partial`);
}

/** Windows refuses while another program has either file open, as `eval` or a virus scanner may, so there it waits. */
export function renameOver(from: string, to: string): void {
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

export async function writeWhole(folder: string, name: string, content: NodeJS.ReadableStream | string[]) {
  const partial = partialPath(folder);
  await pipeline(content, createWriteStream(partial, { flush: true }));
  renameOver(partial, join(folder, name));
}

export function removePartials(folder: string): void {
  for (const name of readdirSync(folder)) if (PARTIAL.test(name)) rmSync(join(folder, name), { force: true });
}
