/** Results of games, counted by level and build. */
import type { Info } from "../envs/core/values.js";

export interface Counts {
  games: number;
  wins: number;
  losses: number;
  /** Games that nobody won, including those that reached the time limit. */
  draws: number;
}

export interface Score extends Counts {
  winRate: number;
  /** The win rate's 95% confidence interval. */
  interval: [number, number];
}

export interface LevelScore extends Score {
  level: number;
  builds: (Score & { build: string })[];
}

/** The normal distribution's 97.5th percentile. */
export const Z = 1.959964;

export function noGames(): Counts {
  return { games: 0, wins: 0, losses: 0, draws: 0 };
}

export function countOutcome(counts: Counts, { outcome }: Info): void {
  counts[outcome === "win" ? "wins" : outcome === "loss" ? "losses" : "draws"]++;
  counts.games++;
}

/** Wilson's score interval, which stays sound for few games and for rates near 0 or 1. */
export function wilsonInterval(wins: number, games: number): [number, number] {
  const centre = (wins + (Z * Z) / 2) / (games + Z * Z);
  const half = (Z * Math.sqrt((wins * (games - wins)) / games + (Z * Z) / 4)) / (games + Z * Z);
  return [wins === 0 ? 0 : centre - half, wins === games ? 1 : centre + half];
}

/** `endings` holds each game's last info. */
export function scoreOf(endings: readonly Info[]): Score {
  const counts = noGames();
  for (const info of endings) countOutcome(counts, info);
  return { ...counts, winRate: counts.wins / counts.games, interval: wilsonInterval(counts.wins, counts.games) };
}

export function scoresByLevel(endings: readonly Info[]): LevelScore[] {
  const levels = [...new Set(endings.map(({ level }) => level))].filter((level) => typeof level === "number");
  return levels
    .sort((a, b) => a - b)
    .map((level) => {
      const games = endings.filter((info) => info.level === level);
      const builds = [...new Set(games.map(({ build }) => String(build)))].sort();
      return {
        level,
        ...scoreOf(games),
        builds: builds.map((build) => ({ build, ...scoreOf(games.filter((info) => info.build === build)) })),
      };
    });
}
