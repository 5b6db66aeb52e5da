/** Optional shaping. Each part is the change in a running score, so over a game it adds up to the final score. */

import { z } from "zod";
import type { Commander } from "../../src/bots/commander/commander.js";
import type { Version } from "../../src/bots/version.js";
import { SCORES } from "./shaping-scores.js";

/** Scores count in these many resources. */
const SCALE = 10_000;

type ShapingPart = keyof typeof SCORES;

/** In the order of `info`. */
export const SHAPING_PARTS: Readonly<Record<Version, readonly ShapingPart[]>> = {
  v0: ["gathered", "army", "destroyed", "lost"],
  v1: ["gathered", "army", "destroyed", "lost", "workers", "gas", "fighters", "tech"],
};

/** The key in `info` of a part of the reward. */
export function rewardField(part: string): string {
  return `reward${part[0].toUpperCase()}${part.slice(1)}`;
}

type Weights = Partial<Record<ShapingPart, number>>;

const DEFAULT_WEIGHTS: Weights = { gathered: 0.1, army: 1, destroyed: 1, lost: 0.25 };

/** `true` for the default weights, or a weight for each part that is wanted. */
export function shapingSchema(version: Version) {
  return z.union([z.boolean(), z.partialRecord(z.enum(SHAPING_PARTS[version]), z.number().min(-1000).max(1000))]);
}

export class Shaping {
  /** What each part gave in the last step. */
  readonly parts: Float64Array;
  private readonly weights: number[];
  private readonly scores: ((seat: Commander) => number)[];
  private readonly before: Float64Array;

  constructor(version: Version, option: boolean | Weights) {
    const names = SHAPING_PARTS[version];
    const weights = option === true ? DEFAULT_WEIGHTS : option || {};
    this.weights = names.map((part) => weights[part] ?? 0);
    this.scores = names.map((part) => SCORES[part]);
    this.parts = new Float64Array(names.length);
    this.before = new Float64Array(names.length);
  }

  beginStep(seat: Commander): void {
    for (let i = 0; i < this.scores.length; i++) if (this.weights[i] !== 0) this.before[i] = this.scores[i](seat);
  }

  endStep(seat: Commander): number {
    let total = 0;
    for (let i = 0; i < this.scores.length; i++) {
      if (this.weights[i] === 0) continue;
      this.parts[i] = (this.weights[i] * (this.scores[i](seat) - this.before[i])) / SCALE;
      total += this.parts[i];
    }
    return total;
  }
}
