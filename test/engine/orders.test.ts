/** Hold, patrol, follow, return cargo, rally points, and attacks on friends and by buildings. */

import { describe, expect, it } from "vitest";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { destroy, resolve } from "../../src/game/index.js";
import { Arena, flatMap, ONE_BASE, PROTOSS, TERRAN } from "./arena.js";

describe.each(RULE_SET_NAMES)("under %s rules", (rules) => {
  const arena = (options = {}) => new Arena({ rules, map: flatMap(64, ONE_BASE), ...options });

  describe("a unit on hold", () => {
    it("fires at what is in range, and neither chases nor is pushed", () => {
      const a = arena({ autoAttack: [false, false] });
      const unit = a.put(TERRAN, "Marine", 30, 30);
      const [near, far] = [a.put(PROTOSS, "Probe", 34, 30), a.put(PROTOSS, "Probe", 30, 36)];
      a.order({ kind: "hold", unit });
      a.order({ kind: "move", unit: a.put(TERRAN, "SiegeTank", 25, 30), x: 32, y: 30 });
      a.run(400);
      expect([a.alive(near), a.life(far)]).toEqual([false, 40]);
      expect(a.get(unit)).toMatchObject({ order: "Hold", x: 30, y: 30 });
    });

    it("stays while it is shot from out of its range", () => {
      const a = arena();
      const unit = a.put(PROTOSS, "Zealot", 30, 30);
      a.order({ kind: "hold", unit });
      a.order({ kind: "hold", unit: a.put(TERRAN, "Marine", 35, 30) });
      a.run(100);
      expect(a.life(unit)).toBeLessThan(130);
      expect(a.get(unit)).toMatchObject({ x: 30, y: 30 });
    });
  });

  it("a patrol goes back and forth, fights what it meets, and goes on", () => {
    const a = arena();
    const unit = a.put(TERRAN, "Marine", 25, 40);
    const victim = a.put(PROTOSS, "Probe", 40, 44);
    a.order({ kind: "patrol", unit, x: 45, y: 40 });
    for (const x of [45, 25, 45, 25]) a.runUntil(() => a.distance(unit, { x, y: 40 }) < 0.1, 400);
    expect([a.alive(victim), a.get(unit).order]).toEqual([false, "Patrol"]);
  });

  describe("a follower", () => {
    it("keeps up with its leader until that dies", () => {
      const a = arena();
      const [unit, target] = [a.put(TERRAN, "Marine", 25, 40), a.put(TERRAN, "Hellion", 30, 40)];
      a.order({ kind: "follow", unit, target });
      for (const y of [55, 30]) {
        a.order({ kind: "move", unit: target, x: 50, y });
        a.run(300);
        expect(a.distance(unit, { x: 50, y })).toBeLessThan(2);
      }
      destroy(a.g, resolve(a.g, target));
      expect(a.runUntil(() => a.get(unit).order === "Idle")).toBeLessThan(8);
    });

    it("gives up an enemy that it loses sight of", () => {
      const a = arena({ fog: true, autoAttack: [false, false] });
      const [unit, target] = [a.put(PROTOSS, "HighTemplar", 22, 40), a.put(TERRAN, "Hellion", 27, 40)];
      a.order({ kind: "follow", unit, target });
      a.order({ kind: "move", unit: target, x: 62, y: 40 });
      a.run(400);
      expect(a.get(unit).order).toBe("Idle");
      expect(a.get(unit).x).toBeLessThan(35);
      expect(a.attempt({ kind: "follow", unit, target })).toBe("TargetNotVisible");
      expect(a.attempt({ kind: "follow", unit, target: unit })).toBe("InvalidTarget");
    });
  });

  it("a building takes no order to hold, patrol, follow or return cargo", () => {
    const a = arena();
    const [unit, target] = [a.put(TERRAN, "MissileTurret", 30, 30), a.put(TERRAN, "Marine", 35, 30)];
    for (const kind of ["hold", "patrol", "follow", "returnCargo"] as const) {
      expect(a.attempt({ kind, unit, target, x: 40, y: 40 })).toBe("NotCapable");
    }
  });

  describe("a worker", () => {
    it("returns its cargo, and goes back to where that came from", () => {
      const a = arena({ bank: 0 });
      a.put(PROTOSS, "Nexus", 16.5, 16.5);
      const unit = a.put(PROTOSS, "Probe", 13, 16);
      expect(a.attempt({ kind: "returnCargo", unit })).toBe("NothingToCancel");
      a.order({ kind: "gather", unit, target: a.state(PROTOSS).resources[2].tag });
      a.runUntil(() => a.g.carriedMinerals(resolve(a.g, unit)) > 0);
      a.order({ kind: "move", unit, x: 30, y: 30 });
      a.run(200);
      expect(a.state(PROTOSS).minerals).toBe(0);
      a.order({ kind: "returnCargo", unit });
      a.runUntil(() => a.state(PROTOSS).minerals === 10);
      expect(a.state(PROTOSS).resources.map(({ amount }) => amount)).toEqual([1800, 1800, 1790, 1800, 2250]);
    });

    it("gathers gas by the tag of the geyser or of its own mine, and by no other", () => {
      const a = arena({ bank: 0, autoAttack: [false, false] });
      const hall = a.put(PROTOSS, "Nexus", 16.5, 16.5);
      const [unit, enemy] = [a.put(PROTOSS, "Probe", 16, 13), a.put(TERRAN, "SCV", 22, 9)];
      const geyser = a.state(PROTOSS).resources[4].tag;
      for (const target of [geyser, geyser + 1, hall, 0])
        expect(a.attempt({ kind: "gather", unit, target })).toBe("InvalidTarget");
      const mine = a.put(PROTOSS, "Assimilator", 16.5, 9.5);
      for (const [i, target] of [geyser, mine].entries()) {
        expect(a.attempt({ kind: "gather", unit: enemy, target })).toBe("InvalidTarget");
        a.order({ kind: "gather", unit, target });
        a.runUntil(() => a.state(PROTOSS).gas === 4 * (i + 1), 200);
        a.order({ kind: "stop", unit });
      }
    });
  });

  describe("a rally point", () => {
    function setUp() {
      const a = arena();
      const building = a.put(TERRAN, "CommandCenter", 16.5, 16.5);
      const train = () => {
        const before = a.all(TERRAN, "SCV").map(({ tag }) => tag);
        const newest = () => a.all(TERRAN, "SCV").find(({ tag }) => !before.includes(tag));
        a.order({ kind: "train", building, type: "SCV" });
        a.runUntil(newest);
        return newest().tag;
      };
      return { a, building, train };
    }

    it("sends new units to a point, until it is cleared", () => {
      const { a, building, train } = setUp();
      a.order({ kind: "rally", building, x: 30, y: 25 });
      const unit = train();
      a.runUntil(() => a.distance(unit, { x: 30, y: 25 }) < 0.1, 100);
      a.order({ kind: "rally", building });
      expect(a.get(train()).order).toBe("Gather");
    });

    it("sets new workers on a patch or a gas mine", () => {
      const { a, building, train } = setUp();
      a.order({ kind: "rally", building, resource: 3 });
      train();
      a.order({ kind: "rally", building, target: a.put(TERRAN, "Refinery", 16.5, 9.5) });
      train();
      expect([0, 1, 2, 3, 4].map((i) => a.g.resourceWorkers(i))).toEqual([0, 0, 0, 1, 1]);
    });

    it("has new units follow a friend, and go to its place once it is dead", () => {
      const { a, building, train } = setUp();
      const target = a.put(TERRAN, "Marine", 30, 30);
      a.order({ kind: "rally", building, target });
      expect(a.get(train()).order).toBe("Follow");
      destroy(a.g, resolve(a.g, target));
      a.put(TERRAN, "Marine", 50, 50);
      const unit = train();
      a.runUntil(() => a.distance(unit, { x: 30, y: 30 }) < 2, 200);
    });

    it("lasts through a building's morph", () => {
      const { a, building, train } = setUp();
      a.put(TERRAN, "Barracks", 40.5, 40.5);
      a.order({ kind: "rally", building, x: 30, y: 25 });
      a.order({ kind: "morph", building, type: "OrbitalCommand" });
      a.runUntil(() => a.get(building).type === "OrbitalCommand");
      expect(a.get(train()).order).toBe("Move");
    });

    it("is refused for what makes no units, and for a bad aim", () => {
      const { a, building } = setUp();
      for (const type of ["Pylon", "WarpGate", "Forge", "Probe"] as const) {
        const other = a.put(PROTOSS, type, 10 + 5 * a.g.entityCount(PROTOSS), 55);
        expect(a.attempt({ kind: "rally", building: other, x: 30, y: 30 })).toBe("NotCapable");
        expect(a.attempt({ kind: "rally", building, target: other })).toBe("InvalidTarget");
      }
      expect(a.attempt({ kind: "rally", building, resource: 5 })).toBe("InvalidTarget");
      for (const aim of [{ x: 30 }, { y: 30 }, { x: 64, y: 30 }])
        expect(a.attempt({ kind: "rally", building, ...aim })).toBe("OffMap");
    });
  });

  describe("an attack on a friend", () => {
    it("kills it, and nobody fights back", () => {
      const a = arena();
      const [unit, target] = [a.put(TERRAN, "Marine", 30, 30), a.put(TERRAN, "Marauder", 40, 30)];
      a.put(TERRAN, "Marine", 40, 32);
      expect(a.attempt({ kind: "attack", unit, target: unit })).toBe("InvalidTarget");
      a.order({ kind: "attack", unit, target });
      a.runUntil(() => !a.alive(target));
      a.run(20);
      expect(a.get(unit)).toMatchObject({ health: 45, order: "Idle" });
    });

    it.each(["stop", "hold", "attackMove", "patrol", "move"] as const)(
      "ends with a %s, even during the wind-up",
      (kind) => {
        const a = arena();
        const [unit, target] = [a.put(TERRAN, "SiegeTank", 30, 30), a.put(TERRAN, "Barracks", 35.5, 30.5)];
        a.order({ kind: "attack", unit, target });
        a.runUntil(() => a.g.strikeAt(resolve(a.g, unit)) !== 0);
        a.order({ kind, unit, x: 30, y: 33 });
        a.run(200);
        expect(a.life(target)).toBe(1000);
      },
    );
  });

  describe("a building's attack", () => {
    it("takes the ordered target before a nearer one, until that leaves its range", () => {
      const a = arena({ autoAttack: [true, false] });
      a.put(PROTOSS, "Pylon", 27, 30);
      const unit = a.put(PROTOSS, "PhotonCannon", 30, 30);
      const [near, target] = [a.put(TERRAN, "SiegeTank", 33, 30), a.put(TERRAN, "Medivac", 37, 30)];
      a.order({ kind: "attack", unit, target });
      a.run(40);
      expect([a.life(near), a.life(target) < 150]).toEqual([175, true]);
      a.order({ kind: "move", unit: target, x: 50, y: 30 });
      a.runUntil(() => a.life(near) < 175, 60);
      expect(a.attempt({ kind: "attack", unit, target })).toBe("InvalidTarget");
    });

    it("may be on a friend, ends with a stop, and needs power and a weapon that fits", () => {
      const a = arena();
      const unit = a.put(TERRAN, "MissileTurret", 30, 30);
      const target = a.put(TERRAN, "Medivac", 34, 30);
      expect(a.attempt({ kind: "attack", unit, target: a.put(TERRAN, "SCV", 30, 33) })).toBe("InvalidTarget");
      expect(a.strike(unit, target)).toBe(22);
      a.run(100);
      expect(a.life(target)).toBe(128);
      expect(a.attempt({ kind: "attack", unit: a.put(PROTOSS, "PhotonCannon", 38, 30), target })).toBe("Unpowered");
    });

    it("is passed on by a Bunker to those inside", () => {
      const a = arena({ autoAttack: [false, true] });
      const unit = a.put(TERRAN, "Bunker", 30.5, 30.5);
      const marine = a.put(TERRAN, "Marine", 27, 30);
      expect(a.attempt({ kind: "attack", unit, target: marine })).toBe("InvalidTarget");
      a.cast(marine, "EnterBunker", { target: unit });
      a.run(40);
      const [near, target] = [a.put(PROTOSS, "Zealot", 34, 30), a.put(PROTOSS, "Probe", 30, 37)];
      expect(a.attempt({ kind: "attack", unit, target: a.put(PROTOSS, "Probe", 50, 50) })).toBe("InvalidTarget");
      a.order({ kind: "attack", unit, target });
      a.runUntil(() => !a.alive(target));
      expect(a.life(near)).toBe(150);
      a.runUntil(() => a.life(near) < 150, 40);
    });
  });
});
