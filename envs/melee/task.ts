/** Melee: a whole game, against EnemyAI or a second player. Destroy all of its buildings before it does yours. */

import { isDeepStrictEqual } from "node:util";
import type { CheckedEnemyConfig } from "../../src/bots/enemy/config.js";
import type { CheckedOpponent } from "../../src/bots/enemy/custom-opponent.js";
import type { Bot } from "../../src/bots/enemy/enemy-ai.js";
import { expertAction } from "../../src/bots/enemy/expert.js";
import type { Match } from "../../src/bots/match.js";
import type { Race, RaceName } from "../../src/catalog/races.js";
import { InputError } from "../../src/core/errors.js";
import { NEVER } from "../../src/core/fixed.js";
import { enemyOf } from "../../src/game/index.js";
import type { EpisodeMetadata } from "../../src/recording/recorder.js";
import { type CurriculumState, startingState } from "../core/curriculum.js";
import { show } from "../core/options.js";
import { draw, drawIndex, entriesOf, type Pool, valuesOf } from "../core/pools.js";
import type { InfoField } from "../core/spaces.js";
import type { EnvDefinition, OptionSet, Settings } from "../core/task.js";
import { FrozenOpponent } from "../policy/frozen-opponent.js";
import type { SavedPolicy } from "../policy/saved-policy.js";
import { POLICY_FORMAT } from "../policy/trained-policy.js";
import { type Enemy, isHiddenRace, possibleEnemies, type RaceChoice, racesIn, racesOfSpaces } from "./enemy-choice.js";
import type { MatchLayout } from "./layout.js";
import { MatchTask, type Start } from "./match-task.js";
import { type Options, type Variant, variantOf } from "./options.js";
import { Player } from "./player.js";
import { MELEE_V0 } from "./v0.js";
import { MELEE_V1 } from "./v1.js";

type OpponentEntry = Exclude<Options["opponent"], readonly unknown[]>;

function isEnemyAI(entry: OpponentEntry): entry is CheckedEnemyConfig | undefined {
  return !entry?.format;
}

function hasSecondPlayer({ opponent }: Options): boolean {
  return entriesOf<OpponentEntry>(opponent).some(({ value }) => value?.format === "player");
}

function playerFor(layout: MatchLayout, options: Options, pool: Pool<RaceChoice>): Player {
  return new Player(layout, options, racesOfSpaces(layout, pool), expertAction);
}

function playersFor(layout: MatchLayout, options: Options): Player[] {
  const { race, enemyRace = race, players } = options;
  return [race, enemyRace].slice(0, players).map((pool) => playerFor(layout, options, pool));
}

function drawRace({ version }: MatchLayout, pool: Pool<RaceChoice>, seed: string, stream: string): RaceName {
  return draw(racesIn(version, pool), seed, stream);
}

function namesOf(races: readonly Race[]): string {
  return races.map(({ name }) => name).join(", ");
}

/** Stands for the second player, whose actions come from outside. */
function idleBot(name: string | undefined): Bot {
  return { build: name === undefined ? "player" : `player:${name}`, act() {}, nextTurn: () => NEVER };
}

const NO_CURRICULUM = "A curriculum needs EnemyAI, whose level it sets";

/** `-v0` keeps its released fields, unless the opponent is a list. */
function infoFields({ version, races }: MatchLayout, { opponent }: Options): InfoField[] {
  const released: InfoField[] = [
    { name: "level", kind: "int" },
    { name: "build", kind: "text" },
  ];
  if (version === "v0" && !Array.isArray(opponent)) return released;
  return [...released, { name: "enemyRace", kind: "label", labels: races }, { name: "opponent", kind: "int" }];
}

export class MeleeTask extends MatchTask<Options> {
  readonly episodeOptions: OptionSet<Settings>;
  readonly curriculum: CurriculumState | undefined;
  opponent!: Bot;
  private level = 0;
  /** Of this episode, if EnemyAI plays it. */
  private enemy: Enemy | undefined;
  private hasRandomRace = false;
  private customOpponent: CheckedOpponent | undefined;
  /** The checkpoint that plays this episode, if any. */
  private frozen: FrozenOpponent | undefined;
  /** This episode's entry of the option `opponent`. */
  private opponentIndex = 0;
  private secondPlays = false;
  private readonly ownInfoAt: number;

