import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { Request } from "zeromq";
import { loadModule, makeVec } from "../../../envs/index.js";
import { startServer } from "../../../envs/zeromq/server.js";
import { connect as connectTo, LOOPBACK, MAKE, sameBytes } from "./client.js";

await loadModule("test/envs/batch/hazards.ts");
const server = await startServer(LOOPBACK);
afterAll(() => {
  server.close();
  return server.stopped;
});

const connect = (Socket?: typeof Request) => connectTo(server.address, Socket);

test.each([0, 2])("with %d workers, steps sent at once keep their order and their replies", async (workers) => {
  const client = connect();
  const batch = await client.start(16, 1, { workers });
  const actions = new Int32Array(16);
  for (let id = 0; id < 50; id++) {
    await client.socket.send([JSON.stringify({ protocol: 1, id, op: "step", batch }), actions]);
  }
  const local = makeVec("Melee-v0", 16);
  local.reset({ seed: 1 });
  for (let id = 0; id < 50; id++) {
    const frames = await client.socket.receive();
    expect(JSON.parse(frames[0].toString())).toEqual({ protocol: 1, id, texts: expect.any(Array) });
    expect(sameBytes(frames[6], local.step(actions).observations)).toBe(true);
  }
});

test("a REQ socket works too", async () => {
  const { options } = await connect(Request).request({ op: "describe", env: "Melee-v0" });
  expect(options).toContainEqual(expect.objectContaining({ name: "step_loops", default: 16, file: false }));
  expect(options).toContainEqual(expect.objectContaining({ name: "map", choices: ["small", "ladder"], file: true }));
});

test.each([
  [{ ...MAKE, protocol: 2 }, [], /speaks protocol 1, but the request's is 2/],
  [{ op: "dance" }, [], /Malformed request: op/],
  [{ ...MAKE, gamez: 1 }, [], /Malformed request.*gamez/],
  [{ ...MAKE, env: "Mele-v0" }, [], /did you mean "Melee-v0"/],
  [{ ...MAKE, games: 1e9 }, [], /1 to 4096 games/],
  [{ ...MAKE, games: 4096, options: { observation: "spatial", resolution: 256 } }, [], /may take 1 GiB/],
  [{ ...MAKE, workers: "2" }, [], /workers is a whole number from 0 to 256, not '2'/],
  [{ ...MAKE, autoreset: "samestep" }, [], /did you mean "same_step"/],
  [{ ...MAKE, options: { step_lops: 8 } }, [], /did you mean "step_loops"/],
  [{ ...MAKE, options: { map: "package.json" } }, [], /map: unknown value "package.json"/],
  [{ ...MAKE, files: [{ option: "level", name: "a" }] }, [1], /no option "level" that takes a file/],
  [{ ...MAKE, files: [{ option: "map", name: "a" }] }, [], /takes 1 frames after its header, not 0/],
  [{ op: "step", batch: "guess" }, [4], /no such batch/],
  [{ op: "step" }, [], /takes 1 frames/],
  [{ op: "step" }, [7], /their frame has 7 bytes/],
  [{ op: "step" }, [4], /Expected 2 action values, but got 1/],
  [{ op: "step" }, Array(300).fill(8), /at most 256 frames/],
  [{ op: "reset", seeds: [1, 2] }, [], /Malformed request: seeds/],
])("the request %j with frames of %j bytes gets an error, and the games go on", async (header, sizes, message) => {
  const client = connect();
  const batch = await client.start(2, 1);
  const frames = sizes.map((size) => new Uint8Array(size));
  const reply = await client.request({ ...(header.op === "make" ? {} : { batch }), ...header }, ...frames);
  expect(reply).toMatchObject({ id: 7, error: { kind: "input", message: expect.stringMatching(message) } });
  expect((await client.request({ op: "step", batch }, new Int32Array(2))).arrays).toHaveLength(6);
});

test("a step that is sent again under its key is played once", async () => {
  const client = connect();
  const batch = await client.start(1, 1);
  const step = async (key?: string) => (await client.request({ op: "step", batch, key }, new Int32Array(1))).arrays[5];
  const local = makeVec("Melee-v0", 1);
  local.reset({ seed: 1 });
  const [first, second, third] = [1, 2, 3].map(() => local.step([0]).observations);
  expect(sameBytes(await step("a"), first)).toBe(true);
  expect(sameBytes(await step("a"), first)).toBe(true);
  expect(sameBytes(await step("b"), second)).toBe(true);
  expect(sameBytes(await step(), third)).toBe(true);
});

test("a batch outlives its connection, until it is closed", async () => {
  const first = connect();
  const batch = await first.start(1, 1);
  first.socket.close();
  const second = connect();
  expect((await second.request({ op: "expert", batch })).arrays).toHaveLength(1);
  await second.request({ op: "close", batch });
  expect((await second.request({ op: "expert", batch })).error.message).toMatch(/no such batch/);
});

test("others are served while a worker steps", async () => {
  const folder = mkdtempSync(join(tmpdir(), "pylon-gym-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  vi.stubEnv("STALL_FOLDER", folder);
  const [slow, other] = [connect(), connect()];
  const batch = await slow.start(1, 1, { workers: 1, options: { reward: "stall" } });
  await slow.request({ op: "step", batch }, new Int32Array(1));
  const stalled = slow.request({ op: "step", batch }, new Int32Array(1));
  await vi.waitUntil(() => existsSync(join(folder, "begun")), 20_000);
  expect((await other.request({ op: "step", batch: await other.start(1, 1) }, new Int32Array(1))).arrays).toHaveLength(
    6,
  );
  writeFileSync(join(folder, "go"), "");
  expect((await stalled).arrays).toHaveLength(6);
});

test("a worker's death costs its client the batch, and nobody else anything", async () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const client = connect();
  const doomed = await client.start(2, 1, { workers: 2, options: { reward: "exit" } });
  const healthy = await client.start(2, 1, { workers: 1 });
  const step = (batch: string) => client.request({ op: "step", batch }, new Int32Array(2));
  await step(doomed);
  expect((await step(doomed)).error).toEqual({
    kind: "internal",
    message: expect.stringMatching(/worker thread died/),
  });
  expect((await step(doomed)).error.message).toMatch(/no such batch/);
  expect((await step(healthy)).arrays).toHaveLength(6);
});

test("an address in use is an input error", async () => {
  await expect(startServer(server.address)).rejects.toThrow(/Cannot listen on .* in use/);
});
