/** What can be asked about cells, distances and ways. */
import { CELL, CELL_SHIFT, HALF_CELL, length, within } from "../core/fixed.js";
import { Cell, MAX_SLOTS, SECTOR_ROW, SECTOR_SHIFT } from "../engine/state/enums.js";
import type { Game } from "./game.js";

export function cellAt(g: Game, x: number, y: number): number {
  return (y >> CELL_SHIFT) * g.width + (x >> CELL_SHIFT);
}

/** `Cell` bits. They are true whatever the fog, so a player's code may use only those that it can know. */
export function cellBits(g: Game, cell: number): number {
  return g.i16[g.cellsAt + cell];
}

/** It is true whatever the fog. */
export function hasCreep(g: Game, x: number, y: number): boolean {
  return (cellBits(g, cellAt(g, x, y)) & Cell.Creep) !== 0;
}

export function levelAt(g: Game, x: number, y: number): number {
  return g.setup.map.level[cellAt(g, x, y)];
}

/** The outermost cells are not in play. */
export function onMap(g: Game, x: number, y: number): boolean {
  return x >= CELL && y >= CELL && x < (g.width - 1) * CELL && y < (g.height - 1) * CELL;
}

/** The nearest centre at which a footprint lines up with the cells. */
export function snap(centre: number, side: number): number {
  return ((centre + HALF_CELL - side * HALF_CELL) & -CELL) + side * HALF_CELL;
}

/** All the `Cell` bits found in a square footprint. */
export function footprintBits(g: Game, x: number, y: number, side: number): number {
  return g.engine.footprintBits(x, y, side, 0);
}

/** The sector of a point, among those of `player`. */
export function sectorAt(g: Game, player: number, x: number, y: number): number {
  return (player * g.sectorRows + (y >> SECTOR_SHIFT)) * SECTOR_ROW + (x >> SECTOR_SHIFT);
}

/** The distance between two entities' edges. */
export function gap(g: Game, a: number, b: number): number {
  return length(g.x(b) - g.x(a), g.y(b) - g.y(a)) - g.radius(a) - g.radius(b);
}

export function inReach(g: Game, a: number, b: number, reach: number): boolean {
  return within(g.x(b) - g.x(a), g.y(b) - g.y(a), reach + g.radius(a) + g.radius(b));
}

/** A buffer for `findNear` or `findBodies`. Each caller keeps its own, so that searches can nest. */
export function slotBuffer(): Int16Array {
  return new Int16Array(MAX_SLOTS);
}

function copyFound(g: Game, count: number, found: Int16Array): number {
  const first = g.heap.foundSlotsAddress >> 1;
  for (let i = 0; i < count; i++) found[i] = g.i16[first + i];
  return count;
}

/** Finds the entities of `player` whose edge is within `reach` of a point, and returns how many. */
export function findNear(g: Game, player: number, x: number, y: number, reach: number, found: Int16Array): number {
  return copyFound(g, g.engine.findSlotsNear(player, x, y, reach), found);
}

/** Finds the colliding units of both players, other than `except`, whose edge is within `reach` of a point. */
export function findBodies(g: Game, x: number, y: number, reach: number, except: number, found: Int16Array): number {
  return copyFound(g, g.engine.findBodySlots(x, y, reach, except), found);
}

/** The cell after `cell` on the shortest way round the `Cell` bits of `mask`. `NONE` at its end, or if there is no way. */
export function nextCellTowards(g: Game, cell: number, goal: number, mask: number): number {
  return g.engine.nextCellTowards(cell, goal, mask);
}

/** Each cell's walking cost to `goal`, two to a cell, or `UNREACHED`. */
export function walkingCosts(g: Game, goal: number, mask: number): Uint16Array {
  return new Uint16Array(g.u8.buffer, g.engine.walkingCosts(goal, mask), g.width * g.height).slice();
}
