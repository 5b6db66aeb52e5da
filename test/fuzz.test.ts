/** A damaged file is used or refused with an `InputError`, and is never a crash or a hang. */
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parseOptionFile } from "../envs/core/option-files.js";
import { make } from "../envs/index.js";
import { render } from "../envs/recording/watching.js";
import { openArchive } from "../scripts/replays/archive.js";
import { Match } from "../src/bots/match.js";
import { RULE_SETS } from "../src/catalog/rules.js";
import { checkRecording } from "../src/recording/check.js";
import { parseRecording } from "../src/recording/lines.js";
import { Recorder } from "../src/recording/recorder.js";
import { compare } from "../src/validation/compare.js";
import { readReplay } from "../src/validation/replay/replay.js";
import { field, grid } from "./maps/documents.js";
import { fuzzRuns, mutateBytes, mutateText, mutateValue, Outcomes } from "./mutations.js";
import { archive, Script } from "./validation/encoder.js";

const SAMPLES = "test/compatibility/samples";

function expectBothOutcomes({ accepted, refused }: Outcomes) {
  expect(Math.min(accepted, refused)).toBeGreaterThan(5);
}

const readOption = (name: string, text: string) => parseOptionFile({ name }, Buffer.from(text), "it");

test.each([
  ["map", "Melee-v0", "map.yaml"],
  ["opponent", "Melee-v0", "opponent.yaml"],
  ["scenario", "Micro-v0", "scenario.yaml"],
  ["opponent", "Melee-v0", "checkpoint/policy.json"],
])("the %s file of %s, from %s", (option, id, file) => {
  const text = readFileSync(`${SAMPLES}/${file}`, "utf8");
  const document = parse(text);
  const outcomes = new Outcomes();
  for (const random of fuzzRuns(file, 200)) {
    const damaged = random.below(3) === 0 ? mutateText(text, random) : JSON.stringify(mutateValue(document, random));
    outcomes.attempt(damaged, () => {
      const env = make(id, { [option]: readOption(option, damaged), stepLoops: 200 });
      env.reset({ seed: 1 });
      for (let step = 0; step < 4; step++) {
        const { terminated, truncated } = env.step(env.expertAction());
        if (terminated || truncated) break;
      }
    });
  }
  expectBothOutcomes(outcomes);
});

test("a policy as safetensors", () => {
  const bytes = readFileSync(`${SAMPLES}/checkpoint-v2/policy.safetensors`);
  const outcomes = new Outcomes();
  for (const random of fuzzRuns("safetensors", 300)) {
    outcomes.attempt("", () => parseOptionFile({ name: "opponent" }, mutateBytes(bytes, random), "it"));
  }
  expectBothOutcomes(outcomes);
});

test.each([
  ["deep nesting", "[".repeat(500_000)],
  ["very many keys", Array.from({ length: 80_000 }, (_, key) => `k${key}: 1\n`).join("")],
  ["a very long list", `minerals: [${"0,".repeat(400_000)}]`],
  [
    "aliases that multiply",
    `a0: &a0 [1]\n${[...Array(30).keys()].map((i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`).join("")}`,
  ],
  ["an alias of itself", "minerals: &a [*a]"],
])("a map file with %s is refused", (_, text) => {
  const outcomes = new Outcomes();
  outcomes.attempt("", () => readOption("map", text));
  expect(outcomes.refused).toBe(1);
});

const releasedRecording = () =>
  gunzipSync(readFileSync(`${SAMPLES}/game.pylon`))
    .toString()
    .trimEnd()
    .split("\n");

/** It has creep, a rock, a slow zone and sight blockers. */
function wholeGameRecording(): string[] {
  const otherNeutral = [
    { type: "DestructibleRock4x4", x: 30, y: 4 },
    { type: "InhibitorZoneSmall", x: 30.5, y: 15.5 },
  ];
  const map = { ...field, otherNeutral, sightBlockers: grid((x) => x === 25) };
  const match = new Match({ map, rules: "ladder", fog: true, version: "v1" }, ["zerg", "terran"], "1");
  match.seatBot(0, { level: 5 }, "1");
  const metadata = { env: "Melee-v1", options: {}, seed: "1", agents: [0], names: ["One", "Two"] };
  const recorder = new Recorder(match.game, metadata, [0]);
  match.playTo(240);
  recorder.prepareEnd(true)();
  return recorder.takeLines();
}

// Only its own version can check a recording.
test.each([
  ["the first release", releasedRecording, false],
  ["the whole game", wholeGameRecording, true],
])("a recording of %s", (_, linesOf, isCheckable) => {
  const lines = linesOf();
  const outcomes = new Outcomes();
  for (const random of fuzzRuns("recording", 150)) {
    const withIntents = [...lines.keys()].filter((line) => lines[line].includes('"intents"'));
    const at = random.pick([0, 1, random.below(lines.length), random.pick(withIntents)]);
    const line = JSON.stringify(mutateValue(JSON.parse(lines[at]), random));
    outcomes.attempt({ at, line: line.replace(/[\w+/]{200,}/g, "…") }, () => {
      const recording = parseRecording(lines.with(at, line).join("\n"), "it");
      render(recording, random.below(8) === 0 ? "rgb_array" : "ansi");
      if (isCheckable) checkRecording(recording, "it");
    });
  }
  expectBothOutcomes(outcomes);
});

test("a replay", () => {
  const script = new Script();
  for (const [owner, worker, supply, x] of [
    [1, "Probe", "Pylon", 36],
    [2, "SCV", "SupplyDepot", 94],
  ]) {
    const unit = script.born(272, owner, worker, x, 31, script.halls[owner]);
    script.rise(400, 850, owner, supply, x, 36);
    script.sight(900, unit, 60, 40);
    script.die(1000, unit, 3 - owner, 62, 40);
    script.stats(4000, owner, 2000, 0);
  }
  script.change(1500, script.halls[2], "OrbitalCommand");
  script.upgrade(3000, 1, "WarpGateResearch");
  const parts = script.parts();
  const outcomes = new Outcomes();
  for (const random of fuzzRuns("replay", 400)) {
    const part = random.pick(["header", "details", "trackerEvents", "trackerEvents", "trackerEvents", "archive"]);
    const file =
      part === "archive"
        ? mutateBytes(archive(parts), random)
        : archive({ ...parts, [part]: mutateBytes(parts[part], random) });
    outcomes.attempt(part, () => compare(readReplay(openArchive(file)), RULE_SETS.ladder));
  }
  expectBothOutcomes(outcomes);
});
