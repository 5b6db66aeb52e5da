import { expect, it } from "vitest";
import { RULE_SETS } from "../../src/catalog/rules.js";
import { compare, type Timing } from "../../src/validation/compare.js";
import { readReplay } from "../../src/validation/replay/replay.js";
import { Script } from "./encoder.js";

function play(write: (script: Script) => void) {
  const script = new Script([
    ["Hatchery", "Drone"],
    ["Nexus", "Probe"],
  ]);
  script.born(0, 1, "Overlord", 30, 27);
  for (const owner of [1, 2]) script.stats(4000, owner, 3050, 0);
  write(script);
  return compare(readReplay(script.parts()), RULE_SETS.ladder).players[0];
}

const late = (timings: readonly Timing[]) =>
  timings.filter(({ real, emulated }) => emulated === null || Math.abs(emulated - real) > 2).map(({ name }) => name);

/** As a replay has it: the larva dies with no killer as its units appear. */
function hatch(s: Script, loop: number, ...names: string[]): number[] {
  const larva = s.born(0, 1, "Larva", 30, 27, s.halls[1]);
  s.die(loop, larva, null, 30, 27);
  return names.map((name) => s.born(loop, 1, name, 30, 27, larva, "LarvaTrain"));
}

/** The Drone dies, with no killer, only when its building is finished. */
function pool(s: Script): void {
  s.rise(500, 1540, 1, "SpawningPool", 36, 30);
  s.die(1540, s.workers[1][0], null, 36, 30);
}

it("hatches a pair of Zerglings as one order, and morphs one of them", () => {
  const { race, finishes } = play((s) => {
    pool(s);
    s.rise(1600, 2560, 1, "BanelingNest", 36, 34);
    const [, second] = hatch(s, 2000, "Zergling", "Zergling");
    s.change(2600, second, "BanelingCocoon");
    s.change(2920, second, "Zergling");
    s.die(2920, second, null, 30, 27);
    s.born(2920, 1, "Baneling", 30, 27, second, "MorphZerglingToBaneling");
  });
  expect(race).toBe("zerg");
  expect(finishes.map(({ name }) => name)).toEqual(["SpawningPool", "BanelingNest", "Zergling", "Baneling"]);
  expect(late(finishes)).toEqual([]);
});

it("loses one Drone to a building, and not a second when the replay reports its death", () => {
  const unreported = play((s) => s.rise(500, 1540, 1, "SpawningPool", 36, 30));
  expect(play(pool).checkpoints[0].emulated).toEqual(unreported.checkpoints[0].emulated);
  expect(unreported.checkpoints[0].emulated.minerals).toBeLessThan(play(() => {}).checkpoints[0].emulated.minerals);
});

it("gives research to the Hatchery that trains no Queen", () => {
  const { finishes } = play((s) => {
    pool(s);
    const natural = s.rise(600, 2200, 1, "Hatchery", 30, 60);
    s.born(3100, 1, "Queen", 30, 57, natural);
    s.upgrade(3300, 1, "overlordspeed");
  });
  expect([finishes.length, late(finishes)]).toEqual([4, []]);
});

it("has larvae for six orders at once only after an inject", () => {
  const lateStarts = (larvaGap: number) =>
    late(
      play((s) => {
        pool(s);
        s.born(2400, 1, "Queen", 30, 27, s.halls[1]);
        for (const i of [0, 1, 2]) s.born(3100 + larvaGap * i, 1, "Larva", 30, 27, s.halls[1]);
        for (let i = 0; i < 6; i++) hatch(s, 3600, "Overlord");
      }).starts.filter(({ name }) => name === "Overlord"),
    );
  expect(lateStarts(4)).toEqual([]);
  expect(lateStarts(240)).toHaveLength(3);
});

it("builds where the replay shows that there was creep", () => {
  const { finishes } = play((s) => {
    pool(s);
    s.rise(3000, 3480, 1, "SporeCrawler", 57, 30);
  });
  expect([finishes.length, late(finishes)]).toEqual([2, []]);
});
