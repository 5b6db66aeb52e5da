import { expect, it } from "vitest";
import { setScene } from "../../../src/game/index.js";
import { underBothRules } from "./whole-arena.js";

underBothRules("Zerg spells", (arena) => {
  it("Transfusion heals 75 at once and 50 over 10 seconds, for 50 energy", () => {
    const a = arena();
    const [queen, target] = [a.caster(0, "Queen", 30, 30), a.put(0, "Ultralisk", 36, 30)];
    expect(a.tryCast(queen, "Transfusion", { target })).toBe("InvalidTarget");
    a.set(target, { hp: 100 });
    expect([a.spend(queen, "Transfusion", { target }), a.life(target)]).toEqual([50, 175]);
    expect(a.losses([target], 320)[0]).toBeCloseTo(-50 - 20 * 0.2734, 1);
  });

  it("Corrosive Bile lands after 3 seconds for 60 on all there, and breaks a Force Field", () => {
    const a = arena();
    const ravager = a.put(0, "Ravager", 22, 30);
    const hit = [a.put(1, "Medivac", 30, 30), a.put(0, "Viper", 30, 30.5), a.put(1, "Medivac", 32, 30)];
    a.cast(a.caster(1, "Sentry", 35, 35), "ForceField", { x: 30, y: 30 });
    a.cast(ravager, "RavagerCorrosiveBile", { x: 30, y: 30 });
    expect([a.losses(hit, 48), a.state(1).areas.length]).toEqual([[0, 0, 0], 2]);
    expect([a.losses(hit, 2), a.state(1).areas]).toEqual([[60, 60, 0], []]);
    expect(a.runUntil(() => !a.tryCast(ravager, "RavagerCorrosiveBile", { x: 9, y: 9 }))).toBe(160 - 50);
  });

  it("Fungal Growth does 30 over 4 seconds, slows by 75%, uncloaks and stops Blink; an Ultralisk is not slowed", () => {
    const a = arena();
    a.upgrade(1, "BlinkTech");
    const infestor = a.caster(0, "Infestor", 21, 30);
    const [stalker, templar, ultralisk] = [
      a.put(1, "Stalker", 30, 30),
      a.put(1, "DarkTemplar", 30, 32),
      a.put(1, "Ultralisk", 30, 28),
    ];
    const speeds = [a.speed(stalker), a.speed(ultralisk)];
    expect(a.spend(infestor, "FungalGrowth", { x: 30, y: 30 })).toBe(75);
    expect(a.runUntil(() => a.buffs(stalker).includes("FungalGrowth"))).toBe(12);
    expect([a.speed(stalker) / speeds[0], a.speed(ultralisk) / speeds[1], a.isSeen(templar)]).toEqual([0.25, 1, true]);
    expect(a.tryCast(stalker, "Blink", { x: 35, y: 30 })).toBe("Busy");
    expect([a.losses([stalker], 80), a.isSeen(templar)]).toEqual([[30], false]);
  });

  it("Neural Parasite lends a unit for 15 seconds, and gives it back as it then is", () => {
    const a = arena();
    const [infestor, tank, marine] = [
      a.caster(0, "Infestor", 22, 30),
      a.put(1, "SiegeTank", 30, 30),
      a.put(1, "Marine", 35, 30),
    ];
    expect(a.tryCast(infestor, "NeuralParasite", { target: tank })).toBe("MissingRequirement");
    a.upgrade(0, "NeuralParasite");
    expect(a.tryCast(infestor, "NeuralParasite", { target: a.put(1, "Ultralisk", 22, 36) })).toBe("InvalidTarget");
    expect(a.spend(infestor, "NeuralParasite", { target: tank })).toBe(100);
    const [start, lent] = [a.g.loop, a.all(0, "SiegeTank")[0].tag];
    expect([a.state(0).supplyUsed, a.state(1).supplyUsed, a.attempt({ kind: "stop", unit: tank })]).toEqual([
      2,
      10,
      "Busy",
    ]);
    expect(a.strike(lent, marine)).toBe(15);
    a.run(8);
    a.strike(marine, lent);
    a.change(lent, "Transform", "SiegeTankSieged");
    a.runUntil(() => !a.alive(lent));
    expect(Math.abs(a.g.loop - start - 240)).toBeLessThanOrEqual(1);
    expect(a.get(tank)).toMatchObject({ type: "SiegeTankSieged", health: 170, order: "Idle" });
  });

  it("Neural Parasite ends with any order to the Infestor, and the unit dies with its stand-in", () => {
    const a = arena();
    a.upgrade(0, "NeuralParasite");
    const [infestor, target] = [a.caster(0, "Infestor", 22, 30), a.put(1, "Thor", 30, 30)];
    a.spend(infestor, "NeuralParasite", { target });
    a.order({ kind: "stop", unit: infestor });
    a.run(8);
    expect(a.count(0, "Thor")).toBe(0);
    a.spend(infestor, "NeuralParasite", { target });
    setScene(a.g, { kind: "kill", unit: a.all(0, "Thor")[0].tag });
    a.run(1);
    expect([a.alive(target), a.get(infestor).order]).toEqual([false, "Idle"]);
  });

  it("an Infested Terran hatches in 4.875 seconds and lives 30; Pathogen Glands add 25 energy", () => {
    const a = arena();
    a.upgrade(0, "InfestorEnergyUpgrade");
    const infestor = a.put(0, "Infestor", 22, 30);
    expect([a.get(infestor).energy, a.spend(infestor, "InfestedTerrans", { x: 29, y: 30 })]).toEqual([75, 25]);
    expect(a.runUntil(() => a.count(0, "InfestorTerran")) - 1).toBe(78);
    expect(a.runUntil(() => a.count(0, "InfestorTerran") === 0) + 1).toBe(480);
  });

  it("a Swarm Host sends two Locusts each minute, which fly, land on their prey and live 25 seconds", () => {
    const a = arena();
    const [host, depot] = [a.put(0, "SwarmHostMP", 15, 30), a.put(1, "CommandCenter", 35.5, 30.5)];
    a.cast(host, "SpawnLocustsTargeted", { x: 35, y: 30 });
    a.run(32);
    expect(a.all(0, "LocustMPFlying").map(({ x }) => x)).toEqual([15, 15]);
    a.runUntil(() => a.count(0, "LocustMP") === 2);
    a.runUntil(() => a.life(depot) < 1500);
    a.runUntil(() => a.count(0, "LocustMP") === 0);
    expect([a.g.loop - 1, (1500 - a.life(depot)) % 9]).toEqual([32 + 400, 0]);
    a.runUntil(() => !a.tryCast(host, "SpawnLocustsTargeted", { x: 15, y: 50 }));
    expect(a.g.loop).toBe(960);
    a.run(33);
    expect(a.change(a.all(0, "LocustMPFlying")[0].tag, "LocustMPFlyingSwoop", "LocustMP", { x: 15, y: 35 })).toBe(0);
  });

  it("Caustic Spray does 5 a second to a building, and 25 after 6 seconds; its cooldown starts as it ends", () => {
    const a = arena();
    const [corruptor, target] = [a.put(0, "Corruptor", 24, 30), a.put(1, "Barracks", 30.5, 30.5)];
    expect(a.tryCast(corruptor, "CausticSpray", { target: a.put(1, "Marine", 24, 32) })).toBe("InvalidTarget");
    a.spend(corruptor, "CausticSpray", { target });
    expect([a.losses([target], 96), a.losses([target], 64)]).toEqual([[30], [100]]);
    a.order({ kind: "stop", unit: corruptor });
    expect([a.runUntil(() => !a.tryCast(corruptor, "CausticSpray", { target })), a.life(target)]).toEqual([720, 870]);
  });

  it("Consume turns 200 of a building's health into 50 energy over 20 seconds", () => {
    const a = arena();
    const [viper, target] = [a.put(0, "Viper", 24, 30), a.put(0, "Hatchery", 30.5, 30.5)];
    a.spend(viper, "ViperConsumeStructure", { target });
    expect(a.losses([target], 320)[0]).toBeCloseTo(200 - 19 * 0.2734, 0);
    expect(a.get(viper)).toMatchObject({ energy: 50 + 50 + 20 * 0.5625, order: "Idle" });
  });

  it("Blinding Cloud cuts the range of ground units under it to melee for 8 seconds", () => {
    const a = arena({ autoAttack: [false, true] });
    const viper = a.caster(0, "Viper", 20, 30);
    a.put(1, "PhotonCannon", 30, 30);
    a.put(1, "Pylon", 33, 30);
    expect(a.spend(viper, "BlindingCloud", { x: 30, y: 30 })).toBe(100);
    const target = a.put(0, "Thor", 30, 36);
    expect([a.losses([target], 128)[0], a.losses([target], 24)[0]]).toEqual([0, 19]);
  });

  it("Abduct pulls a unit to the Viper, out of the ground too, but no Ultralisk", () => {
    const a = arena();
    const [viper, target] = [a.caster(0, "Viper", 21, 30), a.put(1, "LurkerMPBurrowed", 30, 30)];
    a.put(0, "Overseer", 30, 30);
    expect(a.tryCast(viper, "Yoink", { target: a.put(1, "Ultralisk", 21, 36) })).toBe("InvalidTarget");
    expect(a.spend(viper, "Yoink", { target })).toBe(75);
    expect(a.get(target)).toMatchObject({ type: "LurkerMP", x: 22, y: 30 });
    expect(a.runUntil(() => !a.tryCast(target, "BurrowDown"))).toBe(32);
  });

  it("Abduct takes a Liberator off its zone", () => {
    const a = arena();
    const target = a.put(1, "LiberatorAG", 30, 30);
    a.spend(a.caster(0, "Viper", 21, 30), "Yoink", { target });
    expect(a.get(target)).toMatchObject({ type: "Liberator", x: 22 });
  });

  it("Parasitic Bomb does 120 to enemy flyers within 3, does not stack, and outlasts its target", () => {
    const a = arena();
    const [target, near, far] = [30, 32, 36].map((x) => a.put(1, "Liberator", x, 30));
    const others = [near, far, a.put(1, "Marine", 30, 30), a.put(0, "Medivac", 30, 31)];
    a.cast(a.caster(0, "Viper", 23, 29), "ParasiticBomb", { target });
    expect(a.spend(a.caster(0, "Viper", 23, 31), "ParasiticBomb", { target })).toBe(125);
    expect(a.losses(others, 95)).toEqual([60, 0, 0, 0]);
    setScene(a.g, { kind: "kill", unit: target });
    expect(a.losses(others, 200)).toEqual([60, 0, 0, 0]);
  });

  it("a Changeling lives 150 seconds, and is attacked only by order", () => {
    const a = arena({ autoAttack: [false, true] });
    const overseer = a.caster(0, "Overseer", 30, 30);
    expect(a.spend(overseer, "SpawnChangeling")).toBe(50);
    const marauder = a.put(1, "Marauder", 33, 30);
    expect(a.runUntil(() => a.count(0, "Changeling") === 0)).toBe(2400);
    a.spend(overseer, "SpawnChangeling");
    a.run(8);
    expect(a.strike(marauder, a.all(0, "Changeling")[0].tag)).toBe(5);
  });

  it("Contaminate halts a building for 30 seconds", () => {
    const a = arena();
    const [overseer, target] = [a.caster(0, "Overseer", 26, 30), a.put(1, "CommandCenter", 30.5, 30.5)];
    a.order({ kind: "train", building: target, type: "SCV" });
    expect(a.spend(overseer, "Contaminate", { target })).toBe(125);
    expect(a.runUntil(() => a.count(1, "SCV"))).toBe(272 + 480);
  });
});
