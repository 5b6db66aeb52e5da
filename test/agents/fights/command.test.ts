import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, it } from "vitest";
import { archive, Script } from "../../validation/encoder.js";
import { FIGHTER, IDLER, jsonl, MARINES, ordersEpisode, put, root } from "./samples.js";

function validate(...args: string[]) {
  return spawnSync(process.execPath, ["dist/cli.js", "validate", ...args], { encoding: "utf8" });
}

const folder = join(root, "mine");
put("mine/policies/<b>idler.npz", IDLER);
put("mine/policies/fighter.npz", FIGHTER);
const table = put(
  "mine/policies/policies.tsv",
  "file\tmap\treal_win_rate\tfirm\nabsent.npz\t3m\t1\n<b>idler.npz\t3m\t0.25\tyes\nfighter.npz\t3m\t0.5\n",
);
put("mine/steps-3m.jsonl.gz", jsonl([0, 8].map((loop) => ({ episode: 0, loop, units: MARINES }))));
put("mine/orders-3m.jsonl.gz", jsonl([ordersEpisode([], [{ loop: 400, unit: 0 }])]));
put("mine/orders-8m.jsonl.gz", jsonl([ordersEpisode([], [])]));

it("checks a folder's policies and traces, and gives a reason for each that it skips", () => {
  const { status, stdout } = validate(folder, "--episodes", "5", "--json");
  const { fights, skipped } = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(fights).toMatchObject({
    episodes: 5,
    summary: { worstFirmGap: 25, worstLengthError: null },
    policies: [{ winRate: { real: 0.25, emulated: 0 } }, { firm: false }],
    steps: [{ map: "3m", steps: 1 }],
    orders: [{ map: "3m", policy: expect.stringContaining("idler"), firstDeath: { ally: { real: 400 } } }],
  });
  expect(skipped.map(({ file, reason }) => [basename(file), reason])).toEqual([
    ["absent.npz", "no such file or directory"],
    ["orders-8m.jsonl.gz", expect.stringContaining("but the map has 8 ally Marine")],
  ]);
});

it("prints tables, and writes them beside the replays on a page with names as text", () => {
  const replay = put("one.SC2Replay", archive(new Script().parts()));
  const out = join(root, "report.html");
  const { stdout } = validate(folder, replay, "--episodes", "5", "--out", out);
  expect(stdout).toContain("1 validated under ladder rules, 4 checked against real fights, 2 skipped");
  expect(stdout).toMatch(/<b>idler +yes +25\.0% +0\.0% +0-43 +-25\.0/);
  const page = readFileSync(out, "utf8");
  for (const text of ["&#60;b&#62;idler", "One step ahead", "First death", "Index of the games"])
    expect(page).toContain(text);
  expect(page).not.toMatch(/<b>idler|NaN|undefined|null/);
});

it("fails, and says why, when nothing could be checked", () => {
  const { status, stdout } = validate(join(folder, "policies/fighter.npz"), put("3m.jsonl", ""), put("a.tsv", "x"));
  expect(status).toBe(1);
  expect(stdout).toMatch(/name the policies.tsv.*\n.*must be named steps-MAP.*\n.*it lacks file, map/);
  expect(validate(table, "--episodes", "10001").stderr).toContain("at most 10000");
});
