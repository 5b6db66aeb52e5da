/** Creating and joining a game through the API. */
import type { RaceName } from "../../../src/catalog/races.js";
import { InputError } from "../../../src/core/errors.js";
import { Api } from "../protocol/messages.js";
import { API_RACES } from "../raw/ids.js";
import type { Connection } from "./connection.js";
import type { Opening } from "./map-document.js";

const RACE_CHOICES = { ...API_RACES, random: Api.Race.Random };
const MAP_SUFFIX = ".SC2Map";
const PLAYER_NAME = "pylon-gym";

export interface ComputerGame {
  /** A map of the game's own, by its name or its path. */
  readonly map: string;
  /** The game's difficulty, from 1 to 10. */
  readonly level: number;
  readonly enemyRace: keyof typeof RACE_CHOICES;
  readonly seed: number;
  readonly realtime: boolean;
}

function checkAnswer(what: string, errors: Readonly<Record<string, number>>, error: number, details: string): void {
  if (error === 0) return;
  const name = Object.keys(errors).find((each) => errors[each] === error) ?? error;
  throw new InputError(`The game could not be ${what} (${name}). ${details}`.trim());
}

export async function createGame(connection: Connection, game: ComputerGame): Promise<void> {
  const { error, error_details } = await connection.ask("create_game", {
    local_map: { map_path: game.map.endsWith(MAP_SUFFIX) ? game.map : game.map + MAP_SUFFIX },
    player_setup: [
      { type: Api.PlayerType.Participant },
      { type: Api.PlayerType.Computer, race: RACE_CHOICES[game.enemyRace], difficulty: game.level as Api.Difficulty },
    ],
    random_seed: game.seed,
    realtime: game.realtime,
  });
  checkAnswer("created", Api.ResponseCreateGameError, error, error_details);
}

export interface Seating extends Opening {
  readonly playerId: number;
  /** Undefined if it is random. */
  readonly enemyRace: RaceName | undefined;
}

/** In a game of two clients, both name the ports that follow `startPort`, as ladder bots do. */
export async function joinGame(connection: Connection, race: RaceName, startPort?: number): Promise<Seating> {
  const portsAt = (offset: number) => ({
    game_port: (startPort ?? 0) + offset,
    base_port: (startPort ?? 0) + offset + 1,
  });
  const {
    player_id: playerId,
    error,
    error_details,
  } = await connection.ask("join_game", {
    race: API_RACES[race],
    player_name: PLAYER_NAME,
    options: { raw: true, score: true },
    ...(startPort !== undefined && { server_ports: portsAt(2), client_ports: [portsAt(4)] }),
  });
  checkAnswer("joined", Api.ResponseJoinGameError, error, error_details);
  const data = await connection.ask("data", { unit_type_id: true });
  const info = await connection.ask("game_info", {});
  const { observation } = await connection.ask("observation", {});
  if (!observation) throw new InputError("The game sent an empty observation.");
  const enemy = info.player_info.find(
    ({ player_id, type }) => player_id !== playerId && type !== Api.PlayerType.Observer,
  );
  const enemyRace = (["protoss", "terran", "zerg"] as const).find((name) => API_RACES[name] === enemy?.race_requested);
  return { info, data, observation, playerId, enemyRace };
}
