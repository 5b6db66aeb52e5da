/** Keeps what is done to a game, and makes a recording only when one is asked for, by playing it all again. */
import { InputError } from "../../../src/core/errors.js";
import {
  decide,
  type Game,
  type GameListener,
  type Intent,
  restore,
  runTo,
  type SceneCommand,
  setScene,
  snapshot,
  startEmptyGame,
  submit,
  worldHash,
} from "../../../src/game/index.js";
import { type EpisodeMetadata, Recorder } from "../../../src/recording/recorder.js";
import { packRecording } from "../../recording/files.js";

/** SMAC plays one game for ever. A recording starts anew after this many loops, about 100 minutes, or entries. */
const MOST_LOOPS = 2 ** 17;
const MOST_ENTRIES = 1_000_000;

type Entry = { loop: number } & ({ player: number; intent: Intent } | { command: SceneCommand });

export class ReplayLog implements GameListener {
  private start!: { loop: number; state: Uint8Array };
  private entries: Entry[] = [];

  constructor(private readonly g: Game) {
    this.restart();
    g.listener = this;
  }

  restart(): void {
    this.start = { loop: this.g.loop, state: snapshot(this.g) };
    this.entries = [];
  }

  noteIntent(player: number, intent: Intent): void {
    this.entries.push({ loop: this.g.loop, player, intent: { ...intent } });
  }

  noteScene(command: SceneCommand): void {
    this.entries.push({ loop: this.g.loop, command });
  }

  noteUpdate(): void {
    if (this.g.loop - this.start.loop > MOST_LOOPS || this.entries.length > MOST_ENTRIES) this.restart();
  }

  /** The bytes of a `.pylon` file. */
  recording(metadata: EpisodeMetadata): Uint8Array {
    const copy = startEmptyGame(this.g.setup, metadata.seed);
    restore(copy, this.start.state);
    const recorder = new Recorder(copy, metadata, null);
    for (const entry of this.entries) {
      runTo(copy, entry.loop);
      if ("command" in entry) setScene(copy, entry.command);
      else submit(copy, entry.player, entry.intent);
    }
    runTo(copy, this.g.loop);
    if (worldHash(copy) !== worldHash(this.g)) throw new InputError("This map's games cannot be recorded.");
    decide(copy, this.g.outcome);
    recorder.prepareEnd(false)();
    return packRecording(recorder.takeLines());
  }
}
