import { describe, expect, it } from "vitest";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { submit } from "../../src/game/index.js";
import { Arena, type ArenaOptions, flatMap, ONE_BASE, PROTOSS, TERRAN } from "./arena.js";

function protoss(options: ArenaOptions) {
  const a = new Arena({ map: flatMap(64, ONE_BASE), ...options });
  const nexus = a.put(PROTOSS, "Nexus", 16.5, 16.5);
  const pylon = a.put(PROTOSS, "Pylon", 26, 16);
  const gate = a.put(PROTOSS, "Gateway", 26.5, 20.5);
  const train = (building = gate) => a.order({ kind: "train", building, type: "Zealot" });
  return { a, nexus, pylon, gate, train, zealots: () => a.all(PROTOSS, "Zealot").length };
}

function terran(options: ArenaOptions) {
  const a = new Arena(options);
  const hall = a.put(TERRAN, "CommandCenter", 16.5, 16.5);
  const barracks = a.put(TERRAN, "Barracks", 30.5, 16.5);
  const addOn = (type: "BarracksReactor" | "BarracksTechLab") => {
    a.order({ kind: "addOn", building: barracks, type });
    a.runUntil(() => a.all(TERRAN, type)[0].progress === 1);
    a.run(1);
    return a.all(TERRAN, type)[0].tag;
  };
  return { a, hall, barracks, addOn, marine: { kind: "train", building: barracks, type: "Marine" } as const };
}

/** An order's work starts in the next tick, so what takes n loops shows after n + 1. */
const shownAfter = (loops: number) => loops + 1;

