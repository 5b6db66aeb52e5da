import type { Env, StepResult } from "../envs/core/env.js";
import type { Info } from "../envs/core/values.js";
import type { Agent } from "./baselines.js";
import { type Counts, countOutcome, noGames } from "./scores.js";

interface Evaluation extends Counts {
  steps: number;
}

export function playEpisode(env: Env, agent: Agent, seed: string): { last: StepResult; steps: number } {
  let { observation } = env.reset({ seed });
  const act = agent(env, seed);
  for (let steps = 1; ; steps++) {
    const last = env.step(act(observation));
    if (last.terminated || last.truncated) return { last, steps };
    observation = last.observation;
  }
}

/** Plays the seeds `firstSeed`, `firstSeed + 1` and so on, each to its end. */
export function evaluate(
  env: Env,
  agent: Agent,
  games: number,
  firstSeed: bigint,
  onGame?: (soFar: Evaluation, lastInfo: Info) => void,
): Evaluation {
  const total: Evaluation = { ...noGames(), steps: 0 };
  while (total.games < games) {
    const { last, steps } = playEpisode(env, agent, String(firstSeed + BigInt(total.games)));
    countOutcome(total, last.info);
    total.steps += steps;
    onGame?.(total, last.info);
  }
  return total;
}
