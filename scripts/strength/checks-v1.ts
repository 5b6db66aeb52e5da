/** What the curriculum of `Melee-v1` promises, for each race. */

import { BASELINES } from "../../agents/baselines.js";
import { evaluate, playEpisode } from "../../agents/evaluate.js";
import { make } from "../../envs/index.js";
import { LEVEL_COUNT } from "../../src/bots/enemy/levels.js";
import { Match } from "../../src/bots/match.js";
import { VERSIONS } from "../../src/bots/version.js";
import type { RaceName } from "../../src/catalog/races.js";
import { RULE_SET_NAMES } from "../../src/catalog/rules.js";
import { Ledger, ledgerTotal } from "../../src/game/index.js";
import { measureEstimate } from "./estimate.js";
import { LOOPS_PER_MINUTE, type Setting, TIME_LIMIT } from "./game.js";
import { type Bounds, type Check, judge, listSeeds, median, playDuel, type Seeds } from "./rows.js";
import { describeScript } from "./script-plan.js";
import { searchScripts } from "./script-search.js";
import { measureTimeShare } from "./time-share.js";

const { races: RACES } = VERSIONS.v1;
const LEVEL_NUMBERS = Array.from({ length: LEVEL_COUNT }, (_, i) => i + 1);
const USUAL: Setting = { map: "small", rules: "classic", version: "v1" };
/** The search keeps away from the seeds on which its best script is then measured. */
const SEARCH_SEEDS_AHEAD = 1_000_000;
const STEP_LOOPS = 16;
const STEEPEST_FALL = 30;
const EIGHT_MINUTES = 10_720;
/** What the median professional has gathered by then. docs/opponents.md gives the source. */
const PROFESSIONAL = { protoss: 14_700, terran: 14_100, zerg: 15_742 };
const FIGHTS_PER_GAME = 5;

const percent = (share: number) => `${Math.round(100 * share)}%`;

function bestScript(race: RaceName, level: number, { map, rules }: Omit<Setting, "version">, most: number): Check {
  return {
    name: `v1: best script against ${race} level ${level}, ${map} maps, ${rules} rules`,
    run(seeds) {
      const setting = { ...USUAL, map, rules };
      const [script] = searchScripts({ race, level }, setting, seeds.first + SEARCH_SEEDS_AHEAD);
      const row = judge(playDuel(script, { race, level }, setting, seeds), { wins: [0, most] });
      return { ...row, result: `${row.result} (${describeScript(script)})` };
    },
  };
}

function duel([race, level]: [RaceName, number], [rival, rivalLevel]: [RaceName, number], bounds: Bounds): Check {
  return {
    name: `v1: ${race} level ${level} against ${rival} level ${rivalLevel}`,
    run: (seeds) => judge(playDuel({ race, level }, { race: rival, level: rivalLevel }, USUAL, seeds), bounds),
  };
}

function baseline(agent: keyof typeof BASELINES, enemyRace: RaceName, level: number, { first, games }: Seeds) {
  return evaluate(make("Melee-v1", { enemyRace, level }), BASELINES[agent], games, BigInt(first));
}

function expertSlope(race: RaceName): Check {
  return {
    name: `v1: expert against ${race} levels 1 to ${LEVEL_COUNT}`,
    run(seeds) {
      const rates = LEVEL_NUMBERS.map((level) => baseline("expert", race, level, seeds).wins / seeds.games);
      return {
        result: rates.map(percent).join(", "),
        target: `falls by ≤ ${STEEPEST_FALL} points a level`,
        met: rates.slice(1).every((rate, i) => Math.round(100 * (rates[i] - rate)) <= STEEPEST_FALL),
      };
    },
  };
}

function idleLife(enemyRace: RaceName): Check {
  return {
    name: `v1: idle against ${enemyRace} levels 5 and 10`,
    run(seeds) {
      const [middle, top] = [5, LEVEL_COUNT].map((level) => {
        const env = make("Melee-v1", { enemyRace, level, stepLoops: STEP_LOOPS });
        const steps = listSeeds(seeds).map((seed) => playEpisode(env, BASELINES.idle, `${seed}`).steps);
        return (median(steps) * STEP_LOOPS) / LOOPS_PER_MINUTE;
      });
      return {
        result: `lives ${middle.toFixed(1)} and ${top.toFixed(1)} minutes`,
        target: "less at 10",
        met: top < middle,
      };
    },
  };
}

/** Its enemy is there to be scouted, but does nothing and is never attacked. */
function pace(race: RaceName): Check {
  return {
    name: `v1: ${race} level 10, in peace on ladder maps`,
    run(seeds) {
      const gathered = listSeeds(seeds).map((seed) => {
        const match = new Match({ ...USUAL, map: "ladder", fog: true }, [race, "protoss"], `${seed}`);
        match.seatBot(0, { level: LEVEL_COUNT, attack: { kind: "Timer", everyNTicks: TIME_LIMIT } }, `${seed}`);
        match.playTo(EIGHT_MINUTES);
        return ledgerTotal(match.game, 0, Ledger.Gathered);
      });
      const share = median(gathered) / PROFESSIONAL[race];
      const target = "≥ 90% of the professional median at 8 minutes";
      return { result: `${median(gathered)} (${percent(share)})`, target, met: share >= 0.9 };
    },
  };
}

function timeShare(race: RaceName): Check {
  return {
    name: `v1: time of ${race} level 10`,
    run(seeds) {
      const share = measureTimeShare(race, seeds);
      return { result: percent(share), target: "≤ 15% of a step", met: share <= 0.15 };
    },
  };
}

const estimates = RULE_SET_NAMES.map(
  (rules): Check => ({
    name: `v1: fight estimate, ${rules} rules`,
    run({ games }) {
      const { estimate, price } = measureEstimate(FIGHTS_PER_GAME * games, rules);
      const result = `names ${percent(estimate)} of the winners, and price ${percent(price)}`;
      return { result, target: "≥ 85%, and more than price", met: estimate >= 0.85 && estimate > price };
    },
  }),
);

function checksOf(race: RaceName, index: number): Check[] {
  const next = RACES[(index + 1) % RACES.length];
  return [
    ...RULE_SET_NAMES.flatMap((rules) => [
      bestScript(race, 10, { map: "small", rules }, 15),
      bestScript(race, 8, { map: "small", rules }, 35),
      bestScript(race, 10, { map: "ladder", rules }, 25),
    ]),
    ...LEVEL_NUMBERS.slice(1).map((level) => duel([race, level], [race, level - 1], { wins: [60, 85] })),
    ...LEVEL_NUMBERS.map((level) => duel([race, level], [next, level], { wins: [0, 75], losses: [0, 75] })),
    expertSlope(race),
    {
      name: `v1: random against ${race} level 1`,
      run: (seeds) => judge(baseline("random", race, 1, seeds), { wins: [10, 60] }),
    },
    idleLife(race),
    pace(race),
    timeShare(race),
  ];
}

export const V1_CHECKS: readonly Check[] = [...RACES.flatMap(checksOf), ...estimates];
