import { expect, test } from "vitest";
import { make, makeVec } from "../../envs/index.js";

test("the largest batch resets and steps, and its last game plays as it does alone", () => {
  const games = 4096;
  const batch = makeVec("Melee-v0", games);
  batch.reset({ seed: 0 });
  const actions = batch.expertActions();
  const { observations } = batch.step(actions);
  const env = make("Melee-v0");
  env.reset({ seed: games - 1 });
  const { observation } = env.step(actions[games - 1]);
  expect(observations).toHaveLength(games * observation.length);
  expect([...observations.slice(-observation.length)]).toEqual([...observation]);
});
