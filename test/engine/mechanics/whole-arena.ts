/** An arena with the whole catalog, in which units attack only by order unless a test says otherwise. */
import { describe } from "vitest";
import { BUFFS } from "../../../src/catalog/abilities.js";
import type { AbilityName, UnitName } from "../../../src/catalog/ids.js";
import { WHOLE_ROSTER } from "../../../src/catalog/rosters.js";
import { RULE_SET_NAMES } from "../../../src/catalog/rules.js";
import { CELL, cells } from "../../../src/core/fixed.js";
import {
  buffsOf,
  type CheckResult,
  hasCreep,
  MAX_BUFFS,
  refreshVision,
  resolve,
  speedOf,
} from "../../../src/game/index.js";
import { Arena, type ArenaOptions } from "../arena.js";

type Aim = { target?: number; x?: number; y?: number };

export class WholeArena extends Arena {
  constructor(options: ArenaOptions = {}) {
    super({ roster: WHOLE_ROSTER, autoAttack: [false, false], ...options });
  }

  /** A unit with all the energy that it can have. */
  caster(player: number, type: UnitName, x: number, y: number): number {
    const tag = this.put(player, type, x, y);
    this.set(tag, { energy: 200 });
    return tag;
  }

  tryCast(unit: number, ability: AbilityName, aim: Aim = {}): CheckResult {
    return this.attempt({ kind: "cast", unit, ability, ...aim });
  }

  /** Casts, and returns the loops until the caster has become `type`. */
  change(unit: number, ability: AbilityName, type: UnitName, aim: Aim = {}): number {
    this.cast(unit, ability, aim);
    return this.runUntil(() => this.get(unit).type === type) - 1;
  }

  /** Casts, plays a loop, and returns the energy that it took, to the nearest point. */
  spend(unit: number, ability: AbilityName, aim: Aim = {}): number {
    const before = this.get(unit).energy;
    this.cast(unit, ability, aim);
    this.run(1);
    return Math.round(before - this.get(unit).energy);
  }

  /** What each loses in health and shields while `loops` pass. */
  losses(tags: readonly number[], loops: number): number[] {
    const before = tags.map((tag) => this.life(tag));
    this.run(loops);
    return tags.map((tag, i) => before[i] - this.life(tag));
  }

  count(player: number, type: UnitName): number {
    return this.all(player, type).length;
  }

  buffs(tag: number): string[] {
    const found = new Int16Array(MAX_BUFFS);
    return Array.from(found.subarray(0, buffsOf(this.g, resolve(this.g, tag), found)), (id) => BUFFS[id].name);
  }

  /** In cells a Normal second. */
  speed(tag: number): number {
    return (16 * speedOf(this.g, resolve(this.g, tag))) / CELL;
  }

  isSeen(tag: number): boolean {
    refreshVision(this.g);
    return this.g.seen(resolve(this.g, tag));
  }

  hasCreep(x: number, y: number): boolean {
    return hasCreep(this.g, cells(x), cells(y));
  }
}

/** Runs a group of tests under each rule set. */
export function underBothRules(name: string, tests: (arena: (options?: ArenaOptions) => WholeArena) => void): void {
  describe.each(RULE_SET_NAMES)(`${name} under %s rules`, (rules) => {
    tests((options) => new WholeArena({ rules, ...options }));
  });
}
