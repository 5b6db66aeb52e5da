import { unknownName } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import type { Recording } from "../../src/recording/format.js";
import { show } from "../core/options.js";
import type { Spaces } from "../core/spaces.js";
import { type OptionSet, type Settings, supported, type Task } from "../core/task.js";
import type { RecordedLines } from "../recording/game-recorders.js";
import { RecordingWriter } from "../recording/recording-writer.js";
import { allocateMemory, type BatchBuffers, type BatchMemory, Status, type Views } from "./buffers.js";
import { checkGames, Episodes } from "./episodes.js";
import { type EpisodeStart, type Job, type JobResult, withGameIndex } from "./games.js";
import { InlineRunner } from "./inline-runner.js";
import { StepLimit } from "./step-limit.js";
import { MAX_WORKERS, type TaskSpec, ThreadRunner } from "./thread-runner.js";

export const AUTORESET_MODES = ["nextStep", "sameStep", "disabled"] as const;
/** When a game that has ended starts its next episode. The meanings are Gymnasium's. */
export type Autoreset = (typeof AUTORESET_MODES)[number];

export const MAX_GAMES = 4096;

export function checkBatchSize(games: number, workers: number): void {
  if (!Number.isInteger(games) || games < 1 || games > MAX_GAMES) {
    throw new InputError(`A batch has 1 to ${MAX_GAMES} games, not ${show(games)}`);
  }
  if (!Number.isInteger(workers) || workers < 0 || workers > MAX_WORKERS) {
    throw new InputError(`workers is a whole number from 0 to ${MAX_WORKERS}, not ${show(workers)}`);
  }
}

/** An operation on a batch, as the jobs that it needs done. `run` blocks on them, and `runAsync` awaits them. */
export type JobSequence<Result = void> = Generator<Job, Result, JobResult>;

/**
 * Games of one environment that step together and write into one set of buffers, which each call overwrites.
 * A call that throws an `InputError` has changed no game. State that the games share, such as the curriculum, is
 * updated here between jobs and in the games' order, so results do not depend on the number of threads.
 */
export class Batch {
  readonly spaces: Spaces;
  readonly buffers: BatchBuffers;
  /** Under same-step reset, the last view of the episodes that `finished` lists. */
  readonly final: Views;
  /** Under same-step reset, the games that the last step ended and restarted. */
  readonly finished: number[] = [];
  readonly episodes: Episodes;
  readonly writer = new RecordingWriter();

  /** All the games have the same options, so the spaces and the option checks come from this one. */
  private readonly firstTask: Task;
  private readonly memory: BatchMemory;
  private readonly everyGame: readonly number[];
  private hasStarted = false;
  private stepLimit: StepLimit | undefined;
  private runner: InlineRunner | ThreadRunner | undefined;

  /** With `threads`, that many workers make the games from `taskSpec`, which must match `createTask`. */
  constructor(
    createTask: () => Task,
    readonly games: number,
    readonly autoreset: Autoreset,
    threads?: { workers: number; taskSpec: TaskSpec },
  ) {
    checkBatchSize(games, threads ? threads.workers : 0);
    if (!AUTORESET_MODES.includes(autoreset)) {
      throw new InputError(unknownName("autoreset mode", autoreset, AUTORESET_MODES));
    }
    this.firstTask = createTask();
    this.spaces = this.firstTask.spaces;
    this.everyGame = Array.from({ length: games }, (_, game) => game);
    this.episodes = new Episodes(this.firstTask, games);
    this.memory = allocateMemory(this.spaces, games, autoreset === "sameStep", Boolean(threads?.workers));
    this.buffers = this.memory.buffers;
    this.final = this.memory.final;
    const deliver = (recorded: RecordedLines) => this.writer.receive(recorded);
    this.runner = threads?.workers
      ? new ThreadRunner(Math.min(threads.workers, games), threads.taskSpec, this.spaces, this.memory, deliver)
      : new InlineRunner((game) => (game === 0 ? this.firstTask : createTask()), this.memory, deliver);
  }

