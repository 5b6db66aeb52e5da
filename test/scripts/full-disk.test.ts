/** A limit on the size of files stands for a full disk, since any user can set one. */
import { spawnSync } from "node:child_process";
import {
  chmodSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { readTraining } from "../../agents/ppo/checkpoint.js";
import { make, makeVec } from "../../envs/index.js";
import { readRecording } from "../../envs/recording/files.js";

const root = mkdtempSync(join(tmpdir(), "full-disk-"));
afterAll(() => rmSync(root, { recursive: true }));
const newFolder = () => mkdtempSync(join(root, "out-"));
const seedsIn = (folder: string) =>
  readdirSync(folder)
    .sort()
    .map((name) => readRecording(join(folder, name)).header.seed);

/** POSIX counts the limit in blocks of 512 bytes. */
function run(blocks: number | "unlimited", ...args: string[]) {
  const script = `ulimit -f ${blocks} && exec "$@"`;
  return spawnSync("sh", ["-c", script, "sh", process.execPath, "dist/cli.js", ...args], { encoding: "utf8" });
}

function expectFailure({ status, stderr }: ReturnType<typeof run>, message: RegExp) {
  expect(stderr).toMatch(message);
  expect([status, /^ +at /m.test(stderr)]).toEqual([1, false]);
}

describe.skipIf(process.platform === "win32")("on a full disk", () => {
  test.each(["1", "2"])("eval of %s games fails, and leaves no part of a recording", (games) => {
    const folder = newFolder();
    const result = run(2, "eval", "--games", games, "--max-minutes", "0.1", "--record", folder);
    expectFailure(result, /error: Cannot record to .*EFBIG/);
    expect(readdirSync(folder)).toEqual([]);
  });

  test("view --out keeps the old file, and with room replaces it through a link and keeps its mode", () => {
    const folder = newFolder();
    const [page, link] = [join(folder, "page.html"), join(folder, "link.html")];
    writeFileSync(page, "good");
    chmodSync(page, 0o640);
    symlinkSync(page, link);
    const args = ["view", "test/compatibility/samples/game.pylon", "--out", link];
    expectFailure(run(2, ...args), /error: Cannot write .*EFBIG/);
    expect([readdirSync(folder).sort(), readFileSync(page, "utf8")]).toEqual([["link.html", "page.html"], "good"]);
    expect(run("unlimited", ...args).status).toBe(0);
    expect(readFileSync(page, "utf8")).toContain("<script>");
    expect([lstatSync(link).isSymbolicLink(), statSync(page).mode & 0o777]).toEqual([true, 0o640]);
  });

  test("serve leaves no key that would block the next start", () => {
    const folder = newFolder();
    expectFailure(run(0, "serve", "--address", "tcp://127.0.0.1:*", "--keys", folder), /Cannot keep the keys/);
    expect(readdirSync(folder)).toEqual([]);
  });

  // Its checkpoint takes about 17 kB, and a recording of one of its games over 100 kB.
  const TRAIN =
    "--env Economy-v0 --games 1 --horizon 8 --hidden 1 --step-loops 224 --workers 0 --save-seconds 999".split(" ");

  test("train saves its checkpoint when its recordings have no room, and resumes", () => {
    const [out, record] = [newFolder(), newFolder()];
    expectFailure(run(60, "train", ...TRAIN, "--out", out, "--record", record), /error: Cannot record to .*EFBIG/);
    expect(readdirSync(record)).toEqual([]);
    const { steps } = readTraining(out).progress;
    expect(steps).toBeGreaterThan(0);
    expect(run("unlimited", "train", "--out", out, "--steps", `${steps + 8}`).stderr).toContain(`at step ${steps}`);
  });

  test("train keeps its last checkpoint when the next has no room", () => {
    const out = newFolder();
    expect(run("unlimited", "train", ...TRAIN, "--out", out, "--steps", "8").status).toBe(0);
    const before = [readdirSync(out), readTraining(out)];
    expectFailure(run(4, "train", "--out", out, "--steps", "16"), /error: Cannot write to .*EFBIG/);
    expect([readdirSync(out), readTraining(out)]).toEqual(before);
  });

  test("rollout leaves no part of a shard, and resumes", () => {
    const folder = newFolder();
    const args = ["rollout", "--out", folder, "--games", "1", "--max-minutes", "2"];
    expectFailure(run(40, ...args), /error: Cannot write to .*EFBIG/);
    expect(readdirSync(folder)).toEqual(["manifest.json"]);
    expect(run("unlimited", ...args).stdout).toContain("Played 1 of 1");
  });
});

test("a recording that cannot be saved loses no step, stops the next, and is saved once there is room", async () => {
  const record = newFolder();
  const envs = makeVec("Melee-v0", 2, { maxMinutes: 0.05, autoreset: "sameStep", record });
  envs.reset({ seed: 1 });
  const snapshot = envs.snapshot(0);
  renameSync(record, `${record}-away`);
  expect(Array.from({ length: 5 }, () => envs.step([0, 0]).finals.length)).toEqual([0, 0, 0, 0, 2]);
  for (const call of [() => envs.step([0, 0]), () => envs.reset(), () => envs.restore(snapshot)]) {
    expect(call).toThrow("Cannot record to");
  }
  await expect(envs.close()).rejects.toThrow("Cannot record to");
  renameSync(`${record}-away`, record);
  await envs.close();
  expect(seedsIn(record)).toEqual(["1", "2", "1/1", "2/1"]);
});

test("programs that share a folder pass over each other's recordings, finished or not", () => {
  const record = newFolder();
  const inProgress = join(record, ".game-000002.pylon.partial");
  writeFileSync(inProgress, "");
  for (const [seed, env] of [make("Melee-v0", { record }), make("Melee-v0", { record })].entries()) {
    env.reset({ seed });
    env.close();
  }
  rmSync(inProgress);
  expect(readdirSync(record).sort()).toEqual(["game-000001.pylon", "game-000003.pylon"]);
  expect(seedsIn(record)).toEqual(["0", "1"]);
});
