/** SMAC's reward. */
import { POINT } from "../../../src/core/fixed.js";
import { type Game, outcomeFor, ownerOf } from "../../../src/game/index.js";
import { lifeOf } from "../battle.js";
import type { Episode } from "./episode.js";
import type { Options } from "./options.js";
import type { Scenario } from "./scenario.js";

/** At the start of an episode. */
export function maxRewardOf(life: readonly number[], player: number, { rewardDeathValue, rewardWin }: Options): number {
  const worth = (points: number, e: number) =>
    ownerOf(e) !== player && points > 0 ? points / POINT + rewardDeathValue : 0;
  return life.reduce((sum, points, e) => sum + worth(points, e), rewardWin);
}

/** For the step that has just been played. It brings `episode.life` up to date. */
export function takeReward(
  g: Game,
  { life, maxReward }: Episode,
  options: Options,
  { player, isSmacV2 }: Scenario,
): number {
  let dealt = 0;
  let taken = 0;
  for (let e = 0; e < life.length; e++) {
    if (life[e] === 0) continue;
    const now = lifeOf(g, e);
    const loss = (life[e] - now) / POINT + (now === 0 ? options.rewardDeathValue : 0);
    if (ownerOf(e) !== player) dealt += loss;
    else taken += loss;
    life[e] = now;
  }
  const won = outcomeFor(g, player) === "win";
  const lost = outcomeFor(g, player) === "loss";
  if (options.sparseReward) return Number(won) - Number(lost);
  // SMAC takes the absolute value, and so pays for a step in which the enemies regain more than they lose.
  const positive = isSmacV2 ? Math.max(0, dealt) : Math.abs(dealt);
  const battle = options.rewardOnlyPositive ? positive : dealt - options.rewardNegativeScale * taken;
  const reward = battle + (won ? options.rewardWin : lost ? options.rewardDefeat : 0);
  return options.rewardScale ? (reward * options.rewardScaleRate) / maxReward : reward;
}
