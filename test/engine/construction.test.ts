import { describe, expect, it } from "vitest";
import type { UnitName } from "../../src/catalog/ids.js";
import { checkIntent, submit } from "../../src/game/index.js";
import { Arena, drawnMap, flatMap, ONE_BASE, PROTOSS, TERRAN } from "./arena.js";

const build = (unit: number, type: UnitName, x: number, y: number) => ({ kind: "build", unit, type, x, y }) as const;

function start(a: Arena, player: number, worker: number, type: UnitName, x: number, y: number): number {
  a.order(build(worker, type, x, y));
  a.runUntil(() => a.all(player, type).length);
  return a.all(player, type)[0].tag;
}

describe("a Probe", () => {
  it("pays at once, walks to the site, and is free as soon as the building starts", () => {
    const a = new Arena();
    const probe = a.put(PROTOSS, "Probe", 10, 30);
    a.order(build(probe, "Pylon", 30.2, 29.9));
    expect(a.state(PROTOSS)).toMatchObject({ minerals: 9900, buildings: [] });
    // 18 cells at 2.8125 a second.
    expect(a.runUntil(() => a.all(PROTOSS, "Pylon").length)).toBeCloseTo(103, -1);
    const [pylon] = a.all(PROTOSS, "Pylon");
    expect(pylon).toMatchObject({ x: 30, y: 30, health: 20, shields: 20 });
    a.order({ kind: "move", unit: probe, x: 10, y: 10 });
    expect(a.runUntil(() => a.state(PROTOSS).supplyCap === 8)).toBe(400);
    expect(a.get(pylon.tag)).toMatchObject({ health: 200, shields: 200, progress: 1 });
    expect(a.state(PROTOSS).minerals).toBe(9900);
  });

  it("gets the price back when it is called away, and frees the site", () => {
    const a = new Arena();
    const probe = a.put(PROTOSS, "Probe", 10, 30);
    a.order(build(probe, "Pylon", 30, 30));
    a.run(20);
    a.order({ kind: "stop", unit: probe });
    expect(a.state(PROTOSS).minerals).toBe(10_000);
    expect(checkIntent(a.g, PROTOSS, build(probe, "Pylon", 30, 30))).toBeNull();
  });

  it("gets the price back when it dies on the way", () => {
    const a = new Arena();
    const probe = a.put(PROTOSS, "Probe", 10, 30);
    a.put(TERRAN, "SiegeTankSieged", 20, 35);
    a.order(build(probe, "Pylon", 50, 30));
    a.runUntil(() => !a.alive(probe));
    expect(a.state(PROTOSS)).toMatchObject({ minerals: 10_000, buildings: [] });
  });

  it.each(["SupplyDepot", "WidowMineBurrowed"] as const)("finds a hidden %s only at the site", (blocker) => {
    const a = new Arena({ fog: true, autoAttack: [false, false] });
    const probe = a.put(PROTOSS, "Probe", 10, 30);
    a.put(TERRAN, blocker, 40, 30);
    a.order(build(probe, "Pylon", 40, 30));
    a.runUntil(() => a.get(probe).order === "Idle");
    expect(a.state(PROTOSS)).toMatchObject({ minerals: 10_000, buildings: [] });
  });

  it("does not start a building whose requirement fell while it walked", () => {
    const a = new Arena();
    a.put(PROTOSS, "Pylon", 50, 10);
    const forge = a.put(PROTOSS, "Forge", 10.5, 50.5);
    const probe = a.put(PROTOSS, "Probe", 10, 10);
    a.order(build(probe, "PhotonCannon", 47, 10));
    a.set(forge, { hp: 1, shields: 0 });
    a.put(TERRAN, "Marine", 14, 50);
    a.runUntil(() => a.get(probe).order === "Idle");
    expect(a.all(PROTOSS, "PhotonCannon")).toEqual([]);
    expect(a.state(PROTOSS).minerals).toBe(10_000);
  });
});

describe("a rising building", () => {
  it("gives three quarters back when it is cancelled", () => {
    const a = new Arena();
    const pylon = start(a, PROTOSS, a.put(PROTOSS, "Probe", 28, 30), "Pylon", 30, 30);
    a.order({ kind: "cancel", building: pylon });
    a.run(500);
    expect(a.state(PROTOSS)).toMatchObject({ minerals: 9975, supplyCap: 0, buildings: [] });
  });

  it("meets no requirement and gives no power yet", () => {
    const a = new Arena();
    const probe = a.put(PROTOSS, "Probe", 28, 30);
    start(a, PROTOSS, probe, "Pylon", 30, 30);
    const gateway = build(probe, "Gateway", 34.5, 30.5);
    expect(checkIntent(a.g, PROTOSS, gateway)).toBe("MissingRequirement");
    a.put(PROTOSS, "Pylon", 5, 5);
    expect(checkIntent(a.g, PROTOSS, gateway)).toBe("Unpowered");
    a.run(400);
    expect(checkIntent(a.g, PROTOSS, gateway)).toBeNull();
  });

  it("moves its owner's units off the site", () => {
    const a = new Arena();
    const zealot = a.put(PROTOSS, "Zealot", 30.5, 30.5);
    start(a, PROTOSS, a.put(PROTOSS, "Probe", 25, 30), "Nexus", 30.5, 30.5);
    const { x, y } = a.get(zealot);
    expect(Math.max(Math.abs(x - 30.5), Math.abs(y - 30.5))).toBeGreaterThanOrEqual(2.5);
  });
});

