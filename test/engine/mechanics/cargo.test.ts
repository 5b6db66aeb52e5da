import { expect, it } from "vitest";
import { setScene } from "../../../src/game/index.js";
import { drawnMap } from "../arena.js";
import { underBothRules, type WholeArena } from "./whole-arena.js";

const aboard = (a: WholeArena, carrier: number) => a.get(carrier).passengers?.length ?? 0;

underBothRules("cargo", (arena) => {
  it.each([
    ["Medivac", "Marauder"],
    ["WarpPrism", "Zealot"],
    ["OverlordTransport", "Roach"],
  ] as const)("a %s takes 8 places, and sets one passenger down each second", (type, passenger) => {
    const a = arena();
    const carrier = a.put(0, type, 10, 30);
    const units = [0, 1, 2, 3, 4].map((i) => a.put(0, passenger, 20, 28 + i));
    for (const target of units.slice(0, 4)) a.cast(carrier, "Load", { target });
    a.runUntil(() => aboard(a, carrier) === 4);
    expect(a.tryCast(carrier, "Load", { target: units[4] })).toBe("InvalidTarget");
    expect(a.attempt({ kind: "move", unit: units[0], x: 9, y: 9 })).toBe("Busy");
    a.cast(carrier, "UnloadAllAt", { x: 40, y: 30 });
    a.order({ kind: "move", unit: carrier, x: 10, y: 30, queue: true });
    a.runUntil(() => aboard(a, carrier) === 3);
    expect([2, 1, 0].map((left) => a.runUntil(() => aboard(a, carrier) === left))).toEqual([16, 16, 16]);
    expect(Math.max(...units.slice(0, 4).map((unit) => a.distance(unit, { x: 40, y: 30 })))).toBeLessThan(3.5);
    a.runUntil(() => a.get(carrier).x < 30);
  });

  it("a Warp Prism picks up from 5 cells, and its passengers die with it", () => {
    const a = arena();
    const [prism, near, far] = [a.put(0, "WarpPrism", 10, 30), a.put(0, "Zealot", 16, 30), a.put(0, "Zealot", 10, 37)];
    for (const target of [near, far]) a.cast(prism, "Load", { target });
    expect(a.get(prism).passengers).toEqual([near]);
    setScene(a.g, { kind: "kill", unit: prism });
    a.run(2);
    expect([a.alive(near), a.alive(far)]).toEqual([false, true]);
  });

  it("a loaded Overlord does not become an Overseer", () => {
    const a = arena();
    a.put(0, "Lair", 10.5, 10.5);
    const overlord = a.put(0, "OverlordTransport", 30, 30);
    const morph = () => a.attempt({ kind: "morph", building: overlord, type: "Overseer" });
    a.cast(overlord, "Load", { target: a.put(0, "Drone", 30, 30) });
    expect(morph()).toBe("Busy");
    a.cast(overlord, "UnloadAll");
    expect(morph()).toBe(null);
  });

  it("nobody gets off far from ground, and nothing sieged, burrowed or flying gets on", () => {
    const a = arena({ map: drawnMap([".###", ".###", ".###", ".###"], 16) });
    const medivac = a.put(0, "Medivac", 10, 30);
    for (const type of ["SiegeTankSieged", "InfestorBurrowed", "VikingFighter"] as const) {
      expect(a.tryCast(medivac, "Load", { target: a.put(0, type, 8, 30) })).toBe("InvalidTarget");
    }
    a.cast(medivac, "Load", { target: a.put(0, "Marine", 11, 30) });
    a.order({ kind: "move", unit: medivac, x: 22, y: 30 });
    a.run(150);
    a.cast(medivac, "UnloadAll");
    a.run(40);
    expect(aboard(a, medivac)).toBe(1);
  });

  it("a Command Center flies 5 SCVs, 10 with Neosteel Armor, and lets them out as it becomes an Orbital", () => {
    const a = arena();
    a.put(0, "Barracks", 10.5, 10.5);
    const hall = a.put(0, "CommandCenter", 30.5, 30.5);
    const board = () => {
      const refusal = a.tryCast(hall, "Load", { target: a.put(0, "SCV", 33.5, 30.5) });
      a.run(60);
      return refusal;
    };
    expect(a.tryCast(hall, "Load", { target: a.put(0, "Marine", 27, 30) })).toBe("InvalidTarget");
    while (!board());
    expect(aboard(a, hall)).toBe(5);
    a.upgrade(0, "TerranBuildingArmor");
    while (!board());
    a.change(hall, "Lift", "CommandCenterFlying");
    a.change(hall, "Land", "CommandCenter", { x: 45.5, y: 45.5 });
    expect(aboard(a, hall)).toBe(10);
    a.order({ kind: "morph", building: hall, type: "OrbitalCommand" });
    a.run(561);
    expect(a.all(0, "SCV").filter(({ x, y }) => x > 38 && y > 38)).toHaveLength(10);
  });

  it("a Bunker holds 6 with Neosteel Armor, and is salvaged in 5 seconds for 75", () => {
    const a = arena();
    a.upgrade(0, "TerranBuildingArmor");
    const bunker = a.put(0, "Bunker", 30.5, 30.5);
    for (const type of ["Ghost", "Ghost", "Reaper", "Marine"] as const) {
      a.cast(a.put(0, type, 33, 30), "EnterBunker", { target: bunker });
      a.run(40);
    }
    expect(aboard(a, bunker)).toBe(4);
    a.cast(bunker, "SalvageBunker");
    expect(a.runUntil(() => !a.alive(bunker)) - 1).toBe(80);
    expect([a.state(0).minerals, a.state(0).units.length]).toEqual([10_075, 4]);
  });

  it("a Nydus Worm costs 50 and 50 and needs sight; the two share passengers, who die with the last", () => {
    const a = arena({ fog: true });
    a.put(0, "Hatchery", 10.5, 10.5);
    const network = a.put(0, "NydusNetwork", 17.5, 10.5);
    expect(a.tryCast(network, "BuildNydusCanal", { x: 50.5, y: 50.5 })).toBe("TargetNotVisible");
    a.put(0, "Overlord", 50, 50);
    a.cast(network, "BuildNydusCanal", { x: 50.5, y: 50.5 });
    const worm = a.all(0, "NydusCanal")[0].tag;
    expect(a.runUntil(() => a.get(worm).progress === 1) - 1).toBe(320);
    expect([a.state(0).minerals, a.state(0).gas, a.hasCreep(50, 50)]).toEqual([9950, 9950, true]);
    const roaches = [0, 1, 2].map((i) => a.put(0, "Roach", 23, 9 + i));
    for (const target of roaches) a.cast(network, "Load", { target });
    a.runUntil(() => aboard(a, worm) === 3);
    setScene(a.g, { kind: "kill", unit: network });
    a.order({ kind: "rally", building: worm, x: 50, y: 40 });
    a.cast(worm, "UnloadAll");
    expect(a.runUntil(() => aboard(a, worm) === 1) - 1).toBe(4);
    setScene(a.g, { kind: "kill", unit: worm });
    a.run(120);
    expect(a.all(0, "Roach").map(({ y }) => y < 42)).toEqual([true, true]);
  });
});
