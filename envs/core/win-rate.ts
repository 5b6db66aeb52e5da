/** About this many of the latest games make up a win rate. */
const MEMORY_GAMES = 30;

/** A moving win rate, after one more game. */
export function nextWinRate(winRate: number, won: boolean): number {
  return winRate + (Number(won) - winRate) / MEMORY_GAMES;
}
