/** `Melee-v0`: a whole game, against EnemyAI or a second player. Destroy all of its buildings before it does yours. */

import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { buildsFor, buildsSchema, enemyConfigSchema, levelSchema } from "../../src/bots/enemy/config.js";
import type { CheckedOpponent } from "../../src/bots/enemy/custom-opponent.js";
import type { Bot } from "../../src/bots/enemy/enemy-ai.js";
import { expertAction } from "../../src/bots/enemy/expert.js";
import { Match } from "../../src/bots/match.js";
import { RACES } from "../../src/catalog/races.js";
import { V0_RACES } from "../../src/catalog/roster-v0.js";
import { InputError } from "../../src/core/errors.js";
import { enemyOf } from "../../src/game/index.js";
import type { EpisodeMetadata } from "../../src/recording/recorder.js";
import { type CurriculumState, curriculumSchema, startingState } from "../core/curriculum.js";
import { show } from "../core/options.js";
import type { InfoField } from "../core/spaces.js";
import type { EnvDefinition, Settings } from "../core/task.js";
import { FrozenOpponent } from "../policy/frozen-opponent.js";
import { type SavedPolicy, savedPolicySchema } from "../policy/saved-policy.js";
import { MatchTask, mapChange, matchOptions, type Start } from "./match-task.js";
import { Player } from "./player.js";

const ID = "Melee-v0";

const opponentSchema = z.discriminatedUnion("format", [
  enemyConfigSchema.extend({ format: z.undefined().optional() }),
  savedPolicySchema,
]);

const enemyOptions = {
  level: levelSchema.optional().describe("The opponent's strength, from 1 to 10; by default 1"),
  build: buildsSchema.optional().describe("The opponent's build, or a list to draw from; by default any"),
  enemyRace: z.enum(V0_RACES).optional().describe("The opponent's race; by default terran, or in self-play `race`"),
  opponent: opponentSchema.optional().describe("An opponent file, whose settings replace the level's, or a checkpoint"),
  curriculum: curriculumSchema.default(false).describe("Lets results move the level: true, settings or a saved state"),
  players: z.int().min(1).max(2).default(1).describe("With 2, both seats are driven from outside"),
};
const optionsSchema = () => z.strictObject({ ...enemyOptions, ...matchOptions(30) });

type Options = z.output<ReturnType<typeof optionsSchema>>;

const episodeSchema = z.strictObject({
  level: enemyOptions.level.nullish(),
  build: enemyOptions.build.nullish(),
  enemyRace: enemyOptions.enemyRace.nullish(),
  opponent: enemyOptions.opponent.nullish(),
  map: mapChange,
});

/** The options `level`, `build` and `enemyRace` override an opponent file. */
function enemyFor({ level, build, enemyRace, opponent: given }: Options) {
  const opponent = !given || given.format ? {} : given;
  return {
    ...opponent,
    race: enemyRace ?? opponent.race ?? "terran",
    level: level ?? opponent.level ?? 1,
    build: build ?? opponent.build,
  };
}

function checkpointIn({ opponent }: Partial<Options>): SavedPolicy | undefined {
  return opponent?.format ? opponent : undefined;
}

const NO_CURRICULUM = "A curriculum needs EnemyAI, whose level it sets";

const INFO: readonly InfoField[] = [
  { name: "level", kind: "int" },
  { name: "build", kind: "text" },
];

export class MeleeTask extends MatchTask<Options> {
  readonly episodeOptions = { id: `${ID} per-episode`, options: episodeSchema };
  readonly curriculum: CurriculumState | undefined;
  opponent!: Bot;
  private level = 0;
  private customOpponent: CheckedOpponent | undefined;
  /** The checkpoint that plays this episode, if any. */
  private frozen: FrozenOpponent | undefined;

  constructor(options: Options) {
    super(ID, options, [new Player(options, RACES[options.race], expertAction)], INFO);
    this.checkSettings({});
    this.curriculum = startingState(options.curriculum, enemyFor(options).level);
  }

  override checkSettings(settings: Settings): void {
    const options: Options = { ...this.options, ...settings };
    const saved = checkpointIn(options);
    if (saved) {
      // A per-episode checkpoint overrides the environment's EnemyAI options, so those do not conflict with it.
      this.checkCheckpoint(saved, settings.opponent ? settings : options);
      return;
    }
    const { race, build } = enemyFor(options);
    buildsFor(race, build);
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
    const at = offset + this.spaces.info.length - INFO.length;
    values[at] = this.level;
    texts[at + 1] = this.opponent.build;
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

  protected startMatch(options: Options, player: number, { seed, hasCustomOpponent }: Start): Match {
    const custom = hasCustomOpponent ? this.customOpponent : undefined;
    if (hasCustomOpponent && !custom) throw new InputError("This snapshot needs its opponent: call setOpponent first");
    const enemy = enemyFor(options);
    const saved = checkpointIn(options);
    const checkpoint = saved && this.frozenFor(saved);
    const frozen = custom ? undefined : checkpoint;
    const races = [options.race, custom?.race ?? checkpoint?.player.race.name ?? enemy.race];
    const match = new Match(options, player === 0 ? races : races.reverse(), seed, this.game);
    this.opponent = frozen
      ? match.seat(enemyOf(player), frozen)
      : match.seatBot(enemyOf(player), custom ?? enemy, seed);
    this.frozen = frozen;
    this.level = custom || frozen ? 0 : enemy.level;
    return match;
  }

  /** A worker thread gets a new copy of the same settings for every episode. */
  private frozenFor(saved: SavedPolicy): FrozenOpponent {
    return this.frozen && isDeepStrictEqual(this.frozen.saved, saved) ? this.frozen : new FrozenOpponent(saved);
  }

  private checkCheckpoint(saved: SavedPolicy, others: Partial<Options>): void {
    if (this.options.curriculum) throw new InputError(NO_CURRICULUM);
    if (saved.env !== ID) throw new InputError(`The opponent's checkpoint is for ${show(saved.env)}, not ${ID}`);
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
  readonly episodeOptions = { id: `Two-player ${ID} per-episode`, options: episodeSchema.pick({ map: true }) };

  constructor(options: Options) {
    const conflicting = (["level", "build", "opponent", "curriculum"] as const).find((name) => options[name]);
    if (conflicting)
      throw new InputError(`Two players leave no seat for EnemyAI, so the option ${conflicting} cannot apply`);
    const races = [options.race, options.enemyRace ?? options.race];
    const players = races.map((race) => new Player(options, RACES[race], expertAction));
    super(ID, options, players);
  }

  protected startMatch(options: Options, player: number, { seed }: Start): Match {
    const races = this.players.map(({ race }) => race.name);
    return new Match(options, player === 0 ? races : races.reverse(), seed, this.game);
  }
}

export const melee: EnvDefinition<Options> = {
  id: ID,
  get options() {
    return optionsSchema();
  },
  create: (options) => (options.players === 2 ? new SelfPlayTask(options) : new MeleeTask(options)),
};
