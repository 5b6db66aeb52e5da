import { unknownName } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import type { CheckResult } from "../../src/game/index.js";
import { type Catalog, catalogOf } from "../core/catalog.js";
import { show } from "../core/options.js";
import type { Spaces } from "../core/spaces.js";
import type { Extras } from "../core/step-input.js";
import { type OptionSet, type Settings, supported, type Task } from "../core/task.js";
import type { RecordedLines } from "../recording/game-recorders.js";
import { RecordingWriter } from "../recording/recording-writer.js";
import { allocateMemory, type BatchBuffers, type BatchMemory, Status, type Views } from "./buffers.js";
import { checkGames, Episodes } from "./episodes.js";
import { readExtras } from "./extras.js";
import { type EpisodeStart, type GameIntents, type Job, type JobResult, withGameIndex } from "./games.js";
import { InlineRunner } from "./inline-runner.js";
import type { Answers, Query } from "./queries.js";
import type { SavedBatch } from "./saved-batch.js";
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

/** For each game, the answer to each of its intents. */
export type Refusals = CheckResult[][];
type Seeds = readonly (string | null)[];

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

  catalog(): Catalog {
    return catalogOf(supported(this.firstTask, "roster"));
  }

  /** Truncates each episode after this many steps, as Gymnasium's `TimeLimit` does. */
  limitSteps(steps: number): void {
    this.stepLimit = new StepLimit(steps, this.memory);
  }

  reset(seeds?: Seeds, chosen?: readonly boolean[]): void {
    this.run(this.resetting(seeds, chosen));
  }

  /** `duringStep` runs once, while the workers play. It must leave the batch and its buffers alone. */
  step(actions: Int32Array, duringStep?: () => void): void {
    this.run(this.stepping(actions), duringStep);
  }

  expertActions(): Int32Array {
    return this.run(this.queryingExpert());
  }

  ask<Asked extends Query>(game: number, query: Asked): Answers[Asked["kind"]] {
    return this.run(this.asking([game], query))[0];
  }

  snapshot(game: number): Uint8Array {
    return this.ask(game, { kind: "snapshot" });
  }

  restore(snapshots: Uint8Array | readonly Uint8Array[], games?: readonly number[], seeds?: Seeds): void {
    this.run(this.restoring(snapshots, games, seeds));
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
  *resetting(seeds?: Seeds, chosen?: readonly boolean[]): JobSequence {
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

  /** `actions` has one row of components for each game. Returns the answers to the intents, by game. */
  *stepping(given: Int32Array, extras?: readonly Extras[]): JobSequence<Refusals | undefined> {
    const actions = extras ? given.slice() : given;
    const intents = extras && readExtras(this.firstTask, extras, actions, this.games);
    this.checkActions(actions);
    this.writer.saveFinished();
    this.memory.actions.set(actions);
    if (!this.firstTask.acceptsAnyAction) yield { op: "check" };
    if (this.finished.length > 0) this.finished.length = 0;
    const restarted = this.endedGames();
    const record = [...this.writer.choose(restarted), ...this.writer.chooseForFollowers(this.youngestGame)];
    this.stepLimit?.countStep();
    const answers = yield { op: "step", starts: restarted.map((game) => this.nextStart(game)), intents, record };
    const refusals = intents?.size ? this.refusalsOf(intents, answers) : undefined;
    this.stepLimit?.truncate();
    const ended = this.endedGames();
    for (const game of ended) this.episodes.finish(game, this.memory.status[game] === Status.Won);
    if (this.autoreset !== "sameStep" || ended.length === 0) return refusals;
    this.finished.push(...ended);
    yield { op: "autoreset", starts: ended.map((game) => this.nextStart(game)), record: this.writer.choose(ended) };
    return refusals;
  }

  /** One row for each game. A game that has ended gets zeros. */
  *queryingExpert(): JobSequence<Int32Array> {
    this.checkStarted();
    yield { op: "expert" };
    return this.memory.actions.slice();
  }

  /** The answer of each of the games. */
  *asking<Asked extends Query>(games: readonly number[], query: Asked): JobSequence<Answers[Asked["kind"]][]> {
    checkGames(games, this.games);
    this.checkStarted();
    const answers = new Map(yield { op: "query", games, query });
    return games.map((game) => answers.get(game) as Answers[Asked["kind"]]);
  }

  /** Puts the given games, or all, in one state, or each in its own. A game with a seed gets a new future from it. */
  *restoring(given: Uint8Array | readonly Uint8Array[], games = this.everyGame, seeds?: Seeds): JobSequence {
    checkGames(games, this.games);
    const snapshots: readonly Uint8Array[] = Array.isArray(given) ? given : games.map(() => given);
    if (![given].flat().every((snapshot) => snapshot instanceof Uint8Array))
      throw new InputError("This is not a snapshot, which is a Uint8Array");
    this.checkLength(snapshots.length, "snapshots", games.length);
    if (seeds) this.checkLength(seeds.length, "seeds", games.length);
    // A game that is listed twice takes its last.
    const byGame = new Map(
      games.map((game, i) => [game, { game, snapshot: snapshots[i], seed: seeds?.[i] ?? undefined }]),
    );
    if (!this.hasStarted && byGame.size < this.games) {
      throw new InputError("Before the first reset, a restore must include every game");
    }
    // Every game would refuse a single bad snapshot, but one among several must be found before any game changes.
    const distinct = new Set(snapshots);
    for (const snapshot of distinct.size > 1 ? distinct : []) {
      try {
        this.firstTask.checkSnapshot?.(snapshot);
      } catch (error) {
        throw withGameIndex(error, games[snapshots.indexOf(snapshot)], this.games);
      }
    }
    this.writer.saveFinished();
    yield { op: "restore", restores: [...byGame.values()], record: this.writer.choose([...byGame.keys()]) };
    this.hasStarted = true;
    for (const game of byGame.keys()) {
      this.episodes.abandon(game);
      this.stepLimit?.restart(game);
    }
    this.finished.length = 0;
  }

  /** All that another batch with the same options needs in order to go on as this one would. */
  *saving(): JobSequence<SavedBatch> {
    const snapshots = this.hasStarted ? yield* this.asking(this.everyGame, { kind: "snapshot" }) : [];
    return { snapshots, progress: { ...this.episodes.save(), steps: this.stepLimit?.save() } };
  }

  *loading({ snapshots, progress }: SavedBatch): JobSequence {
    const loadEpisodes = this.episodes.prepareLoad(progress);
    if (snapshots.length > 0) yield* this.restoring(snapshots);
    loadEpisodes();
    if (progress.steps) this.stepLimit?.load(progress.steps);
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

  /** A game that the step restarted has taken none of its intents. */
  private refusalsOf(given: GameIntents, answers: JobResult): Refusals {
    const byGame = new Map<number, unknown>([
      ...Array.from(given, ([game, intents]) => [game, intents.map(() => "GameOver")] as const),
      ...(answers ?? []),
    ]);
    return this.everyGame.map((game) => (byGame.get(game) ?? []) as CheckResult[]);
  }

  private checkLength(length: number, what: string, games = this.games): void {
    if (length !== games) throw new InputError(`Expected ${games} ${what}, one a game, but got ${length}`);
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
