/**
 * Shortest ways to a goal cell, shared by every unit that heads there. This is only a cache: what a field says of
 * a cell depends on the grid alone, never on what was asked before.
 */
import { MAX_MAP_SIDE } from "../maps/game-map.js";
import { Cell } from "./cell.js";

const FIELD_COUNT = 12;
/** A goal inside an obstacle stands for the nearest ring of open cells, at most this far out. */
const MAX_RING = 12;
const STRAIGHT_COST = 2;
const DIAGONAL_COST = 3;
/** The cost of a cell from which there is no way. */
export const UNREACHED = 0xffff;
const SEARCH_MARGIN = 4;
const NO_GOAL = -1;
/** Enough for ordinary maps. A maze makes it grow. */
const FRONTIER_ROOM = 768;
const MAX_CELLS = MAX_MAP_SIDE * MAX_MAP_SIDE;

// A field holds one of these for each cell, or a diagonal made of two.
export const UNKNOWN = 0;
const EAST = 1;
const WEST = 2;
const NORTH = 4;
const SOUTH = 8;
export const ARRIVED = 15;
const ACROSS = EAST | WEST;
const ALONG = NORTH | SOUTH;
const CORNERS = [EAST | NORTH, WEST | SOUTH, WEST | NORTH, EAST | SOUTH];

// Scratch for one search. Costs differ by at most three, so four rotating queues keep the cells in order.
const costs = new Uint16Array(MAX_CELLS);
const cameFrom = new Uint8Array(MAX_CELLS);
const queues = new Uint16Array(4 * MAX_CELLS);
const queueEnds = new Int32Array(4);

function reach(cell: number, cost: number, direction: number): void {
  if (cost >= costs[cell]) return;
  costs[cell] = cost;
  cameFrom[cell] = direction;
  queues[(cost & 3) * MAX_CELLS + queueEnds[cost & 3]++] = cell;
}

class Field {
  goal = NO_GOAL;
  mask = 0;
  usedAt = 0;
  readonly directions: Uint8Array;
  /** Where its search stopped: the next cost, and the cells still queued. None is left once it has covered all. */
  nextCost = 0;
  frontierSize = 0;
  frontier = new Int32Array(FRONTIER_ROOM);

  constructor(size: number) {
    this.directions = new Uint8Array(size);
  }

  /** Packs each queued cell with its direction, and with how far its cost is past the next. */
  suspend(nextCost: number): void {
    const queued = queueEnds[0] + queueEnds[1] + queueEnds[2] + queueEnds[3];
    if (queued > this.frontier.length) this.frontier = new Int32Array(2 * queued);
    this.nextCost = nextCost;
    this.frontierSize = 0;
    for (let cost = nextCost; cost < nextCost + 4; cost++) {
      for (let i = (cost & 3) * MAX_CELLS; i < (cost & 3) * MAX_CELLS + queueEnds[cost & 3]; i++) {
        const cell = queues[i];
        if (costs[cell] === cost)
          this.frontier[this.frontierSize++] = cell | (cameFrom[cell] << 16) | ((cost - nextCost) << 20);
      }
    }
  }

  resume(): void {
    for (let i = 0; i < this.frontierSize; i++) {
      const packed = this.frontier[i];
      reach(packed & 0xffff, this.nextCost + (packed >> 20), (packed >> 16) & 15);
    }
  }
}

export class FlowFields {
  /** How far each direction moves in the grid. */
  readonly offsets: Int32Array;
  private readonly fields: Field[];
  private uses = 0;

  constructor(
    private readonly cells: Uint8Array,
    private readonly width: number,
    private readonly height: number,
  ) {
    const axis = (bits: number, plus: number, minus: number) => (bits & plus ? 1 : 0) - (bits & minus ? 1 : 0);
    this.offsets = Int32Array.from(
      { length: 16 },
      (_, bits) => axis(bits, EAST, WEST) + width * axis(bits, NORTH, SOUTH),
    );
    this.fields = Array.from({ length: FIELD_COUNT }, () => new Field(cells.length));
  }

  /** Directions towards `goal`, known all the way from `start` unless no way exists. Valid until the next call. */
  directions(start: number, goal: number, mask: number): Uint8Array {
    const field = this.fieldFor(goal, mask);
    if (field.goal !== goal || field.mask !== mask) this.begin(field, goal, mask);
    else if (field.directions[start] !== UNKNOWN || field.frontierSize === 0) return field.directions;
    else this.resume(field);
    this.search(field, start);
    return field.directions;
  }

  /** The walking cost from every cell to `goal`, two to a cell. Valid until the next search in any game. */
  costsTo(goal: number, mask: number): Uint16Array {
    const field = this.fieldFor(goal, mask);
    this.begin(field, goal, mask);
    this.search(field, NO_GOAL);
    return costs;
  }

  clear(): void {
    for (const field of this.fields) field.goal = NO_GOAL;
  }

