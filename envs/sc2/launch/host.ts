/** One game for ladder bots, which launch nothing and expect a game that waits for them. */
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../../src/core/errors.js";
import type { Api, Draft } from "../protocol/messages.js";
import { HostedGame } from "../server/hosted-game.js";
import type { ApiMap, MapLibrary } from "../server/scenario.js";
import { Session } from "../server/session.js";
import { type Handler, type Listener, listen } from "../server/socket.js";

/** After the game's end, how long the bots may take to fetch their results and replays. */
const PARTING_MILLISECONDS = 10_000;

/** A bot plays the game that waits for it, and no other. */
const NO_MAPS: MapLibrary = {
  open() {
    throw new InputError("This port serves one game, which exists already. Send join_game.");
  },
  list: () => [],
};

export interface Host {
  readonly game: HostedGame;
  /** By bot. */
  readonly ports: readonly number[];
  /** Waits for the bots to go, and stops listening. */
  close(): Promise<void>;
}

async function openSeat(game: HostedGame, seat: number, port: number) {
  const session = new Session(NO_MAPS, game, seat);
  let onGone = () => {};
  const gone = new Promise<void>((resolve) => {
    onGone = resolve;
  });
  const handler: Handler = {
    handle: (request) => session.handle(request),
    disconnect() {
      session.disconnect();
      if (!game.running) return;
      // A bot that has crashed loses, as on a ladder.
      game.leave(game.clientPlayers[seat]);
      onGone();
    },
  };
  return { gone, listener: await listen(handler, { port }) };
}

/** The bot that connects to `ports[i]` is the request's participant `i`. */
export async function host(map: ApiMap, request: Draft<Api.RequestCreateGame>, ports: number[]): Promise<Host> {
  const game = new HostedGame(map, request);
  const seats: { gone: Promise<void>; listener: Listener }[] = [];
  const closeAll = () => Promise.all(seats.map(({ listener }) => listener.close()));
  try {
    for (const [seat, port] of ports.entries()) seats.push(await openSeat(game, seat, port));
  } catch (error) {
    await closeAll();
    throw error;
  }
  async function close(): Promise<void> {
    const allGone = Promise.all(seats.map(({ gone }) => gone));
    await Promise.race([allGone, sleep(PARTING_MILLISECONDS, undefined, { ref: false })]);
    await closeAll();
  }
  return { game, ports: seats.map(({ listener }) => listener.port), close };
}
