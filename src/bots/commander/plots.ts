/**
 * Building plots with a lane round each, so that no base can wall its own units in. A plot is 5×3 cells: a 3×3
 * building with a 2×2 one on its right, which is the shape of a Barracks with its add-on.
 */

import { CELL, CELL_SHIFT, cells, NONE } from "../../core/fixed.js";
import type { Game } from "../../game/index.js";
import { Ground } from "../../maps/game-map.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** The parts of a `MapAnalysis` that plots are laid out from. */
export interface MapOutline {
  /** Indices into the map's bases, in the order to take them. The first is the main. */
  readonly expansions: readonly number[];
  /** By base: where its town hall goes, and where an army stands to guard it. */
  readonly halls: readonly Point[];
  readonly fronts: readonly Point[];
  /** By cell: the walking cost from this player's main, and from the enemy's. A cell costs two. */
  readonly depth: Uint16Array;
  readonly enemyDepth: Uint16Array;
}

/** The position of its bottom-left corner. */
export interface Plot extends Point {
  /** `NONE` out in the open. */
  readonly base: number;
}

const WIDTH = 5;
const HEIGHT = 3;
/** How far from its town hall a plot of a base may lie, in cells. */
const REACH = 24;

export function covers(plot: Plot, x: number, y: number): boolean {
  return x >= plot.x && y >= plot.y && x < plot.x + WIDTH * CELL && y < plot.y + HEIGHT * CELL;
}

function markTaken(g: Game, open: Uint8Array, left: number, bottom: number, right: number, top: number): void {
  for (let row = Math.max(0, bottom); row <= Math.min(g.height - 1, top); row++) {
    const last = row * g.width + Math.min(g.width - 1, right);
    for (let cell = row * g.width + Math.max(0, left); cell <= last; cell++) open[cell] = 0;
  }
}

/** The buildable cells of one side that touch no wall and are out of the way of miners and armies. */
function findOpenGround(g: Game, terrain: MapOutline, attackPath: readonly Point[]): Uint8Array {
  const { ground, bases, resources } = g.setup.map;
  const { width } = g;
  const open = new Uint8Array(ground.length);
  const isClearColumn = (cell: number) => ground[cell - width] && ground[cell] && ground[cell + width];
  for (let cell = width; cell < ground.length - width; cell++) {
    if (ground[cell] !== Ground.Buildable || terrain.depth[cell] >= terrain.enemyDepth[cell]) continue;
    if (isClearColumn(cell - 1) && isClearColumn(cell) && isClearColumn(cell + 1)) open[cell] = 1;
  }
  const keepClear = (x: number, y: number, halfWidth: number, halfHeight: number) => {
    const [left, right] = [x - cells(halfWidth), x + cells(halfWidth) - 1];
    const [bottom, top] = [y - cells(halfHeight), y + cells(halfHeight) - 1];
    markTaken(g, open, left >> CELL_SHIFT, bottom >> CELL_SHIFT, right >> CELL_SHIFT, top >> CELL_SHIFT);
  };
  for (let base = 0; base < bases.length; base++) {
    keepClear(terrain.halls[base].x, terrain.halls[base].y, 4.5, 4.5);
    keepClear(terrain.fronts[base].x, terrain.fronts[base].y, 2.5, 2.5);
  }
  resources.forEach(({ kind }, i) => {
    keepClear(g.resourceX(i), g.resourceY(i), kind === "gas" ? 2.5 : 2, kind === "gas" ? 2.5 : 1.5);
  });
  for (const { x, y } of attackPath) keepClear(x, y, 1.5, 1.5);
  return open;
}

/** Packs plots row by row. `direction` is -1 to start from the far corner, which treats both seats alike. */
function pack(g: Game, open: Uint8Array, direction: number): Point[] {
  const { width } = g;
  const corners: Point[] = [];
  let run = 0;
  for (let i = 0; i < open.length - (HEIGHT - 1) * width; i++) {
    const cell = direction > 0 ? i : open.length - 1 - i;
    run = open[cell] && open[cell + direction * width] && open[cell + 2 * direction * width] ? run + 1 : 0;
    if (run < WIDTH) continue;
    const left = (cell % width) - (direction > 0 ? WIDTH - 1 : 0);
    const bottom = Math.floor(cell / width) - (direction > 0 ? 0 : HEIGHT - 1);
    corners.push({ x: left * CELL, y: bottom * CELL });
    markTaken(g, open, left - 1, bottom - 1, left + WIDTH, bottom + HEIGHT);
  }
  return corners;
}

/** One side's plots: base by base with the nearest first, and then those in the open. */
export function findPlots(g: Game, terrain: MapOutline, attackPath: readonly Point[]): Plot[] {
  const { bases, level } = g.setup.map;
  const main = bases[terrain.expansions[0]];
  const direction = 2 * main.y < g.height || (2 * main.y === g.height && 2 * main.x < g.width) ? 1 : -1;
  const cellAt = (x: number, y: number) => Math.floor(y) * g.width + Math.floor(x);
  const ranked = pack(g, findOpenGround(g, terrain, attackPath), direction).map((corner) => {
    const x = corner.x / CELL + WIDTH / 2;
    const y = corner.y / CELL + HEIGHT / 2;
    const squared = (base: number) =>
      (bases[base].x - x) * (bases[base].x - x) + (bases[base].y - y) * (bases[base].y - y);
    const order = terrain.expansions.findIndex(
      (base) => squared(base) <= REACH * REACH && level[cellAt(bases[base].x, bases[base].y)] === level[cellAt(x, y)],
    );
    const base = order < 0 ? NONE : terrain.expansions[order];
    // A far base is a worse place than the open ground near home.
    const rank =
      order === 0 || order === 1
        ? order * REACH * REACH + squared(base)
        : 2 * REACH * REACH + terrain.depth[cellAt(x, y)];
    return { plot: { x: corner.x, y: corner.y, base }, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ plot }) => plot);
}
