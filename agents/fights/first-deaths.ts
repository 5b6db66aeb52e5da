/** When each side first loses a unit. */
import { ALLIES, ENEMIES } from "../../envs/micro/battle.js";
import { type Game, Outcome, runTo, tick } from "../../src/game/index.js";
import { quantile } from "../../src/validation/summary.js";

/** Watches one episode from its first observation. */
export class DeathClock {
  /** In loops. `Infinity` until the side has lost a unit. */
  readonly first = { ally: Infinity, enemy: Infinity };
  readonly start: number;
  private readonly allies: number;
  private readonly enemies: number;

  constructor(private readonly g: Game) {
    this.start = g.loop;
    this.allies = g.entityCount(ALLIES);
    this.enemies = g.entityCount(ENEMIES);
  }

  get hasBoth(): boolean {
    return this.first.ally + this.first.enemy < Infinity;
  }

  /** Plays as `runTo` does. */
  runTo(end: number): void {
    const { g, first } = this;
    while (!this.hasBoth && g.loop < end && g.outcome === Outcome.Playing) {
      tick(g);
      if (g.entityCount(ALLIES) < this.allies) first.ally = Math.min(first.ally, g.loop - this.start);
      if (g.entityCount(ENEMIES) < this.enemies) first.enemy = Math.min(first.enemy, g.loop - this.start);
    }
    runTo(g, end);
  }
}

/** A death that never came counts as later than any other. Null if the median is such a death. */
export function medianLoop(loops: readonly number[]): number | null {
  const never = Number.MAX_SAFE_INTEGER;
  const median = quantile(
    loops.map((loop) => Math.min(loop, never)),
    0.5,
  );
  return median !== null && median < never / 2 ? median : null;
}
