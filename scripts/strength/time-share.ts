/** How much of a step EnemyAI takes. */

import { make } from "../../envs/index.js";
import { EnemyAI } from "../../src/bots/enemy/enemy-ai.js";
import { LEVEL_COUNT } from "../../src/bots/enemy/levels.js";
import type { RaceName } from "../../src/catalog/races.js";
import { listSeeds, type Seeds } from "./rows.js";

const WARM_UP_GAMES = 5;

/** Of the time inside `step`, in the expert's games against the top level. It includes the engine's work on its intents. */
export function measureTimeShare(enemyRace: RaceName, seeds: Seeds): number {
  const env = make("Melee-v1", { enemyRace, level: LEVEL_COUNT });
  const { act } = EnemyAI.prototype;
  let [inBot, inStep] = [0, 0];
  EnemyAI.prototype.act = function timed(this: EnemyAI) {
    const start = performance.now();
    act.call(this);
    inBot += performance.now() - start;
  };
  for (const [game, seed] of listSeeds({ ...seeds, games: seeds.games + WARM_UP_GAMES }).entries()) {
    if (game === WARM_UP_GAMES) [inBot, inStep] = [0, 0];
    env.reset({ seed });
    for (let isOver = false; !isOver; ) {
      const action = env.expertAction();
      const start = performance.now();
      const { terminated, truncated } = env.step(action);
      inStep += performance.now() - start;
      isOver = terminated || truncated;
    }
  }
  EnemyAI.prototype.act = act;
  return inBot / inStep;
}
