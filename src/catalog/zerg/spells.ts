/** The buffs and areas of the Zerg's abilities. */
import { areaRows, buffRows } from "../ability-rows.js";
import { EVERYTHING } from "../common-abilities.js";

// biome-ignore format: a table reads better with a few lines to a row
export const ZERG_BUFFS = buffRows({
  QueenSpawnLarvaTimer: { gameId: 11, duration: 40, stacks: true, period: 40,
    effects: [{ kind: "buff", buff: "QueenSpawnLarva" }] },
  QueenSpawnLarva: { duration: 0.75, period: 0.25,
    effects: [{ kind: "spawn", unit: "Larva", onCaster: true, limit: 19 }] },
  // The data gives a quarter as much in each loop.
  Transfusion: { gameId: 288, duration: 10, period: 0.25, effects: [{ kind: "heal", amount: 1.25 }] },
  NydusUnloading: { duration: 300, conditions: ["Unloading"], period: 0.25, effects: [{ kind: "unloadNext" }] },
  NydusWormArmor: { duration: 20, armor: 2 },
  GenerateCreep: { duration: Infinity, conditions: ["SpreadsCreep"] },
  LurkerHoldFire: { gameId: 136, duration: Infinity, conditions: ["HoldsFire"] },
  FungalGrowth: { gameId: 17, duration: 4, isHarmful: true, conditions: ["Decloaked", "Pinned"], period: 0.25,
    effects: [{ kind: "damage", amount: 1.875 }] },
  FungalGrowthSlowMovement: { duration: 4, isHarmful: true, speedFactor: 0.25 },
  NeuralParasiteWait: { gameId: 23, duration: 15, conditions: ["Channelling"] },
  LocustMPStun: { duration: 2, conditions: ["Stunned", "Invulnerable"] },
  // The data's period of 0.2 seconds is no whole number of loops, so these deal five sprays at a time.
  CausticSprayLevel1: { duration: 6, conditions: ["Channelling"], linkRange: 8, restarts: "CausticSpray", period: 1,
    effects: [{ kind: "damage", amount: 5 }], atEnd: [{ kind: "buff", buff: "CausticSprayLevel2", onCaster: true }] },
  CausticSprayLevel2: { duration: 3600, conditions: ["Channelling"], linkRange: 8, restarts: "CausticSpray", period: 1,
    effects: [{ kind: "damage", amount: 25 }] },
  ViperConsumeStructure: { gameId: 59, duration: 20, conditions: ["Channelling"], linkRange: 8, period: 1,
    effects: [{ kind: "damage", amount: 10 }, { kind: "energy", amount: 2.5, onCaster: true }] },
  BlindingCloud: { gameId: 83, duration: 0.625, isHarmful: true, conditions: ["Blinded"] },
  Yoink: { duration: 2, isHarmful: true, conditions: ["Stunned", "Decloaked"] },
  ParasiticBomb: { gameId: 132, duration: 11, isHarmful: true },
  /** It only keeps bombs from stacking. */
  ParasiticBombSecondaryBuff: { duration: 0.25, isHarmful: true },
  Contaminated: { gameId: 36, duration: 30, isHarmful: true, conditions: ["Halted"] },
});

// biome-ignore format: a table reads better with a few lines to a row
export const ZERG_AREAS = areaRows({
  // It rises for 2 seconds, and falls 30 cells at 30 a second.
  CorrosiveBile: { gameId: 11, radius: 0.5, delay: 3, breaksBlocks: true, targets: { accepts: EVERYTHING },
    effects: [{ kind: "damage", amount: 60 }] },
  FungalGrowth: { radius: 2.25, missileSpeed: 12, targets: { accepts: ["enemy", "unfinished"], excludes: ["Structure"] },
    effects: [{ kind: "buff", buff: "FungalGrowth" }, { kind: "buff", buff: "FungalGrowthSlowMovement" }] },
  BlindingCloud: { gameId: 10, radius: 2, pulses: [16, 0.5], targets: { accepts: EVERYTHING, needs: ["ground"] },
    effects: [{ kind: "buff", buff: "BlindingCloud" }] },
  ParasiticBomb: { radius: 3, delay: 1, pulses: [40, 0.25], followsTarget: true,
    targets: { accepts: ["enemy"], excludes: ["Structure"], needs: ["air"], without: "ParasiticBombSecondaryBuff" },
    effects: [{ kind: "buff", buff: "ParasiticBombSecondaryBuff" }, { kind: "damage", amount: 3 }] },
});
