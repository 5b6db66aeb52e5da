import { z } from "zod";
import type { EnemyRace } from "./bots/enemy/config.js";
import { buildsFor, type CheckedEnemyConfig, checkEnemyConfig, type EnemyConfig } from "./bots/enemy/config.js";
import { type CheckedOpponent, checkOpponent, type Opponent } from "./bots/enemy/custom-opponent.js";
import { Match, type MatchOptions, matchSchema } from "./bots/match.js";
import { raceSchema } from "./bots/version.js";
import type { RaceName } from "./catalog/races.js";
import { checkValue } from "./core/document.js";
import { InputError } from "./core/errors.js";
import {
  botNotes,
  fingerprint,
  type GameState,
  gameState,
  type Intent,
  packSnapshot,
  type Refusal,
  restore,
  type SceneCommand,
  setScene,
  stateHash,
  submit,
  unpackSnapshot,
} from "./game/index.js";

const VERSION = "v1";
const optionsSchema = matchSchema.extend({
  seed: z.union([z.int().min(0), z.bigint().min(0n), z.string()]).default(0),
  races: z.tuple([raceSchema(VERSION), raceSchema(VERSION)]).default(["protoss", "terran"]),
});
const loopsSchema = z.int().min(0);

export const viewSchema = z.strictObject({ whole: z.boolean().default(false) });

/** What a snapshot needs beside the game's state. */
interface Lineup {
  readonly seed: string;
  readonly races: readonly RaceName[];
  /** By player. */
  readonly bots: readonly (CheckedEnemyConfig | "custom" | null)[];
}

function checkPlayer(player: number): void {
  if (player !== 0 && player !== 1) throw new InputError(`A player is 0 or 1, not ${String(player)}`);
}

/** One game between the players 0 and 1, without observations or rewards. A seat without a bot does what it is told. */
export class Simulation {
  private readonly options: MatchOptions;
  private readonly fingerprint: string;
  private readonly opponents: CheckedOpponent[] = [];
  private lineup!: Lineup;
  private match!: Match;
  private hasBegun = false;

  constructor(options: z.input<typeof optionsSchema> = {}) {
    const { seed, races, ...rest } = checkValue(options, optionsSchema, "Simulation options");
    this.options = rest;
    this.fingerprint = fingerprint("Simulation", rest);
    this.start({ seed: String(seed), races, bots: [null, null] });
  }

  /** Hands a seat to EnemyAI from now on. Its race can change only before the game has begun. */
  configureEnemyAI(config: EnemyConfig = {}, player = 1): void {
    checkPlayer(player);
    const checked = checkEnemyConfig(config, VERSION);
    const race = this.raceFor(player, checked.race);
    buildsFor(race as EnemyRace, checked.build, VERSION);
    this.handOver(player, race, checked);
  }

  /** Hands a seat to an opponent of your own, in the same way. */
  setOpponent(opponent: Opponent, player = 1): void {
    checkPlayer(player);
    const checked = checkOpponent(opponent, VERSION);
    const race = this.raceFor(player, checked.race);
    this.opponents[player] = checked;
    this.handOver(player, race, "custom");
  }

  /** Null if the intent was accepted. A refused one changes nothing. */
  submit(player: number, intent: Intent): Refusal | null {
    checkPlayer(player);
    const refusal = submit(this.match.game, player, intent);
    this.hasBegun ||= !refusal;
    return refusal;
  }

  /** Changes the game as no player could. `create` returns the new entity's tag. */
  setScene(command: SceneCommand & { kind: "create" }): number;
  setScene(command: SceneCommand): number | undefined;
  setScene(command: SceneCommand): number | undefined {
    const created = setScene(this.match.game, command);
    this.hasBegun = true;
    return created;
  }

  /** Plays that many game loops, or fewer if the game is decided. */
  run(loops: number): void {
    checkValue(loops, loopsSchema, "run");
    this.hasBegun ||= loops > 0;
    this.match.playTo(this.match.game.loop + loops);
  }

  /** The game as a player sees it, or with `whole`, with nothing hidden. */
  state(player: number, view: { whole?: boolean } = {}): GameState {
    checkPlayer(player);
    return gameState(this.match.game, player, checkValue(view, viewSchema, "state").whole);
  }

  /** Any simulation of this version with the same map option, rules and fog can restore it. */
  snapshot(): Uint8Array {
    return packSnapshot(this.fingerprint, this.lineup, this.match.game);
  }

  restore(snapshot: Uint8Array): void {
    const { episode, state } = unpackSnapshot<Lineup>(this.fingerprint, snapshot);
    const vacant = episode.bots.findIndex((bot, player) => bot === "custom" && !this.opponents[player]);
    if (vacant >= 0)
      throw new InputError(`This snapshot's player ${vacant} needs its opponent: call setOpponent first`);
    if (JSON.stringify(episode) !== JSON.stringify(this.lineup)) this.start(episode);
    restore(this.match.game, state);
    this.hasBegun = true;
  }

  /** Equal for equal game states. */
  hash(): string {
    return stateHash(this.match.game);
  }

  private raceFor(player: number, wanted: RaceName | undefined): RaceName {
    const race = this.lineup.races[player];
    if (wanted && wanted !== race && this.hasBegun) {
      throw new InputError(`Player ${player} is ${race}, and cannot become ${wanted} once the game has begun`);
    }
    return wanted ?? race;
  }

  private handOver(player: number, race: RaceName, bot: Lineup["bots"][number]): void {
    const { seed, races, bots } = this.lineup;
    this.lineup = { seed, races: races.with(player, race), bots: bots.with(player, bot) };
    // Each kind of bot reads its notes in its own way.
    if (bot === "custom" || bots[player] === "custom") {
      botNotes(this.match.game, player).fill(0);
    }
    if (race === races[player]) this.seatBot(player);
    else this.start(this.lineup);
  }

  private start(lineup: Lineup): void {
    this.lineup = lineup;
    this.match = new Match({ ...this.options, version: VERSION }, lineup.races, lineup.seed);
    for (const player of lineup.bots.keys()) this.seatBot(player);
  }

  private seatBot(player: number): void {
    const { seed, bots } = this.lineup;
    const bot = bots[player];
    if (bot) this.match.seatBot(player, bot === "custom" ? this.opponents[player] : bot, `${seed}:${player}`);
  }
}
