import { expect, it } from "vitest";
import { ABILITIES } from "../../../src/catalog/abilities.js";
import { EffectKind } from "../../../src/catalog/kinds.js";
import { UNITS } from "../../../src/catalog/units.js";
import { setScene } from "../../../src/game/index.js";
import { Arena } from "../arena.js";
import { underBothRules } from "./whole-arena.js";

it("no change of mode changes a price or supply", () => {
  const figures = ({ minerals, gas, supply, supplyProvided }) => [minerals, gas, supply, supplyProvided];
  for (const type of UNITS) {
    for (const { kind, subject } of type.abilities.flatMap(({ effects }) => effects)) {
      if (kind === EffectKind.morph) expect(figures(UNITS[subject]), type.name).toEqual(figures(type));
    }
  }
});

it("a game of the released roster knows none of the later abilities", () => {
  const a = new Arena();
  const [barracks, hellion, marine] = [
    a.put(1, "Barracks", 20, 20),
    a.put(1, "Hellion", 30, 30),
    a.put(1, "Marine", 40, 40),
  ];
  a.put(1, "Armory", 10, 10);
  const later = ABILITIES.filter(({ name }) => !a.g.setup.roster.abilityByName.has(name));
  const answers = later.map(({ name }) => a.attempt({ kind: "cast", unit: barracks, ability: name }));
  expect(new Set(answers)).toEqual(new Set(["UnknownName"]));
  expect(a.attempt({ kind: "cast", unit: hellion, ability: "Transform" })).toBe("NotCapable");
  for (const target of [a.put(1, "Medivac", 40, 40), a.put(1, "CommandCenter", 50, 50)]) {
    expect(a.attempt({ kind: "cast", unit: marine, ability: "EnterBunker", target })).toBe("InvalidTarget");
  }
});

underBothRules("burrowing", (arena) => {
  it.each([
    ["Drone", "DroneBurrowed", 23, 18],
    ["Queen", "QueenBurrowed", 15, 20],
    ["Zergling", "ZerglingBurrowed", 24, 10],
    ["Baneling", "BanelingBurrowed", 19, 20],
    ["Roach", "RoachBurrowed", 10, 8],
    ["Ravager", "RavagerBurrowed", 10, 8],
    ["Hydralisk", "HydraliskBurrowed", 24, 9],
    ["LurkerMP", "LurkerMPBurrowed", 42, 12],
    ["Infestor", "InfestorBurrowed", 11, 12],
    ["InfestorTerran", "InfestorTerranBurrowed", 24, 20],
    ["SwarmHostMP", "SwarmHostBurrowedMP", 42, 28],
    ["Ultralisk", "UltraliskBurrowed", 34, 36],
  ] as const)("hides a %s from all but detectors", (type, burrowed, down, up) => {
    const a = arena();
    const unit = a.put(0, type, 30, 30);
    if (type !== "LurkerMP") expect(a.tryCast(unit, "BurrowDown")).toBe("MissingRequirement");
    a.upgrade(0, "Burrow");
    expect([a.change(unit, "BurrowDown", burrowed), a.isSeen(unit)]).toEqual([down, false]);
    a.put(1, "Observer", 35, 30);
    expect([a.isSeen(unit), a.change(unit, "BurrowUp", type)]).toEqual([true, up]);
  });

  it("can be switched to end when an enemy on the ground comes near", () => {
    const a = arena();
    const units = [a.put(0, "ZerglingBurrowed", 30, 30), a.put(0, "ZerglingBurrowed", 30, 31)];
    const types = () => units.map((unit) => a.get(unit).type);
    a.autocast(units[0], "BurrowUp", true);
    a.put(1, "Medivac", 30, 30);
    a.put(1, "Marine", 33, 30);
    a.run(40);
    expect(types()).toEqual(["ZerglingBurrowed", "ZerglingBurrowed"]);
    a.put(1, "Marine", 28, 30);
    a.run(20);
    expect(types()).toEqual(["Zergling", "ZerglingBurrowed"]);
  });

  it("lets an Infestor move, and a Roach only with Tunneling Claws; the Roach heals 5 a second", () => {
    const a = arena();
    const [roach, infestor] = [a.put(0, "RoachBurrowed", 10, 30), a.put(0, "InfestorBurrowed", 10, 34)];
    a.upgrade(0, "GlialReconstitution");
    expect(a.attempt({ kind: "move", unit: roach, x: 60, y: 30 })).toBe("NotCapable");
    a.upgrade(0, "TunnelingClaws");
    a.set(roach, { hp: 10 });
    for (const unit of [roach, infestor]) a.order({ kind: "move", unit, x: 60, y: a.get(unit).y });
    a.run(160);
    expect([roach, infestor].map((unit) => Math.round(a.get(unit).x - 10))).toEqual([22, 20]);
    expect(a.get(roach).health).toBe(60);
  });
});

