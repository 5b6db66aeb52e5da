import { expect, it } from "vitest";
import { RACES } from "../../../src/catalog/races.js";
import { gameState, larvaCount, resolve, runTo, setScene, startMelee } from "../../../src/game/index.js";
import { drawnMap, flatMap, ONE_BASE } from "../arena.js";
import { underBothRules, type WholeArena } from "./whole-arena.js";

const larvae = (a: WholeArena, hall: number) => larvaCount(a.g, resolve(a.g, hall));

function creepCells(a: WholeArena): number {
  let count = 0;
  for (let cell = 0; cell < 64 * 64; cell++) count += Number(a.hasCreep(cell % 64, cell >> 6));
  return count;
}

underBothRules("larvae", (arena) => {
  function base() {
    const a = arena({ map: flatMap(64, ONE_BASE) });
    const hall = a.put(0, "Hatchery", 16.5, 16.5);
    a.put(0, "SpawningPool", 22.5, 20.5);
    a.run(1);
    return { a, hall };
  }

  it("are three at the start, beside an Overlord and twelve Drones that mine", () => {
    const bases = [...ONE_BASE.bases, { x: 46.5, y: 46.5, resources: [5] }];
    const resources = [...ONE_BASE.resources, { kind: "minerals", x: 53, y: 46.5, amount: 900 } as const];
    const { setup } = arena({ map: flatMap(64, { bases, resources, starts: [0, 1] }) }).g;
    const g = startMelee({ ...setup, races: [RACES.zerg, RACES.terran] }, "start");
    const count = (type: string) => gameState(g, 0).units.filter((each) => each.type === type).length;
    expect(gameState(g, 0)).toMatchObject({ minerals: 50, supplyUsed: 12, supplyCap: 14 });
    runTo(g, 500);
    expect(["Larva", "Overlord", "Drone"].map(count)).toEqual([3, 1, 12]);
    expect(gameState(g, 0).minerals).toBeGreaterThan(100);
  });

  it("come every 240 loops up to three, and the time stands still while there are three", () => {
    const { a, hall } = base();
    expect([2, 3].map((count) => a.runUntil(() => larvae(a, hall) === count))).toEqual([240, 240]);
    a.run(1000);
    expect(larvae(a, hall)).toBe(3);
    a.order({ kind: "train", building: hall, type: "Drone" });
    const wait = a.runUntil(() => larvae(a, hall) === 3);
    expect(Math.abs(wait - 240)).toBeLessThanOrEqual(8);
  });

  it("come in threes from an inject, 644 loops later and 4 apart; injects wait their turn, and stop at 19", () => {
    const { a, hall } = base();
    const queen = a.caster(0, "Queen", 20, 16.5);
    a.run(480);
    expect(a.spend(queen, "SpawnLarva", { target: hall })).toBe(25);
    a.spend(queen, "SpawnLarva", { target: hall });
    expect([4, 5, 6, 7].map((count) => a.runUntil(() => larvae(a, hall) === count))).toEqual([643, 4, 4, 632]);
    for (let i = 0; i < 5; i++) a.spend(queen, "SpawnLarva", { target: hall });
    a.run(6 * 640);
    expect(larvae(a, hall)).toBe(19);
    expect(a.tryCast(queen, "SpawnLarva", { target: a.all(0, "SpawningPool")[0].tag })).toBe("InvalidTarget");
  });

  it("become a Drone that mines, and two Zerglings that go to the rally point", () => {
    const { a, hall } = base();
    a.order({ kind: "rally", building: hall, x: 30, y: 12 });
    a.order({ kind: "train", building: hall, type: "Drone" });
    expect([a.attempt({ kind: "train", building: hall, type: "Drone" }), a.state(0).supplyUsed]).toEqual(["Busy", 1]);
    expect(a.runUntil(() => a.count(0, "Drone")) - 1).toBe(272);
    expect(a.all(0, "Drone")[0]).toMatchObject({ order: "Gather", health: 40 });
    a.order({ kind: "morph", building: a.all(0, "Larva")[0].tag, type: "Zergling" });
    expect(a.runUntil(() => a.count(0, "Zergling")) - 1).toBe(384);
    a.run(150);
    expect(a.all(0, "Zergling").map(({ tag }) => a.distance(tag, { x: 30, y: 12 }) < 1.5)).toEqual([true, true]);
    expect(a.state(0).supplyUsed).toBe(2);
  });

  it("need free supply, and are lost with a cancelled egg; a killed egg is not refunded", () => {
    const { a, hall } = base();
    a.run(480);
    const tank = a.put(0, "Ultralisk", 30, 30);
    expect(a.attempt({ kind: "train", building: hall, type: "Drone" })).toBe("NotEnoughSupply");
    setScene(a.g, { kind: "kill", unit: tank });
    for (const _ of [0, 1]) a.order({ kind: "train", building: hall, type: "Overlord" });
    const [first, second] = a.all(0, "Egg");
    a.order({ kind: "cancel", building: first.tag });
    setScene(a.g, { kind: "kill", unit: second.tag });
    a.run(1);
    expect([a.state(0).minerals, larvae(a, hall), a.count(0, "Egg")]).toEqual([9900, 1, 0]);
  });
});

