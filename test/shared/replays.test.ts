import { basename } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { validatePaths } from "../../scripts/replays/validate.js";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { summarize, type Validation } from "../../src/validation/summary.js";
import { REPLAYS, table } from "./tables.js";

/** Ceilings just above the figures in docs/validation.md: median, 90th percentile and signed median, in percent. */
const CEILINGS = { 4000: [3.0, 5.3, 2.9], 6720: [2.1, 4.3, 1.8], 10720: [1.9, 3.9, 0.9] };

describe.each(RULE_SET_NAMES)("the professional games under %s rules", (rules) => {
  let result: Validation;
  beforeAll(() => {
    result = validatePaths([`${REPLAYS}/pro`], rules);
  }, 300_000);

  it("have the reference's event counts and checkpoints", () => {
    const ours = result.replays.flatMap(({ file, loops, trackerEvents, players }) =>
      players.flatMap(({ id, race, checkpoints }) =>
        checkpoints.map(({ loop }) => [basename(file), loops, trackerEvents, id, race, loop].join()),
      ),
    );
    const columns = ["file", "game_loops", "tracker_events", "player", "race", "loop"];
    expect(result.skipped).toEqual([]);
    expect(ours.sort()).toEqual(
      table("pro.tsv")
        .map((row) => columns.map((key) => row[key]).join())
        .sort(),
    );
  });

  it("diverge no more in income than they have", () => {
    for (const { loop, total } of result.summary.gathered) {
      const [median, p90, signed] = CEILINGS[loop];
      expect.soft(total.median, `median at ${loop}`).toBeLessThanOrEqual(median);
      expect.soft(total.p90, `90th percentile at ${loop}`).toBeLessThanOrEqual(p90);
      expect.soft(Math.abs(total.signed), `signed median at ${loop}`).toBeLessThanOrEqual(signed);
    }
  });

  it("diverge no more in timing than they have", () => {
    const { lag, finishes } = result.summary;
    expect.soft(lag.median).toBeLessThanOrEqual(0.5);
    expect.soft(lag.p90).toBeLessThanOrEqual(7);
    expect.soft(lag.missed / lag.count).toBeLessThan(0.002);
    expect.soft(finishes.withinOneSecond / (finishes.count + finishes.missed)).toBeGreaterThan(0.985);
  });
});

describe("the games of the other five matchups", () => {
  let result: Validation;
  beforeAll(() => {
    result = validatePaths([`${REPLAYS}/all-races`], "ladder");
  }, 300_000);

  function summaryOf(race: string, onlyHeldOut = false) {
    const games = result.replays
      .toSorted((a, b) => (a.file < b.file ? -1 : 1))
      .filter((_, i) => !onlyHeldOut || i % 3 === 2);
    return summarize(games.map((game) => ({ ...game, players: game.players.filter((each) => each.race === race) })));
  }

  it("are all measured, on both sides", () => {
    expect(result.skipped).toEqual([]);
    expect(result.replays.flatMap(({ players }) => players)).toHaveLength(200);
  });

  it.each(["protoss", "terran", "zerg"])("have %s within 2 percent at 8 minutes", (race) => {
    expect.soft(summaryOf(race).gathered[2].total.median).toBeLessThanOrEqual(2);
    // A race has as few as 14 held-out samples, whose median moves with any change to walking.
    expect.soft(summaryOf(race, true).gathered[2].total.median).toBeLessThanOrEqual(2.2);
  });

  it("diverge no more in a Zerg's timing than they have", () => {
    const { lag, finishes } = summaryOf("zerg");
    expect.soft(lag.median).toBeLessThanOrEqual(1);
    expect.soft(lag.p90).toBeLessThanOrEqual(8.5);
    expect.soft(lag.missed / lag.count).toBeLessThan(0.002);
    expect.soft(finishes.withinOneSecond / (finishes.count + finishes.missed)).toBeGreaterThan(0.995);
  });
});

describe("the awkward replays", () => {
  const { replays, skipped } = validatePaths([`${REPLAYS}/other`], "ladder");
  const named = <T extends { file: string }>(list: readonly T[], file: string) =>
    list.find((each) => basename(each.file) === file);

  it.each(table("other.tsv"))("$file is $expected", ({ file, version, matchup, game_loops, expected }) => {
    if (expected.startsWith("skipped: ")) {
      expect(named(skipped, file)?.reason).toMatch(new RegExp(expected.replace("skipped: ", "").replace(", or ", "|")));
      return;
    }
    const replay = named(replays, file);
    const reached = [4000, 6720, 10720].filter((loop) => loop <= Number(game_loops));
    expect(replay).toMatchObject({ version, loops: Number(game_loops) });
    expect(replay.players.map(({ race }) => race[0].toUpperCase()).sort()).toEqual(matchup.match(/[PTZ]/g).sort());
    for (const { checkpoints } of replay.players) expect(checkpoints.map(({ loop }) => loop)).toEqual(reached);
    expect(/patch differs/.test(replay.notes.join())).toBe(expected.includes("patch differs"));
  });

  it("plays a start with eight workers as one", () => {
    const { total } = summarize([named(replays, "eight-worker-start.SC2Replay")]).gathered[1];
    expect(total.p90).toBeLessThan(7);
  });
});
