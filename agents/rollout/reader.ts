/** Reads what `rollout` or its Ray actors wrote. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { z } from "zod";
import type { ObservationArray } from "../../envs/core/spaces.js";
import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { finishedShards, MANIFEST, readManifest, shardName } from "./folder.js";
import { FORMAT_VERSION, type Manifest } from "./manifest.js";
import { parseNpy } from "./npz.js";

const names = z.array(z.string());
const counts = z.array(z.int().min(1));

/** The part that a reader relies on. */
const manifestSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION, { error: `only version ${FORMAT_VERSION} of the rollout format is known` }),
  env: z.string(),
  options: z.record(z.string(), z.unknown()),
  shards: z.int().min(1),
  spaces: z.object({
    observation: z.array(z.object({ name: z.string(), shape: counts, fields: names })),
    action: z.object({ sizes: counts, names }),
  }),
});

/** Flat, in row-major order, under their names in the file. docs/checkpoints.md describes them. */
interface ShardArrays {
  /** One array has the bare name, and each of several has a dot and its own name after that. */
  readonly [name: `observations${string}` | `final_observations${string}`]: ObservationArray;
  readonly masks: Uint8Array;
  readonly actions: Int32Array;
  readonly rewards: Float64Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  readonly seeds: readonly string[];
  readonly lengths: Int32Array;
  readonly outcomes: readonly string[];
}

const REQUIRED = ["masks", "actions", "rewards", "terminated", "truncated", "seeds", "lengths", "outcomes"];

/** An unfinished run has fewer paths than `manifest.shards`, and may have none. */
export function openRollout(folder: string): { manifest: Manifest; shardPaths: string[] } {
  const stored = readManifest(folder);
  checkValue(stored, manifestSchema, join(folder, MANIFEST));
  const manifest = stored as Manifest;
  return { manifest, shardPaths: finishedShards(folder, manifest).map((shard) => join(folder, shardName(shard))) };
}

export function readShard(path: string): ShardArrays {
  try {
    const files = Object.entries(unzipSync(readFileSync(path)));
    const arrays = Object.fromEntries(
      files.map(([name, bytes]) => [name.replace(/\.npy$/, ""), parseNpy(bytes, name)]),
    );
    const missing = REQUIRED.find((name) => !arrays[name]);
    if (missing) throw new Error(`it has no array "${missing}"`);
    return arrays as unknown as ShardArrays;
  } catch (error) {
    throw new InputError(`The shard ${path} cannot be read: ${(error as Error).message}`);
  }
}

/** A shard's observations in the order of the spaces, as `Layout.flatten` takes them. */
export function observationsOf(shard: ShardArrays, { spaces }: Manifest): ObservationArray[] {
  return spaces.observation.map(({ name }) => {
    const array = shard[spaces.observation.length === 1 ? "observations" : (`observations.${name}` as const)];
    if (array) return array;
    throw new InputError(`A shard lacks the observation "${name}" that its manifest lists`);
  });
}
