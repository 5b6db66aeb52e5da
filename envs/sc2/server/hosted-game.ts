/** A game from `create_game` on. Its one or two clients join it, and keep in step. */
import { randomInt } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { RaceName } from "../../../src/catalog/races.js";
import { InputError } from "../../../src/core/errors.js";
import { LOOPS_PER_SECOND } from "../../../src/core/fixed.js";
import { RandomStream } from "../../../src/core/random.js";
import { decide, enemyOf, PLAYERS, winOf } from "../../../src/game/index.js";
import { Api, type Draft } from "../protocol/messages.js";
import { API_RACES } from "../raw/ids.js";
import { RunningGame } from "./running-game.js";
import type { ApiMap, PlayerSettings } from "./scenario.js";

const RACE_NAMES = Object.keys(API_RACES) as RaceName[];
/** At a game's end, how long one client waits for the other. */
const PARTING_WAIT_MS = 2000;

type PlayerSetup = Draft<Api.PlayerSetup>;

interface Client {
  readonly race: Api.Race;
  readonly name: string;
  readonly options: Api.InterfaceOptions;
  /** The loop that it has asked to step to. */
  stepsTo: number;
  hasAskedForResult: boolean;
  hasLeft: boolean;
}

const isComputer = ({ type }: PlayerSetup) => type === Api.PlayerType.Computer;

/** Why these players cannot have a game. */
export function problemWithPlayers(setups: readonly PlayerSetup[]): string | undefined {
  if (setups.length > PLAYERS) return `A game has at most two players, and this one has ${setups.length}.`;
  if (setups.some(({ type }) => type === Api.PlayerType.Observer)) return "Observers are not supported.";
  if (setups.every(isComputer)) return "A game needs a participant.";
  const isUnknown = ({ race, difficulty }: PlayerSetup) =>
    Number(race) > Api.Race.Random || Number(difficulty) > Api.Difficulty.CheatInsane;
  return setups.some(isUnknown) ? "A player's race or difficulty is unknown." : undefined;
}

export class HostedGame {
  /** Resolves with the results when the game is first over. */
  readonly ended: Promise<Draft<Api.PlayerResult>[]>;
  readonly isRealtime: boolean;
  /** It is there once all clients have joined. */
  running: RunningGame | undefined;
  private readonly setups: readonly PlayerSetup[];
  /** By player. */
  private readonly clients: (Client | undefined)[] = [];
  private readonly seed: number;
  private starts = 0;
  private failure: unknown;
  /** In real time, the moment of loop 0. */
  private startedAt = 0;
  private waiting: { isOver(): boolean; resume(): void }[] = [];

  constructor(
    private readonly map: ApiMap,
    private readonly request: Draft<Api.RequestCreateGame>,
  ) {
    this.setups = request.player_setup ?? [];
    const problem = problemWithPlayers(this.setups);
    if (problem) throw new InputError(problem);
    this.isRealtime = request.realtime ?? false;
    this.seed = request.random_seed || randomInt(1, 2 ** 32);
    this.ended = this.until(() => this.running?.isOver ?? false).then(() => this.running?.results() ?? []);
  }

  get clientCount(): number {
    return this.clientPlayers.length;
  }

  /** The players that clients play. */
  get clientPlayers(): number[] {
    return this.setups.flatMap((setup, player) => (isComputer(setup) ? [] : [player]));
  }

  isTaken(player: number): boolean {
    return this.clients[player] !== undefined;
  }

  /** Resolves once all have joined. It throws if the game could not start, or if this client withdrew. */
  async join(player: number, race: Api.Race, name: string, options: Api.InterfaceOptions): Promise<RunningGame> {
    const client = { race, name, options, stepsTo: 0, hasAskedForResult: false, hasLeft: false };
    this.clients[player] = client;
    try {
      if (this.clientPlayers.every((each) => this.isTaken(each))) this.start();
    } catch (error) {
      this.failure = error;
    }
    this.wake();
    await this.until(() => Boolean(this.running || this.failure || client.hasLeft));
    if (this.running && !client.hasLeft) return this.running;
    throw this.failure ?? new InputError("The client left before the game started.");
  }

