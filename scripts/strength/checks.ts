/** What the curriculum promises, as rows that can be measured one by one. */

import { BASELINES } from "../../agents/baselines.js";
import { evaluate } from "../../agents/evaluate.js";
import { type Counts, countOutcome, noGames } from "../../agents/scores.js";
import { type EnemyConfig, make, type Opponent } from "../../envs/index.js";
import { checkEnemyConfig } from "../../src/bots/enemy/config.js";
import { checkOpponent } from "../../src/bots/enemy/custom-opponent.js";
import { LEVELS } from "../../src/bots/enemy/levels.js";
import { Match } from "../../src/bots/match.js";
import { VERSIONS, type Version } from "../../src/bots/version.js";
import type { RaceName } from "../../src/catalog/races.js";
import { Ledger, ledgerTotal, outcomeFor } from "../../src/game/index.js";
import { cannonTurtle, workerRush, zealotRush } from "./cheeses.js";

interface Row {
  readonly result: string;
  readonly target: string;
  readonly met: boolean;
}

interface Check {
  readonly name: string;
  run(games: number): Row;
}

interface Rival {
  /** The challenger's, then its own. */
  readonly races: readonly RaceName[];
  readonly level: number;
  readonly version: Version;
}

type Result = "wins" | "losses" | "draws";

/** Bounds on the shares of games won, lost and drawn. */
type Bounds = Partial<Record<Result, readonly [least: number, most: number]>>;

const TIME_LIMIT = 30 * 1344;
const LEVEL_NUMBERS = LEVELS.map((_, i) => i + 1);
/** What the median professional Terran has gathered at 5 and at 8 minutes. */
const PROFESSIONAL = [
  [6720, 6428],
  [10_720, 14_100],
];

function judge(score: Counts, bounds: Bounds): Row {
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

function baseline(agent: keyof typeof BASELINES, level: number, bounds: Bounds): Check {
  return {
    name: `${agent} against level ${level}`,
    run: (games) => judge(evaluate(make("Melee-v0", { level }), BASELINES[agent], games, 1n), bounds),
  };
}

/** The two swap seats from game to game. */
function duel(
  name: string,
  challenger: EnemyConfig | Opponent,
  { races, level, version }: Rival,
  bounds: Bounds,
): Check {
  const checked = "act" in challenger ? checkOpponent(challenger, version) : checkEnemyConfig(challenger, version);
  const run = (games: number) => {
    const score = noGames();
    for (let seed = 1; seed <= games; seed++) {
      const seat = seed % 2;
      const options = { map: "small", rules: "classic", fog: true, version } as const;
      const match = new Match(options, seat === 0 ? races : races.toReversed(), `${seed}`);
      match.seatBot(seat, checked, `${seed}:${seat}`);
      match.seatBot(1 - seat, { level }, `${seed}:${1 - seat}`);
      match.playTo(TIME_LIMIT);
      countOutcome(score, { outcome: outcomeFor(match.game, seat) });
    }
    return judge(score, bounds);
  };
  return { name: `${name} against level ${level}`, run };
}

/** The levels of `v1` are not tuned, so they are only held to rise from each third one to the next. */
function wholeGameChecks(race: RaceName): Check[] {
  const rises = [1, 4, 7].map((level) =>
    duel(
      `v1: ${race} level ${level + 3}`,
      { level: level + 3 },
      { races: [race, race], level, version: "v1" },
      { wins: [60, 100] },
    ),
  );
  const expert = [3, 7, 10].map((level) => ({
    name: `v1: ${race} expert against level ${level}`,
    run: (games: number) =>
      judge(
        evaluate(make("Melee-v1", { race, enemyRace: "random", level }), BASELINES.expert, games, 1n),
        level === 3 ? EXPERT_WINS[3] : {},
      ),
  }));
  return [...rises, ...expert];
}

const pace: Check = {
  name: "level 10's bio, in peace on ladder maps",
  run(games) {
    const gathered = Array.from({ length: games }, (_, i) => {
      const match = new Match({ map: "ladder", rules: "classic", fog: true }, ["terran", "protoss"], `${i + 1}`);
      match.seatBot(0, { level: 10, build: "bio" }, `${i + 1}`);
      return PROFESSIONAL.map(([loop]) => {
        match.playTo(loop);
        return ledgerTotal(match.game, 0, Ledger.Gathered);
      });
    });
    const medians = PROFESSIONAL.map((_, at) => gathered.map((each) => each[at]).sort((a, b) => a - b)[games >> 1]);
    const shares = medians.map((median, at) => median / PROFESSIONAL[at][1]);
    return {
      result: medians.map((median, at) => `${median} (${Math.round(100 * shares[at])}%)`).join(", "),
      target: "≥ 90% of the professional median at 5 and 8 minutes",
      met: shares.every((share) => share >= 0.9),
    };
  },
};

const EXPERT_WINS: Record<number, Bounds> = { 3: { wins: [95, 100] }, 7: { wins: [60, 100] }, 10: { wins: [0, 50] } };
const CHEESES = { "worker rush": workerRush, "Zealot rush": zealotRush, "Cannon turtle": cannonTurtle };

export const CHECKS: readonly Check[] = [
  ...LEVEL_NUMBERS.slice(1).map((level) =>
    duel(
      `level ${level}`,
      { level },
      { races: ["terran", "terran"], level: level - 1, version: "v0" },
      { wins: [60, 100] },
    ),
  ),
  ...LEVEL_NUMBERS.map((level) => baseline("idle", level, { wins: [0, 0], losses: [95, 100] })),
  ...LEVEL_NUMBERS.map((level) =>
    baseline("random", level, level === 1 ? { wins: [10, 60] } : level >= 4 ? { wins: [0, 5] } : {}),
  ),
  ...LEVEL_NUMBERS.map((level) => baseline("expert", level, { ...EXPERT_WINS[level], draws: [0, 4.9] })),
  ...Object.entries(CHEESES).flatMap(([name, cheese]) =>
    LEVEL_NUMBERS.slice(6).map((level) =>
      duel(name, cheese, { races: ["protoss", "terran"], level, version: "v0" }, { wins: [0, 15] }),
    ),
  ),
  pace,
  ...VERSIONS.v1.races.flatMap(wholeGameChecks),
];
