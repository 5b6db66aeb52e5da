import { CELL } from "../../../src/core/fixed.js";
import type { Game } from "../../../src/game/index.js";
import { isAlive, slotOf } from "../battle.js";

/** Off the field, and beyond any agent's sight or reach. */
const ABSENT = 2 ** 28;
/** The square of a distance that takes in the whole field, and not `ABSENT`. */
export const WHOLE_FIELD = (2 ** 12 * CELL) ** 2;

/** Where one side's units stand. They are read from the game once, for all the pairs of units that a step compares. */
export class Positions {
  readonly x: Float64Array;
  readonly y: Float64Array;

  /** Those of an enemy's side count only while they are seen. */
  constructor(
    readonly player: number,
    readonly count: number,
    private readonly isEnemy: boolean,
  ) {
    this.x = new Float64Array(count);
    this.y = new Float64Array(count);
  }

  read(g: Game): void {
    for (let i = 0; i < this.count; i++) {
      const e = slotOf(this.player, i);
      this.x[i] = isAlive(g, e) && (!this.isEnemy || g.seen(e)) ? g.x(e) : ABSENT;
      this.y[i] = g.y(e);
    }
  }

  /** Writes a flag for each unit. */
  markWithin(x: number, y: number, squaredRange: number, out: Uint8Array, at: number): void {
    for (let i = 0; i < this.count; i++) {
      const dx = this.x[i] - x;
      const dy = this.y[i] - y;
      out[at + i] = +(dx * dx + dy * dy <= squaredRange);
    }
  }

  isPresent(i: number): boolean {
    return this.x[i] !== ABSENT;
  }
}
