import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { afterAll, expect, test } from "vitest";
import { BASELINES } from "../../agents/baselines.js";
import { playEpisode } from "../../agents/evaluate.js";
import { InputError, loadModule, make, makeVec } from "../../envs/index.js";
import { makeBatch } from "../../envs/make.js";
import { readRecording } from "../../envs/recording/files.js";
import { RandomStream } from "../../src/core/random.js";
import { checkRecording } from "../../src/recording/check.js";
import { applyChanges, makeColumns, QUEUE_PLACES, SUBCELLS } from "../../src/recording/columns.js";
import { parseRecording } from "../../src/recording/lines.js";

const root = mkdtempSync(join(tmpdir(), "recording-"));
afterAll(() => rmSync(root, { recursive: true }));
const newFolder = () => mkdtempSync(join(root, "games-"));
const pathsIn = (folder) => readdirSync(folder).map((name) => join(folder, name));
const recordingsIn = (folder) => pathsIn(folder).map((path) => readRecording(path));
const linesOf = (path) => gunzipSync(readFileSync(path)).toString().trimEnd().split("\n");

function record(id, options, agent = "expert") {
  const folder = newFolder();
  const env = make(id, { ...options, record: folder });
  const { last } = playEpisode(env, BASELINES[agent], "1");
  const [path] = pathsIn(folder);
  return { env, last, path, recording: readRecording(path) };
}

const short = record("Melee-v0", { maxMinutes: 1 });

test("a ten-minute game takes under 1 MB, shows what the game held, and replays", () => {
  const { env, path, recording } = record("Melee-v0", { level: 8, maxMinutes: 10 });
  const { header, frames } = recording;
  expect(frames.at(-1)).toMatchObject({ loop: 13_440, end: { reason: "truncated", winner: null } });
  expect(statSync(path).size).toBeLessThan(1_000_000);

  const columns = makeColumns(header);
  for (const { changes } of frames) applyChanges(columns, changes);
  const state = env.gameState({ whole: true });
  const entities = [...state.units, ...state.buildings, ...state.enemyUnits, ...state.enemyBuildings];
  expect(columns.tag.filter(Boolean)).toHaveLength(entities.length);
  for (const { tag, type, x, health, queue = [] } of entities) {
    const slot = columns.tag.indexOf(tag);
    expect([header.types[columns.type[slot]].name, columns.health[slot]]).toEqual([type, Math.ceil(health)]);
    expect(columns.x[slot] / SUBCELLS).toBeCloseTo(x, 1);
    const queued = [...columns.queue.subarray(slot * QUEUE_PLACES, (slot + 1) * QUEUE_PLACES)].filter(Boolean);
    expect(queued.map((product) => header.products[product - 1])).toEqual(queue.map((order) => order.type));
  }
  expect([header.agents[0], columns.minerals[state.player]]).toEqual([state.player, state.minerals]);
  expect(columns.firedAt.some(Boolean)).toBe(true);
  expect(header).toMatchObject({ env: "Melee-v0", seed: "1", options: { level: 8, rules: "classic" } });
  expect(header.players[1 - state.player].name).toMatch(/^EnemyAI, level 8, \w+$/);
  expect(frames[0].plan.join("\n")).toMatch(/Stance: Defend\nAttacks on: \d+ fighters \(it has 0\)\nNext: Barracks/);
  expect(checkRecording(recording, path).intents).toBeGreaterThan(1000);
});

test.each([
  ["Melee-v0", { race: "terran", enemyRace: "protoss", level: 6, rules: "ladder", maxMinutes: 7 }, "expert"],
  ["Melee-v0", { actions: "raw", maxMinutes: 1 }, "random"],
  ["Melee-v0", { players: 2, stepLoops: 5, fog: false, maxMinutes: 2 }, "random"],
  ["Economy-v0", {}, "expert"],
  ["Micro-v0", { scenario: "terran_5_vs_5" }, "random"],
  ["Micro-v0", { scenario: "3s_vs_3z" }, "kite"],
  ["Micro-v1", { scenario: "bane_vs_bane" }, "kite"],
  [
    "Micro-v1",
    {
      scenario: "terran_5_vs_5",
      capabilityConfig: { health: { distType: "per_agent_uniform", lowerBound: 0.2, upperBound: 0.5 } },
    },
    "random",
  ],
])("%s with %j replays, and plays as it does unrecorded", (id, options, agent) => {
  const { env, last, path, recording } = record(id, options, agent);
  expect(checkRecording(recording, path).hashes).toBeGreaterThan(1);
  const plain = make(id, options);
  expect(playEpisode(plain, BASELINES[agent], "1").last).toEqual(last);
  expect(plain.hash()).toBe(env.hash());
});

