/** A row of the strength table, and how games become one. */

import { type Counts, countOutcome, noGames } from "../../agents/scores.js";
import { outcomeFor } from "../../src/game/index.js";
import { type Player, type Setting, startGame, TIME_LIMIT } from "./game.js";

export interface Row {
  readonly result: string;
  readonly target: string;
  readonly met: boolean;
}

/** The seeds from `first` up, one to a game. */
export interface Seeds {
  readonly first: number;
  readonly games: number;
}

export interface Check {
  readonly name: string;
  run(seeds: Seeds): Row;
}

type Result = "wins" | "losses" | "draws";

/** Bounds on the percentages of games won, lost and drawn. */
export type Bounds = Partial<Record<Result, readonly [least: number, most: number]>>;

export function judge(score: Counts, bounds: Bounds): Row {
  const { games } = score;
  const entries = Object.entries(bounds) as [Result, [number, number]][];
  const range = (least: number, most: number) =>
    least === most ? `${least}%` : most === 100 ? `≥ ${least}%` : least === 0 ? `≤ ${most}%` : `${least}–${most}%`;
  return {
    result: `${score.wins} / ${score.losses} / ${score.draws}`,
    target: entries.map(([key, [least, most]]) => `${key} ${range(least, most)}`).join(", ") || "none",
    met: entries.every(([key, [least, most]]) => 100 * score[key] >= least * games && 100 * score[key] <= most * games),
  };
}

export function listSeeds({ first, games }: Seeds): number[] {
  return Array.from({ length: games }, (_, i) => first + i);
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The challenger's results. The two swap seats from game to game. */
export function playDuel(challenger: Player, rival: Player, setting: Setting, seeds: Seeds): Counts {
  const score = noGames();
  for (const seed of listSeeds(seeds)) {
    const { match, seat } = startGame(challenger, rival, setting, seed);
    match.playTo(TIME_LIMIT);
    countOutcome(score, { outcome: outcomeFor(match.game, seat) });
  }
  return score;
}
