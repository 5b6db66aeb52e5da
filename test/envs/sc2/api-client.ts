/** A client for tests, which talks to a session in bytes. */
import { expect } from "vitest";
import { Api, type Draft, decodeResponse, encodeRequest } from "../../../envs/sc2/protocol/messages.js";
import { meleeMap } from "../../../envs/sc2/server/melee.js";
import type { MapLibrary } from "../../../envs/sc2/server/scenario.js";
import { Session } from "../../../envs/sc2/server/session.js";
import type { UnitName } from "../../../src/catalog/ids.js";
import { RACES } from "../../../src/catalog/races.js";
import { WHOLE_ROSTER } from "../../../src/catalog/rosters.js";
import { RULE_SETS } from "../../../src/catalog/rules.js";
import { typeNamed } from "../../../src/catalog/units.js";
import { InputError } from "../../../src/core/errors.js";
import { runTo, startEmptyGame } from "../../../src/game/index.js";
import { Ground } from "../../../src/maps/game-map.js";

const SIDE = 64;

export const MAPS: MapLibrary = {
  list: () => ["Melee", "Field"],
  open(path) {
    if (path === "Melee") return meleeMap({ name: path, document: "small" });
    if (path !== "Field") throw new InputError(`There is no map ${path}.`);
    const isEdge = (at: number) => at === 0 || at === SIDE - 1;
    const ground = Uint8Array.from({ length: SIDE * SIDE }, (_, i) =>
      isEdge(i % SIDE) || isEdge(Math.floor(i / SIDE)) ? Ground.Blocked : Ground.Buildable,
    );
    const level = new Uint8Array(ground.length);
    const map = { name: path, width: SIDE, height: SIDE, ground, level, resources: [], bases: [], starts: [] };
    return {
      name: path,
      start({ players, seed, fog }) {
        const rest = { rules: RULE_SETS.ladder, roster: WHOLE_ROSTER, autoAttack: [true, true] };
        const races = players.map(({ race }) => RACES[race]);
        const game = startEmptyGame({ map, races, fog, defeat: "never", ...rest }, seed);
        return { game, playTo: (loop) => runTo(game, loop) };
      },
    };
  },
};

export const OPTIONS = { raw: true, score: true, show_cloaked: true, show_placeholders: true };
export const PARTICIPANT = { type: Api.PlayerType.Participant };
export const COMPUTER = { type: Api.PlayerType.Computer, race: Api.Race.Zerg, difficulty: Api.Difficulty.VeryEasy };

type Point = { x: number; y: number };

export function present<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("A field or a unit is missing");
  return value;
}

export class Client {
  constructor(readonly session = new Session(MAPS)) {}

  static async start(map_path = "Field", race: Api.Race = Api.Race.Terran, rest: Draft<Api.RequestCreateGame> = {}) {
    const client = new Client();
    await client.ask({
      create_game: { local_map: { map_path }, player_setup: [PARTICIPANT, COMPUTER], random_seed: 1, ...rest },
    });
    expect((await client.ask({ join_game: { race, options: OPTIONS } })).status).toBe(Api.Status.in_game);
    return client;
  }

  async send(request: Draft<Api.Request>): Promise<Api.Response> {
    return decodeResponse(await this.session.handle(encodeRequest(request)));
  }

  /** For a request that is no misuse. */
  async ask(request: Draft<Api.Request>): Promise<Api.Response> {
    const response = await this.send(request);
    expect(response.error).toEqual([]);
    return response;
  }

  async step(count: number): Promise<void> {
    await this.ask({ step: { count } });
  }

  async observe() {
    const response = present((await this.ask({ observation: {} })).observation);
    const observation = present(response.observation);
    return { ...response, ...observation, ...present(observation.raw_data) };
  }

  async units(name: UnitName | number): Promise<Api.Unit[]> {
    const id = typeof name === "number" ? name : typeNamed(name).gameId;
    return (await this.observe()).units.filter(({ unit_type }) => unit_type === id);
  }

  async unit(tag: number): Promise<Api.Unit> {
    return present((await this.observe()).units.find((unit) => unit.tag === tag));
  }

  async debug(...debug: Draft<Api.DebugCommand>[]): Promise<void> {
    await this.ask({ debug: { debug } });
  }

  async cheat(...names: (keyof typeof Api.DebugGameState)[]): Promise<void> {
    await this.debug(...names.map((name) => ({ game_state: Api.DebugGameState[name] })));
  }

  /** Returns the tag, or 0 if the client does not see it. */
  async create(name: UnitName, x: number, y: number, owner = 1): Promise<number> {
    const before = (await this.units(name)).map(({ tag }) => tag);
    await this.debug({ create_unit: { unit_type: typeNamed(name).gameId, owner, pos: { x, y }, quantity: 1 } });
    return (await this.units(name)).find(({ tag }) => !before.includes(tag))?.tag ?? 0;
  }

  /** Returns the result's name. */
  async order(ability_id: number, tags: number | number[], target?: Point | number, queue_command = false) {
    const aim = typeof target === "number" ? { target_unit_tag: target } : { target_world_space_pos: target };
    const unit_command = { ability_id, unit_tags: [tags].flat(), queue_command, ...aim };
    const { action } = await this.ask({ action: { actions: [{ action_raw: { unit_command } }] } });
    return resultName(present(action).result[0]);
  }

  async query(query: Draft<Api.RequestQuery>): Promise<Api.ResponseQuery> {
    return present((await this.ask({ query })).query);
  }

  async abilities(unit_tag: number, ignore_resource_requirements = false): Promise<number[]> {
    const { abilities } = await this.query({ abilities: [{ unit_tag }], ignore_resource_requirements });
    return abilities[0].abilities.map(({ ability_id }) => ability_id);
  }

  /** Each as its ability and its target. */
  async orders(tag: number) {
    return (await this.unit(tag)).orders.map(({ ability_id, target_unit_tag, target_world_space_pos: pos }) =>
      pos ? [ability_id, pos.x, pos.y] : target_unit_tag ? [ability_id, target_unit_tag] : [ability_id],
    );
  }
}

export function resultName(result: number): string | undefined {
  return Object.entries(Api.ActionResult).find(([, value]) => value === result)?.[0];
}

export function bitAt({ data, size }: Api.ImageData, x: number, y: number): number {
  const cell = Math.floor(y) * present(size).x + Math.floor(x);
  return (present(data)[cell >> 3] >> (7 - (cell & 7))) & 1;
}
