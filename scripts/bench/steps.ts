import { BASELINES, sampleActions } from "../../agents/baselines.js";
import { playEpisode } from "../../agents/evaluate.js";
import type { Batch } from "../../envs/batch/batch.js";
import type { Options } from "../../envs/core/options.js";
import { make, makeBatch } from "../../envs/make.js";
import { RandomStream } from "../../src/core/random.js";

/** Masked random play. After `warmUp` seconds it starts afresh, and goes on until it has both `seconds` and `episodes`. */
export interface Workload {
  env: string;
  options: Options;
  games: number;
  workers: number;
  warmUp: number;
  seconds: number;
  episodes: number;
}

export interface StepRate {
  stepsPerSecond: number;
  /** How many episodes ended while it was measured. Too few, and the figure shows only the cheap early game. */
  episodes: number;
}

/** It counts observations, masks and resets, but not the choice of actions. `pylon_gym._bench` does the same. */
export async function stepsInProcess(workload: Workload): Promise<StepRate> {
  const { env, options, games, workers, warmUp, seconds, episodes } = workload;
  const batch = makeBatch(env, games, { ...options, workers });
  play(batch, "warm-up/", warmUp, 0);
  const rate = play(batch, "", seconds, episodes);
  await batch.close();
  return rate;
}

function play(batch: Batch, seedPrefix: string, seconds: number, leastEpisodes: number): StepRate {
  const { games } = batch;
  const { masks, terminated, truncated } = batch.buffers;
  const random = new RandomStream("0", "agent");
  const actions = new Int32Array(games * batch.spaces.action.sizes.length);
  batch.reset(Array.from({ length: games }, (_, game) => seedPrefix + game));
  let [steps, episodes, elapsed] = [0, 0, 0];
  while (elapsed < seconds || episodes < leastEpisodes) {
    sampleActions(batch.spaces.action, masks, random, actions);
    const start = performance.now();
    batch.step(actions);
    elapsed += (performance.now() - start) / 1000;
    steps += games;
    for (let game = 0; game < games; game++) episodes += terminated[game] | truncated[game];
  }
  return { stepsPerSecond: steps / elapsed, episodes };
}

/** Game loops a second over whole games of the expert, with its decisions, observations and resets, after a warm-up. */
export function expertLoops({ options, seconds }: { options: Options; seconds: number }): number {
  const env = make("Melee-v1", options);
  let seed = 0;
  const playFor = (least: number) => {
    const start = performance.now();
    let loops = 0;
    do loops += Number(playEpisode(env, BASELINES.expert, String(seed++)).last.info.loop);
    while (performance.now() - start < least * 1000);
    return (1000 * loops) / (performance.now() - start);
  };
  playFor(seconds / 2);
  return playFor(seconds);
}
