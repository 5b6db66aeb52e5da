/** What the curriculum of `Melee-v0` promises, as rows that can be measured one by one. */

import { BASELINES } from "../../agents/baselines.js";
import { evaluate } from "../../agents/evaluate.js";
import { type EnemyConfig, make, type Opponent } from "../../envs/index.js";
import { checkEnemyConfig } from "../../src/bots/enemy/config.js";
import { checkOpponent } from "../../src/bots/enemy/custom-opponent.js";
import { LEVEL_COUNT } from "../../src/bots/enemy/levels.js";
import { Match } from "../../src/bots/match.js";
import type { RaceName } from "../../src/catalog/races.js";
import { Ledger, ledgerTotal } from "../../src/game/index.js";
import { cannonTurtle, workerRush, zealotRush } from "./cheeses.js";
import { type Bounds, type Check, judge, listSeeds, median, playDuel } from "./rows.js";

const LEVEL_NUMBERS = Array.from({ length: LEVEL_COUNT }, (_, i) => i + 1);
const SETTING = { map: "small", rules: "classic", version: "v0" } as const;
/** What the median professional Terran has gathered at 5 and at 8 minutes. */
const PROFESSIONAL = [
  [6720, 6428],
  [10_720, 14_100],
];

function baseline(agent: keyof typeof BASELINES, level: number, bounds: Bounds): Check {
  return {
    name: `v0: ${agent} against level ${level}`,
    run: ({ first, games }) =>
      judge(evaluate(make("Melee-v0", { level }), BASELINES[agent], games, BigInt(first)), bounds),
  };
}

function duel(name: string, challenger: EnemyConfig | Opponent, race: RaceName, level: number, bounds: Bounds): Check {
  const checked = "act" in challenger ? checkOpponent(challenger) : checkEnemyConfig(challenger);
  return {
    name: `v0: ${name} against level ${level}`,
    run: (seeds) => judge(playDuel({ ...checked, race }, { race: "terran", level }, SETTING, seeds), bounds),
  };
}

const pace: Check = {
  name: "v0: level 10's bio, in peace on ladder maps",
  run(seeds) {
    const gathered = listSeeds(seeds).map((seed) => {
      const match = new Match({ map: "ladder", rules: "classic", fog: true }, ["terran", "protoss"], `${seed}`);
      match.seatBot(0, { level: 10, build: "bio" }, `${seed}`);
      return PROFESSIONAL.map(([loop]) => {
        match.playTo(loop);
        return ledgerTotal(match.game, 0, Ledger.Gathered);
      });
    });
    const medians = PROFESSIONAL.map((_, at) => median(gathered.map((each) => each[at])));
    const shares = medians.map((value, at) => value / PROFESSIONAL[at][1]);
    return {
      result: medians.map((value, at) => `${value} (${Math.round(100 * shares[at])}%)`).join(", "),
      target: "≥ 90% of the professional median at 5 and 8 minutes",
      met: shares.every((share) => share >= 0.9),
    };
  },
};

const EXPERT_WINS: Record<number, Bounds> = { 3: { wins: [95, 100] }, 7: { wins: [60, 100] }, 10: { wins: [0, 50] } };
const CHEESES = { "worker rush": workerRush, "Zealot rush": zealotRush, "Cannon turtle": cannonTurtle };

export const V0_CHECKS: readonly Check[] = [
  ...LEVEL_NUMBERS.slice(1).map((level) => duel(`level ${level}`, { level }, "terran", level - 1, { wins: [60, 100] })),
  ...LEVEL_NUMBERS.map((level) => baseline("idle", level, { wins: [0, 0], losses: [95, 100] })),
  ...LEVEL_NUMBERS.map((level) =>
    baseline("random", level, level === 1 ? { wins: [10, 60] } : level >= 4 ? { wins: [0, 5] } : {}),
  ),
  ...LEVEL_NUMBERS.map((level) => baseline("expert", level, { ...EXPERT_WINS[level], draws: [0, 4.9] })),
  ...Object.entries(CHEESES).flatMap(([name, cheese]) =>
    LEVEL_NUMBERS.slice(6).map((level) => duel(name, cheese, "protoss", level, { wins: [0, 15] })),
  ),
  pace,
];
