/** Reading and stamping the grid of cells. */
import { CELL, CELL_SHIFT, HALF_CELL } from "../core/fixed.js";
import { type GameMap, Ground } from "../maps/game-map.js";
import { Cell } from "./cell.js";
import type { Game } from "./game.js";

export function cellAt(g: Game, x: number, y: number): number {
  return (y >> CELL_SHIFT) * g.width + (x >> CELL_SHIFT);
}

export function levelAt(g: Game, x: number, y: number): number {
  return g.setup.map.level[cellAt(g, x, y)];
}

/** The outermost cells are left out, so that every cell in use has neighbours. */
export function onMap(g: Game, x: number, y: number): boolean {
  return x >= CELL && y >= CELL && x < (g.width - 1) * CELL && y < (g.height - 1) * CELL;
}

/** Whether no cell that the line enters has a bit of `mask`. */
export function lineIsClear(g: Game, fromX: number, fromY: number, toX: number, toY: number, mask: number): boolean {
  const dx = Math.abs(toX - fromX);
  const dy = Math.abs(toY - fromY);
  const stepX = toX > fromX ? 1 : -1;
  const stepY = toY > fromY ? g.width : -g.width;
  let columns = Math.abs((toX >> CELL_SHIFT) - (fromX >> CELL_SHIFT));
  let rows = Math.abs((toY >> CELL_SHIFT) - (fromY >> CELL_SHIFT));
  const edgeX = stepX > 0 ? CELL - (fromX & (CELL - 1)) : fromX & (CELL - 1);
  const edgeY = stepY > 0 ? CELL - (fromY & (CELL - 1)) : fromY & (CELL - 1);
  // Negative when the line meets the next column before the next row.
  let lead = (edgeX * dy - edgeY * dx) / CELL;
  let cell = cellAt(g, fromX, fromY);
  while (columns + rows > 0) {
    if (rows === 0 || (columns > 0 && lead < 0)) {
      cell += stepX;
      lead += dy;
      columns--;
    } else {
      cell += stepY;
      lead -= dx;
      rows--;
    }
    if (g.cells[cell] & mask) return false;
  }
  return true;
}

/** The first cell, along one axis, of a footprint that is `side` cells long. */
function firstCell(centre: number, side: number): number {
  return (centre - side * HALF_CELL) >> CELL_SHIFT;
}

/** The nearest centre at which a footprint lines up with the cells. */
export function snap(centre: number, side: number): number {
  return firstCell(centre + HALF_CELL, side) * CELL + side * HALF_CELL;
}

/** All the bits found in a square footprint. */
export function footprintBits(g: Game, x: number, y: number, side: number): number {
  const left = firstCell(x, side);
  const bottom = firstCell(y, side);
  if (left < 0 || bottom < 0 || left + side > g.width || bottom + side > g.height) return Cell.Wall;
  let bits = 0;
  for (let row = bottom; row < bottom + side; row++) {
    for (let column = left; column < left + side; column++) bits |= g.cells[row * g.width + column];
  }
  return bits;
}

export function stamp(g: Game, x: number, y: number, width: number, height: number, bits: number, on: boolean): void {
  const left = firstCell(x, width);
  const bottom = firstCell(y, height);
  for (let row = bottom; row < bottom + height; row++) {
    for (let cell = row * g.width + left; cell < row * g.width + left + width; cell++) {
      g.cells[cell] = on ? g.cells[cell] | bits : g.cells[cell] & ~bits;
    }
  }
  if (bits & Cell.Obstacle) g.flowFields.invalidate(left, bottom, width, height);
}

export function stampResource(g: Game, resource: number, on: boolean): void {
  const isGas = g.setup.map.resources[resource].kind === "gas";
  stamp(g, g.resourceX[resource], g.resourceY[resource], isGas ? 3 : 2, isGas ? 3 : 1, Cell.Resource, on);
}

/** The widest drop that a tall unit steps across, in cells. */
const CLIFF_WIDTH = 3;

/** Marks each short run of walls that joins two levels, along one row or column. */
function markCliffs(cells: Uint8Array, map: GameMap, first: number, stride: number, count: number): void {
  let lastOpen = -1;
  for (let cell = first; cell < first + count * stride; cell += stride) {
    if (map.ground[cell] === Ground.Blocked) continue;
    if (lastOpen >= 0 && cell - lastOpen <= (CLIFF_WIDTH + 1) * stride && map.level[cell] !== map.level[lastOpen]) {
      for (let wall = lastOpen + stride; wall < cell; wall += stride) cells[wall] = Cell.Cliff;
    }
    lastOpen = cell;
  }
}

export function layTerrain(g: Game): void {
  const { map } = g.setup;
  for (let cell = 0; cell < g.cells.length; cell++) {
    const ground = map.ground[cell];
    g.cells[cell] = ground === Ground.Blocked ? Cell.Wall : ground === Ground.Walkable ? Cell.Unbuildable : 0;
  }
  for (let row = 0; row < g.height; row++) markCliffs(g.cells, map, row * g.width, 1, g.width);
  for (let column = 0; column < g.width; column++) markCliffs(g.cells, map, column, g.width, g.height);
}
