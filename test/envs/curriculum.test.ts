import { describe, expect, test } from "vitest";
import { Curriculum, curriculumSchema, startingState } from "../../envs/core/curriculum.js";
import { make, makeVec, type VectorEnv } from "../../envs/index.js";

function curriculumOf(settings: object): Curriculum {
  return new Curriculum(startingState(curriculumSchema.parse({ mix: 0, ...settings }), 1) ?? expect.unreachable());
}

/** The level after each result, written as digits. */
function levelsAfter(results: string, curriculum: Curriculum): string {
  const play = (result: string) => {
    curriculum.chooseLevel(0, "seed");
    curriculum.record(0, result === "W");
    return curriculum.save().level;
  };
  return [...results].map(play).join("");
}

describe("the rules", () => {
  const RULES = { window: 4, promoteAt: 0.75, demoteAt: 0.5, level: 3 };

  test.each([
    ["waits for a full window, and starts a new one at each level", "WWWWWWWW", "33344445", {}],
    ["slides its window", "LLWWW", "33334", {}],
    ["demotes below its rate, and not at it", "WWLLL", "33332", {}],
    ["stops at maxLevel", "WWWWW", "33333", { maxLevel: 3 }],
    ["stops at minLevel", "LLLLL", "33333", { minLevel: 3 }],
  ])("it %s", (_, results, levels, extra) => {
    expect(levelsAfter(results, curriculumOf({ ...RULES, ...extra }))).toBe(levels);
  });

  test("it resumes from JSON in the middle of a window", () => {
    const first = curriculumOf(RULES);
    levelsAfter("WWWWWW", first);
    expect(levelsAfter("LW", curriculumOf(JSON.parse(JSON.stringify(first.save()))))).toBe("45");
  });

  test("it mixes in each earlier level evenly, and those games do not count", () => {
    const curriculum = curriculumOf({ level: 5, minLevel: 2, mix: 0.3, window: 1 });
    const levels = Array.from({ length: 3000 }, (_, game) => curriculum.chooseLevel(game, String(game)));
    const shares = [1, 2, 3, 4, 5, 6].map((level) => levels.filter((each) => each === level).length / 3000);
    expect(shares.map((share) => share.toFixed(1))).toEqual(["0.0", "0.1", "0.1", "0.1", "0.7", "0.0"]);
    for (const [game, level] of levels.entries()) if (level === 5) curriculum.abandon(game);
    for (const game of levels.keys()) curriculum.record(game, true);
    expect(curriculum.save()).toMatchObject({ level: 5, recent: [] });
  });

  test("under mixByLosses it mixes in the levels that are lost, also after it resumes", () => {
    const first = curriculumOf({ level: 5, minLevel: 2, maxLevel: 5, mix: 0.6, mixByLosses: true });
    for (let episode = 0; episode < 3000; episode++) first.record(0, first.chooseLevel(0, String(episode)) !== 3);
    const resumed = curriculumOf(JSON.parse(JSON.stringify(first.save())));
    const levels = Array.from({ length: 3000 }, (_, game) => resumed.chooseLevel(game, `later ${game}`));
    const shares = [1, 2, 3, 4, 5].map((level) => levels.filter((each) => each === level).length / 3000);
    const wanted = [0, (0.6 * 0.05) / 1.15, (0.6 * 1.05) / 1.15, (0.6 * 0.05) / 1.15, 0.4];
    expect(shares).toEqual(wanted.map((share) => expect.closeTo(share, 1.4)));
  });

  test("an abandoned episode moves no win rate, and one that a copy finishes does", () => {
    const first = curriculumOf({ mixByLosses: true });
    for (const game of [0, 1]) first.chooseLevel(game, "seed");
    first.abandon(0);
    const copy = new Curriculum(first.save(), JSON.parse(JSON.stringify(first.progress())));
    copy.record(0, false);
    copy.record(1, true);
    expect(copy.save().winRates.slice(0, 2)).toEqual([0.5 + 0.5 / 30, 0.5]);
  });

  test("results count in the order that episodes started, and not after the level has moved", () => {
    const curriculum = curriculumOf({ window: 2, promoteAt: 1 });
    for (const game of [0, 1, 2, 3]) curriculum.chooseLevel(game, "seed");
    for (const game of [1, 2]) curriculum.record(game, true);
    expect(curriculum.save()).toMatchObject({ level: 1, recent: [] });
    curriculum.record(0, false);
    curriculum.record(3, true);
    expect(curriculum.save()).toMatchObject({ level: 2, recent: [] });
  });
});

describe.each(["nextStep", "sameStep"] as const)("in a %s batch", (autoreset) => {
  /** Every game is cut off after two steps, and so is not won. */
  const SHORT = { autoreset, maxMinutes: 0.02 };
  const run = (envs: VectorEnv, steps: number) =>
    Array.from({ length: steps }, () => envs.step(new Int32Array(envs.games)).infos.map(({ level }) => level));

  test("the games share one curriculum, and a seed repeats the run", () => {
    const [first, second] = [0, 1].map(() => {
      const envs = makeVec("Melee-v0", 4, { ...SHORT, level: 4, curriculum: { window: 4, minLevel: 2 } });
      envs.reset({ seed: 1 });
      return { levels: run(envs, 18), state: envs.curriculumState() };
    });
    expect(second).toEqual(first);
    expect(first.levels[0]).toContain(4);
    expect(first.levels.at(-1)).toEqual([2, 2, 2, 2]);
  });

  test("a game with a level of its own stays out, as does an episode that is reset early", () => {
    const envs = makeVec("Melee-v0", 3, { ...SHORT, curriculum: { level: 2, mix: 0 } });
    envs.configure({ level: 9 }, [0]);
    envs.reset({ seed: 1 });
    envs.reset({ seed: 1 });
    expect(run(envs, 2)[1]).toEqual([9, 2, 2]);
    expect(envs.curriculumState().recent).toEqual([0, 0]);
  });
});

test("a win promotes, and the saved state resumes in another environment", () => {
  const env = make("Melee-v0", { curriculum: { window: 1, mix: 0 } });
  expect(env.reset({ seed: 1 }).info.level).toBe(1);
  while (!env.step(env.expertAction()).terminated);
  const curriculum = JSON.parse(JSON.stringify(env.curriculumState()));
  expect(curriculum).toMatchObject({ version: 1, level: 2, window: 1 });
  expect(make("Melee-v0", { curriculum, level: 7 }).reset().info.level).toBe(2);
});

test.each([
  [{ version: 2 }, "only version 1"],
  [{ promoteAt: 0.2, demoteAt: 0.2 }, "demoteAt: expected less than promoteAt"],
  [{ level: 5, maxLevel: 4 }, "level: expected 1 to 4, found 5"],
  [{ minLevel: 5, maxLevel: 4 }, "minLevel: expected at most maxLevel"],
  [{ mix: 1 }, "no game would count"],
  [{ windw: 3 }, 'did you mean "window"'],
])("the curriculum %j is refused", (curriculum, message) => {
  expect(() => make("Melee-v0", { curriculum })).toThrow(message);
});

test("without one, there is no state to save", () => {
  expect(() => make("Melee-v0").curriculumState()).toThrow("There is no curriculum");
});
