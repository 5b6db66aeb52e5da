import { type UnitRow, unitRows } from "../rows.js";

/** Life that every Zerg regains in a second. */
const regeneration = 0.2734;
const turnRate = 999.8437;

// biome-ignore format: a table reads better with a few lines to a row
const HYDRALISK = { gameId: 107, minerals: 100, gas: 50, supply: 2, buildLoops: 528, hp: 90, regeneration,
  attributes: ["Light", "Biological"], radius: 0.625, speed: 2.25, creepSpeedFactor: 1.3, sight: 9, cargoSize: 2,
  innerRadius: 0.375, turnRate,
  weapons: [{ targets: "any", damage: 12, range: 5, cooldown: 0.825, damagePoint: 0.208, missileSpeed: 40 }],
} satisfies UnitRow;

const BURST = { targets: "ground", range: 0.25, cooldown: 0.833, damagePoint: 0, splash: [[2.2, 1]] } as const;

/** The types of SMAC's maps. Nothing makes them yet, so they are only placed. */
// biome-ignore format: a table reads better with a few lines to a row
export const ZERG_UNITS = unitRows({
  Zergling: { gameId: 105, minerals: 25, supply: 0.5, buildLoops: 384, hp: 35, regeneration,
    attributes: ["Light", "Biological"], radius: 0.375, speed: 2.9531, creepSpeedFactor: 1.3, sight: 8, cargoSize: 1,
    turnRate,
    weapons: [{ targets: "ground", damage: 5, range: 0.1, cooldown: 0.696, damagePoint: 0.167 }] },
  Baneling: { gameId: 9, minerals: 50, gas: 25, supply: 0.5, buildLoops: 320, hp: 30, regeneration,
    attributes: ["Biological"], radius: 0.375, speed: 2.5, creepSpeedFactor: 1.3, sight: 8, cargoSize: 2,
    innerRadius: 0.375, turnRate,
    weapons: [{ ...BURST, damage: 20, bonus: ["Light", 15], traits: ["Bursts", "SparesStructures"] },
      { ...BURST, damage: 80, traits: ["Bursts", "IgnoresArmor"] }] },
  Hydralisk: HYDRALISK,
  // SMAC's maps give the agents a copy that has the life of the game's first release.
  HydraliskRL: { ...HYDRALISK, family: "Hydralisk", hp: 80 },
  SpineCrawler: { gameId: 98, minerals: 100, buildLoops: 800, hp: 300, armor: 2, regeneration,
    attributes: ["Armored", "Biological", "Structure"], radius: 1.125, sight: 11, footprint: 2, traits: ["NeedsCreep"],
    turnRate: 360,
    // The tentacle speeds up from 12 cells a second. This is its mean speed over the weapon's range.
    weapons: [{ targets: "ground", damage: 25, bonus: ["Armored", 5], range: 7, cooldown: 1.85, damagePoint: 0.3332,
      missileSpeed: 28, rangeSlop: 0 }] },
});