underBothRules("Zerg buildings", (arena) => {
  it("use up the Drone, which a cancel gives back with 75% of the price", () => {
    const a = arena({ map: flatMap(64, ONE_BASE) });
    a.put(0, "Hatchery", 16.5, 16.5);
    a.order({ kind: "build", unit: a.put(0, "Drone", 20, 10), type: "Extractor", x: 16.5, y: 9.5 });
    a.runUntil(() => a.count(0, "Extractor"));
    expect([a.count(0, "Drone"), a.state(0).supplyUsed]).toEqual([0, 0]);
    a.order({ kind: "cancel", building: a.all(0, "Extractor")[0].tag });
    a.run(1);
    expect([a.count(0, "Drone"), a.state(0).supplyUsed, a.state(0).minerals]).toEqual([1, 1, 9994]);
  });

  it("keep making larvae and researching as a Lair and a Hive, which counts as a Lair", () => {
    const a = arena();
    const hall = a.put(0, "Hatchery", 16.5, 16.5);
    a.put(0, "SpawningPool", 22.5, 20.5);
    a.put(0, "InfestationPit", 22.5, 14.5);
    for (const [type, loops] of [
      ["Lair", 1280],
      ["Hive", 1600],
    ] as const) {
      a.order({ kind: "morph", building: hall, type });
      expect(a.runUntil(() => a.get(hall).type === type) - 1).toBe(loops);
    }
    a.order({ kind: "train", building: hall, type: "Viper" });
    a.order({ kind: "train", building: hall, type: "Queen" });
    a.order({ kind: "research", building: hall, type: "Burrow" });
    a.order({ kind: "build", unit: a.put(0, "Drone", 10, 20), type: "Spire", x: 11, y: 21 });
    expect(a.attempt({ kind: "morph", building: hall, type: "Lair" })).toBe("NotCapable");
    a.runUntil(() => a.all(0, "Spire")[0]?.progress === 1);
    a.order({ kind: "morph", building: a.all(0, "Spire")[0].tag, type: "GreaterSpire" });
    a.runUntil(() => a.count(0, "GreaterSpire"));
    expect([a.count(0, "Viper"), a.count(0, "Queen"), a.state(0).upgrades]).toEqual([1, 1, ["Burrow"]]);
  });

  it("leave Broodlings for 8 seconds when they are killed", () => {
    const a = arena();
    const marine = a.put(1, "Marine", 30, 24);
    for (const [type, count] of [
      ["Hatchery", 9],
      ["SpawningPool", 6],
    ] as const) {
      const target = a.put(0, type, 30.5, 30.5);
      a.set(target, { hp: 1 });
      a.strike(marine, target);
      expect(a.count(0, "Broodling")).toBe(count);
      expect(a.runUntil(() => a.count(0, "Broodling") === 0)).toBe(128);
    }
  });

  it.each([
    ["Zergling", "Baneling", "BanelingNest", 320, 25, 25, 0],
    ["Roach", "Ravager", "RoachWarren", 192, 25, 75, 1],
    ["Hydralisk", "LurkerMP", "LurkerDenMP", 400, 50, 100, 1],
    ["Corruptor", "BroodLord", "GreaterSpire", 541, 150, 150, 2],
    ["Overlord", "Overseer", "Hive", 267, 50, 50, 0],
    ["OverlordTransport", "Overseer", "Lair", 267, 50, 50, 0],
    ["Overlord", "OverlordTransport", "Lair", 267, 25, 25, 0],
  ] as const)("let a %s become a %s, at full health", (from, type, building, loops, minerals, gas, supply) => {
    const a = arena();
    const unit = a.put(0, from, 40, 40);
    a.set(unit, { hp: 10 });
    expect(a.attempt({ kind: "morph", building: unit, type })).toBe("MissingRequirement");
    a.put(0, "Hatchery", 16.5, 16.5);
    a.put(0, building, 23.5, 16.5);
    const before = a.state(0).supplyUsed;
    a.order({ kind: "morph", building: unit, type });
    expect(a.attempt({ kind: "move", unit, x: 20, y: 30 })).toBe("NotCapable");
    expect(a.runUntil(() => a.get(unit).type === type) - 1).toBe(loops);
    expect(a.state(0)).toMatchObject({ minerals: 10_000 - minerals, gas: 10_000 - gas, supplyUsed: before + supply });
    expect(a.get(unit).health).toBe(a.get(unit).maxHealth);
  });
});

