/** The running mean and standard deviation of each column of a table, for bringing inputs and returns to one scale. */
export class Moments {
  /** How many rows it has seen, then each column's mean, then each column's mean square. */
  readonly state: Float32Array;
  readonly means: Float32Array;
  private readonly squares: Float32Array;

  /** `minDeviation` keeps a column that hardly varies from being scaled up. Rows past about `memory` fade out. */
  constructor(
    private readonly width: number,
    private readonly minDeviation: number,
    private readonly memory: number,
  ) {
    this.state = new Float32Array(1 + 2 * width);
    this.means = this.state.subarray(1, 1 + width);
    this.squares = this.state.subarray(1 + width).fill(1);
  }

  add(table: Float32Array): void {
    const { width, state, means, squares } = this;
    const sums = new Float64Array(width);
    const squareSums = new Float64Array(width);
    for (let at = 0; at < table.length; at += width) {
      for (let i = 0; i < width; i++) {
        sums[i] += table[at + i];
        squareSums[i] += table[at + i] * table[at + i];
      }
    }
    const rows = table.length / width;
    state[0] = Math.min(this.memory, state[0]) + rows;
    for (let i = 0; i < width; i++) {
      means[i] += (sums[i] - rows * means[i]) / state[0];
      squares[i] += (squareSums[i] - rows * squares[i]) / state[0];
    }
  }

  get isEmpty(): boolean {
    return this.state[0] === 0;
  }

  /** Whether the column has ever held anything but 0. */
  hasSeen(column: number): boolean {
    return this.squares[column] !== 0;
  }

  get deviations(): Float32Array {
    return this.means.map((mean, i) =>
      Math.sqrt(Math.max(0, this.squares[i] - mean * mean) + this.minDeviation * this.minDeviation),
    );
  }
}