  get episodeOptions(): OptionSet<Settings> {
    return supported(this.firstTask, "episodeOptions");
  }

  /** Truncates each episode after this many steps, as Gymnasium's `TimeLimit` does. */
  limitSteps(steps: number): void {
    this.stepLimit = new StepLimit(steps, this.memory);
  }

  reset(seeds?: readonly (string | null)[], chosen?: readonly boolean[]): void {
    this.run(this.resetting(seeds, chosen));
  }

  /** `duringStep` runs once, while the workers play. It must leave the batch and its buffers alone. */
  step(actions: Int32Array, duringStep?: () => void): void {
    this.run(this.stepping(actions), duringStep);
  }

  expertActions(): Int32Array {
    return this.run(this.queryingExpert());
  }

  snapshot(game: number): Uint8Array {
    return this.run(this.takingSnapshot(game));
  }

  restore(snapshot: Uint8Array, games?: readonly number[]): void {
    this.run(this.restoring(snapshot, games));
  }

  /** Settles when no thread of the batch is left. */
  async close(): Promise<void> {
    const { runner } = this;
    this.runner = undefined;
    this.writer.endFollowers();
    if (runner instanceof ThreadRunner) await runner.close();
  }

  run<Result>(jobs: JobSequence<Result>, duringStep?: () => void): Result {
    let next = jobs.next();
    while (!next.done) {
      next = jobs.next(this.openRunner().run(next.value, next.value.op === "step" ? duringStep : undefined));
    }
    this.writer.trySaveFinished();
    return next.value;
  }

  /** Lets this thread do other work in the meantime. The next operation must not start before this one has settled. */
  async runAsync<Result>(jobs: JobSequence<Result>): Promise<Result> {
    const runner = this.openRunner();
    let next = jobs.next();
    while (!next.done) next = jobs.next(await runner.runAsync(next.value));
    this.writer.trySaveFinished();
    return next.value;
  }

  /** Ends when the workers have made their games. */
  *starting(): JobSequence {
    yield { op: "ready" };
  }

  /** Restarts the `chosen` games, or all. A game without a seed takes the next that derives from its last. */
  *resetting(seeds?: readonly (string | null)[], chosen?: readonly boolean[]): JobSequence {
    if (seeds) this.checkLength(seeds.length, "seeds");
    if (chosen) this.checkLength(chosen.length, "entries in the reset mask");
    if (!this.hasStarted && chosen?.includes(false)) {
      throw new InputError("The first reset must include every game");
    }
    this.writer.saveFinished();
    this.finished.length = 0;
    const games = this.everyGame.filter((game) => !chosen || chosen[game]);
    for (const game of games) this.episodes.abandon(game);
    const starts = games.map((game) => this.nextStart(game, seeds?.[game] ?? undefined));
    yield { op: "reset", starts, record: this.writer.choose(games) };
    this.hasStarted = true;
  }

  /** `actions` has one row of components for each game. */
  *stepping(actions: Int32Array): JobSequence {
    this.checkActions(actions);
    this.writer.saveFinished();
    this.memory.actions.set(actions);
    yield { op: "check" };
    if (this.finished.length > 0) this.finished.length = 0;
    const restarted = this.endedGames();
    const record = [...this.writer.choose(restarted), ...this.writer.chooseForFollowers(this.youngestGame)];
    this.stepLimit?.countStep();
    yield { op: "step", starts: restarted.map((game) => this.nextStart(game)), record };
    this.stepLimit?.truncate();
    const ended = this.endedGames();
    for (const game of ended) this.episodes.finish(game, this.memory.status[game] === Status.Won);
    if (this.autoreset !== "sameStep" || ended.length === 0) return;
    this.finished.push(...ended);
    yield { op: "autoreset", starts: ended.map((game) => this.nextStart(game)), record: this.writer.choose(ended) };
  }

