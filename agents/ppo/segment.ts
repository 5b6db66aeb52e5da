/** What one update learns from. */
import type { Info } from "../../envs/core/values.js";
import type { Layout, Samples } from "../../envs/policy/layout.js";
import { NONE } from "../../src/core/fixed.js";

export interface Episode {
  readonly return: number;
  /** The info of its last step. */
  readonly info: Info;
}

/** A sample is a step of one game at which there was a choice. It lasts until that game's next one. */
export class Segment implements Samples {
  readonly observations: Float32Array;
  readonly masks: Uint8Array;
  readonly actions: Int32Array;
  /** Of each agent's action, under the policy that chose it. */
  readonly logProbabilities: Float32Array;
  /** What the expert would have done, if it was asked. */
  readonly expertActions: Int32Array | undefined;
  /** The discounted sum over the sample's steps, and the discount that applies after them. */
  readonly rewards: Float32Array;
  readonly discounts: Float32Array;
  /** The game's next sample, or `NONE` at the episode's end. */
  readonly next: Int32Array;
  /** The samples that have ended, each game's in order. The others only lend their value, and go on in the next segment. */
  readonly decisions: number[] = [];
  /** The last observation of each episode that was truncated. */
  readonly truncations: { readonly sample: number; readonly observation: Float32Array }[] = [];
  readonly episodes: Episode[] = [];
  size = 0;

  constructor(
    private readonly layout: Layout,
    private readonly capacity: number,
    asksExpert: boolean,
  ) {
    ({ observations: this.observations, masks: this.masks, actions: this.actions } = layout.allocate(capacity));
    this.logProbabilities = new Float32Array(capacity * layout.agents);
    this.expertActions = asksExpert ? new Int32Array(this.actions.length) : undefined;
    this.rewards = new Float32Array(capacity);
    this.discounts = new Float32Array(capacity).fill(1);
    this.next = new Int32Array(capacity).fill(NONE);
  }

  /** The rows of `observations` that are in use. */
  get observed(): Float32Array {
    return this.observations.subarray(0, this.size * this.layout.observed);
  }

  /** Adds a copy of another segment's sample, and returns its place here. */
  takeOver(from: Segment, sample: number): number {
    for (const name of SAMPLE_TABLES) {
      const [source, target] = [from[name], this[name]];
      if (!source || !target) continue;
      const width = target.length / this.capacity;
      target.set(source.subarray(sample * width, (sample + 1) * width), this.size * width);
    }
    return this.size++;
  }
}

// biome-ignore format: one line
const SAMPLE_TABLES = ["observations", "masks", "actions", "logProbabilities", "expertActions", "rewards", "discounts"] as const;
