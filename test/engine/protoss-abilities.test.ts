import { describe, expect, it } from "vitest";
import type { UnitName } from "../../src/catalog/ids.js";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { SUBLOOPS } from "../../src/core/fixed.js";
import { checkIntent, resolve } from "../../src/game/index.js";
import { Arena, type ArenaOptions, drawnMap, PROTOSS, TERRAN } from "./arena.js";

describe.each(RULE_SET_NAMES)("under %s rules", (rules) => {
  const arena = (options?: ArenaOptions) => new Arena({ rules, autoAttack: [false, false], ...options });

  function caster(a: Arena, type: UnitName, x: number, y: number): number {
    const tag = a.put(PROTOSS, type, x, y);
    a.set(tag, { energy: 200 });
    return tag;
  }

  it.each([
    { researched: false, loops: (3.9 / 2.25) * 16, damage: 16 },
    { researched: true, loops: (3.9 / (2.9531 * 2.2)) * 16, damage: 24 },
  ])("Charge, researched $researched, closes four cells and hits for $damage", ({ researched, loops, damage }) => {
    const a = arena();
    if (researched) a.upgrade(PROTOSS, "Charge");
    const zealot = a.put(PROTOSS, "Zealot", 20, 30);
    const marine = a.put(TERRAN, "Marine", 24.87, 30);
    expect(a.strike(zealot, marine)).toBe(damage);
    // The strike ends five loops after the first hit.
    expect(Math.abs(a.g.loop - 5 - loops - 1)).toBeLessThan(1);
    expect(a.strike(zealot, a.put(TERRAN, "Marine", 28, 30))).toBe(16);
  });

  describe("Blink", () => {
    it("jumps at most eight cells, over a wall, once in ten seconds", () => {
      const a = arena({ map: drawnMap([".....#......", ".....#......"], 4) });
      a.upgrade(PROTOSS, "BlinkTech");
      const unit = a.put(PROTOSS, "Stalker", 18, 4);
      const blink = { kind: "cast", unit, ability: "Blink", x: 40, y: 4 } as const;
      expect(checkIntent(a.g, PROTOSS, { ...blink, x: 22 })).toBe("InvalidTarget");
      a.order(blink);
      expect(a.get(unit).x).toBeCloseTo(26, 3);
      a.run(159);
      expect(checkIntent(a.g, PROTOSS, blink)).toBe("OnCooldown");
      a.run(1);
      expect(checkIntent(a.g, PROTOSS, blink)).toBeNull();
    });

    it("needs sight of high ground", () => {
      const a = arena({ map: drawnMap([".^"], 16), fog: true });
      a.upgrade(PROTOSS, "BlinkTech");
      const blink = { kind: "cast", unit: a.put(PROTOSS, "Stalker", 13, 8), ability: "Blink", x: 19, y: 8 } as const;
      expect(checkIntent(a.g, PROTOSS, blink)).toBe("TargetNotVisible");
      a.put(PROTOSS, "Observer", 13, 8);
      expect(checkIntent(a.g, PROTOSS, blink)).toBeNull();
    });
  });

  describe("a Shade", () => {
    function shaded() {
      const a = arena({ autoAttack: [false, true] });
      const adept = a.put(PROTOSS, "Adept", 10, 30);
      a.cast(adept, "Shade", { x: 40, y: 30 });
      return { a, adept, shades: () => a.all(PROTOSS, "AdeptPhaseShift") };
    }

    it("passes through enemies unhurt, and takes its Adept along after ten seconds", () => {
      const { a, adept, shades } = shaded();
      a.put(TERRAN, "Marine", 25, 30);
      a.run(160);
      expect(a.get(adept).x).toBe(10);
      a.run(1);
      expect(a.get(adept).x).toBeCloseTo(40, 1);
      expect(shades()).toEqual([]);
    });

    it("can be cancelled", () => {
      const { a, adept, shades } = shaded();
      a.run(100);
      a.cast(adept, "CancelShade");
      a.run(100);
      expect([a.get(adept).x, shades()]).toEqual([10, []]);
    });

    it("ends with its Adept", () => {
      const { a, adept, shades } = shaded();
      a.set(adept, { hp: 1, shields: 0 });
      a.put(TERRAN, "Marine", 6, 30);
      a.runUntil(() => !a.alive(adept));
      a.run(1);
      expect(shades()).toEqual([]);
    });
  });

  it("Resonating Glaives make an Adept attack 45% faster", () => {
    const a = arena();
    a.upgrade(PROTOSS, "AdeptPiercingAttack");
    const target = a.put(TERRAN, "CommandCenter", 26.5, 30.5);
    a.order({ kind: "attack", unit: a.put(PROTOSS, "Adept", 20, 30), target });
    a.run(2000);
    expect(Math.abs((1500 - a.life(target)) / 9 - 2000 / ((2.25 * 16) / 1.45 + 0.5))).toBeLessThan(2);
  });

  it("Guardian Shield takes 2 off ranged hits on friends near the Sentry, for 15 seconds", () => {
    const a = arena();
    const sentry = caster(a, "Sentry", 20, 30);
    const [near, far] = [a.put(PROTOSS, "Archon", 24, 30), a.put(PROTOSS, "Archon", 28, 30)];
    const marine = a.put(TERRAN, "Marine", 26, 33);
    a.cast(sentry, "GuardianShield");
    expect(a.get(sentry).energy).toBe(125);
    expect([a.strike(marine, near), a.strike(marine, far)]).toEqual([4, 6]);
    expect(a.strike(a.put(TERRAN, "SCV", 24, 28.5), near)).toBe(5);
    a.run(241 - a.g.loop);
    a.set(near, { shields: 350 });
    expect(a.strike(marine, near)).toBe(6);
  });

  describe("a Force Field", () => {
    function corridor(type: UnitName) {
      const a = arena({ map: drawnMap(["################", "................", "################"], 2) });
      const sentry = caster(a, "Sentry", 24, 3);
      const unit = a.put(TERRAN, type, 5, 3);
      a.cast(sentry, "ForceField", { x: 16, y: 3 });
      a.order({ kind: "move", unit, x: 21, y: 3 });
      a.run(230);
      return { a, unit };
    }

    it("holds a passage for 15 seconds", () => {
      const { a, unit } = corridor("Marine");
      expect(a.get(unit).x).toBeLessThan(15);
      a.run(150);
      expect(a.get(unit).x).toBeCloseTo(21, 1);
    });

    it("breaks under a massive unit", () => {
      const { a, unit } = corridor("Archon");
      expect(a.get(unit).x).toBeCloseTo(21, 1);
      expect(a.g.areaCount).toBe(0);
    });
  });

  describe("Psionic Storm", () => {
    it("does 80 through armour to friends, foes and flyers in its circle, and spares buildings", () => {
      const a = arena();
      a.upgrade(PROTOSS, "PsiStormTech");
      const templar = caster(a, "HighTemplar", 10, 30);
      const caught = [a.put(TERRAN, "Marauder", 30, 30), a.put(TERRAN, "VikingFighter", 30, 31)];
      const friend = a.put(PROTOSS, "Stalker", 30, 28.5);
      const spared = [a.put(TERRAN, "SupplyDepot", 32, 30), a.put(TERRAN, "Marine", 30, 32)];
      a.cast(templar, "Storm", { x: 30, y: 30 });
      a.runUntil(() => a.life(friend) < 160);
      expect(a.get(templar).x).toBeCloseTo(30 - 9 - 0.375, 0);
      expect(a.get(templar).energy).toBe(125);
      a.run(100);
      expect([...caught, friend, ...spared].map((tag) => a.life(tag))).toEqual([45, 55, 80, 400, 45]);
    });

    it("does not stack", () => {
      const a = arena();
      a.upgrade(PROTOSS, "PsiStormTech");
      const tank = a.put(TERRAN, "SiegeTank", 30, 30);
      for (const y of [29, 31]) a.cast(caster(a, "HighTemplar", 24, y), "Storm", { x: 30, y: 30 });
      a.run(100);
      expect(a.life(tank)).toBe(175 - 80);
    });
  });

  it("two High Templar meet and become an Archon in 12 seconds", () => {
    const a = arena();
    a.cast(a.put(PROTOSS, "HighTemplar", 20, 30), "MergeArchon", { target: a.put(PROTOSS, "HighTemplar", 25, 30) });
    a.runUntil(() => a.all(PROTOSS, "Archon").length);
    expect(a.runUntil(() => a.all(PROTOSS, "Archon")[0].health === 10)).toBe(192);
    expect(a.state(PROTOSS)).toMatchObject({ supplyUsed: 4, units: [{ type: "Archon", shields: 350 }] });
  });

  it("an Archon splashes enemies only", () => {
    const a = arena();
    const marines = [30, 30.75, 28.8, 32].map((y) => a.put(TERRAN, "Marine", 23, y));
    const friend = a.put(PROTOSS, "Probe", 23.8, 30);
    a.strike(a.put(PROTOSS, "Archon", 20, 30), marines[0]);
    expect([...marines, friend].map((tag) => a.life(tag))).toEqual([10, 45 - 35 / 2, 45 - 35 / 4, 45, 40]);
  });

  describe("Barrier", () => {
    it("rises at the first hit, absorbs 100, and then rests", () => {
      const a = arena();
      const immortal = a.put(PROTOSS, "Immortal", 20, 30);
      const volley = (y: number) => {
        const before = a.life(immortal);
        const unit = a.put(TERRAN, "SiegeTankSieged", 30, y);
        a.order({ kind: "attack", unit, target: immortal });
        a.runUntil(() => a.g.weaponReadyAt(resolve(a.g, unit)) > a.g.loop * SUBLOOPS);
        a.order({ kind: "stop", unit });
        return before - a.life(immortal);
      };
      const hit = { classic: 69, ladder: 70 }[rules];
      expect([volley(24), volley(26)]).toEqual([hit, 0]);
      expect(volley(28)).toBe({ classic: 2 * 69 - 100, ladder: 2 * 70 - 100 - 1 }[rules]);
      a.run(50);
      expect([volley(30), volley(32)]).toEqual([69, 69]);
    });

    it("does not rise halfway through a Widow Mine's shot", () => {
      const a = arena();
      const immortal = a.put(PROTOSS, "Immortal", 20, 30);
      expect(a.strike(a.put(TERRAN, "WidowMineBurrowed", 24, 30), immortal)).toBe(125 + 35);
    });
  });

  describe("a Colossus", () => {
    it("sweeps a line across its target", () => {
      const a = arena();
      const line = [30, 31.2, 28.8, 32.2].map((y) => a.put(TERRAN, "Marine", 26, y));
      const behind = a.put(TERRAN, "Marine", 27, 30);
      a.strike(a.put(PROTOSS, "Colossus", 20, 30), line[0]);
      expect([...line, behind].map((tag) => a.life(tag))).toEqual([15, 15, 15, 45, 45]);
    });

    it.each([7, 9])("has range %i, the longer with Extended Thermal Lance", (range) => {
      const a = arena();
      if (range === 9) a.upgrade(PROTOSS, "ExtendedThermalLance");
      const colossus = a.put(PROTOSS, "Colossus", 10, 30);
      a.order({ kind: "attack", unit: colossus, target: a.put(TERRAN, "Marine", 30, 30) });
      a.runUntil(() => a.g.strikeAt(resolve(a.g, colossus)) !== 0);
      expect(30 - a.get(colossus).x - 1.375).toBeCloseTo(range, 0);
    });

    it("walks over a cliff that stops a Stalker", () => {
      const a = arena({ map: drawnMap(Array(8).fill(".......#^^^^^^^"), 2) });
      const units = [a.put(PROTOSS, "Colossus", 5, 5), a.put(PROTOSS, "Stalker", 5, 11)];
      for (const unit of units) a.order({ kind: "move", unit, x: 25, y: a.get(unit).y });
      a.run(300);
      expect(units.map((unit) => a.get(unit).x > 16)).toEqual([true, false]);
    });
  });

  it("a powered Shield Battery restores 36 shields a second, three for one energy, within six cells", () => {
    const a = arena();
    const battery = a.put(PROTOSS, "ShieldBattery", 20, 30);
    const [near, far] = [a.put(PROTOSS, "Archon", 27, 30), a.put(PROTOSS, "Archon", 20, 39)];
    for (const archon of [near, far]) a.set(archon, { shields: 0 });
    a.run(16);
    expect(a.get(near).shields).toBe(2);
    a.put(PROTOSS, "Pylon", 16, 30);
    a.run(16);
    expect([a.get(near).shields, a.get(far).shields]).toEqual([4 + 36, 4]);
    expect(a.get(battery).energy).toBe(100 - 12 + 0.5625);
  });

  it("energy comes back at 0.5625 a second, up to the maximum", () => {
    const a = arena();
    const sentry = a.put(PROTOSS, "Sentry", 20, 30);
    a.run(256);
    expect(a.get(sentry).energy).toBe(59);
    a.run(5000);
    expect(a.get(sentry).energy).toBe(200);
  });
});
