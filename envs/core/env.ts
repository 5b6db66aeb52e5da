import { checkEnemyConfig, type EnemyConfig } from "../../src/bots/enemy/config.js";
import { checkOpponent, type Opponent } from "../../src/bots/enemy/custom-opponent.js";
import { checkValue } from "../../src/core/document.js";
import type { GameState, Refusal } from "../../src/game/index.js";
import type { Picture } from "../../src/viewer/picture.js";
import { Batch } from "../batch/batch.js";
import { checkPlayer } from "../batch/queries.js";
import { render, startRecording, type WatchSettings } from "../recording/watching.js";
import { nearestAction } from "./action-names.js";
import type { Catalog } from "./catalog.js";
import type { CurriculumState } from "./curriculum.js";
import type { MapInfo } from "./map-info.js";
import { loadOptions } from "./option-files.js";
import { checkResetOptions, type Options } from "./options.js";
import { sampleActions } from "./sampling.js";
import { type Seed, seedText } from "./seeds.js";
import type { Spaces } from "./spaces.js";
import { isAllNumbers, type StepInput, splitInput } from "./step-input.js";
import { supported, type Task } from "./task.js";
import {
  type Action,
  copyObservation,
  type Info,
  type Observation,
  readInfo,
  readText,
  writeActions,
} from "./values.js";
import { mapViewSchema, snapshotViewSchema, stateViewSchema } from "./views.js";

export interface ResetResult {
  observation: Observation;
  info: Info;
}

export interface StepResult extends ResetResult {
  reward: number;
  /** With two players, the reward of each. `reward` is then the first's. */
  rewards?: number[];
  /** If the step had intents, the answer to each: null if it was accepted. */
  refusals?: (Refusal | null)[];
  /** The game was decided. */
  terminated: boolean;
  /** The game was cut off before it was decided. */
  truncated: boolean;
}

/** One game, with Gymnasium's meaning of `reset` and `step`. Every array that it returns is the caller's to keep. */
export class Env {
  readonly spaces: Spaces;
  private readonly batch: Batch;
  private readonly action: Int32Array;

  constructor(
    private readonly task: Task,
    private readonly watchSettings: WatchSettings = { recordEvery: 1 },
  ) {
    this.batch = new Batch(() => task, 1, "disabled");
    startRecording(this.batch, watchSettings);
    this.spaces = task.spaces;
    this.action = new Int32Array(task.spaces.action.sizes.length);
  }

  /** Without a seed, the episode derives from the last seed given, or is random if there was none. */
  reset(options: { seed?: Seed } = {}): ResetResult {
    checkResetOptions(options, ["seed"]);
    this.batch.reset([options.seed === undefined ? null : seedText(options.seed)]);
    return this.view();
  }

  step(action: StepInput): StepResult {
    if (isAllNumbers(action)) writeActions(action, this.action);
    const extras = isAllNumbers(action) ? undefined : [splitInput(action, 0, this.action)];
    const refusals = this.batch.run(this.batch.stepping(this.action, extras));
    const { reward, rewards, terminated, truncated } = this.task;
    const { observation, info } = this.view();
    const result: StepResult = { observation, reward, terminated, truncated, info };
    if (rewards) result.rewards = [...rewards];
    if (refusals) result.refusals = refusals[0];
    return result;
  }

  /** 1 for each action that would be carried out now. */
  actionMask(): Uint8Array {
    this.batch.checkStarted();
    return this.batch.buffers.masks.slice();
  }

  /** What the scripted expert would do now. */
  expertAction(): Action {
    const action = this.batch.expertActions();
    return this.spaces.action.kind === "discrete" ? action[0] : action;
  }

  /** A uniform choice among the unmasked ones, in each component. `random` gives numbers from 0 up to 1. */
  sampleAction(random: () => number = Math.random): Action {
    const action = sampleActions(this.spaces.action, this.actionMask(), { next: random }, this.action.slice());
    return this.spaces.action.kind === "discrete" ? action[0] : action;
  }

  /** The action, or raw order, whose name comes closest to any part of the text, such as a language model's reply. */
  nearestAction(text: string, player = 0): string {
    checkPlayer(this.spaces, player);
    return nearestAction(this.spaces, text, player);
  }

  /** The `text` observation, decoded. */
  text(player = 0): string {
    this.batch.checkStarted();
    return readText(this.spaces, this.batch.buffers.observations, 0, player);
  }

  /** A scripted policy for the current episode, such as `closest` in `Micro-v0`. Call it for each step's action. */
  script(name: string): () => Action {
    return supported(this.task, "script").call(this.started, name);
  }

  /** The game as the agent sees it, or with `whole`, with nothing hidden. */
  gameState(view: { whole?: boolean; player?: number } = {}): GameState {
    return this.batch.ask(0, { kind: "state", ...checkValue(view, stateViewSchema, "gameState") });
  }

  /** This episode's map. */
  mapInfo(view: { player?: number } = {}): MapInfo {
    return this.batch.ask(0, { kind: "map", ...checkValue(view, mapViewSchema, "mapInfo") });
  }

  /** The figures of this environment's units, upgrades and abilities. */
  catalog(): Catalog {
    return this.batch.catalog();
  }

  /** Changes options such as `level`, `build` and `map` from the next episode on. Null undoes a change. */
  configure(changes: Options): void {
    this.batch.episodes.configure(loadOptions(this.batch.episodeOptions, changes));
  }

  /** Sets EnemyAI from the next episode on, in place of any earlier call, `opponent` option or `setOpponent`. */
  configureEnemyAI(config: EnemyConfig): void {
    const { level = null, build = null, race = null, ...opponent } = checkEnemyConfig(config, this.task.version);
    this.configure({ level, build, enemyRace: race, opponent });
    this.task.setOpponent?.(undefined);
  }

  /** An opponent of your own takes EnemyAI's place from the next episode on. Null brings EnemyAI back. */
  setOpponent(opponent: Opponent | null): void {
    supported(this.task, "setOpponent").call(
      this.task,
      opponent === null ? undefined : checkOpponent(opponent, this.task.version),
    );
  }

  curriculumState(): CurriculumState {
    return this.batch.episodes.curriculumState();
  }

  /** The current episode's whole state, or with `known`, only what the agent knows of it. */
  snapshot(view: { known?: boolean; player?: number } = {}): Uint8Array {
    return this.batch.ask(0, { kind: "snapshot", ...checkValue(view, snapshotViewSchema, "snapshot") });
  }

  /** Takes a snapshot of the same options and version. A seed draws a new future, and what a known one lacks. */
  restore(snapshot: Uint8Array, options: { seed?: Seed } = {}): ResetResult {
    checkResetOptions(options, ["seed"], "restore");
    this.batch.restore([snapshot], undefined, [options.seed === undefined ? null : seedText(options.seed)]);
    return this.view();
  }

  /** Equal for equal game states. */
  hash(): string {
    return this.started.hash();
  }

  /** The game as the agent sees it: pixels under `renderMode: "rgb_array"`, and text under `"ansi"`. */
  render(): Picture | string {
    return render(this.batch.ask(0, { kind: "frame" }), this.watchSettings.renderMode);
  }

  /** Saves the recording of an episode that is under way. Nothing else needs closing. */
  close(): void {
    this.batch.run(this.batch.endingRecordings());
  }

  private get started(): Task {
    this.batch.checkStarted();
    return this.task;
  }

  private view(): ResetResult {
    const { buffers } = this.batch;
    return { observation: copyObservation(this.spaces, buffers.observations), info: readInfo(this.spaces, buffers, 0) };
  }
}
