import { accessSync, constants as files } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, extname } from "node:path";
import { Command } from "commander";
import { ENTRANT_HELP, SHARED_OPTIONS, TOURNAMENT_ENVS, tournamentOf } from "../../agents/tournament/entrants.js";
import { pictureOf } from "../../agents/tournament/picture.js";
import { Referee } from "../../agents/tournament/referee.js";
import { playRoundRobin } from "../../agents/tournament/run.js";
import { percentagesOf, type Standing, standingsOf } from "../../agents/tournament/standings.js";
import { writeAtomically } from "../../envs/files/atomic-write.js";
import { InputError } from "../../src/core/errors.js";
import { addModuleFlag, addOptionFlags, checkWorkers, givenEnvOptions, parseCount, parseSeed } from "../flags.js";
import { alignColumns, gamesBar, printResult, stopOnSignals } from "../program.js";

/** The ratings' intervals take time with the fourth power of this. */
const MAX_AGENTS = 64;

interface Flags {
  env?: string;
  games: number;
  seed: string;
  workers?: number;
  picture?: string;
  json?: boolean;
}

const command = new Command("tournament")
  .description("play checkpoints, baselines and levels against each other on all cores, and rate them")
  .argument("<agents...>", `two or more of ${ENTRANT_HELP}`)
  .option("--games <count>", "how many games each pair plays, half of them from each seat", parseCount, 20)
  .option("--seed <integer>", "each pair's first seed; each next two games add 1", parseSeed, "1")
  .option("--workers <count>", "threads that play (default: one for each core)", parseCount)
  .option("--picture <file.svg>", "draw the cross-table and the ratings there")
  .option("--json", "print the result as one JSON object")
  .option("--env <id>", `${TOURNAMENT_ENVS.join(" or ")} (default: the checkpoints', or else ${TOURNAMENT_ENVS[0]})`);
addOptionFlags(addModuleFlag(command), TOURNAMENT_ENVS[0], [...SHARED_OPTIONS, "maxMinutes", "stepLoops"]);

export const tournamentCommand = command.action(async (names: string[], flags: Flags) => {
  const { games, seed, picture, workers = availableParallelism() } = flags;
  checkWorkers(workers);
  if (names.length > MAX_AGENTS) throw new InputError(`A tournament has at most ${MAX_AGENTS} agents`);
  if (games % 2 !== 0)
    throw new InputError(`Each seed is played from both seats, so --games must be even, not ${games}`);
  if (picture !== undefined && extname(picture).toLowerCase() !== ".svg")
    throw new InputError(`The picture is SVG, so its name must end in .svg, unlike ${picture}`);
  if (picture) writing(picture, () => accessSync(dirname(picture), files.W_OK));
  const tournament = tournamentOf(names, flags.env, givenEnvOptions(flags));
  // It refuses a checkpoint that cannot play, before any thread starts.
  new Referee(tournament);

  const stop = stopOnSignals();
  const bar = gamesBar((games * names.length * (names.length - 1)) / 2);
  const run = { seeds: games / 2, firstSeed: BigInt(seed), workers, signal: stop, onGame: () => bar.increment() };
  const results = await playRoundRobin(tournament, run).finally(() => bar.stop());
  if (stop.aborted) console.error("Interrupted. These are the results so far.");

  const { env } = tournament;
  const standings = standingsOf(names, results);
  const played = standings.reduce((sum, each) => sum + each.games, 0) / 2;
  const title = `${env}: ${played} games, from seed ${seed}`;
  printResult(flags.json ? JSON.stringify({ env, seed, games: played, standings }) : `${title}\n${tableOf(standings)}`);
  if (picture) writing(picture, () => writeAtomically(picture, [pictureOf(title, standings)]));
});

function writing(path: string, write: () => void): void {
  try {
    write();
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${(error as Error).message}`);
  }
}

function tableOf(standings: readonly Standing[]): string {
  return alignColumns([
    ["", "agent", "rating", "95% interval", "wins", "losses", "draws", ...standings.map((_, i) => `vs ${i + 1}`)],
    ...standings.map((each, i) => [
      ...[i + 1, each.name, each.rating, each.interval.join(" to "), each.wins, each.losses, each.draws].map(String),
      ...percentagesOf(each, standings).map((percentage) => (percentage === undefined ? "-" : `${percentage}%`)),
    ]),
  ]);
}
