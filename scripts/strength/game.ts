/** One game of a check: a challenger against EnemyAI. */

import type { CheckedEnemyConfig } from "../../src/bots/enemy/config.js";
import type { CheckedOpponent } from "../../src/bots/enemy/custom-opponent.js";
import { Match, type MatchOptions } from "../../src/bots/match.js";
import type { Version } from "../../src/bots/version.js";
import type { RaceName } from "../../src/catalog/races.js";
import { ScriptPlayer } from "./script.js";
import type { Script } from "./script-plan.js";

export const LOOPS_PER_MINUTE = 1344;
export const TIME_LIMIT = 30 * LOOPS_PER_MINUTE;

export type Player = (CheckedEnemyConfig | CheckedOpponent | Script) & { readonly race: RaceName };

export interface Setting extends Pick<MatchOptions, "map" | "rules"> {
  readonly version: Version;
}

/** The challenger has seat 1 on odd seeds. */
export function startGame(challenger: Player, rival: Player, setting: Setting, seed: number) {
  const seat = seed % 2;
  const players = seat === 0 ? [challenger, rival] : [rival, challenger];
  const races = players.map(({ race }) => race);
  const match = new Match({ ...setting, fog: true }, races, `${seed}`);
  const bots = players.map((who, player) =>
    "mix" in who
      ? match.seat(player, new ScriptPlayer(match.game, player, who))
      : match.seatBot(player, who, `${seed}:${player}`),
  );
  return { match, seat, bots };
}
