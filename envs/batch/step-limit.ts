import { type BatchMemory, Status } from "./buffers.js";

/** Counts each game's steps, and truncates its episode at a limit. The tasks know nothing of it. */
export class StepLimit {
  private readonly steps: Float64Array;

  constructor(
    private readonly limit: number,
    private readonly memory: BatchMemory,
  ) {
    this.steps = new Float64Array(memory.status.length);
  }

  restart(game: number): void {
    this.steps[game] = 0;
  }

  save(): number[] {
    return [...this.steps];
  }

  load(steps: readonly number[]): void {
    this.steps.set(steps.slice(0, this.steps.length));
    this.truncate();
  }

  /** Call it before the step's own restarts, since the step that restarts a game plays nothing in it. */
  countStep(): void {
    for (let game = 0; game < this.steps.length; game++) this.steps[game]++;
  }

  /** Call it after the step. */
  truncate(): void {
    const { status, buffers } = this.memory;
    for (let game = 0; game < status.length; game++) {
      if (this.steps[game] < this.limit) continue;
      buffers.truncated[game] = 1;
      if (status[game] === Status.Playing) status[game] = Status.Ended;
    }
  }
}
