import type { ZodType } from "zod";
import type { CheckedOpponent } from "../../src/bots/enemy/custom-opponent.js";
import type { Version } from "../../src/bots/version.js";
import type { Roster } from "../../src/catalog/rosters.js";
import { InputError } from "../../src/core/errors.js";
import type { CheckResult, Game, GameState } from "../../src/game/index.js";
import type { EpisodeMetadata } from "../../src/recording/recorder.js";
import type { CurriculumState } from "./curriculum.js";
import type { PlayerIntent } from "./intents.js";
import type { MapInfo } from "./map-info.js";
import type { ObservationArray, Spaces } from "./spaces.js";

/** Checked options that replace a task's own for one episode. They are plain JSON. */
export type Settings = Readonly<Record<string, unknown>>;

/**
 * One game as a learning problem. It writes into buffers that the caller owns, so a batch is filled with no copy.
 * `Env` and `Batch` add seeding, checks of user input and automatic resets.
 */
export interface Task {
  readonly spaces: Spaces;
  /** Of the last step. `reset` clears them. */
  readonly reward: number;
  /** One for each of `spaces.players`, if there are any. `reward` is then the first. */
  readonly rewards?: Float64Array;
  readonly terminated: boolean;
  readonly truncated: boolean;
  /** Whether the episode has ended in the agent's favour. */
  readonly won?: boolean;
  /** Whether `checkAction` never throws, so that a batch need not visit its games for it. */
  readonly acceptsAnyAction?: boolean;
  /** The options that may change between episodes. None of them affects `spaces`. */
  readonly episodeOptions?: OptionSet<Settings>;
  /** The curriculum that the options ask for. The batch runs it, and passes each episode its `level`. */
  readonly curriculum?: CurriculumState;

  /** Throws an `InputError` if the settings do not fit each other or the task's options. */
  checkSettings?(settings: Settings): void;
  /** The same seed and settings always give the same episode. */
  reset(seed: string, settings: Settings): void;
  /**
   * Throws an `InputError` if the options make a masked action an error and this one is masked. It changes nothing,
   * so a batch can check every game before it steps any.
   */
  checkAction(actions: Int32Array, offset: number): void;
  /** Plays the action whose components start at `offset`. They are in range, and the episode has not ended. */
  step(actions: Int32Array, offset: number): void;
  /** As `step`, with intents that follow the action. Returns the answer to each. */
  stepWithIntents?(actions: Int32Array, offset: number, intents: readonly PlayerIntent[]): CheckResult[];

  /** Fills row `row` of each array, given in the order of `spaces.observation`. */
  writeObservation(arrays: readonly ObservationArray[], row: number): void;
  writeMask(mask: Uint8Array, offset: number): void;
  /** One value for each field of `spaces.info`. A `text` field's goes to the same index of `texts`. */
  writeInfo(values: Float64Array, offset: number, texts: string[]): void;
  /** What the scripted expert would do now. Asking changes nothing. */
  writeExpertAction(actions: Int32Array, offset: number): void;

  snapshot(): Uint8Array;
  /** Holds only what one of the players knows. `restore` draws the rest from its seed. */
  knownSnapshot?(player: number): Uint8Array;
  /**
   * Throws an `InputError`, and changes nothing, unless a task with the same options took the snapshot. With a seed, all
   * that is random from here on follows from that.
   */
  restore(snapshot: Uint8Array, seed?: string): void;
  /** Throws what `restore` would. */
  checkSnapshot?(snapshot: Uint8Array): void;
  hash(): string;

  /** Plays the game up to the loop `end`. The benchmark puts its timers here. */
  advance?(game: Game, end: number): void;
  /** A scripted policy for the current episode, by name. */
  script?(name: string): () => Int32Array;
  /** With `metadata`, it lets an episode be recorded and drawn. */
  readonly game?: Game;
  metadata?(): EpisodeMetadata;
  /** `player` is an index into `spaces.players`. */
  gameState?(whole: boolean, player?: number): GameState;
  mapInfo?(player: number): MapInfo;
  readonly roster?: Roster;
  /** Of the bots, if it has any. */
  readonly version?: Version;
  /** From the next episode on. Without one, the built-in opponent plays. */
  setOpponent?(opponent: CheckedOpponent | undefined): void;
}

/** A member that not every task has. */
export function supported<Owner, Name extends keyof Owner & string>(task: Owner, name: Name): NonNullable<Owner[Name]> {
  const member = task[name];
  if (member) return member;
  throw new InputError(`This environment has no ${name}`);
}

export interface OptionSet<Options = unknown> {
  /** Such as `Melee-v0`. */
  readonly id: string;
  /** Checks the camelCase options and fills in their defaults. Options are plain JSON values. */
  readonly options: ZodType<Options>;
  /** By option, where it reads that option's file in a way of its own. */
  readonly fileParsers?: Readonly<Record<string, (text: string, fileName: string) => unknown>>;
}

/** An entry of the registry. */
export interface EnvDefinition<Options = unknown> extends OptionSet<Options> {
  create(options: Options): Task;
}
