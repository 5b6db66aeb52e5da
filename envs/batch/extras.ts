/** Checks the names and intents of a step. */
import { InputError } from "../../src/core/errors.js";
import { choiceNamed } from "../core/action-names.js";
import { checkIntents, type PlayerIntent } from "../core/intents.js";
import { rewardCount } from "../core/spaces.js";
import type { Extras } from "../core/step-input.js";
import type { Task } from "../core/task.js";
import { checkGames } from "./episodes.js";
import { type GameIntents, withGameIndex } from "./games.js";

/** Writes each name's integer into `actions`, which has a row for each game, and returns the intents. */
export function readExtras(task: Task, extras: readonly Extras[], actions: Int32Array, games: number): GameIntents {
  const { action } = task.spaces;
  const listed = extras.map(({ game }) => game);
  checkGames(listed, games);
  if (new Set(listed).size < listed.length)
    throw new InputError("A game has its names and intents only once in a step");
  const byGame = new Map<number, readonly PlayerIntent[]>();
  for (const { game, names = [], intents } of extras) {
    try {
      if (names.length > action.sizes.length)
        throw new InputError(`Expected at most ${action.sizes.length} names, but got ${names.length}`);
      names.forEach((name, component) => {
        if (name !== null) actions[game * action.sizes.length + component] = choiceNamed(action, component, name);
      });
      if (!intents) continue;
      if (!task.stepWithIntents) throw new InputError("A fight takes an action for each unit, and no intents");
      byGame.set(game, checkIntents(intents, rewardCount(task.spaces)));
    } catch (error) {
      throw withGameIndex(error, game, games);
    }
  }
  return byGame;
}
