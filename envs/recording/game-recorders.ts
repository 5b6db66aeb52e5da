/** The recorders of a run of games. */
import { Recorder } from "../../src/recording/recorder.js";
import { supported, type Task } from "../core/task.js";
import { StepDescriber } from "./steps.js";

/** The lines that a game's recording has gained. It is plain data, so it can cross from a thread. */
export interface RecordedLines {
  readonly game: number;
  readonly lines: readonly string[];
  readonly isLast: boolean;
}

const MAX_AGENTS = 2;

export class GameRecorders {
  private readonly active = new Map<number, { recorder: Recorder; task: Task; steps: StepDescriber }>();
  /** Each agent's return so far in every game, since a recording may start midway. NaN is unknown. */
  private readonly returns: Float64Array;

  constructor(
    private readonly firstGame: number,
    games: number,
    private readonly deliver: (recorded: RecordedLines) => void,
  ) {
    this.returns = new Float64Array(MAX_AGENTS * games);
  }

  start(game: number, task: Task): void {
    const g = supported(task, "game");
    const metadata = supported(task, "metadata").call(task);
    const returns = metadata.agents.map((_, agent) => (g.loop === 0 ? 0 : this.returns[this.rowOf(game) + agent]));
    const recorder = new Recorder(g, metadata, returns.every(Number.isFinite) ? returns : null);
    this.active.set(game, { recorder, task, steps: new StepDescriber(task) });
    this.send(game, recorder, false);
  }

  /** Call it after every step of every game. */
  afterStep(game: number, task: Task, actions: Int32Array, offset: number): void {
    this.returns[this.rowOf(game)] += task.reward;
    if (task.rewards) this.returns[this.rowOf(game) + 1] += task.rewards[1];
    const active = this.active.size > 0 ? this.active.get(game) : undefined;
    active?.recorder.noteStep(active.steps.describe(actions, offset));
    if (task.terminated || task.truncated) this.endEpisode(game);
    else if (active) this.send(game, active.recorder, false);
  }

  endEpisode(game: number): void {
    this.stop(game);
    this.setReturns(game, 0);
  }

  /** Runs `restore`, and ends the game's recording as it stood before. If that throws, the recording goes on. */
  aroundRestore(game: number, restore: () => void): void {
    this.stop(game, restore);
    this.setReturns(game, Number.NaN);
  }

  /** Ends the game's recording, if it has one. */
  stop(game: number, overwriteGame?: () => void): void {
    const active = this.active.get(game);
    const finish = active?.recorder.prepareEnd(active.task.truncated);
    overwriteGame?.();
    if (!active) return;
    finish?.();
    this.active.delete(game);
    this.send(game, active.recorder, true);
  }

  private rowOf(game: number): number {
    return MAX_AGENTS * (game - this.firstGame);
  }

  private setReturns(game: number, value: number): void {
    this.returns.fill(value, this.rowOf(game), this.rowOf(game + 1));
  }

  private send(game: number, recorder: Recorder, isLast: boolean): void {
    const lines = recorder.takeLines();
    if (lines.length > 0) this.deliver({ game, lines, isLast });
  }
}
