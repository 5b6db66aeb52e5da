import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseXml, type XmlElement } from "@rgrove/parse-xml";
import { expect, onTestFinished, test } from "vitest";
import { tournamentOf } from "../../agents/tournament/entrants.js";
import { pictureOf } from "../../agents/tournament/picture.js";
import { Referee } from "../../agents/tournament/referee.js";
import { standingsOf } from "../../agents/tournament/standings.js";
import { newFolder, randomPolicy, writeCheckpoint } from "../envs/policy/random-policy.js";

const SHIPPED = "checkpoints/ten-minutes";
const run = (...words: string[]) =>
  spawnSync(process.execPath, ["dist/cli.js", "tournament", ...words], { encoding: "utf8" });

function textsOf(svg: string): string[] {
  const within = (element: XmlElement): string[] =>
    element.name === "text"
      ? [element.text]
      : element.children.flatMap((child) => ("children" in child ? within(child) : []));
  return within(parseXml(svg).root as XmlElement);
}

test("the manual's tournament ranks a checkpoint, baselines and levels, with any number of workers", () => {
  const [, line] = /npx pylon-gym tournament (.*)/.exec(readFileSync("docs/commands.md", "utf8")) ?? [];
  const picture = join(newFolder(), "table.svg");
  const words = [...line.trim().split(" "), "--games", "2", "--picture", picture];
  const { stdout, stderr } = run(...words, "--json", "--workers", "2");
  const { games, standings } = JSON.parse(stdout);
  const names = standings.map(({ name }) => name);
  expect([games, names.length, names.at(-1)]).toEqual([20, 5, "random"]);
  expect(names.indexOf(SHIPPED)).toBeLessThan(names.indexOf("level2"));
  expect(stderr).toContain("20/20 games");
  for (const { name, rating, interval, against } of standings) {
    expect(interval[0] < rating && rating < interval[1]).toBe(true);
    for (const { name: other, games, wins, losses } of against) {
      const mirrored = standings[names.indexOf(other)].against.find((each) => each.name === name);
      expect([games, mirrored.wins, mirrored.losses]).toEqual([2, losses, wins]);
    }
  }
  expect(textsOf(readFileSync(picture, "utf8"))).toEqual(
    expect.arrayContaining(names.map((name, i) => `${i + 1}. ${name}`)),
  );
  const [{ name, rating, interval, wins }] = standings;
  expect(run(...words, "--workers", "1").stdout).toMatch(
    new RegExp(`1 +${name} +${rating} +${interval.join(" to ")} +${wins} `),
  );
});

test("each entrant has its race and wins from either seat, and the time limit is a draw", () => {
  const outcomes = (maxMinutes: number) => {
    const checkpoint = writeCheckpoint(randomPolicy("Melee-v1", { race: ["terran", "zerg"] }));
    const referee = new Referee(tournamentOf(["level6@zerg", "idle@terran", checkpoint], undefined, { maxMinutes }));
    return (
      [
        [0, 1],
        [1, 0],
        [2, 0],
      ] as const
    ).map((seats) => referee.play({ seats, seed: "1" }).outcome);
  };
  expect(outcomes(30)).toEqual(["win", "loss", "loss"]);
  expect(outcomes(1)).toEqual(["draw", "draw", "draw"]);
  expect(tournamentOf(["expert", "level1", "idle@terran"], undefined, {}).entrants).toMatchObject(
    ["protoss", "terran", "terran"].map((race) => ({ race })),
  );
});

test("the checkpoints' options are the defaults, where they agree", () => {
  const ladder = writeCheckpoint(randomPolicy("Melee-v0", { rules: "ladder" }));
  expect(tournamentOf([ladder, "idle"], undefined, {}).options.rules).toBe("ladder");
  expect(() => tournamentOf([ladder, SHIPPED], undefined, {})).toThrow("different values of rules, so give --rules");
  expect(tournamentOf([ladder, SHIPPED], undefined, { rules: "classic" }).options.rules).toBe("classic");
});

test("names stay text in the picture", () => {
  const names = ['<script>alert("x")</script>', "a & b's $&", "bell\u0007 模型"];
  const standings = standingsOf(names, [{ first: 0, second: 1, wins: 3, losses: 1, draws: 0 }]);
  expect(textsOf(pictureOf("<b>", standings))).toEqual(
    expect.arrayContaining(["<b>", `1. ${names[0]}`, "2. bell\uFFFD 模型", `3. ${names[1]}`, "75", "25"]),
  );
});

test.each([
  [["expert"], undefined, "at least two agents"],
  [["expert", "expert"], undefined, "expert is named twice"],
  [["expert", "levl3"], undefined, /unknown agent "levl3".*level3/i],
  [["expert", "kite"], undefined, /unknown agent "kite"/i],
  [["expert", "level11"], undefined, "the levels are 1 to 10"],
  [["expert", "level1@zerg"], undefined, "level1@zerg: the race in Melee-v0"],
  [["expert", "runs/none"], undefined, "runs/none cannot be read"],
  [["expert", "idle"], "Micro-v1", "not in Micro-v1"],
  [["expert", SHIPPED], "Melee-v1", "is for Melee-v0, not Melee-v1"],
])("%j in %s is refused", (names, env, message) => {
  expect(() => tournamentOf(names, env, {})).toThrow(message);
});

test.each([
  ["--games 3", "must be even"],
  ["--picture table.png", "must end in .svg"],
  ["--picture no/such/table.svg", "Cannot write no/such/table.svg"],
  ["--max-minutes 0", "max-minutes"],
])("%s is refused before any game", (flags, message) => {
  const { status, stderr } = run("idle", "level1", ...flags.split(" "));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*\n$/)]);
  expect(stderr).toContain(message);
});

test.skipIf(process.platform === "win32")("an interrupted tournament gives its results so far", async () => {
  const child = spawn(
    process.execPath,
    "dist/cli.js tournament idle level5 --games 100000 --workers 1 --json".split(" "),
  );
  onTestFinished(() => void child.kill());
  const chunks: Buffer[] = [];
  child.stdout.on("data", (chunk) => chunks.push(chunk));
  child.stderr.on("data", (chunk) => !child.killed && /[1-9]\d*\/100000/.test(String(chunk)) && child.kill("SIGINT"));
  expect(await once(child, "close")).toEqual([130, null]);
  expect(JSON.parse(String(Buffer.concat(chunks))).standings[0]).toMatchObject({ name: "level5", losses: 0 });
});
