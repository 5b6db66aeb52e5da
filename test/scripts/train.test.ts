import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { readTraining, writeCheckpoint } from "../../agents/ppo/checkpoint.js";
import { readPolicy } from "../../envs/policy/policy-file.js";
import { parseRecording } from "../../src/recording/lines.js";

const root = mkdtempSync(join(tmpdir(), "train-"));
afterAll(() => rmSync(root, { recursive: true }));
const newFolder = () => join(mkdtempSync(join(root, "run-")), "out");

const SMALL = "--games 4 --horizon 16 --hidden 8 --max-minutes 0.5";
const commandLine = (command, out, flags) => ["dist/cli.js", command, "--out", out, ...flags.split(" ")];
const run = (out, flags, command = "train") =>
  spawnSync(process.execPath, commandLine(command, out, flags), { encoding: "utf8" });
const read = (folder, name) => readFileSync(join(folder, name), "utf8");
const trainingFile = (folder) => join(folder, "training.safetensors");
const rowsOf = (folder) => parse(read(folder, "progress.csv"), { columns: true, cast: true });

function train(flags, out = newFolder()) {
  const { status, stdout, stderr } = run(out, `${flags} --json`);
  expect(status, stderr).toBe(0);
  return { ...JSON.parse(stdout), stderr };
}

function copyOf(folder) {
  const copy = newFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

function evaluate(flags) {
  return JSON.parse(spawnSync(process.execPath, ["dist/cli.js", "eval", "--json", ...flags.split(" ")]).stdout);
}

let first: ReturnType<typeof train>;
beforeAll(() => {
  first = train(`${SMALL} --steps 256 --level 2 --workers 0`);
});

test("a run says its backend, shows progress, and logs every update", () => {
  expect(first).toMatchObject({ steps: 256, updates: 3, games: 12, level: 2 });
  expect(first.stderr).toContain(`Backend: ${first.backend}`);
  expect(first.stderr).toContain("100%, 12 games");
  const rows = rowsOf(first.out);
  expect(rows.map(({ steps }) => steps)).toEqual([64, 128, 192, 256]);
  for (const column of ["win_rate/level_2", "return", "kl", "entropy", "explained_variance", "steps_per_second"]) {
    expect(rows[3][column], column).toBeTypeOf("number");
  }
  expect(rows[3]["win_rate/level_3"]).toBe("");
});

test("a run of so many steps repeats exactly, on any number of workers, and another seed differs", () => {
  const policyOf = (flags) => read(train(`${SMALL} --steps 256 --level 2 ${flags}`).out, "policy.json");
  expect(policyOf("--workers 2")).toBe(read(first.out, "policy.json"));
  expect(policyOf("--workers 0 --seed 2")).not.toBe(read(first.out, "policy.json"));
});

test("a longer run goes on with its settings, its optimiser and its curriculum", () => {
  const out = copyOf(first.out);
  const before = readTraining(out);
  const training = { ...before, curriculum: { ...before.curriculum, level: 5 } };
  writeCheckpoint(out, { training, policy: readPolicy(out) });
  expect(train("--steps 384", out)).toMatchObject({ steps: 384, updates: 4, level: 5 });
  expect(readTraining(out).learner.actor.steps).toBe(before.learner.actor.steps + 2);
  expect(rowsOf(out).map(({ steps }) => steps)).toEqual([64, 128, 192, 256, 320, 384]);
  const { learner } = readTraining(out);
  expect(train("--workers 0", out).stderr).toContain("This run is over");
  expect(readTraining(out).learner).toEqual(learner);
});

// Windows kills a process whatever the signal.
const HAS_SIGINT = process.platform !== "win32";

test.each([...(HAS_SIGINT ? [["SIGINT", "", 130]] : []), ["SIGKILL", " --save-seconds 0.05", null]])(
  "a run keeps a second out of its folder, and resumes after %s",
  async (signal, flags, status) => {
    const out = newFolder();
    const child = spawn(process.execPath, commandLine("train", out, `${SMALL} --steps 100000000${flags}`));
    onTestFinished(() => void child.kill("SIGKILL"));
    const hasRows = () => existsSync(join(out, "progress.csv")) && read(out, "progress.csv").split("\n").length > 8;
    while (!hasRows() || (flags && readTraining(out).progress.steps === 0)) await setTimeout(20);
    expect(run(out, "--workers 0")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("Another run is writing to"),
    });
    child.kill(signal);
    expect((await once(child, "exit"))[0]).toBe(status);
    const { steps } = readTraining(out).progress;
    if (signal === "SIGINT") expect(steps).toBe(rowsOf(out).at(-1).steps);
    expect(train(`--steps ${steps + 128}`, out).stderr).toContain(`Resuming at step ${steps}`);
    expect(rowsOf(out).map((row) => row.steps)).toEqual(Array.from({ length: steps / 64 + 2 }, (_, i) => 64 * i + 64));
  },
);

