import { InputError } from "../../src/core/errors.js";
import { isSliceOver, nextSlice } from "../batch/inline-runner.js";
import type { ServerLimits } from "./batch-registry.js";
import { checkRequest, PROTOCOL_VERSION, type Reply, readHeader } from "./protocol.js";
import { Service } from "./service.js";
import { type Access, type Listener, listen, untilClosed } from "./socket.js";

export interface Server {
  /** Where it listens, with a wildcard port filled in. */
  readonly address: string;
  /** Settles when it has stopped answering. */
  readonly stopped: Promise<void>;
  follow: Service["follow"];
  close(): void;
}

export async function startServer(address: string, settings: Access & Partial<ServerLimits> = {}): Promise<Server> {
  const listener = await listen(address, settings);
  const service = new Service(settings);
  const answering = untilClosed(listener.socket, () => answerRequests(listener, service));
  return {
    address: listener.socket.lastEndpoint ?? address,
    stopped: answering.finally(() => service.registry.freeAll()),
    follow: (follower) => service.follow(follower),
    close: listener.close,
  };
}

/**
 * The only reader and writer of the socket, which allows one pending call of each kind.
 * The socket drops the replies of a client that has left or does not read, so no client can hold up the rest.
 */
async function answerRequests({ socket, isDisconnect }: Listener, service: Service): Promise<void> {
  let sending = Promise.resolve();
  for await (const frames of socket) {
    // After the sender's identity, a REQ socket puts an empty frame, which it expects back.
    const envelope = frames.splice(0, frames.length > 2 && frames[1].length === 0 ? 2 : 1);
    const client = envelope[0].toString("hex");
    if (isDisconnect(frames)) {
      service.registry.detach(client);
      continue;
    }
    // Nothing waits for the answer, so other clients are served while a batch steps.
    void answer(service, client, frames).then(({ header, arrays = [] }) => {
      const message = [...envelope, JSON.stringify(header), ...arrays];
      sending = sending.then(() => untilClosed(socket, () => socket.send(message))).catch(console.error);
    });
    if (isSliceOver()) await nextSlice();
  }
}

async function answer(service: Service, client: string, [first, ...frames]: readonly Buffer[]): Promise<Reply> {
  const stamp: { protocol: number; id: number | null } = { protocol: PROTOCOL_VERSION, id: null };
  try {
    const header = readHeader(first);
    if (typeof header.id === "number") stamp.id = header.id;
    const reply = await service.handle(client, checkRequest(header, frames.length), frames);
    return { header: { ...stamp, ...reply.header }, arrays: reply.arrays };
  } catch (error) {
    const kind = error instanceof InputError ? "input" : "internal";
    if (kind === "internal") console.error(error);
    return { header: { ...stamp, error: { kind, message: error instanceof Error ? error.message : String(error) } } };
  }
}
