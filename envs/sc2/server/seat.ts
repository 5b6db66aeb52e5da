/** One client's side of a running game: what it is shown, and what it asks for. */
import { InputError } from "../../../src/core/errors.js";
import { type CheckResult, decide, enemyOf, type Game, Outcome, sightImages, winOf } from "../../../src/game/index.js";
import { possibleStarts } from "../../../src/maps/game-map.js";
import { Api, type Draft } from "../protocol/messages.js";
import { type BuildOrder, errorsAmong } from "../raw/action-errors.js";
import { commandUnits, toggleAutocast } from "../raw/actions.js";
import { AlertWatch } from "../raw/alerts.js";
import { changeGameState, createUnits, killUnits, setUnitValue } from "../raw/debug.js";
import type { FollowUps } from "../raw/follow-ups.js";
import { imageOf, PathingGrid } from "../raw/grids.js";
import { API_RACES } from "../raw/ids.js";
import { PathFinder } from "../raw/paths.js";
import type { Questioner } from "../raw/queries.js";
import { showWorkerRallies } from "../raw/rally.js";
import { collectRawData, deadAmong, upgradeIdsOf } from "../raw/raw-data.js";
import { actionResult } from "../raw/results.js";
import { playerCommon, type ScoreHistory, scoreOf, startScore, takeStock } from "../raw/score.js";
import { dropMiningDetours } from "../raw/speed-mining.js";
import { Viewpoint } from "../raw/viewpoint.js";
import type { CustomType, PlayerSettings } from "./scenario.js";

const MODS = ["Core", "Liberty", "Swarm", "Void", "VoidMulti"].map((name) => `Mods/${name}.SC2Mod`);
/** Of the actions, of their errors and of the chat that wait for an observation. */
const MOST_WAITING = 4096;
const LONGEST_CHAT = 1024;

/** What the seats of a game share. */
export interface Table {
  readonly g: Game;
  readonly players: readonly PlayerSettings[];
  readonly map: { readonly name: string; readonly path: string; readonly playable: readonly number[] };
  readonly heights: Uint8Array;
  readonly placement: Uint8Array;
  readonly customTypes: readonly CustomType[];
  readonly firstPlayersTypeIds: readonly number[];
  readonly seats: readonly Seat[];
  readonly followUps: FollowUps;
}

function addWaiting<Item>(list: Item[], item: Item): void {
  if (list.length < MOST_WAITING) list.push(item);
}

export class Seat implements Questioner {
  readonly g: Game;
  readonly paths: PathFinder;
  pathing: PathingGrid;
  score: ScoreHistory;
  controlsEnemy = false;
  private camera: Draft<Api.Point>;
  private actions: Draft<Api.Action>[] = [];
  private errors: Draft<Api.ActionError>[] = [];
  private alerts: AlertWatch;
  private chat: Draft<Api.ChatReceived>[] = [];
  private watched: readonly number[] = [];

  constructor(
    private readonly table: Table,
    readonly player: number,
    private readonly options: Api.InterfaceOptions,
  ) {
    const { g } = table;
    const home = g.setup.map.bases[g.setup.map.starts[player]];
    this.g = g;
    this.paths = new PathFinder(g.width);
    this.pathing = new PathingGrid(g, player);
    this.score = startScore(g, player);
    this.alerts = new AlertWatch(g, player);
    this.camera = { x: home?.x ?? g.width / 2, y: home?.y ?? g.height / 2 };
  }

  get followUps(): FollowUps {
    return this.table.followUps;
  }

  /** Call when the game has gone back to an earlier state. */
  rewind(score: ScoreHistory): void {
    this.score = score;
    this.pathing = new PathingGrid(this.g, this.player);
    this.alerts = new AlertWatch(this.g, this.player);
    this.watched = [];
    this.errors = [];
  }

  /** Call after a few loops have been played, with the orders that stood before them. */
  noteFailures(orders: readonly BuildOrder[]): void {
    for (const error of errorsAmong(this.g, orders)) addWaiting(this.errors, error);
  }

  hear(player: number, message: string): void {
    addWaiting(this.chat, { player_id: player + 1, message: message.slice(0, LONGEST_CHAT) });
  }

