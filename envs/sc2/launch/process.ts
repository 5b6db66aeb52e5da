/**
 * The process that a client launches. For a game of two clients each launches one: the process that created the game
 * runs it, and listens on the game's port too, where the other passes its own client's requests on.
 */
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../../src/core/errors.js";
import { type Connection, connect } from "../client/connection.js";
import { Api, decodeRequest, encodeResponse } from "../protocol/messages.js";
import type { MapLibrary } from "../server/scenario.js";
import { Session } from "../server/session.js";
import { type Handler, type Listener, listen } from "../server/socket.js";

const RETRY_MILLISECONDS = 50;
/** The other client may still be starting its process. */
const MEETING_MILLISECONDS = 120_000;
/** After `quit`, how long the other client may take to fetch its result. */
const PARTING_MILLISECONDS = 5000;
const MAX_PORT = 65_535;

export class LaunchedProcess implements Handler {
  private readonly session: Session;
  /** Here, the other client of a game that this process runs. */
  private guest: { session: Session; listener: Listener } | undefined;
  /** To the process that runs this client's game. */
  private link: Connection | undefined;
  private disconnections = 0;

  constructor(private readonly maps: MapLibrary) {
    this.session = new Session(maps);
  }

  get hasQuit(): boolean {
    return this.session.hasQuit;
  }

  async handle(bytes: Uint8Array): Promise<Uint8Array> {
    let request: Api.Request | undefined;
    try {
      request = decodeRequest(bytes);
      return await this.route(request, bytes);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return encodeResponse({ id: request?.id, error: [error.message], status: this.session.status });
    }
  }

  disconnect(): void {
    this.disconnections++;
    this.unlink();
    this.session.disconnect();
  }

  async close(): Promise<void> {
    const deadline = performance.now() + PARTING_MILLISECONDS;
    while (this.guest?.session.game?.running && performance.now() < deadline) await sleep(RETRY_MILLISECONDS);
    await this.dismissGuest();
  }

  private async route(request: Api.Request, bytes: Uint8Array): Promise<Uint8Array> {
    if (request.quit || request.create_game) this.unlink();
    const gamePort = request.join_game?.server_ports?.game_port;
    if (gamePort !== undefined && !this.link) await this.meet(gamePort);
    if (this.link) return this.passOn(this.link, request, bytes);
    const { game } = this.session;
    const response = await this.session.answer(request);
    // The next game may name the same port, and its guest must not find this one's listener there.
    if (request.create_game && this.session.game !== game) await this.dismissGuest();
    return encodeResponse(response);
  }

  private async meet(port: number): Promise<void> {
    const { game } = this.session;
    if (game && (game.clientCount < 2 || this.guest)) return;
    if (port < 1 || port > MAX_PORT) throw new InputError(`server_ports.game_port is ${port}, which is no port.`);
    if (game) {
      const session = new Session(this.maps, game, 1);
      this.guest = { session, listener: await listen(session, { port }) };
    } else this.link = await this.findHost(port);
  }

  private async findHost(port: number): Promise<Connection> {
    const { disconnections } = this;
    const deadline = performance.now() + MEETING_MILLISECONDS;
    while (disconnections === this.disconnections && performance.now() < deadline) {
      const link = await connect(`ws://127.0.0.1:${port}`).catch(() => sleep(RETRY_MILLISECONDS));
      if (link && disconnections === this.disconnections) return link;
      link?.close();
    }
    throw new InputError(`This process has no game, and no other has opened one on port ${port}.`);
  }

  private async passOn(link: Connection, request: Api.Request, bytes: Uint8Array): Promise<Uint8Array> {
    const response = await link.exchange(bytes).catch(() => undefined);
    if (!response || request.leave_game) this.unlink();
    if (response) return response;
    if (request.leave_game) return encodeResponse({ id: request.id, leave_game: {}, status: Api.Status.launched });
    throw new InputError("The other player's process, which ran the game, is gone.");
  }

  private unlink(): void {
    this.link?.close();
    this.link = undefined;
  }

  private async dismissGuest(): Promise<void> {
    await this.guest?.listener.close();
    this.guest = undefined;
  }
}
