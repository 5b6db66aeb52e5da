/** Games on the caller's thread, which can be shared: a job may pause between any two runs of a few games. */
import { setImmediate } from "node:timers/promises";
import type { Task } from "../core/task.js";
import type { RecordedLines } from "../recording/game-recorders.js";
import type { BatchMemory } from "./buffers.js";
import { Games, type Job, type JobResult } from "./games.js";

const GAMES_IN_A_RUN = 4;
const TURN_MILLISECONDS = 5;

let turnEnds = 0;

export function isTurnOver(): boolean {
  return performance.now() > turnEnds;
}

/** Settles when all else that waits for this thread has had a turn. */
export async function nextTurn(): Promise<void> {
  await setImmediate();
  turnEnds = performance.now() + TURN_MILLISECONDS;
}

export class Turns {
  /** Each is made by the first job, since making thousands of games also takes long. */
  private readonly runs: Games[] = [];
  private readonly runCount: number;

  constructor(
    private readonly taskFor: (game: number) => Task,
    private readonly memory: BatchMemory,
    private readonly deliver: (recorded: RecordedLines) => void,
  ) {
    this.runCount = Math.ceil(memory.status.length / GAMES_IN_A_RUN);
  }

  run(job: Job, meanwhile?: () => void): JobResult {
    meanwhile?.();
    let result: JobResult;
    for (let run = 0; run < this.runCount; run++) result = this.gamesOf(run).run(job) ?? result;
    return result;
  }

  async runAsync(job: Job): Promise<JobResult> {
    let result: JobResult;
    for (let run = 0; run < this.runCount; run++) {
      if (isTurnOver()) await nextTurn();
      result = this.gamesOf(run).run(job) ?? result;
    }
    return result;
  }

  private gamesOf(run: number): Games {
    return this.runs[run] ?? this.makeRun(run);
  }

  private makeRun(run: number): Games {
    const first = run * GAMES_IN_A_RUN;
    const length = Math.min(GAMES_IN_A_RUN, this.memory.status.length - first);
    const tasks = Array.from({ length }, (_, i) => this.taskFor(first + i));
    this.runs[run] = new Games(tasks, first, this.memory, this.deliver);
    return this.runs[run];
  }
}
