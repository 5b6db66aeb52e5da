/** How each race weighs its risks against an enemy on one base. The figures were fitted in games against scripts. */

import type { RaceName } from "../../catalog/races.js";
import type { Commander } from "./commander.js";

export interface Caution {
  /** Below these odds at home, fighters come before its build. Below the second, before workers too. */
  readonly safeOdds: number;
  readonly direOdds: number;
  /** Below these, it buys the defences of its `allIn` response. */
  readonly fortifyOdds: number;
  /** The share of its defences that counts in those odds, since an enemy can outrange them or go round. */
  readonly defenceShare: number;
  /** It builds an armed defence that adds this much to its odds, as a share of what the best fighter would. */
  readonly leastDefenceGain: number;
  /** Workers that it trains whatever the odds: as a rule, and against a rush. The first grows with time. */
  readonly leastWorkers: number;
  readonly rushWorkers: number;
  readonly workersPerMinute: number;
  /** The odds with which it meets an enemy inside: at its post, and elsewhere. Else it falls back on its workers. */
  readonly standOdds: number;
  readonly rescueOdds: number;
  /** A defence comes before fighters once the feared army has outgrown its step by this price. */
  readonly overdue: number;
  /** Until its army has this price, no defence comes before it. */
  readonly leastArmy: number;
  /** The share of the enemy's income that it takes to go to fighters. */
  readonly allInShare: number;
  /** To take a base more than the enemy, it wants these odds, and to have waited for an attack until this loop. */
  readonly expandOdds: number;
  readonly expandLoop: number;
  /** Scales its build's `armyShare`. */
  readonly armyShareScale: number;
  /** The odds with which it leaves its post for an enemy outside, and for one that shoots at its buildings from there. */
  readonly sallyOdds: number;
  readonly siegeOdds: number;
  /** In cells: how far down the ramp the army meets an enemy, and how far from a town hall the workers do. */
  readonly rampReach: number;
  readonly workerReach: number;
  /** Loops between two looks at the enemy's natural. */
  readonly scoutLoops: number;
}

