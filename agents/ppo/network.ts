import * as tf from "@tensorflow/tfjs-core";
import type { Layer } from "../../envs/policy/policy.js";
import type { RandomStream } from "../../src/core/random.js";
import { dense } from "./dense.js";
import { Moments } from "./moments.js";
import { Optimiser, type OptimiserState } from "./optimiser.js";

const MIN_DEVIATION = 0.1;
const INPUT_MEMORY = 2_000_000;

export interface NetworkState extends OptimiserState {
  readonly inputs: Float32Array;
}

/** A ReLU network that standardises its inputs. */
export class Network {
  readonly moments: Moments;
  readonly optimiser: Optimiser;
  private readonly variables: tf.Variable[];
  private readonly layers: readonly { readonly weights: tf.Variable; readonly biases: tf.Variable }[];

  /** `widths` runs from the inputs to the outputs. It never learns from an input whose `visible` entry is 0. */
  constructor(
    private readonly widths: readonly number[],
    outputGain: number,
    random: RandomStream,
    private readonly visible: Float32Array = new Float32Array(widths[0]).fill(1),
  ) {
    this.moments = new Moments(widths[0], MIN_DEVIATION, INPUT_MEMORY);
    this.layers = widths.slice(1).map((outputs, depth) => {
      const bound = (depth === widths.length - 2 ? outputGain : Math.SQRT2) * Math.sqrt(3 / widths[depth]);
      const values = Float32Array.from({ length: widths[depth] * outputs }, () => bound * (2 * random.next() - 1));
      return tf.tidy(() => ({
        weights: tf.variable(tf.tensor2d(values, [widths[depth], outputs])),
        biases: tf.variable(tf.zeros([outputs])),
      }));
    });
    this.variables = this.layers.flatMap(({ weights, biases }) => [weights, biases]);
    this.optimiser = new Optimiser(this.variables);
  }

  /** Adds raw inputs to the statistics that standardise them. */
  observe(table: Float32Array): void {
    const isFirst = this.moments.isEmpty;
    this.moments.add(table);
    if (!isFirst) return;
    // With drawn weights, an input that turns up later, such as a new unit's count, would scramble what was learnt.
    const { weights } = this.layers[0];
    const seen = this.moments.means.map((_, input) => Number(this.moments.hasSeen(input)));
    tf.tidy(() => weights.assign(tf.mul(weights, tf.tensor2d(seen, [seen.length, 1]))));
  }

  /** `table` has a row of raw inputs for each sample. */
  forward(table: Float32Array): tf.Tensor2D {
    const [width] = this.widths;
    const { means } = this.moments;
    const scales = this.scales;
    // Half of Melee's inputs are of types that a run never meets.
    const inputs = [...scales.keys()].filter((input) => scales[input] !== 0);
    const rows = table.length / width;
    const standard = new Float32Array(rows * inputs.length);
    for (let first = 0, at = 0; first < table.length; first += width) {
      for (let i = 0; i < inputs.length; i++) {
        const input = inputs[i];
        standard[at++] = (table[first + input] - means[input]) * scales[input];
      }
    }
    return this.layers.reduce<tf.Tensor2D>(
      (values, { weights, biases }, depth) =>
        dense(values, weights, biases, depth < this.layers.length - 1, depth === 0 ? inputs : undefined),
      tf.tensor2d(standard, [rows, inputs.length]),
    );
  }

  /** The same function as plain arrays, with the standardising folded into the first layer. */
  freeze(): Layer[] {
    const layers = this.layers.map(({ weights, biases }) => ({
      weights: Float32Array.from(weights.dataSync()),
      biases: Float32Array.from(biases.dataSync()),
    }));
    const [{ weights, biases }] = layers;
    this.scales.forEach((scale, input) => {
      for (let output = 0, at = input * biases.length; output < biases.length; output++, at++) {
        weights[at] *= scale;
        biases[output] -= this.moments.means[input] * weights[at];
      }
    });
    return layers;
  }

  save(): NetworkState {
    return { inputs: this.moments.state.slice(), ...this.optimiser.save() };
  }

  load(state: NetworkState): void {
    this.moments.state.set(state.inputs);
    this.optimiser.load(state);
  }

  dispose(): void {
    tf.dispose(this.variables);
  }

  /** 0 for an input that it has never seen. */
  private get scales(): Float32Array {
    const { moments, visible } = this;
    return moments.deviations.map((deviation, input) => (moments.hasSeen(input) ? visible[input] / deviation : 0));
  }
}
