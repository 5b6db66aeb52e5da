/** A scenario from its start to its end, with a seat for each client. */
import { UNITS } from "../../../src/catalog/units.js";
import { InputError } from "../../../src/core/errors.js";
import {
  type Game,
  nextMultiple,
  Outcome,
  outcomeFor,
  restore,
  snapshot,
  UPDATE_LOOPS,
} from "../../../src/game/index.js";
import { heightsOf } from "../../../src/maps/heights.js";
import { Api, type Draft } from "../protocol/messages.js";
import { buildOrdersOf } from "../raw/action-errors.js";
import { type FollowUps, noFollowUps, runFollowUps } from "../raw/follow-ups.js";
import { placementBits } from "../raw/grids.js";
import { type ScoreHistory, sampleScore } from "../raw/score.js";
import { ReplayLog } from "./replay.js";
import type { ApiMap, CustomType, GameSettings, PlayerSettings, Scenario } from "./scenario.js";
import { Seat, type Table } from "./seat.js";

const RESULTS = {
  playing: Api.Result.Undecided,
  win: Api.Result.Victory,
  loss: Api.Result.Defeat,
  draw: Api.Result.Tie,
};

export class RunningGame implements Table {
  readonly g: Game;
  readonly players: readonly PlayerSettings[];
  readonly map: Table["map"];
  readonly heights: Uint8Array;
  readonly placement: Uint8Array;
  readonly customTypes: readonly CustomType[];
  readonly firstPlayersTypeIds: readonly number[];
  readonly seats: readonly Seat[];
  followUps = noFollowUps();
  private readonly scenario: Scenario;
  private readonly log: ReplayLog;
  private saved: { state: Uint8Array; followUps: FollowUps; scores: ScoreHistory[] } | undefined;

  /** `options` is by player, and has none for the computer. */
  constructor(
    map: ApiMap,
    path: string,
    private readonly settings: GameSettings,
    options: readonly (Api.InterfaceOptions | undefined)[],
  ) {
    this.scenario = map.start(settings);
    const { game: g, customTypes = [], notice } = this.scenario;
    this.g = g;
    this.players = settings.players;
    this.map = { name: map.name, path, playable: map.playable ?? [1, 1, g.width - 1, g.height - 1] };
    this.heights = map.heights ?? heightsOf(g.setup.map);
    this.placement = placementBits(g);
    this.customTypes = customTypes;
    this.firstPlayersTypeIds = UNITS.map((type) => customTypes.find((each) => each.type === type)?.id ?? type.gameId);
    this.seats = options.flatMap((each, player) => (each ? [new Seat(this, player, each)] : []));
    this.log = new ReplayLog(g);
    // As a line of its own, so that no bot takes it for its opponent's.
    if (notice) for (const seat of this.seats) seat.hear(seat.player, notice);
  }

  get isOver(): boolean {
    return this.g.outcome !== Outcome.Playing;
  }

  /** What is done between updates does not depend on how the clients cut their steps. */
  playTo(end: number): void {
    const { g, seats } = this;
    while (g.loop < end && !this.isOver) {
      const orders = seats.map(({ player }) => buildOrdersOf(g, player));
      this.scenario.playTo(Math.min(end, nextMultiple(g.loop, UPDATE_LOOPS)));
      for (const [i, seat] of seats.entries()) seat.noteFailures(orders[i]);
      if (g.loop % UPDATE_LOOPS !== 0) continue;
      runFollowUps(
        g,
        this.followUps,
        seats.map(({ player }) => player),
      );
      for (const { player, score } of seats) sampleScore(g, player, score);
    }
  }

  results(): Draft<Api.PlayerResult>[] {
    if (!this.isOver) return [];
    return this.players.map((_, player) => ({ player_id: player + 1, result: RESULTS[outcomeFor(this.g, player)] }));
  }

  quickSave(): void {
    const scores = this.seats.map(({ score }) => score);
    this.saved = { state: snapshot(this.g), ...structuredClone({ followUps: this.followUps, scores }) };
  }

  quickLoad(): void {
    if (!this.saved) throw new InputError("quick_load needs an earlier quick_save in this game.");
    const { state, followUps, scores } = structuredClone(this.saved);
    restore(this.g, state);
    this.followUps = followUps;
    for (const [i, seat] of this.seats.entries()) seat.rewind(scores[i]);
    this.log.restart();
  }

  replay(): Uint8Array {
    const names = [0, 1].map((player) => {
      const { name, computer } = this.players[player] ?? { name: "Nobody" };
      return name || (computer ? `EnemyAI level ${computer.difficulty}` : `Player ${player + 1}`);
    });
    return this.log.recording({ env: "sc2", options: {}, seed: this.settings.seed, agents: [], names });
  }
}
