/** Square planes of bytes over one seat's frame of one map, and the shapes that are drawn on them. */

import { CELL, HALF_CELL, within } from "../../../src/core/fixed.js";
import { cellAt, type Game } from "../../../src/game/index.js";
import type { ObservationArray } from "../../core/spaces.js";
import type { Frame } from "./frame.js";

export const FULL = 255;

export class Canvas {
  readonly area: number;
  /** By pixel: the cell at its middle. */
  readonly cells: Int32Array;
  out!: ObservationArray;
  offset = 0;
  /** The position of each column's and each row's middle. */
  private readonly xs: Int32Array;
  private readonly ys: Int32Array;
  private readonly levels: Uint8Array;

  constructor(
    g: Game,
    readonly frame: Frame,
    private readonly side: number,
  ) {
    this.area = side * side;
    this.xs = Int32Array.from({ length: side }, (_, pixel) => frame.x.middle(pixel, side));
    this.ys = Int32Array.from({ length: side }, (_, pixel) => frame.y.middle(pixel, side));
    this.cells = new Int32Array(this.area).map((_, i) => cellAt(g, this.xs[i % side], this.ys[Math.floor(i / side)]));
    this.levels = new Uint8Array(this.area).map((_, pixel) => g.setup.map.level[this.cells[pixel]]);
  }

  /** The index of a plane's first pixel in `out`. */
  start(plane: number): number {
    return this.offset + plane * this.area;
  }

  pixelAt(x: number, y: number): number {
    return this.frame.y.pixel(y, this.side) * this.side + this.frame.x.pixel(x, this.side);
  }

  set(plane: number, pixel: number, value: number): void {
    this.out[this.start(plane) + pixel] = value;
  }

  add(plane: number, pixel: number, amount: number): void {
    const at = this.start(plane) + pixel;
    this.out[at] = Math.min(FULL, this.out[at] + Math.ceil(amount));
  }

  /** Fills a plane from a grid of zeros and ones, with one for each cell. */
  sample(plane: number, grid: Uint8Array): void {
    const { out, cells } = this;
    const start = this.start(plane);
    for (let pixel = 0; pixel < cells.length; pixel++) out[start + pixel] = FULL * grid[cells[pixel]];
  }

  /** Fills each empty pixel that a rectangle of cells touches. */
  cover(plane: number, x: number, y: number, width: number, height: number, value = FULL): void {
    const { frame, side, out } = this;
    const start = this.start(plane);
    const left = frame.x.first(x, width * HALF_CELL - 1, side);
    const right = frame.x.last(x, width * HALF_CELL - 1, side);
    const top = frame.y.last(y, height * HALF_CELL - 1, side);
    for (let row = frame.y.first(y, height * HALF_CELL - 1, side); row <= top; row++) {
      for (let column = left; column <= right; column++) out[start + row * side + column] ||= value;
    }
  }

  /** Fills each empty pixel whose middle is within `radius`, and no higher than `level`. */
  disc(plane: number, x: number, y: number, radius: number, level = FULL, value = FULL): void {
    const { frame, side, xs, ys, levels, out } = this;
    const start = this.start(plane);
    const left = frame.x.first(x, radius + CELL, side);
    const right = frame.x.last(x, radius + CELL, side);
    const top = frame.y.last(y, radius + CELL, side);
    for (let row = frame.y.first(y, radius + CELL, side); row <= top; row++) {
      for (let column = left; column <= right; column++) {
        const pixel = row * side + column;
        if (out[start + pixel] !== 0 || levels[pixel] > level) continue;
        if (within(xs[column] - x, ys[row] - y, radius)) out[start + pixel] = value;
      }
    }
  }
}
