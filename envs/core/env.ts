import { checkEnemyConfig, type EnemyConfig } from "../../src/bots/enemy/config.js";
import { checkOpponent, type Opponent } from "../../src/bots/enemy/custom-opponent.js";
import { checkValue } from "../../src/core/document.js";
import type { GameState } from "../../src/game/index.js";
import { viewSchema } from "../../src/simulation.js";
import type { Picture } from "../../src/viewer/picture.js";
import { Batch } from "../batch/batch.js";
import { render, startRecording, type WatchSettings } from "../recording/watching.js";
import type { CurriculumState } from "./curriculum.js";
import { loadOptions } from "./option-files.js";
import { checkResetOptions, type Options } from "./options.js";
import { type Seed, seedText } from "./seeds.js";
import type { Spaces } from "./spaces.js";
import { supported, type Task } from "./task.js";
import { type Action, copyObservation, type Info, type Observation, readInfo, writeActions } from "./values.js";

export interface ResetResult {
  observation: Observation;
  info: Info;
}

export interface StepResult extends ResetResult {
  reward: number;
  /** With two players, the reward of each. `reward` is then the first's. */
  rewards?: number[];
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

  step(action: Action): StepResult {
    writeActions(action, this.action);
    this.batch.step(this.action);
    const { reward, rewards, terminated, truncated } = this.task;
    const { observation, info } = this.view();
    const result: StepResult = { observation, reward, terminated, truncated, info };
    if (rewards) result.rewards = [...rewards];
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

  /** A scripted policy for the current episode, such as `closest` in `Micro-v0`. Call it for each step's action. */
  script(name: string): () => Action {
    return supported(this.task, "script").call(this.started, name);
  }

  /** The game as the agent sees it, or with `whole`, with nothing hidden. */
  gameState(view: { whole?: boolean } = {}): GameState {
    return supported(this.task, "gameState").call(this.started, checkValue(view, viewSchema, "gameState").whole);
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

  /** The current episode's whole state. Any environment with the same options and version can restore it. */
  snapshot(): Uint8Array {
    return this.started.snapshot();
  }

  restore(snapshot: Uint8Array): ResetResult {
    this.batch.restore(snapshot);
    return this.view();
  }

  /** Equal for equal game states. */
  hash(): string {
    return this.started.hash();
  }

  /** The game as the agent sees it: pixels under `renderMode: "rgb_array"`, and text under `"ansi"`. */
  render(): Picture | string {
    return render(this.batch.run(this.batch.capturingFrame(0)), this.watchSettings.renderMode);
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
