import { checkValue } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import type { GameState, Refusal } from "../../src/game/index.js";
import type { Picture } from "../../src/viewer/picture.js";
import type { Catalog } from "../core/catalog.js";
import type { CurriculumState } from "../core/curriculum.js";
import type { ResetResult } from "../core/env.js";
import type { MapInfo } from "../core/map-info.js";
import { loadOptions } from "../core/option-files.js";
import { checkResetOptions, type Options, show } from "../core/options.js";
import { sampleActions } from "../core/sampling.js";
import { type Seed, seedText } from "../core/seeds.js";
import type { Spaces } from "../core/spaces.js";
import { type Extras, isAllNumbers, type StepInput, splitInput } from "../core/step-input.js";
import { copyObservation, type Info, type Observation, readInfo, readText, writeActions } from "../core/values.js";
import { mapViewSchema, snapshotViewSchema, stateViewSchema } from "../core/views.js";
import { type RenderMode, render } from "../recording/watching.js";
import type { Batch } from "./batch.js";
import { pickRows } from "./buffers.js";
import { checkGames } from "./episodes.js";
import { withGameIndex } from "./games.js";

export interface VectorResetOptions {
  /** A number gives game `i` the seed `seed + i`. A list gives each game its own, or none. */
  seed?: number | bigint | readonly (Seed | null)[];
  /** Which games to restart. The default is all. */
  mask?: ArrayLike<boolean | number>;
}

export interface VectorResetResult {
  /** One row for each game. */
  observations: Observation;
  infos: Info[];
}

export interface VectorStepResult extends VectorResetResult {
  /** One for each game, or for each player of each game. */
  rewards: Float64Array;
  terminated: Uint8Array;
  truncated: Uint8Array;
  /** Under same-step reset, the last observation and info of each episode that this step ended. */
  finals: (ResetResult & { game: number })[];
  /** If the step had intents: for each game, the answer to each. */
  refusals?: (Refusal | null)[][];
}

/** Many games that step together. Every array that it returns is the caller's to keep. */
export class VectorEnv {
  /** The spaces of one game. */
  readonly spaces: Spaces;
  readonly games: number;
  private readonly actions: Int32Array;

  constructor(
    private readonly batch: Batch,
    private readonly renderMode?: RenderMode,
  ) {
    this.spaces = batch.spaces;
    this.games = batch.games;
    this.actions = new Int32Array(batch.games * batch.spaces.action.sizes.length);
  }

  reset(options: VectorResetOptions = {}): VectorResetResult {
    checkResetOptions(options, ["seed", "mask"]);
    this.batch.reset(this.spreadSeed(options.seed), options.mask && Array.from(options.mask, Boolean));
    return this.view();
  }

  /** `actions` is flat, with one row of components for each game, or else a list of what `Env.step` takes. */
  step(actions: ArrayLike<number> | readonly StepInput[]): VectorStepResult {
    const refusals = this.batch.run(this.batch.stepping(this.actions, this.readInputs(actions)));
    const { rewards, terminated, truncated } = this.batch.buffers;
    return {
      ...this.view(),
      ...(refusals && { refusals }),
      rewards: rewards.slice(),
      terminated: terminated.slice(),
      truncated: truncated.slice(),
      finals: this.batch.finished.map((game) => {
        const last = pickRows(this.spaces, this.batch.final, [game]);
        return {
          game,
          observation: copyObservation(this.spaces, last.observations),
          info: readInfo(this.spaces, last, 0),
        };
      }),
    };
  }

  /** One row for each game, with 1 for each action that would be carried out now. */
  actionMasks(): Uint8Array {
    this.batch.checkStarted();
    return this.batch.buffers.masks.slice();
  }

  /** What the scripted expert would do now, in the form that `step` takes. */
  expertActions(): Int32Array {
    return this.batch.expertActions();
  }

