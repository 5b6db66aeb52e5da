/** What sits behind the API: a melee game, or anything else that is played in a `Game`. */
import type { RaceName } from "../../../src/catalog/races.js";
import type { UnitType } from "../../../src/catalog/units.js";
import type { Game } from "../../../src/game/index.js";
import type { Api } from "../protocol/messages.js";

export interface PlayerSettings {
  readonly name: string;
  /** A random race is drawn already. */
  readonly race: RaceName;
  readonly raceRequested: Api.Race;
  /** Without it, a client plays. */
  readonly computer?: { readonly difficulty: Api.Difficulty; readonly build: Api.AIBuild };
}

export interface GameSettings {
  /** One or two. The first is the engine's player 0 and the API's player 1. */
  readonly players: readonly PlayerSettings[];
  readonly seed: string;
  readonly fog: boolean;
}

/** A type of player 1's under an id that the map has invented. */
export interface CustomType {
  readonly id: number;
  readonly name: string;
  readonly type: UnitType;
}

/** One run of a map. It ends when the game's `outcome` says so. Once started, it acts by intents and scene commands. */
export interface Scenario {
  readonly game: Game;
  /** Plays up to this loop, with whatever the map's script and the computer do on the way. */
  playTo(loop: number): void;
  /** They end `data.units`, name player 1's units of these types, and may be created by `debug`. */
  readonly customTypes?: readonly CustomType[];
  /** Chat that each client gets with its first observation. */
  readonly notice?: string;
}

export interface ApiMap {
  readonly name: string;
  /** A byte for each cell. By default they follow from the map's levels. */
  readonly heights?: Uint8Array;
  /** By default all but the outermost cells. */
  readonly playable?: readonly [left: number, bottom: number, right: number, top: number];
  /** Called when the last client joins, and for each restart. An `InputError` goes to the clients. */
  start(settings: GameSettings): Scenario;
}

export interface MapLibrary {
  /** `path` is as the client wrote it, and may be empty. An `InputError` becomes `InvalidMapPath`. */
  open(path: string, data?: Uint8Array): ApiMap;
  /** For `available_maps`. */
  list(): string[];
}