test("a module's scenario and an opponent in TypeScript replay without them", async () => {
  await loadModule("docs/examples/raid.ts");
  const { path } = record("Melee-v0", { scenario: "raid", actions: "raid" });
  const folder = newFolder();
  const env = make("Melee-v0", { maxMinutes: 1, record: folder });
  env.setOpponent({ act: (_, seat) => void (seat.random() < 0.1 && seat.perform("trainSCV")) });
  playEpisode(env, BASELINES.idle, "1");
  for (const each of [path, ...pathsIn(folder)])
    expect(checkRecording(readRecording(each), each).intents).toBeGreaterThan(0);
});

test("it keeps each step's action and reward, and the winner", () => {
  const { recording, last } = record("Micro-v0", {}, "focus");
  const steps = recording.frames.flatMap((frame) => frame.steps ?? []);
  expect(last.info.outcome).toBe("win");
  expect(recording.frames.at(-1).end).toEqual({ reason: "decided", winner: 0 });
  expect(steps.reduce((sum, { rewards }) => sum + rewards[0], 0)).toBeCloseTo(20);
  expect(steps.map(({ loop }) => loop)).toEqual(steps.map((_, i) => 8 * i));
  expect(short.recording.frames.find((frame) => frame.steps).steps[0]).toEqual({
    loop: 0,
    endLoop: 16,
    actions: ["trainProbe"],
    rewards: [0],
  });
});

test("a reset, a restore and closing each save the episode under way; a refused restore does not", () => {
  const folder = newFolder();
  writeFileSync(join(folder, "game-000001.pylon"), readFileSync(short.path));
  const env = make("Melee-v0", { record: folder });
  const play = (steps) => Array.from({ length: steps }, () => env.step(env.expertAction()));
  env.reset({ seed: 5 });
  play(1);
  env.reset({ seed: 6 });
  play(2);
  const snapshot = env.snapshot();
  expect(() => env.restore(snapshot.subarray(0, -4))).toThrow("damaged");
  play(1);
  env.restore(snapshot);
  play(3);
  env.close();
  const [earlier, ...recordings] = recordingsIn(folder);
  expect(earlier).toEqual(short.recording);
  expect(recordings.map(({ header, frames }) => [header.seed, frames[0].loop, frames.at(-1).loop])).toEqual([
    ["5", 0, 16],
    ["6", 0, 48],
    ["6", 32, 80],
  ]);
  for (const recording of recordings) {
    expect(recording.frames.at(-1).end.reason).toBe("unfinished");
    checkRecording(recording, "it");
  }
});

test.each(["nextStep", "sameStep"])("a %s batch records one episode in so many, on any thread", async (autoreset) => {
  const play = async (workers) => {
    const folder = newFolder();
    const envs = makeVec("Melee-v0", 3, { maxMinutes: 0.05, record: folder, recordEvery: 2, workers, autoreset });
    envs.reset({ seed: 1 });
    for (let step = 0; step < 8; step++) envs.step(envs.expertActions());
    await envs.close();
    await envs.close();
    return recordingsIn(folder);
  };
  const recordings = await play(0);
  expect(recordings.map(({ header, frames }) => `${header.seed} ${frames.at(-1).end.reason}`)).toEqual([
    "1 truncated",
    "3 truncated",
    "2/1 unfinished",
  ]);
  expect(await play(2)).toEqual(recordings);
});

test("followers share the youngest game from where it stands, and a closed batch lets them go", async () => {
  const batch = makeBatch("Melee-v0", 2, { maxMinutes: 0.1, workers: 2 });
  const step = (count) => Array.from({ length: count }, () => batch.step(batch.expertActions()));
  const follow = () => {
    const seen = { lines: [], isOver: false };
    batch.writer.follow((lines, isLast) => Object.assign(seen, { lines: [...seen.lines, ...lines], isOver: isLast }));
    return seen;
  };
  batch.reset(["a", "b"]);
  step(2);
  batch.reset([null, "c"], [false, true]);
  const first = follow();
  step(3);
  const second = follow();
  step(6);
  expect(first.isOver).toBe(true);
  expect(second).toEqual(first);
  const recording = parseRecording(first.lines.join("\n"), "the stream");
  expect([recording.header.seed, recording.frames[0].loop]).toEqual(["c", 16]);
  checkRecording(recording, "the stream");
  const third = follow();
  await batch.close();
  expect(third.isOver).toBe(true);
});

