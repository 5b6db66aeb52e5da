import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sampleActions } from "../../../agents/baselines.js";
import { InputError, loadModule, makeVec, type VectorEnv } from "../../../envs/index.js";
import type { BatchOptions } from "../../../envs/make.js";
import { RandomStream } from "../../../src/core/random.js";

await loadModule("docs/examples/raid.ts");
await loadModule("test/envs/batch/hazards.ts");

const GAMES = 5;
const RAID = { scenario: "raid", observation: "raiders", actions: "raid", reward: "workersKilled" };

function open(id: string, games: number, options: BatchOptions): VectorEnv {
  const envs = makeVec(id, games, options);
  onTestFinished(() => envs.close());
  return envs;
}

function digest(value: unknown): string {
  const hash = createHash("sha1");
  const text = JSON.stringify([value], (_, part) =>
    ArrayBuffer.isView(part) ? void hash.update(part as never) : part,
  );
  return hash.update(text).digest("hex");
}

/** Uses every call of a batch, and lists all that it returns. */
function play(id: string, options: BatchOptions, steps: number, changes?: BatchOptions) {
  const envs = open(id, GAMES, options);
  const random = new RandomStream("1", "agent");
  const log = [digest(envs.reset({ seed: 1 }))];
  let endings = 0;
  for (let step = 0; step < steps; step++) {
    const actions = envs.expertActions();
    log.push(digest(actions));
    if (step % 4 === 3) sampleActions(envs.spaces.action, envs.actionMasks(), random, actions);
    const result = envs.step(actions);
    const mask = result.terminated.map((flag, game) => flag | result.truncated[game]);
    endings += mask.reduce((sum, flag) => sum + flag);
    log.push(digest([result, envs.actionMasks()]));
    if (options.autoreset === "disabled") log.push(digest(envs.reset({ mask })));
    if (options.curriculum) log.push(JSON.stringify(envs.curriculumState()));
    if (step === 2 && changes) envs.configure(changes, [1, 4]);
    if (step === 3) log.push(digest(envs.restore(envs.snapshot(4), [0, 2])));
    if (step === 5) log.push(digest(envs.reset({ seed: [null, "a", null, null, null], mask: [0, 1, 0, 1, 0] })));
  }
  expect(endings).toBeGreaterThanOrEqual(GAMES);
  return [...log, digest(Array.from({ length: GAMES }, (_, game) => envs.snapshot(game)))];
}

test.each<[string, BatchOptions, number, BatchOptions?]>([
  ["Melee-v0", { maxMinutes: 0.2, shaping: true }, 40, { level: 7, map: "test/envs/field.yaml" }],
  ["Melee-v0", { maxMinutes: 0.1, autoreset: "sameStep", observation: ["entities", "spatial"] }, 30, { build: "mech" }],
  ["Melee-v0", { maxMinutes: 0.1, players: 2, actions: "raw", autoreset: "disabled" }, 20],
  ["Economy-v0", { maxMinutes: 0.1, autoreset: "sameStep" }, 20],
  ["Micro-v0", { scenario: "3s5z", state: true, autoreset: "sameStep", maskedAction: "error" }, 170],
  ["Micro-v1", { scenario: "zerg_5_vs_5", state: true, probObsEnemy: 0.5, maskedAction: "error" }, 100],
])("%s with %j gives the same on any number of threads", (id, options, steps, changes) => {
  const expected = play(id, options, steps, changes);
  for (const workers of [1, 3]) expect(play(id, { ...options, workers }, steps, changes)).toEqual(expected);
});

test.each(["nextStep", "sameStep"] as const)("a curriculum and a module give the same under %s", (autoreset) => {
  const options = { ...RAID, autoreset, maxMinutes: 1, curriculum: { window: 2 } };
  const expected = play("Melee-v0", options, 150);
  expect(expected.join()).toContain('"level":3');
  expect(play("Melee-v0", { ...options, workers: 2 }, 150)).toEqual(expected);
});

test("a game does not depend on the size of its batch, and spare workers do no harm", () => {
  const [large, small] = [open("Micro-v0", 7, { workers: 2 }), open("Micro-v0", 1, { workers: 4 })];
  large.reset({ seed: 10 });
  small.reset({ seed: 15 });
  for (let step = 0; step < 150; step++) {
    const [all, one] = [large, small].map((envs) => envs.step(envs.expertActions()));
    expect([all.rewards[5], all.infos[5]]).toEqual([one.rewards[0], one.infos[0]]);
  }
  expect(digest(large.snapshot(5))).toBe(digest(small.snapshot(0)));
});

