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
  /** The first episodes are cut off one after another over this many loops: the length of a usual game. */
  readonly staggerLoops?: number;
}

/** A fight is over in some fifty steps, so it learns fastest from small batches and a short discount horizon. */
const FIGHT_DEFAULTS: Defaults = {
  settings: { games: 32, minibatch: 256, learningRate: 0.002, gamma: 0.98, lambda: 0.8 },
};

/** A win is too rare a reward to learn from in minutes, and two actions a second are more than a build needs. */
const MELEE_DEFAULTS: Defaults = {
  options: (given, isLeague) => ({
    stepLoops: 32,
    shaping: true,
    curriculum: !isLeague && given.opponent === undefined && !Array.isArray(given.level),
  }),
  staggerLoops: 13_440,
};

export const TRAINING_DEFAULTS: Readonly<Record<string, Defaults | undefined>> = {
  [melee.id]: MELEE_DEFAULTS,
  [meleeV1.id]: MELEE_DEFAULTS,
  [micro.id]: FIGHT_DEFAULTS,
  [microV1.id]: FIGHT_DEFAULTS,
};
