import { availableParallelism } from "node:os";
import { finished } from "node:stream/promises";
import { Command } from "commander";
import { AGENT_HELP, type AgentChoice, chooseAgent } from "../../agents/choice.js";
import { withFolderLock } from "../../agents/folder-lock.js";
import { openFolder } from "../../agents/rollout/folder.js";
import { gamesInShard, type Manifest, manifestOf } from "../../agents/rollout/manifest.js";
import { playShards } from "../../agents/rollout/run.js";
import { countOutcome, noGames } from "../../agents/scores.js";
import { InputError } from "../../src/core/errors.js";
import { addEnvFlags, addModuleFlag, checkWorkers, envOptions, parseCount, parseSeed } from "../flags.js";
import { gamesBar, printResult, stopOnSignals } from "../program.js";

interface Flags {
  out: string;
  env: string;
  agent: string;
  games: number;
  seed: string;
  gamesPerShard: number;
  workers?: number;
  prepare?: boolean;
  holdLock?: boolean;
  json?: boolean;
}

const command = new Command("rollout")
  .description("play games on all cores, and save them as .npz shards; run it again to resume")
  .requiredOption("--out <folder>", "where the manifest and the shards go")
  .option("--agent <name|CHECKPOINT>", AGENT_HELP, "expert")
  .option("--games <count>", "how many games to play", parseCount, 100)
  .option("--seed <integer>", "the first game's seed; each next game adds 1", parseSeed, "1")
  .option("--games-per-shard <count>", "how many games a shard holds", parseCount, 10)
  .option("--workers <count>", "threads that play (default: one for each core)", parseCount)
  .option("--prepare", "only write or check the manifest, for another program that writes the shards")
  .option("--hold-lock", "keep the folder locked until standard input closes, for that program")
  .option("--json", "print the result as one JSON object");

export const rolloutCommand = addEnvFlags(addModuleFlag(command)).action(async (flags: Flags) => {
  const { workers = availableParallelism(), ...rest } = flags;
  checkWorkers(workers);
  const { out, games, seed, gamesPerShard } = flags;
  const agent = chooseAgent(flags.agent);
  const env = agent.policy && command.getOptionValueSource("env") === "default" ? agent.policy.env : flags.env;
  const options = envOptions({ ...rest, env });
  const manifest = manifestOf({ env, agent, options, firstSeed: seed, games, gamesPerShard });
  await withFolderLock(out, async () => {
    const kept = openFolder(out, manifest);
    const played = flags.prepare ? { ...noGames(), steps: 0 } : await play(out, manifest, agent, kept, workers);
    if (!played) return;
    const { shards } = manifest;
    printResult(
      flags.json
        ? JSON.stringify({ out, env, agent: agent.name, seed, games, shards, keptShards: kept.size, played })
        : `Played ${played.games} of ${games} games in ${played.steps} steps, and won ${played.wins}. ` +
            `${kept.size} of ${shards} shards were already in ${out}.`,
    );
    if (flags.holdLock) await finished(process.stdin.resume());
  }).catch((error) => {
    throw explained(error, out);
  });
});

/** Undefined if a signal stopped it. */
async function play(
  folder: string,
  manifest: Manifest,
  agent: AgentChoice,
  kept: ReadonlySet<number>,
  workers: number,
) {
  const signal = stopOnSignals();
  const played = { ...noGames(), steps: 0 };
  const keptGames = [...kept].reduce((sum, shard) => sum + gamesInShard(manifest, shard), 0);
  const bar = gamesBar(manifest.games, keptGames);
  await playShards({
    ...{ folder, manifest, agent, kept, workers, signal },
    onGame({ outcome, steps }) {
      countOutcome(played, { outcome });
      played.steps += steps;
      bar.increment();
    },
  }).finally(() => bar.stop());
  if (!signal.aborted) return played;
  console.error("Interrupted. The finished shards are kept, and the same command resumes.");
}

function explained(error: NodeJS.ErrnoException, folder: string): Error {
  return error.syscall ? new InputError(`Cannot write to ${folder}: ${error.message}`) : error;
}
