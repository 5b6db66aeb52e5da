import type { RandomStream } from "../core/random.js";
import { Ground } from "./game-map.js";

/** The cells from `left` up to `right` and from `bottom` up to `top`, the upper ends excluded. */
export interface Box {
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;
}

/** How many cells to cut off a box's bottom-left, bottom-right, top-left and top-right corners. */
export type Corners = readonly [number, number, number, number];

const SQUARE: Corners = [0, 0, 0, 0];

export function box(left: number, bottom: number, right: number, top: number): Box {
  return { left, bottom, right, top };
}

export function grow({ left, bottom, right, top }: Box, margin: number): Box {
  return box(left - margin, bottom - margin, right + margin, top + margin);
}

export function contains({ left, bottom, right, top }: Box, x: number, y: number): boolean {
  return x >= left && x < right && y >= bottom && y < top;
}

export function overlap(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;
}

/**
 * A square of ground, blocked at first, on which all that is painted is mirrored through the centre.
 * Callers draw in one fixed frame, which the canvas turns into one of the square's eight orientations.
 */
export class Canvas {
  readonly ground: Uint8Array;
  readonly level: Uint8Array;
  private readonly flipX: boolean;
  private readonly flipY: boolean;
  private readonly transpose: boolean;

  constructor(
    readonly side: number,
    random: RandomStream,
  ) {
    this.ground = new Uint8Array(side * side);
    this.level = new Uint8Array(side * side);
    this.flipX = random.next() < 0.5;
    this.flipY = random.next() < 0.5;
    this.transpose = random.next() < 0.5;
  }

  /** Where a point of the drawing frame lies on the map. */
  locate(x: number, y: number): [x: number, y: number] {
    const u = this.flipX ? this.side - x : x;
    const v = this.flipY ? this.side - y : y;
    return this.transpose ? [v, u] : [u, v];
  }

  opposite({ left, bottom, right, top }: Box): Box {
    return box(this.side - right, this.side - top, this.side - left, this.side - bottom);
  }

  /** The corners are those of the box as it lies on the map. */
  paint(area: Box, ground: Ground, level: number, corners: Corners = SQUARE): void {
    const { left, bottom, right, top } = this.locateBox(area);
    const last = this.ground.length - 1;
    for (let y = bottom; y < top; y++) {
      const above = top - 1 - y;
      const below = y - bottom;
      const from = y * this.side + left + Math.max(0, corners[0] - below, corners[2] - above);
      const to = y * this.side + right - Math.max(0, corners[1] - below, corners[3] - above);
      for (let cell = from; cell < to; cell++) {
        this.ground[cell] = this.ground[last - cell] = ground;
        this.level[cell] = this.level[last - cell] = level;
      }
    }
  }

  /** Whether the whole box is buildable low ground. */
  isOpenField(area: Box): boolean {
    const { left, bottom, right, top } = this.locateBox(area);
    if (left < 0 || bottom < 0 || right > this.side || top > this.side) return false;
    for (let y = bottom; y < top; y++) {
      for (let cell = y * this.side + left; cell < y * this.side + right; cell++) {
        if (this.ground[cell] !== Ground.Buildable || this.level[cell] !== 0) return false;
      }
    }
    return true;
  }

  private locateBox(area: Box): Box {
    const [x0, y0] = this.locate(area.left, area.bottom);
    const [x1, y1] = this.locate(area.right, area.top);
    return box(Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1));
  }
}
