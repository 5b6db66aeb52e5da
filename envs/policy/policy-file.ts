/** Reads and writes a checkpoint's policy in both formats. A file's first bytes tell its format, whatever its name. */
import { closeSync, existsSync, openSync, readSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { checkValue, parseJson } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { writeAtomically } from "../files/atomic-write.js";
import { isTensorFile, readTensorFile, writeTensorFile } from "../files/safetensors.js";
import { readText } from "../files/text.js";
import { policyFromTensors, policyToTensors } from "./policy-tensors.js";
import { decodePolicy, encodePolicy, type SavedPolicy, savedPolicySchema } from "./saved-policy.js";
import { POLICY_FORMAT, type TrainedPolicy } from "./trained-policy.js";

const TENSOR_FILE = "policy.safetensors";
const JSON_FILE = "policy.json";
/** A folder stands for the first of these that it has. */
export const POLICY_FILES = [TENSOR_FILE, JSON_FILE];

/** Half of the longest string that Node.js can hold. */
const MAX_JSON_BYTES = 256 * 2 ** 20;
/** With a third more for base64, and the description, they still fit in a JSON file. */
const MAX_JSON_WEIGHT_BYTES = 128 * 2 ** 20;

const FORMAT_MARK = new RegExp(`"format"\\s*:\\s*"${POLICY_FORMAT}"`);

/** It is checked first, since a later version may have any other keys. */
const versionSchema = z.object({ formatVersion: savedPolicySchema.shape.formatVersion });

/** True of a damaged policy too, as long as its mark is there. */
export function isPolicyText(text: string): boolean {
  return FORMAT_MARK.test(text);
}

/** It skips the YAML parser, which is too slow for megabytes of weights. */
export function parsePolicyText(text: string, fileName: string): SavedPolicy {
  const value = parseJson(text, fileName);
  if (!isPolicyText(text)) throw new InputError(`${fileName}: not a policy, whose format is "${POLICY_FORMAT}"`);
  checkValue(value, versionSchema, fileName);
  return checkValue(value, savedPolicySchema, fileName);
}

export function policyFileIn(folder: string): string {
  return POLICY_FILES.map((name) => join(folder, name)).find(existsSync) ?? join(folder, JSON_FILE);
}

/** `path` is a checkpoint's folder, or either of its policy files. */
export function readPolicy(path: string): TrainedPolicy {
  let file = path;
  try {
    if (statSync(path).isDirectory()) file = policyFileIn(path);
    const stats = statSync(file);
    if (!stats.isFile()) throw new Error("it is not a file");
    if (isTensorFile(firstBytesOf(file))) return policyFromTensors(readTensorFile(file), file);
    if (stats.size > MAX_JSON_BYTES) throw new Error(`as JSON it may have at most ${MAX_JSON_BYTES} bytes`);
    return decodePolicy(parsePolicyText(readText(file), file));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`The checkpoint ${file} cannot be read: ${(error as Error).message}`);
  }
}

/** It also writes `policy.json` if the weights fit, since programs and older clients copy, read and send that file. */
export function writePolicy(folder: string, policy: TrainedPolicy): void {
  writeTensorFile(join(folder, TENSOR_FILE), policyToTensors(policy));
  const bytes = policy.layers.reduce((sum, { weights }) => sum + weights.byteLength, 0);
  if (bytes > MAX_JSON_WEIGHT_BYTES) rmSync(join(folder, JSON_FILE), { force: true });
  else writeAtomically(join(folder, JSON_FILE), [JSON.stringify(encodePolicy(policy)), "\n"]);
}

function firstBytesOf(path: string): Uint8Array {
  const bytes = new Uint8Array(16);
  const file = openSync(path, "r");
  try {
    return bytes.subarray(0, readSync(file, bytes));
  } finally {
    closeSync(file);
  }
}
