import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { maskSize } from "../../../envs/core/spaces.js";
import { type Env, make, makeVec } from "../../../envs/index.js";
import { Actor } from "../../../envs/policy/actor.js";
import { decodePolicy } from "../../../envs/policy/saved-policy.js";
import { openPolicy } from "../../../envs/policy/trained-policy.js";
import { RandomStream } from "../../../src/core/random.js";
import { newFolder, randomPolicy, writeCheckpoint } from "./random-policy.js";

const policy = randomPolicy("Melee-v0", { stepLoops: 24 });
const other = randomPolicy("Melee-v0", { race: "terran" }, { seed: "2" });
const folder = writeCheckpoint(policy);

function playOn(env: Env, steps = 60): string {
  for (let step = 0; step < steps; step++) env.step(env.expertAction());
  return env.hash();
}

function play(env: Env): string {
  env.reset({ seed: 1 });
  return playOn(env);
}

const hashWith = (options: Record<string, unknown>) => play(make("Melee-v0", options));

test.each([
  { seed: "1", own: 16, frozen: 16, race: "protoss", loops: 6000, shared: {} },
  { seed: "2", own: 24, frozen: 8, race: "terran", loops: 3000, shared: {} },
  { seed: "3", own: 16, frozen: 40, race: "terran", loops: 3000, shared: { fog: false } },
  {
    ...{ seed: "4", own: 8, frozen: 8, race: "protoss", loops: 1600 },
    shared: { fog: false, actions: "raw", observation: ["entities", "spatial"], maxEntities: 64, resolution: 8 },
  },
])("it plays as the second of two players would: %j", ({ seed, own, frozen, race, loops, shared }) => {
  const saved = randomPolicy("Melee-v0", { ...shared, race, stepLoops: frozen }, { scale: 0.3 });
  const alone = make("Melee-v0", { ...shared, stepLoops: own, opponent: saved });
  const both = make("Melee-v0", { ...shared, stepLoops: 8, players: 2, enemyRace: race });
  const [first, second] = both.spaces.players ?? [];
  const actor = new Actor(openPolicy(decodePolicy(saved), second, "it"));
  const random = new RandomStream(seed, `bot ${1 - new RandomStream(seed, "seat").between(0, 1)}`);
  alone.reset({ seed });
  let seen = both.reset({ seed }).observation as Record<string, Float32Array>;
  const kinds = new Set<number>();
  for (let loop = 0; loop < loops; loop += 8) {
    const action = new Int32Array(both.spaces.action.sizes.length);
    if (loop % own === 0) {
      if (loop % 400 === 0) expect(alone.gameState({ whole: true })).toEqual(both.gameState({ whole: true }));
      const chosen = alone.expertAction();
      action.set(typeof chosen === "number" ? [chosen] : chosen);
      if (alone.step(chosen).terminated) break;
    }
    if (loop % frozen === 0) {
      const arrays = second.observation.map(({ name }) => seen[`player_1.${name}`]);
      const chosen = actor.choose(arrays, both.actionMask().subarray(maskSize(first.action)), random);
      action.set(chosen, first.action.sizes.length);
      kinds.add(chosen[0]);
    }
    seen = both.step(action).observation as typeof seen;
  }
  expect(kinds.size).toBeGreaterThan(3);
});

test("it chooses before the agent's action of that loop has changed the game", () => {
  const env = make("Melee-v0", { opponent: other });
  env.reset({ seed: 1 });
  const before = env.hash();
  const hashes: string[] = [];
  const { choose } = Actor.prototype;
  const spy = vi.spyOn(Actor.prototype, "choose").mockImplementation(function (this: Actor, ...view) {
    hashes.push(env.hash());
    return choose.apply(this, view);
  });
  onTestFinished(() => spy.mockRestore());
  expect(env.step(env.spaces.action.names.indexOf("trainProbe")).info.refusal).toBe("none");
  expect(hashes).toEqual([before]);
});

