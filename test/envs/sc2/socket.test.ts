import { once } from "node:events";
import { afterEach, beforeEach, expect, it } from "vitest";
import { type ClientOptions, WebSocket } from "ws";
import { Api, decodeResponse, encodeRequest, MAX_MESSAGE_BYTES } from "../../../envs/sc2/protocol/messages.js";
import { Session } from "../../../envs/sc2/server/session.js";
import { type Listener, listen } from "../../../envs/sc2/server/socket.js";
import { MAPS } from "./api-client.js";

let listener: Listener;
beforeEach(async () => {
  listener = await listen(new Session(MAPS));
});
afterEach(() => listener.close());

async function connect(options?: ClientOptions): Promise<WebSocket> {
  const socket = new WebSocket(`ws://127.0.0.1:${listener.port}/sc2api`, options);
  await once(socket, "open");
  return socket;
}

async function exchange(socket: WebSocket, bytes: Uint8Array, binary = true): Promise<Api.Response> {
  socket.send(bytes, { binary });
  const [reply, isBinary] = await once(socket, "message");
  expect(isBinary).toBe(true);
  return decodeResponse(reply);
}

it("takes protobuf in a text frame, and goes on after bytes that are no request", async () => {
  const socket = await connect();
  expect((await exchange(socket, Uint8Array.of(255, 255))).error[0]).toMatch(/not a message/);
  expect((await exchange(socket, encodeRequest({ ping: {} }), false)).ping?.base_build).toBe(76811);
});

it("answers in order requests that were sent ahead", async () => {
  const socket = await connect();
  const ids = Array.from({ length: 100 }, (_, i) => i + 1);
  const answered: number[] = [];
  socket.on("message", (reply: Buffer) => answered.push(decodeResponse(reply).id));
  for (const id of ids) socket.send(encodeRequest({ ping: {}, id }));
  await expect.poll(() => answered).toEqual(ids);
});

it("closes a connection whose message is too big, and takes the next", async () => {
  const socket = await connect();
  socket.send(new Uint8Array(MAX_MESSAGE_BYTES + 1));
  expect((await once(socket, "close"))[0]).toBe(1009);
  expect((await exchange(await connect(), encodeRequest({ ping: {} }))).status).toBe(Api.Status.launched);
});

it("refuses a web page, and a second client", async () => {
  await expect(connect({ origin: "https://page.invalid" })).rejects.toThrow(/403/);
  await connect({ origin: `http://127.0.0.1:${listener.port}` });
  await expect(connect()).rejects.toThrow(/409/);
});

it("listens only on loopback, and says when its port is taken", async () => {
  await expect(listen(new Session(MAPS), { host: "not loopback" })).rejects.toThrow(/only on loopback/);
  await expect(listen(new Session(MAPS), { port: listener.port })).rejects.toThrow(/Cannot listen on port/);
});

it("closes after it has answered quit", async () => {
  expect((await exchange(await connect(), encodeRequest({ quit: {} }))).status).toBe(Api.Status.quit);
  await listener.closed;
});
