/** What the Melee and Economy environments share: a match on a full map, with one or two seats driven from outside. */

import { z } from "zod";
import type { Commander } from "../../src/bots/commander/commander.js";
import { drawEnemy } from "../../src/bots/drawn-enemy.js";
import { type CheckedEnemyConfig, CUSTOM } from "../../src/bots/enemy/config.js";
import { Match, matchSchema } from "../../src/bots/match.js";
import { raceSchema, type Version } from "../../src/bots/version.js";
import type { RaceName } from "../../src/catalog/races.js";
import type { Roster } from "../../src/catalog/rosters.js";
import { InputError } from "../../src/core/errors.js";
import { LOOPS_PER_SECOND } from "../../src/core/fixed.js";
import { RandomStream } from "../../src/core/random.js";
import { type CheckResult, fingerprint, knownState, type ObservedEnemy, packSnapshot } from "../../src/game/index.js";
import type { MapChoice } from "../../src/maps/choice.js";
import type { EpisodeMetadata } from "../../src/recording/recorder.js";
import { GameTask } from "../core/game-task.js";
import type { PlayerIntent } from "../core/intents.js";
import { draw, poolOf } from "../core/pools.js";
import { type InfoField, joinSpaces, maskSize, type ObservationArray, type Spaces } from "../core/spaces.js";
import type { Settings, Task } from "../core/task.js";
import { definitionOf, namesOf } from "../modules/registry.js";
import { ModuleScenario } from "../modules/scenario.js";
import { drawStarts, observedBy } from "./drawing.js";
import { emptySeat, type StepPlayer } from "./empty-seat.js";
import type { Knowledge } from "./encoders/encoder.js";
import type { MatchLayout } from "./layout.js";
import { type Player, playerOptions } from "./player.js";

const mapPool = poolOf(matchSchema.shape.map.unwrap());
const mapSeedPool = poolOf(z.union([z.int().min(0), z.string().max(1000)]));

