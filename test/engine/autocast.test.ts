/** Switching and ordering automatic abilities, the forms of a general ability, and buffs that overlap. */

import { describe, expect, it } from "vitest";
import { Buff } from "../../src/catalog/ids.js";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { hasBarrier, hasBuff, resolve, speedOf } from "../../src/game/index.js";
import { Arena, PROTOSS, TERRAN } from "./arena.js";

describe.each(RULE_SET_NAMES)("under %s rules", (rules) => {
  const arena = (options = {}) => new Arena({ rules, ...options });
  const isCharging = (a: Arena, unit: number) => hasBuff(a.g, resolve(a.g, unit), Buff.Charging);

  describe.each([
    { ability: "Heal", player: TERRAN, healer: "Medivac", patient: "Marauder", figure: "hp", full: 125 },
    { ability: "Repair", player: TERRAN, healer: "SCV", patient: "Hellion", figure: "hp", full: 90 },
    {
      ability: "RestoreShields",
      player: PROTOSS,
      healer: "ShieldBattery",
      patient: "Archon",
      figure: "shields",
      full: 360,
    },
  ] as const)("$ability", ({ ability, player, healer, patient, figure, full }) => {
    function setUp() {
      const a = arena();
      a.put(player, player === PROTOSS ? "Pylon" : "SupplyDepot", 26, 30);
      const unit = a.put(player, healer, 30, 30);
      const [worse, better] = [a.put(player, patient, 34, 30), a.put(player, patient, 30, 34)];
      const most = figure === "hp" ? full : full - 10;
      a.set(worse, { [figure]: most - 80 });
      a.set(better, { [figure]: most - 40 });
      // Shields come back by themselves, so that is the most that an untended patient gains.
      const regained = (loops: number) => (figure === "shields" ? loops / 8 + 1 : 0);
      return { a, unit, worse, better, regained };
    }

    it("acts by itself only while it is switched on, which Repair is not at first", () => {
      const { a, unit, worse, regained } = setUp();
      const heals = () => {
        const before = a.life(worse);
        a.run(24);
        return a.life(worse) - before > regained(24);
      };
      expect(heals()).toBe(ability !== "Repair");
      a.autocast(unit, ability, false);
      expect(heals()).toBe(false);
      a.autocast(unit, ability, true);
      expect(heals()).toBe(true);
      a.autocast(unit, ability, false);
      expect(heals()).toBe(false);
    });

    it("can be ordered on one patient, and ends when that is whole", () => {
      const { a, unit, worse, better, regained } = setUp();
      a.autocast(unit, ability, false);
      a.cast(unit, ability, { target: better });
      const loops = a.runUntil(() => a.life(better) === full);
      expect(a.life(worse)).toBeLessThanOrEqual(full - 80 + regained(loops));
      a.run(2);
      expect(a.g.subject(resolve(a.g, unit))).toBe(-1);
      expect(a.attempt({ kind: "cast", unit, ability, target: better })).toBe("InvalidTarget");
    });
  });

  it("an SCV repairs by itself with an enemy in sight", () => {
    const a = arena({ autoAttack: [false, true] });
    const [unit, bunker] = [a.put(TERRAN, "SCV", 27, 30), a.put(TERRAN, "Bunker", 30.5, 30.5)];
    a.put(PROTOSS, "Stalker", 36, 30);
    a.autocast(unit, "Repair", true);
    a.run(50);
    a.set(bunker, { hp: 350 });
    a.runUntil(() => a.life(bunker) === 400, 200);
  });

  it("a Medivac on hold heals only what it can reach from there", () => {
    const a = arena();
    const unit = a.put(TERRAN, "Medivac", 30, 30);
    const [near, far] = [a.put(TERRAN, "Marine", 34, 30), a.put(TERRAN, "Marine", 30, 36.5)];
    for (const tag of [near, far]) a.set(tag, { hp: 20 });
    a.order({ kind: "hold", unit });
    a.run(200);
    expect([a.life(near), a.life(far), a.get(unit).y]).toEqual([45, 20, 30]);
  });

  it.each([true, false])("Charge with its autocast on: %s", (on) => {
    const a = arena({ autoAttack: [true, false] });
    a.upgrade(PROTOSS, "Charge");
    const [unit, target] = [a.put(PROTOSS, "Zealot", 30, 30), a.put(TERRAN, "Marauder", 34.5, 30)];
    a.autocast(unit, "Charge", on);
    a.order({ kind: "attack", unit, target });
    a.run(4);
    expect(isCharging(a, unit)).toBe(on);
  });

  it("an ordered Charge walks into range, strikes, and rests", () => {
    const a = arena({ autoAttack: [false, false] });
    const [unit, target] = [a.put(PROTOSS, "Zealot", 30, 30), a.put(TERRAN, "Marauder", 40, 30)];
    const charge = { kind: "cast", unit, ability: "Charge", target } as const;
    expect(a.attempt(charge)).toBe("MissingRequirement");
    a.upgrade(PROTOSS, "Charge");
    a.autocast(unit, "Charge", false);
    expect(a.attempt({ ...charge, target: a.put(TERRAN, "VikingFighter", 32, 30) })).toBe("InvalidTarget");
    a.order(charge);
    a.runUntil(() => isCharging(a, unit));
    expect(a.get(unit).x).toBeCloseTo(35, 0);
    a.runUntil(() => a.life(target) < 125);
    a.run(6);
    expect([a.life(target), a.attempt(charge)]).toEqual([125 - 3 * 7, "OnCooldown"]);
  });

  it.each([true, false])("Barrier with its autocast on: %s", (on) => {
    const a = arena({ autoAttack: [false, false] });
    const unit = a.put(PROTOSS, "Immortal", 30, 30);
    a.autocast(unit, "Barrier", on);
    a.strike(a.put(TERRAN, "Marine", 34, 30), unit);
    expect(hasBarrier(a.g, resolve(a.g, unit))).toBe(on);
  });

  it("a Marine can be stimmed and slowed at once, and each buff ends in its own time", () => {
    const a = arena();
    a.upgrade(TERRAN, "Stimpack", "PunisherGrenades");
    const unit = a.put(TERRAN, "Marine", 30, 30);
    const speed = () => speedOf(a.g, resolve(a.g, unit));
    const plain = speed();
    a.cast(unit, "Stim");
    a.strike(a.put(TERRAN, "Marauder", 34, 30), unit);
    const factors = [0, 30, 240].map((loops) => {
      a.run(loops);
      return speed() / plain;
    });
    expect(factors).toEqual([0.75, 1.5, 1]);
  });
});

