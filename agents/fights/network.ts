/** PyMARL's usual agent, in PyTorch's conventions: a dense layer, a ReLU, a GRU cell and a dense layer. */
import { readFileSync, statSync } from "node:fs";
import { unzipSync } from "fflate";
import { InputError } from "../../src/core/errors.js";
import { parseShapedNpy } from "../rollout/npz.js";

export const MAX_POLICY_BYTES = 64 * 2 ** 20;

const ARRAYS = ["fc1_w", "fc1_b", "gru_w_ih", "gru_w_hh", "gru_b_ih", "gru_b_hh", "fc2_w", "fc2_b"] as const;

type ArrayName = (typeof ARRAYS)[number];
type Weights = Record<ArrayName, { readonly values: Float64Array; readonly shape: readonly number[] }>;

/** Rows that are summed side by side. One sum at a time would wait on each addition. */
const BLOCK = 8;

class Dense {
  /** Padded with zeros to whole blocks. */
  readonly output: Float64Array;
  private readonly bias: Float64Array;
  /** By block of rows, then by column, then by row in the block. */
  private readonly weights: Float64Array;
  private readonly nonzero: Int32Array;

  constructor(weights: Float64Array, bias: Float64Array) {
    const columns = weights.length / bias.length;
    this.output = new Float64Array(BLOCK * Math.ceil(bias.length / BLOCK));
    this.bias = new Float64Array(this.output.length);
    this.bias.set(bias);
    this.nonzero = new Int32Array(columns);
    this.weights = new Float64Array(this.output.length * columns);
    weights.forEach((weight, i) => {
      const row = Math.floor(i / columns);
      this.weights[(row - (row % BLOCK)) * columns + (i % columns) * BLOCK + (row % BLOCK)] = weight;
    });
  }

  apply(input: Float64Array): Float64Array {
    const { weights, bias, output, nonzero } = this;
    // Most of an observation is zeros, and so is much of what a ReLU gives.
    let count = 0;
    for (let column = 0; column < nonzero.length; column++) if (input[column] !== 0) nonzero[count++] = column;
    for (let row = 0; row < output.length; row += BLOCK) {
      const block = row * nonzero.length;
      // biome-ignore format: the sums read better on one line
      let a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0;
      for (let i = 0; i < count; i++) {
        const x = input[nonzero[i]];
        const at = (block + nonzero[i] * BLOCK) | 0;
        a += x * weights[at];
        b += x * weights[(at + 1) | 0];
        c += x * weights[(at + 2) | 0];
        d += x * weights[(at + 3) | 0];
        e += x * weights[(at + 4) | 0];
        f += x * weights[(at + 5) | 0];
        g += x * weights[(at + 6) | 0];
        h += x * weights[(at + 7) | 0];
      }
      output[row] = a;
      output[row + 1] = b;
      output[row + 2] = c;
      output[row + 3] = d;
      output[row + 4] = e;
      output[row + 5] = f;
      output[row + 6] = g;
      output[row + 7] = h;
    }
    for (let row = 0; row < output.length; row++) output[row] += bias[row];
    return output;
  }
}

function sigmoid(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

export class AgentNetwork {
  readonly inputs: number;
  readonly hidden: number;
  readonly actions: number;
  private readonly first: Dense;
  private readonly inputGates: Dense;
  private readonly memoryGates: Dense;
  private readonly last: Dense;

  constructor(weights: Weights) {
    [this.hidden, this.inputs = 1] = weights.fc1_w.shape;
    [this.actions] = weights.fc2_w.shape;
    const { inputs, hidden, actions } = this;
    const layer = (matrix: ArrayName, bias: ArrayName, rows: number, columns: number) => {
      checkShape(weights, matrix, [rows, columns]);
      checkShape(weights, bias, [rows]);
      return new Dense(weights[matrix].values, weights[bias].values);
    };
    this.first = layer("fc1_w", "fc1_b", hidden, inputs);
    this.inputGates = layer("gru_w_ih", "gru_b_ih", 3 * hidden, hidden);
    this.memoryGates = layer("gru_w_hh", "gru_b_hh", 3 * hidden, hidden);
    this.last = layer("fc2_w", "fc2_b", actions, hidden);
  }

  /** Advances one agent's `memory`, and returns each action's value. The next call overwrites them. */
  values(input: Float64Array, memory: Float64Array): Float64Array {
    const { hidden } = this;
    const features = this.first.apply(input);
    for (let i = 0; i < hidden; i++) if (features[i] < 0) features[i] = 0;
    const fromInput = this.inputGates.apply(features);
    const fromMemory = this.memoryGates.apply(memory);
    for (let i = 0; i < hidden; i++) {
      const reset = sigmoid(fromInput[i] + fromMemory[i]);
      const update = sigmoid(fromInput[hidden + i] + fromMemory[hidden + i]);
      const tanh = 2 * sigmoid(2 * (fromInput[2 * hidden + i] + reset * fromMemory[2 * hidden + i])) - 1;
      memory[i] = (1 - update) * tanh + update * memory[i];
    }
    return this.last.apply(memory);
  }
}

function checkShape(weights: Weights, name: ArrayName, expected: readonly number[]): void {
  const [found, needed] = [weights[name].shape, expected].map((shape) => shape.join(", "));
  if (found !== needed) throw new InputError(`${name} has the shape (${found}), but the other arrays need (${needed})`);
}

function readArrays(path: string): Record<string, Uint8Array> {
  const tooLarge = new InputError(`larger than the limit of ${MAX_POLICY_BYTES / 2 ** 20} MiB`);
  const stats = statSync(path);
  if (!stats.isFile()) throw new InputError("not a regular file");
  if (stats.size > MAX_POLICY_BYTES) throw tooLarge;
  const bytes = readFileSync(path);
  let unpacked = 0;
  try {
    return unzipSync(bytes, {
      filter({ originalSize }) {
        unpacked += originalSize;
        if (unpacked > MAX_POLICY_BYTES) throw tooLarge;
        return true;
      },
    });
  } catch (error) {
    throw error === tooLarge ? error : new InputError(`not an .npz file: ${(error as Error).message}`);
  }
}

function floatsOf(file: Uint8Array | undefined, name: string): Weights[ArrayName] {
  if (!file) throw new InputError(`no array ${name}; a policy is an .npz file of ${ARRAYS.join(", ")}`);
  const notFloats = new InputError(`${name} is not a whole array of float32 or float64 in C order`);
  let array: ReturnType<typeof parseShapedNpy>;
  try {
    array = parseShapedNpy(file, name);
  } catch {
    throw notFloats;
  }
  if (!(array.values instanceof Float32Array || array.values instanceof Float64Array)) throw notFloats;
  const values = Float64Array.from(array.values);
  if (!values.every(Number.isFinite)) throw new InputError(`${name} holds a value that is not finite`);
  return { values, shape: array.shape };
}

/** Only arrays of numbers are read. Nothing is unpickled. */
export function loadNetwork(path: string): AgentNetwork {
  const files = readArrays(path);
  const arrays = ARRAYS.map((name) => [name, floatsOf(files[`${name}.npy`], name)]);
  return new AgentNetwork(Object.fromEntries(arrays) as Weights);
}
