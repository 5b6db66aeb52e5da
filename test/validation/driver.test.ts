import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { macroActions } from "../../src/bots/commander/actions.js";
import { PRODUCTS } from "../../src/catalog/products.js";
import { V0_RACES } from "../../src/catalog/roster-v0.js";
import { V0_ROSTER, WHOLE_ROSTER } from "../../src/catalog/rosters.js";
import { RULE_SETS } from "../../src/catalog/rules.js";
import { InputError } from "../../src/core/errors.js";
import { compare } from "../../src/validation/compare.js";
import { ASSUMPTIONS } from "../../src/validation/driver/assumptions.js";
import { readReplay } from "../../src/validation/replay/replay.js";
import { quantile, summarize, total } from "../../src/validation/summary.js";
import { Script } from "./encoder.js";

function play(write: (script: Script) => void, rules = RULE_SETS.ladder, script = new Script()) {
  for (const owner of [1, 2]) script.stats(4000, owner, 3050, 0);
  write(script);
  return compare(readReplay(script.parts()), rules);
}

const gathered = (player: number, write: (script: Script) => void) =>
  play(write).players[player - 1].checkpoints[0].emulated;
const lateness = (timings) =>
  timings.map(({ name, real, emulated }) => [name, emulated === null ? null : emulated - real]);

function barracks(s: Script): number {
  s.rise(300, 780, 2, "SupplyDepot", 106, 36);
  return s.rise(900, 1940, 2, "Barracks", 108, 30);
}

describe.each(Object.values(RULE_SETS))("under $name rules", (rules) => {
  it("finishes buildings, units and research when the replay does, outside v0's roster too", () => {
    const { players } = play((s) => {
      s.loops = 7000;
      s.rise(300, 700, 1, "Pylon", 38, 30);
      const gateway = s.rise(800, 1840, 1, "Gateway", 41, 30);
      s.rise(1900, 2700, 1, "CyberneticsCore", 38, 33);
      const stargate = s.rise(2800, 3760, 1, "Stargate", 38, 26);
      s.born(4600, 1, "Oracle", 38, 26, stargate);
      s.upgrade(5000, 1, "WarpGateResearch");
      s.change(5170, gateway, "WarpGate");
      s.rise(5300, 5381, 1, "Stalker", 35, 31);
      s.born(2700, 2, "Reaper", 108, 28, barracks(s));
    }, rules);
    expect(players.map(({ finishes }) => finishes.length)).toEqual([8, 3]);
    for (const { finishes } of players) expect(lateness(finishes).filter(([, late]) => late !== 0)).toEqual([]);
  });

  it("casts the Chrono Boost that a quick unit implies, which a Terran cannot", () => {
    const { players } = play((s) => {
      for (const loop of [300, 481, 662]) {
        s.born(loop, 1, "Probe", 27, 30, s.halls[1]);
        s.born(loop, 2, "SCV", 97, 30, s.halls[2]);
      }
    }, rules);
    for (const [, late] of lateness(players[0].finishes)) expect(Math.abs(late)).toBeLessThanOrEqual(2);
    expect(lateness(players[1].finishes).map(([, late]) => late)).toEqual([0, 90, 180]);
  });
});

describe("a type outside v0's roster", () => {
  it("occupies its producer", () => {
    const { players } = play((s) => {
      const producer = barracks(s);
      s.born(2700, 2, "Reaper", 108, 28, producer);
      s.born(2800, 2, "Marine", 108, 28, producer);
    });
    expect(lateness(players[1].finishes).at(-1)).toEqual(["Marine", 299]);
  });

  it("costs its gas, which only the run on credit lends", () => {
    const { players } = play((s) => s.born(2700, 2, "Reaper", 108, 28, barracks(s)));
    expect(lateness(players[1].starts).at(-1)).toEqual(["Reaper", null]);
    expect(players[1].checkpoints[0].emulated.gas).toBe(0);
  });

  it("cannot be ordered in a normal game", () => {
    const bought = V0_RACES.flatMap((race) => macroActions("v0", race).flatMap(({ products }) => products));
    const others = WHOLE_ROSTER.products.filter((product) => !V0_ROSTER.products.includes(product));
    expect(others.map(({ name }) => name)).toEqual(expect.arrayContaining(["DarkTemplar", "DrillClaws"]));
    expect(others.filter((product) => bought.includes(product))).toEqual([]);
  });
});

