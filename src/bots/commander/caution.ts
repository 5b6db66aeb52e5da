/** How each race weighs its risks against an enemy on one base. The figures were fitted in games against scripts. */

import type { RaceName } from "../../catalog/races.js";
import type { Commander } from "./commander.js";

/** Odds are those at home, against all that the enemy may have, unless they say otherwise. */
export interface Caution {
  /** Below these, a fight at home stops all other spending; below the second, so does a rush that it expects. */
  readonly attackedOdds: number;
  readonly rushOdds: number;
  /** Below these, it answers an enemy that has expanded as if it had not. */
  readonly allInOdds: number;
  /** From these on, its build goes on. */
  readonly safeOdds: number;
  /** Below these, it buys defences; below the second, fighters come before a second base's workers. */
  readonly fortifyOdds: number;
  readonly direOdds: number;
  /** From these on, a new type's buildings come before fighters: as a rule, and in a rush. Dear ones need the third. */
  readonly techOdds: number;
  readonly rushTechOdds: number;
  readonly longTechOdds: number;
  /** For a second base, without the defences that it would leave behind; and for a third, or a raid. */
  readonly expandOdds: number;
  readonly thirdOdds: number;
  /** The odds in the enemy's base with which it attacks. */
  readonly attackOdds: number;
  /** It waits for an attack until this loop before it expands. */
  readonly expandLoop: number;
  /** Workers that come before fighters: against a rush, as a rule, and on two bases. */
  readonly rushWorkers: number;
  readonly leastWorkers: number;
  readonly mostWorkers: number;
  /** Of each type of defence: the most that it builds, and how many more against a rush. */
  readonly mostDefences: number;
  readonly rushDefences: number;
  /** A new type's buildings must pay off within this much spending on it. */
  readonly horizon: number;
  /** It trains a type that adds this share of what the best one does. */
  readonly leastShare: number;
  /** How many times a type's gain counts: if the enemy cannot detect it, and if it is the answer to flyers. */
  readonly cloak: number;
  readonly antiAir: number;
  /** What a flyer gains on top, if nothing of the enemy's can hit it. */
  readonly airBonus: number;
  /** The share of the enemy's income that it takes to go to fighters. */
  readonly allInShare: number;
  /** Loops between two looks at the enemy's natural. */
  readonly scoutLoops: number;
  /** By then, an enemy that mines gas is taken to be waiting for dearer units. */
  readonly gasRushOver: number;
  /** The odds in the fight with which it meets an enemy: outside, shooting from there, and at its post. */
  readonly sallyOdds: number;
  readonly siegeOdds: number;
  readonly standOdds: number;
  /** In cells: how far down the ramp the army meets an enemy, and how far from a town hall the workers do. */
  readonly rampReach: number;
  readonly workerReach: number;
}

// biome-ignore format: a table reads better with several to a line
const USUAL: Caution = {
  attackedOdds: 1.3, rushOdds: 1.2, allInOdds: 1, safeOdds: 1.5, fortifyOdds: 1.1, direOdds: 0.5, techOdds: 0.35,
  rushTechOdds: 0.65, longTechOdds: 0.4, expandOdds: 1.35, thirdOdds: 2, attackOdds: 1.65, expandLoop: 4400,
  rushWorkers: 20, leastWorkers: 22, mostWorkers: 35, mostDefences: 4, rushDefences: 2.5, horizon: 1500,
  leastShare: 0.6, cloak: 3.5, airBonus: 2.1, antiAir: 1.6, allInShare: 0.72, scoutLoops: 1750, gasRushOver: 3000,
  sallyOdds: 1.9, siegeOdds: 1.15, standOdds: 0.4, rampReach: 4, workerReach: 6.7,
};

/** By its own race, and then the enemy's. */
// biome-ignore format: a table reads better with a few lines to a row
const CAUTION: Readonly<Record<RaceName, Readonly<Record<RaceName, Caution>>>> = {
  protoss: {
    protoss: {
      ...USUAL, rushOdds: 2.2, fortifyOdds: 1.9, direOdds: 1.1, cloak: 6.5, rushTechOdds: 1.2, longTechOdds: 1.1,
      thirdOdds: 1.7, expandLoop: 2400, leastWorkers: 25, rushDefences: 3.5, horizon: 3000, leastShare: 0.45,
      airBonus: 4.3, antiAir: 1.1, gasRushOver: 2400, siegeOdds: 0.87, standOdds: 0.56, rampReach: 5.3,
      workerReach: 4.6, allInOdds: 0.65,
    },
    terran: {
      ...USUAL, expandLoop: 3600, cloak: 8, longTechOdds: 0.8, horizon: 2300, airBonus: 3, antiAir: 1.3,
      allInShare: 0.61, gasRushOver: 2400, siegeOdds: 1.5, standOdds: 0.29, rampReach: 5.3, allInOdds: 0.55,
    },
    zerg: {
      ...USUAL, rushOdds: 1.6, direOdds: 0.33, rushWorkers: 24, rushDefences: 1.6, antiAir: 1.9, scoutLoops: 2500,
      sallyOdds: 1.5, standOdds: 0.61, allInOdds: 0.8,
    },
  },
  terran: {
    protoss: USUAL,
    terran: USUAL,
    zerg: { ...USUAL, leastShare: 0.69, siegeOdds: 1.4, standOdds: 0.64 },
  },
  zerg: {
    protoss: {
      ...USUAL, attackedOdds: 1.6, rushOdds: 0.98, fortifyOdds: 0.8, direOdds: 0.31, techOdds: 0.51, mostWorkers: 29,
      gasRushOver: 2600, sallyOdds: 1.3, workerReach: 8.8,
    },
    terran: {
      ...USUAL, rushOdds: 0.97, safeOdds: 2.6, direOdds: 0.78, techOdds: 0.13, longTechOdds: 0.8, fortifyOdds: 0.75,
      expandLoop: 3100, rushDefences: 3.6, horizon: 4200, antiAir: 1.2, allInShare: 0.59, scoutLoops: 1200,
      siegeOdds: 0.55, standOdds: 0.2, rampReach: 2.2,
    },
    zerg: { ...USUAL, rushTechOdds: 0.81, cloak: 2.4, airBonus: 1.2, allInShare: 0.89, workerReach: 9 },
  },
};

export function cautionOf({ race, enemyRace }: Commander): Caution {
  return CAUTION[race.name][enemyRace.name];
}
