import type { ObservationArray } from "../core/spaces.js";
import type { Samples } from "./layout.js";
import type { Policy } from "./policy.js";

/** Plays one seat of one game with a policy. It remembers nothing between turns. */
export class Actor {
  private readonly row: Samples;

  constructor(private readonly policy: Policy) {
    this.row = policy.layout.allocate(1);
  }

  /** `observations` are in the order of the spaces. The next call overwrites the action. */
  choose(observations: readonly ObservationArray[], mask: Uint8Array, random: { next(): number }): Int32Array {
    const { policy, row } = this;
    policy.layout.flatten(observations, 0, row.observations, 0);
    row.masks.set(mask);
    for (let agent = 0; agent < policy.layout.agents; agent++) policy.act(row, 0, agent, random);
    return row.actions;
  }
}
