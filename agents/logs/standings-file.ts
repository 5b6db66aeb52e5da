import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { writeAtomically } from "../../envs/files/atomic-write.js";
import type { Standing } from "../ppo/league.js";

/** Writes league.csv, with the highest rating first. */
export function writeStandings(folder: string, standings: readonly Standing[]): void {
  const rows = standings
    .toSorted((a, b) => b.rating - a.rating)
    .map(({ name, rating, winRate, share }) => [name, Math.round(rating), winRate?.toFixed(3), share?.toFixed(3)]);
  writeAtomically(join(folder, "league.csv"), [stringify([["name", "rating", "learner_win_rate", "share"], ...rows])]);
}