describe.each(RULE_SET_NAMES)("under %s rules", (rules) => {
  describe("a queue", () => {
    it("is paid at once, and has one active order and four waiting", () => {
      const { a, gate, train } = protoss({ rules });
      for (let i = 0; i < 5; i++) train();
      a.run(304);
      expect(a.state(PROTOSS).minerals).toBe(9500);
      expect(a.get(gate).queue?.map((entry) => entry.progress)).toEqual([0.5, 0, 0, 0, 0]);
    });

    it("takes the table's time for a unit, and a loop less for the one behind it", () => {
      const { a, train, zealots } = protoss({ rules });
      train();
      train();
      expect(a.runUntil(() => zealots() === 1)).toBe(shownAfter(608));
      expect(a.runUntil(() => zealots() === 2)).toBe(607);
    });

    it("belongs to one building, so two Gateways train at once", () => {
      const { a, train, zealots } = protoss({ rules });
      train();
      train(a.put(PROTOSS, "Gateway", 26.5, 11.5));
      expect(a.runUntil(() => zealots() === 2)).toBe(shownAfter(608));
    });

    it("refunds the last order in full, and keeps the first one's progress", () => {
      const { a, gate, train } = protoss({ rules });
      train();
      train();
      a.run(304);
      a.order({ kind: "cancel", building: gate });
      expect(a.state(PROTOSS)).toMatchObject({ minerals: 9900, supplyUsed: 2 });
      expect(a.get(gate).queue).toEqual([{ type: "Zealot", progress: 0.5 }]);
    });

    it("starts the next order from nothing when the active one is cancelled", () => {
      const { a, gate, train, zealots } = protoss({ rules });
      train();
      train();
      a.run(304);
      a.order({ kind: "cancel", building: gate, position: 0 });
      expect(a.runUntil(zealots)).toBe(shownAfter(608));
      expect(a.state(PROTOSS)).toMatchObject({ minerals: 9900, supplyUsed: 2 });
    });

    it("frees its supply and gives its price back when the building falls", () => {
      const { a, gate, train } = protoss({ rules });
      train();
      train();
      a.set(gate, { hp: 1, shields: 0 });
      a.order({ kind: "attack", unit: a.put(TERRAN, "Marine", 27, 26), target: gate });
      a.runUntil(() => !a.alive(gate));
      expect(a.state(PROTOSS)).toMatchObject({ minerals: 10_000, supplyUsed: 0 });
    });

    it("pauses without power, and goes on from where it was", () => {
      const { a, gate, pylon, train, zealots } = protoss({ rules, autoAttack: [false, false] });
      train();
      a.run(100);
      a.set(pylon, { hp: 1, shields: 0 });
      a.order({ kind: "attack", unit: a.put(TERRAN, "Marine", 31, 16), target: pylon });
      const worked = 100 + a.runUntil(() => !a.alive(pylon)) - 1;
      a.run(1000);
      expect(a.get(gate).powered).toBe(false);
      expect(a.get(gate).queue?.[0].progress).toBeCloseTo(worked / 608, 6);
      a.put(PROTOSS, "Pylon", 26, 16);
      expect(a.runUntil(zealots)).toBe(shownAfter(608 - worked));
    });

    it("sends a new worker to the minerals", () => {
      const { a, nexus } = protoss({ rules });
      a.order({ kind: "train", building: nexus, type: "Probe" });
      a.run(shownAfter(272));
      expect(a.all(PROTOSS, "Probe")).toMatchObject([{ order: "Gather" }]);
    });
  });

  describe("supply", () => {
    it("is reserved on queueing in classic, and at the start of production in ladder", () => {
      const { a, train } = protoss({ rules });
      for (let i = 0; i < 3; i++) train();
      expect(a.state(PROTOSS).supplyUsed).toBe({ classic: 6, ladder: 0 }[rules]);
      a.run(1);
      expect(a.state(PROTOSS).supplyUsed).toBe({ classic: 6, ladder: 2 }[rules]);
    });

    it("refuses an order past the cap in classic, and holds it until there is room in ladder", () => {
      const { a, gate, zealots } = protoss({ rules });
      for (let i = 0; i < 11; i++) a.put(PROTOSS, "Stalker", 45, 45);
      const verdict = submit(a.g, PROTOSS, { kind: "train", building: gate, type: "Zealot" });
      expect(verdict).toBe({ classic: "NotEnoughSupply", ladder: null }[rules]);
      a.run(700);
      expect(a.state(PROTOSS)).toMatchObject({ supplyUsed: 22, supplyCap: 23 });
      a.put(PROTOSS, "Pylon", 40, 10);
      a.run(shownAfter(608));
      expect(zealots()).toBe({ classic: 0, ladder: 1 }[rules]);
    });

    it("is capped at 200", () => {
      const { a, gate, train, zealots } = protoss({ rules });
      for (let i = 0; i < 25; i++) a.put(PROTOSS, "Pylon", 4 + 2 * i, 60);
      for (let i = 0; i < 33; i++) a.put(PROTOSS, "Colossus", 45, 40);
      train();
      submit(a.g, PROTOSS, { kind: "train", building: gate, type: "Zealot" });
      a.run(1300);
      expect(a.state(PROTOSS)).toMatchObject({ supplyUsed: 200, supplyCap: 200 });
      expect(zealots()).toBe(1);
    });
  });

  describe("research", () => {
    it("takes its time and price, and unlocks the next level with its building", () => {
      const { a } = protoss({ rules });
      const building = a.put(PROTOSS, "Forge", 26.5, 11.5);
      const second = { kind: "research", building, type: "ProtossGroundWeaponsLevel2" } as const;
      const first = { ...second, type: "ProtossGroundWeaponsLevel1" } as const;
      a.order(first);
      expect(a.runUntil(() => a.state(PROTOSS).upgrades.length)).toBe(shownAfter(2880));
      expect(a.state(PROTOSS)).toMatchObject({ minerals: 9900, gas: 9900, upgrades: [first.type] });
      expect(submit(a.g, PROTOSS, first)).toBe("AlreadyResearched");
      expect(submit(a.g, PROTOSS, second)).toBe("MissingRequirement");
      a.put(PROTOSS, "TwilightCouncil", 30.5, 16.5);
      expect(submit(a.g, PROTOSS, { ...second, type: "ProtossGroundArmorsLevel2" })).toBe("MissingRequirement");
      expect(submit(a.g, PROTOSS, second)).toBeNull();
    });
  });

  describe("an add-on", () => {
    it("keeps its building busy while it rises, and a Tech Lab then allows Marauders and Stim", () => {
      const { a, barracks, marine } = terran({ rules });
      const marauder = { ...marine, type: "Marauder" } as const;
      expect(submit(a.g, TERRAN, marauder)).toBe("MissingRequirement");
      a.order({ kind: "addOn", building: barracks, type: "BarracksTechLab" });
      a.run(400);
      expect(submit(a.g, TERRAN, marine)).toBe("Busy");
      a.run(1);
      const [lab] = a.all(TERRAN, "BarracksTechLab");
      expect(lab).toMatchObject({ x: 33, y: 16, health: 400 });
      expect(submit(a.g, TERRAN, { kind: "addOn", building: barracks, type: "BarracksReactor" })).toBe("SiteBlocked");
      expect(submit(a.g, TERRAN, marauder)).toBeNull();
      expect(submit(a.g, TERRAN, { kind: "research", building: lab.tag, type: "Stimpack" })).toBeNull();
    });

    it("serves only its own building", () => {
      const { a, addOn } = terran({ rules });
      addOn("BarracksTechLab");
      const building = a.put(TERRAN, "Barracks", 30.5, 26.5);
      expect(submit(a.g, TERRAN, { kind: "train", building, type: "Marauder" })).toBe("MissingRequirement");
    });

    it("needs free ground and an empty queue", () => {
      const { a, barracks, marine } = terran({ rules });
      const reactor = { kind: "addOn", building: barracks, type: "BarracksReactor" } as const;
      a.put(TERRAN, "SupplyDepot", 34, 16);
      expect(submit(a.g, TERRAN, reactor)).toBe("SiteBlocked");
      a.order(marine);
      expect(submit(a.g, TERRAN, reactor)).toBe("Busy");
    });

    it("frees its building when it is cancelled", () => {
      const { a, barracks, marine } = terran({ rules });
      a.order({ kind: "addOn", building: barracks, type: "BarracksReactor" });
      a.run(10);
      a.order({ kind: "cancel", building: a.all(TERRAN, "BarracksReactor")[0].tag });
      expect(a.state(TERRAN)).toMatchObject({ minerals: 9988, gas: 9988 });
      expect(submit(a.g, TERRAN, marine)).toBeNull();
    });

    it("that is a Reactor trains two at once, from a queue of eight", () => {
      const { a, addOn, marine } = terran({ rules });
      addOn("BarracksReactor");
      for (let i = 0; i < 8; i++) a.order(marine);
      expect(submit(a.g, TERRAN, marine)).toBe("QueueFull");
      expect(a.runUntil(() => a.all(TERRAN, "Marine").length === 2)).toBe(shownAfter(400));
      expect(a.runUntil(() => a.all(TERRAN, "Marine").length === 8)).toBe(3 * 399);
    });

    it("that is a Reactor leaves its second order waiting when it falls", () => {
      const { a, barracks, addOn, marine } = terran({ rules });
      const reactor = addOn("BarracksReactor");
      a.order(marine);
      a.order(marine);
      a.run(100);
      a.set(reactor, { hp: 1 });
      a.runUntil(() => !a.alive(reactor));
      const progress = a.get(barracks).queue?.[1].progress;
      a.run(100);
      expect(a.get(barracks).queue?.[1].progress).toBe(progress);
      a.run(250);
      expect(a.all(TERRAN, "Marine")).toHaveLength(1);
      a.run(300);
      expect(a.all(TERRAN, "Marine")).toHaveLength(2);
    });
  });

  describe("an Orbital Command", () => {
    it("morphs from a Command Center, keeps its tag and still trains SCVs", () => {
      const { a, hall } = terran({ rules });
      a.order({ kind: "morph", building: hall, type: "OrbitalCommand" });
      expect(a.runUntil(() => a.get(hall).type === "OrbitalCommand")).toBe(shownAfter(560));
      expect(a.get(hall).energy).toBe(50);
      expect(a.state(TERRAN)).toMatchObject({ minerals: 9850, supplyCap: 15 });
      expect(submit(a.g, TERRAN, { kind: "morph", building: hall, type: "OrbitalCommand" })).toBe("NotCapable");
      expect(submit(a.g, TERRAN, { kind: "train", building: hall, type: "SCV" })).toBeNull();
    });

    it("gives three quarters back when its morph is cancelled", () => {
      const { a, hall } = terran({ rules });
      a.order({ kind: "morph", building: hall, type: "OrbitalCommand" });
      a.run(100);
      a.order({ kind: "cancel", building: hall });
      a.run(600);
      expect(a.get(hall).type).toBe("CommandCenter");
      expect(a.state(TERRAN).minerals).toBe(10_000 - 150 + 113);
    });
  });

  describe("a Warp Gate", () => {
    function warpGate() {
      const base = protoss({ rules });
      const { a, gate } = base;
      a.upgrade(PROTOSS, "WarpGateResearch");
      a.order({ kind: "morph", building: gate, type: "WarpGate" });
      expect(a.runUntil(() => a.get(gate).type === "WarpGate")).toBe(shownAfter(160));
      const warp = (x: number, y: number) => ({ kind: "warpIn", building: gate, type: "Zealot", x, y }) as const;
      return { ...base, warp };
    }

    it("warps in fast near itself, then rests", () => {
      const { a, warp } = warpGate();
      a.order(warp(30, 16));
      expect(a.state(PROTOSS)).toMatchObject({ minerals: 9900, supplyUsed: 2 });
      const [zealot] = a.all(PROTOSS, "Zealot");
      expect(submit(a.g, PROTOSS, { kind: "move", unit: zealot.tag, x: 40, y: 40 })).toBe("Unfinished");
      expect(a.runUntil(() => a.get(zealot.tag).progress === 1)).toBe(81 + 1);
      a.run(448 - 81 - 2);
      expect(a.get(zealot.tag)).toMatchObject({ x: 30, y: 16, health: 100, shields: 50 });
      expect(submit(a.g, PROTOSS, warp(30, 14))).toBe("OnCooldown");
      a.run(1);
      expect(submit(a.g, PROTOSS, warp(30, 14))).toBeNull();
    });

    it("warps in slowly at a lone Pylon, and not at all without one", () => {
      const { a, warp } = warpGate();
      expect(submit(a.g, PROTOSS, warp(50, 53))).toBe("Unpowered");
      a.put(PROTOSS, "Pylon", 50, 50);
      a.order(warp(50, 53));
      expect(a.runUntil(() => a.all(PROTOSS, "Zealot")[0].progress === 1)).toBe(256 + 1);
    });

    it("warps in fast beside a Nexus that is still rising", () => {
      const { a, warp } = warpGate();
      a.put(PROTOSS, "Pylon", 50, 50);
      a.order({ kind: "build", unit: a.put(PROTOSS, "Probe", 44, 46), type: "Nexus", x: 44.5, y: 50.5 });
      a.run(50);
      a.order(warp(50, 53));
      expect(a.runUntil(() => a.all(PROTOSS, "Zealot")[0].progress === 1)).toBe(81 + 1);
    });

    it("has no queue, and needs supply at once", () => {
      const { a, gate, warp } = warpGate();
      expect(submit(a.g, PROTOSS, { kind: "train", building: gate, type: "Zealot" })).toBe("NotCapable");
      expect(submit(a.g, PROTOSS, { ...warp(30, 16), type: "Immortal" })).toBe("NotCapable");
      for (let i = 0; i < 11; i++) a.put(PROTOSS, "Stalker", 45, 45);
      expect(submit(a.g, PROTOSS, warp(30, 16))).toBe("NotEnoughSupply");
    });

    it("rests a third less under Chrono Boost", () => {
      const { a, nexus, gate, warp } = warpGate();
      a.order(warp(30, 16));
      a.cast(nexus, "ChronoBoost", { target: gate });
      expect(a.runUntil(() => submit(a.g, PROTOSS, warp(30, 14)) === null)).toBe(Math.ceil(448 / 1.5));
    });
  });

  it("Chrono Boost works half as fast again for 448 loops, for 50 energy", () => {
    const { a, nexus } = protoss({ rules });
    const core = a.put(PROTOSS, "CyberneticsCore", 26.5, 11.5);
    a.order({ kind: "research", building: core, type: "WarpGateResearch" });
    a.cast(nexus, "ChronoBoost", { target: core });
    expect(a.get(nexus).energy).toBe(0);
    expect(a.runUntil(() => a.state(PROTOSS).upgrades.length)).toBe(shownAfter(2240 - 448 / 2));
  });
});
