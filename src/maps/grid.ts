import type { Point } from "./bases.js";
import { Ground, type Outline, type Resource } from "./game-map.js";

/** Counted from the bottom-left corner of its rectangle. */
export function outlineCells([width, height, topLeftCut, topRightCut]: Outline): [x: number, y: number][] {
  const all = Array.from({ length: width * height }, (_, i): [number, number] => [i % width, Math.floor(i / width)]);
  return all.filter(([x, y]) => {
    const [right, above] = [width - 1 - x, height - 1 - y];
    return Math.min(x + above, right + y) >= topLeftCut && Math.min(right + above, x + y) >= topRightCut;
  });
}

/** A `Ground` for each cell of a rectangle. */
export class Grid {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly ground: Uint8Array = new Uint8Array(width * height),
  ) {}

  cellAt({ x, y }: Point): number {
    return Math.floor(y) * this.width + Math.floor(x);
  }

  /** The cells of a rectangle round a centre, or nothing if it leaves the grid. */
  cellsUnder({ x, y }: Point, width: number, height: number): number[] | undefined {
    const [left, bottom] = [x - width / 2, y - height / 2];
    if (left < 0 || bottom < 0 || left + width > this.width || bottom + height > this.height) return undefined;
    const first = this.cellAt({ x: left, y: bottom });
    return Array.from({ length: width * height }, (_, i) => first + Math.floor(i / width) * this.width + (i % width));
  }

  cellsUnderResource(resource: Resource): number[] | undefined {
    return resource.kind === "gas" ? this.cellsUnder(resource, 3, 3) : this.cellsUnder(resource, 2, 1);
  }

  cellsUnderHall(hall: Point): number[] | undefined {
    return this.cellsUnder(hall, 5, 5);
  }

  /** The cells of an outline that lines up with them, as far as they are on the grid. */
  cellsInOutline({ x, y }: Point, outline: Outline): number[] {
    const [left, bottom] = [x - outline[0] / 2, y - outline[1] / 2];
    return outlineCells(outline)
      .map(([column, row]) => ({ x: left + column, y: bottom + row }))
      .filter((cell) => cell.x >= 0 && cell.y >= 0 && cell.x < this.width && cell.y < this.height)
      .map((cell) => this.cellAt(cell));
  }

  /** A copy with some cells blocked. */
  without(cells: Iterable<number>): Grid {
    const ground = this.ground.slice();
    for (const cell of cells) ground[cell] = Ground.Blocked;
    return new Grid(this.width, this.height, ground);
  }

  /** Marks the cells that can be walked to from any of the points, with no diagonal steps. The outermost cells must be blocked. */
  reachableFrom(...starts: readonly Point[]): Uint8Array {
    const reached = new Uint8Array(this.ground.length);
    const queue = starts.map((start) => this.cellAt(start));
    const steps = [1, -1, this.width, -this.width];
    for (const cell of queue) reached[cell] = 1;
    for (const cell of queue) {
      for (const step of steps) {
        if (reached[cell + step] || this.ground[cell + step] === Ground.Blocked) continue;
        reached[cell + step] = 1;
        queue.push(cell + step);
      }
    }
    return reached;
  }
}
