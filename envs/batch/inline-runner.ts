/** Runs a batch's jobs on the caller's thread. An async job yields between groups of games, to share that thread. */
import { setImmediate } from "node:timers/promises";
import type { Task } from "../core/task.js";
import type { RecordedLines } from "../recording/game-recorders.js";
import type { BatchMemory } from "./buffers.js";
import { Games, type Job, type JobResult, joinResults } from "./games.js";

const GAMES_IN_A_GROUP = 4;
const SLICE_MILLISECONDS = 5;

let sliceEnds = 0;

export function isSliceOver(): boolean {
  return performance.now() > sliceEnds;
}

/** Settles when the event loop has run its other pending work. */
export async function nextSlice(): Promise<void> {
  await setImmediate();
  sliceEnds = performance.now() + SLICE_MILLISECONDS;
}

export class InlineRunner {
  /** Created during the first job, so that creating thousands of games can yield too. */
  private readonly groups: Games[] = [];
  private readonly groupCount: number;

  constructor(
    private readonly taskFor: (game: number) => Task,
    private readonly memory: BatchMemory,
    private readonly deliver: (recorded: RecordedLines) => void,
  ) {
    this.groupCount = Math.ceil(memory.status.length / GAMES_IN_A_GROUP);
  }

  run(job: Job, duringStep?: () => void): JobResult {
    duringStep?.();
    let result: JobResult;
    for (let group = 0; group < this.groupCount; group++) result = joinResults(result, this.gamesOf(group).run(job));
    return result;
  }

  async runAsync(job: Job): Promise<JobResult> {
    let result: JobResult;
    for (let group = 0; group < this.groupCount; group++) {
      if (isSliceOver()) await nextSlice();
      result = joinResults(result, this.gamesOf(group).run(job));
    }
    return result;
  }

  private gamesOf(group: number): Games {
    return this.groups[group] ?? this.makeGroup(group);
  }

  private makeGroup(group: number): Games {
    const first = group * GAMES_IN_A_GROUP;
    const length = Math.min(GAMES_IN_A_GROUP, this.memory.status.length - first);
    const tasks = Array.from({ length }, (_, i) => this.taskFor(first + i));
    this.groups[group] = new Games(tasks, first, this.memory, this.deliver);
    return this.groups[group];
  }
}
