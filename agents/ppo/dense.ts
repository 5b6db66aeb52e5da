import * as tf from "@tensorflow/tfjs-core";
import { pickRows } from "./tables.js";

/**
 * A dense layer, with a ReLU if it is hidden. A first layer is given `inputs`: the rows of its weights that `x` has a
 * column for.
 * The built-in gradient of a matrix product sets `transposeA` or `transposeB`, which takes the wasm backend off its
 * SIMD kernel and makes an update four times as slow. This one transposes first.
 */
export function dense(
  x: tf.Tensor2D,
  weights: tf.Tensor,
  bias: tf.Tensor,
  isHidden: boolean,
  inputs?: readonly number[],
): tf.Tensor2D {
  const layer = tf.customGrad((...args) => {
    const [a, b, c, save] = args as [tf.Tensor, tf.Tensor2D, tf.Tensor, tf.GradSaveFunc];
    const used = inputs ? tf.tensor2d(pickRows(b.dataSync(), c.size, inputs), [inputs.length, c.size]) : b;
    const value = tf.fused.matMul({ a, b: used, bias: c, activation: isHidden ? "relu" : "linear" });
    save([a, b, value]);
    return {
      value,
      gradFunc(dy: tf.Tensor, [a, b, y]: tf.Tensor[]) {
        const slope = isHidden ? tf.mul(dy, tf.step(y)) : dy;
        const biasSlope = tf.reshape(tf.matMul(tf.ones([1, slope.shape[0]]), slope), [-1]);
        // Nothing uses the gradient of the network's inputs, so any tensor of their shape will do.
        if (inputs) return [a, transposeToRows(tf.matMul(transpose(slope), a), inputs, b.shape[0]), biasSlope];
        return [tf.matMul(slope, transpose(b)), tf.matMul(transpose(a), slope), biasSlope];
      },
    };
  });
  return layer(x, weights, bias) as tf.Tensor2D;
}

/** The wasm backend's own takes longer than the product that follows. */
function transpose(matrix: tf.Tensor): tf.Tensor2D {
  const columns = matrix.shape[1] as number;
  return transposeToRows(matrix, [...new Array(columns).keys()], columns);
}

/** Column `i` becomes row `places[i]` of a matrix whose other rows are zero. */
function transposeToRows(matrix: tf.Tensor, places: readonly number[], height: number): tf.Tensor2D {
  const [rows, columns] = matrix.shape;
  const values = matrix.dataSync();
  const flipped = new Float32Array(height * rows);
  for (let column = 0; column < columns; column++) {
    for (let row = 0, at = places[column] * rows; row < rows; row++) flipped[at++] = values[row * columns + column];
  }
  return tf.tensor2d(flipped, [height, rows]);
}
