/** `checkpoint-v2` holds the networks of `checkpoint`, in format version 2. Neither is ever made again. */
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readTraining } from "../../agents/ppo/checkpoint.js";
import { make } from "../../envs/index.js";
import { readPolicy } from "../../envs/policy/policy-file.js";

const [V1, V2] = ["checkpoint", "checkpoint-v2"].map((name) => join("test/compatibility/samples", name));
const SOURCES = [V1, join(V1, "policy.json"), V2, join(V2, "policy.json"), join(V2, "policy.safetensors")];

const scratch = mkdtempSync(join(tmpdir(), "checkpoints-"));
afterAll(() => rmSync(scratch, { recursive: true }));

test("both versions hold the same policy and the same training state", () => {
  for (const source of SOURCES) expect(readPolicy(source), source).toEqual(readPolicy(V1));
  expect(readTraining(V2)).toEqual({ ...readTraining(V1), formatVersion: 2 });
});

test("both versions play the same game as the opponent", () => {
  const results = SOURCES.map((opponent) => {
    const env = make("Melee-v0", { opponent });
    const { info } = env.reset({ seed: 1 });
    for (let step = 0; step < 50; step++) env.step(0);
    return [info.build, env.hash()];
  });
  expect(results).toEqual(SOURCES.map(() => ["checkpoint", results[0][1]]));
});

test("both versions resume to the same networks, and version 1 becomes version 2", () => {
  const [first, second] = [V1, V2].map((sample) => {
    const out = mkdtempSync(join(scratch, "run-"));
    cpSync(sample, out, { recursive: true });
    const flags = ["train", "--out", out, "--steps", "256", "--workers", "0"];
    execFileSync(process.execPath, ["dist/cli.js", ...flags], { stdio: "pipe" });
    const files = readdirSync(out).filter((name) => !name.startsWith("events."));
    expect(files.sort()).toEqual(["policy.json", "policy.safetensors", "progress.csv", "training.safetensors"]);
    return readTraining(out).learner;
  });
  expect(first).toEqual(second);
  expect(first.actor.steps).toBeGreaterThan(readTraining(V1).learner.actor.steps);
});