  /** One row for each game. A game that has ended gets zeros. */
  *queryingExpert(): JobSequence<Int32Array> {
    this.checkStarted();
    yield { op: "expert" };
    return this.memory.actions.slice();
  }

  *takingSnapshot(game: number): JobSequence<Uint8Array> {
    checkGames([game], this.games);
    this.checkStarted();
    return (yield { op: "snapshot", game }) as Uint8Array;
  }

  /** Puts the given games, or all, in one state. */
  *restoring(snapshot: Uint8Array, games = this.everyGame): JobSequence {
    checkGames(games, this.games);
    if (!(snapshot instanceof Uint8Array)) throw new InputError("This is not a snapshot, which is a Uint8Array");
    const distinct = [...new Set(games)];
    if (!this.hasStarted && distinct.length < this.games) {
      throw new InputError("Before the first reset, a restore must include every game");
    }
    this.writer.saveFinished();
    yield { op: "restore", games: distinct, snapshot, record: this.writer.choose(distinct) };
    this.hasStarted = true;
    for (const game of distinct) {
      this.episodes.abandon(game);
      this.stepLimit?.restart(game);
    }
    this.finished.length = 0;
  }

  /** The game's present moment, to draw. */
  *capturingFrame(game: number): JobSequence<Recording> {
    checkGames([game], this.games);
    this.checkStarted();
    return (yield { op: "frame", game }) as Recording;
  }

  /** Ends and saves the recordings of the episodes under way, so that closing loses none. */
  *endingRecordings(): JobSequence {
    if (this.writer.isRecording) yield { op: "endRecordings" };
    this.writer.saveFinished();
  }

  checkStarted(): void {
    if (!this.hasStarted) throw new InputError("No episode has started: call reset first");
  }

  private openRunner(): InlineRunner | ThreadRunner {
    if (this.runner) return this.runner;
    throw new InputError("The batch is closed");
  }

  /** The game with the lowest loop, of which a new viewer has missed the least. */
  private readonly youngestGame = (): number | undefined => {
    const { info } = this.spaces;
    const column = info.findIndex(({ name }) => /(^|\.)loop$/.test(name));
    const loopOf = (game: number) => this.buffers.info[game * info.length + column];
    const playing = this.everyGame.filter((game) => this.memory.status[game] === Status.Playing);
    return playing.sort((a, b) => loopOf(a) - loopOf(b))[0];
  };

  private endedGames(): number[] {
    const { status } = this.memory;
    const ended: number[] = [];
    for (let game = 0; game < status.length; game++) if (status[game] !== Status.Playing) ended.push(game);
    return ended;
  }

  private nextStart(game: number, givenSeed?: string): EpisodeStart {
    this.stepLimit?.restart(game);
    return { game, ...this.episodes.next(game, givenSeed) };
  }

  private checkLength(length: number, what: string): void {
    if (length !== this.games) throw new InputError(`Expected ${this.games} ${what}, one a game, but got ${length}`);
  }

  private checkActions(actions: Int32Array): void {
    const { length } = this.memory.actions;
    if (actions.length !== length) throw new InputError(`Expected ${length} action values, but got ${actions.length}`);
    this.checkStarted();
    const { sizes } = this.spaces.action;
    const { status } = this.memory;
    for (let game = 0; game < status.length; game++) {
      if (status[game] !== Status.Playing) {
        if (this.autoreset === "disabled") this.refuse(game, "The episode has ended: call reset before step");
        continue;
      }
      for (let component = 0; component < sizes.length; component++) {
        const action = actions[game * sizes.length + component];
        if (action >= 0 && action < sizes[component]) continue;
        this.refuse(game, `Action ${action} is out of range: the choices are 0 to ${sizes[component] - 1}`);
      }
    }
  }

  private refuse(game: number, message: string): never {
    throw withGameIndex(new InputError(message), game, this.games);
  }
}
