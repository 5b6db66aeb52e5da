import { onTestFinished } from "vitest";
import { Dealer, type Request } from "zeromq";
import { startServer } from "../../../envs/zeromq/server.js";

export const LOOPBACK = "tcp://127.0.0.1:*";
export const MAKE = { op: "make", env: "Melee-v0" };

export async function serverForTest(settings = {}, address = LOOPBACK) {
  const server = await startServer(address, settings);
  onTestFinished(() => {
    server.close();
    return server.stopped;
  });
  return server;
}

export function connect(address: string, Socket: typeof Dealer | typeof Request = Dealer, options = {}) {
  // It lingers for the same reason as the server's socket.
  const socket = new Socket({ linger: 100, receiveTimeout: 50_000, ...options });
  socket.connect(address);
  onTestFinished(() => socket.close());
  async function exchange(frames: (string | Uint8Array | Int32Array)[]) {
    await socket.send(frames);
    const [header, ...arrays] = await socket.receive();
    return { ...JSON.parse(header.toString()), arrays };
  }
  const request = (header: object, ...frames: (Uint8Array | Int32Array)[]) =>
    exchange([JSON.stringify({ protocol: 1, id: 7, ...header }), ...frames]);
  async function start(games: number, firstSeed: number, settings = {}) {
    const { batch } = await request({ ...MAKE, games, ...settings });
    await request({ op: "reset", batch, seeds: Array.from({ length: games }, (_, game) => `${firstSeed + game}`) });
    return batch;
  }
  return { socket, exchange, request, start };
}

export function sameBytes(frame: Buffer, array: unknown): boolean {
  return frame.equals(new Uint8Array((array as Uint8Array).buffer));
}
