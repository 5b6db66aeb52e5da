import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Command, InvalidArgumentError, Option } from "commander";
import { writeAtomically } from "../../envs/files/atomic-write.js";
import { host } from "../../envs/sc2/launch/host.js";
import { install } from "../../envs/sc2/launch/install.js";
import { isMapFile } from "../../envs/sc2/maps/files.js";
import { mapLibrary, mapOfFile } from "../../envs/sc2/maps/library.js";
import { Api } from "../../envs/sc2/protocol/messages.js";
import { API_RACES } from "../../envs/sc2/raw/ids.js";
import { LEVEL_COUNT } from "../../src/bots/enemy/levels.js";
import type { RaceName } from "../../src/catalog/races.js";
import { InputError } from "../../src/core/errors.js";
import { printResult } from "../program.js";
import { playCommand } from "./sc2-play.js";

/** This file runs as dist/cli.js. */
const LAUNCHED = join(dirname(fileURLToPath(import.meta.url)), "sc2.js");
const DEFAULT_LEVEL = 3;

interface HostFlags {
  port: number;
  opponentPort?: number;
  map: string;
  maps?: string;
  level: Api.Difficulty;
  enemyRace: RaceName | "random";
  seed?: number;
  realtime?: boolean;
  record?: string;
  json?: boolean;
}

function between(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

const parsePort = between(0, 65_535);

const installCommand = new Command("install")
  .description("write a folder that python-sc2, PySC2 and SMAC take for the game, as SC2PATH")
  .argument("<folder>", "a new or empty folder, or an earlier install of pylon-gym's")
  .option("--maps <folder>", "map files to offer by their names")
  .option("--json", "print the result as one JSON object")
  .action((folder: string, { maps, json }: { maps?: string; json?: boolean }) => {
    const done = install(folder, { command: [process.execPath, LAUNCHED], maps });
    const text = `Installed, with ${done.maps.length} map files. Clients find it by:\nexport SC2PATH=${done.quotedPath}`;
    printResult(json ? JSON.stringify({ path: done.path, maps: done.maps }) : text);
  });

async function hostGame(flags: HostFlags): Promise<void> {
  const { port, opponentPort, enemyRace, json } = flags;
  const map = isMapFile(flags.map) ? mapOfFile(flags.map) : mapLibrary(flags.maps, console.error).open(flags.map);
  const bot = { type: Api.PlayerType.Participant };
  const race = enemyRace === "random" ? Api.Race.Random : API_RACES[enemyRace];
  const computer = { type: Api.PlayerType.Computer, race, difficulty: flags.level };
  const player_setup = [bot, opponentPort === undefined ? computer : bot];
  const { game, ports, close } = await host(
    map,
    { player_setup, random_seed: flags.seed, realtime: flags.realtime },
    opponentPort === undefined ? [port] : [port, opponentPort],
  );
  const invitations = ports.map((each) => `Waiting for a bot with --LadderServer 127.0.0.1 --GamePort ${each}`);
  printResult(json ? JSON.stringify({ map: map.name, ports }) : invitations.join("\n"));

  const results = (await game.ended).map(({ result = Api.Result.Undecided }) => RESULTS[result]);
  const loops = game.running?.g.loop;
  const recording = flags.record === undefined ? undefined : { path: flags.record, bytes: game.replay() };
  printResult(json ? JSON.stringify({ results, loops }) : `After ${loops} loops: ${results.join(", ")}`);
  await close();
  try {
    if (recording) writeAtomically(recording.path, [recording.bytes]);
  } catch (error) {
    throw new InputError(`Cannot write ${flags.record}: ${(error as Error).message}`);
  }
}

const RESULTS = {
  [Api.Result.Victory]: "victory",
  [Api.Result.Defeat]: "defeat",
  [Api.Result.Tie]: "tie",
  [Api.Result.Undecided]: "undecided",
};

const hostCommand = new Command("host")
  .description("open one game for a ladder bot to join, or for two")
  .requiredOption("--port <port>", "the bot's GamePort on 127.0.0.1; 0 picks a free one", parsePort)
  .addOption(
    new Option("--opponent-port <port>", "a second bot's GamePort, in place of the computer")
      .argParser(parsePort)
      .conflicts(["level", "enemyRace"]),
  )
  .option("--map <name|FILE>", "a map file, or a name, which gives a generated map unless --maps has it", "Simple128")
  .option("--maps <folder>", "map files to look the name up in")
  .option("--level <number>", "the computer's level", between(1, LEVEL_COUNT), DEFAULT_LEVEL)
  .addOption(
    new Option("--enemy-race <name>", "the computer's race")
      .choices([...Object.keys(API_RACES), "random"])
      .default("random"),
  )
  .option("--seed <integer>", "the game's seed; by default a random one", between(1, 2 ** 32 - 1))
  .option("--realtime", "the game runs by itself, and the bots do not step it")
  .option("--record <file>", "save the game as a .pylon recording")
  .option("--json", "print the ports as one JSON object, and the results as another")
  .action(hostGame);

export const sc2Command = new Command("sc2")
  .description("stand in for the real game, behind its API")
  .addCommand(installCommand)
  .addCommand(hostCommand)
  .addCommand(playCommand);
