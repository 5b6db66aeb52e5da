/** Decides which of a batch's episodes are recorded, saves them, and streams their lines to live viewers. */
import { InputError } from "../../src/core/errors.js";
import type { RecordedLines } from "./game-recorders.js";

/** Gets the lines of one episode as they come. */
export type Follower = (lines: readonly string[], isLast: boolean) => void;

interface ActiveRecording {
  readonly lines: string[];
  readonly isSaved: boolean;
  readonly followers: Set<Follower>;
}

export class RecordingWriter {
  private saving: { every: number; save(lines: readonly string[]): void } | undefined;
  private episodes = 0;
  private readonly active = new Map<number, ActiveRecording>();
  /** Games that were asked to start a recording, and whether to save it. */
  private readonly requested = new Map<number, boolean>();
  private readonly waiting = new Set<Follower>();
  private readonly finished: string[][] = [];
  private hasWarned = false;

  /** Saves the first episode, and then one in `every`. */
  record(every: number, save: (lines: readonly string[]) => void): void {
    this.saving = { every, save };
  }

  get isRecording(): boolean {
    return this.active.size > 0;
  }

  /** Returns a function that unsubscribes the follower. */
  follow(follower: Follower): () => void {
    this.waiting.add(follower);
    return () => {
      this.waiting.delete(follower);
      for (const { followers } of this.active.values()) followers.delete(follower);
    };
  }

  /** Which of these games, about to start an episode, are to record it. */
  choose(games: readonly number[]): number[] {
    const { saving } = this;
    const chosen = saving ? games.filter(() => this.episodes++ % saving.every === 0) : [];
    for (const game of chosen) this.requested.set(game, true);
    return chosen;
  }

  /** A game that is to start recording for the waiting followers. All followers share one, so the cost is bounded. */
  chooseForFollowers(youngestGame: () => number | undefined): number[] {
    if (this.waiting.size === 0) return [];
    const shown = [...this.active.values()].find(({ isSaved, followers }) => !isSaved || followers.size > 0);
    const game = shown ? undefined : youngestGame();
    const recording = shown ?? (game === undefined ? undefined : this.active.get(game));
    if (recording) this.attachFollowers(recording);
    if (recording || game === undefined) return [];
    this.requested.set(game, false);
    return [game];
  }

  receive({ game, lines, isLast }: RecordedLines): void {
    let recording = this.active.get(game);
    if (!recording) {
      recording = { lines: [], isSaved: this.requested.get(game) ?? false, followers: new Set() };
      this.requested.delete(game);
      this.active.set(game, recording);
      if (!recording.isSaved) this.attachFollowers(recording);
    }
    recording.lines.push(...lines);
    for (const follower of recording.followers) follower(lines, isLast);
    if (!isLast) return;
    this.active.delete(game);
    if (recording.isSaved) this.finished.push(recording.lines);
  }

  /** The batch is gone, so no more lines will come. */
  endFollowers(): void {
    const followers = [...this.waiting, ...[...this.active.values()].flatMap(({ followers }) => [...followers])];
    this.waiting.clear();
    this.active.clear();
    for (const follower of followers) follower([], true);
  }

  /** Throws if a recording cannot be saved, and keeps it for the next try. A batch calls it before it changes a game. */
  saveFinished(): void {
    while (this.finished.length > 0) {
      this.saving?.save(this.finished[0]);
      this.finished.shift();
      this.hasWarned = false;
    }
  }

  /** For after an operation, whose result an exception would lose. The warning is for a caller that makes no other. */
  trySaveFinished(): void {
    try {
      this.saveFinished();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!this.hasWarned) process.emitWarning(error.message);
      this.hasWarned = true;
    }
  }

  private attachFollowers(recording: ActiveRecording): void {
    for (const follower of this.waiting) {
      recording.followers.add(follower);
      if (recording.lines.length > 0) follower(recording.lines, false);
    }
    this.waiting.clear();
  }
}
