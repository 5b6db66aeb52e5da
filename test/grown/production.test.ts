import { describe, expect, it } from "vitest";
import { Unit } from "../../src/catalog/ids.js";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { destroy, knownCount, resolve } from "../../src/game/index.js";
import { grownArena } from "./arena.js";

describe.each(RULE_SET_NAMES)("under %s rules", (rules) => {
  const arena = (options = {}) => grownArena({ rules, bank: 1000, ...options });

  function nest() {
    const a = arena();
    const hall = a.put(0, "Nest", 16.5, 16.5);
    a.run(1);
    return { a, hall, building: a.all(0, "Seed")[0].tag };
  }

  it("larvae come one to a cooldown, up to their limit, and again once one is used", () => {
    const { a, building } = nest();
    const seeds = () => a.all(0, "Seed").length;
    expect([2, 3].map((count) => a.runUntil(() => seeds() === count))).toEqual([80, 80]);
    a.run(400);
    expect(seeds()).toBe(3);
    a.order({ kind: "morph", building, type: "Grub" });
    expect(seeds()).toBe(2);
    expect(a.runUntil(() => seeds() === 3)).toBeLessThanOrEqual(9);
  });

  it("a larva becomes an egg, and that two units of half a supply, which go to its rally point", () => {
    const { a, building } = nest();
    a.order({ kind: "morph", building, type: "Runner" });
    a.order({ kind: "rally", building, x: 30, y: 30 });
    expect(a.attempt({ kind: "morph", building, type: "Grub" })).toBe("NotCapable");
    a.run(100);
    expect([a.get(building), a.state(0)]).toMatchObject([
      { type: "Pod", health: 200 },
      { minerals: 950, supplyUsed: 1 },
    ]);
    a.run(1);
    expect(a.all(0, "Runner")).toMatchObject(Array(2).fill({ health: 35, order: "Move" }));
    destroy(a.g, resolve(a.g, building));
    expect(a.state(0).supplyUsed).toBe(0.5);
  });

  it("a hatched unit does not keep its egg's rally point for its next morph", () => {
    const { a, building } = nest();
    a.order({ kind: "morph", building, type: "Runner" });
    a.order({ kind: "rally", building, x: 30, y: 30 });
    a.run(102);
    a.order({ kind: "morph", building, type: "Brute" });
    a.runUntil(() => a.get(building).type === "Brute");
    expect([a.get(building).order, a.state(0).supplyUsed]).toEqual(["Idle", 2]);
  });

  it("an order that is queued on an egg starts as it hatches", () => {
    const { a, building } = nest();
    a.order({ kind: "morph", building, type: "Grub" });
    a.order({ kind: "gather", unit: building, resource: 0, queue: true });
    a.runUntil(() => a.state(0).minerals === 955, 400);
  });

  it("a cancelled egg gives back the unit, its supply and 75% of the price", () => {
    const { a, building } = nest();
    a.order({ kind: "morph", building, type: "Runner" });
    a.run(50);
    a.order({ kind: "cancel", building });
    a.run(100);
    expect([a.get(building), a.state(0)]).toMatchObject([
      { type: "Seed", health: 25 },
      { minerals: 988, supplyUsed: 0 },
    ]);
  });

  it("half a supply does not make room for a pair", () => {
    const { a, building } = nest();
    const runners = Array.from({ length: 11 }, () => a.put(0, "Runner", 30, 30));
    const refusal = a.attempt({ kind: "morph", building, type: "Runner" });
    a.run(200);
    expect([refusal, a.state(0).supplyUsed]).toEqual(["NotEnoughSupply", 5.5]);
    destroy(a.g, resolve(a.g, runners[0]));
    a.order({ kind: "morph", building, type: "Runner" });
    a.run(102);
    expect([a.all(0, "Runner").length, a.state(0).supplyUsed]).toEqual([12, 6]);
  });

  it.each([false, true])("a worker becomes a building, and comes back if that is cancelled: %s", (cancels) => {
    const { a } = nest();
    const unit = a.put(0, "Grub", 20, 22);
    a.order({ kind: "build", unit, type: "Den", x: 16.5, y: 22.5 });
    a.runUntil(() => !a.alive(unit));
    expect(a.state(0)).toMatchObject({ minerals: 900, supplyUsed: 0 });
    if (cancels) a.order({ kind: "cancel", building: a.all(0, "Den")[0].tag });
    a.run(101);
    expect([a.all(0, "Den").map(({ progress }) => progress), a.all(0, "Grub").length, a.state(0).minerals]).toEqual(
      cancels ? [[], 1, 975] : [[1], 0, 900],
    );
  });

  it("a unit spawns children up to a limit, replaces the dead, and takes them with it", () => {
    const a = arena();
    const unit = a.put(0, "Mother", 30, 30);
    a.run(50);
    expect(a.all(0, "Gnat")).toEqual([]);
    a.autocast(unit, "SpawnGnat", true);
    a.run(200);
    destroy(a.g, resolve(a.g, a.all(0, "Gnat")[0].tag));
    expect(a.all(0, "Gnat")).toHaveLength(3);
    a.run(20);
    expect(a.all(0, "Gnat")).toHaveLength(4);
    destroy(a.g, resolve(a.g, unit));
    a.run(2);
    expect(a.state(0).units).toEqual([]);
  });

  it("a unit works through a queue as it flies, and what it made ends with it", () => {
    const a = arena();
    const unit = a.put(0, "Mother", 20, 30);
    for (let i = 0; i < 4; i++) a.order({ kind: "train", building: unit, type: "Wasp" });
    a.order({ kind: "cancel", building: unit });
    a.order({ kind: "move", unit, x: 60, y: 30 });
    a.run(110);
    expect(a.all(0, "Wasp").map(({ x }) => Math.floor(x))).toEqual([26, 32]);
    destroy(a.g, resolve(a.g, unit));
    a.run(2);
    expect(a.state(0)).toMatchObject({ units: [], minerals: 970 });
  });

  describe("a building that flies", () => {
    it("leaves its add-on to another that lands there", () => {
      const a = arena();
      const [first, second] = [30.5, 40.5].map((y) => a.put(0, "Hangar", 30.5, y));
      const train = (building: number) => a.attempt({ kind: "train", building, type: "Pilot" });
      a.order({ kind: "addOn", building: first, type: "Lab" });
      expect(a.attempt({ kind: "cast", unit: first, ability: "LiftHangar" })).toBe("Busy");
      a.run(60);
      expect(train(second)).toBe("MissingRequirement");
      for (const unit of [first, second]) a.cast(unit, "LiftHangar");
      a.run(22);
      expect(train(first)).toBe("NotCapable");
      a.cast(first, "LandHangar", { x: 30.5, y: 40.5 });
      a.cast(second, "LandHangar", { x: 30.4, y: 30.7 });
      a.run(120);
      expect([a.get(first), a.get(second)]).toMatchObject([40.5, 30.5].map((y) => ({ type: "Hangar", x: 30.5, y })));
      expect([train(first), train(second)]).toEqual(["MissingRequirement", null]);
      a.runUntil(() => a.all(0, "Pilot").length === 1, 60);
    });

    it("lands only on open ground, and moves its own units aside", () => {
      const a = arena();
      const unit = a.put(0, "HangarFlying", 30, 30);
      expect(a.attempt({ kind: "cast", unit, ability: "LandHangar", x: 10.5, y: 15.5 })).toBe("SiteBlocked");
      a.cast(unit, "LandHangar", { x: 35.5, y: 30.5 });
      const enemy = a.put(1, "Mage", 35.5, 30.5);
      a.run(100);
      expect(a.get(unit)).toMatchObject({ type: "HangarFlying", order: "Idle" });
      destroy(a.g, resolve(a.g, enemy));
      const friend = a.put(0, "Mage", 35.5, 30.5);
      a.cast(unit, "LandHangar", { x: 35.5, y: 30.5 });
      a.run(30);
      expect(a.get(unit).type).toBe("Hangar");
      expect(a.distance(friend, a.get(unit))).toBeGreaterThanOrEqual(1.5);
    });

    it("is remembered where it stood, until the enemy sees that place or the building", () => {
      const a = arena({ fog: true });
      const unit = a.put(0, "Hangar", 30.5, 30.5);
      const glance = (x: number, y: number) => {
        destroy(a.g, resolve(a.g, a.put(1, "Observer", x, y)));
        a.run(8);
        return [a.state(1).enemyBuildings.map((each) => [each.x, each.y]), knownCount(a.g, 1, Unit.Hangar)];
      };
      const fly = (x: number) => {
        a.cast(unit, "LiftHangar");
        a.order({ kind: "move", unit, x, y: 30.5, queue: true });
        a.run(300);
      };
      expect(glance(30, 30)).toEqual([[[30.5, 30.5]], 1]);
      fly(55.5);
      expect(glance(5, 60)).toEqual([[[30.5, 30.5]], 1]);
      expect(glance(55, 30)).toEqual([[], 1]);
      a.cast(unit, "LandHangar", { x: 55.5, y: 30.5 });
      a.run(30);
      expect(glance(55, 30)).toEqual([[[55.5, 30.5]], 1]);
      fly(30.5);
      expect(glance(55, 30)).toEqual([[], 0]);
    });
  });
});