export function matchOptions(layout: MatchLayout, maxMinutes: number) {
  return {
    race: raceSchema(layout.version).default("protoss").describe("The agent's race"),
    ...matchSchema.shape,
    map: mapPool.default("small").describe("The size of the map that each seed generates, a map file, or a list"),
    mapSeed: mapSeedPool.optional().describe("The seed that generates the map, or a list; by default the episode's"),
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

type MatchTaskOptions = Omit<z.output<z.ZodObject<ReturnType<typeof matchOptions>>>, "race">;

export const MAP_CHANGES = { map: mapPool.nullish(), mapSeed: mapSeedPool.nullish() };

/** For an opponent that is not EnemyAI. */
const STAND_IN_LEVEL = 6;

/** All that is needed to restart an episode. */
export interface Start {
  seed: string;
  settings: Settings;
  hasCustomOpponent: boolean;
  /** These two are set where a restore has drawn what a player did not know: each seat's base, and the enemy's race. */
  bases?: number[];
  raceSeed?: string;
}

/** The seeds that a restore has given EnemyAI in place of the episode's. */
export interface BotSeeds {
  build?: string;
  timing?: string;
}

/** What a snapshot needs beside the game's state. */
interface Episode {
  start: Start;
  botSeeds: BotSeeds;
  /** These two are by seated player. */
  maskedActions: number[];
  knowledge: Knowledge[];
  /** Only in a snapshot of what one player knows. */
  observed?: ObservedEnemy;
}

export abstract class MatchTask<Options extends MatchTaskOptions> extends GameTask<Episode> implements Task {
  readonly spaces: Spaces;
  readonly rewards: Float64Array | undefined;
  /** `players`, or in an episode without the second, an empty seat for that. */
  private stepPlayers: readonly StepPlayer[] = [];
  private match!: Match;
  private start: Start | undefined;
  private botSeeds: BotSeeds = {};
  private map!: MapChoice;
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
    const joint = isShared ? joinSpaces(players.map(({ spaces }, i) => ({ name: `player_${i}`, ...spaces }))) : first;
    this.spaces = { ...joint, info: [...joint.info, ...ownInfo] };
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

  get roster(): Roster {
    return this.layout.roster;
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

  /** The EnemyAI whose play stands for what a player has not seen of its opponent. */
  protected get enemyConfig(): CheckedEnemyConfig {
    return { level: STAND_IN_LEVEL };
  }

  /** Seats EnemyAI anew, if it plays. */
  protected reseatEnemyAI(_match: Match, _seed: string, _timingSeed: string | undefined): void {}

  /** `races` are the first player's and then the other's. */
  protected newMatch(options: Options & { alone?: number }, races: RaceName[], player: number, seed: string): Match {
    const { version, roster } = this.layout;
    this.map = draw(options.map, seed, "map pool");
    const mapSeed = String(draw(options.mapSeed ?? seed, seed, "map seed pool"));
    return new Match(
      { ...options, map: this.map, mapSeed, version, roster },
      player === 0 ? races : races.toReversed(),
      seed,
      this.game,
    );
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

  get acceptsAnyAction(): boolean {
    return this.options.maskedAction !== "error";
  }

  checkAction(actions: Int32Array, offset: number): void {
    const { stepPlayers: players, offsets } = this;
    for (let i = 0; i < players.length; i++) players[i].checkAction(actions, offset + offsets[i].action);
  }

  stepWithIntents(actions: Int32Array, offset: number, intents: readonly PlayerIntent[]): CheckResult[] {
    this.act(actions, offset);
    const results = intents.map(({ player = 0, ...intent }) => this.stepPlayers[player].submit(intent));
    this.finishStep();
    return results;
  }

  protected act(actions: Int32Array, offset: number): void {
    const { stepPlayers: players, offsets } = this;
    for (let i = 0; i < players.length; i++) players[i].beginStep();
    for (let i = 0; i < players.length; i++) players[i].act(actions, offset + offsets[i].action);
  }

  protected playTo(end: number): void {
    this.match.playTo(end, this.advance);
    this.scenario?.checkOutcome(this.seat);
  }

  protected score(): number {
    const { stepPlayers: players, rewards } = this;
    const reward = players[0].endStep(this.winReward);
    rewards?.set([reward, players[1].endStep(this.winReward)]);
    return reward;
  }

  writeObservation(arrays: readonly ObservationArray[], row: number): void {
    const { stepPlayers: players, offsets } = this;
    for (let i = 0; i < players.length; i++) players[i].writeObservation(arrays, offsets[i].array, row);
  }

  writeMask(mask: Uint8Array, offset: number): void {
    const { stepPlayers: players, offsets } = this;
    for (let i = 0; i < players.length; i++) players[i].writeMask(mask, offset + offsets[i].mask);
  }

  writeInfo(values: Float64Array, offset: number, texts: string[]): void {
    const { stepPlayers: players, offsets } = this;
    for (let i = 0; i < players.length; i++) {
      players[i].writeInfo(values, offset + offsets[i].info, texts, this.mapName, this.truncated);
    }
  }

  writeExpertAction(actions: Int32Array, offset: number): void {
    this.stepPlayers.forEach((player, i) => {
      player.writeExpertAction(actions, offset + this.offsets[i].action);
    });
  }

  protected get episode(): Episode {
    return {
      start: this.start as Start,
      botSeeds: this.botSeeds,
      maskedActions: this.seated.map((player) => player.maskedActions),
      knowledge: this.seated.map((player) => player.knowledge),
    };
  }

  protected resume({ start, botSeeds, maskedActions, knowledge }: Episode): void {
    if (start.hasCustomOpponent || JSON.stringify(start) !== JSON.stringify(this.start)) this.begin(start);
    this.useBotSeeds(botSeeds);
    this.seated.forEach((player, i) => {
      player.maskedActions = maskedActions[i];
      player.knowledge = knowledge[i];
    });
  }

  protected override load(episode: Episode, state: Uint8Array, seed: string | undefined): void {
    const { start, botSeeds, observed } = episode;
    if (observed) {
      const drawSeed = seed ?? "0";
      const drawn = { bases: drawStarts(observed, drawSeed), ...(!observed.knowsRace && { raceSeed: drawSeed }) };
      super.load({ ...episode, start: { ...start, ...drawn } }, state, drawSeed);
      const hasEnemy = this.game.setup.defeat !== "never";
      if (hasEnemy) this.useBotSeeds({ build: drawEnemy(this.game, observed, this.enemyConfig, drawSeed) });
    } else super.load({ ...episode, botSeeds: { ...botSeeds, timing: seed ?? botSeeds.timing } }, state, seed);
  }

  knownSnapshot(player: number): Uint8Array {
    const knower = this.players[player];
    if (!knower) throw new InputError(`This environment has no player ${player}`);
    const blank = { knowsRace: true, upgradeLevels: this.layout.upgradeLines.map(() => 0) };
    const observed = observedBy(this.layout, knower);
    const { bases: _, raceSeed, ...start } = this.start as Start;
    const episode: Episode = {
      start: { ...start, raceSeed: observed.knowsRace ? raceSeed : undefined },
      botSeeds: {},
      maskedActions: this.seated.map((each) => (each === knower ? each.maskedActions : 0)),
      knowledge: this.seated.map((each) => (each === knower ? each.knowledge : blank)),
      observed,
    };
    return packSnapshot(this.fingerprint, episode, knownState(this.game, knower.seat.player));
  }

  private useBotSeeds(seeds: BotSeeds): void {
    if (seeds.build === this.botSeeds.build && seeds.timing === this.botSeeds.timing) return;
    this.botSeeds = seeds;
    this.reseatEnemyAI(this.match, seeds.build ?? (this.start as Start).seed, seeds.timing);
  }

  metadata(): EpisodeMetadata {
    const agents = this.players.map((_, i) => this.player ^ i);
    const nameOf = (seat: number) =>
      agents.length > 1 ? `Player ${agents.indexOf(seat)}` : agents[0] === seat ? "Agent" : "";
    const options = { ...this.options, ...this.start?.settings, map: this.map };
    return { env: this.id, options, seed: this.start?.seed ?? "", agents, names: [0, 1].map(nameOf) };
  }

  protected begin(start: Start): void {
    const options: Options = { ...this.options, ...start.settings, starts: start.bases };
    const first = new RandomStream(start.seed, "seat").between(0, 1);
    this.match = this.startMatch(options, first, start);
    this.game = this.match.game;
    this.start = start;
    this.botSeeds = {};
    this.mapName = typeof this.map === "string" ? this.map : (this.map.name ?? CUSTOM);
    this.stepPlayers = this.players.map((each) => (this.seated.includes(each) ? each : emptySeat(each.spaces)));
    const seats = this.seated.map((player, i) => {
      player.beginEpisode(this.match.seatAgent(first ^ i, player.upkeep), i > 0 || !this.hidesEnemyRace);
      return player.seat;
    });
    this.scenario?.start(seats, start.seed);
    this.clearStep();
  }

  /** A curriculum acts only through an episode's settings, so a snapshot depends neither on it nor on the step. */
  protected get fingerprint(): string {
    this.knownFingerprint ??= fingerprint(this.id, { ...this.options, curriculum: false, stepLoops: 0 });
    return this.knownFingerprint;
  }

  protected override clearStep(): void {
    super.clearStep();
    this.rewards?.fill(0);
    for (const player of this.players) player.clearStep();
  }
}
