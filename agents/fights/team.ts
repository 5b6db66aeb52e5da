/** A network as PyMARL plays it: one copy for each ally, each with its own memory. */
import type { Task } from "../../envs/core/task.js";
import { Act } from "../../envs/micro/actions.js";
import { InputError } from "../../src/core/errors.js";
import type { RandomStream } from "../../src/core/random.js";
import type { AgentNetwork } from "./network.js";

export class Team {
  private readonly width: number;
  private readonly observation: Float32Array;
  private readonly mask: Uint8Array;
  private readonly input: Float64Array;
  private readonly memories: Float64Array[];
  private readonly actions: Int32Array;
  private hasActed = false;

  constructor(
    private readonly network: AgentNetwork,
    private readonly task: Task,
    private readonly epsilon: number,
  ) {
    const [allies, width] = task.spaces.observation[0].shape;
    const choices = task.spaces.action.names.length / allies;
    const inputs = width + choices + allies;
    if (network.inputs !== inputs || network.actions !== choices) {
      throw new InputError(
        `it has ${network.inputs} inputs and ${network.actions} actions, but its map needs ${inputs} and ${choices}: ` +
          `the inputs are ${width} observed values, the last action and the index among ${allies} agents`,
      );
    }
    this.width = width;
    this.observation = new Float32Array(allies * width);
    this.mask = new Uint8Array(allies * choices);
    this.input = new Float64Array(inputs);
    this.memories = Array.from({ length: allies }, () => new Float64Array(network.hidden));
    this.actions = new Int32Array(allies);
  }

  reset(): void {
    for (const memory of this.memories) memory.fill(0);
    this.hasActed = false;
  }

  /** Each ally's action in the task's present state. The next call overwrites them. */
  act(random: RandomStream): Int32Array {
    this.task.writeObservation([this.observation], 0);
    this.task.writeMask(this.mask, 0);
    for (let ally = 0; ally < this.actions.length; ally++) this.actions[ally] = this.choose(ally, random);
    this.hasActed = true;
    return this.actions;
  }

  private choose(ally: number, random: RandomStream): number {
    const { input, width, network } = this;
    const allowed = this.mask.subarray(ally * network.actions, (ally + 1) * network.actions);
    // It is dead, so its memory no longer matters.
    if (allowed[Act.NoOp]) return Act.NoOp;
    input.fill(0, width).set(this.observation.subarray(ally * width, (ally + 1) * width));
    if (this.hasActed) input[width + this.actions[ally]] = 1;
    input[width + network.actions + ally] = 1;
    const values = network.values(input, this.memories[ally]);
    if (random.next() < this.epsilon) return random.pick([...allowed.keys()].filter((action) => allowed[action]));
    let best: number = Act.Stop;
    for (let action = best + 1; action < allowed.length; action++)
      if (allowed[action] && values[action] > values[best]) best = action;
    return best;
  }
}
