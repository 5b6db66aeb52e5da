/** Melee: a whole game, against EnemyAI or a second player. Destroy all of its buildings before it does yours. */

import { isDeepStrictEqual } from "node:util";
import type { CheckedOpponent } from "../../src/bots/enemy/custom-opponent.js";
import type { Bot } from "../../src/bots/enemy/enemy-ai.js";
import { expertAction } from "../../src/bots/enemy/expert.js";
import type { Match } from "../../src/bots/match.js";
import { RACES } from "../../src/catalog/races.js";
import { InputError } from "../../src/core/errors.js";
import { RandomStream } from "../../src/core/random.js";
import { enemyOf } from "../../src/game/index.js";
import type { EpisodeMetadata } from "../../src/recording/recorder.js";
import { type CurriculumState, startingState } from "../core/curriculum.js";
import { show } from "../core/options.js";
import type { InfoField } from "../core/spaces.js";
import type { EnvDefinition, OptionSet, Settings } from "../core/task.js";
import { FrozenOpponent } from "../policy/frozen-opponent.js";
import type { SavedPolicy } from "../policy/saved-policy.js";
import { type Enemy, possibleEnemies, RANDOM_RACE } from "./enemy-choice.js";
import type { MatchLayout } from "./layout.js";
import { MatchTask, type Start } from "./match-task.js";
import { type Options, type Variant, variantOf } from "./options.js";
import { Player } from "./player.js";
import { MELEE_V0 } from "./v0.js";
import { MELEE_V1 } from "./v1.js";

function enemiesFor(layout: MatchLayout, options: Options): Enemy[] {
  const { opponent } = options;
  return possibleEnemies(layout.version, options, !opponent || opponent.format ? {} : opponent);
}

function checkpointIn({ opponent }: Partial<Options>): SavedPolicy | undefined {
  return opponent?.format ? opponent : undefined;
}

const NO_CURRICULUM = "A curriculum needs EnemyAI, whose level it sets";

function infoFields({ version, races }: MatchLayout): InfoField[] {
  const race: InfoField = { name: "enemyRace", kind: "label", labels: races };
  return [{ name: "level", kind: "int" }, { name: "build", kind: "text" }, ...(version === "v0" ? [] : [race])];
}

export class MeleeTask extends MatchTask<Options> {
  readonly episodeOptions: OptionSet<Settings>;
  readonly curriculum: CurriculumState | undefined;
  opponent!: Bot;
  private level = 0;
  private hasRandomRace = false;
  private customOpponent: CheckedOpponent | undefined;
  /** The checkpoint that plays this episode, if any. */
  private frozen: FrozenOpponent | undefined;

  constructor({ id, layout, episodeSchema, fileParsers }: Variant, options: Options) {
    super(id, layout, options, [new Player(layout, options, RACES[options.race], expertAction)], infoFields(layout));
    this.episodeOptions = { id: `${id} per-episode`, options: episodeSchema, fileParsers };
    this.checkSettings({});
    this.curriculum = startingState(options.curriculum, enemiesFor(layout, options)[0].level);
  }

  override checkSettings(settings: Settings): void {
    const options: Options = { ...this.options, ...settings };
    const saved = checkpointIn(options);
    // A per-episode checkpoint overrides the environment's EnemyAI options, so those do not conflict with it.
    if (saved) this.checkCheckpoint(saved, settings.opponent ? settings : options);
    else enemiesFor(this.layout, options);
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
    const at = offset + this.players[0].spaces.info.length;
    values[at] = this.level;
    texts[at + 1] = this.opponent.build;
    if (this.version === "v0") return;
    values[at + 2] = this.layout.races.indexOf(this.game.setup.races[enemyOf(this.player)].name);
  }

  override metadata(): EpisodeMetadata {
    const metadata = super.metadata();
    const { opponent, level } = this;
    const name = level ? `EnemyAI, level ${level}, ${opponent.build}` : `Opponent, ${opponent.build}`;
    // A checkpoint's weights would be larger than the rest of the recording.
    const options = checkpointIn(metadata.options) ? { ...metadata.options, opponent: "checkpoint" } : metadata.options;
    const names = metadata.names.map((each) => each || name);
    return { ...metadata, options, names, plan: () => opponent.describePlan?.() ?? [] };
  }