test("a folder, its file and the document give one game, which depends on the weights", () => {
  const expected = hashWith({ opponent: policy });
  expect(hashWith({ opponent: folder })).toBe(expected);
  expect(hashWith({ opponent: join(folder, "policy.json") })).toBe(expected);
  expect(hashWith({ opponent: randomPolicy("Melee-v0", { stepLoops: 24 }, { seed: "3" }) })).not.toBe(expected);
});

test("it can change between episodes, and EnemyAI can come back", () => {
  const env = make("Melee-v0", { level: 3 });
  for (const opponent of [policy, other, folder]) {
    env.configure({ opponent });
    expect(play(env)).toBe(hashWith({ opponent }));
    expect(env.reset().info).toMatchObject({ level: 0, build: "checkpoint" });
  }
  env.configure({ opponent: null });
  expect(play(env)).toBe(hashWith({ level: 3 }));
});

test.each(["option", "episode"])("a snapshot keeps its place, when the %s names it", (kind) => {
  const [env, twin] = [0, 1].map(() => make("Melee-v0", kind === "option" ? { opponent: folder } : {}));
  if (kind === "episode") env.configure({ opponent: folder });
  env.reset({ seed: 5 });
  playOn(env, 41);
  const snapshot = env.snapshot();
  const expected = playOn(env);
  for (const each of [env, twin]) {
    each.restore(snapshot);
    expect(playOn(each)).toBe(expected);
  }
  expect(() => make("Melee-v0", { opponent: other }).restore(snapshot)).toThrow("other options");
});

test("workers play the same games, each against its own checkpoint", () => {
  const [plain, threaded] = [0, 2].map((workers) => {
    const batch = makeVec("Melee-v0", 3, { opponent: folder, workers, maxMinutes: 0.5, observation: "state" });
    onTestFinished(() => batch.close());
    batch.configure({ opponent: other }, [2]);
    batch.reset({ seed: [1, 1, 1] });
    for (let step = 0; step < 75; step++) batch.step([0, 0, 0]);
    return [0, 1, 2].map((game) => Buffer.from(batch.snapshot(game)).toString("base64"));
  });
  expect(threaded).toEqual(plain);
  expect(plain[1]).toBe(plain[0]);
  expect(plain[2]).not.toBe(plain[0]);
});

test.each([
  [{ curriculum: true }, "A curriculum needs EnemyAI"],
  [{ level: 3 }, "the option level cannot apply"],
  [{ build: "rush" }, "the option build cannot apply"],
  [{ enemyRace: "terran" }, "plays protoss"],
  [{ players: 2 }, "the option opponent cannot apply"],
  [{ opponent: newFolder() }, /policy\.json" cannot be read/],
  [{ opponent: randomPolicy("Micro-v0") }, "is for 'Micro-v0'"],
  [{ opponent: { ...policy, options: { race: "terran" } } }, "is for other spaces"],
  [{ opponent: { ...policy, options: { observation: "mine" } } }, 'observation: unknown value "mine"'],
  [{ opponent: { ...policy, formatVersion: 2 } }, "only version 1"],
  [{ opponent: { ...policy, layers: policy.layers.slice(1) } }, "opponent.layers[0].weights: expected"],
  [{ opponent: writeCheckpoint(JSON.stringify(policy).slice(0, -9)) }, "policy.json: not valid JSON"],
  [{ opponent: { levle: 3 } }, 'did you mean "level"'],
])("bad options %# are refused", (options, reason) => {
  expect(() => make("Melee-v0", { opponent: policy, ...options })).toThrow(reason);
});

test("a change that cannot apply is refused, and changes nothing", () => {
  expect(() => make("Melee-v0", { curriculum: true }).configure({ opponent: folder })).toThrow("needs EnemyAI");
  const env = make("Melee-v0", { opponent: folder });
  expect(() => env.configure({ level: 3 })).toThrow("level cannot apply");
  expect(() => env.configure({ opponent: { ...other, options: {} } })).toThrow("other spaces");
  expect(play(env)).toBe(hashWith({ opponent: folder }));
});
