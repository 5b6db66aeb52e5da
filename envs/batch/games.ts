import { InputError } from "../../src/core/errors.js";
import type { Recording } from "../../src/recording/format.js";
import { singleFrameOf } from "../../src/recording/recorder.js";
import { maskSize } from "../core/spaces.js";
import { type Settings, supported, type Task } from "../core/task.js";
import { GameRecorders, type RecordedLines } from "../recording/game-recorders.js";
import { type BatchMemory, Status, type Views } from "./buffers.js";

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

type Operation =
  | { readonly op: "ready" | "check" | "expert" | "endRecordings" }
  /** `step` restarts these games and steps the others. `autoreset` is the reset that follows an ending in the same step. */
  | { readonly op: "reset" | "step" | "autoreset"; readonly starts: readonly EpisodeStart[] }
  | { readonly op: "snapshot" | "frame"; readonly game: number }
  | { readonly op: "restore"; readonly games: readonly number[]; readonly snapshot: Uint8Array };

/** Only `snapshot` and `frame` have one. */
export type JobResult = Uint8Array | Recording | undefined;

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
    this.recorders = new GameRecorders(memory.status.length, deliver);
    this.actionSize = tasks[0].spaces.action.sizes.length;
    this.maskSize = maskSize(tasks[0].spaces.action);
    this.end = first + tasks.length;
  }

  run(job: Job): JobResult {
    if (job.op === "step") this.step(job.starts);
    else if (job.op === "check") this.checkActions();
    else if (job.op === "reset") this.reset(job.starts);
    else if (job.op === "autoreset") this.autoreset(job.starts);
    else if (job.op === "expert") this.writeExpertActions();
    else if (job.op === "restore") this.restore(job.games, job.snapshot);
    else if (job.op === "endRecordings") for (let game = this.first; game < this.end; game++) this.recorders.stop(game);
    if (job.record) this.record(job.record);
    if (!("game" in job && this.holds(job.game))) return undefined;
    const task = this.task(job.game);
    return job.op === "snapshot"
      ? task.snapshot()
      : singleFrameOf(supported(task, "game"), supported(task, "metadata").call(task));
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

  private step(starts: readonly EpisodeStart[]): void {
    const { actions, status } = this.memory;
    for (let game = this.first; game < this.end; game++) {
      if (status[game] !== Status.Playing) continue;
      this.task(game).step(actions, game * this.actionSize);
      this.recorders.afterStep(game, this.task(game), actions, game * this.actionSize);
      this.writeResult(game);
      this.writeState(game);
    }
    this.reset(starts);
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

  /** The games have the same options, so the first of each range refuses a bad snapshot. */
  private restore(games: readonly number[], snapshot: Uint8Array): void {
    for (const game of games) {
      if (!this.holds(game)) continue;
      this.recorders.aroundRestore(game, () => this.task(game).restore(snapshot));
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