test("a config file, as Windows saves it, gives the run that its flags give; flags override it", () => {
  const out = newFolder();
  const file = join(dirname(out), "run.yaml");
  const lines = ["Games: 4", "horizon: 16", "hidden: [8]", "max_minutes: 0.5", "steps: 256", "level: 9", "map: Small"];
  writeFileSync(file, `\ufeff${lines.join("\r\n")}\r\n`);
  train(`--config ${file} --level 2 --workers 0`, out);
  expect(read(out, "policy.json")).toBe(read(first.out, "policy.json"));
  writeFileSync(file, "env: Micro-v0\nlearning_rte: 0.1\n");
  expect(run(newFolder(), `--config ${file}`).stderr).toMatch(/run\.yaml:2: .*did you mean "learningRate"/);
});

test("a run starts from a checkpoint's networks, against that checkpoint named in a config file", () => {
  const frozen = copyOf(first.out);
  const file = join(dirname(frozen), "self-play.yaml");
  writeFileSync(file, "from: out\nopponent: out\ngames: 2\nhorizon: 4\nsteps: 8\n");
  const { out, level } = train(`--config ${file}`);
  expect(level).toBeUndefined();
  expect(readTraining(out).learner).toEqual(readTraining(frozen).learner);
  rmSync(frozen, { recursive: true });
  expect(train("--steps 24", out)).toMatchObject({ steps: 24 });
});

test("cloning a scripted agent wins fights that a new policy loses", () => {
  const rollout = newFolder();
  expect(run(rollout, "--env Micro-v0 --agent focus --games 200 --games-per-shard 50", "rollout").status).toBe(0);
  const wins = (flags) =>
    evaluate(`--agent ${train(`--env Micro-v0 --steps 1 --games 1${flags}`).out} --games 50`).wins;
  expect(wins("")).toBeLessThan(5);
  expect(wins(` --clone ${rollout} --clone-epochs 10`)).toBeGreaterThan(20);
  expect(run(newFolder(), `--clone ${rollout}`).stderr).toContain("is for other spaces");
  expect(run(newFolder(), `--env Micro-v0 --clone ${rollout} --step-loops 4`).stderr).toContain("steps of 8 loops");
});

