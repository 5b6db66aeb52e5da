/** What one process of the game is to its client: a status, and an answer to each request. */
import { InputError } from "../../../src/core/errors.js";
import { Api, type Draft, decodeRequest, encodeResponse } from "../protocol/messages.js";
import { gameData } from "../raw/data.js";
import { GAME_VERSION } from "../raw/ids.js";
import { answerQuery } from "../raw/queries.js";
import { HostedGame, problemWithPlayers } from "./hosted-game.js";
import { LAST_LOOP } from "./melee.js";
import type { RunningGame } from "./running-game.js";
import type { MapLibrary } from "./scenario.js";
import type { Seat } from "./seat.js";
import type { Handler } from "./socket.js";

const { Status } = Api;
const CreateError = Api.ResponseCreateGameError;
const JoinError = Api.ResponseJoinGameError;

/** Clients look for these very words. */
const GAME_HAS_ENDED = "Game has already ended";
const NO_REPLAYS = "pylon-gym cannot play or read the game's replays.";
const MOST_SAVED_MAPS = 16;

type Response = Draft<Api.Response>;

function unsupportedOption({ raw, feature_layer, render, raw_crop_to_playable_area }: Api.InterfaceOptions) {
  if (feature_layer) return "Feature layers are not supported. Ask for the raw interface alone.";
  if (render) return "RGB rendering is not supported. Ask for the raw interface alone.";
  if (raw_crop_to_playable_area) return "raw_crop_to_playable_area is not supported.";
  return raw ? undefined : "Only the raw interface is supported, and options.raw is not set.";
}

export class Session implements Handler {
  hasQuit = false;
  /** It is set from the moment that this client asks to join. */
  private player: number | undefined;
  private connection = 0;
  /** What `save_map` sent. It is never written to a file. */
  private readonly savedMaps = new Map<string, Uint8Array>();

  /** With a `game`, the client begins with `join_game`. It takes the participant's place `seat`, or else the first free one. */
  constructor(
    private readonly maps: MapLibrary,
    public game?: HostedGame,
    private seat?: number,
  ) {}

  get status(): Api.Status {
    if (this.hasQuit) return Status.quit;
    if (!this.game) return Status.launched;
    if (this.player === undefined || !this.game.running) return Status.init_game;
    return this.game.running.isOver ? Status.ended : Status.in_game;
  }

  async handle(bytes: Uint8Array): Promise<Uint8Array> {
    try {
      return encodeResponse(await this.answer(decodeRequest(bytes)));
    } catch (error) {
      return encodeResponse({ error: [(error as Error).message], status: this.status });
    }
  }

  async answer(request: Api.Request): Promise<Response> {
    let response: Response;
    try {
      this.game?.catchUp();
      response = await this.dispatch(request);
    } catch (error) {
      if (!(error instanceof InputError)) console.error(error);
      response = { error: [error instanceof InputError ? error.message : `A fault in pylon-gym: ${error}`] };
    }
    this.game?.wake();
    response.id = request.id;
    response.status = this.status;
    return response;
  }

  /** A lone client may come back to its game, but another one must not be kept waiting. */
  disconnect(): void {
    this.connection++;
    if (this.player !== undefined && (this.game?.clientCount ?? 0) > 1) {
      this.game?.leave(this.player);
      if (this.game?.running) this.game = undefined;
      this.player = undefined;
    }
  }

  private dispatch(request: Api.Request): Response | Promise<Response> {
    switch (request.request) {
      case "ping":
        return { ping: GAME_VERSION };
      case "quit":
        this.leave();
        this.hasQuit = true;
        return { quit: {} };
      case "available_maps":
        return { available_maps: { local_map_paths: this.maps.list() } };
      case "save_map":
        return { save_map: this.saveMap(request.save_map as Api.RequestSaveMap) };
      case "create_game":
        return { create_game: this.create(request.create_game as Api.RequestCreateGame) };
      case "join_game":
        return this.join(request.join_game as Api.RequestJoinGame).then((join_game) => ({ join_game }));
      case "start_replay":
        return { start_replay: { error: Api.ResponseStartReplayError.LaunchError, error_details: NO_REPLAYS } };
      case "replay_info":
        return { replay_info: { error: Api.ResponseReplayInfoError.ParsingError, error_details: NO_REPLAYS } };
      case "obs_action":
        throw new InputError("Observers are not supported.");
      case "map_command":
        return {
          map_command: { error: Api.ResponseMapCommandError.NoTriggerError, error_details: "No map has triggers." },
        };
      case undefined:
        throw new InputError("The request is empty, or of an unknown kind.");
    }
    const { game } = this;
    const seat = game?.running?.seats.find(({ player }) => player === this.player);
    if (!game?.running || !seat)
      throw new InputError(`A game has not been started yet, which ${request.request} needs.`);
    return this.dispatchInGame(request, game, game.running, seat);
  }