  /** As `Env.sampleAction`, in the form that `step` takes. */
  sampleActions(random: () => number = Math.random): Int32Array {
    return sampleActions(this.spaces.action, this.actionMasks(), { next: random }, this.actions.slice());
  }

  /** These three are as in `Env`, of the game with that index. */
  gameState(game: number, view: { whole?: boolean; player?: number } = {}): GameState {
    return this.batch.ask(game, { kind: "state", ...checkValue(view, stateViewSchema, "gameState") });
  }

  mapInfo(game: number, view: { player?: number } = {}): MapInfo {
    return this.batch.ask(game, { kind: "map", ...checkValue(view, mapViewSchema, "mapInfo") });
  }

  text(game: number, player = 0): string {
    checkGames([game], this.games);
    this.batch.checkStarted();
    return readText(this.spaces, this.batch.buffers.observations, game, player);
  }

  catalog(): Catalog {
    return this.batch.catalog();
  }

  /** As `Env.snapshot`, of the game with that index. */
  snapshot(game: number, view: { known?: boolean; player?: number } = {}): Uint8Array {
    return this.batch.ask(game, { kind: "snapshot", ...checkValue(view, snapshotViewSchema, "snapshot") });
  }

  /**
   * Puts the games with the given indices, or all, in the snapshot's state, or each in its own of a list. `seed` is as
   * in `reset`, but counts along `games`.
   */
  restore(
    snapshot: Uint8Array | readonly Uint8Array[],
    games?: readonly number[],
    options: Pick<VectorResetOptions, "seed"> = {},
  ): VectorResetResult {
    checkResetOptions(options, ["seed"], "restore");
    this.batch.restore(snapshot, games, this.spreadSeed(options.seed, games?.length));
    return this.view();
  }

  /** As `Env.configure`, for the games with the given indices, or all. Episodes under way are not affected. */
  configure(changes: Options, games?: readonly number[]): void {
    this.batch.episodes.configure(loadOptions(this.batch.episodeOptions, changes), games);
  }

  /** The progress of the one curriculum that all the games share. */
  curriculumState(): CurriculumState {
    return this.batch.episodes.curriculumState();
  }

  /** As `Env.render`, of the game with that index. */
  render(game = 0): Picture | string {
    return render(this.batch.ask(game, { kind: "frame" }), this.renderMode);
  }

  /** Saves the recordings under way, and frees the games. It settles when their worker threads, if any, have stopped. */
  async close(): Promise<void> {
    try {
      this.batch.run(this.batch.endingRecordings());
    } finally {
      await this.batch.close();
    }
  }

  /** Fills `actions` with the integers, and returns the rest. */
  private readInputs(given: ArrayLike<number> | readonly StepInput[]): Extras[] | undefined {
    if (isAllNumbers(given) || !Array.isArray(given) || given.length !== this.games) {
      writeActions(given as ArrayLike<number>, this.actions);
      return undefined;
    }
    const size = this.spaces.action.sizes.length;
    return given.map((input, game) => {
      try {
        return splitInput(input, game, this.actions.subarray(game * size, (game + 1) * size));
      } catch (error) {
        throw withGameIndex(error, game, this.games);
      }
    });
  }

  private spreadSeed(seed: VectorResetOptions["seed"], length = this.games): (string | null)[] | undefined {
    if (seed === undefined) return undefined;
    if (Array.isArray(seed)) return seed.map((each) => (each === null ? null : seedText(each)));
    if (typeof seed !== "number" && typeof seed !== "bigint") {
      throw new InputError(`A batch takes a whole number or a list of seeds, not ${show(seed)}`);
    }
    const first = BigInt(seedText(seed));
    return Array.from({ length }, (_, game) => String(first + BigInt(game)));
  }

  private view(): VectorResetResult {
    const { buffers } = this.batch;
    return {
      observations: copyObservation(this.spaces, buffers.observations),
      infos: Array.from({ length: this.games }, (_, game) => readInfo(this.spaces, buffers, game)),
    };
  }
}
