/** Decides which of a batch's episodes are recorded, and hands their lines to whoever wants them. */
import type { RecordedLines } from "./game-recorders.js";

/** Gets the lines of one episode as they come. */
export type Follower = (lines: readonly string[], isLast: boolean) => void;

interface Reel {
  readonly lines: string[];
  readonly isKept: boolean;
  readonly followers: Set<Follower>;
}

export class RecordingWriter {
  private keeping: { every: number; save(lines: readonly string[]): void } | undefined;
  private episodes = 0;
  private readonly writer = new Map<number, Reel>();
  /** Games that were told to start a recording, and whether to keep it. */
  private readonly ordered = new Map<number, boolean>();
  private readonly waiting = new Set<Follower>();
  private readonly finished: string[][] = [];

  /** Keeps the first episode, and then one in `every`. */
  record(every: number, save: (lines: readonly string[]) => void): void {
    this.keeping = { every, save };
  }

  get isRolling(): boolean {
    return this.writer.size > 0;
  }

  /** Returns a function that ends the following. */
  follow(follower: Follower): () => void {
    this.waiting.add(follower);
    return () => {
      this.waiting.delete(follower);
      for (const { followers } of this.writer.values()) followers.delete(follower);
    };
  }

  /** Which of these games, about to start an episode, are to record it. */
  choose(games: readonly number[]): number[] {
    const { keeping } = this;
    const chosen = keeping ? games.filter(() => this.episodes++ % keeping.every === 0) : [];
    for (const game of chosen) this.ordered.set(game, true);
    return chosen;
  }

  /** A game that is to start recording for the waiting followers. All followers share one, so the cost is bounded. */
  chooseForFollowers(youngestGame: () => number | undefined): number[] {
    if (this.waiting.size === 0) return [];
    const shown = [...this.writer.values()].find(({ isKept, followers }) => !isKept || followers.size > 0);
    const game = shown ? undefined : youngestGame();
    const reel = shown ?? (game === undefined ? undefined : this.writer.get(game));
    if (reel) this.admitFollowers(reel);
    if (reel || game === undefined) return [];
    this.ordered.set(game, false);
    return [game];
  }

  receive({ game, lines, isLast }: RecordedLines): void {
    let reel = this.writer.get(game);
    if (!reel) {
      reel = { lines: [], isKept: this.ordered.get(game) ?? false, followers: new Set() };
      this.ordered.delete(game);
      this.writer.set(game, reel);
      if (!reel.isKept) this.admitFollowers(reel);
    }
    reel.lines.push(...lines);
    for (const follower of reel.followers) follower(lines, isLast);
    if (!isLast) return;
    this.writer.delete(game);
    if (reel.isKept) this.finished.push(reel.lines);
  }

  /** The batch is gone, so no more lines will come. */
  dismissFollowers(): void {
    const followers = [...this.waiting, ...[...this.writer.values()].flatMap(({ followers }) => [...followers])];
    this.waiting.clear();
    this.writer.clear();
    for (const follower of followers) follower([], true);
  }

  /** Called between operations, so that a full disk cannot leave a batch half stepped. What fails is tried again. */
  saveFinished(): void {
    while (this.finished.length > 0) {
      this.keeping?.save(this.finished[0]);
      this.finished.shift();
    }
  }

  private admitFollowers(reel: Reel): void {
    for (const follower of this.waiting) {
      reel.followers.add(follower);
      if (reel.lines.length > 0) follower(reel.lines, false);
    }
    this.waiting.clear();
  }
}
