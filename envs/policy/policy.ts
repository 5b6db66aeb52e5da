/** A trained network that chooses actions. It needs no TensorFlow.js, so it plays on any thread and in either seat. */
import type { Layout, Samples } from "./layout.js";

/** A dense layer. Each but the last is followed by a ReLU. */
export interface Layer {
  /** A row for each input, and a column for each output. */
  readonly weights: Float32Array;
  readonly biases: Float32Array;
}

export class Policy {
  private readonly inputs: Float32Array;
  private readonly outputs: readonly Float32Array[];
  /** The inputs of a layer that are not zero. */
  private readonly active: Int32Array;

  constructor(
    readonly layout: Layout,
    private readonly layers: readonly Layer[],
    /** A greedy policy takes the likeliest choice, and uses no random numbers. */
    private readonly isGreedy = false,
  ) {
    this.inputs = new Float32Array(layout.inputs);
    this.outputs = layers.map(({ biases }) => new Float32Array(biases.length));
    this.active = new Int32Array(Math.max(layout.inputs, ...this.outputs.map(({ length }) => length)) + 1);
  }

  /** Draws an agent's action among the unmasked, writes it to the sample's row, and returns its log-probability. */
  act(samples: Samples, sample: number, agent: number, random: { next(): number }): number {
    const { agents, choices, sizes } = this.layout;
    const row = sample * agents + agent;
    this.layout.writeInputs(samples, sample, agent, this.inputs, 0);
    const logits = this.forward();
    const mask = samples.masks.subarray(row * choices, (row + 1) * choices);
    let logProbability = 0;
    for (let component = 0, first = 0; component < sizes.length; first += sizes[component++]) {
      const end = first + sizes[component];
      softmax(logits, mask, first, end);
      const choice = this.isGreedy ? likeliest(logits, first, end) : draw(logits, first, end, random.next());
      samples.actions[row * sizes.length + component] = choice - first;
      logProbability += Math.log(logits[choice]);
    }
    return logProbability;
  }

  private forward(): Float32Array {
    const { layers, outputs, active } = this;
    let values = this.inputs;
    for (let depth = 0; depth < layers.length; depth++) {
      // Most fields are zero, and the ReLU drops about half of each later layer.
      let count = 0;
      for (let i = 0; i < values.length; i++) {
        active[count] = i;
        count += Number(depth === 0 ? values[i] !== 0 : values[i] > 0);
      }
      applyLayer(layers[depth], values, active, count, outputs[depth]);
      values = outputs[depth];
    }
    return values;
  }
}

/** Four inputs at a time, which saves three of four reads and writes of `out`. */
function applyLayer(layer: Layer, values: Float32Array, active: Int32Array, count: number, out: Float32Array): void {
  const { weights } = layer;
  const width = out.length;
  out.set(layer.biases);
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    const a = values[active[i]];
    const b = values[active[i + 1]];
    const c = values[active[i + 2]];
    const d = values[active[i + 3]];
    const rowA = active[i] * width;
    const rowB = active[i + 1] * width;
    const rowC = active[i + 2] * width;
    const rowD = active[i + 3] * width;
    for (let j = 0; j < width; j++) {
      out[j] += a * weights[rowA + j] + b * weights[rowB + j] + c * weights[rowC + j] + d * weights[rowD + j];
    }
  }
  for (; i < count; i++) for (let j = 0; j < width; j++) out[j] += values[active[i]] * weights[active[i] * width + j];
}

/** Turns logits into probabilities in place, with 0 for the masked. */
function softmax(logits: Float32Array, mask: Uint8Array, first: number, end: number): void {
  let largest = -Infinity;
  for (let i = first; i < end; i++) if (mask[i] && logits[i] > largest) largest = logits[i];
  let total = 0;
  for (let i = first; i < end; i++) {
    logits[i] = mask[i] ? Math.exp(logits[i] - largest) : 0;
    total += logits[i];
  }
  for (let i = first; i < end; i++) logits[i] /= total;
}

function likeliest(probabilities: Float32Array, first: number, end: number): number {
  let choice = first;
  for (let i = first + 1; i < end; i++) if (probabilities[i] > probabilities[choice]) choice = i;
  return choice;
}

/** Rounding may leave the sum short of 1, and the last possible choice then takes the rest. */
function draw(probabilities: Float32Array, first: number, end: number, uniform: number): number {
  let choice = first;
  for (let i = first, left = uniform; i < end && left >= 0; left -= probabilities[i++]) {
    if (probabilities[i] > 0) choice = i;
  }
  return choice;
}
