/** What the Melee and Economy environments share: a match on a full map, with one or two seats driven from outside. */

import { z } from "zod";
import type { Commander } from "../../src/bots/commander/commander.js";
import { CUSTOM } from "../../src/bots/enemy/config.js";
import { Match, matchSchema } from "../../src/bots/match.js";
import { raceSchema, type Version } from "../../src/bots/version.js";
import type { RaceName } from "../../src/catalog/races.js";
import { LOOPS_PER_SECOND } from "../../src/core/fixed.js";
import { RandomStream } from "../../src/core/random.js";
import { fingerprint } from "../../src/game/index.js";
import type { EpisodeMetadata } from "../../src/recording/recorder.js";
import { GameTask } from "../core/game-task.js";
import { type InfoField, joinSpaces, maskSize, type ObservationArray, type Spaces } from "../core/spaces.js";
import type { Settings, Task } from "../core/task.js";
import { definitionOf, namesOf } from "../modules/registry.js";
import { ModuleScenario } from "../modules/scenario.js";
import type { Knowledge } from "./encoders/encoder.js";
import type { MatchLayout } from "./layout.js";
import { type Player, playerOptions } from "./player.js";

export function matchOptions(layout: MatchLayout, maxMinutes: number) {
  return {
    race: raceSchema(layout.version).default("protoss").describe("The agent's race"),
    ...matchSchema.shape,
    scenario: z.enum(namesOf("scenarios")).default("standard").describe("The usual start and end, or a module's"),
    stepLoops: z.int().min(1).max(2240).default(16).describe("Game loops in a step"),
    maxMinutes: z
      .number()
      .positive()
      .max(600)
      .default(maxMinutes)
      .describe("Game minutes after which a game is truncated"),
    ...playerOptions(layout),
  };
}

type MatchTaskOptions = z.output<z.ZodObject<ReturnType<typeof matchOptions>>>;

export const mapChange = matchSchema.shape.map.unwrap().nullish();

/** All that is needed to restart an episode. */
export interface Start {
  seed: string;
  settings: Settings;
  hasCustomOpponent: boolean;
}

/** What a snapshot needs beside the game's state. */
interface Episode {
  start: Start;
  /** These two are by seated player. */
  maskedActions: number[];
  knowledge: Knowledge[];
}

export abstract class MatchTask<Options extends MatchTaskOptions> extends GameTask<Episode> implements Task {
  readonly spaces: Spaces;
  readonly rewards: Float64Array | undefined;
  private match!: Match;
  private start: Start | undefined;
  private mapName = "";
  private knownFingerprint: string | undefined;
  private readonly scenario: ModuleScenario | undefined;
  /** Where each player's part of an action, a mask, the info and the list of arrays starts. */
  private readonly offsets: readonly { action: number; mask: number; info: number; array: number }[];

  /** `ownInfo` follows the players' fields, and a subclass writes it. */
  constructor(
    protected readonly id: string,
    protected readonly layout: MatchLayout,
    protected readonly options: Options,
    readonly players: readonly Player[],
    ownInfo: readonly InfoField[] = [],
  ) {
    super(options.stepLoops, Math.max(1, Math.round(options.maxMinutes * 60 * LOOPS_PER_SECOND)));
    const [{ spaces: first }] = players;
    const isShared = players.length > 1;
    this.spaces = isShared
      ? joinSpaces(players.map(({ spaces }, i) => ({ name: `player_${i}`, ...spaces })))
      : { ...first, info: [...first.info, ...ownInfo] };
    this.rewards = isShared ? new Float64Array(players.length) : undefined;
    this.offsets = players.map((_, i) => ({
      action: i * first.action.sizes.length,
      mask: i * maskSize(first.action),
      info: i * first.info.length,
      array: i * first.observation.length,
    }));
    const scenario = definitionOf("scenarios", options.scenario);
    this.scenario = scenario && new ModuleScenario(options.scenario, scenario, layout.roster);
  }

  get version(): Version {
    return this.layout.version;
  }

  /** The first player's. */
  get seat(): Commander {
    return this.players[0].seat;
  }

  protected get player(): number {
    return this.seat.player;
  }

  /** A new match with its bots seated. The first player gets the seat `player`, and a second the other. */
  protected abstract startMatch(options: Options, player: number, start: Start): Match;

  /** `races` are the first player's and then the other's. */
  protected newMatch(options: Options & { alone?: number }, races: RaceName[], player: number, seed: string): Match {
    const { version, roster } = this.layout;
    return new Match({ ...options, version, roster }, player === 0 ? races : races.toReversed(), seed, this.game);
  }

