/** Optional shaping. Each part is the change in a running score, so over a game it adds up to the final score. */

import { z } from "zod";
import { type Commander, Note } from "../../src/bots/commander/commander.js";
import { enemyOf, Ledger, ledgerTotal } from "../../src/game/index.js";

/** Scores count in these many resources. */
const SCALE = 10_000;

const SCORES = {
  gathered: ({ g, player }: Commander) => ledgerTotal(g, player, Ledger.Gathered),
  army: ({ notes }: Commander) => notes[Note.ArmyValue],
  destroyed: ({ g, player }: Commander) => ledgerTotal(g, enemyOf(player), Ledger.Lost),
  lost: ({ g, player }: Commander) => -ledgerTotal(g, player, Ledger.Lost),
};

type ShapingPart = keyof typeof SCORES;
export const SHAPING_PARTS = Object.keys(SCORES) as ShapingPart[];

const DEFAULT_WEIGHTS: Readonly<Record<ShapingPart, number>> = { gathered: 0.1, army: 1, destroyed: 1, lost: 0.25 };

/** `true` for the default weights, or a weight for each part that is wanted. */
export const shapingSchema = z.union([
  z.boolean(),
  z.partialRecord(z.enum(SHAPING_PARTS), z.number().min(-1000).max(1000)),
]);

export class Shaping {
  /** What each part gave in the last step. */
  readonly parts = new Float64Array(SHAPING_PARTS.length);
  private readonly weights: number[];
  private readonly scores = SHAPING_PARTS.map((part) => SCORES[part]);
  private readonly before = new Float64Array(SHAPING_PARTS.length);

  constructor(option: z.output<typeof shapingSchema>) {
    const weights: Partial<Record<ShapingPart, number>> = option === true ? DEFAULT_WEIGHTS : option || {};
    this.weights = SHAPING_PARTS.map((part) => weights[part] ?? 0);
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
