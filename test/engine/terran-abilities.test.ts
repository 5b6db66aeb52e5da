import { describe, expect, it } from "vitest";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { checkIntent } from "../../src/game/index.js";
import { Arena, type ArenaOptions, drawnMap, flatMap, ONE_BASE, PROTOSS, TERRAN } from "./arena.js";

/** How far a unit walks east in one Normal second. */
function pace(a: Arena, unit: number): number {
  const { x, y } = a.get(unit);
  a.order({ kind: "move", unit, x: 62, y });
  a.run(16);
  a.order({ kind: "stop", unit });
  return a.get(unit).x - x;
}

describe.each(RULE_SET_NAMES)("under %s rules", (rules) => {
  const arena = (options?: ArenaOptions) => new Arena({ rules, autoAttack: [false, false], ...options });
  const onGuard = (options?: ArenaOptions) => arena({ autoAttack: [false, true], ...options });

  describe("Stim", () => {
    it.each([
      ["Marine", 35],
      ["Marauder", 105],
    ] as const)("leaves a %s %i health, and half as fast again for 15 seconds", (type, health) => {
      const a = arena();
      a.upgrade(TERRAN, "Stimpack");
      const unit = a.put(TERRAN, type, 10, 30);
      a.cast(unit, "Stim");
      a.run(240 - 16);
      expect([a.life(unit), pace(a, unit), pace(a, unit)]).toEqual([health, 3.375, 2.25]);
    });

    it("speeds up attacks by half", () => {
      const a = arena();
      a.upgrade(TERRAN, "Stimpack");
      const unit = a.put(TERRAN, "Marine", 20, 30);
      const target = a.put(PROTOSS, "Archon", 24, 30);
      a.cast(unit, "Stim");
      a.order({ kind: "attack", unit, target });
      a.run(240);
      expect(Math.abs((360 - a.life(target)) / 6 - 240 / ((0.861 * 16) / 1.5 + 0.5))).toBeLessThan(1.5);
    });

    it("never kills", () => {
      const a = arena();
      a.upgrade(TERRAN, "Stimpack");
      const unit = a.put(TERRAN, "Marine", 20, 30);
      a.set(unit, { hp: 10 });
      expect(checkIntent(a.g, TERRAN, { kind: "cast", unit, ability: "Stim" })).toBe("NotCapable");
    });
  });

  it("Combat Shield adds 10 health to old Marines and new", () => {
    const a = arena();
    const old = a.put(TERRAN, "Marine", 20, 30);
    a.set(old, { hp: 20 });
    a.upgrade(TERRAN, "ShieldWall");
    expect(a.get(old)).toMatchObject({ health: 30, maxHealth: 55 });
    expect(a.life(a.put(TERRAN, "Marine", 22, 30))).toBe(55);
  });

  it("Concussive Shells halve the speed of all but massive units, for 1.5 seconds", () => {
    const a = arena();
    const marauder = a.put(TERRAN, "Marauder", 20, 30);
    const [zealot, colossus] = [a.put(PROTOSS, "Zealot", 22, 33), a.put(PROTOSS, "Colossus", 22, 27)];
    a.strike(marauder, zealot);
    expect(pace(a, zealot)).toBe(2.25);
    a.upgrade(TERRAN, "PunisherGrenades");
    a.strike(marauder, zealot);
    expect(pace(a, zealot)).toBe(1.125);
    a.run(8);
    expect(pace(a, zealot)).toBe(2.25);
    a.strike(marauder, colossus);
    expect(pace(a, colossus)).toBe(2.25);
  });

  it("a Hellion burns every enemy on its line", () => {
    const a = arena();
    const line = [22, 24, 26, 29].map((x) => a.put(PROTOSS, "Probe", x, 30));
    const spared = [a.put(PROTOSS, "Probe", 24, 31), a.put(TERRAN, "SCV", 23, 30)];
    a.strike(a.put(TERRAN, "Hellion", 20, 30), line[1]);
    expect([...line, ...spared].map((tag) => a.life(tag))).toEqual([26, 26, 26, 40, 40, 45]);
  });

  describe("a Widow Mine", () => {
    it("burrows, kills a Stalker, splashes both sides, and shows while it reloads", () => {
      const a = onGuard();
      const mine = a.put(TERRAN, "WidowMine", 20, 30);
      a.cast(mine, "Transform");
      expect(a.runUntil(() => a.get(mine).type === "WidowMineBurrowed")).toBe(52 + 1);
      const stalker = a.put(PROTOSS, "Stalker", 24, 30);
      const splashed = [a.put(PROTOSS, "Archon", 26, 30), a.put(TERRAN, "Medivac", 24, 31)];
      const seen = () => a.state(PROTOSS).enemyUnits.some((each) => each.tag === mine);
      expect(seen()).toBe(false);
      expect(a.runUntil(() => !a.alive(stalker))).toBeCloseTo(24 + (4 / 6.4) * 16, -1);
      expect(splashed.map((tag) => a.life(tag))).toEqual([360 - 40 - 25, 150 - 40]);
      a.run(8);
      expect(seen()).toBe(true);
      a.order({ kind: "move", unit: splashed[0], x: 50, y: 30 });
      expect(Math.abs(a.runUntil(() => !seen()) - (640 - 24 - 8))).toBeLessThan(12);
    });

    it("ignores buildings", () => {
      const a = onGuard();
      a.put(TERRAN, "WidowMineBurrowed", 20, 30);
      const pylon = a.put(PROTOSS, "Pylon", 23, 30);
      a.run(100);
      expect(a.life(pylon)).toBe(400);
    });
  });

  describe("a Siege Tank", () => {
    it("takes 69 loops to siege, and is busy and then immobile", () => {
      const a = arena();
      const unit = a.put(TERRAN, "SiegeTank", 20, 30);
      const move = { kind: "move", unit, x: 40, y: 30 } as const;
      a.cast(unit, "Transform");
      expect(checkIntent(a.g, TERRAN, move)).toBe("Busy");
      expect(a.runUntil(() => a.get(unit).type === "SiegeTankSieged")).toBe(69 + 1);
      expect(checkIntent(a.g, TERRAN, move)).toBe("NotCapable");
      a.cast(unit, "Transform");
      expect(a.runUntil(() => checkIntent(a.g, TERRAN, move) === null)).toBe(61 + 1);
    });

    it.each([
      [1.9, false],
      [2.1, true],
      [13, true],
      [13.1, false],
    ])("in siege mode, at %f cells, fires: %s", (range, fires) => {
      const a = onGuard();
      a.put(TERRAN, "SiegeTankSieged", 20, 30);
      const zealot = a.put(PROTOSS, "Zealot", 20 + 0.875 + range + 0.5, 30);
      a.run(20);
      expect(a.life(zealot) < 150).toBe(fires);
    });

    it("splashes in three rings, friends too, but not the air", () => {
      const a = arena();
      const target = a.put(PROTOSS, "Probe", 30, 30);
      const friends = [30.8, 28.9].map((y) => a.put(TERRAN, "Marine", 30, y));
      const outer = [a.put(PROTOSS, "Probe", 31.5, 30), a.put(PROTOSS, "Probe", 28.3, 30)];
      const viking = a.put(TERRAN, "VikingFighter", 30, 30);
      a.strike(a.put(TERRAN, "SiegeTankSieged", 20, 30), target);
      expect([...friends, ...outer, viking].map((tag) => a.life(tag))).toEqual([5, 25, 30, 40, 135]);
    });

    it.each([
      ["SupplyDepot", 45],
      ["SupplyDepotLowered", 35],
    ] as const)("that shells a %s leaves an SCV beside it %i health", (type, health) => {
      const a = arena();
      const depot = a.put(TERRAN, type, 30, 30);
      const scv = a.put(TERRAN, "SCV", 31.4, 30);
      a.strike(a.put(PROTOSS, "SiegeTankSieged", 20, 30), depot);
      expect(a.life(scv)).toBe(health);
    });
  });

  it("a Medivac heals one biological unit, 9 a second, three for one energy", () => {
    const a = arena();
    const [worse, better, hellion] = (["Marauder", "Marauder", "Hellion"] as const).map((type, i) => {
      const tag = a.put(TERRAN, type, 22, 28 + 2 * i);
      a.set(tag, { hp: [20, 100, 1][i] });
      return tag;
    });
    const medivac = a.put(TERRAN, "Medivac", 20, 30);
    a.run(32);
    expect([worse, better, hellion].map((tag) => a.life(tag))).toEqual([38, 100, 1]);
    expect(a.get(medivac).energy).toBe(50 - 6 + 2 * 0.5625);
    a.run(400);
    expect([worse, better, hellion].map((tag) => a.life(tag))).toEqual([125, 125, 1]);
  });

  it("a Viking lands to fight the ground, and is then hit by ground weapons", () => {
    const a = onGuard();
    const viking = a.put(TERRAN, "VikingFighter", 20, 30);
    const zealot = a.put(PROTOSS, "Zealot", 20, 30);
    a.cast(viking, "Transform");
    expect(a.runUntil(() => a.get(viking).type === "VikingAssault")).toBe(41 + 1);
    expect(a.life(zealot)).toBe(150);
    expect(a.strike(zealot, viking)).toBe(16);
    a.run(10);
    expect(a.life(zealot)).toBeLessThan(150);
  });

  describe("a Liberator", () => {
    it("flies within five cells of its zone, and fires only at units in it", () => {
      const a = onGuard();
      const liberator = a.put(TERRAN, "Liberator", 10, 30);
      const inside = a.put(PROTOSS, "Zealot", 34, 30);
      const spared = [a.put(PROTOSS, "Zealot", 23, 30), a.put(PROTOSS, "Pylon", 30, 32)];
      a.cast(liberator, "Transform", { x: 30, y: 30 });
      a.run(400);
      expect(a.get(liberator).type).toBe("LiberatorAG");
      expect(a.get(liberator).x).toBeCloseTo(25, 0);
      expect([inside, ...spared].map((tag) => a.life(tag))).toEqual([0, 150, 400]);
    });

    it("splashes other flyers", () => {
      const a = arena();
      const flyers = [30, 31.5, 33].map((y) => a.put(PROTOSS, "VikingFighter", 24, y));
      a.strike(a.put(TERRAN, "Liberator", 20, 30), flyers[0]);
      expect(flyers.map((tag) => a.life(tag))).toEqual([125, 125, 135]);
    });
  });

  describe("a Bunker", () => {
    function manned() {
      const a = onGuard();
      const bunker = a.put(TERRAN, "Bunker", 20.5, 30.5);
      const crew = (["Marine", "Marine", "Marauder"] as const).map((type, i) => a.put(TERRAN, type, 15, 28 + 2 * i));
      for (const unit of crew) a.cast(unit, "EnterBunker", { target: bunker });
      a.run(60);
      return { a, bunker, crew };
    }

    it("holds four places, hides its crew and gives it a cell more range", () => {
      const { a, bunker, crew } = manned();
      const late = a.put(TERRAN, "Marine", 15, 30);
      expect(checkIntent(a.g, TERRAN, { kind: "cast", unit: late, ability: "EnterBunker", target: bunker })).toBe(
        "InvalidTarget",
      );
      expect(checkIntent(a.g, TERRAN, { kind: "move", unit: crew[0], x: 5, y: 5 })).toBe("Busy");
      expect(a.state(PROTOSS).enemyUnits.map((each) => each.tag)).toEqual([late]);
      const archon = a.put(PROTOSS, "Archon", 20.5 + 1.8125 + 6 + 1, 30.5);
      a.run(10);
      expect(a.life(archon)).toBe(360 - 6 - 6 - 10);
    });

    it.each(["unloaded", "destroyed"])("lets its crew out unhurt when it is %s", (how) => {
      const { a, bunker, crew } = manned();
      if (how === "unloaded") a.cast(bunker, "Unload");
      else a.set(bunker, { hp: 1 });
      a.run(8);
      expect(crew.map((unit) => a.life(unit))).toEqual([45, 45, 125]);
      for (const unit of crew) a.order({ kind: "move", unit, x: 40, y: 40 });
      a.run(250);
      expect(crew.every((unit) => a.get(unit).x > 37)).toBe(true);
    });
  });

  it("a MULE lands, mines 25 a trip without supply, and is gone after 1,508 loops", () => {
    const a = arena({ map: flatMap(64, ONE_BASE), bank: 0 });
    const orbital = a.put(TERRAN, "OrbitalCommand", 16.5, 16.5);
    a.cast(orbital, "CallMule", { x: 12, y: 16 });
    expect(a.get(orbital).energy).toBe(0);
    expect(a.runUntil(() => a.all(TERRAN, "MULE").length === 0)).toBe(1508 + 1);
    expect([200, 225]).toContain(a.state(TERRAN).minerals);
    expect(a.state(TERRAN).supplyUsed).toBe(0);
  });

  it("a Scan shows all within 13 cells, cloaked or on high ground, for 12 seconds", () => {
    const a = arena({ map: drawnMap([".^", ".^"], 32), fog: true });
    const orbital = a.put(TERRAN, "OrbitalCommand", 5.5, 5.5);
    a.put(PROTOSS, "Observer", 50, 40);
    a.put(PROTOSS, "Zealot", 50, 52);
    a.put(PROTOSS, "Stalker", 50, 55);
    a.cast(orbital, "Scan", { x: 50, y: 40 });
    a.run(192);
    expect(a.state(TERRAN).enemyUnits.map((each) => each.type)).toEqual(["Observer", "Zealot"]);
    a.run(16);
    expect(a.state(TERRAN).enemyUnits).toEqual([]);
  });

  describe("Repair", () => {
    it("of four fifths of a Tank takes four fifths of its build time and a fifth of its price", () => {
      const a = arena();
      const tank = a.put(TERRAN, "SiegeTank", 20, 30);
      const scv = a.put(TERRAN, "SCV", 21.3, 30);
      a.set(tank, { hp: 35 });
      a.cast(scv, "Repair", { target: tank });
      expect(a.runUntil(() => a.life(tank) === 175) / (0.8 * 720)).toBeCloseTo(1, 1);
      a.run(2);
      expect(a.state(TERRAN)).toMatchObject({ minerals: 10_000 - 30, gas: 10_000 - 25 });
      expect(a.get(scv).order).toBe("Idle");
    });

    it("stops when the money runs out, and is not for flesh", () => {
      const a = arena({ bank: 5 });
      const depot = a.put(TERRAN, "SupplyDepot", 20, 30);
      const [unit, target] = [a.put(TERRAN, "SCV", 22, 30), a.put(TERRAN, "Marine", 25, 30)];
      a.set(depot, { hp: 160 });
      a.set(target, { hp: 5 });
      expect(checkIntent(a.g, TERRAN, { kind: "cast", unit, ability: "Repair", target })).toBe("InvalidTarget");
      a.cast(unit, "Repair", { target: depot });
      a.run(400);
      expect(a.state(TERRAN).minerals).toBe(0);
      expect(Math.floor(a.life(depot) / 16)).toBe(160 / 16 + 5);
    });
  });

  it("a Depot walls a passage until it is lowered, and cannot rise under an enemy", () => {
    const a = arena({ map: drawnMap(["################", "................", "################"], 2) });
    const depot = a.put(TERRAN, "SupplyDepot", 16, 3);
    const unit = a.put(PROTOSS, "Zealot", 5, 3);
    a.order({ kind: "move", unit, x: 28, y: 3 });
    a.run(300);
    expect(a.get(unit).x).toBeLessThan(15);
    a.cast(depot, "Transform");
    expect(a.state(TERRAN).supplyCap).toBe(8);
    a.order({ kind: "move", unit, x: 28, y: 3 });
    a.runUntil(() => a.get(unit).x > 16, 100);
    const raise = { kind: "cast", unit: depot, ability: "Transform" } as const;
    expect(checkIntent(a.g, TERRAN, raise)).toBe("SiteBlocked");
    a.run(50);
    a.order(raise);
    a.run(21 + 1);
    expect(a.get(depot).type).toBe("SupplyDepot");
  });
});
