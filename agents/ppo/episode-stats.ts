/** Turns finished games and an update's report into a row of the training log. */
import { LEVEL_NUMBERS } from "../../src/bots/enemy/levels.js";
import type { Episode } from "./segment.js";

/** Each mean is over this many of the latest games. */
const WINDOW = 100;

const levelColumn = (level: number) => `win_rate/level_${level}`;

const AGAINST_CHECKPOINTS = "win_rate/checkpoints";

export const COLUMNS = [
  ...["steps", "seconds", "games", "steps_per_second", "level", "return", "game_loops", "win_rate"],
  ...LEVEL_NUMBERS.map(levelColumn),
  ...["kl", "entropy", "explained_variance", "policy_loss", "value_loss", "clip_fraction", "learning_rate"],
];

export const LEAGUE_COLUMNS = [...COLUMNS, "rating", AGAINST_CHECKPOINTS];

export type Row = Record<string, number | undefined>;

export class EpisodeStats {
  private readonly windows = new Map<string, number[]>();

  /** Returns the running mean of each column that these games bear on. */
  add(episodes: readonly Episode[]): Row {
    const row: Row = {};
    for (const { return: total, info } of episodes) {
      const won = Number(info.outcome === "win");
      const results = { return: total, game_loops: Number(info.loop), win_rate: won };
      const atLevel = info.level ? { [levelColumn(Number(info.level))]: won } : {};
      const againstPast = info.build === "checkpoint" ? { [AGAINST_CHECKPOINTS]: won } : {};
      for (const [column, value] of Object.entries({ ...results, ...atLevel, ...againstPast })) {
        this.windows.set(column, [...(this.windows.get(column) ?? []), value].slice(-WINDOW));
        row[column] = this.mean(column);
      }
    }
    return row;
  }

  /** At `level`, or in all games. */
  winRate(level?: number): number | undefined {
    return this.mean(level === undefined ? "win_rate" : levelColumn(level));
  }

  private mean(column: string): number | undefined {
    const values = this.windows.get(column);
    return values && values.reduce((sum, value) => sum + value) / values.length;
  }
}
