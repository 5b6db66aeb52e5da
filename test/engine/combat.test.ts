import { describe, expect, it } from "vitest";
import type { UnitName } from "../../src/catalog/ids.js";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { checkIntent } from "../../src/game/index.js";
import { Arena, flatMap, ONE_BASE, PROTOSS, TERRAN } from "./arena.js";
import { setAutoAttack } from "./poke.js";

describe.each(RULE_SET_NAMES)("under %s rules", (rules) => {
  const peaceful = () => new Arena({ rules, autoAttack: [false, false] });

  function duel(attacker: UnitName, defender: UnitName, distance: number) {
    const a = peaceful();
    const unit = a.put(0, attacker, 20, 30);
    const target = a.put(1, defender, 20 + distance, 30);
    return { a, unit, target };
  }

  describe("damage", () => {
    it("from a Probe leaves a Zealot 46 shields in classic and 45 in ladder", () => {
      const { a, unit, target } = duel("Probe", "Zealot", 0.9);
      a.strike(unit, target);
      expect(a.get(target)).toMatchObject({ health: 100, shields: { classic: 46, ladder: 45 }[rules] });
    });

    it("spills from shields into health, and meets armour once", () => {
      const { a, unit, target } = duel("Marauder", "Stalker", 4);
      a.set(target, { shields: 5 });
      a.strike(unit, target);
      expect(a.get(target)).toMatchObject({ shields: 0, health: 80 - (20 - 5 - 1) });
    });

    it("that armour swallows is nothing in classic and half a point in ladder", () => {
      const { a, unit, target } = duel("HighTemplar", "Marauder", 4);
      a.upgrade(1, "TerranInfantryArmorsLevel1", "TerranInfantryArmorsLevel2", "TerranInfantryArmorsLevel3");
      a.order({ kind: "attack", unit, target });
      a.run(20);
      expect(a.get(target).health).toBe({ classic: 125, ladder: 124.5 }[rules]);
    });

    it("meets armour on each of several hits", () => {
      const { a, unit, target } = duel("Zealot", "Marauder", 1.1);
      expect(a.strike(unit, target)).toBe(2 * (8 - 1));
    });

    it("meets the shield upgrade only while there are shields", () => {
      const { a, unit, target } = duel("Marine", "Zealot", 4);
      a.upgrade(1, "ProtossShieldsLevel1");
      expect(a.strike(unit, target)).toBe({ classic: 4, ladder: 5 }[rules]);
      a.set(target, { shields: 0 });
      expect(a.strike(unit, target)).toBe(5);
    });

    it("destroys a building, with its supply and its ground", () => {
      const { a, unit, target } = duel("Immortal", "Pylon", 5);
      a.order({ kind: "attack", unit, target });
      a.runUntil(() => !a.alive(target));
      expect(a.state(1)).toMatchObject({ buildings: [], supplyCap: 0 });
      a.order({ kind: "move", unit, x: 25, y: 30 });
      a.run(60);
      expect(a.get(unit).x).toBeCloseTo(25, 1);
    });
  });

  describe("a weapon", () => {
    it("reaches from edge to edge", () => {
      const a = new Arena({ rules });
      a.put(PROTOSS, "Pylon", 17, 30);
      a.put(PROTOSS, "PhotonCannon", 20, 30);
      const inside = a.put(TERRAN, "SCV", 20 + 1.125 + 7 + 0.375, 30);
      const outside = a.put(TERRAN, "SCV", 20, 30.05 + 1.125 + 7 + 0.375);
      a.run(200);
      expect([a.alive(inside), a.get(outside).health]).toEqual([false, 45]);
    });

    it("fires once a cooldown, plus half a loop of random delay on average", () => {
      const { a, unit, target } = duel("Marine", "CommandCenter", 4);
      a.order({ kind: "attack", unit, target });
      a.run(2000);
      const shots = (1500 - a.get(target).health) / 5;
      expect(Math.abs(shots - 2000 / (0.861 * 16 + 0.5))).toBeLessThan(3);
    });

    it("turns for a loop, and winds up before the shot leaves", () => {
      const { a, unit, target } = duel("Hellion", "Zealot", 4);
      a.order({ kind: "attack", unit, target });
      expect(a.runUntil(() => a.get(target).shields < 50)).toBe(1 + 0.25 * 16 + 1);
    });

    it("loses its shot to a move during the wind-up, in ladder only", () => {
      const { a, unit, target } = duel("Hellion", "Zealot", 3);
      a.order({ kind: "attack", unit, target });
      a.run(2);
      a.order({ kind: "move", unit, x: 20, y: 40 });
      setAutoAttack(a.g, 0b01);
      a.run(10);
      expect(a.get(target).shields).toBe({ classic: 37, ladder: 50 }[rules]);
    });

    it("with a missile hits after its flight", () => {
      const { a, unit, target } = duel("Marauder", "Stalker", 5);
      a.order({ kind: "attack", unit, target });
      expect(a.runUntil(() => a.get(target).shields < 80)).toBe(1 + (5 / 20) * 16 + 1);
    });

    it.each([
      ["Zealot", "Medivac", "InvalidTarget"],
      ["Marauder", "VikingFighter", "InvalidTarget"],
      ["VikingFighter", "Stalker", "InvalidTarget"],
      ["Medivac", "Zealot", "NotCapable"],
      ["VikingFighter", "Colossus", null],
      ["Marauder", "Colossus", null],
      ["Stalker", "Medivac", null],
      ["Zealot", "VikingAssault", null],
    ] as const)("of a %s against a %s answers %s, and acts the same unbidden", (attacker, defender, verdict) => {
      const a = new Arena({ rules, autoAttack: [true, false] });
      const unit = a.put(0, attacker, 20, 30);
      const target = a.put(1, defender, 23, 30);
      const before = a.life(target);
      expect(checkIntent(a.g, 0, { kind: "attack", unit, target })).toBe(verdict);
      a.run(40);
      expect(a.life(target) < before).toBe(verdict === null);
    });

    it("of a Missile Turret fires at the air only, and a Cannon's needs power", () => {
      const a = new Arena({ rules, autoAttack: [true, true] });
      a.put(TERRAN, "MissileTurret", 20, 30);
      a.put(PROTOSS, "PhotonCannon", 24, 30);
      const observer = a.put(PROTOSS, "Observer", 22, 33);
      a.run(200);
      expect(a.alive(observer)).toBe(false);
      expect(a.state(PROTOSS).buildings).toMatchObject([{ shields: 150 }]);
      expect(a.state(TERRAN).buildings).toMatchObject([{ health: 250 }]);
    });
  });

  describe("engagement", () => {
    it("needs no order, and takes a fighter before a nearer worker or building", () => {
      const a = new Arena({ rules, autoAttack: [true, false] });
      a.put(PROTOSS, "Stalker", 20, 30);
      const others = [a.put(TERRAN, "SCV", 22, 30), a.put(TERRAN, "SupplyDepot", 20, 33)];
      const marine = a.put(TERRAN, "Marine", 15, 30);
      a.runUntil(() => !a.alive(marine));
      expect(others.map((tag) => a.life(tag))).toEqual([45, 400]);
    });

    it("goes on under a move order in classic only", () => {
      const a = new Arena({ rules, autoAttack: [false, true] });
      const pylon = a.put(PROTOSS, "Pylon", 25, 34);
      const unit = a.put(TERRAN, "Marine", 15, 30);
      a.order({ kind: "move", unit, x: 42, y: 30 });
      expect(a.runUntil(() => a.get(unit).order === "Idle")).toBeCloseTo((27 / 2.25) * 16, -1);
      expect(a.life(pylon) < 400).toBe(rules === "classic");
    });

    it("goes on while mining in classic only", () => {
      const a = new Arena({ rules, map: flatMap(64, ONE_BASE), autoAttack: [true, false] });
      a.put(PROTOSS, "Nexus", 16.5, 16.5);
      const unit = a.put(PROTOSS, "Probe", 11.4, 16.5);
      const marine = a.put(TERRAN, "Marine", 11.4, 17.3);
      a.order({ kind: "gather", unit, resource: 2 });
      a.run(200);
      expect(a.life(marine) < 45).toBe(rules === "classic");
      expect(a.state(PROTOSS).minerals).toBeGreaterThan(10_000);
    });

    it.each(["attack", "attackMove"] as const)("under %s advances in classic, and stops in ladder", (kind) => {
      const a = new Arena({ rules });
      const target = a.put(PROTOSS, "Pylon", 30, 30);
      const unit = a.put(TERRAN, "Marine", 15, 30);
      a.order(kind === "attack" ? { kind, unit, target } : { kind, unit, x: 50, y: 30 });
      a.run(200);
      expect(30 - a.get(unit).x - 1.125 - 0.375).toBeCloseTo({ classic: 0, ladder: 5 }[rules], 0);
      expect(a.life(target)).toBeLessThan(400);
    });

    it("ends with a move: the unit no longer chases its target", () => {
      const a = new Arena({ rules, autoAttack: [true, false] });
      const unit = a.put(PROTOSS, "Stalker", 20, 30);
      const target = a.put(TERRAN, "Marine", 40, 30);
      a.order({ kind: "attack", unit, target });
      a.run(20);
      expect(a.get(unit).x).toBeGreaterThan(23);
      a.order({ kind: "move", unit, x: 10, y: 30 });
      a.run(400);
      expect(a.get(unit).x).toBeCloseTo(10, 1);
      expect(a.life(target)).toBe(45);
    });

    it("ends with a move: the unit no longer focuses its target", () => {
      const a = new Arena({ rules, autoAttack: [true, false] });
      const unit = a.put(PROTOSS, "Sentry", 20, 30);
      const near = a.put(TERRAN, "Marauder", 17, 30);
      const far = a.put(TERRAN, "Marauder", 25, 30);
      a.strike(unit, far);
      a.order({ kind: "move", unit, x: 20, y: 31 });
      a.run(100);
      expect(a.life(far)).toBe(120);
      expect(a.life(near)).toBeLessThan(125);
    });

    it("resumes an attack-move after the kill", () => {
      const a = new Arena({ rules });
      const unit = a.put(PROTOSS, "Zealot", 10, 30);
      const marine = a.put(TERRAN, "Marine", 25, 33);
      a.order({ kind: "attackMove", unit, x: 50, y: 30 });
      a.runUntil(() => a.get(unit).order === "Idle");
      expect(a.alive(marine)).toBe(false);
      expect(a.get(unit).x).toBeCloseTo(50, 1);
    });
  });

  it("shields come back at 2 a second, from 10 seconds after the last hit", () => {
    const { a, unit, target } = duel("Marauder", "Stalker", 4);
    a.set(target, { shields: 0 });
    a.strike(unit, target);
    a.run(159);
    expect(a.get(target).shields).toBe(0);
    a.run(160);
    expect(a.get(target)).toMatchObject({ shields: 20, health: 61 });
    a.run(1000);
    expect(a.get(target).shields).toBe(80);
  });

  it("a Terran building burns under a third of its health, at 3 a second", () => {
    const a = peaceful();
    const [burning, sound] = [a.put(TERRAN, "SupplyDepot", 10, 10), a.put(TERRAN, "SupplyDepot", 20, 10)];
    a.set(burning, { hp: 133 });
    a.set(sound, { hp: 134 });
    a.run(160);
    expect([a.life(burning), a.life(sound)]).toEqual([103, 134]);
  });

  describe("defeat", () => {
    it("comes with the last building, whatever units are left", () => {
      const a = new Arena({ rules, defeat: "buildings" });
      a.put(PROTOSS, "Pylon", 5, 5);
      a.put(TERRAN, "Marine", 58, 58);
      const depots = [a.put(TERRAN, "SupplyDepot", 30, 30), a.put(TERRAN, "SupplyDepot", 30, 33)];
      a.put(PROTOSS, "Immortal", 26, 31);
      a.runUntil(() => a.state(TERRAN).buildings.length === 1);
      expect(a.state(TERRAN).outcome).toBe("playing");
      a.runUntil(() => !depots.some((depot) => a.alive(depot)));
      expect([a.state(PROTOSS).outcome, a.state(TERRAN).outcome]).toEqual(["win", "loss"]);
    });

    it("of both in one tick is a draw", () => {
      const a = new Arena({ rules, defeat: "entities" });
      for (const player of [0, 1]) a.set(a.put(player, "Stalker", 20 + 4 * player, 30), { hp: 6, shields: 0 });
      a.run(20);
      expect([a.state(0).outcome, a.state(1).outcome]).toEqual(["draw", "draw"]);
    });
  });
});