  /** Drops the fields that a change to these cells could alter. */
  invalidate(left: number, bottom: number, width: number, height: number): void {
    for (const field of this.fields) {
      if (field.goal === NO_GOAL) continue;
      const nearGoal =
        Math.abs((field.goal % this.width) - left) <= MAX_RING + width &&
        Math.abs(((field.goal / this.width) | 0) - bottom) <= MAX_RING + height;
      let touched = nearGoal;
      for (let row = bottom - 1; row <= bottom + height && !touched; row++) {
        for (let column = left - 1; column <= left + width; column++) {
          touched ||= field.directions[row * this.width + column] !== UNKNOWN;
        }
      }
      if (touched) {
        field.goal = NO_GOAL;
        field.usedAt = 0;
      }
    }
  }

  private fieldFor(goal: number, mask: number): Field {
    let chosen = this.fields[0];
    for (let i = 0; i < FIELD_COUNT; i++) {
      const field = this.fields[i];
      const matches = field.goal === goal && field.mask === mask;
      if (matches || field.usedAt < chosen.usedAt) chosen = field;
      if (matches) break;
    }
    chosen.usedAt = ++this.uses;
    return chosen;
  }

  private clearScratch(): void {
    costs.fill(UNREACHED, 0, this.cells.length);
    queueEnds.fill(0);
  }

  private begin(field: Field, goal: number, mask: number): void {
    field.goal = goal;
    field.mask = mask;
    field.nextCost = 0;
    field.directions.fill(UNKNOWN);
    this.clearScratch();
    this.seed(goal, mask);
  }

  private resume(field: Field): void {
    this.clearScratch();
    field.resume();
  }

  private seed(goal: number, mask: number): void {
    const { cells, width, height } = this;
    const goalX = goal % width;
    const goalY = (goal / width) | 0;
    for (let ring = 0; ring <= MAX_RING && queueEnds[0] === 0; ring++) {
      for (let y = Math.max(1, goalY - ring); y <= Math.min(height - 2, goalY + ring); y++) {
        for (let x = Math.max(1, goalX - ring); x <= Math.min(width - 2, goalX + ring); x++) {
          if (cells[y * width + x] & mask) continue;
          // A goal inside a building or a patch is never reached from across a cliff.
          let crossed = 0;
          for (let i = 1; i < ring; i++) {
            crossed |=
              cells[goal + Math.trunc(((y - goalY) * i) / ring) * width + Math.trunc(((x - goalX) * i) / ring)];
          }
          if ((crossed & mask & Cell.Terrain) === 0 || cells[goal] & Cell.Terrain) reach(y * width + x, 0, ARRIVED);
        }
      }
    }
  }

  /**
   * Dijkstra's search from the goal. It stops just past `start`, and goes on when a unit asks from farther out.
   * A shortest way can always take its diagonals first and turn only at corners, so a cell opens few neighbours.
   */
  private search(field: Field, start: number): void {
    const { cells, width } = this;
    const { directions, mask } = field;
    let lastCost = UNREACHED - DIAGONAL_COST - 1;
    let emptyQueues = 0;
    let cost = field.nextCost;
    for (; cost <= lastCost && emptyQueues < 4; cost++) {
      const first = (cost & 3) * MAX_CELLS;
      const end = first + queueEnds[cost & 3];
      queueEnds[cost & 3] = 0;
      emptyQueues = end === first ? emptyQueues + 1 : 0;
      for (let i = first; i < end; i++) {
        const cell = queues[i];
        if (directions[cell] !== UNKNOWN) continue;
        const back = cameFrom[cell];
        directions[cell] = back;
        if (cell === start) lastCost = Math.min(lastCost, cost + SEARCH_MARGIN);
        if (back === ARRIVED) {
          for (let corner = 0; corner < 4; corner++) this.fanOut(cell, cost, CORNERS[corner], mask);
        } else if (back & ACROSS && back & ALONG) {
          this.fanOut(cell, cost, back, mask);
        } else {
          const behind = this.offsets[back];
          const side = back & ACROSS ? width : 1;
          if ((cells[cell - behind] & mask) === 0) reach(cell - behind, cost + STRAIGHT_COST, back);
          if (cells[cell + behind - side] & mask) this.fanOut(cell, cost, back | (back & ACROSS ? NORTH : EAST), mask);
          if (cells[cell + behind + side] & mask) this.fanOut(cell, cost, back | (back & ACROSS ? SOUTH : WEST), mask);
        }
      }
    }
    field.suspend(cost);
  }

  /** Opens the three neighbours that lie away from the diagonal `back`. No way cuts a corner. */
  private fanOut(cell: number, cost: number, back: number, mask: number): void {
    const { cells, offsets } = this;
    const beside = cell - offsets[back & ACROSS];
    const beyond = cell - offsets[back & ALONG];
    const besideIsOpen = (cells[beside] & mask) === 0;
    if (besideIsOpen) reach(beside, cost + STRAIGHT_COST, back & ACROSS);
    if (cells[beyond] & mask) return;
    reach(beyond, cost + STRAIGHT_COST, back & ALONG);
    const diagonal = cell - offsets[back];
    if (besideIsOpen && (cells[diagonal] & mask) === 0) reach(diagonal, cost + DIAGONAL_COST, back);
  }
}
