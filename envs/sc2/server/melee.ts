/** A whole game under ladder rules, with EnemyAI as the computer. */
import { Match } from "../../../src/bots/match.js";
import type { RaceName } from "../../../src/catalog/races.js";
import { decide, Outcome } from "../../../src/game/index.js";
import type { MapChoice } from "../../../src/maps/choice.js";
import { Api } from "../protocol/messages.js";
import type { ApiMap, GameSettings, Scenario } from "./scenario.js";

/** The game calls a tie here, after six and a half hours. */
export const LAST_LOOP = 2 ** 19;

/** For a random build, EnemyAI draws from all that its race has. */
const BUILDS: Partial<Record<Api.AIBuild, Record<RaceName, string>>> = {
  [Api.AIBuild.Rush]: { terran: "rush", protoss: "rush", zerg: "rush" },
  [Api.AIBuild.Timing]: { terran: "tanks", protoss: "gateway", zerg: "roach" },
  [Api.AIBuild.Power]: { terran: "mech", protoss: "robo", zerg: "roach" },
  [Api.AIBuild.Macro]: { terran: "greedy", protoss: "robo", zerg: "macro" },
  [Api.AIBuild.Air]: { terran: "air", protoss: "air", zerg: "air" },
};

function startMelee(map: MapChoice, { players, seed, fog }: GameSettings, notice?: string): Scenario {
  const races = [players[0].race, (players[1] ?? players[0]).race];
  const match = new Match({ map, fog, rules: "ladder", version: "v1", alone: players[1] ? undefined : 0 }, races, seed);
  for (const [player, { race, computer }] of players.entries()) {
    if (!computer) continue;
    // The game's ten difficulties are EnemyAI's ten levels.
    match.seatBot(player, { level: computer.difficulty, build: BUILDS[computer.build]?.[race] }, seed);
  }
  const { game } = match;
  function playTo(loop: number): void {
    match.playTo(Math.min(loop, LAST_LOOP));
    if (game.loop === LAST_LOOP && game.outcome === Outcome.Playing) decide(game, Outcome.Draw);
  }
  return { game, playTo, notice };
}

export function meleeMap(map: Omit<ApiMap, "start"> & { readonly document: MapChoice }, notice?: string): ApiMap {
  const { name, heights, playable, document } = map;
  return { name, heights, playable, start: (settings) => startMelee(document, settings, notice) };
}
