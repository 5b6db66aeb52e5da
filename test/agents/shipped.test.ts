/** The checkpoints in the repository. */
import { expect, test } from "vitest";
import { agentOf, chooseAgent, optionsOfChoice } from "../../agents/choice.js";
import { playEpisode } from "../../agents/evaluate.js";
import { make } from "../../envs/index.js";

test.each(["protoss", "terran", "zerg"])("checkpoints/%s plays its race, and wins at level 4", (race) => {
  const choice = chooseAgent(`checkpoints/${race}`);
  const options = optionsOfChoice(choice, "Melee-v1", { level: 4 });
  const env = make("Melee-v1", options);
  const outcomes = Array.from({ length: 10 }, (_, game) => {
    playEpisode(env, agentOf(choice, env.spaces), String(game + 1));
    return env.gameState().outcome;
  });
  expect(options).toMatchObject({ race });
  expect(outcomes.filter((outcome) => outcome === "win").length).toBeGreaterThanOrEqual(7);
});
