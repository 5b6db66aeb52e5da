import { describe, expect, it } from "vitest";
import { measureEstimate } from "../../../scripts/strength/estimate.js";
import { Force, odds } from "../../../src/bots/commander/fight-estimate.js";
import { Unit, type UnitName } from "../../../src/catalog/ids.js";
import { RULE_SET_NAMES, RULE_SETS } from "../../../src/catalog/rules.js";
import { UNITS } from "../../../src/catalog/units.js";

type Counts = Partial<Record<UnitName, number>>;

function forceOf(counts: Counts, health = 1): Force {
  const force = new Force();
  for (const [name, count] of Object.entries(counts)) force.add(Unit[name as UnitName], count, health);
  return force;
}

describe("a force", () => {
  it("adds up its price by health, and can be copied and cleared", () => {
    const force = forceOf({ Marine: 2.5, Stalker: 0 });
    force.add(Unit.Marine, 2, 0.5);
    const copy = forceOf({ Zealot: 3, Marine: 1 });
    copy.copy(force);
    force.clear();
    expect([force.price, copy.price, copy.size]).toEqual([0, 175, 1]);
    copy.add(Unit.Zealot, 1);
    expect(copy.price).toBe(275);
  });
});

describe.each(RULE_SET_NAMES)("the odds under %s rules", (name) => {
  const rules = RULE_SETS[name];
  const between = (ours: Counts, theirs: Counts) => odds(forceOf(ours), forceOf(theirs), rules);

  it("are the factor that makes the fight even", () => {
    expect(between({ Marine: 20 }, { Marine: 20 })).toBe(1);
    expect(between({ Marine: 20 }, { Marine: 10 })).toBeCloseTo(2, 1);
    const ours = { Marine: 20, SiegeTank: 2, Medivac: 1 };
    const factor = between(ours, { Zealot: 4, Stalker: 4 });
    expect(between(ours, { Zealot: 4 * factor, Stalker: 4 * factor })).toBeCloseTo(1, 1);
  });

  it("are at their limits against nothing, and against what cannot hit back", () => {
    expect([between({ Marine: 1 }, {}), between({}, { Marine: 1 }), between({}, {})]).toEqual([16, 1 / 16, 1]);
    expect([between({ Mutalisk: 1 }, { Zealot: 9 }), between({ Zealot: 9 }, { Mutalisk: 1 })]).toEqual([16, 1 / 16]);
    expect(between({ Zealot: 9 }, { Corruptor: 1, Marine: 1 })).toBeGreaterThan(4);
  });

  it("are within their limits for every type", () => {
    for (const type of UNITS) {
      const value = between({ [type.name]: 3 }, { Marine: 3, Medivac: 1 });
      expect(value >= 1 / 16 && value <= 16, type.name).toBe(true);
    }
  });

  it("count wounds, healers and Bunkers", () => {
    const stalkers = { Stalker: 4 };
    const plain = between({ Marine: 8 }, stalkers);
    expect(odds(forceOf({ Marine: 8 }, 0.5), forceOf(stalkers), rules)).toBeLessThan(0.8 * plain);
    expect(between({ Marine: 8, Medivac: 1 }, stalkers)).toBeGreaterThan(1.1 * plain);
    expect(between({ Marine: 8, Bunker: 1 }, stalkers)).toBeGreaterThan(1.3 * plain);
  });

  it("know the usual counters, at equal prices", () => {
    expect(between({ Immortal: 4 }, { Roach: 15 })).toBeGreaterThan(1);
    expect(between({ Marauder: 14 }, { Stalker: 10 })).toBeGreaterThan(1);
    expect(between({ Hellion: 10 }, { Zergling: 40 })).toBeGreaterThan(1);
    expect(between({ Marine: 32 }, { Mutalisk: 8 })).toBeGreaterThan(1);
  });

  it("name the winner in the engine more often than price does", () => {
    const { estimate, price } = measureEstimate(120, name);
    expect(estimate).toBeGreaterThan(Math.max(0.8, price));
  });
});