underBothRules("other modes", (arena) => {
  it.each([
    ["Hellion", "MorphToHellionTank", "HellionTank", 66, "SmartServos", 32],
    ["HellionTank", "MorphToHellion", "Hellion", 66, "SmartServos", 32],
    ["Thor", "Transform", "ThorAP", 42, "SmartServos", 16],
    ["ThorAP", "Transform", "Thor", 42, "SmartServos", 16],
    ["VikingFighter", "Transform", "VikingAssault", 41, "SmartServos", 25],
    ["VikingAssault", "Transform", "VikingFighter", 41, "SmartServos", 25],
    ["WidowMine", "Transform", "WidowMineBurrowed", 52, "DrillClaws", 20],
    ["LurkerMP", "BurrowDown", "LurkerMPBurrowed", 42, "DiggingClaws", 16],
  ] as const)("a %s changes faster with its upgrade", (from, ability, into, loops, upgrade, upgraded) => {
    const a = arena();
    a.put(0, "Armory", 10, 10);
    expect(a.change(a.put(0, from, 30, 30), ability, into)).toBe(loops);
    a.upgrade(0, upgrade);
    expect(a.change(a.put(0, from, 40, 30), ability, into)).toBe(upgraded);
  });

  it.each([
    ["Observer", "ObserverSiegeMode"],
    ["Overseer", "OverseerSiegeMode"],
  ] as const)("an %s that surveils stands still, and detects a quarter farther", (type, still) => {
    const a = arena();
    const [unit, hidden] = [a.put(0, type, 20, 30), a.put(1, "DarkTemplar", 33.5, 30)];
    expect([a.isSeen(hidden), a.change(unit, "Surveil", still), a.isSeen(hidden)]).toEqual([false, 12, true]);
    expect(a.attempt({ kind: "move", unit, x: 9, y: 9 })).toBe("NotCapable");
    expect(a.change(unit, "EndSurveil", type)).toBe(12);
  });

  it("a Warp Gate turns back into a Gateway that trains", () => {
    const a = arena();
    a.put(0, "Pylon", 27, 30);
    const gate = a.put(0, "WarpGate", 30.5, 30.5);
    expect(a.change(gate, "MorphBackToGateway", "Gateway")).toBe(160);
    expect(a.attempt({ kind: "train", building: gate, type: "Zealot" })).toBe(null);
  });

  it("a phasing Warp Prism powers 3.75 cells, where warp-ins are fast", () => {
    const a = arena();
    a.put(0, "Pylon", 7, 10);
    a.put(0, "Pylon", 7, 12);
    const [gate, prism, cannon] = [
      a.put(0, "WarpGate", 10.5, 10.5),
      a.put(0, "WarpPrism", 40, 40),
      a.put(0, "PhotonCannon", 38, 40),
    ];
    const warp = (x: number) => a.attempt({ kind: "warpIn", building: gate, type: "Zealot", x, y: 40 });
    expect([warp(43), a.change(prism, "Transform", "WarpPrismPhasing")]).toEqual(["Unpowered", 24]);
    expect([warp(44), warp(43.5), a.get(cannon).powered]).toEqual(["Unpowered", null, true]);
    expect(a.runUntil(() => a.all(0, "Zealot")[0].progress === 1) - 1).toBe(81);
    expect([a.change(prism, "Transform", "WarpPrism"), a.get(cannon).powered]).toEqual([24, false]);
  });

  it.each([
    ["SpineCrawler", "SpineCrawlerUprooted", 192],
    ["SporeCrawler", "SporeCrawlerUprooted", 64],
  ] as const)("a %s uproots, walks, and roots only on creep", (type, uprooted, loops) => {
    const a = arena();
    a.put(0, "Hatchery", 20.5, 20.5);
    const unit = a.put(0, type, 26, 20);
    expect(a.change(unit, "Uproot", uprooted)).toBe(16);
    expect(a.tryCast(unit, "Root", { x: 40, y: 20 })).toBe("SiteBlocked");
    expect(a.change(unit, "Root", type, { x: 26, y: 20 })).toBe(loops);
    a.change(unit, "Uproot", uprooted);
    a.change(unit, "Root", type, { x: 15, y: 21 });
    expect(a.get(unit)).toMatchObject({ x: 15, y: 21 });
  });
});

