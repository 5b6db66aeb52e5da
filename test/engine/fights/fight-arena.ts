import { Unit, type UnitName } from "../../../src/catalog/ids.js";
import { CELL, cells } from "../../../src/core/fixed.js";
import { grantUnitAt, refreshVision, resolve } from "../../../src/game/index.js";
import { Arena, type ArenaOptions } from "../arena.js";

/** An arena in which only the second player's units choose targets unless told otherwise. */
export class FightArena extends Arena {
  constructor(options: ArenaOptions = {}) {
    super({ autoAttack: [false, true], ...options });
  }

  /** Like `put`, but right there, whatever is in the way. */
  place(player: number, type: UnitName, x: number, y: number): number {
    const e = grantUnitAt(this.g, player, Unit[type], cells(x), cells(y));
    refreshVision(this.g);
    return this.g.tag(e);
  }

  targetOf(tag: number): number {
    return this.g.attackTarget(resolve(this.g, tag));
  }

  /** Unrounded. */
  at(tag: number): { x: number; y: number } {
    const e = resolve(this.g, tag);
    return { x: this.g.x(e) / CELL, y: this.g.y(e) / CELL };
  }

  apart(first: number, second: number): number {
    const [a, b] = [this.at(first), this.at(second)];
    return Math.hypot(a.x - b.x, a.y - b.y);
  }

  /** Runs, and returns the loops of that run, counted from 0, in which the entity lost life. */
  hitLoops(tag: number, loops: number): number[] {
    return Array.from({ length: loops }, (_, loop) => loop).filter(() => {
      const before = this.life(tag);
      this.run(1);
      return this.life(tag) < before;
    });
  }
}
