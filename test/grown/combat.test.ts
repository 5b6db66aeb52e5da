import { describe, expect, it } from "vitest";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { destroy, resolve, Status, speedOf } from "../../src/game/index.js";
import type { Arena } from "../engine/arena.js";
import { grownArena } from "./arena.js";

function loopsToNextHit(a: Arena, target: number): number {
  const before = a.life(target);
  return a.runUntil(() => a.life(target) < before);
}

describe.each(RULE_SET_NAMES)("under %s rules", (rules) => {
  const arena = (options = {}) => grownArena({ rules, ...options });

  it("a new unit is trained, and uses a new ability", () => {
    const a = arena();
    a.put(0, "Pylon", 30, 30);
    a.order({ kind: "train", building: a.put(0, "Gateway", 33.5, 30.5), type: "Squire" });
    a.run(102);
    const [{ tag }] = a.all(0, "Squire");
    const target = a.put(1, "Marauder", 50, 30);
    a.cast(tag, "Zap", { target });
    loopsToNextHit(a, target);
    expect([a.life(target), a.get(tag).energy]).toEqual([95, expect.closeTo(25, 0)]);
  });

  it("a unit with two weapons uses the one that fits, each at its own range", () => {
    const a = arena();
    const unit = a.put(0, "Twin", 30, 30);
    const [flyer, walker] = [a.put(1, "Balloon", 37, 30), a.put(1, "Mage", 30, 35)];
    a.order({ kind: "hold", unit });
    a.run(40);
    expect([a.life(flyer), a.life(walker)]).toEqual([100 - 3 * 7, 100]);
    expect(a.strike(unit, walker)).toBe(10);
    expect(a.distance(unit, a.get(walker))).toBeLessThanOrEqual(2.75);
  });

  it("a weapon's random delay spreads its cooldown over the row's range", () => {
    const cooldowns = (type) => {
      const a = arena();
      const [unit, target] = [a.put(0, type, 30, 30), a.put(1, "Nexus", 34.5, 30.5)];
      a.order({ kind: "attack", unit, target });
      const loops = Array.from({ length: 150 }, () => loopsToNextHit(a, target)).slice(2);
      return [Math.min(...loops), Math.max(...loops)];
    };
    expect([cooldowns("Twin"), cooldowns("Jitterer")]).toEqual([
      [16, 16],
      [16, 32],
    ]);
  });

  it("each ability has its own cooldown, and their buffs act together", () => {
    const a = arena();
    const unit = a.put(0, "Mage", 30, 30);
    const plain = speedOf(a.g, resolve(a.g, unit));
    const castBoth = () => ["Haste", "Harden"].map((ability) => a.attempt({ kind: "cast", unit, ability }));
    expect(castBoth()).toEqual([null, null]);
    expect([speedOf(a.g, resolve(a.g, unit)), a.strike(a.put(1, "Twin", 32, 30), unit)]).toEqual([2 * plain, 7]);
    a.run(79 - a.g.loop);
    expect(castBoth()).toEqual(["OnCooldown", "OnCooldown"]);
    a.run(1);
    expect(castBoth()).toEqual([null, "OnCooldown"]);
    a.run(80);
    expect(castBoth()).toEqual([null, null]);
  });

  describe("a transport", () => {
    function loaded() {
      const a = arena({ autoAttack: [true, false] });
      const target = a.put(0, "Balloon", 30, 30);
      const riders = [28, 32].map((x) => a.put(0, "Runner", x, 30));
      for (const unit of riders) a.cast(unit, "Board", { target });
      a.run(30);
      expect(riders.map((tag) => a.g.status(resolve(a.g, tag)))).toEqual([Status.Inside, Status.Inside]);
      return { a, transport: target, riders };
    }

    it("carries as many as it has room for, hidden and harmless, and sets them down", () => {
      const { a, transport, riders } = loaded();
      expect(a.attempt({ kind: "cast", unit: a.put(0, "Runner", 5, 60), ability: "Board", target: transport })).toBe(
        "InvalidTarget",
      );
      const enemy = a.put(1, "Mage", 50, 50);
      a.order({ kind: "move", unit: transport, x: 50, y: 50 });
      a.run(300);
      expect([a.life(enemy), a.state(1).enemyUnits.filter(({ tag }) => riders.includes(tag))]).toEqual([100, []]);
      a.cast(transport, "Drop");
      for (const tag of riders) expect(a.distance(tag, { x: 50, y: 50 })).toBeLessThan(2);
      loopsToNextHit(a, enemy);
    });

    it("takes its passengers with it when it dies", () => {
      const { a, transport } = loaded();
      destroy(a.g, resolve(a.g, transport));
      a.run(1);
      expect(a.state(0)).toMatchObject({ units: [], supplyUsed: 0 });
    });
  });
});

describe("in a fight", () => {
  const arena = () => grownArena();

  it("a unit faces the way that it walked, and turns before it fires", () => {
    const loopsToHit = (dx: number, dy: number) => {
      const a = arena();
      const unit = a.put(0, "Turner", 30, 26);
      a.order({ kind: "move", unit, x: 30, y: 30 });
      a.run(100);
      const target = a.put(1, "Mage", 30 + dx, 30 + dy);
      a.order({ kind: "attack", unit, target });
      return loopsToNextHit(a, target);
    };
    // It turns 90° in 16 loops, and may fire 2 loops short of facing its target.
    expect([loopsToHit(0, 4), loopsToHit(4, 0), loopsToHit(0, -4)]).toEqual([1, 14, 30]);
  });

  it("a unit gathers speed, each time that it sets off", () => {
    const a = arena();
    const [slow, plain] = [a.put(0, "Sluggard", 20, 30), a.put(0, "Mage", 20, 40)];
    for (let leg = 1; leg <= 2; leg++) {
      for (const unit of [slow, plain]) a.order({ kind: "move", unit, x: 60, y: a.get(unit).y });
      a.run(80);
      // Reaching 2 cells a second at 1 a second squared loses 2 cells.
      expect(a.get(plain).x - a.get(slow).x).toBeCloseTo(2 * leg, 0);
      for (const unit of [slow, plain]) a.order({ kind: "stop", unit });
      a.run(10);
    }
  });

  it.each([false, true])("a backswing holds a unit, unless it is given an order: %s", (isOrdered) => {
    const a = arena();
    const [unit, target] = [a.put(0, "Swinger", 30, 30), a.put(1, "Hellion", 35.9, 30)];
    a.order({ kind: "attack", unit, target });
    loopsToNextHit(a, target);
    const { x } = a.get(unit);
    a.order({ kind: "move", unit: target, x: 60, y: 30 });
    if (isOrdered) a.order({ kind: "move", unit, x: 60, y: 30 });
    expect(a.runUntil(() => a.get(unit).x > x)).toBe(isOrdered ? 1 : 32);
  });
});
