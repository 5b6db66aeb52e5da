/** Plays a batch of games with a policy, and cuts their steps into segments to learn from. */

import type { Batch } from "../../envs/batch/batch.js";
import type { ObservationArray } from "../../envs/core/spaces.js";
import { type Info, readInfo } from "../../envs/core/values.js";
import type { Layout, Samples } from "../../envs/policy/layout.js";
import type { Policy } from "../../envs/policy/policy.js";
import type { RandomStream } from "../../src/core/random.js";

/** Sample `step * games + game` is one step of one game. `observations` also has the step after the last. */
export interface Segment extends Samples {
  readonly games: number;
  /** The log-probability of each agent's action, under the policy that chose it. */
  readonly logProbabilities: Float32Array;
  /** What the expert would have done, if it was asked. */
  readonly expertActions: Int32Array | undefined;
  readonly rewards: Float32Array;
  readonly terminated: Uint8Array;
  readonly truncated: Uint8Array;
  /** The last observation of each episode that was truncated. */
  readonly truncations: { readonly sample: number; readonly observation: Float32Array }[];
  readonly episodes: Episode[];
}

export interface Episode {
  readonly return: number;
  /** The info of its last step. */
  readonly info: Info;
}

export class Collector {
  private readonly returns: Float64Array;
  /** The step after which a game's first episode is truncated, or 0. */
  private readonly truncationSteps: Int32Array;
  private steps = 0;

  /**
   * `batch` must have been reset, and must use same-step autoreset.
   * Games that start together would fill a segment with one phase of play, and each update would undo the last.
   * So their first episodes are truncated one after another, over `staggerSteps`.
   */
  constructor(
    private readonly batch: Batch,
    private readonly layout: Layout,
    private readonly random: RandomStream,
    staggerSteps = 0,
  ) {
    this.returns = new Float64Array(batch.games);
    this.truncationSteps = new Int32Array(batch.games).map((_, game) => (game * staggerSteps) / batch.games);
  }

  /** `duringStep` runs once a step, while the batch's workers play it. */
  collect(policy: Policy, horizon: number, duringStep: () => void, asksExpert = false): Segment {
    const { batch, layout } = this;
    const { games } = batch;
    const count = horizon * games;
    const actionWidth = layout.agents * layout.sizes.length;
    const segment: Segment = {
      ...layout.allocate(count + games),
      games,
      logProbabilities: new Float32Array(count * layout.agents),
      expertActions: asksExpert ? new Int32Array(count * actionWidth) : undefined,
      rewards: new Float32Array(count),
      terminated: new Uint8Array(count),
      truncated: new Uint8Array(count),
      truncations: [],
      episodes: [],
    };
    for (let first = 0; first < count; first += games) {
      this.observe(segment, first);
      segment.expertActions?.set(batch.expertActions(), first * actionWidth);
      for (let row = first * layout.agents; row < (first + games) * layout.agents; row++) {
        const sample = Math.floor(row / layout.agents);
        segment.logProbabilities[row] = policy.act(segment, sample, row % layout.agents, this.random);
      }
      batch.step(segment.actions.subarray(first * actionWidth, (first + games) * actionWidth), duringStep);
      this.recordResults(segment, first);
      this.stagger(segment, first);
    }
    this.observe(segment, count);
    return segment;
  }

  private observe(segment: Segment, first: number): void {
    const { batch, layout } = this;
    for (let game = 0; game < batch.games; game++) {
      layout.flatten(batch.buffers.observations, game, segment.observations, (first + game) * layout.observed);
    }
    segment.masks.set(batch.buffers.masks, first * layout.agents * layout.choices);
  }

  private recordResults(segment: Segment, first: number): void {
    const { batch, returns } = this;
    const { rewards, terminated, truncated } = batch.buffers;
    segment.rewards.set(rewards, first);
    segment.terminated.set(terminated, first);
    segment.truncated.set(truncated, first);
    for (let game = 0; game < batch.games; game++) returns[game] += rewards[game];
    for (const game of batch.finished) {
      segment.episodes.push({ return: returns[game], info: readInfo(batch.spaces, batch.final, game) });
      returns[game] = 0;
      this.truncationSteps[game] = 0;
      if (truncated[game]) this.recordTruncation(segment, first, game, batch.final.observations);
    }
  }

  private stagger(segment: Segment, first: number): void {
    const { batch, truncationSteps } = this;
    if (!truncationSteps.includes(++this.steps)) return;
    const chosen = Array.from(truncationSteps, (truncationStep) => truncationStep === this.steps);
    for (const game of chosen.keys()) {
      if (!chosen[game]) continue;
      this.returns[game] = 0;
      this.recordTruncation(segment, first, game, batch.buffers.observations);
    }
    batch.reset(undefined, chosen);
  }

  private recordTruncation(segment: Segment, first: number, game: number, last: readonly ObservationArray[]): void {
    const observation = new Float32Array(this.layout.observed);
    this.layout.flatten(last, game, observation, 0);
    segment.truncated[first + game] = 1;
    segment.truncations.push({ sample: first + game, observation });
  }
}
