/** The recorders of a run of games. */
import { Recorder } from "../../src/recording/recorder.js";
import type { Spaces } from "../core/spaces.js";
import { supported, type Task } from "../core/task.js";

/** The lines that a game's recording has gained. It is plain data, so it can cross from a thread. */
export interface RecordedLines {
  readonly game: number;
  readonly lines: readonly string[];
  readonly isLast: boolean;
}

export class GameRecorders {
  private readonly rolling = new Map<number, { recorder: Recorder; task: Task; stepStart: number }>();

  constructor(private readonly deliver: (recorded: RecordedLines) => void) {}

  get isOn(): boolean {
    return this.rolling.size > 0;
  }

  start(game: number, task: Task): void {
    const g = supported(task, "game");
    const recorder = new Recorder(g, supported(task, "metadata").call(task));
    this.rolling.set(game, { recorder, task, stepStart: g.loop });
    this.send(game, recorder, false);
  }

  afterStep(game: number, actions: Int32Array, offset: number): void {
    const camera = this.rolling.get(game);
    if (!camera) return;
    const { recorder, task } = camera;
    recorder.noteStep(camera.stepStart, actionLabels(task.spaces, actions, offset), [
      ...(task.rewards ?? [task.reward]),
    ]);
    camera.stepStart = supported(task, "game").loop;
    if (task.terminated || task.truncated) this.stop(game);
    else this.send(game, recorder, false);
  }

  /** Ends the game's recording, if it has one. `replace` may overwrite the game; if it throws, the recording goes on. */
  stop(game: number, replace?: () => void): void {
    const camera = this.rolling.get(game);
    const finish = camera?.recorder.prepareEnd(camera.task.truncated);
    replace?.();
    if (!camera) return;
    finish?.();
    this.rolling.delete(game);
    this.send(game, camera.recorder, true);
  }

  private send(game: number, recorder: Recorder, isLast: boolean): void {
    if (recorder.lines.length > 0) this.deliver({ game, lines: recorder.lines.splice(0), isLast });
  }
}

/** For each player, the names of its choices, or nothing if all are 0. */
function actionLabels(spaces: Spaces, actions: Int32Array, offset: number): string[] {
  let at = offset;
  return (spaces.players ?? [spaces]).map(({ action: { sizes, names } }) => {
    const choices = actions.subarray(at, at + sizes.length);
    at += sizes.length;
    let first = 0;
    const labels = sizes.map((size, component) => {
      first += size;
      return names[first - size + choices[component]];
    });
    return choices.some(Boolean) ? labels.join(" ") : "";
  });
}
