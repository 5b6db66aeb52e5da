import { type PairResult, type Rating, ratingsOf } from "../ratings.js";
import { type Counts, noGames } from "../scores.js";

export interface Standing extends Rating, Counts {
  readonly name: string;
  /** Its results against each of the others, in the order of the standings. */
  readonly against: readonly (Counts & { readonly name: string })[];
}

/** The share of the points, with half for a draw. */
function shareOf({ wins, draws, games }: Counts): number {
  return (wins + draws / 2) / games;
}

function countsOf(results: readonly PairResult[], player: number, opponent?: number): Counts {
  const counts = noGames();
  for (const { first, second, wins, losses, draws } of results) {
    const other = first === player ? second : first;
    if ((first !== player && second !== player) || other !== (opponent ?? other)) continue;
    counts.games += wins + losses + draws;
    counts.wins += first === player ? wins : losses;
    counts.losses += first === player ? losses : wins;
    counts.draws += draws;
  }
  return counts;
}

/** The best first, with whole ratings. */
export function standingsOf(names: readonly string[], results: readonly PairResult[]): Standing[] {
  const ratings = ratingsOf(names.length, results);
  const order = [...names.keys()].sort((a, b) => ratings[b].rating - ratings[a].rating);
  return order.map((player) => {
    const { rating, interval } = ratings[player];
    return {
      name: names[player],
      rating: Math.round(rating),
      interval: [Math.round(interval[0]), Math.round(interval[1])],
      ...countsOf(results, player),
      against: order
        .filter((other) => other !== player)
        .map((other) => ({ name: names[other], ...countsOf(results, player, other) })),
    };
  });
}

/** A row's percentage of the points against each of the standings. It is undefined where they did not play. */
export function percentagesOf({ against }: Standing, standings: readonly Standing[]): (number | undefined)[] {
  return standings.map(({ name }) => {
    const counts = against.find((each) => each.name === name);
    return counts?.games ? Math.round(100 * shareOf(counts)) : undefined;
  });
}
