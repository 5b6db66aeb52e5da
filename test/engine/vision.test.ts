import { describe, expect, it } from "vitest";
import { checkIntent, gameState } from "../../src/game/index.js";
import { Arena, type ArenaOptions, drawnMap, flatMap, ONE_BASE, PROTOSS, TERRAN } from "./arena.js";

const foggy = (options?: ArenaOptions) => new Arena({ fog: true, autoAttack: [false, false], ...options });
const seenBy = (a: Arena, player: number) => a.state(player).enemyUnits.map((each) => each.type);

function walk(a: Arena, unit: number, x: number, y: number): void {
  a.order({ kind: "move", unit, x, y });
  a.runUntil(() => a.get(unit).order === "Idle");
  a.run(8);
}

describe("fog", () => {
  it("hides what is out of sight, workers included, unless the whole game is asked for", () => {
    const a = foggy();
    a.put(PROTOSS, "Stalker", 20, 30);
    a.put(TERRAN, "SCV", 30, 30);
    a.put(TERRAN, "Marine", 20, 41);
    a.put(TERRAN, "Barracks", 50.5, 50.5);
    expect([seenBy(a, PROTOSS), seenBy(a, TERRAN), a.state(PROTOSS).enemyBuildings]).toEqual([["SCV"], [], []]);
    expect(gameState(a.g, PROTOSS, true)).toMatchObject({
      enemyUnits: [{ type: "SCV", order: "Idle" }, { type: "Marine" }],
      enemyBuildings: [{ type: "Barracks", queue: [] }],
    });
  });

  it("hides a visible enemy's orders and queue, and the amounts of far resources", () => {
    const a = foggy({ map: flatMap(64, ONE_BASE) });
    a.put(PROTOSS, "Probe", 22, 5);
    a.put(TERRAN, "Marine", 25, 5);
    a.put(TERRAN, "Barracks", 25.5, 9.5);
    const { enemyUnits, enemyBuildings, resources } = a.state(PROTOSS);
    expect(enemyUnits[0]).not.toHaveProperty("order");
    expect(enemyBuildings[0]).not.toHaveProperty("queue");
    expect([resources[0].amount, resources[4].amount]).toEqual([undefined, 2250]);
  });

  it("keeps a Tank from firing farther than its side sees", () => {
    const a = foggy({ autoAttack: [false, true] });
    a.put(TERRAN, "SiegeTankSieged", 20, 30);
    const zealot = a.put(PROTOSS, "Zealot", 33, 30);
    a.run(100);
    expect(a.life(zealot)).toBe(150);
    a.put(TERRAN, "Medivac", 30, 30);
    a.run(10);
    expect(a.life(zealot)).toBe(110);
  });

  it("ends an attack on a target that gets out of sight", () => {
    const a = foggy();
    const unit = a.put(PROTOSS, "Zealot", 10, 30);
    const target = a.put(TERRAN, "Hellion", 18, 30);
    a.order({ kind: "attack", unit, target });
    walk(a, target, 60, 30);
    expect(a.get(unit).order).toBe("Idle");
    expect(a.get(unit).x).toBeLessThan(15);
  });
});

describe("high ground", () => {
  const cliff = () => foggy({ map: drawnMap([".^"], 24) });

  it("sees down, and is not seen from below", () => {
    const a = cliff();
    a.put(PROTOSS, "Stalker", 21, 12);
    a.put(TERRAN, "Marine", 26, 12);
    expect([seenBy(a, PROTOSS), seenBy(a, TERRAN)]).toEqual([[], ["Stalker"]]);
  });

  it.each(["Observer", "Colossus"] as const)("is seen by a %s below it", (type) => {
    const a = cliff();
    a.put(PROTOSS, type, 21, 12);
    a.put(TERRAN, "Marine", 26, 12);
    expect(seenBy(a, PROTOSS)).toEqual(["Marine"]);
  });

  it("hides no flyer, and hides an attacker only once it has stopped", () => {
    const a = cliff();
    const stalker = a.put(PROTOSS, "Stalker", 21, 12);
    a.put(TERRAN, "Medivac", 26, 14);
    const marine = a.put(TERRAN, "Marine", 26, 12);
    expect(seenBy(a, PROTOSS)).toEqual(["Medivac"]);
    a.strike(marine, stalker);
    a.run(8);
    expect(seenBy(a, PROTOSS)).toEqual(["Medivac", "Marine"]);
    a.run(48);
    expect(seenBy(a, PROTOSS)).toEqual(["Medivac"]);
  });
});

describe.each([true, false])("cloak, with fog %s,", (fog) => {
  it("keeps an Observer from sight and fire until a Turret is near", () => {
    const a = foggy({ fog, autoAttack: [true, true] });
    const target = a.put(PROTOSS, "Observer", 20, 30);
    const unit = a.put(TERRAN, "Marine", 23, 30);
    a.put(TERRAN, "MissileTurret", 32, 30);
    a.run(100);
    expect([seenBy(a, TERRAN), a.life(target)]).toEqual([[], 60]);
    expect(checkIntent(a.g, TERRAN, { kind: "attack", unit, target })).toBe("TargetNotVisible");
    a.put(TERRAN, "MissileTurret", 20, 41);
    a.run(200);
    expect(a.alive(target)).toBe(false);
  });

  it("hides a burrowed Mine from a Cannon without power, but not from one with it", () => {
    const a = foggy({ fog });
    a.put(TERRAN, "WidowMineBurrowed", 20, 30);
    a.put(PROTOSS, "PhotonCannon", 28, 30);
    expect(seenBy(a, PROTOSS)).toEqual([]);
    a.put(PROTOSS, "Pylon", 32, 30);
    expect(seenBy(a, PROTOSS)).toEqual(["WidowMineBurrowed"]);
  });
});

describe("memory", () => {
  function scouted() {
    const a = foggy();
    const probe = a.put(PROTOSS, "Probe", 44, 30);
    const depot = a.put(TERRAN, "SupplyDepot", 50, 30);
    a.put(TERRAN, "Marine", 50, 33);
    walk(a, probe, 10, 30);
    return { a, probe, depot };
  }

  it("keeps a building as it was last seen, and no unit", () => {
    const { a, depot } = scouted();
    a.cast(depot, "Transform");
    a.run(8);
    expect(a.state(PROTOSS)).toMatchObject({ enemyUnits: [] });
    expect(a.state(PROTOSS).enemyBuildings).toEqual([
      { tag: depot, type: "SupplyDepot", x: 50, y: 30, lastSeenLoop: 16 },
    ]);
  });

  it("keeps a building that fell unseen until its ground is seen again", () => {
    const { a, probe, depot } = scouted();
    a.set(depot, { hp: 1 });
    a.run(16);
    expect([a.alive(depot), a.state(PROTOSS).enemyBuildings.length]).toEqual([false, 1]);
    walk(a, probe, 44, 30);
    expect(a.state(PROTOSS).enemyBuildings).toEqual([]);
  });

  it("drops a building that is seen to fall", () => {
    const a = foggy();
    const depot = a.put(TERRAN, "SupplyDepot", 50, 30);
    a.set(depot, { hp: 1 });
    a.strike(a.put(PROTOSS, "Stalker", 44, 30), depot);
    expect(a.state(PROTOSS).enemyBuildings).toEqual([]);
  });
});
