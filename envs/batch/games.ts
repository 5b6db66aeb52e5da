import { InputError } from "../../src/core/errors.js";
import type { PlayerIntent } from "../core/intents.js";
import { maskSize } from "../core/spaces.js";
import type { Settings, Task } from "../core/task.js";
import { GameRecorders, type RecordedLines } from "../recording/game-recorders.js";
import { type BatchMemory, Status, type Views } from "./buffers.js";
import { answer, type Query } from "./queries.js";

export interface EpisodeStart {
  readonly game: number;
  readonly seed: string;
  readonly settings: Settings;
}

/** Work for the games of a batch. It is plain data, so it can cross to a thread. Actions are in the batch's memory. */
export type Job = Operation & {
  /** The games that start a recording once the operation is done. */
  readonly record?: readonly number[];
};

/** By game. */
export type GameIntents = ReadonlyMap<number, readonly PlayerIntent[]>;

export interface Restore {
  readonly game: number;
  readonly snapshot: Uint8Array;
  readonly seed?: string;
}

type Operation =
  | { readonly op: "ready" | "check" | "expert" | "endRecordings" }
  /** `autoreset` is the reset that follows an ending in the same step. */
  | { readonly op: "reset" | "autoreset"; readonly starts: readonly EpisodeStart[] }
  /** It restarts these games and steps the others. */
  | { readonly op: "step"; readonly starts: readonly EpisodeStart[]; readonly intents?: GameIntents }
  | { readonly op: "query"; readonly games: readonly number[]; readonly query: Query }
  | { readonly op: "restore"; readonly restores: readonly Restore[] };

/** By game: the answer to a query, or to a step's intents. Other jobs have none. */
export type JobResult = readonly (readonly [game: number, answer: unknown])[] | undefined;

export function joinResults(first: JobResult, second: JobResult): JobResult {
  return first && second ? [...first, ...second] : (first ?? second);
}

/** Names the game in a caller's mistake, unless it is the only one. */
export function withGameIndex(error: unknown, game: number, games: number): unknown {
  return error instanceof InputError && games > 1 ? new InputError(`Game ${game}: ${error.message}`) : error;
}

/** A range of a batch's games, from `first` on. They do their part of a job, and write their rows. */
export class Games {
  private readonly actionSize: number;
  private readonly maskSize: number;
  private readonly end: number;
  private readonly recorders: GameRecorders;

  constructor(
    private readonly tasks: readonly Task[],
    private readonly first: number,
    private readonly memory: BatchMemory,
    deliver: (recorded: RecordedLines) => void,
  ) {
    this.recorders = new GameRecorders(first, tasks.length, deliver);
    this.actionSize = tasks[0].spaces.action.sizes.length;
    this.maskSize = maskSize(tasks[0].spaces.action);
    this.end = first + tasks.length;
  }

  run(job: Job): JobResult {
    let result: JobResult;
    if (job.op === "step") result = this.step(job.starts, job.intents);
    else if (job.op === "check") this.checkActions();
    else if (job.op === "reset") this.reset(job.starts);
    else if (job.op === "autoreset") this.autoreset(job.starts);
    else if (job.op === "expert") this.writeExpertActions();
    else if (job.op === "restore") this.restore(job.restores);
    else if (job.op === "query") result = this.query(job.games, job.query);
    else if (job.op === "endRecordings") for (let game = this.first; game < this.end; game++) this.recorders.stop(game);
    if (job.record) this.record(job.record);
    return result;
  }

  private query(games: readonly number[], query: Query): JobResult {
    const held = games.filter((game) => this.holds(game));
    return held.length > 0 ? held.map((game) => [game, answer(this.task(game), query)]) : undefined;
  }

  private record(games: readonly number[]): void {
    for (const game of games) {
      if (this.holds(game) && this.memory.status[game] === Status.Playing) this.recorders.start(game, this.task(game));
    }
  }

  private holds(game: number): boolean {
    return game >= this.first && game < this.end;
  }

  private task(game: number): Task {
    return this.tasks[game - this.first];
  }

  private step(starts: readonly EpisodeStart[], intents: GameIntents | undefined): JobResult {
    const { actions, status } = this.memory;
    let result: JobResult;
    for (let game = this.first; game < this.end; game++) {
      if (status[game] !== Status.Playing) continue;
      const own = intents?.get(game);
      if (own)
        result = joinResults(result, [[game, this.task(game).stepWithIntents?.(actions, game * this.actionSize, own)]]);
      else this.task(game).step(actions, game * this.actionSize);
      this.recorders.afterStep(game, this.task(game), actions, game * this.actionSize);
      this.writeResult(game);
      this.writeState(game);
    }
    this.reset(starts);
    return result;
  }

  private checkActions(): void {
    const { actions, status } = this.memory;
    let game = this.first;
    try {
      for (; game < this.end; game++) {
        if (status[game] === Status.Playing) this.task(game).checkAction(actions, game * this.actionSize);
      }
    } catch (error) {
      throw withGameIndex(error, game, status.length);
    }
  }

  private reset(starts: readonly EpisodeStart[]): void {
    for (const { game, seed, settings } of starts) {
      if (!this.holds(game)) continue;
      this.recorders.endEpisode(game);
      this.task(game).reset(seed, settings);
      this.writeResult(game);
      this.writeState(game);
    }
  }

  private autoreset(starts: readonly EpisodeStart[]): void {
    for (const { game, seed, settings } of starts) {
      if (!this.holds(game)) continue;
      this.recorders.stop(game);
      this.writeView(game, this.memory.final);
      this.task(game).reset(seed, settings);
      this.writeState(game);
    }
  }

  private writeExpertActions(): void {
    const { actions, status } = this.memory;
    actions.fill(0, this.first * this.actionSize, this.end * this.actionSize);
    for (let game = this.first; game < this.end; game++) {
      if (status[game] === Status.Playing) this.task(game).writeExpertAction(actions, game * this.actionSize);
    }
  }

  private restore(restores: readonly Restore[]): void {
    for (const { game, snapshot, seed } of restores) {
      if (!this.holds(game)) continue;
      this.recorders.aroundRestore(game, () => this.task(game).restore(snapshot, seed));
      this.writeResult(game);
      this.writeState(game);
    }
  }

  private writeResult(game: number): void {
    const task = this.task(game);
    const { rewards, terminated, truncated } = this.memory.buffers;
    if (task.rewards) rewards.set(task.rewards, game * task.rewards.length);
    else rewards[game] = task.reward;
    terminated[game] = Number(task.terminated);
    truncated[game] = Number(task.truncated);
  }

  private writeState(game: number): void {
    const task = this.task(game);
    const { buffers, status } = this.memory;
    status[game] = !(task.terminated || task.truncated) ? Status.Playing : task.won ? Status.Won : Status.Ended;
    this.writeView(game, buffers);
    task.writeMask(buffers.masks, game * this.maskSize);
  }

  private writeView(game: number, views: Views): void {
    const task = this.task(game);
    task.writeObservation(views.observations, game);
    task.writeInfo(views.info, game * task.spaces.info.length, views.texts);
  }
}
