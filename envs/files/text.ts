import { readFileSync } from "node:fs";
import { InputError } from "../../src/core/errors.js";

const utf8 = new TextDecoder("utf-8", { fatal: true });

/** It drops a byte order mark. */
export function decodeText(bytes: Uint8Array, sourceName: string): string {
  try {
    return utf8.decode(bytes);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new InputError(`${sourceName}: the text must be UTF-8, and this is not. Save it in that encoding.`);
  }
}

export function readText(path: string): string {
  try {
    return decodeText(readFileSync(path), path);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${path} cannot be read: ${(error as Error).message}`);
  }
}

/** For files that this program wrote, so without the limits of `parseJson`. */
export function readJson(path: string): unknown {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} cannot be read: ${(error as Error).message}`);
  }
}