describe("the driver", () => {
  it("gives the same income whatever the statistics say", () => {
    const rich = new Script();
    rich.stats(4000, 1, 99_999, 9999);
    const [sample] = play(() => {}, RULE_SETS.ladder, rich).players[0].checkpoints;
    expect(sample.real.gas).toBe(9999);
    expect(sample.emulated).toEqual(gathered(1, () => {}));
  });

  it("starts an order late by the time that it takes to earn its price", () => {
    const { starts } = play((s) => s.rise(300, 1900, 1, "Nexus", 30, 60)).players[0];
    // 350 more minerals at about half a mineral a loop.
    expect(starts[0].emulated).toBeGreaterThan(700);
    expect(starts[0].emulated).toBeLessThan(1000);
  });

  it("loses the income of workers that die, and of those seen far from home", () => {
    const whole = total(gathered(1, () => {}));
    const half = (write: (s: Script, worker: number) => void) =>
      total(gathered(1, (s) => s.workers[1].slice(6).map((worker) => write(s, worker)))) / whole;
    expect(half((s, worker) => s.die(2000, worker, 2, 26, 30))).toBeCloseTo(0.73, 1);
    expect(half((s, worker) => s.sight(2400, worker, 100, 30))).toBeLessThan(0.9);
  });

  it("mines gas only as far as the orders need it", () => {
    const withReapers = (count: number) =>
      gathered(2, (s) => {
        s.rise(100, 580, 2, "Refinery", 100, 23);
        const producer = barracks(s);
        for (let i = 0; i < count; i++) s.rise(2000 + 400 * i, undefined, 2, "Factory", 112, 20 + 4 * i);
        s.born(2700, 2, "Reaper", 108, 28, producer);
      }).gas;
    expect(withReapers(5)).toBeGreaterThan(380);
    expect(withReapers(0)).toBeLessThan(350);
  });

  it("gains about 225 minerals from a MULE", () => {
    const withMules = (count: number) =>
      gathered(2, (s) => {
        barracks(s);
        s.change(2502, s.halls[2], "OrbitalCommand");
        if (count) s.born(2503, 2, "MULE", 95, 30, s.halls[2], "CalldownMULE");
      }).minerals;
    expect(withMules(1) - withMules(0)).toBe(225);
  });

  it("gives a Reactor to the building that lands beside it", () => {
    const { players } = play((s) => {
      s.loops = 5000;
      const first = barracks(s);
      const factory = s.rise(2000, 2960, 2, "Factory", 108, 24);
      const reactor = s.rise(2100, 2900, 2, "BarracksReactor", 111, 30);
      s.change(3000, first, "BarracksFlying");
      s.change(3001, reactor, "Reactor");
      s.change(3000, factory, "FactoryFlying");
      s.change(3200, factory, "Factory");
      s.change(3201, reactor, "FactoryReactor");
      for (const _ of [1, 2]) s.born(3800, 2, "Hellion", 108, 28, factory);
    });
    expect(lateness(players[1].finishes).slice(-2).flat()).toEqual(["Hellion", 0, "Hellion", 0]);
  });

  it("mines nothing while the only hall is in the air", () => {
    expect(gathered(2, (s) => s.change(160, s.halls[2], "CommandCenterFlying")).minerals).toBeLessThan(60);
  });

  it("has as many constants as the manual says", () => {
    expect(readFileSync("docs/validation.md", "utf8")).toContain(`have ${Object.keys(ASSUMPTIONS).length} constants`);
  });

  it("notes another patch", () => {
    const script = new Script();
    script.version = [5, 0, 13, 92440];
    expect(play(() => {}, RULE_SETS.ladder, script).notes.join()).toMatch(/patch differs/);
  });

  it.each([
    ["Nexus", "Probe"],
    ["Hatchery", "Drone"],
  ])("plays or refuses any history that starts from a %s, however impossible", (...start) => {
    const names = fc.constantFrom(...PRODUCTS.map(({ name }) => name), "Reactor", "CommandCenterFlying", "Unknown");
    const place = fc.oneof(fc.integer({ min: 20, max: 110 }), fc.integer({ min: -50, max: 400 }));
    const event = fc.tuple(fc.nat(5), fc.nat(1200), fc.integer({ min: 1, max: 2 }), names, place, place, fc.nat(90));
    const survives = (events) => {
      try {
        const { players } = play(
          (s) => {
            s.loops = 1200;
            for (const [kind, loop, owner, name, x, y, unit] of events) {
              if (kind === 0) s.born(loop, owner, name, x, y, unit);
              if (kind === 1) s.rise(loop, loop + x + 50, owner, name, x, y);
              if (kind === 2) s.die(loop, unit, owner, x, y);
              if (kind === 3) s.change(loop, unit, name);
              if (kind === 4) s.sight(loop, unit, x, y);
              if (kind === 5) s.upgrade(loop, owner, name);
            }
          },
          RULE_SETS.ladder,
          new Script([start, ["CommandCenter", "SCV"]]),
        );
        expect(players).toHaveLength(2);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    };
    fc.assert(fc.property(fc.array(event, { minLength: 40, maxLength: 80 }), survives), { seed: 1, numRuns: 40 });
  });
});

it("summarizes by median, 90th percentile and signed median", () => {
  const sample = (minerals: number) => ({
    loop: 4000,
    real: { minerals: 90, gas: 10 },
    emulated: { minerals, gas: 10 },
  });
  const starts = [
    { real: 0, emulated: 224 },
    { real: 0, emulated: null },
  ];
  const players = [80, 89, 92].map((minerals) => ({ checkpoints: [sample(minerals)], starts, finishes: [] }));
  const { gathered, lag } = summarize([{ players }]);
  expect(gathered[0].total).toEqual({ count: 3, median: 2, p90: expect.closeTo(8.4), signed: -1 });
  expect(lag).toMatchObject({ count: 3, median: expect.closeTo(10), missed: 3 });
  expect(quantile([], 0.5)).toBe(null);
});
