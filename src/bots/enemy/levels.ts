/** The levels of the built-in opponent. */
import type { RaceName } from "../../catalog/races.js";
import { clamp } from "../../core/fixed.js";
import { RandomStream } from "../../core/random.js";
import type { Version } from "../version.js";
import { V0_LEVELS } from "./levels-v0.js";
import { type Profile, skillsUpTo } from "./profile.js";

export const LEVEL_COUNT = 10;

type Size = Pick<Profile, "reactionLoops" | "maxWorkers" | "maxArmySupply">;

// biome-ignore format: a table reads better with a few lines to a row
export const V1_LEVELS: readonly Omit<Profile, keyof Size>[] = [
  { ordersPerLook: 1, maxBases: 1, maxProducers: 1, tech: 1,
    attack: { kind: "Timer", everyNTicks: 8000 }, skills: [] },
  { ordersPerLook: 1, maxBases: 1, maxProducers: 2, tech: 1,
    attack: { kind: "Timer", everyNTicks: 8000 }, skills: skillsUpTo("defend") },
  { ordersPerLook: 1, maxBases: 1, maxProducers: 3, tech: 2,
    attack: { kind: "Threshold", minArmy: 26 }, skills: skillsUpTo("workerDefence") },
  { ordersPerLook: 1, maxBases: 1, maxProducers: 4, tech: 2,
    attack: { kind: "Threshold", minArmy: 34 }, skills: skillsUpTo("boosts") },
  { ordersPerLook: 1, maxBases: 2, maxProducers: 5, tech: 3,
    attack: { kind: "Hybrid", minArmy: 44, everyNTicks: 600 }, skills: skillsUpTo("regroup") },
  { ordersPerLook: 1, maxBases: 2, maxProducers: 6, tech: 3,
    attack: { kind: "Threshold", minArmy: 54 }, skills: skillsUpTo("focusFire") },
  { ordersPerLook: 2, maxBases: 2, maxProducers: 7, tech: 3,
    attack: { kind: "Threshold", minArmy: 64 }, skills: skillsUpTo("pullWorkers") },
  { ordersPerLook: 3, maxBases: 2, maxProducers: 8, tech: 3,
    attack: { kind: "Threshold", minArmy: 90 }, skills: skillsUpTo("dodge") },
  { ordersPerLook: 4, maxBases: 3, maxProducers: 11, tech: 4,
    attack: { kind: "Threshold", minArmy: 100 }, skills: skillsUpTo("dodge") },
  { ordersPerLook: 4, maxBases: 5, maxProducers: 16, tech: 4,
    attack: { kind: "Threshold", minArmy: 110 }, skills: skillsUpTo("harass") },
];

/** By level. They were fitted so that the steps are alike, and the races' levels of one number are near even. */
// biome-ignore format: a table reads better with a line to a row
export const V1_SIZES: Readonly<Record<RaceName, Readonly<Record<keyof Size, readonly number[]>>>> = {
  protoss: {
    reactionLoops: [188, 152, 108, 104, 78, 44, 22, 16, 16, 16],
    maxWorkers: [12, 13, 16, 16, 20, 24, 25, 40, 45, 60],
    maxArmySupply: [12, 15, 21, 22, 30, 39, 41, 78, 85, 120],
  },
  terran: {
    reactionLoops: [135, 121, 113, 102, 64, 52, 28, 16, 16, 16],
    maxWorkers: [14, 15, 15, 16, 23, 23, 23, 31, 34, 47],
    maxArmySupply: [17, 19, 20, 22, 36, 37, 38, 53, 59, 75],
  },
  zerg: {
    reactionLoops: [150, 98, 96, 93, 64, 34, 16, 16, 16, 16],
    maxWorkers: [13, 17, 17, 18, 23, 23, 29, 35, 44, 70],
    maxArmySupply: [15, 24, 24, 25, 36, 37, 50, 63, 84, 200],
  },
};

/** Up to this level, a seed moves the limits by as much as this share of the way to a neighbouring level's. */
const [LAST_VARIED_LEVEL, LEVEL_SPREAD] = [7, 0.9];
const VARIED = ["reactionLoops", "tech", "maxBases", "maxWorkers", "maxProducers", "maxArmySupply"] as const;

function v1Row(race: RaceName, level: number): Profile {
  const size = (key: keyof Size) => V1_SIZES[race][key][level - 1];
  return {
    ...V1_LEVELS[level - 1],
    reactionLoops: size("reactionLoops"),
    maxWorkers: size("maxWorkers"),
    maxArmySupply: size("maxArmySupply"),
  };
}

/** The low levels play few units and builds, so without the seed's variation each would be a cliff to the next. */
export function profileOf(version: Version, race: RaceName, level: number, seed?: string): Profile {
  if (version === "v0") return V0_LEVELS[level - 1];
  const row = v1Row(race, level);
  if (seed === undefined || level > LAST_VARIED_LEVEL) return row;
  const shift = LEVEL_SPREAD * (2 * new RandomStream(seed, "level").next() - 1);
  const neighbour = v1Row(race, clamp(level + Math.sign(shift), 1, LAST_VARIED_LEVEL));
  for (const key of VARIED) row[key] += Math.round(Math.abs(shift) * (neighbour[key] - row[key]));
  return row;
}
