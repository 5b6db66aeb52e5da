/** A client's end of the game's API: one request at a time, with each failure as an `InputError`. */
import { once } from "node:events";
import { WebSocket } from "ws";
import { InputError } from "../../../src/core/errors.js";
import { Api, type Draft, decodeResponse, encodeRequest, MAX_MESSAGE_BYTES } from "../protocol/messages.js";

const API_PATH = "/sc2api";
const CONNECT_MILLISECONDS = 10_000;

type Kind = Exclude<Api.Response["response"], undefined>;
export type Exchange = (request: Uint8Array) => Promise<Uint8Array>;

export class Connection {
  /** As of the last response. */
  status: Api.Status = Api.Status.unknown;

  constructor(
    readonly exchange: Exchange,
    readonly close: () => void = () => {},
  ) {}

  async ask<K extends Kind>(kind: K, request: Draft<Api.Request>[K]): Promise<NonNullable<Api.Response[K]>> {
    const answer = await this.askInGame(kind, request);
    if (!answer) throw new InputError(`The game ended before it answered ${kind}.`);
    return answer;
  }

  /** Undefined if the request came after the game's end, as it may in real time. */
  async askInGame<K extends Kind>(kind: K, request: Draft<Api.Request>[K]): Promise<Api.Response[K] | undefined> {
    const response = decodeResponse(await this.exchange(encodeRequest({ [kind]: request })));
    this.status = response.status;
    if (response.error.length === 0 && response[kind]) return response[kind];
    if (response.status === Api.Status.ended) return undefined;
    throw new InputError(`The game refused ${kind}: ${response.error.join("; ") || "it gave no reason"}`);
  }
}

function urlOf(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== "ws:") throw new InputError(`The address must be like ws://127.0.0.1:5000, not "${address}".`);
  if (url.pathname === "/") url.pathname = API_PATH;
  url.hash = "";
  return url;
}

export async function connect(address: string): Promise<Connection> {
  const url = urlOf(address);
  const socket = new WebSocket(url, { maxPayload: MAX_MESSAGE_BYTES, handshakeTimeout: CONNECT_MILLISECONDS });
  await once(socket, "open").catch((error: Error) => {
    throw new InputError(`No game answers at ${url}: ${error.message}`);
  });
  let waiting: { resolve(response: Uint8Array): void; reject(error: Error): void } | undefined;
  const lost = () => new InputError(`The game at ${url} closed the connection.`);
  socket.on("message", (response: Buffer) => waiting?.resolve(response));
  // An error is followed by `close`.
  socket.on("error", () => {});
  socket.on("close", () => waiting?.reject(lost()));
  const exchange: Exchange = (request) =>
    new Promise((resolve, reject) => {
      waiting = { resolve, reject };
      if (socket.readyState === socket.OPEN) socket.send(request);
      else reject(lost());
    });
  return new Connection(exchange, () => socket.terminate());
}
