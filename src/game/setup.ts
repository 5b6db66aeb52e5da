import type { Race } from "../catalog/races.js";
import type { Roster } from "../catalog/rosters.js";
import type { RuleSet } from "../catalog/rules.js";
import type { GameMap } from "../maps/game-map.js";

/** What stays the same through a game. */
export interface Setup {
  readonly map: GameMap;
  readonly rules: RuleSet;
  readonly roster: Roster;
  readonly races: readonly Race[];
  readonly fog: boolean;
  /** A player loses when the last of these is gone. */
  readonly defeat: "buildings" | "entities" | "never";
  /** For each player, whether its units choose targets without an order. */
  readonly autoAttack: readonly boolean[];
  /** For a small game, fewer than the roster's. */
  readonly slots?: number;
  /** It has no upgrades and no queued orders, which halves a fight's state. */
  readonly isPlainFight?: boolean;
}