  constructor({ id, layout, episodeSchema, fileParsers }: Variant, options: Options) {
    const info = infoFields(layout, options);
    super(id, layout, options, playersFor(layout, options), info);
    this.ownInfoAt = this.spaces.info.length - info.length;
    this.episodeOptions = { id: `${id} per-episode`, options: episodeSchema, fileParsers };
    this.checkSettings({});
    if (options.curriculum && Array.isArray(options.level))
      throw new InputError("A curriculum sets the level, so level cannot be a list: give curriculum: false");
    const file = valuesOf<OpponentEntry>(options.opponent).find(isEnemyAI);
    this.curriculum = startingState(options.curriculum, valuesOf(options.level)[0] ?? file?.level ?? 1);
  }

  override checkSettings(settings: Settings): void {
    const options: Options = { ...this.options, ...settings };
    const entries = entriesOf<OpponentEntry>(options.opponent).map(({ value }) => value);
    // In a mixed list, EnemyAI's options are for its entries. A per-episode opponent overrides the environment's.
    const others: Partial<Options> = entries.some(isEnemyAI) ? {} : settings.opponent ? settings : options;
    for (const entry of entries) {
      if (isEnemyAI(entry)) {
        possibleEnemies(this.version, { ...options, level: undefined }, entry ?? {});
        continue;
      }
      if (this.options.curriculum) throw new InputError(NO_CURRICULUM);
      const conflicting = (["level", "build"] as const).find((name) => others[name]);
      const who = entry.format === "player" ? "The second player" : "A checkpoint";
      if (conflicting) throw new InputError(`${who} takes EnemyAI's seat, so the option ${conflicting} cannot apply`);
      if (entry.format === "player") this.checkSecondPlayer(options);
      else this.checkCheckpoint(entry, others);
    }
  }

  setOpponent(opponent: CheckedOpponent | undefined): void {
    if (opponent && this.curriculum) throw new InputError(NO_CURRICULUM);
    this.customOpponent = opponent;
  }

  override reset(seed: string, settings: Settings = {}): void {
    this.begin({ seed, settings, hasCustomOpponent: this.customOpponent !== undefined });
  }

  protected override act(actions: Int32Array, offset: number): void {
    this.frozen?.decide();
    super.act(actions, offset);
  }

  override writeInfo(values: Float64Array, offset: number, texts: string[]): void {
    super.writeInfo(values, offset, texts);
    const at = offset + this.ownInfoAt;
    values[at] = this.level;
    texts[at + 1] = this.opponent.build;
    if (this.ownInfoAt + 2 === this.spaces.info.length) return;
    values[at + 2] = this.layout.races.indexOf(this.game.setup.races[enemyOf(this.player)].name);
    values[at + 3] = this.opponentIndex;
  }

  override metadata(): EpisodeMetadata {
    const metadata = super.metadata();
    const { opponent, level } = this;
    const name = level ? `EnemyAI, level ${level}, ${opponent.build}` : `Opponent, ${opponent.build}`;
    // A checkpoint's weights would be larger than the rest of the recording.
    const entry = entriesOf(metadata.options.opponent)[this.opponentIndex].value as OpponentEntry;
    const options = { ...metadata.options, opponent: entry?.format === POLICY_FORMAT ? "checkpoint" : entry };
    const names = metadata.names.map((each) => each || name);
    return { ...metadata, options, names, plan: () => opponent.describePlan?.() ?? [] };
  }

  protected override get seated(): readonly Player[] {
    if (this.secondPlays) return this.players;
    return this.frozen ? [this.players[0], this.frozen.player] : [this.players[0]];
  }

  protected override get hidesEnemyRace(): boolean {
    return this.hasRandomRace;
  }

  protected override checkEpisode({ start }: { start: Pick<Start, "hasCustomOpponent"> }): void {
    if (start.hasCustomOpponent && !this.customOpponent)
      throw new InputError("This snapshot needs its opponent: call setOpponent first");
  }

