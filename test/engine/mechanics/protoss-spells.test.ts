import { expect, it } from "vitest";
import { setScene } from "../../../src/game/index.js";
import { underBothRules } from "./whole-arena.js";

underBothRules("Protoss spells", (arena) => {
  it("Feedback takes all energy, and half as much health", () => {
    const a = arena();
    const [templar, target] = [a.caster(0, "HighTemplar", 22, 30), a.caster(1, "Medivac", 30, 30)];
    expect(a.tryCast(templar, "Feedback", { target: a.put(1, "Marine", 30, 32) })).toBe("InvalidTarget");
    expect(a.spend(templar, "Feedback", { target })).toBe(50);
    expect(a.get(target)).toMatchObject({ health: 50, energy: 0 });
  });

  it.each([
    ["Archon", 1],
    ["Colossus", 1],
    ["HighTemplar", 2],
    ["Immortal", 1],
    ["Phoenix", 1],
    ["Probe", 4],
    ["Stalker", 2],
    ["VoidRay", 1],
    ["WarpPrism", 1],
    ["Zealot", 2],
    ["Oracle", 1],
    ["Disruptor", 1],
    ["Adept", 2],
  ] as const)("a hallucination of %s gives %i for 60 seconds, at 75 energy and no supply", (type, count) => {
    const a = arena();
    expect(a.spend(a.caster(0, "Sentry", 30, 30), `Hallucination${type}`)).toBe(75);
    expect([a.count(0, type), a.state(0).supplyUsed]).toEqual([count, 2]);
    a.run(959);
    expect(a.runUntil(() => a.count(0, type) === 0)).toBe(1);
  });

  it("a hallucination does no harm, takes twice the damage, casts and builds nothing, and is known to detectors", () => {
    const a = arena();
    const sentry = a.caster(0, "Sentry", 30, 30);
    for (const ability of ["HallucinationAdept", "HallucinationProbe"] as const) a.cast(sentry, ability);
    const [adept, probe, marine] = [a.all(0, "Adept")[0].tag, a.all(0, "Probe")[0].tag, a.put(1, "Marine", 34, 30)];
    a.order({ kind: "attack", unit: adept, target: marine });
    expect([a.losses([marine], 100), a.strike(marine, probe)]).toEqual([[0], 12]);
    expect(a.tryCast(adept, "Shade", { x: 9, y: 9 })).toBe("NotCapable");
    expect(a.attempt({ kind: "build", unit: probe, type: "Pylon", x: 20, y: 20 })).toBe("NotCapable");
    const known = () => a.state(1).enemyUnits.filter((each) => each.isHallucination).length;
    expect([known(), a.put(1, "Raven", 34, 30) && known()]).toEqual([0, 6]);
  });

  it("a Dark Templar blinks 8 cells every 20 seconds, and merges with a High Templar", () => {
    const a = arena();
    const unit = a.put(0, "DarkTemplar", 20, 30);
    expect(a.tryCast(unit, "DarkTemplarBlink", { x: 40, y: 30 })).toBe("MissingRequirement");
    a.upgrade(0, "DarkTemplarBlinkUpgrade");
    a.cast(unit, "DarkTemplarBlink", { x: 40, y: 30 });
    expect([a.get(unit).x, a.runUntil(() => !a.tryCast(unit, "DarkTemplarBlink", { x: 30, y: 30 }))]).toEqual([
      28, 320,
    ]);
    a.cast(unit, "MergeArchon", { target: a.put(0, "HighTemplar", 32, 30) });
    a.run(40);
    expect(a.state(0).units.map(({ type }) => type)).toEqual(["Archon"]);
  });

  it("a shade can end itself, and its Adept stays", () => {
    const a = arena();
    const adept = a.put(0, "Adept", 20, 30);
    a.spend(adept, "Shade", { x: 40, y: 30 });
    a.run(50);
    a.cast(a.all(0, "AdeptPhaseShift")[0].tag, "AdeptShadePhaseShiftCancel");
    a.run(200);
    expect(a.state(0).units).toMatchObject([{ tag: adept, x: 20 }]);
  });

  it("a Purification Nova bursts after 3 seconds for 145, and 55 more to shields, on friends too", () => {
    const a = arena();
    const disruptor = a.put(0, "Disruptor", 20, 30);
    const units = [
      a.put(1, "Thor", 30, 31.5),
      a.put(0, "Archon", 30, 28.5),
      a.put(1, "Medivac", 30, 30),
      a.put(1, "Marine", 33, 30),
    ];
    a.cast(disruptor, "PurificationNovaTargeted", { x: 30, y: 30 });
    expect([a.losses(units, 48), a.losses(units, 1)]).toEqual([
      [0, 0, 0, 0],
      [145, 200, 0, 0],
    ]);
    a.runUntil(() => !a.tryCast(disruptor, "PurificationNovaTargeted", { x: 30, y: 30 }));
    expect(a.g.loop).toBe(480);
    a.run(30);
    setScene(a.g, { kind: "kill", unit: disruptor });
    expect(a.losses([units[0]], 40)).toEqual([0]);
  });

  it("a Graviton Beam holds a unit in the air for 10 seconds, where it is helpless and only anti-air hits it", () => {
    const a = arena();
    const [phoenix, wingman, target] = [
      a.caster(0, "Phoenix", 26, 30),
      a.put(0, "Phoenix", 30, 34),
      a.put(1, "SiegeTank", 30, 30),
    ];
    const attack = (unit: number) => a.attempt({ kind: "attack", unit, target });
    expect([attack(wingman), a.tryCast(phoenix, "GravitonBeam", { target: a.put(1, "Thor", 26, 26) })]).toEqual([
      "InvalidTarget",
      "InvalidTarget",
    ]);
    expect(a.spend(phoenix, "GravitonBeam", { target })).toBe(50);
    a.order({ kind: "move", unit: target, x: 50, y: 30 });
    expect([attack(a.put(0, "Zealot", 30, 27)), a.strike(wingman, target) > 0]).toEqual(["InvalidTarget", true]);
    a.runUntil(() => a.get(target).x > 30);
    expect(a.g.loop - 1).toBe(160 + 8);
  });

  it("Prismatic Alignment adds 6 against armour and slows by a quarter, for 20 seconds or until it is cancelled", () => {
    const a = arena();
    const [ray, other, target] = [
      a.put(0, "VoidRay", 25, 30),
      a.put(0, "VoidRay", 25, 33),
      a.put(1, "Barracks", 30.5, 30.5),
    ];
    const [plain, speed] = [a.strike(ray, target), a.speed(ray)];
    for (const unit of [ray, other]) a.cast(unit, "VoidRaySwarmDamageBoost");
    a.cast(other, "VoidRaySwarmDamageBoostCancel");
    const start = a.g.loop;
    expect([a.strike(ray, target) - plain, a.speed(ray) / speed, a.speed(other) / speed]).toEqual([6, 0.75, 1]);
    a.runUntil(() => a.speed(ray) === speed);
    expect(a.g.loop - start).toBe(320);
  });

  it("an Oracle is armed only while its beam is on, for 25 energy and 1.4375 a second", () => {
    const a = arena();
    const [oracle, target] = [a.caster(0, "Oracle", 27, 30), a.put(1, "SCV", 30, 30)];
    const attack = () => a.attempt({ kind: "attack", unit: oracle, target });
    expect([attack(), a.spend(oracle, "OracleWeapon")]).toEqual(["InvalidTarget", 25]);
    a.run(160);
    expect([a.get(oracle).energy, a.strike(oracle, target)]).toEqual([175 - 14.375, 22]);
    a.cast(oracle, "OracleWeaponOff");
    expect(attack()).toBe("InvalidTarget");
  });

  it("Revelation shows enemies within 6, cloaked or not, through the fog for 42 seconds", () => {
    const a = arena({ fog: true });
    const oracle = a.caster(0, "Oracle", 10, 30);
    const units = [a.put(1, "Marine", 25, 30), a.put(1, "DarkTemplar", 26, 32), a.put(1, "Marine", 30, 30)];
    expect(a.spend(oracle, "OracleRevelation", { x: 22, y: 30 })).toBe(50);
    expect(units.map((unit) => a.isSeen(unit))).toEqual([true, true, false]);
    expect(a.runUntil(() => !a.isSeen(units[0]))).toBe(672);
  });

  it("a Stasis Ward hides after 5 seconds, and freezes enemies within 5 for 30 when one comes within 3", () => {
    const a = arena();
    expect(a.spend(a.caster(0, "Oracle", 27, 30), "OracleStasisTrapBuild", { x: 30.5, y: 30.5 })).toBe(50);
    const ward = a.all(0, "OracleStasisTrap")[0].tag;
    expect(a.runUntil(() => !a.isSeen(ward))).toBe(80);
    const [walker, bystander, zealot] = [
      a.put(1, "Marine", 40, 30.5),
      a.put(1, "Marine", 30.5, 35),
      a.put(0, "Zealot", 28, 30),
    ];
    a.order({ kind: "move", unit: walker, x: 10, y: 30.5 });
    a.runUntil(() => a.buffs(walker).length > 0);
    const { x } = a.get(walker);
    expect([a.alive(ward), a.buffs(zealot), a.attempt({ kind: "attack", unit: zealot, target: bystander })]).toEqual([
      false,
      [],
      "InvalidTarget",
    ]);
    expect(a.runUntil(() => a.get(walker).x < x)).toBe(480);
  });

  it.each([
    ["Nexus", 50, 2.5],
    ["Mothership", 100, 6.5],
  ] as const)("a %s recalls the units round a point in 5 seconds", (type, energy, radius) => {
    const a = arena();
    const caster = a.caster(0, type, 10.5, 10.5);
    const units = [
      a.put(0, "Zealot", 45 + radius, 45),
      a.put(0, "Phoenix", 45, 45),
      a.put(0, "Zealot", 45, 46 + radius),
      a.put(1, "Marine", 45, 45),
    ];
    const areHome = () => units.map((unit) => a.distance(unit, { x: 10.5, y: 10.5 }) < 5);
    expect(a.spend(caster, "Recall", { x: 45, y: 45 })).toBe(energy);
    expect([a.runUntil(() => areHome()[0]), areHome()]).toEqual([80, [true, true, false, false]]);
  });

  it("all of a player's Nexuses wait 182 seconds after a recall", () => {
    const a = arena();
    a.cast(a.caster(0, "Nexus", 10.5, 10.5), "Recall", { x: 45, y: 45 });
    const other = a.caster(0, "Nexus", 30.5, 10.5);
    expect(a.runUntil(() => !a.tryCast(other, "Recall", { x: 45, y: 45 }))).toBe(2912);
  });

  it("Time Warp forms in 5 seconds, and halves ground enemies' speed within 4 for 10", () => {
    const a = arena();
    const units = [
      a.put(1, "Marine", 33, 30),
      a.put(1, "Marine", 35, 30),
      a.put(1, "Medivac", 30, 30),
      a.put(0, "Zealot", 30, 30),
    ];
    const speeds = units.map((unit) => a.speed(unit));
    expect(a.spend(a.caster(0, "Mothership", 21, 30), "TemporalField", { x: 30, y: 30 })).toBe(100);
    expect(a.runUntil(() => a.speed(units[0]) < speeds[0])).toBe(80);
    expect(units.map((unit, i) => a.speed(unit) / speeds[i])).toEqual([0.5, 1, 1, 1]);
    expect(a.runUntil(() => a.speed(units[0]) === speeds[0])).toBe(160);
  });

  it("a Mothership cloaks friends within 5 but not itself, and a player has only one", () => {
    const a = arena();
    const units = [
      a.put(0, "Mothership", 30, 30),
      a.put(0, "Zealot", 36, 30),
      a.put(0, "Pylon", 30, 34),
      a.put(0, "Zealot", 38, 30),
    ];
    a.put(0, "FleetBeacon", 26.5, 34.5);
    a.run(40);
    expect(units.map((unit) => a.isSeen(unit))).toEqual([true, false, false, true]);
    const train = (building: number) => a.attempt({ kind: "train", building, type: "Mothership" });
    const nexus = a.put(0, "Nexus", 10.5, 10.5);
    expect(train(nexus)).toBe("TooManyEntities");
    setScene(a.g, { kind: "kill", unit: units[0] });
    a.run(10);
    expect([a.isSeen(units[1]), train(nexus), train(nexus)]).toEqual([true, null, "TooManyEntities"]);
  });
});
