import { randomUUID } from "node:crypto";
import { InputError } from "../../src/core/errors.js";
import { show } from "./options.js";

/** A whole number of any size, or any text. `7`, `7n` and `"7"` name the same episode. */
export type Seed = number | bigint | string;

export function seedText(seed: Seed): string {
  const whole = typeof seed === "bigint" || Number.isSafeInteger(seed);
  if (typeof seed === "string" || (whole && seed >= 0)) return String(seed);
  throw new InputError(`A seed is a whole number from 0 (a bigint past 2^53) or text, not ${show(seed)}`);
}

/** The seeds of one game's episodes. Those after a given seed derive from it, so a whole run can be repeated. */
export class SeedSequence {
  constructor(
    private base: string = randomUUID(),
    private episodes = 0,
  ) {}

  save(): { base: string; episodes: number } {
    return { base: this.base, episodes: this.episodes };
  }

  next(seed?: string): string {
    if (seed === undefined) return `${this.base}/${++this.episodes}`;
    this.base = seed;
    this.episodes = 0;
    return seed;
  }
}
