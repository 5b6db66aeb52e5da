import { describe, expect, it } from "vitest";
import type { UnitName, UpgradeName } from "../../src/catalog/ids.js";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { Arena } from "./arena.js";

const levels = (name: string) => (count: number) =>
  Array.from({ length: count }, (_, i) => `${name}Level${i + 1}` as UpgradeName);
const weapons = levels("ProtossGroundWeapons");
const armor = levels("ProtossGroundArmors");
const shields = levels("ProtossShields");
const infantry = levels("TerranInfantryWeapons");
const infantryArmor = levels("TerranInfantryArmors");
const vehicle = levels("TerranVehicleWeapons");
const ship = levels("TerranShipWeapons");
const plating = levels("TerranVehicleAndShipArmors");

/** Attacker, its upgrades, defender, its upgrades, attacks in ladder, and in classic where that differs. */
type Pairing = [UnitName, UpgradeName[], UnitName, UpgradeName[], number, number?];

// Each count is worked out from the published figures, as its comment shows. "Spill" is the hit that ends the shields.
const PAIRINGS: Pairing[] = [
  ["Probe", [], "SCV", [], 9], // 45 / 5
  ["SCV", [], "Probe", [], 8], // 40 / 5
  ["Zealot", [], "Marine", [], 3], // 45 / 16
  ["Zealot", [], "Marine", ["ShieldWall"], 4], // 55 / 16
  ["Zealot", weapons(2), "Marine", ["ShieldWall"], 3], // 55 / 20
  ["Zealot", [], "Marauder", [], 9], // 125 / 14
  ["Zealot", [], "Marauder", infantryArmor(3), 16], // 125 / 8
  ["Stalker", [], "Marine", [], 4], // 45 / 13
  ["Stalker", [], "Marine", ["ShieldWall"], 5], // 55 / 13
  ["Stalker", weapons(1), "Marine", ["ShieldWall"], 4], // 55 / 14
  ["Stalker", [], "Marauder", [], 8], // 125 / 17
  ["Stalker", weapons(1), "Marauder", [], 7], // 125 / 19
  ["Stalker", [], "Medivac", [], 9], // 150 / 17
  ["Stalker", [], "Liberator", plating(2), 12], // 180 / 16
  ["Sentry", [], "Marine", [], 8], // 45 / 6
  ["Adept", [], "SCV", [], 3], // 45 / 22
  ["Adept", weapons(1), "SCV", [], 2], // 45 / 24
  ["Adept", weapons(1), "Marine", infantryArmor(2), 3], // 45 / 22
  ["Archon", [], "Marine", [], 2], // 45 / 35
  ["Archon", weapons(3), "Marine", [], 1], // 45 / 47
  ["Immortal", [], "Marauder", [], 3], // 125 / 49
  ["Immortal", [], "SiegeTank", [], 4], // 175 / 49
  ["Immortal", weapons(2), "SiegeTank", [], 3], // 175 / 59
  ["Colossus", [], "Marine", ["ShieldWall"], 2], // 55 / 30
  ["Colossus", [], "Marine", ["ShieldWall", ...infantryArmor(2)], 3], // 55 / 26
  ["Marine", [], "Probe", [], 7], // 40 / 6
  ["Marine", [], "Zealot", [], 29, 30], // 8, a spill of 3, 97 / 5; classic 150 / 5
  ["Marine", infantry(1), "Zealot", [], 24, 25], // 7, a spill of 5, 95 / 6; classic 150 / 6
  ["Marine", [], "Zealot", armor(1), 34, 38], // 8, a spill of 2, 98 / 4; classic 150 / 4
  ["Marine", [], "Zealot", shields(1), 30, 33], // 50 / 5, 100 / 5; classic 12, a spill of 2, 98 / 5
  ["Marine", [], "Stalker", [], 30, 32], // 13, a spill of 3, 77 / 5; classic 160 / 5
  ["Marine", [], "Archon", [], 60], // 360 / 6
  ["Marauder", [], "Zealot", [], 17], // 50 / 10, 100 / 9; classic 150 / 9
  ["Marauder", [], "Stalker", [], 9], // 80 / 20, 80 / 19; classic 160 / 19
  ["Marauder", infantry(1), "Stalker", [], 8], // 3, a spill of 7, 73 / 21; classic 160 / 21
  ["Hellion", [], "Probe", [], 3], // 40 / 14
  ["Hellion", vehicle(3), "Probe", [], 2], // 40 / 20
  ["SiegeTank", [], "Stalker", [], 7], // 3, a spill of 19, 61 / 24; classic 160 / 24
  ["SiegeTankSieged", [], "Stalker", [], 3], // 1, a spill of 59, 21 / 69; classic 160 / 69
  ["SiegeTankSieged", [], "Zealot", [], 4], // 1, a spill of 29, 71 / 39; classic 150 / 39
  ["SiegeTankSieged", vehicle(3), "Zealot", [], 3], // a spill of 1, 99 / 51; classic 150 / 51
  ["VikingFighter", [], "Colossus", [], 14], // in pairs: 10, a spill of 3, 197 / 13; classic 350 / 13
  ["VikingFighter", ship(2), "Colossus", [], 12], // in pairs: 9, a spill of 9, 191 / 15; classic 350 / 15
  ["VikingAssault", [], "Probe", [], 2], // 40 / 20
  ["Liberator", [], "Stalker", [], 3], // sieged: 1, a spill of 69, 11 / 74; classic 160 / 74
  ["Liberator", ship(2), "Stalker", [], 2], // sieged: a spill of 4, 76 / 84; classic 160 / 84
];

describe.each(RULE_SET_NAMES)("under %s rules", (rules) => {
  it.each(PAIRINGS.map((pairing) => [pairing.slice(0, 4).join(" / "), pairing] as const))("%s", (_, pairing) => {
    const [attacker, attackUpgrades, defender, defenceUpgrades, ladder, classic = ladder] = pairing;
    const a = new Arena({ rules, autoAttack: [false, false] });
    a.upgrade(0, ...attackUpgrades);
    a.upgrade(1, ...defenceUpgrades);
    const unit = a.put(0, attacker, 20, 30);
    const target = a.put(1, defender, 25, 30);
    if (attacker === "Liberator") {
      a.cast(unit, "Transform", { x: 25, y: 30 });
      a.run(70);
    }
    let attacks = 0;
    for (; a.alive(target); attacks++) a.strike(unit, target);
    expect(attacks).toBe({ ladder, classic }[rules]);
  });
});
