/** Orders the games by their largest error in resources gathered. */
import type { Comparison, PlayerComparison } from "../compare.js";
import { percentErrors } from "../summary.js";

export interface WorstError {
  /** Emulated less real, in percent of the real figure. */
  readonly percent: number;
  readonly loop: number;
  readonly player: PlayerComparison;
}

/** Undefined if the game has no checkpoint at which anything had been gathered. */
function worstError({ players }: Comparison): WorstError | undefined {
  return players
    .flatMap((player) =>
      player.checkpoints.flatMap((sample) =>
        percentErrors([sample]).map((percent) => ({ percent, loop: sample.loop, player })),
      ),
    )
    .sort((a, b) => Math.abs(b.percent) - Math.abs(a.percent))[0];
}

export interface RankedGame<Game> {
  readonly game: Game;
  /** From 1, for the worst. */
  readonly rank: number;
  readonly worst: WorstError;
}

/** A game with no error to measure is neither good nor bad, so it gets no rank. */
export function rankGames<Game extends Comparison>(
  games: readonly Game[],
): { ranked: RankedGame<Game>[]; unranked: Game[] } {
  const measured = games.map((game) => ({ game, worst: worstError(game) }));
  const ranked = measured
    .flatMap(({ game, worst }) => (worst ? [{ game, worst }] : []))
    .sort((a, b) => Math.abs(b.worst.percent) - Math.abs(a.worst.percent))
    .map((each, i) => ({ ...each, rank: i + 1 }));
  return { ranked, unranked: measured.filter(({ worst }) => !worst).map(({ game }) => game) };
}
