/** What a rollout folder holds. docs/checkpoints.md describes the format. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { loadOptions } from "../../envs/core/option-files.js";
import { type Options, show } from "../../envs/core/options.js";
import { findEnvironment } from "../../envs/core/registry.js";
import type { Spaces } from "../../envs/core/spaces.js";
import { make } from "../../envs/make.js";
import { loadedModules } from "../../envs/modules/registry.js";
import type { TrainedPolicy } from "../../envs/policy/trained-policy.js";
import project from "../../package.json" with { type: "json" };
import { InputError } from "../../src/core/errors.js";
import { type AgentChoice, agentOf, optionsOfChoice } from "../choice.js";

/** Changes whenever a reader of the last version would break. */
export const FORMAT_VERSION = 1;

/** All that decides the shards' contents. */
export interface RolloutPlan {
  readonly env: string;
  /** A baseline's name, or `checkpoint`. A path would stop the run from resuming once the checkpoint had moved. */
  readonly agent: string;
  /** Of a checkpoint's layers. */
  readonly policySha256?: string;
  readonly options: Options;
  /** As text, since JSON numbers lose digits. Game `i` has this seed plus `i`. */
  readonly firstSeed: string;
  readonly games: number;
  readonly gamesPerShard: number;
}

export interface Manifest extends RolloutPlan {
  readonly formatVersion: number;
  readonly pylonGymVersion: string;
  readonly modules: readonly { readonly file: string; readonly sha256: string }[];
  readonly shards: number;
  readonly spaces: Omit<Spaces, "info">;
}

type Request = Omit<RolloutPlan, "agent" | "policySha256"> & { readonly agent: AgentChoice };

/** Checks the plan, and fills in every default, so that equal runs have equal manifests however they were typed. */
export function manifestOf({ env: id, agent, options: given, firstSeed, games, gamesPerShard }: Request): Manifest {
  const options = loadOptions(findEnvironment(id), optionsOfChoice(agent, id, given)) as Options;
  if (options.curriculum) {
    throw new InputError("A rollout's games depend on their seeds alone, so it takes a level and no curriculum");
  }
  const env = make(id, options);
  // An agent that cannot play here must fail before a folder is made for it.
  const { observation } = env.reset({ seed: firstSeed });
  agentOf(agent, env.spaces)(env, firstSeed)(observation);
  const manifest: Manifest = {
    formatVersion: FORMAT_VERSION,
    pylonGymVersion: project.version,
    env: id,
    agent: agent.policy ? "checkpoint" : agent.name,
    policySha256: agent.policy && hashOf(agent.policy),
    options,
    modules: loadedModules().map((path) => ({
      file: basename(path),
      sha256: createHash("sha256").update(readFileSync(path)).digest("hex"),
    })),
    firstSeed,
    games,
    gamesPerShard,
    shards: Math.ceil(games / gamesPerShard),
    spaces: env.spaces,
  };
  // As it will be read back. Shards hold no info.
  const { spaces, ...plain } = manifest;
  const withoutInfo = JSON.stringify(spaces, (key, value) => (key === "info" ? undefined : value));
  return { ...JSON.parse(JSON.stringify(plain)), spaces: JSON.parse(withoutInfo) };
}

function hashOf({ layers }: TrainedPolicy): string {
  const hash = createHash("sha256");
  for (const { weights, biases } of layers) hash.update(weights).update(biases);
  return hash.digest("hex");
}

export function gamesInShard({ games, gamesPerShard }: RolloutPlan, shard: number): number {
  return Math.min(gamesPerShard, games - shard * gamesPerShard);
}

export function seedOf({ firstSeed, gamesPerShard }: RolloutPlan, shard: number, game: number): string {
  return String(BigInt(firstSeed) + BigInt(shard * gamesPerShard + game));
}

/** The first place where two JSON values differ, in words. */
export function firstDifference(stored: unknown, wanted: unknown, path: readonly string[] = []): string | undefined {
  if (isDeepStrictEqual(stored, wanted)) return undefined;
  if (!isRecord(stored) || !isRecord(wanted)) {
    const [there, here] = [stored, wanted].map((value) => (value === undefined ? "not set" : show(value)));
    return `${path.join(".") || "the manifest"} is ${there} there, and ${here} here`;
  }
  const keys = Object.keys({ ...wanted, ...stored });
  return keys.map((key) => firstDifference(stored[key], wanted[key], [...path, key])).find(Boolean);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