underBothRules("lift-off", (arena) => {
  it.each(["CommandCenter", "OrbitalCommand", "Barracks", "Factory", "Starport"] as const)(
    "takes a %s 32 loops each way, and frees its ground",
    (type) => {
      const a = arena({ defeat: "buildings" });
      a.put(0, "Pylon", 60, 60);
      const unit = a.put(1, type, 20.5, 20.5);
      expect(a.change(unit, "Lift", `${type}Flying`)).toBe(32);
      const zealot = a.put(0, "Zealot", 20.5, 20.5);
      expect(a.get(zealot)).toMatchObject({ x: 20.5, y: 20.5 });
      expect(a.attempt({ kind: "attack", unit: zealot, target: unit })).toBe("InvalidTarget");
      setScene(a.g, { kind: "kill", unit: zealot });
      expect([a.change(unit, "Land", type, { x: 20.5, y: 20.5 }), a.state(1).outcome]).toEqual([32, "playing"]);
    },
  );

  it("swaps add-ons, each of which becomes its new building's", () => {
    const a = arena();
    a.put(1, "SupplyDepot", 5, 5);
    const [barracks, factory] = [a.put(1, "Barracks", 20.5, 20.5), a.put(1, "Factory", 20.5, 26.5)];
    a.order({ kind: "addOn", building: barracks, type: "BarracksTechLab" });
    a.order({ kind: "addOn", building: factory, type: "FactoryReactor" });
    expect(a.tryCast(barracks, "Lift")).toBe("Busy");
    a.run(801);
    a.order({ kind: "research", building: a.all(1, "BarracksTechLab")[0].tag, type: "Stimpack" });
    a.change(barracks, "Lift", "BarracksFlying");
    a.change(factory, "Lift", "FactoryFlying");
    expect([a.count(1, "TechLab"), a.count(1, "Reactor"), a.state(1).gas]).toEqual([1, 1, 9925]);
    a.change(barracks, "Land", "Barracks", { x: 20.5, y: 26.5 });
    a.change(factory, "Land", "Factory", { x: 20.5, y: 20.5 });
    a.order({ kind: "train", building: factory, type: "SiegeTank" });
    a.order({ kind: "research", building: a.all(1, "FactoryTechLab")[0].tag, type: "HighCapacityBarrels" });
    for (const _ of [0, 1]) a.order({ kind: "train", building: barracks, type: "Marine" });
    a.run(401);
    expect([a.count(1, "Marine"), a.count(1, "BarracksReactor")]).toEqual([2, 1]);
  });
});
