import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { MAX_BYTES } from "../../scripts/replays/archive.js";
import { findReplays, MAX_FOLDER_DEPTH } from "../../scripts/replays/files.js";
import { archive, Script } from "./encoder.js";

const root = mkdtempSync(join(tmpdir(), "validate-"));
afterAll(() => rmSync(root, { recursive: true }));

function put(name: string, bytes: Buffer | string): string {
  const path = join(root, name);
  mkdirSync(join(path, ".."), { recursive: true });
  writeFileSync(path, bytes);
  return path;
}

function game(gathered: number, name = "Ann"): Buffer {
  const script = new Script();
  script.names[0] = script.map = name;
  script.stats(4000, 1, 1050 + gathered, 0);
  return archive(script.parts());
}

function validate(...args: string[]) {
  return spawnSync(process.execPath, ["dist/cli.js", "validate", ...args], { encoding: "utf8" });
}

it("validates what it can of a folder, and gives a reason for the rest", () => {
  const good = put("mixed/내 게임/ИГРА one.sc2REPLAY", game(2000));
  put("mixed/cut.SC2Replay", game(2000).subarray(0, 900));
  put("mixed/empty.SC2Replay", "");
  put("mixed/notes.txt", "not looked at");
  truncateSync(put("mixed/huge.SC2Replay", ""), MAX_BYTES + 1);
  symlinkSync(join(root, "mixed"), join(root, "mixed/loop"), "junction");
  const { status, stdout, stderr } = validate(join(root, "mixed"), good, join(root, "absent"), "--json");
  const { replays, skipped } = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(stderr).toContain("4/4 replays");
  expect(stderr).not.toContain("Warning");
  expect(replays).toHaveLength(1);
  expect(replays[0].file).toBe(good);
  expect(replays[0].players[0]).toMatchObject({
    id: 1,
    race: "protoss",
    checkpoints: [{ loop: 4000, real: { minerals: 2000, gas: 0 }, emulated: { minerals: expect.any(Number), gas: 0 } }],
  });
  expect(Object.fromEntries(skipped.map(({ file, reason }) => [basename(file), reason]))).toEqual({
    absent: "no such file or directory",
    "cut.SC2Replay": "damaged replay: the file is truncated",
    "empty.SC2Replay": "not a StarCraft II replay",
    "huge.SC2Replay": "the file is larger than the limit of 32 MB",
  });
});

it("prints a table, and writes a page with the worst game first and names as text", () => {
  const files = [put("a.SC2Replay", game(2000)), put("b.SC2Replay", game(500, `<script>alert("x")</script>`))];
  const out = join(root, "new folder/report.html");
  expect(validate(...files, "--rules", "classic", "--out", out).stdout).toMatch(
    /2 validated under classic rules.*Gathered by 2:59 \(loop 4000\) +2 .*Build-order lag/s,
  );
  const page = readFileSync(out, "utf8");
  expect(page.match(/[ab]\.SC2Replay/g)).toEqual(["b", "a", "b", "a"].map((name) => `${name}.SC2Replay`));
  expect(page).toContain("&#60;script&#62;alert(&#34;x&#34;)");
  expect(page).not.toMatch(/<script|src=|href="[^#]|NaN/);
});

it("fails when nothing was validated", () => {
  mkdirSync(join(root, "bare"));
  expect(validate(join(root, "bare"))).toMatchObject({ status: 1, stderr: expect.stringContaining("no .SC2Replay") });
  expect(validate(put("text.SC2Replay", "hello"))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("not a"),
  });
});

it("does not write its page over a replay", () => {
  const file = put("kept.SC2Replay", game(2000));
  expect(validate("--out", file, file).stderr).toContain("ends in .html");
  expect(readFileSync(file)).toEqual(game(2000));
});

it.skipIf(process.platform === "win32")("keeps an earlier page when the new one does not fit on the disk", () => {
  const page = put("full/report.html", "earlier");
  const command = [process.execPath, "dist/cli.js", "validate", put("full.SC2Replay", game(2000)), "--out", page];
  const { status, stderr } = spawnSync("sh", ["-c", 'ulimit -f 2 && exec "$@"', "sh", ...command], {
    encoding: "utf8",
  });
  expect(stderr).toMatch(/cannot write .*EFBIG/);
  expect([status, readFileSync(page, "utf8")]).toEqual([1, "earlier"]);
});

it("goes no deeper into folders than its limit", () => {
  const within = put(`deep/${"d/".repeat(MAX_FOLDER_DEPTH)}in.SC2Replay`, "");
  put(`deep/${"d/".repeat(MAX_FOLDER_DEPTH + 1)}out.SC2Replay`, "");
  expect(findReplays([join(root, "deep")])).toMatchObject({
    files: [within],
    skipped: [{ reason: expect.stringContaining("nest deeper") }],
  });
});