describe("an SCV", () => {
  it("stays until its building is finished", () => {
    const a = new Arena();
    const scv = a.put(TERRAN, "SCV", 25, 30);
    start(a, TERRAN, scv, "SupplyDepot", 30, 30);
    a.run(479);
    expect(a.get(scv).order).toBe("Construct");
    a.run(1);
    expect(a.get(scv).order).toBe("Idle");
    expect(a.state(TERRAN).supplyCap).toBe(8);
  });

  it("halts the work by leaving, and another takes it up", () => {
    const a = new Arena();
    const scv = a.put(TERRAN, "SCV", 25, 30);
    const depot = start(a, TERRAN, scv, "SupplyDepot", 30, 30);
    a.run(239);
    a.order({ kind: "move", unit: scv, x: 5, y: 5 });
    a.run(1000);
    expect(a.get(depot)).toMatchObject({ progress: 0.5, health: 220 });
    a.cast(a.put(TERRAN, "SCV", 31.6, 30), "Repair", { target: depot });
    expect(a.runUntil(() => a.state(TERRAN).supplyCap === 8)).toBeCloseTo(242, -1);
    expect(a.state(TERRAN).minerals).toBe(9900);
  });

  it("halts the work by dying", () => {
    const a = new Arena();
    const scv = a.put(TERRAN, "SCV", 25, 30);
    const depot = start(a, TERRAN, scv, "SupplyDepot", 30, 30);
    const adept = a.put(PROTOSS, "Adept", 24, 30);
    a.order({ kind: "attack", unit: adept, target: scv });
    a.runUntil(() => !a.alive(scv));
    a.order({ kind: "move", unit: adept, x: 5, y: 5 });
    const { progress } = a.get(depot);
    a.run(600);
    expect(a.get(depot).progress).toBe(progress);
  });
});

describe("placement", () => {
  it("puts a gas mine on a geyser, once, and opens the geyser when it is finished", () => {
    const a = new Arena({ map: flatMap(64, ONE_BASE) });
    const probe = a.put(PROTOSS, "Probe", 22, 9);
    start(a, PROTOSS, probe, "Assimilator", 16.5, 9.5);
    const gather = { kind: "gather", unit: probe, resource: 4 } as const;
    expect(submit(a.g, PROTOSS, gather)).toBe("InvalidTarget");
    expect(submit(a.g, PROTOSS, build(probe, "Assimilator", 16.5, 9.5))).toBe("SiteBlocked");
    a.run(480);
    const scv = a.put(TERRAN, "SCV", 50, 50);
    expect(submit(a.g, TERRAN, build(scv, "Refinery", 16.5, 9.5))).toBe("SiteBlocked");
    expect(submit(a.g, TERRAN, { ...gather, unit: scv })).toBe("InvalidTarget");
    expect(submit(a.g, PROTOSS, gather)).toBeNull();
  });

  it("keeps a town hall three cells from the minerals", () => {
    const a = new Arena({ map: flatMap(64, ONE_BASE) });
    const probe = a.put(PROTOSS, "Probe", 30, 30);
    expect(checkIntent(a.g, PROTOSS, build(probe, "Nexus", 15.5, 16.5))).toBe("TooCloseToResources");
    expect(checkIntent(a.g, PROTOSS, build(probe, "Nexus", 16.5, 16.5))).toBeNull();
  });

  it("refuses unbuildable ground", () => {
    const a = new Arena({ map: drawnMap([".,"], 16) });
    const probe = a.put(PROTOSS, "Probe", 5, 5);
    expect(checkIntent(a.g, PROTOSS, build(probe, "Pylon", 16, 8))).toBe("SiteBlocked");
    expect(checkIntent(a.g, PROTOSS, build(probe, "Pylon", 15, 8))).toBeNull();
  });

  it.each([
    { pylon: 14, site: 8, verdict: null },
    { pylon: 14, site: 7, verdict: "Unpowered" },
    { pylon: 14, site: 18, verdict: "Unpowered" },
    { pylon: 18, site: 14, verdict: null },
  ])("has power for 6.5 cells, down a cliff but not up: $pylon to $site", ({ pylon, site, verdict }) => {
    const a = new Arena({ map: drawnMap([".^"], 16) });
    a.put(PROTOSS, "Pylon", pylon, 8);
    a.put(PROTOSS, "Forge", 3.5, 3.5);
    expect(checkIntent(a.g, PROTOSS, build(a.put(PROTOSS, "Probe", 3, 12), "PhotonCannon", site, 8))).toBe(verdict);
  });
});