  /** Each restart has another seed, which follows from the game's. */
  start(): void {
    const seed = this.starts === 0 ? `${this.seed}` : `${this.seed}/${this.starts}`;
    const random = new RandomStream(seed, "races");
    const players = this.setups.map((setup, player): PlayerSettings => {
      const client = this.clients[player];
      const raceRequested = (client?.race ?? setup.race) || Api.Race.Random;
      const drawn = random.pick(RACE_NAMES);
      const race = RACE_NAMES.find((name) => API_RACES[name] === raceRequested) ?? drawn;
      const computer = {
        difficulty: setup.difficulty || Api.Difficulty.VeryEasy,
        build: setup.ai_build || Api.AIBuild.RandomBuild,
      };
      return {
        name: client?.name || setup.player_name || "",
        race,
        raceRequested,
        computer: client ? undefined : computer,
      };
    });
    const settings = { players, seed, fog: !this.request.disable_fog };
    const options = this.setups.map((_, player) => this.clients[player]?.options);
    this.running = new RunningGame(this.map, this.request.local_map?.map_path ?? "", settings, options);
    this.starts++;
    this.resetClock();
  }

  /** Call when the game has started, or has gone back to an earlier loop. */
  resetClock(): void {
    const loop = this.running?.g.loop ?? 0;
    this.startedAt = performance.now() - (1000 * loop) / LOOPS_PER_SECOND;
    for (const client of this.present) client.stepsTo = loop;
  }

  /** The game goes as far as all its clients have asked. Resolves once it is there, or over. */
  async step(player: number, loops: number): Promise<void> {
    const { running } = this;
    const client = this.clients[player];
    if (!running || !client) return;
    client.stepsTo = running.g.loop + loops;
    running.playTo(Math.min(...this.present.map(({ stepsTo }) => stepsTo)));
    this.wake();
    await this.until(() => running.g.loop >= client.stepsTo || running.isOver);
  }

  /** In real time, plays up to the clock. Nothing can tell that from a game that ran all along. */
  catchUp(): void {
    if (this.isRealtime)
      this.running?.playTo(Math.floor(((performance.now() - this.startedAt) * LOOPS_PER_SECOND) / 1000));
    this.wake();
  }

  /** In real time, resolves at this loop, or once the game is over or the client gone. */
  async reach(player: number, loop: number, isGone: () => boolean): Promise<void> {
    while (this.isRealtime && this.running && !this.running.isOver && this.running.g.loop < loop) {
      if (isGone() || this.clients[player]?.hasLeft) return;
      const next = this.startedAt + (1000 * (this.running.g.loop + 1)) / LOOPS_PER_SECOND;
      await sleep(Math.max(1, next - performance.now()));
      this.catchUp();
    }
  }

  /** Both clients get their results together, since python-sc2 ends both processes when its first player is done. */
  async awaitResults(player: number): Promise<void> {
    const client = this.clients[player];
    if (!client || client.hasAskedForResult) return;
    client.hasAskedForResult = true;
    this.wake();
    await this.awaitOthers(({ hasAskedForResult }) => hasAskedForResult);
  }

  /** For the same reason, a client that gives up waits until the other has left too. */
  awaitLeaving(): Promise<void> {
    return this.awaitOthers(({ hasLeft }) => hasLeft);
  }

  /** Before the start its place is free again. After it, the player loses. */
  leave(player: number): void {
    const client = this.clients[player];
    if (!client) return;
    client.hasLeft = true;
    if (!this.running) this.clients[player] = undefined;
    else if (!this.running.isOver) decide(this.running.g, winOf(enemyOf(player)));
    this.wake();
  }

  /** The bytes of a `.pylon` recording of the game so far. */
  replay(): Uint8Array {
    if (!this.running) throw new InputError("The game has not started.");
    return this.running.replay();
  }

  /** Call after anything that a client may be waiting for. */
  wake(): void {
    const { waiting } = this;
    this.waiting = waiting.filter(({ isOver }) => !isOver());
    for (const each of waiting) if (!this.waiting.includes(each)) each.resume();
  }

  private get present(): Client[] {
    return this.clients.filter((client): client is Client => client !== undefined && !client.hasLeft);
  }

  private awaitOthers(isDone: (client: Client) => boolean): Promise<void> {
    const allAreDone = this.until(() => this.present.every(isDone));
    return Promise.race([allAreDone, sleep(PARTING_WAIT_MS, undefined, { ref: false })]);
  }

  private until(isOver: () => boolean): Promise<void> {
    return isOver() ? Promise.resolve() : new Promise((resume) => this.waiting.push({ isOver, resume }));
  }
}
