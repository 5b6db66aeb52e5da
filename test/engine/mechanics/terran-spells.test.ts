import { expect, it } from "vitest";
import { setScene } from "../../../src/game/index.js";
import { underBothRules } from "./whole-arena.js";

underBothRules("Terran spells", (arena) => {
  it.each([
    ["Ghost", "PersonalCloaking"],
    ["Banshee", "BansheeCloak"],
  ] as const)("a %s cloaks for 25 energy and 0.914 a second, until that runs out or it stops", (type, upgrade) => {
    const a = arena();
    const unit = a.caster(0, type, 30, 30);
    expect(a.tryCast(unit, "CloakOn")).toBe("MissingRequirement");
    a.upgrade(0, upgrade);
    expect([a.spend(unit, "CloakOn"), a.isSeen(unit), a.tryCast(unit, "CloakOn")]).toEqual([25, false, "Busy"]);
    a.run(160);
    expect(a.get(unit).energy).toBeCloseTo(175 - 9.14, 1);
    a.cast(unit, "CloakOff");
    expect(a.isSeen(unit)).toBe(true);
    a.cast(unit, "CloakOn");
    a.set(unit, { energy: 5 });
    a.run(72);
    expect(a.isSeen(unit)).toBe(false);
    a.run(24);
    expect(a.isSeen(unit)).toBe(true);
  });

  it("a Medivac boosts by 70% for 8 seconds, every 20, or 13 with the upgrade", () => {
    const a = arena();
    const medivac = a.put(0, "Medivac", 30, 30);
    const untilBoost = () => a.runUntil(() => !a.tryCast(medivac, "MedivacSpeedBoost"));
    untilBoost();
    expect(a.speed(medivac)).toBeCloseTo(4.25, 1);
    expect(a.runUntil(() => a.speed(medivac) === 2.5)).toBe(128);
    a.upgrade(0, "MedivacIncreaseSpeedBoost");
    expect([128 + untilBoost(), untilBoost()]).toEqual([320, 208]);
  });

  it("Supply Drop adds 8 to a Depot after 4 seconds, once, and goes with it", () => {
    const a = arena();
    const [orbital, target] = [a.caster(0, "OrbitalCommand", 10.5, 10.5), a.put(0, "SupplyDepot", 50, 50)];
    expect(a.spend(orbital, "SupplyDrop", { target })).toBe(50);
    expect(a.runUntil(() => a.state(0).supplyCap === 31)).toBe(64);
    a.cast(target, "Transform");
    a.run(40);
    expect([a.tryCast(orbital, "SupplyDrop", { target }), a.state(0).supplyCap]).toEqual(["InvalidTarget", 31]);
    setScene(a.g, { kind: "kill", unit: target });
    expect(a.state(0).supplyCap).toBe(15);
  });

  it("a KD8 Charge goes off after 2 seconds for 5, and throws all but the massive 3 cells", () => {
    const a = arena();
    const units = [a.put(1, "Marine", 31, 30), a.put(1, "Thor", 30, 32)];
    a.cast(a.put(0, "Reaper", 25, 30), "KD8Charge", { x: 30, y: 30 });
    expect([a.losses(units, 32), a.losses(units, 1)]).toEqual([
      [0, 0],
      [5, 5],
    ]);
    expect(units.map((unit) => a.distance(unit, { x: 30, y: 30 }))).toEqual([4, 2]);
  });

  it("Steady Targeting does 170 after 2 seconds; a hit on the Ghost ends it, and gives the 50 energy back", () => {
    const a = arena();
    const [ghost, target] = [a.caster(0, "Ghost", 20, 30), a.put(1, "Ultralisk", 30, 30)];
    expect(a.spend(ghost, "ChannelSnipe", { target })).toBe(50);
    expect([a.losses([target], 31), a.losses([target], 1)]).toEqual([[0], [170]]);
    expect(a.spend(ghost, "ChannelSnipe", { target })).toBe(50);
    a.strike(a.put(1, "Marine", 20, 33), ghost);
    expect([a.losses([target], 40)[0] <= 0, a.get(ghost).energy > 150]).toEqual([true, true]);
  });

  it("EMP takes 100 shields and 100 energy and uncloaks for 10 seconds, within 1.5, or 2 with the upgrade", () => {
    const a = arena();
    const ghost = a.caster(0, "Ghost", 21, 30);
    const units = [
      a.put(1, "Archon", 30, 30),
      a.caster(1, "Sentry", 30, 31.6),
      a.put(1, "DarkTemplar", 30, 28.5),
      a.put(1, "Zealot", 32.3, 30),
    ];
    expect(a.spend(ghost, "EMP", { x: 30, y: 30 })).toBe(75);
    expect([a.losses(units, 5), a.get(units[1]).energy]).toEqual([[100, 40, 80, 0], 100]);
    expect(a.runUntil(() => !a.isSeen(units[2]))).toBe(160);
    a.upgrade(0, "EnhancedShockwaves");
    a.cast(ghost, "EMP", { x: 30, y: 30 });
    expect(a.losses([units[3]], 6)).toEqual([50]);
  });

  it("a nuke is armed in 60 seconds, and lands 20 after the call for 300, 150 and 75, and 500 on buildings", () => {
    const a = arena();
    a.put(0, "Factory", 5.5, 5.5);
    const [academy, ghost] = [a.put(0, "GhostAcademy", 10.5, 5.5), a.put(0, "Ghost", 18.5, 30.5)];
    const call = () => a.tryCast(ghost, "TacNukeStrike", { x: 30.5, y: 30.5 });
    const arm = () => a.attempt({ kind: "train", building: academy, type: "Nuke" });
    expect([call(), arm(), arm()]).toEqual(["MissingRequirement", null, "QueueFull"]);
    expect(a.runUntil(() => !call()) - 1).toBe(960);
    const hit = [a.put(1, "Barracks", 30.5, 30.5), ...[34, 37, 39, 41].map((x) => a.put(1, "Battlecruiser", x, 30.5))];
    expect([a.losses(hit, 320), a.state(1).areas]).toEqual([
      [0, 0, 0, 0, 0],
      [{ type: "Nuke", x: 30.5, y: 30.5, radius: 8, isOwn: false }],
    ]);
    expect(a.losses(hit, 1)).toEqual([500, 300, 150, 75, 0]);

    arm();
    a.runUntil(() => !call());
    a.run(290);
    a.order({ kind: "stop", unit: ghost });
    expect([a.losses(hit.slice(1), 100), call()]).toEqual([[0, 0, 0, 0], "MissingRequirement"]);
  });

  it("a Ghost that holds fire shoots only by order", () => {
    const a = arena({ autoAttack: [true, false] });
    const ghost = a.put(0, "Ghost", 25, 30);
    a.cast(ghost, "HoldFire");
    const target = a.put(1, "Hellion", 30, 30);
    expect([a.losses([target], 40)[0], a.strike(ghost, target), a.losses([target], 40)[0]]).toEqual([0, 20, 0]);
    a.cast(ghost, "WeaponsFree");
    expect(a.losses([target], 16)).toEqual([20]);
  });

  it("a Cyclone locks on for 20 a second, 40 on armour with the upgrade, up to 15 cells away", () => {
    const a = arena();
    const [cyclone, target] = [a.put(0, "Cyclone", 22, 30), a.put(1, "CommandCenter", 30.5, 30.5)];
    a.spend(cyclone, "LockOn", { target });
    a.run(15);
    a.order({ kind: "move", unit: cyclone, x: 14, y: 30 });
    expect(a.losses([target], 160)).toEqual([200]);
    a.upgrade(0, "CycloneLockOnDamageUpgrade");
    expect([a.losses([target], 160), a.buffs(cyclone)]).toEqual([[400], []]);
    expect(a.runUntil(() => !a.tryCast(cyclone, "LockOn", { target }))).toBe(96 - 16);
    a.runUntil(() => a.buffs(cyclone).includes("LockOn"));
    a.order({ kind: "move", unit: cyclone, x: 3, y: 30 });
    a.runUntil(() => a.buffs(cyclone).length === 0);
    expect(30.5 - 2.75 - 0.75 - a.get(cyclone).x).toBeCloseTo(15, 0);
    a.runUntil(() => !a.tryCast(cyclone, "LockOn", { target }));
    a.runUntil(() => a.buffs(cyclone).includes("LockOn"));
    a.cast(cyclone, "LockOnCancel");
    expect(a.buffs(cyclone)).toEqual([]);
  });

  it("a Cyclone locks on by itself from 7 cells, but not on an unarmed building, and then stays where it is", () => {
    const a = arena();
    const cyclone = a.put(0, "Cyclone", 10, 30);
    a.put(1, "SupplyDepot", 16, 37);
    const target = a.put(1, "Thor", 30, 30);
    a.order({ kind: "attackMove", unit: cyclone, x: 50, y: 30 });
    a.runUntil(() => a.buffs(cyclone).includes("LockOn"));
    expect(a.losses([target], 160)).toEqual([200]);
    expect(30 - 1.75 - a.get(cyclone).x).toBeGreaterThan(5);
  });

  it("an Auto-Turret fights for 14 seconds; Corvid Reactor adds 25 energy", () => {
    const a = arena({ autoAttack: [true, false] });
    a.upgrade(0, "RavenCorvidReactor");
    const [raven, target] = [a.put(0, "Raven", 28, 30), a.put(1, "Barracks", 35.5, 30.5)];
    expect([a.get(raven).energy, a.spend(raven, "BuildAutoTurret", { x: 30, y: 30 })]).toEqual([75, 50]);
    expect(a.runUntil(() => a.count(0, "AutoTurret") === 0)).toBe(224);
    expect(Math.round((1000 - a.life(target)) / 17)).toBeGreaterThan(14);
  });

  it("Interference Matrix stops a mechanical or psionic unit's weapons and spells for 11 seconds", () => {
    const a = arena();
    const [raven, target] = [a.caster(0, "Raven", 25, 30), a.caster(1, "Ghost", 30, 30)];
    expect(a.tryCast(raven, "RavenScramblerMissile", { target: a.put(1, "Marine", 30, 32) })).toBe("InvalidTarget");
    expect(a.spend(raven, "RavenScramblerMissile", { target })).toBe(50);
    expect(a.attempt({ kind: "attack", unit: target, target: raven })).toBe("InvalidTarget");
    expect(a.runUntil(() => !a.tryCast(target, "EMP", { x: 25, y: 30 }))).toBe(176);
  });

  it("an Anti-Armor Missile takes 3 armour from all within 2.88 for 30 seconds", () => {
    const a = arena();
    const [target, near, far] = [30, 33, 35].map((x) => a.put(1, "Hellion", x, 30));
    const [zealot, marine] = [a.put(1, "Zealot", 30, 28), a.put(0, "Marine", 32, 33)];
    expect(a.spend(a.caster(0, "Raven", 21, 30), "RavenShredderMissile", { target })).toBe(75);
    a.run(5);
    const start = a.g.loop;
    expect([near, far].map((tag) => a.strike(marine, tag))).toEqual([9, 6]);
    expect([a.strike(marine, zealot), a.get(zealot).health]).toEqual([a.g.setup.rules.armorCoversShields ? 8 : 9, 100]);
    a.runUntil(() => a.buffs(near).length === 0);
    expect(a.g.loop - start + 1).toBe(480);
  });

  it("Yamato does 240 after 3 seconds, and Tactical Jump crosses the fog, safe for 6; each waits 100", () => {
    const a = arena({ fog: true });
    const [cruiser, target] = [a.put(0, "Battlecruiser", 10, 10), a.put(1, "Barracks", 21.5, 10.5)];
    expect(a.tryCast(cruiser, "Yamato", { target })).toBe("MissingRequirement");
    a.upgrade(0, "BattlecruiserEnableSpecializations");
    a.spend(cruiser, "Yamato", { target });
    expect([a.losses([target], 47), a.losses([target], 1)]).toEqual([[0], [240]]);
    const viking = a.put(1, "VikingFighter", 50, 55);
    a.spend(cruiser, "Hyperjump", { x: 55, y: 55 });
    expect(a.get(cruiser)).toMatchObject({ x: 55, y: 55 });
    expect(a.runUntil(() => !a.attempt({ kind: "attack", unit: viking, target: cruiser }))).toBe(96);
    a.order({ kind: "stop", unit: viking });
    expect(a.runUntil(() => !a.tryCast(cruiser, "Hyperjump", { x: 9, y: 9 })) + 97).toBe(1600);
  });

  it("a Sensor Tower shows where uncloaked enemies are within 30", () => {
    const a = arena({ fog: true });
    a.put(0, "SensorTower", 10.5, 30.5);
    for (const [type, x] of [
      ["Zealot", 15],
      ["Zealot", 40],
      ["DarkTemplar", 35],
      ["Zealot", 42],
    ] as const)
      a.put(1, type, x, 30.5);
    expect(a.state(0).radarContacts).toEqual([{ x: 40, y: 30.5 }]);
  });

  it("Advanced Ballistics lets a Liberator put its zone 4 farther off", () => {
    const a = arena();
    a.upgrade(0, "LiberatorAGRangeUpgrade");
    const liberator = a.put(0, "Liberator", 20, 30);
    a.change(liberator, "Transform", "LiberatorAG", { x: 29, y: 30 });
    expect([a.get(liberator).x, a.strike(liberator, a.put(1, "Hellion", 33, 30))]).toEqual([20, 75]);
  });
});
