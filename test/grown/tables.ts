/**
 * Stands in for src/catalog/tables.ts in the project "grown". Its rows come before the real ones, so every index shifts.
 * All names, ids and figures here are made up for the tests. None is the game's.
 */
import type { AbilityRow } from "../../src/catalog/ability-rows.js";
import type { RaceRow, UnitRow } from "../../src/catalog/rows.js";
import * as real from "../../src/catalog/tables.js";

const UNIT: UnitRow = { gameId: 0, hp: 100, attributes: ["Biological"], radius: 0.375, speed: 2, sight: 9 };
const BUILDING: UnitRow = { gameId: 0, hp: 500, attributes: ["Structure"], radius: 1.5, sight: 9, footprint: 3 };
const BUILT: UnitRow = { ...BUILDING, minerals: 100, buildLoops: 100, made: { how: "build", by: "Grub" } };
const GUN = { targets: "ground", damage: 10, range: 5, cooldown: 1, damagePoint: 0, randomDelay: [0, 0] } as const;
const FROM_SEED = { how: "morph", by: "Seed", via: "Pod" } as const;

function filler<Row>(name: string, count: number, row: Row): Record<string, Row> {
  return Object.fromEntries(Array.from({ length: count }, (_, i) => [`${name}${i}`, row]));
}

function selfBuff(buff: string, cooldown: number): AbilityRow {
  return { aim: "self", cooldown, effects: [{ kind: "buff", buff, onCaster: true }] };
}

// biome-ignore format: a table reads better with a few lines to a row
const SWARM: RaceRow = {
  worker: "Grub", townHall: "Nest", supply: "Balloon", gasMine: "Well",
  builtTraits: ["ConsumesBuilder"],
  units: {
    ...filler("Filler", 260, UNIT),
    Nest: { ...BUILT, radius: 2.5, footprint: 5, supplyProvided: 6, creep: { radius: 10, start: 10, period: 1 }, traits: ["TownHall", "IgnoresCreep"], abilities: ["SpawnSeed"] },
    Well: { ...BUILT, traits: ["GasMine"] },
    Den: { ...BUILT, traits: ["NeedsCreep"] },
    Tumour: { ...BUILDING, hp: 50, radius: 0.5, footprint: 1, creep: { radius: 6, start: 6, period: 1 }, traits: ["NeedsCreep", "Underfoot", "Cloaked"] },
    Seed: { ...UNIT, hp: 25, radius: 0.125, speed: 0, traits: ["Underfoot"] },
    Pod: { ...UNIT, family: "Seed", hp: 200, radius: 0.125, speed: 0, traits: ["Underfoot"] },
    Grub: { ...UNIT, minerals: 50, supply: 1, buildLoops: 100, traits: ["Worker"], made: FROM_SEED },
    Balloon: { ...UNIT, minerals: 100, supplyProvided: 8, buildLoops: 100, cargoCapacity: 2, traits: ["Flying"], abilities: ["Drop"], made: FROM_SEED },
    Runner: { ...UNIT, minerals: 25, supply: 0.5, buildLoops: 100, hp: 35, creepSpeedFactor: 1.5, cargoSize: 1, abilities: ["Board"],
      weapons: [{ ...GUN, damage: 5, range: 0.1 }], made: { ...FROM_SEED, count: 2 } },
    Husk: { ...UNIT, minerals: 25, supply: 0.5, speed: 0 },
    Brute: { ...UNIT, minerals: 25, gas: 25, supply: 1, buildLoops: 100, made: { how: "morph", by: "Runner", via: "Husk" } },
    Mother: { ...UNIT, traits: ["Flying"], abilities: ["SpawnGnat"] },
    Gnat: { ...UNIT, traits: ["Flying", "Temporary", "EndsWithCreator"], weapons: [GUN] },
    Wasp: { ...UNIT, minerals: 15, buildLoops: 50, traits: ["Flying", "Temporary", "EndsWithCreator"], weapons: [GUN], made: { how: "train", by: "Mother" } },
    Twin: { ...UNIT, weapons: [{ ...GUN, range: 2 }, { ...GUN, targets: "air", damage: 7, range: 7 }] },
    Turner: { ...UNIT, turnRate: 90, weapons: [GUN] },
    Sluggard: { ...UNIT, acceleration: 1 },
    Swinger: { ...UNIT, weapons: [{ ...GUN, cooldown: 3, backswing: 2 }] },
    Jitterer: { ...UNIT, weapons: [{ ...GUN, randomDelay: [0, 1] }] },
    Mage: { ...UNIT, abilities: ["Haste", "Harden"] },
    // Buildings that fly, as Terran ones do.
    Hangar: { ...BUILT, traits: ["IgnoresCreep"], abilities: ["LiftHangar"] },
    HangarFlying: { ...BUILDING, family: "Hangar", minerals: 100, footprint: 0, speed: 2, traits: ["Flying"], abilities: ["LandHangar"] },
    Lab: { ...BUILDING, minerals: 50, buildLoops: 50, radius: 1, footprint: 2, traits: ["TechLab"], made: { how: "addOn", by: "Hangar" } },
    Pilot: { ...UNIT, minerals: 50, buildLoops: 50, made: { how: "train", by: "Hangar", techLab: true } },
  },
  upgrades: { Claws: { minerals: 100, gas: 100, researchLoops: 100, at: "Den", effects: [{ units: ["Runner"], speed: 1 }] } },
  abilities: {
    ...filler("Filler", 70, selfBuff("Haste", 1)),
    SpawnSeed: { aim: "none", cooldown: 5, autocast: { when: "ready" }, effects: [{ kind: "spawn", unit: "Seed", onCaster: true, limit: 3 }] },
    SpawnGnat: { aim: "self", cooldown: 1, autocast: { when: "ready", startsOff: true }, effects: [{ kind: "spawn", unit: "Gnat", onCaster: true, limit: 4 }] },
    Board: { aim: "unit", timing: "inRange", range: 0.25, targets: { accepts: ["own"] }, effects: [{ kind: "enter" }] },
    Drop: { aim: "self", effects: [{ kind: "unload" }] },
    Haste: selfBuff("Haste", 5),
    Harden: selfBuff("Harden", 10),
    LiftHangar: { aim: "self", effects: [{ kind: "morph", unit: "HangarFlying", loops: 20 }] },
    LandHangar: { aim: "point", effects: [{ kind: "morph", unit: "Hangar", loops: 20 }] },
    Zap: { aim: "unit", timing: "inRange", range: 6, energy: 25, targets: { accepts: ["enemy"] }, effects: [{ kind: "damage", amount: 30 }] },
  },
  buffs: { Haste: { gameId: 0, duration: 2, speedFactor: 2 }, Harden: { gameId: 0, duration: 4, armor: 3 } },
  areas: { Mist: { radius: 1, duration: 1 } },
};

/** A plain unit of a released race, from a released building, with an ability of a known kind. */
const Squire: UnitRow = {
  ...UNIT,
  ...{ minerals: 50, supply: 1, buildLoops: 100, energy: [50, 50], abilities: ["Zap"], weapons: [GUN] },
  made: { how: "train", by: "Gateway" },
};

const { protoss } = real.RACE_ROWS;
export const RACE_ROWS = {
  swarm: SWARM,
  ...real.RACE_ROWS,
  protoss: { ...protoss, units: { Squire, ...protoss.units } },
};
export const { NEUTRAL_ROWS } = real;