/** By its own race, and then the enemy's. */
// biome-ignore format: a table reads better with a few lines to a row
export const CAUTION: Readonly<Record<RaceName, Readonly<Record<RaceName, Caution>>>> = {
  protoss: {
    protoss: {
      safeOdds: 1.65, direOdds: 0.9, fortifyOdds: 1.5, defenceShare: 0.1, leastDefenceGain: 0.35, leastWorkers: 21,
      rushWorkers: 14, workersPerMinute: 0.85, armyShareScale: 2, sallyOdds: 2.5, siegeOdds: 1.6, rampReach: 2.85,
      workerReach: 5, scoutLoops: 2200, allInShare: 0.85, expandOdds: 1.2, expandLoop: 4500, standOdds: 0.45,
      rescueOdds: 0.65, overdue: 750, leastArmy: 100,
    },
    terran: {
      safeOdds: 2.05, direOdds: 1.2, fortifyOdds: 1, defenceShare: 0.1, leastDefenceGain: 0.4, leastWorkers: 19,
      rushWorkers: 20, workersPerMinute: 0.75, armyShareScale: 1.35, sallyOdds: 1.95, siegeOdds: 1.2, rampReach: 4.5,
      workerReach: 7, scoutLoops: 2050, allInShare: 0.95, expandOdds: 1, expandLoop: 3950, standOdds: 0.4,
      rescueOdds: 0.85, overdue: 450, leastArmy: 300,
    },
    zerg: {
      safeOdds: 1.85, direOdds: 0.95, fortifyOdds: 2.15, defenceShare: 0.1, leastDefenceGain: 0.5, leastWorkers: 19,
      rushWorkers: 26, workersPerMinute: 0.45, armyShareScale: 1.15, sallyOdds: 2.3, siegeOdds: 1.9, rampReach: 4,
      workerReach: 4.5, scoutLoops: 1700, allInShare: 0.6, expandOdds: 2.15, expandLoop: 4600, standOdds: 0.5,
      rescueOdds: 0.9, overdue: 1550, leastArmy: 0,
    },
  },
  terran: {
    protoss: {
      safeOdds: 1.2, direOdds: 0.65, fortifyOdds: 1.75, defenceShare: 0.5, leastDefenceGain: 0.9, leastWorkers: 18,
      rushWorkers: 17, workersPerMinute: 2.75, armyShareScale: 1.4, sallyOdds: 1.25, siegeOdds: 1.45, rampReach: 1.75,
      workerReach: 7.5, scoutLoops: 2250, allInShare: 1, expandOdds: 2.25, expandLoop: 4550, standOdds: 0.45,
      rescueOdds: 0.55, overdue: 600, leastArmy: 0,
    },
    terran: {
      safeOdds: 1.1, direOdds: 0.6, fortifyOdds: 1.75, defenceShare: 0.35, leastDefenceGain: 1.05, leastWorkers: 16,
      rushWorkers: 17, workersPerMinute: 4.5, armyShareScale: 1.7, sallyOdds: 1.35, siegeOdds: 1.5, rampReach: 2,
      workerReach: 7.5, scoutLoops: 1600, allInShare: 0.75, expandOdds: 1.45, expandLoop: 4450, standOdds: 0.4,
      rescueOdds: 0.6, overdue: 650, leastArmy: 0,
    },
    zerg: {
      safeOdds: 1.35, direOdds: 0.65, fortifyOdds: 1.65, defenceShare: 0.4, leastDefenceGain: 1.05, leastWorkers: 18,
      rushWorkers: 19, workersPerMinute: 4, armyShareScale: 1.35, sallyOdds: 1.45, siegeOdds: 1.1, rampReach: 2.55,
      workerReach: 7, scoutLoops: 1900, allInShare: 0.9, expandOdds: 2.6, expandLoop: 4450, standOdds: 0.35,
      rescueOdds: 0.55, overdue: 600, leastArmy: 0,
    },
  },
  zerg: {
    protoss: {
      safeOdds: 1.5, direOdds: 0.6, fortifyOdds: 1.65, defenceShare: 0.2, leastDefenceGain: 0.45, leastWorkers: 22,
      rushWorkers: 15, workersPerMinute: 0, armyShareScale: 0.8, sallyOdds: 1.15, siegeOdds: 0.45, rampReach: 3,
      workerReach: 12, scoutLoops: 2200, allInShare: 0.8, expandOdds: 1.3, expandLoop: 4250, standOdds: 0.4,
      rescueOdds: 0.6, overdue: 650, leastArmy: 0,
    },
    terran: {
      safeOdds: 2, direOdds: 0.85, fortifyOdds: 1.7, defenceShare: 0.1, leastDefenceGain: 0.3, leastWorkers: 24,
      rushWorkers: 15, workersPerMinute: 0, armyShareScale: 0.8, sallyOdds: 0.6, siegeOdds: 0.45, rampReach: 1.95,
      workerReach: 6.5, scoutLoops: 2700, allInShare: 0.55, expandOdds: 1.8, expandLoop: 4200, standOdds: 0.35,
      rescueOdds: 0.4, overdue: 1300, leastArmy: 0,
    },
    zerg: {
      safeOdds: 1.45, direOdds: 0.55, fortifyOdds: 1.65, defenceShare: 0.2, leastDefenceGain: 0.4, leastWorkers: 21,
      rushWorkers: 16, workersPerMinute: 0, armyShareScale: 0.85, sallyOdds: 1.25, siegeOdds: 0.45, rampReach: 3.5,
      workerReach: 9.5, scoutLoops: 2450, allInShare: 0.8, expandOdds: 1.3, expandLoop: 4550, standOdds: 0.4,
      rescueOdds: 0.6, overdue: 650, leastArmy: 0,
    },
  },
};

export function cautionOf({ race, enemyRace }: Commander): Caution {
  return CAUTION[race.name][enemyRace.name];
}
