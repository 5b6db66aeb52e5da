import * as tf from "@tensorflow/tfjs-core";

const MAX_GRADIENT_NORM = 1;
const FIRST_DECAY = 0.9;
const SECOND_DECAY = 0.999;
const EPSILON = 1e-5;

export class DivergenceError extends Error {}

/** Each array holds all the variables, end to end. */
export interface OptimiserState {
  readonly weights: Float32Array;
  readonly firstMoments: Float32Array;
  readonly secondMoments: Float32Array;
  readonly steps: number;
}

/**
 * Adam (Kingma and Ba, 2014) with clipped gradients. `tf.train.adam` takes a dozen operations for each variable, whose
 * overhead outweighs a small network's whole backward pass, so this takes one pass over flat arrays.
 */
export class Optimiser {
  private readonly weights: Float32Array;
  private readonly firstMoments: Float32Array;
  private readonly secondMoments: Float32Array;
  private steps = 0;

  constructor(private readonly variables: tf.Variable[]) {
    this.weights = join(variables);
    this.firstMoments = new Float32Array(this.weights.length);
    this.secondMoments = new Float32Array(this.weights.length);
  }

  /** Takes one step down the gradient of `loss`, and returns that loss. */
  minimise(learningRate: number, loss: () => tf.Scalar): number {
    return tf.tidy(() => {
      const { value, grads } = tf.variableGrads(loss, this.variables);
      this.descend(join(this.variables.map(({ name }) => grads[name])), learningRate);
      return value.dataSync()[0];
    });
  }

  save(): OptimiserState {
    const { weights, firstMoments, secondMoments, steps } = this;
    return structuredClone({ weights, firstMoments, secondMoments, steps });
  }

  load(state: OptimiserState): void {
    for (const name of ["weights", "firstMoments", "secondMoments"] as const) this[name].set(state[name]);
    this.steps = state.steps;
    tf.tidy(() => this.assignWeights());
  }

  private descend(gradient: Float32Array, learningRate: number): void {
    const { weights, firstMoments, secondMoments } = this;
    let squares = 0;
    for (let i = 0; i < gradient.length; i++) squares += gradient[i] * gradient[i];
    if (!Number.isFinite(squares)) throw new DivergenceError("Training has diverged: a gradient is not finite");
    const scale = Math.min(1, MAX_GRADIENT_NORM / Math.sqrt(squares));
    this.steps++;
    const rate = learningRate / (1 - FIRST_DECAY ** this.steps);
    const secondScale = 1 / (1 - SECOND_DECAY ** this.steps);
    for (let i = 0; i < gradient.length; i++) {
      const slope = scale * gradient[i];
      firstMoments[i] = FIRST_DECAY * firstMoments[i] + (1 - FIRST_DECAY) * slope;
      secondMoments[i] = SECOND_DECAY * secondMoments[i] + (1 - SECOND_DECAY) * slope * slope;
      weights[i] -= (rate * firstMoments[i]) / (Math.sqrt(secondScale * secondMoments[i]) + EPSILON);
    }
    this.assignWeights();
  }

  private assignWeights(): void {
    let at = 0;
    for (const variable of this.variables) {
      variable.assign(tf.tensor(this.weights.slice(at, at + variable.size), variable.shape));
      at += variable.size;
    }
  }
}

function join(tensors: readonly tf.Tensor[]): Float32Array {
  const joined = new Float32Array(tensors.reduce((sum, { size }) => sum + size, 0));
  let at = 0;
  for (const tensor of tensors) {
    joined.set(tensor.dataSync(), at);
    at += tensor.size;
  }
  return joined;
}
