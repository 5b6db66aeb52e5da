/** The server's socket: where it may listen, which clients it accepts, and how it learns that a client has gone. */
import { randomBytes } from "node:crypto";
import { BlockList, isIP } from "node:net";
import { Context, Reply, Router, type Socket } from "zeromq";
import { InputError } from "../../src/core/errors.js";
import { MAX_FILE_BYTES } from "../core/option-files.js";
import type { ServerKeys } from "./keys.js";

/** libzmq's numbers for the options that zeromq.js lacks, or takes only as text. */
const ZMQ_CURVE_SECRETKEY = 49;
const ZMQ_DISCONNECT_MSG = 111;

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

export interface Access {
  readonly keys?: ServerKeys;
  /** Allows any address without keys. */
  readonly insecure?: boolean;
}

/** Returns the address as ZeroMQ takes it. */
export function checkAddress(given: string, { keys, insecure }: Access): string {
  const address = given.replace(/^tcp:\/\/localhost:/i, "tcp://127.0.0.1:");
  if (address.startsWith("ipc://")) return address;
  const host = /^tcp:\/\/\[?(.+?)\]?:(\d+|\*)$/.exec(address)?.[1];
  if (host === undefined) throw new InputError(`An address has the form tcp://HOST:PORT, not "${given}"`);
  const version = isIP(host);
  if (keys || insecure || (version && LOOPBACK.check(host, version === 6 ? "ipv6" : "ipv4"))) return address;
  throw new InputError(
    `Other machines could reach "${given}". Give --keys FOLDER to let in only clients with a key, ` +
      "or --insecure to let in anyone.",
  );
}

class ServerSocket extends Router {
  setBytes(option: number, bytes: Buffer): void {
    this.setStringOption(option, bytes);
  }
}

export interface Listener {
  readonly socket: Router;
  /** Whether this message only says that its sender's connection has closed. */
  isDisconnect(frames: readonly Buffer[]): boolean;
  close(): void;
}

export async function listen(given: string, access: Access): Promise<Listener> {
  const address = checkAddress(given, access);
  const socket = new ServerSocket({
    // A context can have only one authenticator, so each server has its own.
    context: new Context({ blocky: false }),
    ipv6: address.includes("["),
    // With 0, libzmq aborts the process if a client that has half a reply leaves just as the socket closes.
    linger: 100,
    maxMessageSize: MAX_FILE_BYTES,
    // A client's system answers these probes even while the client is paused, and a lost machine does not.
    tcpKeepalive: 1,
    tcpKeepaliveIdle: 60,
    tcpKeepaliveInterval: 10,
    tcpKeepaliveCount: 6,
  });
  // It is random, so no client sends it by chance.
  const disconnectMessage = randomBytes(16);
  let authenticator: Reply | undefined;
  const close = () => {
    authenticator?.close();
    socket.close();
  };
  try {
    socket.setBytes(ZMQ_DISCONNECT_MSG, disconnectMessage);
    if (access.keys) authenticator = await requireKey(socket, access.keys);
    await socket.bind(address);
  } catch (error) {
    close();
    throw new InputError(`Cannot listen on "${given}": ${(error as Error).message}`);
  }
  return { socket, close, isDisconnect: (frames) => frames.length === 1 && frames[0].equals(disconnectMessage) };
}

/** A busy socket defers some calls to the next turn of the event loop. If it closes first, their errors are ignored. */
export async function untilClosed(socket: Socket, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!socket.closed) throw error;
  }
}

/** CURVE alone lets in any client key, so a second socket checks it, by ZeroMQ's authentication protocol (ZAP). */
async function requireKey(socket: ServerSocket, { secretKey, clientKey }: ServerKeys): Promise<Reply> {
  socket.curveServer = true;
  socket.setBytes(ZMQ_CURVE_SECRETKEY, secretKey);
  socket.zapDomain = "pylon-gym";
  const authenticator = new Reply({ context: socket.context, linger: 0 });
  await authenticator.bind("inproc://zeromq.zap.01");
  void untilClosed(authenticator, () => authenticate(authenticator, clientKey));
  return authenticator;
}

async function authenticate(authenticator: Reply, clientKey: Buffer): Promise<void> {
  for await (const [version, request, , , , , key] of authenticator) {
    await authenticator.send([version, request, key?.equals(clientKey) ? "200" : "400", "", "", ""]);
  }
}
