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
import { blame, type EpisodeStart, type Job, type JobResult } from "./games.js";
import { MAX_WORKERS, type Recipe, Threads } from "./threads.js";
import { Turns } from "./turns.js";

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

/** An operation on a batch, which yields the jobs that it needs done. One caller blocks on them and another awaits. */
export type PlannedJob<Result = void> = Generator<Job, Result, JobResult>;

/**
 * Games of one environment that step together and write into one set of buffers, which each call overwrites.
 * A call that throws an `InputError` has changed no game. Whatever links the games is decided here, between jobs and
 * in the games' order, so results cannot depend on the threads that run them.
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

  /** It answers for all the games about their options. */
  private readonly sample: Task;
  private readonly memory: BatchMemory;
  private readonly everyGame: readonly number[];
  private hasStarted = false;
  private runner: Turns | Threads | undefined;

  /** With `threads`, that many workers make the games from the recipe, which must say what `createTask` does. */
  constructor(
    createTask: () => Task,
    readonly games: number,
    readonly autoreset: Autoreset,
    threads?: { workers: number; recipe: Recipe },
  ) {
    checkBatchSize(games, threads ? threads.workers : 0);
    if (!AUTORESET_MODES.includes(autoreset)) {
      throw new InputError(unknownName("autoreset mode", autoreset, AUTORESET_MODES));
    }
    this.sample = createTask();
    this.spaces = this.sample.spaces;
    this.everyGame = Array.from({ length: games }, (_, game) => game);
    this.episodes = new Episodes(this.sample, games);
    this.memory = allocateMemory(this.spaces, games, autoreset === "sameStep", Boolean(threads?.workers));
    this.buffers = this.memory.buffers;
    this.final = this.memory.final;
    const deliver = (recorded: RecordedLines) => this.writer.receive(recorded);
    this.runner = threads?.workers
      ? new Threads(Math.min(threads.workers, games), threads.recipe, this.spaces, this.memory, deliver)
      : new Turns((game) => (game === 0 ? this.sample : createTask()), this.memory, deliver);
  }

  get episodeOptions(): OptionSet<Settings> {
    return supported(this.sample, "episodeOptions");
  }

  reset(seeds?: readonly (string | null)[], chosen?: readonly boolean[]): void {
    this.run(this.resetting(seeds, chosen));
  }

  /** `meanwhile` runs once, while the workers play. It must leave the batch and its buffers alone. */
  step(actions: Int32Array, meanwhile?: () => void): void {
    this.run(this.stepping(actions), meanwhile);
  }

  expertActions(): Int32Array {
    return this.run(this.askingExpert());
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
    this.writer.dismissFollowers();
    if (runner instanceof Threads) await runner.close();
  }

  run<Result>(plan: PlannedJob<Result>, duringStep?: () => void): Result {
    let next = plan.next();
    while (!next.done) {
      next = plan.next(this.openRunner().run(next.value, next.value.op === "step" ? duringStep : undefined));
    }
    this.writer.saveFinished();
    return next.value;
  }

  /** Lets this thread do other work meanwhile. The next plan must not start before this one has settled. */
  async runAsync<Result>(plan: PlannedJob<Result>): Promise<Result> {
    const runner = this.openRunner();
    let next = plan.next();
    while (!next.done) next = plan.next(await runner.runAsync(next.value));
    this.writer.saveFinished();
    return next.value;
  }

  /** Ends when the workers have made their games. */
  *starting(): PlannedJob {
    yield { op: "ready" };
  }

  /** Restarts the `chosen` games, or all. A game without a seed takes the next that derives from its last. */
  *resetting(seeds?: readonly (string | null)[], chosen?: readonly boolean[]): PlannedJob {
    if (seeds) this.checkLength(seeds.length, "seeds");
    if (chosen) this.checkLength(chosen.length, "entries in the reset mask");
    if (!this.hasStarted && chosen?.includes(false)) {
      throw new InputError("The first reset must include every game");
    }
    this.finished.length = 0;
    const games = this.everyGame.filter((game) => !chosen || chosen[game]);
    for (const game of games) this.episodes.abandon(game);
    const starts = games.map((game) => this.nextStart(game, seeds?.[game] ?? undefined));
    yield { op: "reset", starts, record: this.writer.choose(games) };
    this.hasStarted = true;
  }

  /** `actions` has one row of components for each game. */
  *stepping(actions: Int32Array): PlannedJob {
    this.checkActions(actions);
    this.memory.actions.set(actions);
    yield { op: "check" };
    if (this.finished.length > 0) this.finished.length = 0;
    const restarted = this.endedGames();
    const record = [...this.writer.choose(restarted), ...this.writer.chooseForFollowers(this.youngestGame)];
    yield { op: "step", starts: restarted.map((game) => this.nextStart(game)), record };
    const ended = this.endedGames();
    for (const game of ended) this.episodes.finish(game, this.memory.status[game] === Status.Won);
    if (this.autoreset !== "sameStep" || ended.length === 0) return;
    this.finished.push(...ended);
    yield { op: "renew", starts: ended.map((game) => this.nextStart(game)), record: this.writer.choose(ended) };
  }

  /** One row for each game. A game that has ended gets zeros. */
  *askingExpert(): PlannedJob<Int32Array> {
    this.checkStarted();
    yield { op: "expert" };
    return this.memory.actions.slice();
  }

  *takingSnapshot(game: number): PlannedJob<Uint8Array> {
    checkGames([game], this.games);
    this.checkStarted();
    return (yield { op: "snapshot", game }) as Uint8Array;
  }

  /** Puts the given games, or all, in one state. */
  *restoring(snapshot: Uint8Array, games = this.everyGame): PlannedJob {
    checkGames(games, this.games);
    if (!(snapshot instanceof Uint8Array)) throw new InputError("This is not a snapshot, which is a Uint8Array");
    const distinct = [...new Set(games)];
    if (!this.hasStarted && distinct.length < this.games) {
      throw new InputError("Before the first reset, a restore must include every game");
    }
    yield { op: "restore", games: distinct, snapshot, record: this.writer.choose(distinct) };
    this.hasStarted = true;
    for (const game of distinct) this.episodes.abandon(game);
    this.finished.length = 0;
  }

  /** The game's present moment, to draw. */
  *takingStill(game: number): PlannedJob<Recording> {
    checkGames([game], this.games);
    this.checkStarted();
    return (yield { op: "still", game }) as Recording;
  }

  /** Ends the recordings of the episodes under way, so that closing loses none. */
  *cutting(): PlannedJob {
    if (this.writer.isRolling) yield { op: "cut" };
  }

  checkStarted(): void {
    if (!this.hasStarted) throw new InputError("No episode has started: call reset first");
  }

  private openRunner(): Turns | Threads {
    if (this.runner) return this.runner;
    throw new InputError("The batch is closed");
  }

  /** A viewer that joins it misses the least. */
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
    throw blame(new InputError(message), game, this.games);
  }
}
