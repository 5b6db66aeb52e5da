import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { withFolderLock } from "../../agents/folder-lock.js";

const root = mkdtempSync(join(tmpdir(), "lock-"));
afterAll(() => rmSync(root, { recursive: true }));

test("a refused run leaves the lock in place, and a failed run frees it", async () => {
  const folder = join(root, "new", "folder");
  const tryIt = () => withFolderLock(folder, async () => "done");
  const failed = withFolderLock(folder, async () => {
    for (const _ of [1, 2]) await expect(tryIt()).rejects.toThrow(`Another run is writing to ${folder}`);
    throw new Error("its own fault");
  });
  await expect(failed).rejects.toThrow("its own fault");
  expect([await tryIt(), readdirSync(folder)]).toEqual(["done", []]);
});

test.each([
  ["its input closes", (holder) => holder.stdin.end()],
  ["it is killed", (holder) => holder.kill("SIGKILL")],
])("rollout --hold-lock keeps other runs out until %s", async (_, stop) => {
  const out = mkdtempSync(join(root, "out-"));
  const command = ["dist/cli.js", "rollout", "--env", "Micro-v0", "--games", "1", "--out", out];
  const run = () => spawnSync(process.execPath, command, { encoding: "utf8" });
  const holder = spawn(process.execPath, [...command, "--prepare", "--hold-lock"]);
  onTestFinished(() => void holder.kill("SIGKILL"));
  await once(holder.stdout, "data");
  expect(run()).toMatchObject({ status: 1, stderr: expect.stringContaining("Another run is writing to") });
  stop(holder);
  await once(holder, "exit");
  expect(run().stdout).toContain("Played 1 of 1");
  expect(readdirSync(out).sort()).toEqual(["manifest.json", "shard-000000.npz"]);
});