underBothRules("creep", (arena) => {
  it("covers the data's 69 cells round a new Hatchery, and grows by one in 0.42 seconds to a radius of 12", () => {
    const a = arena();
    a.order({ kind: "build", unit: a.put(0, "Drone", 30, 30), type: "Hatchery", x: 30.5, y: 30.5 });
    a.runUntil(() => a.hasCreep(30, 30));
    expect(creepCells(a)).toBe(69);
    a.run(672);
    expect(creepCells(a)).toBe(169);
    a.run(2200);
    expect(creepCells(a)).toBe(473);
  });

  it("does not climb a cliff", () => {
    const a = arena({
      map: drawnMap(
        [`${".".repeat(17)}#${"^".repeat(14)}`].flatMap((row) => Array(32).fill(row)),
        2,
      ),
    });
    a.put(0, "Hatchery", 30.5, 30.5);
    expect([33, 34, 37].map((x) => a.hasCreep(x, 30))).toEqual([true, false, false]);
  });

  it("recedes once its source is gone, and then buildings wither and larvae die", () => {
    const a = arena();
    const hall = a.put(0, "Hatchery", 30.5, 30.5);
    const pool = a.put(0, "SpawningPool", 37.5, 30.5);
    a.run(1);
    setScene(a.g, { kind: "kill", unit: hall });
    a.run(128);
    expect([42, 40, 30].map((x) => a.hasCreep(x, 30))).toEqual([false, true, true]);
    a.runUntil(() => !a.hasCreep(30, 30));
    expect([creepCells(a), a.count(0, "Larva")]).toEqual([0, 0]);
    expect(a.losses([pool], 160)[0]).toBeCloseTo(30 - 2.734, 1);
  });

  it("is spread by a Queen's tumour, which burrows, and plants one more within 10 cells", () => {
    const a = arena({ defeat: "buildings" });
    const hall = a.put(0, "Hatchery", 16.5, 30.5);
    a.put(1, "Pylon", 60, 60);
    const queen = a.caster(0, "Queen", 26, 30.5);
    expect(a.tryCast(queen, "BuildCreepTumor", { x: 31.5, y: 30.5 })).toBe("SiteBlocked");
    expect(a.spend(queen, "BuildCreepTumor", { x: 27.5, y: 30.5 })).toBe(25);
    const { tag } = a.all(0, "CreepTumorQueen")[0];
    expect(a.isSeen(tag)).toBe(true);
    expect(a.runUntil(() => a.get(tag).type === "CreepTumorBurrowed") - 1).toBe(240 + 19);
    expect([a.isSeen(tag), a.tryCast(tag, "BuildCreepTumor", { x: 26.5, y: 32.5 })]).toEqual([false, "OnCooldown"]);
    a.runUntil(() => a.hasCreep(37, 30));
    expect(a.tryCast(tag, "BuildCreepTumor", { x: 12.5, y: 25.5 })).toBe("InvalidTarget");
    a.cast(tag, "BuildCreepTumor", { x: 36.5, y: 30.5 });
    a.runUntil(() => a.hasCreep(46, 30));
    expect(a.tryCast(tag, "BuildCreepTumor", { x: 30.5, y: 30.5 })).toBe("OnCooldown");
    setScene(a.g, { kind: "kill", unit: hall });
    a.run(1);
    expect(a.state(0).outcome).toBe("loss");
  });

  it("is spread by a still Overlord once there is a Lair, and goes when that stops", () => {
    const a = arena();
    const overlord = a.put(0, "Overlord", 50.5, 50.5);
    expect(a.tryCast(overlord, "GenerateCreep")).toBe("MissingRequirement");
    a.put(0, "Lair", 16.5, 16.5);
    const before = creepCells(a);
    a.cast(overlord, "GenerateCreep");
    a.run(800);
    expect(creepCells(a) - before).toBe(69);
    a.cast(overlord, "GenerateCreepOff");
    a.run(400);
    expect(creepCells(a)).toBe(before);
  });

  it("speeds up a Queen and a Zergling, but no Drone", () => {
    const a = arena();
    const units = (["Queen", "Zergling", "Drone"] as const).map((type, i) => a.put(0, type, 36, 28 + 2 * i));
    const before = units.map((unit) => a.speed(unit));
    a.put(1, "Hatchery", 30.5, 30.5);
    expect(units.map((unit, i) => (a.speed(unit) / before[i]).toFixed(1))).toEqual(["2.7", "1.3", "1.0"]);
  });
});
