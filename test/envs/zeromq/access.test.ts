/** What a client can reach. Every server here is on loopback. */
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { curveKeyPair, Dealer } from "zeromq";
import { ENVIRONMENTS } from "../../../envs/core/registry.js";
import { openKeys } from "../../../envs/zeromq/keys.js";
import { checkAddress } from "../../../envs/zeromq/socket.js";
import { connect, MAKE, serverForTest } from "./client.js";

const root = mkdtempSync(join(tmpdir(), "access-"));
afterAll(() => rmSync(root, { recursive: true }));

test.each(["127.0.0.1:5555", "127.1.2.3:*", "[::1]:5555"])("tcp://%s needs no keys", (place) => {
  expect(checkAddress(`tcp://${place}`, {})).toBe(`tcp://${place}`);
});

test.each(["*:5555", "0.0.0.0:5555", "[::]:5555", "192.0.2.1:*", "eth0:5555", "127.0.0.1.example.com:5555"])(
  "tcp://%s needs keys or the flag",
  (place) => {
    const address = `tcp://${place}`;
    expect(() => checkAddress(address, {})).toThrow(/Other machines could reach .*--keys.*--insecure/);
    expect(checkAddress(address, { insecure: true })).toBe(address);
    expect(checkAddress(address, { keys: openKeys(join(root, "unused")) })).toBe(address);
  },
);

test("localhost is loopback, and other forms of address are explained", async () => {
  expect((await serverForTest({}, "tcp://localhost:*")).address).toMatch(/^tcp:\/\/127\.0\.0\.1:\d+$/);
  for (const address of ["5555", "tcp://127.0.0.1", "ws://127.0.0.1:5555"]) {
    expect(() => checkAddress(address, {})).toThrow("has the form tcp://HOST:PORT");
  }
});

test("keys are made once, for their owner alone, and damaged ones are refused", () => {
  const folder = join(root, "once");
  expect(openKeys(folder)).toEqual(openKeys(folder));
  if (process.platform !== "win32") {
    expect(readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([0o600, 0o600]);
  }
  writeFileSync(join(folder, "server.json"), '{"secretKey": "abc", "clientKey": "abc"}');
  expect(() => openKeys(folder)).toThrow(/server\.json:1: secretKey: expected 64 hex digits/);
});

test("a server with keys lets in its own clients, and not one that knows only its public key", async () => {
  const folder = join(root, "keys");
  const { address } = await serverForTest({ keys: openKeys(folder) });
  const keys = JSON.parse(readFileSync(join(folder, "client.json"), "utf8"));
  const [curveServerKey, curvePublicKey, curveSecretKey] = [keys.serverKey, keys.publicKey, keys.secretKey].map((hex) =>
    Buffer.from(hex, "hex"),
  );
  const member = connect(address, Dealer, { curveServerKey, curvePublicKey, curveSecretKey });
  expect((await member.request(MAKE)).batch).toBeTypeOf("string");

  const { publicKey, secretKey } = curveKeyPair();
  const stranger = new Dealer({ linger: 0, curveServerKey, curvePublicKey: publicKey, curveSecretKey: secretKey });
  onTestFinished(() => stranger.close());
  const outcome = new Promise((resolve) => {
    for (const type of ["handshake", "handshake:error:auth"]) stranger.events.on(type, () => resolve(type));
  });
  stranger.connect(address);
  expect(await outcome).toBe("handshake:error:auth");
});

test("no option makes the server read or write a file", async () => {
  const client = connect((await serverForTest()).address);
  const folder = mkdtempSync(join(root, "files-"));
  // Any of these would be accepted if the server opened it.
  const readable = [
    "test/envs/field.yaml",
    "docs/examples/ambush.yaml",
    "docs/examples/raid.ts",
    "checkpoints/ten-minutes",
  ];
  writeFileSync(join(folder, "opponent.yaml"), "level: 2");
  const paths = [...readable, join(folder, "opponent.yaml"), join(folder, "written")];
  for (const { id: env } of ENVIRONMENTS) {
    const { options } = await client.request({ op: "describe", env });
    const batch = await client.start(1, 1, { env });
    // Any text is a seed.
    const names = options.map((spec) => spec.name).filter((name) => name !== "map_seed");
    for (const name of [...names, "record", "modules"]) {
      for (const path of paths) {
        for (const target of [
          { op: "make", env },
          { op: "configure", batch },
        ]) {
          const { error } = await client.request({ ...target, options: { [name]: path } });
          expect(error?.kind, `${target.op} ${env} with ${name}: ${path}`).toBe("input");
        }
      }
    }
  }
  const named = await client.request(
    { ...MAKE, files: [{ option: "map", name: readable[0] }] },
    new Uint8Array(1).fill(32),
  );
  expect(named.error.message).toMatch(/the file is empty/);
  expect(readdirSync(folder)).toEqual(["opponent.yaml"]);
});

test("a client reaches no game outside its own batch", async () => {
  const { address } = await serverForTest();
  const [owner, other] = [connect(address), connect(address)];
  const theirs = await owner.start(2, 1);
  const batch = await other.start(1, 9);
  const snapshot = async () => (await owner.request({ op: "snapshot", batch: theirs, game: 1 })).arrays[0];
  const before = await snapshot();
  for (const game of [-1, 1, 2, 0.5]) {
    expect((await other.request({ op: "snapshot", batch, game })).error.message).toMatch(/games from 0 to 0/);
  }
  for (const guess of ["", "0", "__proto__", theirs.slice(0, -1)]) {
    expect((await other.request({ op: "close", batch: guess })).error.message).toMatch(/no such batch/);
  }
  expect((await snapshot()).equals(before)).toBe(true);
});
