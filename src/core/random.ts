import seedrandom from "seedrandom";

function generatorFor(seed: string, stream: string) {
  return seedrandom.alea(`${stream}:${seed}`, { state: true });
}

/** A stream's start as the engine keeps it: the carry, and three fractions of 2³². */
export function aleaState(seed: string, stream: string): number[] {
  const { c, s0, s1, s2 } = generatorFor(seed, stream).state();
  return [c, s0 * 2 ** 32, s1 * 2 ** 32, s2 * 2 ** 32];
}

/** One named stream of a seed. Streams of the same seed are independent, so using one never shifts another. */
export class RandomStream {
  private readonly generator;

  constructor(seed: string, stream: string) {
    this.generator = generatorFor(seed, stream);
  }

  /** Uniform in [0, 1). */
  next(): number {
    return this.generator();
  }

  /** A uniform integer from `low` to `high`, both included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.generator() * (high - low + 1));
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.between(0, choices.length - 1)];
  }
}