it("refuses to switch what has no switch", () => {
  const a = new Arena();
  const unit = a.put(TERRAN, "Marauder", 30, 30);
  const attempt = (ability, on) => a.attempt({ kind: "autocast", unit, ability, on });
  expect(["Stim", "ConcussiveShells", "Heal"].map((name) => attempt(name, false))).toEqual(Array(3).fill("NotCapable"));
  expect([attempt("Dance", true), attempt("Heal", "yes")]).toEqual(["UnknownName", "UnknownName"]);
});

it.each([
  ["SiegeTank", "SiegeMode", "SiegeTankSieged", "Unsiege"],
  ["WidowMine", "WidowMineBurrow", "WidowMineBurrowed", "WidowMineUnburrow"],
  ["VikingFighter", "AssaultMode", "VikingAssault", "FighterMode"],
  ["Liberator", "LiberatorAGTarget", "LiberatorAG", "LiberatorAATarget"],
  ["SupplyDepot", "SupplyDepotLower", "SupplyDepotLowered", "SupplyDepotRaise"],
] as const)("a %s takes %s only in that mode, and a %s only %s", (first, there, second, back) => {
  const a = new Arena();
  const unit = a.put(TERRAN, first, 30, 30);
  for (const [ability, wrong, type] of [
    [there, back, second],
    [back, there, first],
  ] as const) {
    expect(a.attempt({ kind: "cast", unit, ability: wrong, x: 32, y: 30 })).toBe("NotCapable");
    a.cast(unit, ability, { x: 32, y: 30 });
    a.run(80);
    expect(a.get(unit).type).toBe(type);
  }
});
