/** The levels of the `-v0` environments, which never change. */
import { type Profile, skillsUpTo } from "./profile.js";

// biome-ignore format: a table reads better with a few lines to a row
export const V0_LEVELS: readonly Profile[] = [
  { reactionLoops: 160, ordersPerLook: 1, maxWorkers: 12, maxBases: 1, maxProducers: 1, maxArmySupply: 14, tech: 1,
    attack: { kind: "Timer", everyNTicks: 8000 }, skills: [] },
  { reactionLoops: 128, ordersPerLook: 1, maxWorkers: 14, maxBases: 1, maxProducers: 2, maxArmySupply: 22, tech: 1,
    attack: { kind: "Hybrid", minArmy: 14, everyNTicks: 2000 }, skills: skillsUpTo("defend") },
  { reactionLoops: 96, ordersPerLook: 1, maxWorkers: 17, maxBases: 1, maxProducers: 3, maxArmySupply: 32, tech: 2,
    attack: { kind: "Threshold", minArmy: 22 }, skills: skillsUpTo("workerDefence") },
  { reactionLoops: 72, ordersPerLook: 2, maxWorkers: 21, maxBases: 1, maxProducers: 4, maxArmySupply: 42, tech: 2,
    attack: { kind: "Threshold", minArmy: 28 }, skills: skillsUpTo("boosts") },
  { reactionLoops: 56, ordersPerLook: 2, maxWorkers: 27, maxBases: 2, maxProducers: 5, maxArmySupply: 52, tech: 3,
    attack: { kind: "Hybrid", minArmy: 34, everyNTicks: 600 }, skills: skillsUpTo("scout") },
  { reactionLoops: 36, ordersPerLook: 2, maxWorkers: 33, maxBases: 2, maxProducers: 6, maxArmySupply: 61, tech: 3,
    attack: { kind: "Threshold", minArmy: 42 }, skills: skillsUpTo("retreat") },
  { reactionLoops: 16, ordersPerLook: 3, maxWorkers: 38, maxBases: 2, maxProducers: 7, maxArmySupply: 68, tech: 3,
    attack: { kind: "Threshold", minArmy: 50 }, skills: skillsUpTo("kiteAtHome") },
  { reactionLoops: 16, ordersPerLook: 3, maxWorkers: 44, maxBases: 3, maxProducers: 8, maxArmySupply: 82, tech: 3,
    attack: { kind: "Threshold", minArmy: 60 }, skills: skillsUpTo("kite") },
  { reactionLoops: 16, ordersPerLook: 4, maxWorkers: 52, maxBases: 3, maxProducers: 11, maxArmySupply: 104, tech: 4,
    attack: { kind: "Threshold", minArmy: 82 }, skills: skillsUpTo("kite") },
  { reactionLoops: 8, ordersPerLook: 4, maxWorkers: 64, maxBases: 4, maxProducers: 16, maxArmySupply: 200, tech: 4,
    attack: { kind: "Threshold", minArmy: 110 }, skills: skillsUpTo("kite") },
];
