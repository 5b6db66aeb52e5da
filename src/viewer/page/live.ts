/** Follows a server's games one after another, and says how live the shown one is. */
import type { Playback } from "../playback.js";
import { RUN_ENDED, STALL_MILLISECONDS } from "../source.js";
import { byId, notify, pause } from "./dom.js";
import { Player } from "./player.js";
import { readPlayback } from "./read.js";

const RETRY_MILLISECONDS = 1000;
const UPDATE_MILLISECONDS = 250;
/** A game's outcome stays up for at least this long. */
const OUTCOME_MILLISECONDS = 1200;

export class LiveView {
  private server: "running" | "ended" | "unreachable" = "running";
  private player: Player | undefined;
  /** The last game that came. A paused player stays on an older one. */
  private newest: Playback | undefined;
  /** When frames last came. It is undefined once the newest game's stream has closed. */
  private framesCameAt: number | undefined;

  constructor() {
    byId("newest").hidden = false;
    void this.watchServer();
    void this.followGames();
    this.update();
    setInterval(() => this.update(), UPDATE_MILLISECONDS);
  }

  private async watchServer(): Promise<void> {
    for (;;) {
      try {
        const response = await fetch("status");
        if (response.ok) this.server = "running";
        this.server = (await response.text()).trim() === RUN_ENDED ? "ended" : "unreachable";
      } catch {
        if (this.server !== "ended") this.server = "unreachable";
      }
      await pause(RETRY_MILLISECONDS);
    }
  }

  private async followGames(): Promise<void> {
    for (;;) {
      try {
        const { body } = await fetch("stream");
        await readPlayback(body as ReadableStream<BufferSource>, (playback) => {
          [this.newest, this.framesCameAt] = [playback, performance.now()];
          this.player?.refresh();
          this.update();
        });
      } catch {
        // `watchServer` reports a lost connection.
      }
      this.framesCameAt = undefined;
      while (!this.wantsNextGame) await pause(UPDATE_MILLISECONDS);
      await pause(OUTCOME_MILLISECONDS);
      while (!this.wantsNextGame) await pause(UPDATE_MILLISECONDS);
    }
  }

  /** A whole game is played to its end first, but not one that was cut off. */
  private get wantsNextGame(): boolean {
    const { player, newest } = this;
    return !player || (player.isPlaying && player.playback === newest && (player.isAtEnd || !newest.end));
  }

  private update(): void {
    const { newest } = this;
    if (newest) this.player ??= new Player(newest, { isLive: true });
    if (newest && this.player?.isPlaying && this.player.playback !== newest) this.player.load(newest);
    byId("empty").hidden = this.player !== undefined;
    notify(this.status());
  }

  private status(): string {
    const { server, player, newest, framesCameAt } = this;
    if (server === "ended") return "The run has ended";
    if (server === "unreachable") return "The server has stopped or cannot be reached. Trying again.";
    if (!player) return "Waiting for a game";
    if (player.playback !== newest) return "A newer game has come. Play moves on to it.";
    if (newest.end && !this.wantsNextGame) return "Replay: this game is over, and the next follows it";
    if (newest.end || framesCameAt === undefined) {
      return player.isPlaying ? "Waiting for the next game" : "This game was cut off. Play moves on to the next.";
    }
    return performance.now() - framesCameAt < STALL_MILLISECONDS ? "Live" : "Stalled: the game is not being stepped";
  }
}
