/** A checkpoint's folder: `training.json` holds all that a run needs to go on, and `policy.json` all that plays. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { curriculumSchema } from "../../envs/core/curriculum.js";
import { writeAtomically } from "../../envs/files/atomic-write.js";
import { readJson } from "../../envs/files/text.js";
import {
  decodeFloats,
  encodeFloats,
  POLICY_FILE,
  type SavedPolicy,
  savedPolicySchema,
} from "../../envs/policy/saved-policy.js";
import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { settingsSchema } from "./settings.js";

const TRAINING_FILE = "training.json";

const count = z.int().min(0);

const floats = z
  .base64()
  .transform((text): Float32Array => decodeFloats(text))
  .refine((values) => values.every(Number.isFinite), "expected finite numbers");
const networkSchema = z.strictObject({
  inputs: floats,
  weights: floats,
  firstMoments: floats,
  secondMoments: floats,
  steps: count,
});

const trainingSchema = z.strictObject({
  format: z.literal("pylon-gym training"),
  formatVersion: z.literal(1, { error: "only version 1 of the training format is known" }),
  plan: z.strictObject({ env: z.string(), options: z.record(z.string(), z.unknown()), settings: settingsSchema }),
  spaces: savedPolicySchema.shape.spaces,
  progress: z.strictObject({ steps: count, updates: count, games: count, seconds: z.number().min(0) }),
  curriculum: curriculumSchema,
  learner: z.strictObject({ actor: networkSchema, critic: networkSchema, returns: floats }),
});

export type Training = z.output<typeof trainingSchema>;
export interface Checkpoint {
  readonly training: Training;
  readonly policy: SavedPolicy;
}
export type Progress = Training["progress"];

export function holdsTraining(folder: string): boolean {
  return existsSync(join(folder, TRAINING_FILE));
}

export function readTraining(folder: string): Training {
  const path = join(folder, TRAINING_FILE);
  return checkValue(readJson(path), trainingSchema, path);
}

/** Throws unless each array of `stored` is as long as its counterpart in `wanted`. */
export function checkSizes(stored: object, wanted: object, source: string): void {
  for (const [name, value] of Object.entries(wanted)) {
    const found = stored[name as keyof object] as Float32Array;
    if (!(value instanceof Float32Array)) checkSizes(found, value, source);
    else if (found.length !== value.length) {
      throw new InputError(`${source} is damaged: ${name} has ${found.length} numbers, not ${value.length}`);
    }
  }
}

function withFloatsAsText(_: string, value: unknown): unknown {
  return value instanceof Float32Array ? encodeFloats(value) : value;
}

/** Each file is replaced whole, and neither needs the other, so a run may be killed at any moment. */
export async function writeCheckpoint(folder: string, { training, policy }: Checkpoint): Promise<void> {
  writeAtomically(join(folder, TRAINING_FILE), [`${JSON.stringify(training, withFloatsAsText)}\n`]);
  writeAtomically(join(folder, POLICY_FILE), [`${JSON.stringify(policy)}\n`]);
}