  private dispatchInGame(
    request: Api.Request,
    game: HostedGame,
    running: RunningGame,
    seat: Seat,
  ): Response | Promise<Response> {
    if (request.observation) return this.observe(request.observation, game, running, seat);
    if (request.game_info) return { game_info: seat.gameInfo() };
    if (request.data) return { data: gameData(request.data, running.customTypes) };
    if (request.save_replay) return { save_replay: { data: running.replay() } };
    if (request.leave_game) return this.leaveGame(game, running);
    if (request.restart_game || request.quick_load) return this.goBack(request, game, running);
    // In real time a game may end in the middle of a bot's step, and python-sc2 does not expect a query to fail.
    if (request.query) return { query: answerQuery(seat, request.query) };
    if (running.isOver) throw new InputError(GAME_HAS_ENDED);
    if (request.action) return { action: { result: seat.actAll(request.action.actions) } };
    if (request.step) return this.step(request.step.count || 1, game, running, seat);
    if (request.debug) {
      for (const command of request.debug.debug) seat.debug(command);
      return { debug: {} };
    }
    running.quickSave();
    return { quick_save: {} };
  }

  private async leaveGame(game: HostedGame, running: RunningGame): Promise<Response> {
    const givesUp = !running.isOver;
    this.leave();
    if (givesUp && game.clientCount > 1) await game.awaitLeaving();
    return { leave_game: {} };
  }

  private goBack(request: Api.Request, game: HostedGame, running: RunningGame): Response {
    if (game.clientCount > 1) throw new InputError(`${request.request} is only for a game with one client.`);
    if (request.restart_game) game.start();
    else running.quickLoad();
    game.resetClock();
    return request.restart_game ? { restart_game: {} } : { quick_load: {} };
  }

  private async observe(
    request: Api.RequestObservation,
    game: HostedGame,
    running: RunningGame,
    seat: Seat,
  ): Promise<Response> {
    const { connection } = this;
    if (game.isRealtime) await game.reach(seat.player, request.game_loop, () => connection !== this.connection);
    if (running.isOver && game.clientCount > 1) await game.awaitResults(seat.player);
    // One of two bots may not look through the fog merely by asking.
    const observation = seat.observe(request.disable_fog && game.clientCount === 1);
    observation.player_result = running.results();
    return { observation };
  }

  private async step(loops: number, game: HostedGame, running: RunningGame, seat: Seat): Promise<Response> {
    if (game.isRealtime) throw new InputError("A real-time game takes no step.");
    if (loops > LAST_LOOP) throw new InputError(`A step has at most ${LAST_LOOP} loops, and this one has ${loops}.`);
    await game.step(seat.player, loops);
    return { step: { simulation_loop: running.g.loop } };
  }

  private saveMap({ map_path, map_data }: Api.RequestSaveMap): Draft<Api.ResponseSaveMap> {
    if (!map_data?.length) return { error: Api.ResponseSaveMapError.InvalidMapData };
    this.savedMaps.delete(map_path);
    this.savedMaps.set(map_path, map_data);
    for (const path of [...this.savedMaps.keys()].slice(0, -MOST_SAVED_MAPS)) this.savedMaps.delete(path);
    return {};
  }

  private create(request: Api.RequestCreateGame): Draft<Api.ResponseCreateGame> {
    const { local_map, battlenet_map_name, player_setup } = request;
    const path = local_map?.map_path || battlenet_map_name;
    const data = local_map?.map_data?.length ? local_map.map_data : this.savedMaps.get(path);
    if (!path && !data) return { error: CreateError.MissingMap, error_details: "The request names no map." };
    if (player_setup.length === 0)
      return { error: CreateError.MissingPlayerSetup, error_details: "The request has no players." };
    const problem = problemWithPlayers(player_setup);
    if (problem) return { error: CreateError.InvalidPlayerSetup, error_details: problem };
    try {
      const game = new HostedGame(this.maps.open(path, data), request);
      this.leave();
      this.game = game;
      this.seat = 0;
      return {};
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return {
        error: local_map ? CreateError.InvalidMapPath : CreateError.InvalidMapName,
        error_details: error.message,
      };
    }
  }

  private async join(request: Api.RequestJoinGame): Promise<Draft<Api.ResponseJoinGame>> {
    const { game } = this;
    const { participation, race, options, player_name } = request;
    const failure = (error: Api.ResponseJoinGameError, error_details: string) => ({ error, error_details });
    if (!game) throw new InputError("There is no game to join. Send create_game first.");
    if (this.player !== undefined) throw new InputError("This client is in the game already.");
    if (participation === "observed_player_id")
      return failure(JoinError.FeatureUnsupported, "Observers are not supported.");
    if (!participation || race > Api.Race.Random)
      return failure(JoinError.MissingParticipation, "The request names no race.");
    if (!options) return failure(JoinError.MissingOptions, "The request has no interface options.");
    const unsupported = unsupportedOption(options);
    if (unsupported) return failure(JoinError.FeatureUnsupported, unsupported);
    const places = this.seat === undefined ? game.clientPlayers : game.clientPlayers.slice(this.seat, this.seat + 1);
    const player = places.find((each) => !game.isTaken(each));
    if (player === undefined) return failure(JoinError.GameFull, "The game has no free place.");
    this.player = player;
    try {
      await game.join(player, race, player_name, options);
      return { player_id: player + 1 };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return failure(JoinError.CannotOpenMap, error.message);
    }
  }

  private leave(): void {
    if (this.player !== undefined) this.game?.leave(this.player);
    this.game = this.player = undefined;
  }
}
