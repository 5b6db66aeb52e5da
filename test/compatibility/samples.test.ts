/** Files that the first release stored. They are never made again: a new format version gets samples beside them. */
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { agentOf, chooseAgent, optionsOfChoice } from "../../agents/choice.js";
import { playEpisode } from "../../agents/evaluate.js";
import { readConfig } from "../../agents/ppo/config.js";
import { planOf } from "../../agents/ppo/plan.js";
import { openRollout, readShard } from "../../agents/rollout/reader.js";
import { make, Simulation } from "../../envs/index.js";
import { readRecording } from "../../envs/recording/files.js";
import manifest from "../../package.json" with { type: "json" };
import { checkRecording } from "../../src/recording/check.js";
import { applyChanges, makeColumns } from "../../src/recording/columns.js";
import { textOf } from "../../src/viewer/text.js";

const sample = (name: string) => join("test/compatibility/samples", name);
const scratch = mkdtempSync(join(tmpdir(), "samples-"));
afterAll(() => rmSync(scratch, { recursive: true }));

test("a recording opens whole, and can be drawn, though only its own version can replay it", () => {
  const recording = readRecording(sample("game.pylon"));
  expect(recording.frames.at(-1)).toMatchObject({ end: { reason: "truncated" } });
  const columns = makeColumns(recording.header);
  for (const { changes } of recording.frames) applyChanges(columns, changes);
  expect(
    [...columns.minerals, ...columns.supplyUsed.map((halves) => halves / 2), ...columns.gathered].join(),
  ).toMatchInlineSnapshot(`"420,310,17,21,1103,1210"`);
  expect(textOf(recording)).toMatch(/^0:00 {2}minerals 50 {2}gas 0 {2}supply 12\/15/);
  expect(() => checkRecording(recording, "it")).toThrow("It was made by pylon-gym 0.1.0");
});

test("a checkpoint plays as it did", () => {
  const choice = chooseAgent(sample("checkpoint"));
  const env = make("Melee-v0", optionsOfChoice(choice, "Melee-v0", { maxMinutes: 2 }));
  playEpisode(env, agentOf(choice, env.spaces), "1");
  const { minerals, units, buildings } = env.gameState();
  expect([minerals, units.length, buildings.length]).toMatchInlineSnapshot(`
    [
      500,
      14,
      1,
    ]
  `);
});

test("the shipped checkpoint wins at level 3", () => {
  const choice = chooseAgent("checkpoints/ten-minutes");
  const env = make("Melee-v0", optionsOfChoice(choice, "Melee-v0", { level: 3 }));
  const outcomes = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"].map((seed) => {
    playEpisode(env, agentOf(choice, env.spaces), seed);
    return env.gameState().outcome;
  });
  expect(outcomes.filter((outcome) => outcome === "win").length).toBeGreaterThanOrEqual(9);
});

test("a checkpoint resumes", () => {
  const out = join(scratch, "run");
  cpSync(sample("checkpoint"), out, { recursive: true });
  const flags = ["train", "--out", out, "--steps", "192", "--workers", "0", "--json"];
  const result = JSON.parse(execFileSync(process.execPath, ["dist/cli.js", ...flags], { stdio: "pipe" }).toString());
  expect(result.steps).toBe(192);
  expect(readFileSync(join(out, "progress.csv"), "utf8").trim().split("\n")).toHaveLength(1 + 3);
});

test("a config gives the plan that its checkpoint holds", () => {
  const { plan } = JSON.parse(readFileSync(sample("checkpoint/training.json"), "utf8"));
  expect(planOf(readConfig(sample("config.yaml")))).toMatchObject(plan);
});

test("a shard's actions lead to its observations", () => {
  const { manifest, shardPaths } = openRollout(sample("rollout"));
  const shard = readShard(shardPaths[0]);
  const env = make(manifest.env, manifest.options);
  const seen = [env.reset({ seed: shard.seeds[0] }).observation];
  for (const action of shard.actions) seen.push(env.step(action).observation);
  expect(seen.length).toBeGreaterThan(10);
  expect(seen.flatMap((row) => [...row])).toEqual([...shard.observations, ...shard.final_observations]);
});

test("a map, an opponent and a scenario mean what they did", () => {
  const melee = make("Melee-v0", { map: sample("map.yaml"), opponent: sample("opponent.yaml") });
  expect(melee.reset({ seed: 1 }).info).toMatchObject({ level: 6, build: "custom:marauders", map: "Field" });
  const patches = melee.gameState({ whole: true }).resources.map(({ x, y, amount }) => `${amount} at ${x},${y}`);
  expect(patches).toEqual(["1800 at 3,2.5", "900 at 3,4.5", "1800 at 29,4.5", "900 at 29,2.5"]);
  const micro = make("Micro-v0", { scenario: sample("scenario.yaml") });
  micro.reset({ seed: 1 });
  const { units, enemyUnits } = micro.gameState({ whole: true });
  expect([units, enemyUnits].map((army) => army.map(({ type }) => type).join())).toMatchInlineSnapshot(`
    [
      "Marauder,Marauder,Marine,Marine,Marine,Marine,Marine,Marine,Medivac",
      "Zealot,Stalker,Zealot,Zealot",
    ]
  `);
});

test.each(["Melee-v0", "Economy-v0", "Micro-v0", "Simulation"])("%s refuses another version's snapshot", (id) => {
  const game = id === "Simulation" ? new Simulation() : make(id);
  game.reset?.({ seed: 1 });
  const text = Buffer.from(game.snapshot()).toString("latin1");
  const other = Buffer.from(text.replace(`"version":"${manifest.version}"`, '"version":"0.0.1"'), "latin1");
  expect(() => game.restore(other)).toThrow(
    `from version 0.0.1, and only that can restore it; this is ${manifest.version}`,
  );
});

test("both packages have one version", () => {
  expect(readFileSync("envs/python/pyproject.toml", "utf8")).toContain(`version = "${manifest.version}"`);
});