  protected startMatch(options: Options, player: number, { seed, hasCustomOpponent, raceSeed = seed }: Start): Match {
    const custom = hasCustomOpponent ? this.customOpponent : undefined;
    this.checkEpisode({ start: { hasCustomOpponent } });
    const index = drawIndex(options.opponent, seed, "opponent");
    const entry = entriesOf<OpponentEntry>(options.opponent)[index].value;
    const level = draw(options.level, seed, "level");
    const enemy = isEnemyAI(entry)
      ? draw(possibleEnemies(this.version, { ...options, level }, entry ?? {}), raceSeed, "race")
      : undefined;
    const checkpoint = entry?.format === POLICY_FORMAT ? this.frozenFor(entry) : undefined;
    const pool = checkpoint?.race ?? options.enemyRace ?? options.race;
    const enemyRace = custom?.race ?? enemy?.race ?? drawRace(this.layout, pool, raceSeed, "race");
    const match = this.newMatch(
      options,
      [drawRace(this.layout, options.race, seed, "own race"), enemyRace],
      player,
      seed,
    );
    this.frozen = custom ? undefined : checkpoint;
    this.enemy = custom ? undefined : enemy;
    const bot = custom ?? enemy;
    this.secondPlays = !bot && !checkpoint;
    this.opponent = bot
      ? match.seatBot(enemyOf(player), bot, seed)
      : match.seat(enemyOf(player), checkpoint ?? idleBot(entry?.format === "player" ? entry.name : undefined));
    this.opponentIndex = index;
    this.hasRandomRace = isHiddenRace(options.enemyRace) && !custom?.race && !checkpoint;
    this.level = this.enemy?.level ?? 0;
    return match;
  }

  protected override get enemyConfig(): CheckedEnemyConfig {
    return this.enemy ?? super.enemyConfig;
  }

  protected override reseatEnemyAI(match: Match, seed: string, timingSeed: string | undefined): void {
    if (this.enemy) this.opponent = match.seatBot(enemyOf(this.player), this.enemy, seed, timingSeed);
  }

  /** A worker thread gets a new copy of the same settings for every episode. */
  private frozenFor(saved: SavedPolicy): FrozenOpponent {
    return this.frozen && isDeepStrictEqual(this.frozen.saved, saved)
      ? this.frozen
      : new FrozenOpponent(this.layout, saved);
  }

  private checkCheckpoint(saved: SavedPolicy, { enemyRace }: Partial<Options>): void {
    if (saved.env !== this.id)
      throw new InputError(`The opponent's checkpoint is for ${show(saved.env)}, not ${this.id}`);
    const plays = namesOf(this.frozenFor(saved).player.races);
    const wanted = enemyRace ? namesOf(racesOfSpaces(this.layout, enemyRace)) : plays;
    if (wanted !== plays) {
      throw new InputError(`The opponent's checkpoint plays ${plays}, so its race cannot be ${valuesOf(enemyRace)}`);
    }
  }

  private checkSecondPlayer({ race, enemyRace = race }: Options): void {
    const races = this.players[1]?.races;
    if (!races)
      throw new InputError("An opponent that is the second player needs an environment that was made with one");
    const stray = racesOfSpaces(this.layout, enemyRace).find((each) => !races.includes(each));
    if (stray)
      throw new InputError(`The second player's spaces are for ${namesOf(races)}, so it cannot play ${stray.name}`);
  }
}

class SelfPlayTask extends MatchTask<Options> {
  readonly episodeOptions: OptionSet<Settings>;

  constructor({ id, layout, episodeSchema }: Variant, options: Options) {
    const conflicting = (["level", "build", "opponent", "curriculum"] as const).find((name) => options[name]);
    if (conflicting)
      throw new InputError(`Two players leave no seat for EnemyAI, so the option ${conflicting} cannot apply`);
    super(id, layout, options, playersFor(layout, options));
    const changes = episodeSchema.pick({ map: true, mapSeed: true });
    this.episodeOptions = { id: `Two-player ${id} per-episode`, options: changes };
  }

  protected override get hidesEnemyRace(): boolean {
    return isHiddenRace(this.options.enemyRace);
  }

  protected startMatch(options: Options, player: number, { seed }: Start): Match {
    const { race, enemyRace = race } = options;
    const races = [drawRace(this.layout, race, seed, "own race"), drawRace(this.layout, enemyRace, seed, "race")];
    return this.newMatch(options, races, player, seed);
  }
}

function define(layout: MatchLayout): EnvDefinition<Options> {
  const variant = variantOf(layout);
  return {
    id: variant.id,
    get options() {
      return variant.optionsSchema();
    },
    fileParsers: variant.fileParsers,
    create: (options) =>
      options.players === 2 && !hasSecondPlayer(options)
        ? new SelfPlayTask(variant, options)
        : new MeleeTask(variant, options),
  };
}

export const melee = define(MELEE_V0);
export const meleeV1 = define(MELEE_V1);
