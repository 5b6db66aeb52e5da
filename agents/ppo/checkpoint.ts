/** A checkpoint's folder: the training state holds all that a run needs to resume, and the policy all that plays. */
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { curriculumSchema } from "../../envs/core/curriculum.js";
import { readTensorFile, type Tensor, writeTensorFile } from "../../envs/files/safetensors.js";
import { readJson } from "../../envs/files/text.js";
import { writePolicy } from "../../envs/policy/policy-file.js";
import { base64FloatsSchema, decodeFloats } from "../../envs/policy/saved-policy.js";
import { signatureSchema } from "../../envs/policy/signature.js";
import type { TrainedPolicy } from "../../envs/policy/trained-policy.js";
import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { leagueSchema } from "./league.js";
import { settingsSchema } from "./settings.js";

const FORMAT = "pylon-gym training";
const TENSOR_FILE = "training.safetensors";
/** Format version 1, which is read but no longer written. */
const JSON_FILE = "training.json";

const count = z.int().min(0);

/** Both versions hold this document. `floats` reads what stands for an array in it: base64, or a tensor's name. */
function trainingSchema(version: number, floats: z.ZodType<Float32Array>) {
  const finite = floats.refine((values) => values.every(Number.isFinite), "expected finite numbers");
  const network = z.strictObject({
    inputs: finite,
    weights: finite,
    firstMoments: finite,
    secondMoments: finite,
    steps: count,
  });
  return z.strictObject({
    format: z.literal(FORMAT),
    formatVersion: z.literal(version, {
      error: `only version ${version} of the training format is known in this file`,
    }),
    plan: z.strictObject({ env: z.string(), options: z.record(z.string(), z.unknown()), settings: settingsSchema }),
    spaces: signatureSchema,
    progress: z.strictObject({ steps: count, updates: count, games: count, seconds: z.number().min(0) }),
    curriculum: curriculumSchema,
    learner: z.strictObject({ actor: network, critic: network, returns: finite }),
    league: leagueSchema(finite).optional(),
  });
}

export type Training = Omit<z.output<ReturnType<typeof trainingSchema>>, "format" | "formatVersion">;
export interface Checkpoint {
  readonly training: Training;
  readonly policy: TrainedPolicy;
}
export type Progress = Training["progress"];

export function holdsTraining(folder: string): boolean {
  return [TENSOR_FILE, JSON_FILE].some((name) => existsSync(join(folder, name)));
}

export function readTraining(folder: string): Training {
  const [path, jsonPath] = [join(folder, TENSOR_FILE), join(folder, JSON_FILE)];
  if (!existsSync(path) && existsSync(jsonPath)) {
    return checkValue(readJson(jsonPath), trainingSchema(1, base64FloatsSchema.transform(decodeFloats)), jsonPath);
  }
  const { document, tensors } = readTensorFile(path);
  const tensorByName = z
    .string()
    .refine((name) => tensors.has(name), "its tensor is missing")
    .transform((name) => (tensors.get(name) as Tensor).values);
  return checkValue(document, trainingSchema(2, tensorByName), path);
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

/** Each file is replaced whole, and none needs another, so a run may be killed at any moment. */
export function writeCheckpoint(folder: string, { training, policy }: Checkpoint): void {
  const tensors = new Map<string, Tensor>();
  const learner = moveToTensors(training.learner, "learner", tensors);
  const league = moveToTensors(training.league, "league", tensors);
  const document = { ...training, format: FORMAT, formatVersion: 2, learner, league };
  writeTensorFile(join(folder, TENSOR_FILE), { document, tensors });
  // An earlier release would resume from it, and overwrite the newer policy and log.
  rmSync(join(folder, JSON_FILE), { force: true });
  writePolicy(folder, policy);
}

/** Returns `value` with each array replaced by its name in `tensors`, such as `learner.actor.weights`. */
function moveToTensors(value: unknown, name: string, tensors: Map<string, Tensor>): unknown {
  if (value instanceof Float32Array) {
    tensors.set(name, { shape: [value.length], values: value });
    return name;
  }
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((part, i) => moveToTensors(part, `${name}.${i}`, tensors));
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, moveToTensors(part, `${name}.${key}`, tensors)]),
  );
}
