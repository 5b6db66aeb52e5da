/** The API's transport: one message in each WebSocket frame, answered in order. */
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type WebSocket, WebSocketServer } from "ws";
import { InputError } from "../../../src/core/errors.js";
import { MAX_MESSAGE_BYTES } from "../protocol/messages.js";

/** Requests that a client has sent ahead. Beyond them the socket is not read. */
const MAX_WAITING = 16;
const LOOPBACK = /^(localhost|127(\.\d{1,3}){3}|\[?::1\]?)$/;

export interface Handler {
  handle(request: Uint8Array): Promise<Uint8Array>;
  /** Once it is true, the listener closes after the reply. */
  readonly hasQuit?: boolean;
  /** The client's connection is gone. It may connect again. */
  disconnect?(): void;
}

export interface Listener {
  readonly port: number;
  /** Resolves after `quit` or `close`. */
  readonly closed: Promise<void>;
  close(): Promise<void>;
}

/** Any web page may open a WebSocket to loopback, but its browser then names the page. */
function isLocalOrigin(origin: string | undefined): boolean {
  return origin === undefined || (URL.canParse(origin) && LOOPBACK.test(new URL(origin).hostname));
}

function converse(socket: WebSocket, handler: Handler, onQuit: () => void): void {
  let last = Promise.resolve();
  let waiting = 0;
  async function answer(request: Uint8Array): Promise<void> {
    if (socket.readyState !== socket.OPEN) return;
    const response = await handler.handle(request);
    await new Promise((sent) => socket.send(response, { binary: true }, sent));
    if (handler.hasQuit) onQuit();
    if (--waiting === 0 && socket.isPaused) socket.resume();
  }
  socket.on("message", (request: Buffer) => {
    if (++waiting >= MAX_WAITING) socket.pause();
    last = last.then(() => answer(request)).catch(() => socket.close(1011, "The game is gone."));
  });
  // The library has closed the connection with the reason already, such as a message that is too big.
  socket.on("error", () => {});
  socket.on("close", () => handler.disconnect?.());
}

/** Serves one client at a time at `ws://HOST:PORT/sc2api`, as the game does. Port 0 takes a free one. */
export async function listen(handler: Handler, { host = "127.0.0.1", port = 0 } = {}): Promise<Listener> {
  if (!LOOPBACK.test(host)) throw new InputError(`The game's API listens only on loopback, and ${host} is not that.`);
  const server: WebSocketServer = new WebSocketServer({
    host: host.replace(/[[\]]/g, "").replace("localhost", "127.0.0.1"),
    port,
    path: "/sc2api",
    maxPayload: MAX_MESSAGE_BYTES,
    // PySC2 sends protobuf in text frames.
    skipUTF8Validation: true,
    verifyClient: ({ origin }, accept) => {
      if (!isLocalOrigin(origin)) accept(false, 403, "Web pages may not connect.");
      else if ([...server.clients].some((other) => other.readyState === other.OPEN))
        accept(false, 409, "Another client is connected.");
      else accept(true);
    },
  });
  await once(server, "listening").catch((error: Error) => {
    throw new InputError(`Cannot listen on port ${port}: ${error.message}`);
  });
  const closed = once(server, "close").then(() => {});
  function close(): Promise<void> {
    for (const socket of server.clients) {
      socket.close(1000);
      // A client that is not reading never answers the closing handshake.
      setTimeout(() => socket.terminate(), 200).unref();
    }
    server.close();
    return closed;
  }
  server.on("connection", (socket) => converse(socket, handler, close));
  return { port: (server.address() as AddressInfo).port, closed, close };
}
