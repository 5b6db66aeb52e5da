/** A server that many clients share, some of them huge, deaf or gone. */
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { Dealer, Router } from "zeromq";
import { makeVec } from "../../../envs/index.js";
import { listen } from "../../../envs/zeromq/socket.js";
import { connect, LOOPBACK, MAKE, sameBytes, serverForTest } from "./client.js";

test("32 clients at once each get what they would get alone", async () => {
  const { address } = await serverForTest();
  async function play(index: number) {
    const [env, options] = index % 4 === 3 ? ["Micro-v0", {}] : ["Melee-v0", { level: 1 + (index % 10) }];
    const games = 1 + (index % 5);
    const client = connect(address);
    const workers = index < 2 ? index + 1 : 0;
    const batch = await client.start(games, 10 * index, { env, options, workers, lockstep: index % 2 === 0 });
    const local = makeVec(env, games, options);
    local.reset({ seed: 10 * index });
    for (let step = 0; step < 30; step++) {
      const [actions] = (await client.request({ op: "expert", batch })).arrays;
      const [rewards, , , masks, , observations] = (await client.request({ op: "step", batch }, actions)).arrays;
      const expected = local.step(local.expertActions());
      expect(sameBytes(observations, expected.observations)).toBe(true);
      expect(sameBytes(rewards, expected.rewards)).toBe(true);
      expect(sameBytes(masks, local.actionMasks())).toBe(true);
    }
  }
  await Promise.all(Array.from({ length: 32 }, (_, index) => play(index)));
});

test("a small client takes many steps during one of a huge batch", async () => {
  const { address } = await serverForTest();
  const [huge, small] = [connect(address), connect(address)];
  const hugeBatch = await huge.start(192, 1, { options: { step_loops: 2240 } });
  const batch = await small.start(1, 1);
  let isStepping = true;
  const hugeStep = huge.request({ op: "step", batch: hugeBatch }, new Int32Array(192)).finally(() => {
    isStepping = false;
  });
  let steps = 0;
  for (; isStepping; steps++) await small.request({ op: "step", batch }, new Int32Array(1));
  expect((await hugeStep).error).toBeUndefined();
  expect(steps).toBeGreaterThan(5);
});

test("a client that floods the server and reads nothing holds nobody up", async () => {
  const { address } = await serverForTest();
  const [deaf, other] = [connect(address, Dealer, { sendHighWaterMark: 0 }), connect(address)];
  const flooded = await deaf.start(8, 1, { options: { step_loops: 1 } });
  const batch = await other.start(1, 1);
  const step = [JSON.stringify({ protocol: 1, id: 1, op: "step", batch: flooded }), new Int32Array(8)];
  for (let sent = 0; sent < 5000; sent++) await deaf.socket.send(step);
  for (let steps = 0; steps < 20; steps++) {
    expect((await other.request({ op: "step", batch }, new Int32Array(1))).arrays).toHaveLength(6);
  }
});

test("a server stops cleanly while its busy socket has put off a call", async () => {
  const server = await serverForTest();
  const { receive } = Router.prototype;
  const spy = vi.spyOn(Router.prototype, "receive").mockImplementation(function (this: Router) {
    const hasMessage = this.readable;
    const message = receive.call(this);
    if (hasMessage && inspect(message).includes("<pending>")) server.close();
    return message;
  });
  onTestFinished(() => spy.mockRestore());
  const { socket } = connect(server.address, Dealer, { sendHighWaterMark: 0 });
  for (let sent = 0; sent < 20_000; sent++) await socket.send("{}");
  await expect(server.stopped).resolves.toBeUndefined();
});

test("a server survives closing together with a client that has half a reply", async () => {
  for (let round = 0; round < 30; round++) {
    const { socket, close } = await listen(LOOPBACK, {});
    const deaf = connect(socket.lastEndpoint as string, Dealer, { receiveHighWaterMark: 1 }).socket;
    await deaf.send("{}");
    const [client] = await socket.receive();
    const frame = Buffer.alloc(100_000);
    for (let sent = 0; sent < 100; sent++) await socket.send([client, frame, frame, frame]);
    await sleep(8);
    deaf.close();
    close();
    expect(socket.closed).toBe(true);
  }
});

test("the games of a client that has gone are freed, and those of a silent one are kept", async () => {
  const { address } = await serverForTest({ maxGames: 5, graceSeconds: 0.05 });
  const [silent, visitor, gone, late] = [1, 2, 3, 4].map(() => connect(address));
  const kept = await silent.start(2, 1);
  await visitor.request({ op: "expert", batch: kept });
  const lost = await gone.start(3, 1);
  expect((await late.request({ ...MAKE, games: 3 })).error.message).toMatch(/at most 5 games.*has 5, and no room/);
  visitor.socket.close();
  gone.socket.close();
  await vi.waitUntil(async () => (await late.request({ ...MAKE, games: 3 })).batch, 20_000);
  await sleep(200);
  expect((await late.request({ op: "expert", batch: lost })).error.message).toMatch(/no such batch/);
  expect((await silent.request({ op: "step", batch: kept }, new Int32Array(2))).arrays).toHaveLength(6);
});

test("a frame past the limit costs its sender the connection, and nobody their games", async () => {
  const { address } = await serverForTest();
  const client = connect(address);
  const batch = await client.start(1, 1);
  // Closing the socket disconnects it again, by when it has no `events` to ask for.
  const { events } = client.socket;
  const reconnected = new Promise((resolve) => events.on("disconnect", () => events.on("handshake", resolve)));
  await client.socket.send(["{}", new Uint8Array(16 * 2 ** 20 + 1)]);
  await reconnected;
  expect((await connect(address).request({ op: "step", batch }, new Int32Array(1))).arrays).toHaveLength(6);
});
