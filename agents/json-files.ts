import { readFileSync } from "node:fs";
import { InputError } from "../src/core/errors.js";

/** The decoder drops a byte order mark, which `JSON.parse` would refuse. */
export function readJson(path: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new InputError(`${path} cannot be read: ${(error as Error).message}`);
  }
}
