import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { withCheckout } from "../../../scripts/bench/checkouts.js";
import { compareRates } from "../../../scripts/bench/comparison.js";
import { stepsFromCheckout } from "../../../scripts/bench/processes.js";

const PYTHON = process.platform === "win32" ? ".venv/Scripts/python.exe" : ".venv/bin/python";
const WORKLOAD = {
  env: "Economy-v0",
  options: { maxMinutes: 0.05 },
  games: 3,
  workers: 0,
  warmUp: 0.001,
  seconds: 0,
  episodes: 5,
};

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "bench test "));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

test.each([
  [[150, 900, 140], 1.5, true],
  [[130, 900, 120], 1.3, false],
])("the sides take turns, and the ratio is that of the medians: %j", (current, ratio, met) => {
  const rates = { current, baseline: [100, 1, 110] };
  const order = [];
  const result = compareRates(3, 1.4, (side, round) => {
    order.push(side);
    return { stepsPerSecond: rates[side][round - 1], episodes: 1 };
  });
  expect(order).toEqual(["baseline", "current", "current", "baseline", "baseline", "current"]);
  expect(result).toMatchObject({ baseline: { median: 100 }, ratio, target: 1.4, met });
});

test("each checkout is measured by its own client, whichever is installed", () => {
  const other = folderWith({
    "envs/python/pylon_gym/__init__.py": "",
    "envs/python/pylon_gym/_bench.py": `print('{"episodes": -1}')`,
  });
  expect(stepsFromCheckout(other, PYTHON, WORKLOAD, []).episodes).toBe(-1);
  expect(stepsFromCheckout(process.cwd(), PYTHON, WORKLOAD, []).episodes).toBe(6);
});

test("a revision is built in a temporary folder, which is then removed", () => {
  const repository = folderWith({
    "package.json": JSON.stringify({ scripts: { build: "node build.js" } }),
    "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages: { "": {} } }),
    "build.js": "require('fs').cpSync('source', 'dist', { recursive: true })",
    "envs/python/pylon_gym/_bench.py": "",
  });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], { cwd: repository });
  git("init", "--quiet");
  mkdirSync(join(repository, "source"));
  for (const version of ["old", "new"]) {
    writeFileSync(join(repository, "source/serve.js"), version);
    git("add", ".");
    git("commit", "--quiet", "--no-gpg-sign", "--message", version);
  }
  const [folder, server] = withCheckout(repository, "HEAD~1", (built) => [
    built,
    readFileSync(join(built, "dist/serve.js"), "utf8"),
  ]);
  expect(server).toBe("old");
  expect(existsSync(folder)).toBe(false);
});

test.each([
  ["--against no-such-thing", /"no-such-thing" is neither a folder nor a git revision/],
  ["--against docs", /docs has no envs.*npm run build/],
  ["--against . --only zerg", /No figure's name has "zerg". They are:\nMelee-v0/],
  ["--against . --games 3", /--against.*cannot be used with.*--games/],
  ["--against . --no-python", /cannot be used with --no-python/],
  ["--against . --rounds 0", /--rounds.*whole number from 1/],
  ["--rounds 3", /needs --against or --all/],
  ["--all --only micro", /--only needs --against/],
])("bench %s fails with a plain message", (flags, message) => {
  const args = ["dist/cli.js", "bench", ...flags.split(" ")];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toMatch(message);
});