test.each([
  ["--seed 2", /holds another run: seed is 1 there, and 2 here/],
  ["--race terran", /holds another run: race is 'protoss' there/],
  ["--gamma 2", /gamma: expected at most 1/],
])("resuming with %s is refused, and changes nothing", (flags, message) => {
  const before = readFileSync(trainingFile(first.out), "latin1");
  expect(run(first.out, flags)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(readFileSync(trainingFile(first.out), "latin1")).toBe(before);
});

test.each([
  ["--race terran", /is for other spaces: the shape of "vector"/],
  ["--hidden 16", /has hidden layers of 8/],
  ["--sees tme", /unknown field "tme"; did you mean "time"/],
  ["--players 2", /players/],
])("starting from a checkpoint with %s is refused", (flags, message) => {
  const result = run(newFolder(), `--games 1 --from ${first.out} ${flags}`);
  expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

test("starting from a policy alone is refused, with the reason", () => {
  const result = run(newFolder(), "--from checkpoints/protoss");
  expect(result).toMatchObject({ status: 1, stderr: expect.stringMatching(/A policy alone has no critic/) });
});

const V1 = "test/compatibility/samples/checkpoint";

test.each([
  ["training.json", (text) => text.slice(0, 1000), /training\.json cannot be read/],
  ["training.json", (text) => text.replace('"formatVersion":1', '"formatVersion":2'), /only version 1/],
  ["training.json", (text) => text.replace(/"weights":".{16}/, '"weights":"'), /damaged: weights has/],
  ["training.safetensors", (text) => text.slice(0, -4), /training\.safetensors is damaged: the file ends before/],
  ["training.safetensors", (text) => text.replace('Version\\":2', 'Version\\":3'), /only version 2/],
  ["training.safetensors", (text) => text.replace('"learner.returns":', '"learner.ignored":'), /returns: its tensor/],
  ["training.safetensors", (text) => `${text.slice(0, -4)}\xff\xff\xff\xff`, /returns: expected finite numbers/],
])("a damaged %s is refused, and kept", (name, damage, message) => {
  const file = join(copyOf(name.endsWith(".json") ? V1 : first.out), name);
  const damaged = damage(readFileSync(file, "latin1"));
  writeFileSync(file, damaged, "latin1");
  expect(run(dirname(file), "--steps 999")).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
  expect(readFileSync(file, "latin1")).toBe(damaged);
});

test("a run that cannot fit in memory is refused with its need, and leaves nothing in the way", () => {
  const out = newFolder();
  const { status, stderr } = run(out, "--games 4096 --horizon 4096 --observation spatial");
  expect(stderr).toMatch(/error: This run needs at least \d{4,}\.\d GiB of memory, and this machine has/);
  expect([status, readdirSync(out)]).toEqual([1, []]);
});

test("a run that stopped before its first saved step gives way to another command", () => {
  const out = copyOf(first.out);
  const stored = readTraining(out);
  const progress = { steps: 0, updates: 0, games: 0, seconds: 0 };
  writeCheckpoint(out, { training: { ...stored, progress }, policy: readPolicy(out) });
  train("--games 2 --horizon 4 --steps 16", out);
  expect(readTraining(out).plan.settings.hidden).toEqual([64, 64]);
  expect(rowsOf(out).map(({ steps }) => steps)).toEqual([8, 16]);
});

test("a folder with other files is left alone", () => {
  const folder = dirname(newFolder());
  writeFileSync(join(folder, "progress.csv"), "mine");
  expect(run(folder, "--steps 1").stderr).toContain("has files but no run to resume");
  expect(read(folder, "progress.csv")).toBe("mine");
});

test("--live streams a whole episode of the run, and --record saves others", async () => {
  const [out, games] = [newFolder(), newFolder()];
  const flags = `${SMALL} --steps 100000000 --live --record ${games} --record-every 3`;
  const child = spawn(process.execPath, commandLine("train", out, flags));
  onTestFinished(() => void child.kill("SIGKILL"));
  let said = "";
  child.stderr.on("data", (text) => (said += text));
  await expect.poll(() => said, { timeout: 30_000 }).toMatch(/Watch at \S+\n/);
  const stream = await fetch(`${/Watch at (\S+)/.exec(said)[1]}stream`);
  const { header, frames } = parseRecording(await stream.text(), "the stream");
  expect([header.env, frames.at(-1).end !== undefined]).toEqual(["Melee-v0", true]);
  child.kill("SIGINT");
  expect((await once(child, "exit"))[0]).toBe(HAS_SIGINT ? 130 : null);
  expect(spawnSync(process.execPath, ["dist/cli.js", "view", games, "--check"]).status).toBe(0);
});

const LEAGUE = `--env Melee-v1 ${SMALL} --league --league-steps 128`;
const standingsOf = (folder) => parse(read(folder, "league.csv"), { columns: true, cast: true });

test("a league grows, logs its ratings, and resumes with its checkpoints and results", () => {
  const { out } = train(`${LEAGUE} --level 3,8 --steps 256 --workers 2`);
  const before = readTraining(out).league;
  expect(before.checkpoints.map(({ name }) => name)).toEqual(["step 0", "step 128"]);
  expect(train("--steps 512", out).stderr).toContain("Resuming at step 256");
  const { checkpoints, results } = readTraining(out).league;
  expect(checkpoints[1].layers).toEqual(before.checkpoints[1].layers);
  expect(checkpoints[3].layers).not.toEqual(checkpoints[1].layers);
  expect(checkpoints[2].results).toEqual(before.results);
  const games = [...checkpoints, { results }].flatMap((each) => Object.values(each.results).map(({ games }) => games));
  expect(games.reduce((sum, each) => sum + each)).toBe(rowsOf(out).at(-1).games);
  const names = ["learner", "level 3", "level 8", "step 0", "step 128", "step 256", "step 384"];
  expect(
    standingsOf(out)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(names);
  expect(rowsOf(out).at(-1).rating).toBeCloseTo(standingsOf(out).find(({ name }) => name === "learner").rating, -0.1);
  expect(rowsOf(out).some((row) => row["win_rate/checkpoints"] !== "")).toBe(true);
});

test("a league of so many steps repeats exactly, on any number of workers", () => {
  const [inline, threaded] = [0, 2].map((workers) => train(`${LEAGUE} --steps 384 --workers ${workers}`).out);
  for (const name of ["policy.json", "league.csv"]) expect(read(threaded, name)).toBe(read(inline, name));
});

test.each([
  ["--env Micro-v1", /A league plays Melee, and this run is of Micro-v1/],
  ["--curriculum", /the option curriculum cannot apply/],
  ["--opponent checkpoints/ten-minutes", /the option opponent cannot apply/],
])("a league with %s is refused", (flags, message) => {
  expect(run(newFolder(), `--league ${flags}`)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

test("a league from a checkpoint has gentler defaults than one from nothing, and resumes with them", () => {
  const parent = train(`${LEAGUE} --steps 64`).out;
  const { out } = train(`${LEAGUE} --from ${parent} --entropy 0.02 --steps 64`);
  expect(train("--steps 128", out).stderr).toContain("Resuming at step 64");
  expect(readTraining(parent).plan.settings).toMatchObject({ learningRate: 0.0007, shapingStart: 1 });
  expect(readTraining(out).plan.settings).toMatchObject({ learningRate: 0.0004, shapingStart: 0.2, entropy: 0.02 });
});

test("the shaping's share runs from --shaping-start to --shaping-end", () => {
  const returnsOf = (flags) => readTraining(train(`${SMALL} --steps 256 ${flags}`).out).learner.returns;
  const [unshaped, none, falling, rising] = [
    "--no-shaping",
    "--shaping-start 0 --shaping-end 0",
    "--shaping-end 0",
    "--shaping-start 0",
  ].map(returnsOf);
  const [, meanReturn] = unshaped;
  expect(none[1]).toBeCloseTo(meanReturn, 6);
  for (const shaped of [falling, rising]) expect(shaped[1]).not.toBeCloseTo(meanReturn, 5);
});

test("--teach-until lets the teacher's weight fall, and at 0 the teacher has no say", () => {
  const [untaught, never, falling, steady] = ["0", "1 --teach-until 0", "1 --teach-until 0.9", "1"].map(
    (teach) => readTraining(train(`${SMALL} --steps 256 --teach ${teach}`).out).learner.actor.weights,
  );
  expect(never).toEqual(untaught);
  expect(falling).not.toEqual(untaught);
  expect(falling).not.toEqual(steady);
});
