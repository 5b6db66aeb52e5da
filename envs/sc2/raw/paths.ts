/** Walking distances on the grid that a player knows. The engine's own search would give the fog away. */

interface Point {
  readonly x: number;
  readonly y: number;
}

const UNREACHED = 0xffff;
/** Their ratio is close to √2. */
const STRAIGHT_COST = 5;
const DIAGONAL_COST = 7;
/** A way that starts under a building, such as a town hall, starts at its edge. */
const LARGEST_ESCAPE = 3;

// biome-ignore format: a table reads better with several entries to a line
const STEPS = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]] as const;

export class PathFinder {
  /** The last search, since bots ask for many ways from one place. */
  private last: { open: Uint8Array; start: number; previous: Int32Array } | undefined;

  constructor(private readonly width: number) {}

  /** In cells, or 0 if there is no way. `open` has a 1 for each walkable cell, and none at the map's edge. */
  distance(open: Uint8Array, from: Point, to: Point): number {
    const start = this.nearestOpen(open, from);
    const end = this.cellAt(to);
    if (start === undefined || !open[end]) return 0;
    if (this.isClear(open, from, to)) return Math.hypot(to.x - from.x, to.y - from.y);
    if (this.last?.open !== open || this.last.start !== start)
      this.last = { open, start, previous: this.search(open, start) };
    const { previous } = this.last;
    if (end !== start && previous[end] === 0) return 0;

    // It cuts each corner that a straight line can.
    let [total, corner, last] = [0, to, to];
    for (let cell = end; cell !== 0; cell = previous[cell]) {
      const next = this.centreOf(cell);
      if (!this.isClear(open, corner, next)) {
        total += Math.hypot(last.x - corner.x, last.y - corner.y);
        corner = last;
      }
      last = next;
    }
    return total + Math.hypot(from.x - corner.x, from.y - corner.y);
  }

  private cellAt({ x, y }: Point): number {
    return Math.floor(y) * this.width + Math.floor(x);
  }

  private centreOf(cell: number): Point {
    return { x: (cell % this.width) + 0.5, y: Math.floor(cell / this.width) + 0.5 };
  }

  private nearestOpen(open: Uint8Array, point: Point): number | undefined {
    for (let reach = 0; reach <= LARGEST_ESCAPE; reach++) {
      const cells = STEPS.map(([dx, dy]) => this.cellAt(point) + reach * (dy * this.width + dx));
      const found = cells.find((cell) => open[cell]);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  private isClear(open: Uint8Array, from: Point, to: Point): boolean {
    const count = Math.ceil(4 * Math.hypot(to.x - from.x, to.y - from.y));
    let [column, row] = [Math.floor(from.x), Math.floor(from.y)];
    for (let i = 1; i <= count; i++) {
      const x = Math.floor(from.x + ((to.x - from.x) * i) / count);
      const y = Math.floor(from.y + ((to.y - from.y) * i) / count);
      if (!open[y * this.width + x] || !(open[row * this.width + x] || open[y * this.width + column])) return false;
      column = x;
      row = y;
    }
    return true;
  }

  /** Dijkstra's search with a bucket for each cost. It gives each cell's predecessor, or 0. */
  private search(open: Uint8Array, start: number): Int32Array {
    const costs = new Uint16Array(open.length).fill(UNREACHED);
    const previous = new Int32Array(open.length);
    const buckets: number[][] = [[start]];
    costs[start] = 0;
    for (let cost = 0; cost < buckets.length; cost++) {
      for (const cell of buckets[cost] ?? []) {
        for (let i = 0; i < STEPS.length && costs[cell] === cost; i++) {
          const across = STEPS[i][0];
          const up = STEPS[i][1] * this.width;
          const next = cell + across + up;
          const total = cost + (across && up ? DIAGONAL_COST : STRAIGHT_COST);
          if (!open[next] || total >= costs[next] || !open[cell + across] || !open[cell + up]) continue;
          costs[next] = total;
          previous[next] = cell;
          buckets[total] ??= [];
          buckets[total].push(next);
        }
      }
    }
    return previous;
  }
}
