import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { agentOf, chooseAgent, optionsOfChoice } from "../../agents/choice.js";
import { evaluate } from "../../agents/evaluate.js";
import { openRollout, readShard } from "../../agents/rollout/reader.js";
import { make } from "../../envs/index.js";
import { Layout } from "../../envs/policy/layout.js";
import { decodePolicy, encodePolicy } from "../../envs/policy/saved-policy.js";
import { trainedPolicyOf } from "../../envs/policy/trained-policy.js";
import { newFolder, randomPolicy, writeCheckpoint } from "../envs/policy/random-policy.js";

const run = (flags: string, ...paths: string[]) =>
  spawnSync(process.execPath, ["dist/cli.js", ...flags.split(" "), ...paths], { encoding: "utf8" });

function resultOf(flags: string, ...paths: string[]) {
  const { status, stdout, stderr } = run(flags, ...paths, "--json");
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

const terran = randomPolicy("Melee-v0", { race: "terran", stepLoops: 112 });
const checkpoint = writeCheckpoint(terran);

test("eval takes a checkpoint's options, and flags go before them", () => {
  expect(resultOf("eval --games 1 --max-minutes 1 --agent", checkpoint).steps).toBe(12);
  const against = resultOf(
    "eval --games 1 --max-minutes 1 --step-loops 56 --agent",
    checkpoint,
    "--opponent",
    checkpoint,
  );
  expect(against).toMatchObject({ steps: 24, levels: [{ level: 0, builds: [{ build: "checkpoint" }] }] });
});

test("eval takes a checkpoint's environment", () => {
  const options = { scenario: "2s3z", state: true };
  const policy = randomPolicy("Micro-v0", options);
  const env = make("Micro-v0", { ...options, maskedAction: "error" });
  const expected = evaluate(env, agentOf({ name: "it", policy: decodePolicy(policy) }, env.spaces), 3, 7n);
  expect(resultOf("eval --games 3 --seed 7 --agent", writeCheckpoint(policy))).toMatchObject({
    env: "Micro-v0",
    ...expected,
  });
});

test("other spaces are refused before a folder is made", () => {
  const out = join(newFolder(), "out");
  const { status, stderr } = run("rollout --race protoss --agent", checkpoint, "--out", out);
  expect(status).toBe(1);
  expect(stderr).toMatch(/is for other spaces: .* with race 'terran', stepLoops 112/);
  expect(existsSync(out)).toBe(false);
});

test("a name that is neither a baseline nor a checkpoint is explained", () => {
  expect(() => chooseAgent("exprt")).toThrow('did you mean "expert"?');
  expect(() => chooseAgent("runs/none")).toThrow("The checkpoint runs/none cannot be read");
});

test("another environment takes the options that it has, and none of them opens a path", () => {
  const policy = { ...terran, options: { stepLoops: 112, scenario: "standard", race: "terran" } };
  expect(optionsOfChoice({ name: "it", policy }, "Micro-v0", {})).toMatchObject({ stepLoops: 112, scenario: "3m" });
  const withPath = { name: "it", policy: { ...terran, options: { map: "test/envs/field.yaml" } } };
  expect(() => optionsOfChoice(withPath, "Melee-v0", {})).toThrow("it: Melee-v0 options: map: unknown value");
});

test("in both seats, it plays what its weights favour whenever that seat's mask allows", () => {
  const { spaces } = make("Melee-v0");
  const { inputs, choices } = new Layout(spaces);
  const favourite = spaces.action.names.indexOf("trainProbe");
  const biases = new Float32Array(choices).fill(50, favourite, favourite + 1);
  const policy = trainedPolicyOf("Melee-v0", {}, spaces, [{ weights: new Float32Array(inputs * choices), biases }]);
  const { out } = resultOf(
    "rollout --players 2 --games 1 --max-minutes 2 --agent",
    writeCheckpoint(encodePolicy(policy)),
    "--out",
    newFolder(),
  );
  const { actions, masks } = readShard(openRollout(out).shardPaths[0]);
  const allowed = Array.from(actions, (_, row) => masks[row * choices + favourite] === 1);
  expect(Array.from(actions, (action) => action === favourite)).toEqual(allowed);
  expect(new Set(allowed).size).toBe(2);
  expect(actions.every((action, row) => masks[row * choices + action])).toBe(true);
});

test("a rollout resumes with the same weights from any path, and with no others", () => {
  const flags = "rollout --games 2 --games-per-shard 1 --max-minutes 2 --agent";
  const { out } = resultOf(flags, checkpoint, "--out", newFolder());
  const { manifest, shardPaths } = openRollout(out);
  const bytes = terran.layers
    .flatMap(({ weights, biases }) => [weights, biases])
    .map((text) => Buffer.from(text, "base64"));
  const policySha256 = createHash("sha256").update(Buffer.concat(bytes)).digest("hex");
  expect(manifest).toMatchObject({ agent: "checkpoint", policySha256, options: { race: "terran", stepLoops: 112 } });
  expect(readShard(shardPaths[0]).actions).not.toEqual(readShard(shardPaths[1]).actions);

  const second = readFileSync(shardPaths[1]);
  rmSync(shardPaths[1]);
  const retrained = writeCheckpoint(randomPolicy("Melee-v0", terran.options, { seed: "2" }));
  expect(run(flags, retrained, "--out", out).stderr).toContain("holds another run: policySha256");
  expect(resultOf(flags, writeCheckpoint(terran), "--out", out).keptShards).toBe(1);
  expect(readFileSync(shardPaths[1]).equals(second)).toBe(true);
});