test("a mistake that one worker finds changes no game of another", () => {
  const envs = open("Melee-v0", 6, { workers: 3, maskedAction: "error" });
  envs.reset({ seed: 1 });
  const state = () => digest([0, 1, 2, 3, 4, 5].map((game) => envs.snapshot(game)));
  const before = state();
  const masked = envs.actionMasks().indexOf(0);
  expect(() => envs.step([0, 0, 0, masked, masked, 0])).toThrow(/^Game 3: Action \d+ .* is masked/);
  expect(() => envs.step([0, 0, 0, 0, 0, masked])).toThrow(InputError);
  expect(() => envs.restore(envs.snapshot(0).slice(0, -4))).toThrow("This snapshot is damaged");
  expect(() => envs.restore((() => {}) as never)).toThrow("This is not a snapshot");
  expect(state()).toBe(before);
  expect(envs.step([0, 0, 0, 0, 0, 0]).infos).toMatchObject(Array(6).fill({ loop: 16 }));
});

test("a worker's death is an error, for that call and every later one", () => {
  const envs = open("Melee-v0", 2, { workers: 2, reward: "exit" });
  envs.reset();
  envs.step([0, 0]);
  expect(() => envs.step([0, 0])).toThrow("A worker thread died, and its batch is lost: it exited with code 3");
  expect(() => envs.reset()).toThrow("it exited with code 3");
});

test("a module's fault reaches the caller, who can reset", () => {
  const envs = open("Melee-v0", 2, { workers: 1, reward: "fault" });
  envs.reset();
  envs.step([0, 0]);
  expect(() => envs.step([0, 0])).toThrow('The reward "fault" failed: out of luck');
  expect(envs.reset().infos).toMatchObject([{ loop: 0 }, { loop: 0 }]);
});

test.each([-1, 1.5, 257, "2", null])("%j workers are refused", (workers) => {
  expect(() => makeVec("Micro-v0", 2, { workers: workers as never })).toThrow(
    "workers is a whole number from 0 to 256",
  );
});

function runScript(script: string) {
  const code = `import { loadModule, makeVec } from "pylon-gym"; ${script}`;
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "--eval", code], {
    encoding: "utf8",
    timeout: 30_000,
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return stdout.trim();
}

test("an open batch does not keep Node alive", () => {
  const script = `globalThis.envs = makeVec("Micro-v0", 4, { workers: 2 }); console.log(envs.reset().infos.length)`;
  expect(runScript(script)).toBe("4");
});

test.runIf(process.platform === "linux")("close leaves no thread, and may be repeated", () => {
  const counts = runScript(`
    const { readdir } = await import("node:fs/promises");
    const threads = async () => (await readdir("/proc/self/task")).length;
    const before = await threads();
    const envs = makeVec("Micro-v0", 4, { workers: 2 });
    const during = await threads();
    await envs.close();
    await envs.close();
    console.log(JSON.stringify([during - before, (await threads()) - before]));`);
  expect(JSON.parse(counts)).toEqual([3, 0]);
});

test("a closed batch says so", async () => {
  const envs = makeVec("Micro-v0", 1);
  await envs.close();
  expect(() => envs.reset()).toThrow("The batch is closed");
});

test("a module that workers cannot load as it was is an error", () => {
  const folder = mkdtempSync(join(tmpdir(), "pylon-gym-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "module.js");
  const source = (fields: string) => `export default { observations: { own: { fields: ${fields}, observe() {} } } }`;
  writeFileSync(file, source('["a"]'));
  const messages = runScript(`
    const fs = await import("node:fs");
    const file = ${JSON.stringify(file)};
    await loadModule(file);
    for (const spoil of [() => fs.writeFileSync(file, '${source('["a", "b"]')}'), () => fs.rmSync(file)]) {
      spoil();
      try { makeVec("Melee-v0", 1, { observation: "own", workers: 1 }); } catch (error) { console.log(error.message); }
    }`);
  expect(messages).toMatch(/has changed since it was loaded\n.*Cannot load the module/);
});
