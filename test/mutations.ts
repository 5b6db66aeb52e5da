/** Seeded damage for the fuzz tests. FUZZ_SEED and FUZZ_SCALE in the environment give other and longer runs. */
import { InputError } from "../src/core/errors.js";
import { RandomStream } from "../src/core/random.js";

const NUMBERS = [0, -1, 1, 2, 3, 0.5, 7, 31, 255, 256, 257, 4097, 65_536, 2 ** 31, 2 ** 53, -(2 ** 31), 1e300];
const OTHERS = [null, true, "", " ", "x", "__proto__", "constructor", "\0", "\ud800", "9".repeat(400), [], {}, [[]]];
const TOKENS = [..."[]{}:,\"'#&*!|>-?%\n\t\r\0", "  ", "&a ", "*a", "<<: ", "---\n", ".inf", ".nan", "!!binary ", "~"];

class Dice extends RandomStream {
  below(count: number): number {
    return this.between(0, count - 1);
  }
}

export function* fuzzRuns(name: string, runs: number): Generator<Dice> {
  const random = new Dice(process.env.FUZZ_SEED ?? "1", name);
  for (let run = 0; run < runs * Number(process.env.FUZZ_SCALE ?? 1); run++) yield random;
}

/** A copy of a JSON value with one part, at any depth, replaced, dropped or doubled. */
export function mutateValue(value: unknown, random: Dice): unknown {
  const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
  if (keys.length === 0 || random.below(12) === 0) {
    if (typeof value === "number" && random.below(4) > 0) return random.pick([...NUMBERS, value + 1, value - 1]);
    if (typeof value === "string" && random.below(2) === 0) return mutateText(value, random);
    return random.pick([...NUMBERS, ...OTHERS]);
  }
  const entries = Object.entries(value);
  const at = random.below(entries.length);
  const how = random.below(10);
  if (how === 0) entries.splice(at, 1);
  else if (how === 1) entries.splice(at, 0, [entries[at][0], random.pick(entries)[1]], ...entries.splice(at + 1));
  else entries[at] = [entries[at][0], mutateValue(entries[at][1], random)];
  return Array.isArray(value) ? entries.map(([, each]) => each) : Object.fromEntries(entries);
}

export function mutateText(text: string, random: Dice): string {
  const [at, from] = [random.below(text.length + 1), random.below(text.length + 1)];
  const inserted = random.pick(["", random.pick(TOKENS), text.slice(from, from + 1 + random.below(12))]);
  return text.slice(0, at) + inserted + text.slice(at + random.pick([0, 1, 1, 5, text.length]));
}

export function mutateBytes(bytes: Uint8Array, random: Dice): Buffer {
  const copy = Buffer.from(bytes);
  for (let left = 1 + random.below(3); left > 0; left--) {
    copy[random.below(copy.length)] = random.pick([0, 1, 127, 255, random.below(256)]);
  }
  return random.below(10) === 0 ? copy.subarray(0, random.below(copy.length)) : copy;
}

/** Counts the outcomes, so that a test can show that its inputs got past the first check. Other errors escape. */
export class Outcomes {
  accepted = 0;
  refused = 0;

  attempt(input: unknown, action: () => unknown): void {
    try {
      action();
      this.accepted++;
    } catch (cause) {
      if (!(cause instanceof InputError)) throw new Error(`On ${JSON.stringify(input)?.slice(0, 2000)}`, { cause });
      this.refused++;
    }
  }
}
