/** How an episode runs, for fights and whole games alike. A subclass sets its game up, and encodes and scores its steps. */
import {
  type Game,
  type GameState,
  gameState,
  Outcome,
  outcomeFor,
  packSnapshot,
  prefetch,
  restore,
  runTo,
  seedStreams,
  stateHash,
  unpackSnapshot,
} from "../../src/game/index.js";
import { type MapInfo, mapInfo } from "./map-info.js";

/** `Episode` is what a snapshot needs beside the game's state, as plain JSON. */
export abstract class GameTask<Episode> {
  reward = 0;
  terminated = false;
  truncated = false;
  game!: Game;
  advance = runTo;

  constructor(
    private readonly stepLoops: number,
    /** The loop at which an episode is truncated. */
    protected readonly lastLoop: number,
  ) {}

  /** The first agent's seat. */
  protected abstract get player(): number;
  /** Tells apart the options under which a snapshot makes sense. */
  protected abstract get fingerprint(): string;
  protected abstract readonly episode: Episode;
  /** Sets up a game that the episode's state fits, and takes the episode over. */
  protected abstract resume(episode: Episode): void;

  /** Turns the agents' actions into intents. */
  protected abstract act(actions: Int32Array, offset: number): void;
  /** Plays up to the loop `end` through `advance`, with whoever else takes part, and decides the game if it is over. */
  protected abstract playTo(end: number): void;
  /** The first agent's reward for the step that has just been played. */
  protected abstract score(): number;

  get won(): boolean {
    return outcomeFor(this.game, this.player) === "win";
  }

  step(actions: Int32Array, offset: number): void {
    prefetch(this.game);
    this.act(actions, offset);
    this.finishStep();
  }

  snapshot(): Uint8Array {
    return packSnapshot(this.fingerprint, this.episode, this.game);
  }

  restore(snapshot: Uint8Array, seed?: string): void {
    const { episode, state } = unpackSnapshot<Episode>(this.fingerprint, snapshot);
    this.load(episode, state, seed);
    this.clearStep();
  }

  checkSnapshot(snapshot: Uint8Array): void {
    this.checkEpisode(unpackSnapshot<Episode>(this.fingerprint, snapshot).episode);
  }

  hash(): string {
    return stateHash(this.game);
  }

  gameState(whole: boolean, player = 0): GameState {
    return gameState(this.game, this.player ^ player, whole);
  }

  mapInfo(player: number): MapInfo {
    return mapInfo(this.game, this.player ^ player);
  }

  /** Throws an `InputError` if `resume` would. */
  protected checkEpisode(_episode: Episode): void {}

  protected finishStep(): void {
    this.playTo(Math.min(this.lastLoop, this.game.loop + this.stepLoops));
    this.noteEnding();
    this.reward = this.score();
  }

  /** With a seed, a subclass also renews whatever is random outside the game's state. */
  protected load(episode: Episode, state: Uint8Array, seed: string | undefined): void {
    this.resume(episode);
    restore(this.game, state);
    if (seed !== undefined) seedStreams(this.game, seed);
  }

  /** Call when the game has been set up or replaced. */
  protected clearStep(): void {
    this.reward = 0;
    this.noteEnding();
  }

  private noteEnding(): void {
    this.terminated = this.game.outcome !== Outcome.Playing;
    this.truncated = !this.terminated && this.game.loop >= this.lastLoop;
  }
}