test("eval and train record", () => {
  const run = (flags) => {
    const folder = newFolder();
    spawnSync(process.execPath, ["dist/cli.js", ...flags.split(" "), "--max-minutes", "0.1", "--record", folder]);
    return recordingsIn(folder).map(({ header }) => `${header.seed} at ${header.options.level}`);
  };
  expect(run("eval --games 2 --level 3,4 --seed 8")).toEqual(["8 at 3", "9 at 3", "8 at 4", "9 at 4"]);
  expect(run(`train --out ${newFolder()} --steps 1 --games 2 --horizon 12 --record-every 2`)).toEqual([
    "train/1/0/0 at 1",
    "train/1/0/0/1 at 1",
  ]);
});

test.each([
  [
    (lines) => lines.with(9, lines[9].replace(/"loop":\d+/, '$&,"intents":[[64,0,{"kind":"stop","unit":1}]]')),
    /refused/,
  ],
  [(lines) => lines.map((line) => line.replace(/"intents":\[.*?\]\],?/, "").replace(",}", "}")), /differs at loop 224/],
  [(lines) => lines.with(0, lines[0].replace('"slots":1024', '"slots":512')), /first state is not one of this engine/],
])("a check fails where the recording and the rules part", (change, message) => {
  const changed = parseRecording(change(linesOf(short.path)).join("\n"), "it");
  expect(() => checkRecording(changed, "it")).toThrow(message);
});

const withLines = (change) => (bytes) => gzipSync(change(gunzipSync(bytes).toString()));

test.each([
  [(bytes) => bytes.subarray(0, -20), /is damaged, or is no recording: unexpected end/],
  [(bytes) => bytes.with(2000, bytes[2000] ^ 1), /is damaged/],
  [() => "hello", /is damaged, or is no recording/],
  [() => gzipSync("hello"), /line 1: this is not JSON/],
  [() => gzipSync("0\n".repeat(600_000)), /the limit is 500000 lines/],
  [() => gzipSync(`[${"0,".repeat(5_000_000)}0]`), /line 1: the limit is 8388608 characters/],
  [() => gzipSync('{"a":1}'), /line 1: format: this is not a recording/],
  [withLines((text) => text.replace('"formatVersion":2', '"formatVersion":3')), /only versions 1 and 2/],
  [withLines((text) => text.split("\n").slice(0, 5).join("\n")), /line 5: the recording is cut short/],
  [withLines((text) => text.replace('"loop":8,', '"loop":8000000,')), /line 3: loop 8000000 does not follow/],
  [withLines((text) => text.replace(/"type":\[0,\d+/, '"type":[0,999')), /line 2: changes: type: .* out of range/],
])("a damaged file gets an error that names it and the cause", (damage, message) => {
  const path = join(newFolder(), "damaged.pylon");
  writeFileSync(path, damage(readFileSync(short.path)));
  expect(() => readRecording(path)).toThrow(new RegExp(`damaged\\.pylon.*${message.source}`));
});

test("whatever number is changed, reading and checking succeed or give an InputError", () => {
  const text = linesOf(record("Micro-v0", {}, "focus").path).join("\n");
  const numbers = [...text.matchAll(/(?<=[:,[])-?\d+(?=[,\]}])/g)];
  const random = new RandomStream("1", "fuzz");
  let refused = 0;
  for (let run = 0; run < 300; run++) {
    const { 0: number, index } = random.pick(numbers);
    const changed =
      text.slice(0, index) + random.pick([-1, 0, 3, 255, 1e9, 0.5, null]) + text.slice(index + number.length);
    try {
      checkRecording(parseRecording(changed, "it"), "it");
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      refused++;
    }
  }
  expect(refused).toBeGreaterThan(50);
});

test("wrong recording and rendering options are refused", () => {
  expect(() => make("Melee-v0", { record: short.path })).toThrow(/Cannot record to .*game-000001/);
  expect(() => make("Melee-v0", { recordEvery: 0 })).toThrow("recordEvery: expected at least 1");
  expect(() => make("Melee-v0", { renderMode: "human" })).toThrow('unknown value "human"');
  expect(() => short.env.render()).toThrow("renderMode rgb_array or ansi");
});
