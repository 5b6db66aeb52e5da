/** How an environment's arrays become the inputs of a network. */
import { InputError } from "../../src/core/errors.js";
import {
  type ActionSpec,
  type ArraySpec,
  elementCount,
  maskSize,
  type ObservationArray,
  type Spaces,
} from "../core/spaces.js";

/** The unfogged arrays, which only a critic may see. */
const PRIVILEGED = ["state", "unitTable"];

type Shaped = Pick<ArraySpec, "name" | "shape" | "fields"> & Partial<Pick<ArraySpec, "dtype" | "isText">>;

/** An environment's spaces, or the part of them that a checkpoint keeps. */
export interface Shapes extends Pick<Spaces, "players"> {
  readonly observation: readonly Shaped[];
  readonly action: Omit<ActionSpec, "kind">;
}

export class Layout {
  /** How many agents share the network. There are several where each has a row of observations and an action. */
  readonly agents: number;
  /** The number of choices in each component of one agent's action. */
  readonly sizes: readonly number[];
  /** The length of one agent's mask. */
  readonly choices: number;
  /** How many values one agent observes. */
  readonly seen: number;
  /** One agent's inputs: what it observes, and then its mask. */
  readonly inputs: number;
  /** The length of a game's flat observation: each agent's part, and then the unfogged state. */
  readonly observed: number;
  private readonly arrays: readonly { readonly spec: Shaped; readonly index: number; readonly size: number }[];
  private readonly maskNames: readonly string[];

  constructor({ observation, action, players }: Shapes) {
    if (players) throw new InputError("A policy plays one seat, so players must be 1");
    const unfit = observation.find(({ dtype, isText }) => dtype === "int32" || isText);
    if (unfit) throw new InputError(`A policy's inputs are amounts, so it cannot observe "${unfit.name}"`);
    const arrays = observation.map((spec, index) => ({ spec, index, size: elementCount(spec) }));
    const own = arrays.filter(({ spec }) => !PRIVILEGED.includes(spec.name));
    if (own.length === 0)
      throw new InputError(`Only a critic sees "${arrays[0].spec.name}", so add another observation`);
    this.arrays = [...own, ...arrays.filter((array) => !own.includes(array))];
    this.agents = own.length === 1 && own[0].spec.name === "agents" ? own[0].spec.shape[0] : 1;
    this.sizes = action.sizes.slice(0, action.sizes.length / this.agents);
    this.choices = maskSize(action) / this.agents;
    this.maskNames = action.names.slice(0, this.choices);
    this.seen = own.reduce((sum, { size }) => sum + size, 0) / this.agents;
    this.inputs = this.seen + this.choices;
    this.observed = arrays.reduce((sum, { size }) => sum + size, 0);
  }

  /** The name of each of an agent's inputs: a field's in a flat array, and otherwise the array's. */
  get inputNames(): string[] {
    const names = this.arrays.flatMap(({ spec, size }) =>
      spec.shape.length === 1 || this.agents > 1 ? spec.fields : new Array<string>(size).fill(spec.name),
    );
    return [...names.slice(0, this.seen), ...this.maskNames];
  }

  /** Copies one game's row of each array, given in the order of `spaces.observation`, to `out` from `at` on. */
  flatten(observations: readonly ObservationArray[], game: number, out: Float32Array, at: number): void {
    let next = at;
    for (const { index, size } of this.arrays) {
      out.set(observations[index].subarray(game * size, (game + 1) * size), next);
      next += size;
    }
  }

  /** Copies an agent's inputs from the tables of flat observations and masks, which have a row for each sample. */
  writeInputs(from: Samples, sample: number, agent: number, out: Float32Array, at: number): void {
    const seenAt = sample * this.observed + agent * this.seen;
    const maskAt = (sample * this.agents + agent) * this.choices;
    out.set(from.observations.subarray(seenAt, seenAt + this.seen), at);
    out.set(from.masks.subarray(maskAt, maskAt + this.choices), at + this.seen);
  }

  allocate(samples: number): Samples {
    return {
      observations: new Float32Array(samples * this.observed),
      masks: new Uint8Array(samples * this.agents * this.choices),
      actions: new Int32Array(samples * this.agents * this.sizes.length),
    };
  }
}

/** Flat tables, with a row for each step of a game. */
export interface Samples {
  readonly observations: Float32Array;
  readonly masks: Uint8Array;
  readonly actions: Int32Array;
}
