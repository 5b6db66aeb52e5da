import { Command, InvalidArgumentError, Option } from "commander";
import { chooseAgent } from "../../agents/choice.js";
import { type GameResult, playGame } from "../../agents/sc2/play.js";
import { seatOf } from "../../agents/sc2/seat.js";
import { scoreOf } from "../../agents/scores.js";
import { writeAtomically } from "../../envs/files/atomic-write.js";
import { type Connection, connect } from "../../envs/sc2/client/connection.js";
import { type ComputerGame, createGame } from "../../envs/sc2/client/lobby.js";
import { Api } from "../../envs/sc2/protocol/messages.js";
import { InputError } from "../../src/core/errors.js";
import { LOOPS_PER_SECOND } from "../../src/core/fixed.js";
import type { MapDocument } from "../../src/maps/map-file.js";
import { addModuleFlag, parseCount, parseSeconds, parseWhole } from "../flags.js";
import { printResult } from "../program.js";

interface Flags extends ComputerGame {
  agent: string;
  address: string;
  env?: string;
  race?: string;
  games: number;
  maxMinutes: number;
  startPort?: number;
  saveMap?: string;
  json?: boolean;
}

const RACES = ["protoss", "terran", "zerg"];
const CREATION_FLAGS = ["map", "level", "enemyRace", "games"];
const SEEDS = 2 ** 32;

function upTo(most: number, parse = parseCount): (text: string) => number {
  return (text) => {
    if (parse(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected at most ${most}.`);
  };
}

const command = new Command("play")
  .description("let the expert or a checkpoint play through the game's API")
  .requiredOption("--address <url>", "where the game listens, such as ws://127.0.0.1:5000")
  .option("--agent <expert|CHECKPOINT>", "who plays", "expert")
  .option("--env <id>", "the expert's environment, Melee-v0 or by default Melee-v1")
  .addOption(new Option("--race <name>", "the expert's race; by default protoss").choices(RACES))
  .option("--seed <integer>", "the first game's seed; each next game adds 1", upTo(SEEDS - 1, parseWhole), 1)
  .option("--max-minutes <number>", "game minutes after which it leaves, and counts a draw", parseSeconds, 30)
  .option("--realtime", "the game runs by itself, and is not stepped", false)
  .option("--start-port <port>", "for a game of two clients: the StartPort that the other has", upTo(65_530))
  .option("--save-map <file>", "save the first game's map as a map file")
  .option("--json", "print the result as one JSON object")
  .optionsGroup("If no game waits to be joined, it creates one against the computer:")
  .option("--map <name>", "one of the game's maps", "AcropolisLE")
  .option("--level <level>", "the computer's difficulty, from 1 to 10", upTo(10), 1)
  .addOption(new Option("--enemy-race <name>", "its race").choices([...RACES, "random"]).default("terran"))
  .option("--games <count>", "how many games to play", parseCount, 1)
  .optionsGroup("Options:");

/** Whether a game has been created, and waits for its player. */
async function hasWaitingGame(connection: Connection, { startPort }: Flags): Promise<boolean> {
  await connection.ask("ping", {});
  // The second of two clients joins from a process in which no game was created.
  if (connection.status !== Api.Status.init_game && startPort === undefined) return false;
  const given = command.options.find((option) => {
    const name = option.attributeName();
    return CREATION_FLAGS.includes(name) && command.getOptionValueSource(name) !== "default";
  });
  if (given) throw new InputError(`A game is waiting to be joined, so ${given.long} cannot apply.`);
  return true;
}

function writeMap(path: string, document: MapDocument): void {
  try {
    writeAtomically(path, [`${JSON.stringify(document)}\n`]);
  } catch (error) {
    throw new InputError(`${path} cannot be written: ${(error as Error).message}`);
  }
}

function describe({ outcome, loop, map, actions, refused }: GameResult): string {
  const refusals = Object.values(refused).reduce((sum, count) => sum + count, 0);
  return `${outcome} on ${map} at loop ${loop}; the game refused ${refusals} of ${actions} actions`;
}

export const playCommand = addModuleFlag(command).action(async (flags: Flags) => {
  const agent = seatOf(chooseAgent(flags.agent), flags);
  const { realtime, startPort, saveMap } = flags;
  const maxLoops = Math.round(flags.maxMinutes * 60 * LOOPS_PER_SECOND);
  const results: GameResult[] = [];
  const onMap = (document: MapDocument) => {
    if (saveMap && results.length === 0) writeMap(saveMap, document);
  };
  const connection = await connect(flags.address);
  try {
    const isWaiting = await hasWaitingGame(connection, flags);
    while (results.length < flags.games) {
      const seed = (flags.seed + results.length) % SEEDS;
      if (!isWaiting) await createGame(connection, { ...flags, seed });
      const result = await playGame(connection, agent, { seed: String(seed), maxLoops, realtime, startPort, onMap });
      results.push(result);
      if (!flags.json) printResult(describe(result));
    }
  } finally {
    connection.close();
  }
  const score = scoreOf(results.map(({ outcome }) => ({ outcome })));
  if (flags.json) printResult(JSON.stringify({ agent: flags.agent, ...score, results }));
  else if (score.games > 1) printResult(`${score.wins} won, ${score.losses} lost, ${score.draws} drawn`);
});
