import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { unzipSync } from "fflate";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { make } from "../../../envs/index.js";

const root = mkdtempSync(join(tmpdir(), "rollout-"));
afterAll(() => rmSync(root, { recursive: true }));
const newFolder = () => join(mkdtempSync(join(root, "run-")), "out");

const commandLine = (out: string, flags: string) => ["dist/cli.js", "rollout", "--out", out, ...flags.split(" ")];
const run = (out: string, flags: string) => spawnSync(process.execPath, commandLine(out, flags), { encoding: "utf8" });

function rollout(flags: string, out = newFolder()) {
  const { status, stdout, stderr } = run(out, `${flags} --json`);
  expect(status, stderr).toBe(0);
  return { ...JSON.parse(stdout), stderr };
}

function filesIn(folder: string): Record<string, string> {
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "base64")]));
}

/** Gives the bytes of an array's rows. */
function readShard(path: string) {
  const files = unzipSync(readFileSync(path));
  return (name: string) => {
    const file = Buffer.from(files[`${name}.npy`]);
    const start = 10 + file.readUInt16LE(8);
    const rows = Number(/'shape': \((\d+)/.exec(file.toString("latin1", 0, start))?.[1]);
    const width = (file.length - start) / rows;
    return Array.from({ length: rows }, (_, row) => file.subarray(start + row * width, start + (row + 1) * width));
  };
}

const bytesOf = (view: ArrayBufferView) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);

test.each([
  "--agent random --level 3 --max-minutes 1",
  "--agent expert --players 2 --max-minutes 0.3",
  "--agent idle --env Economy-v0 --observation entities,spatial --resolution 128 --max-minutes 0.1",
  "--agent closest --env Micro-v0 --scenario 2s3z",
  "--module docs/examples/raid.ts --max-minutes 0.2",
])("the actions of %s reproduce its games", (flags) => {
  const seed = 10n ** 20n - 1n;
  const { out, played } = rollout(`${flags} --games 2 --seed ${seed}`);
  const manifest = JSON.parse(readFileSync(join(out, "manifest.json"), "utf8"));
  const env = make(manifest.env, manifest.options);
  const rowsOf = readShard(join(out, "shard-000000.npz"));
  const [masks, actions, rewards, terminated, truncated] = "masks actions rewards terminated truncated"
    .split(" ")
    .map(rowsOf);
  const parts = env.spaces.observation.map(({ name }, _, all) => (all.length === 1 ? "" : `.${name}`));
  const [seen, final] = ["observations", "final_observations"].map((name) => parts.map((part) => rowsOf(name + part)));
  const matches = (observation: object, stored: Buffer[][], row: number) =>
    (parts.length === 1 ? [observation] : Object.values(observation)).every((array, part) =>
      bytesOf(array).equals(stored[part][row]),
    );
  const textsOf = (name: string) => rowsOf(name).map((row) => row.toString().replaceAll("\0", ""));

  expect(textsOf("seeds")).toEqual([String(seed), String(seed + 1n)]);
  let row = 0;
  for (const [game, length] of rowsOf("lengths").entries()) {
    let { observation, info } = env.reset({ seed: seed + BigInt(game) });
    for (const end = row + length.readInt32LE(); row < end; row++) {
      expect(matches(observation, seen, row)).toBe(true);
      expect(masks[row].equals(env.actionMask())).toBe(true);
      const result = env.step(new Int32Array(new Uint8Array(actions[row]).buffer));
      expect(rewards[row]).toEqual(bytesOf(Float64Array.from(result.rewards ?? [result.reward])));
      expect([terminated[row][0], truncated[row][0]]).toEqual([result.terminated, result.truncated].map(Number));
      expect(result.terminated || result.truncated).toBe(row === end - 1);
      ({ observation, info } = result);
    }
    expect(matches(observation, final, game)).toBe(true);
    expect(textsOf("outcomes")[game]).toBe(info.outcome ?? info["player_0.outcome"]);
  }
  expect([actions.length, played.steps]).toEqual([row, row]);
});

test("any number of workers writes the same files, and plays the games of eval", () => {
  const games = "--env Micro-v0 --agent closest --games 11";
  const [one, three] = [1, 3].map((workers) => rollout(`${games} --games-per-shard 2 --workers ${workers}`));
  expect(readdirSync(one.out)).toHaveLength(7);
  expect(filesIn(three.out)).toEqual(filesIn(one.out));
  expect(three.stderr).toContain("11/11 games");
  const { stdout } = spawnSync(process.execPath, ["dist/cli.js", "eval", "--json", ...games.split(" ")]);
  expect(JSON.parse(String(stdout))).toMatchObject(one.played);
});

// Windows kills a process whatever the signal.
test.each(process.platform === "win32" ? ["SIGKILL"] : ["SIGINT", "SIGKILL"])(
  "%s leaves whole shards, and the run resumes",
  async (signal) => {
    const flags = "--env Micro-v0 --agent random --games 120 --games-per-shard 3 --workers 2";
    const out = newFolder();
    const child = spawn(process.execPath, commandLine(out, flags));
    onTestFinished(() => void child.kill());
    while (!existsSync(join(out, "shard-000002.npz"))) await setTimeout(2);
    child.kill(signal);
    expect(await once(child, "exit")).toEqual(signal === "SIGINT" ? [130, null] : [null, signal]);

    const whole = filesIn(rollout(flags).out);
    const left = Object.entries(filesIn(out)).filter(([name]) => signal === "SIGINT" || !name.startsWith("."));
    expect(whole).toMatchObject(Object.fromEntries(left));
    const kept = left.length - 1;
    expect(kept).toBeLessThan(40);
    writeFileSync(join(out, `.${crypto.randomUUID()}.partial`), "PK");
    expect(rollout(flags, out)).toMatchObject({ keptShards: kept, played: { games: 120 - 3 * kept } });
    expect(filesIn(out)).toEqual(whole);
  },
);

test("a folder is refused to another run, with the reason, and left as it was", () => {
  const flags = "--games 1 --max-minutes 0.1";
  const { out } = rollout(flags);
  const before = filesIn(out);
  for (const [change, reason] of [
    ["--step-loops 8", "options.stepLoops is 16 there, and 8 here"],
    ["--seed 2", "firstSeed is '1' there, and '2' here"],
    ["--module docs/examples/raid.ts", "modules.0 is not set there"],
  ]) {
    expect(run(out, `${flags} ${change}`)).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
  }
  expect(rollout(`${flags} --step-loops 16 --rules CLASSIC`, out)).toMatchObject({ keptShards: 1 });
  expect(filesIn(out)).toEqual(before);
  rmSync(join(out, "manifest.json"));
  expect(run(out, flags).stderr).toContain("has files but no manifest.json");
  expect(run(join(out, "shard-000000.npz"), flags).stderr).toMatch(/^error: Cannot write to/);
});

test.each([
  ["--agent exprt", /did you mean "expert"/],
  ["--agent kite", /has no script/],
  ["--curriculum true", /no curriculum/],
])("%s is refused before a folder is made", (flags, message) => {
  const out = newFolder();
  expect(run(out, flags)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(existsSync(out)).toBe(false);
});
