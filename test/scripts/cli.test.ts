import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { BASELINES } from "../../agents/baselines.js";
import { evaluate } from "../../agents/evaluate.js";
import { make } from "../../envs/index.js";
import { PHASES } from "../../src/game/index.js";

const CLI = "dist/cli.js";

function run(commandLine: string) {
  return spawnSync(process.execPath, [CLI, ...commandLine.split(" ")], { encoding: "utf8" });
}

test("eval passes its flags on, and keeps progress off standard output", () => {
  const { stdout, stderr } = run(
    "eval --env Melee-v0 --agent random --level 2 --step-loops 32 --games 3 --seed 5 --json",
  );
  const expected = evaluate(make("Melee-v0", { level: 2, stepLoops: 32 }), BASELINES.random, 3, 5n);
  expect(JSON.parse(stdout)).toMatchObject(expected);
  expect(stderr).toContain("3/3 games");
});

test("eval counts several levels and builds in one run", () => {
  const command = "eval --agent idle --level 9,2-3 --build rush,mech --games 6 --max-minutes 0.1";
  const result = JSON.parse(run(`${command} --json`).stdout);
  const builds = [{ build: "mech" }, { build: "rush" }];
  expect(result).toMatchObject({
    ...{ games: 18, wins: 0, losses: 0, draws: 18 },
    levels: [2, 3, 9].map((level) => ({ level, games: 6, draws: 6, builds })),
  });
  expect(run(command).stdout).toMatch(/^ +9 +all +6 +0 +0 +6 +0\.0% +0\.0% to 39\.0%$/m);
});

test("eval loads a module before it checks the names that the module adds", () => {
  const { stdout } = run("eval --module docs/examples/raid.ts --scenario raid --actions raid --games 2 --json");
  expect(JSON.parse(stdout)).toMatchObject({ wins: 2, meanLoops: expect.any(Number) });
});

test.each([
  ["eval --level 3-11", /--level.*levels from 1 to 10/],
  ["eval --build rush,tank", /build\[1\]: unknown value "tank"; did you mean "tanks"/],
  ["eval --step-loops 0", /step-loops: expected at least 1, found 0/],
  ["eval --step-lops 8", /Did you mean --step-loops/],
  ["eval --rules clasic", /rules: unknown value "clasic"; did you mean "classic"/],
  ["eval --map missing.yaml", /"small" or "ladder" or a file's path, and "missing.yaml" cannot be read/],
  ["eval --env Melee", /did you mean "Melee-v0"/],
  ["eval --games 0", /--games.*whole number from 1/],
  ["eval --seed 1.5", /--seed.*whole number from 0/],
  ["serve --address 5555", /has the form tcp:.*not "5555"/],
  ["bench --all --games 3", /--all.*cannot be used with.*--games/],
  ["bench --all sped", /No figure's name has "sped". They are:\nStart-up/],
  ["bench --workers 1.5", /--workers.*whole number from 0 to 256/],
  ["bench --python no-such-python", /"no-such-python" could not run pylon_gym/],
])("%s fails with a plain message", (commandLine, message) => {
  const { status, stdout, stderr } = run(commandLine);
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("bench reports the tick, every phase and both step rates", () => {
  const { microseconds, inProcess, fromPython } = JSON.parse(
    run("bench --seconds 0.05 --games 2 --workers 1 --json").stdout,
  );
  expect(microseconds.phases).toMatchObject(PHASES.map(({ name }) => ({ name })));
  for (const { mean, p95, max } of [microseconds.tick, ...microseconds.phases]) {
    expect(mean).toBeGreaterThan(0);
    expect(max).toBeGreaterThanOrEqual(Math.max(mean, p95));
  }
  expect(inProcess.stepsPerSecond).toBeGreaterThan(0);
  expect(fromPython.stepsPerSecond).toBeGreaterThan(0);
});

test("bench times the ticks of a micro fight too", () => {
  const { microseconds } = JSON.parse(run("bench --env Micro-v0 --seconds 0.05 --games 1 --no-python --json").stdout);
  expect(microseconds.tick.mean).toBeGreaterThan(0);
});

test("bench --all sets each chosen figure against its target", () => {
  const { figures } = JSON.parse(run("bench --all start-UP --json").stdout);
  expect(figures).toMatchObject([{ unit: "s", bound: "at most", target: 1, met: figures[0].value <= 1 }]);
  expect(figures[0].value).toBeGreaterThan(0);
});

test("serve announces its port, and can stop with its standard input", async () => {
  const server = spawn(process.execPath, [CLI, "serve", "--address", "tcp://127.0.0.1:*", "--exit-with-stdin"]);
  onTestFinished(() => void server.kill());
  expect(String(await once(server.stdout, "data"))).toMatch(/^Listening on tcp:\/\/127\.0\.0\.1:\d+/);
  server.stdin.end();
  expect(await once(server, "exit")).toEqual([0, null]);
});