  /** Whether the first player starts this episode without knowing its opponent's race. */
  protected get hidesEnemyRace(): boolean {
    return false;
  }

  /** The players that use encoders, the first player first. A checkpoint opponent is one. */
  protected get seated(): readonly Player[] {
    return this.players;
  }

  protected get winReward(): number {
    return 1;
  }

  checkSettings(_settings: Settings): void {}

  reset(seed: string, settings: Settings = {}): void {
    this.begin({ seed, settings, hasCustomOpponent: false });
  }

  checkAction(actions: Int32Array, offset: number): void {
    const { players, offsets } = this;
    for (let i = 0; i < players.length; i++) players[i].checkAction(actions, offset + offsets[i].action);
  }

  protected act(actions: Int32Array, offset: number): void {
    const { players, offsets } = this;
    for (let i = 0; i < players.length; i++) players[i].beginStep();
    for (let i = 0; i < players.length; i++) players[i].act(actions, offset + offsets[i].action);
  }

  protected playTo(end: number): void {
    this.match.playTo(end, this.advance);
    this.scenario?.checkOutcome(this.seat);
  }

  protected score(): number {
    const { players, rewards } = this;
    const reward = players[0].endStep(this.winReward);
    rewards?.set([reward, players[1].endStep(this.winReward)]);
    return reward;
  }

  writeObservation(arrays: readonly ObservationArray[], row: number): void {
    const { players, offsets } = this;
    for (let i = 0; i < players.length; i++) players[i].writeObservation(arrays, offsets[i].array, row);
  }

  writeMask(mask: Uint8Array, offset: number): void {
    const { players, offsets } = this;
    for (let i = 0; i < players.length; i++) {
      players[i].actions.writeMask(players[i].seat, mask, offset + offsets[i].mask);
    }
  }

  writeInfo(values: Float64Array, offset: number, texts: string[]): void {
    const { players, offsets } = this;
    for (let i = 0; i < players.length; i++) {
      players[i].writeInfo(values, offset + offsets[i].info, texts, this.mapName, this.truncated);
    }
  }

  writeExpertAction(actions: Int32Array, offset: number): void {
    this.players.forEach((player, i) => {
      player.actions.writeExpertAction(player.seat, actions, offset + this.offsets[i].action);
    });
  }

  protected get episode(): Episode {
    return {
      start: this.start as Start,
      maskedActions: this.seated.map((player) => player.maskedActions),
      knowledge: this.seated.map((player) => player.knowledge),
    };
  }

  protected resume({ start, maskedActions, knowledge }: Episode): void {
    if (start.hasCustomOpponent || JSON.stringify(start) !== JSON.stringify(this.start)) this.begin(start);
    this.seated.forEach((player, i) => {
      player.maskedActions = maskedActions[i];
      player.knowledge = knowledge[i];
    });
  }

  metadata(): EpisodeMetadata {
    const agents = this.players.map(({ seat }) => seat.player);
    const nameOf = (seat: number) =>
      agents.length > 1 ? `Player ${agents.indexOf(seat)}` : agents[0] === seat ? "Agent" : "";
    const options = { ...this.options, ...this.start?.settings };
    return { env: this.id, options, seed: this.start?.seed ?? "", agents, names: [0, 1].map(nameOf) };
  }

  protected begin(start: Start): void {
    const options: Options = { ...this.options, ...start.settings };
    const first = new RandomStream(start.seed, "seat").between(0, 1);
    this.match = this.startMatch(options, first, start);
    this.game = this.match.game;
    this.start = start;
    this.mapName = typeof options.map === "string" ? options.map : (options.map.name ?? CUSTOM);
    const seats = this.seated.map((player, i) => {
      player.beginEpisode(this.match.seatAgent(first ^ i, player.actions.hasCommander), !this.hidesEnemyRace);
      return player.seat;
    });
    this.scenario?.start(seats, start.seed);
    this.clearStep();
  }

  /** A curriculum acts only through an episode's settings, so a snapshot does not depend on it. */
  protected get fingerprint(): string {
    this.knownFingerprint ??= fingerprint(this.id, { ...this.options, curriculum: false });
    return this.knownFingerprint;
  }

  protected override clearStep(): void {
    super.clearStep();
    this.rewards?.fill(0);
    for (const player of this.players) player.clearStep();
  }
}
