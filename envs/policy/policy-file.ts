/** Reads a checkpoint's `policy.json`. It skips the YAML parser, which is too slow for megabytes of weights. */
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { checkValue, parseJson } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { decodeText } from "../files/text.js";
import { POLICY_FILE, POLICY_FORMAT, type SavedPolicy, savedPolicySchema } from "./saved-policy.js";

/** Half of the longest text that Node.js can hold. */
const MAX_POLICY_BYTES = 256 * 1024 * 1024;

const FORMAT_MARK = new RegExp(`"format"\\s*:\\s*"${POLICY_FORMAT}"`);

/** It is checked first, since a later version may have any other keys. */
const versionSchema = z.object({ formatVersion: savedPolicySchema.shape.formatVersion });

/** True of a damaged policy too, as long as its mark is there. */
export function isPolicyText(text: string): boolean {
  return FORMAT_MARK.test(text);
}

export function parsePolicyFile(text: string, fileName: string): SavedPolicy {
  const value = parseJson(text, fileName);
  if (!isPolicyText(text)) throw new InputError(`${fileName}: not a policy, whose format is "${POLICY_FORMAT}"`);
  checkValue(value, versionSchema, fileName);
  return checkValue(value, savedPolicySchema, fileName);
}

/** `path` is a checkpoint's folder, or its `policy.json`. */
export function readPolicy(path: string): SavedPolicy {
  let file = path;
  let text: string;
  try {
    if (statSync(path).isDirectory()) file = join(path, POLICY_FILE);
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > MAX_POLICY_BYTES) {
      throw new Error(`it is not a file of at most ${MAX_POLICY_BYTES} bytes`);
    }
    text = decodeText(readFileSync(file), file);
  } catch (error) {
    throw new InputError(`The checkpoint ${file} cannot be read: ${(error as Error).message}`);
  }
  return parsePolicyFile(text, file);
}
