/** The levels of the built-in opponent. */
import type { RaceName } from "../../catalog/races.js";
import { clamp } from "../../core/fixed.js";
import { RandomStream } from "../../core/random.js";
import type { Version } from "../version.js";
import { V0_LEVELS } from "./levels-v0.js";
import { type Profile, skillsUpTo } from "./profile.js";

export const LEVEL_COUNT = 10;
export const LEVEL_NUMBERS: readonly number[] = Array.from({ length: LEVEL_COUNT }, (_, i) => i + 1);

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
  { ordersPerLook: 4, maxBases: 2, maxProducers: 8, tech: 3,
    attack: { kind: "Threshold", minArmy: 90 }, skills: skillsUpTo("dodge") },
  { ordersPerLook: 6, maxBases: 3, maxProducers: 11, tech: 4,
    attack: { kind: "Threshold", minArmy: 100 }, skills: skillsUpTo("dodge") },
  { ordersPerLook: 8, maxBases: 5, maxProducers: 16, tech: 4,
    attack: { kind: "Threshold", minArmy: 110 }, skills: skillsUpTo("harass") },
];

/** By level. They were fitted so that the steps are alike, and the races' levels of one number are near even. */
// biome-ignore format: a table reads better with a line to a row
export const V1_SIZES: Readonly<Record<RaceName, Readonly<Record<keyof Size, readonly number[]>>>> = {
  protoss: {
    reactionLoops: [180, 165, 124, 104, 78, 44, 22, 18, 18, 16],
    maxWorkers: [12, 13, 15, 16, 20, 24, 28, 39, 45, 64],
    maxArmySupply: [12, 14, 20, 22, 30, 39, 46, 72, 85, 140],
  },
  terran: {
    reactionLoops: [135, 121, 113, 102, 64, 52, 24, 18, 18, 16],
    maxWorkers: [14, 15, 15, 16, 22, 23, 26, 31, 33, 47],
    maxArmySupply: [17, 19, 20, 22, 34, 37, 42, 52, 55, 75],
  },
  zerg: {
    reactionLoops: [135, 116, 96, 96, 70, 46, 22, 20, 18, 16],
    maxWorkers: [14, 16, 18, 18, 22, 22, 29, 34, 42, 70],
    maxArmySupply: [17, 21, 25, 25, 34, 35, 48, 60, 80, 140],
  },
};

/** Up to this level, a seed moves the limits by as much as this share of the way to a neighbouring level's. */
const [LAST_VARIED_LEVEL, LEVEL_SPREAD] = [7, 0.9];
/** Two seeds in five pass it. */
const SHIFT_FOR_NEXT_SKILLS = 0.18;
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
  // Reading the enemy is too large a step to take at once.
  if (level === LAST_VARIED_LEVEL && shift > SHIFT_FOR_NEXT_SKILLS) row.skills = V1_LEVELS[level].skills;
  for (const key of VARIED) row[key] += Math.round(Math.abs(shift) * (neighbour[key] - row[key]));
  return row;
}
