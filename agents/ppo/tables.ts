/** Flat tables of samples: shuffling them, picking rows, and their statistics. */
import type { RandomStream } from "../../src/core/random.js";

export function shuffledRange(count: number, random: RandomStream): number[] {
  const order = Array.from({ length: count }, (_, i) => i);
  for (let i = count - 1; i > 0; i--) {
    const other = random.between(0, i);
    [order[i], order[other]] = [order[other], order[i]];
  }
  return order;
}

/** The numbers below `count`, shuffled and split into even groups of at most `size`. */
export function minibatches(count: number, size: number, random: RandomStream): number[][] {
  const order = shuffledRange(count, random);
  const groups = Math.ceil(count / size);
  const boundary = (group: number) => Math.floor((group * count) / groups);
  return Array.from({ length: groups }, (_, group) => order.slice(boundary(group), boundary(group + 1)));
}

export function pickRows(table: Float32Array | Int32Array | Uint8Array, width: number, rows: readonly number[]) {
  const picked = new Float32Array(rows.length * width);
  for (let i = 0; i < rows.length; i++) picked.set(table.subarray(rows[i] * width, (rows[i] + 1) * width), i * width);
  return picked;
}

function mean(values: Float32Array): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function variance(values: Float32Array): number {
  const centre = mean(values);
  return mean(values.map((value) => (value - centre) ** 2));
}

/** By the mean and the deviation of `reference`. */
export function standardise(values: Float32Array, reference: Float32Array): Float32Array {
  const centre = mean(reference);
  const deviation = Math.sqrt(variance(reference)) + 1e-8;
  return values.map((value) => (value - centre) / deviation);
}
