/** The top of a main's ramp, and the ways through it. Everything here is in whole cells, and from the map alone. */

import { CELL_SHIFT, NONE } from "../../core/fixed.js";
import { UNREACHED } from "../../game/index.js";
import { type GameMap, Ground } from "../../maps/game-map.js";
import type { MapOutline } from "./plots.js";

/** A building's cells, by their bottom-left corner. */
export interface Square {
  readonly left: number;
  readonly bottom: number;
  readonly side: number;
}

/** A way out that stays level for longer than this has no ramp of the main's. */
const LONGEST_WAY = 70;
/** What lies this near the ramp's top, along both axes, is its surroundings. */
const REACH = 8;

export class Ramp {
  /** By cell: 1 on the main's high ground, without the ramp. */
  readonly plateau: Uint8Array;
  /** The cells of the plateau that touch the ramp, and their middle. */
  readonly mouth: number[] = [];
  readonly x: number;
  readonly y: number;
  private readonly steps: readonly number[];
  /** By cell: the last search that reached or avoided it, and the cell from which it was reached. */
  private readonly visited: Int32Array;
  private readonly before: Int32Array;
  private search = 0;

  /** `top` is the ramp's first cell on the way out. */
  constructor(
    readonly map: GameMap,
    { depth }: MapOutline,
    hall: number,
    private readonly top: number,
  ) {
    const { width, ground, level } = map;
    this.steps = [1, -1, width, -width];
    this.visited = new Int32Array(ground.length);
    this.before = new Int32Array(ground.length);
    const slope = new Set(this.flood([top], (cell) => ground[cell] === Ground.Walkable && this.isNear(cell)));
    // In a map file, a cell beside the ramp's top may take a building and yet count as low ground.
    const isLevel = (cell: number) => level[cell] === level[hall] || ground[cell] === Ground.Buildable;
    const isInMain = (cell: number) => depth[cell] !== UNREACHED && isLevel(cell) && !slope.has(cell);
    this.plateau = new Uint8Array(ground.length);
    for (const cell of this.flood([hall], isInMain)) {
      this.plateau[cell] = 1;
      if (this.isNear(cell) && this.steps.some((step) => slope.has(cell + step))) this.mouth.push(cell);
    }
    this.x = this.mouth.reduce((sum, cell) => sum + (cell % width) + 0.5, 0) / this.mouth.length;
    this.y = this.mouth.reduce((sum, cell) => sum + Math.floor(cell / width) + 0.5, 0) / this.mouth.length;
  }

  /** From the middle of the mouth to that of a square. */
  distanceTo({ left, bottom, side }: Square): number {
    const dx = left + side / 2 - this.x;
    const dy = bottom + side / 2 - this.y;
    return Math.sqrt(dx * dx + dy * dy);
  }

  cellsOf(squares: readonly Square[]): number[] {
    const cells: number[] = [];
    for (const { left, bottom, side } of squares) {
      for (let y = bottom; y < bottom + side; y++)
        for (let x = left; x < left + side; x++) cells.push(y * this.map.width + x);
    }
    return cells;
  }

  /** The cells near the ramp that a unit from below can walk to, past the `blocked` ones. */
  reached(blocked: readonly number[]): number[] {
    return this.flood(this.mouth, (cell) => this.plateau[cell] === 1 && this.isNear(cell), blocked);
  }

  /** A shortest way from the mouth into the main, past the `blocked` cells. */
  wayIn(blocked: readonly number[]): number[] | undefined {
    const isFar = (cell: number) => !this.isNear(cell);
    const last = this.flood(this.mouth, (cell) => this.plateau[cell] === 1, blocked, isFar).at(-1);
    if (last === undefined || !isFar(last)) return undefined;
    const way: number[] = [];
    for (let cell = last; cell !== NONE; cell = this.before[cell]) way.push(cell);
    return way.reverse();
  }

  /** How many ways in it finds that share no cell, up to `most`. */
  lanes(blocked: readonly number[], most: number): number {
    const way = most > 0 && this.wayIn(blocked);
    return way ? 1 + this.lanes([...blocked, ...way], most - 1) : 0;
  }

  private isNear(cell: number): boolean {
    const { width } = this.map;
    const dy = Math.floor(cell / width) - Math.floor(this.top / width);
    return Math.abs((cell % width) - (this.top % width)) <= REACH && Math.abs(dy) <= REACH;
  }

  /** The cells that it reaches, nearest first. Like a unit, it passes between no two corners that touch. */
  private flood(
    starts: readonly number[],
    isOpen: (cell: number) => boolean,
    blocked: readonly number[] = [],
    isGoal?: (cell: number) => boolean,
  ): number[] {
    const { visited, before } = this;
    const search = ++this.search;
    for (const cell of blocked) visited[cell] = search;
    const found = starts.filter((cell) => visited[cell] !== search);
    for (const cell of found) {
      visited[cell] = search;
      before[cell] = NONE;
    }
    for (let i = 0; i < found.length; i++) {
      for (const step of this.steps) {
        const next = found[i] + step;
        if (visited[next] === search || !isOpen(next)) continue;
        visited[next] = search;
        before[next] = found[i];
        found.push(next);
        if (isGoal?.(next)) return found;
      }
    }
    return found;
  }
}

/** The ramp by which the way to the enemy leaves the main, if it does so downwards. */
export function findRamp(map: GameMap, terrain: MapOutline): Ramp | undefined {
  const { width, ground, level } = map;
  const { enemyDepth, halls, expansions } = terrain;
  const hall = (halls[expansions[0]].y >> CELL_SHIFT) * width + (halls[expansions[0]].x >> CELL_SHIFT);
  let cell = hall;
  let top = NONE;
  for (let walked = 0; walked < LONGEST_WAY; walked++) {
    const next = [cell + 1, cell - 1, cell + width, cell - width].reduce((a, b) =>
      enemyDepth[b] < enemyDepth[a] ? b : a,
    );
    if (enemyDepth[next] >= enemyDepth[cell]) return undefined;
    cell = next;
    if (ground[cell] === Ground.Buildable) top = NONE;
    else if (top === NONE) top = cell;
    if (top !== NONE && level[cell] < level[hall]) return new Ramp(map, terrain, hall, top);
  }
  return undefined;
}
