/** A rollout's folder. A file gets its name only once it is whole, so the names are all the state that a run has. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { removePartials, writeAtomically } from "../../envs/files/atomic-write.js";
import { readJson } from "../../envs/files/text.js";
import { InputError } from "../../src/core/errors.js";
import { firstDifference, type Manifest } from "./manifest.js";

export const MANIFEST = "manifest.json";
const SHARD = /^shard-(\d+)\.npz$/;

export function shardName(shard: number): string {
  return `shard-${String(shard).padStart(6, "0")}.npz`;
}

/** Starts a locked folder, or checks that it belongs to the same run. Returns the shards that it already has. */
export function openFolder(folder: string, manifest: Manifest): Set<number> {
  const names = readdirSync(folder);
  if (existsSync(join(folder, MANIFEST))) {
    const difference = firstDifference(readManifest(folder), manifest);
    if (difference) throw new InputError(`${folder} holds another run: ${difference}. Choose another folder.`);
  } else if (names.every((name) => name.startsWith("."))) {
    writeAtomically(join(folder, MANIFEST), [`${JSON.stringify(manifest, null, 2)}\n`]);
  } else {
    throw new InputError(`${folder} has files but no ${MANIFEST}. Choose a new or empty folder.`);
  }
  removePartials(folder);
  return new Set(finishedShards(folder, manifest));
}

/** In rising order. */
export function finishedShards(folder: string, manifest: Manifest): number[] {
  const shards = readdirSync(folder).flatMap((name) => {
    const shard = Number(SHARD.exec(name)?.[1]);
    return shard < manifest.shards && name === shardName(shard) ? [shard] : [];
  });
  return shards.sort((a, b) => a - b);
}

export function readManifest(folder: string): unknown {
  return readJson(join(folder, MANIFEST));
}