  gameInfo(): Draft<Api.ResponseGameInfo> {
    const { g, player, options } = this;
    const { players, map, heights, placement } = this.table;
    const { bases, starts } = g.setup.map;
    const [left, bottom, right, top] = map.playable;
    const others = possibleStarts(g.setup.map).filter((base) => base !== starts[player]);
    return {
      ...{ map_name: map.name, local_map_path: map.path, mod_names: MODS, options },
      player_info: players.map(({ name, race, raceRequested, computer }, i) => ({
        player_id: i + 1,
        player_name: name,
        type: computer ? Api.PlayerType.Computer : Api.PlayerType.Participant,
        race_requested: raceRequested,
        race_actual: i === player ? API_RACES[race] : undefined,
        difficulty: computer?.difficulty,
        ai_build: computer?.build,
      })),
      start_raw: {
        map_size: { x: g.width, y: g.height },
        pathing_grid: imageOf(g, 1, this.pathing.refresh().bits),
        terrain_height: imageOf(g, 8, heights),
        placement_grid: imageOf(g, 1, placement),
        playable_area: { p0: { x: left, y: bottom }, p1: { x: right, y: top } },
        start_locations: others.map((base) => ({ x: bases[base].x, y: bases[base].y })),
      },
    };
  }

  /** Each action, error, alert, death and line of chat is in one observation only. */
  observe(seesAll: boolean): Draft<Api.ResponseObservation> {
    const { g, player, options, table, actions, errors, chat } = this;
    const { visibility, creep } = sightImages(g, player);
    if (seesAll) visibility.fill(2);
    const view = new Viewpoint(g, player, options, visibility, table.heights, table.firstPlayersTypeIds, seesAll);
    const { units, effects, radar, powerSources, watched } = collectRawData(view);
    const dead_units = deadAmong(g, this.watched);
    const stock = takeStock(g, player);
    const upgrade_ids = upgradeIdsOf(g, player);
    showWorkerRallies(units, table.followUps.workerRallies);
    [this.actions, this.errors, this.chat, this.watched] = [[], [], [], watched];
    return {
      actions,
      action_errors: errors,
      chat,
      observation: {
        game_loop: g.loop,
        player_common: playerCommon(g, player, stock),
        alerts: this.alerts.look(upgrade_ids.length),
        score: options.score ? scoreOf(g, player, stock, this.score) : undefined,
        raw_data: {
          units,
          effects,
          radar,
          event: dead_units.length > 0 ? { dead_units } : undefined,
          player: { power_sources: powerSources, camera: this.camera, upgrade_ids },
          map_state: { visibility: imageOf(g, 8, visibility), creep: imageOf(g, 1, creep) },
        },
      },
    };
  }

  actAll(actions: readonly Api.Action[]): Api.ActionResult[] {
    dropMiningDetours(this.g, this.player, actions);
    return actions.map((action) => this.act(action));
  }

  private act({
    action_raw: raw,
    action_chat,
    action_feature_layer,
    action_render,
    action_ui,
  }: Api.Action): Api.ActionResult {
    if (action_feature_layer || action_render || action_ui) return Api.ActionResult.NotSupported;
    if (action_chat) {
      const isPrivate = action_chat.channel === Api.ActionChatChannel.Team;
      for (const seat of isPrivate ? [this] : this.table.seats) seat.hear(this.player, action_chat.message);
    }
    const game_loop = this.g.loop;
    if (raw?.action === "unit_command" && raw.unit_command) {
      const { target, target_unit_tag, ...rest } = raw.unit_command;
      const unit_command = target === "target_unit_tag" ? { ...rest, target_unit_tag } : rest;
      return this.report(commandUnits(this, raw.unit_command), { action_raw: { unit_command }, game_loop });
    }
    if (raw?.toggle_autocast)
      return this.report(toggleAutocast(this, raw.toggle_autocast), { action_raw: raw, game_loop });
    this.camera = raw?.camera_move?.center_world_space ?? this.camera;
    return Api.ActionResult.Success;
  }

  private report(refusal: CheckResult, action: Draft<Api.Action>): Api.ActionResult {
    if (!refusal) addWaiting(this.actions, action);
    return actionResult(refusal);
  }

  /** Drawings are accepted, and not shown. */
  debug(command: Api.DebugCommand): void {
    const { g, player } = this;
    if (g.outcome !== Outcome.Playing) return;
    if (command.create_unit) createUnits(g, command.create_unit, this.table.customTypes);
    else if (command.kill_unit) killUnits(g, command.kill_unit);
    else if (command.unit_value) setUnitValue(g, command.unit_value);
    else if (command.score) this.score.fixed = command.score.score;
    else if (command.test_process)
      throw new InputError("test_process is not supported: the game does not hang or crash on request.");
    else if (command.end_game) {
      const wins = command.end_game.end_result === Api.DebugEndGameEndResult.DeclareVictory;
      decide(g, winOf(wins ? player : enemyOf(player)));
    } else if (command.game_state === Api.DebugGameState.control_enemy) this.controlsEnemy = !this.controlsEnemy;
    else if (command.command === "game_state") {
      const [minerals, gas] = changeGameState(g, player, command.game_state);
      this.score.given[0] += minerals;
      this.score.given[1] += gas;
    }
  }
}
