/** The defaults of `train` that depend on the environment. */

import type { Options } from "../../envs/core/options.js";
import { melee, meleeV1 } from "../../envs/melee/task.js";
import { micro } from "../../envs/micro/task.js";
import { microV1 } from "../../envs/micro/v1/task.js";
import type { Settings } from "./settings.js";

interface Defaults {
  /** They may depend on the options that were given. */
  options?(given: Options, isLeague?: boolean): Options;
  readonly settings?: Partial<Settings>;
  /** They replace some of those in a league that starts from a checkpoint. */
  readonly continuedLeague?: Partial<Settings>;
  /** The first episodes are cut off one after another over this many loops: the length of a usual game. */
  readonly staggerLoops?: number;
}

/** A fight is over in some fifty steps, so it learns fastest from small batches and a short discount horizon. */
const FIGHT_DEFAULTS: Defaults = {
  settings: { games: 32, minibatch: 256, learningRate: 0.002, gamma: 0.98, lambda: 0.8 },
};

function followsCurriculum(given: Options, isLeague = false): boolean {
  return !isLeague && given.opponent === undefined && !Array.isArray(given.level);
}

/** A win is too rare a reward to learn from in minutes, and two actions a second are more than a build needs. */
const MELEE_DEFAULTS: Defaults = {
  options: (given, isLeague) => ({
    stepLoops: 32,
    shaping: true,
    curriculum: followsCurriculum(given, isLeague),
  }),
  staggerLoops: 13_440,
};

/** The shaping pays for an economy, gas and tech, or the policy settles on a rush of the cheapest unit. */
const MELEE_V1_DEFAULTS: Defaults = {
  ...MELEE_DEFAULTS,
  options: (given, isLeague) => ({
    stepLoops: 32,
    actions: "saving",
    reward: "win",
    shaping: { workers: 1.5, gas: 2, fighters: 1, tech: 2, destroyed: 1 },
    maxMinutes: 20,
    curriculum: followsCurriculum(given, isLeague) && { promoteAt: 0.6, demoteAt: 0, mix: 0.55, mixByLosses: true },
  }),
  settings: {
    ...{ games: 64, horizon: 64, epochs: 3, minibatch: 256, learningRate: 0.0007 },
    ...{ gamma: 0.997, lambda: 0.9, logBarrier: 0.1, shapingEnd: 0.1 },
  },
  // At full strength, these three would first undo what the checkpoint learnt as they fell.
  continuedLeague: { learningRate: 0.0004, entropy: 0.003, shapingStart: 0.2 },
};

export const TRAINING_DEFAULTS: Readonly<Record<string, Defaults | undefined>> = {
  [melee.id]: MELEE_DEFAULTS,
  [meleeV1.id]: MELEE_V1_DEFAULTS,
  [micro.id]: FIGHT_DEFAULTS,
  [microV1.id]: FIGHT_DEFAULTS,
};