  protected override get seated(): readonly Player[] {
    return this.frozen ? [...this.players, this.frozen.player] : this.players;
  }

  protected override get hidesEnemyRace(): boolean {
    return this.hasRandomRace;
  }

  protected startMatch(options: Options, player: number, { seed, hasCustomOpponent }: Start): Match {
    const custom = hasCustomOpponent ? this.customOpponent : undefined;
    if (hasCustomOpponent && !custom) throw new InputError("This snapshot needs its opponent: call setOpponent first");
    const saved = checkpointIn(options);
    // With a checkpoint, EnemyAI's options need not fit each other.
    const enemies = enemiesFor(this.layout, saved ? { ...options, build: undefined } : options);
    const enemy = enemies.length === 1 ? enemies[0] : new RandomStream(seed, "race").pick(enemies);
    const checkpoint = saved && this.frozenFor(saved);
    const frozen = custom ? undefined : checkpoint;
    const races = [options.race, custom?.race ?? checkpoint?.player.race.name ?? enemy.race];
    const match = this.newMatch(options, races, player, seed);
    this.opponent = frozen
      ? match.seat(enemyOf(player), frozen)
      : match.seatBot(enemyOf(player), custom ?? enemy, seed);
    this.frozen = frozen;
    this.hasRandomRace = options.enemyRace === RANDOM_RACE && !custom?.race && !checkpoint;
    this.level = custom || frozen ? 0 : enemy.level;
    return match;
  }

  /** A worker thread gets a new copy of the same settings for every episode. */
  private frozenFor(saved: SavedPolicy): FrozenOpponent {
    return this.frozen && isDeepStrictEqual(this.frozen.saved, saved)
      ? this.frozen
      : new FrozenOpponent(this.layout, saved);
  }

  private checkCheckpoint(saved: SavedPolicy, others: Partial<Options>): void {
    if (this.options.curriculum) throw new InputError(NO_CURRICULUM);
    if (saved.env !== this.id)
      throw new InputError(`The opponent's checkpoint is for ${show(saved.env)}, not ${this.id}`);
    const conflicting = (["level", "build"] as const).find((name) => others[name]);
    if (conflicting)
      throw new InputError(`A checkpoint takes EnemyAI's seat, so the option ${conflicting} cannot apply`);
    const { name } = this.frozenFor(saved).player.race;
    if (others.enemyRace && others.enemyRace !== name) {
      throw new InputError(`The opponent's checkpoint plays ${name}, so its race cannot be ${others.enemyRace}`);
    }
  }
}

class SelfPlayTask extends MatchTask<Options> {
  readonly episodeOptions: OptionSet<Settings>;

  constructor({ id, layout, episodeSchema }: Variant, options: Options) {
    const conflicting = (["level", "build", "opponent", "curriculum"] as const).find((name) => options[name]);
    if (conflicting)
      throw new InputError(`Two players leave no seat for EnemyAI, so the option ${conflicting} cannot apply`);
    const { race, enemyRace = race } = options;
    if (enemyRace === RANDOM_RACE)
      throw new InputError("A player's spaces depend on its race, so with two players enemyRace cannot be random");
    const players = [race, enemyRace].map((each) => new Player(layout, options, RACES[each], expertAction));
    super(id, layout, options, players);
    this.episodeOptions = { id: `Two-player ${id} per-episode`, options: episodeSchema.pick({ map: true }) };
  }

  protected startMatch(options: Options, player: number, { seed }: Start): Match {
    const races = this.players.map(({ race }) => race.name);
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
    create: (options) => (options.players === 2 ? new SelfPlayTask(variant, options) : new MeleeTask(variant, options)),
  };
}

export const melee = define(MELEE_V0);
export const meleeV1 = define(MELEE_V1);
