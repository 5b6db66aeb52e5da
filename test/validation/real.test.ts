import fc from "fast-check";
import { expect, it } from "vitest";
import { realGathered } from "../../src/validation/real.js";
import { readReplay } from "../../src/validation/replay/replay.js";
import { Script } from "./encoder.js";

/** Numbers of the PlayerStats event's fields. */
const [MINERAL_RATE, GAS_RATE, ECONOMY_LOST, ECONOMY_FRIENDLY_FIRE] = [2, 3, 18, 34];
const START = 1050;

function gathered(write: (script: Script) => void, script = new Script()) {
  write(script);
  return realGathered(readReplay(script.parts()), 1);
}

it("is what the statistics hold, less the player's own start", () => {
  const totals = gathered((s) => s.stats(1600, 1, 2000, 100), new Script(undefined, 8));
  expect(totals.get(1600)).toEqual({ minerals: 1150, gas: 100 });
});

it("keeps the price of a cancelled building", () => {
  // A hall of 400 refunds 300 to the bank. The game takes that off the losses, and books the 400 as friendly fire.
  const totals = gathered((s) =>
    s.stats(3200, 1, START + 2000 - 100, 0, { [ECONOMY_LOST]: -300, [ECONOMY_FRIENDLY_FIRE]: 400 }),
  );
  expect(totals.get(3200).minerals).toBe(2000);
});

it("counts research once it must have started, even under Chrono Boost", () => {
  const totals = gathered((s) => {
    for (const loop of [2400, 2560]) s.stats(loop, 1, START + 1000, 100);
    // It takes 2240 loops, or 1494 if boosted throughout.
    s.upgrade(4000, 1, "WarpGateResearch");
    s.upgrade(1000, 1, "SprayProtoss");
  });
  expect(totals.get(2400)).toEqual({ minerals: 1000, gas: 100 });
  expect(totals.get(2560)).toEqual({ minerals: 1050, gas: 150 });
});

it.each([
  ["HighTemplar", "HighTemplar", { minerals: 100, gas: 300 }],
  ["HighTemplar", "DarkTemplar", { minerals: 175, gas: 275 }],
  ["DarkTemplar", "DarkTemplar", { minerals: 250, gas: 250 }],
])("counts an Archon at the price of its %s and %s", (first, second, price) => {
  const totals = gathered((s) => {
    for (const name of [first, second]) s.die(3192, s.rise(2000, 2081, 1, name, 40, 40), null, 40, 40);
    s.die(3192, s.rise(2000, 2081, 1, "HighTemplar", 50, 50), 2, 50, 50);
    s.rise(3000, 3192, 1, "Archon", 40, 40);
    s.stats(3040, 1, START + 175, 275);
  });
  expect(totals.get(3040)).toEqual(price);
});

it("follows a steady income through money that waits in a queue or goes on repairs", () => {
  // One mineral a loop. From loop 1600, 500 wait for two reports, and 60 never show again.
  const hidden = (loop: number) => (loop < 1600 ? 0 : loop < 1920 ? 560 : 60);
  const loops = Array.from({ length: 20 }, (_, i) => 160 * (i + 1));
  const totals = gathered((s) => {
    for (const loop of loops) s.stats(loop, 1, START + loop - hidden(loop), 0, { [MINERAL_RATE]: 1344 });
  });
  const errors = loops.slice(1).map((loop) => totals.get(loop).minerals - loop);
  // An income that starts at full speed, as no real one does, is overestimated once, by under three trips.
  expect(new Set(errors).size).toBe(1);
  expect(Math.abs(errors[0])).toBeLessThan(15);
});

it("never falls, whatever the statistics say", () => {
  const reports = fc.array(fc.tuple(fc.nat(400), fc.nat(9000), fc.nat(3000), fc.nat(3000), fc.nat(900)), {
    maxLength: 30,
  });
  const neverFalls = (rows: number[][]) => {
    let loop = 1;
    const totals = gathered((s) => {
      for (const [delay, minerals, gas, mineralRate, gasRate] of rows) {
        loop += delay;
        s.stats(loop, 1, minerals, gas, { [MINERAL_RATE]: mineralRate, [GAS_RATE]: gasRate });
      }
    });
    for (const kind of ["minerals", "gas"]) {
      const amounts = [...totals.values()].map((each) => each[kind]);
      expect(amounts).toEqual(amounts.toSorted((a, b) => a - b));
    }
  };
  fc.assert(fc.property(reports, neverFalls), { seed: 1, numRuns: 100 });
});
