/** What is left of a unit's velocity after the walls that it runs into. */
import { CELL, HALF_CELL } from "../../core/fixed.js";
import { cells, typeOf } from "../state/game.js";
import { cellAt } from "../state/grid.js";
import { clamp } from "../state/math.js";
import { Move, OVERLAP } from "./bodies.js";

/** Routes are planned for a unit's centre, so every unit must fit through a gap of one cell. */
const WIDEST_MARGIN = HALF_CELL - OVERLAP;

/** A fast unit's probe can reach past the map's edge. */
export function isWall(x: i32, y: i32, mask: i32): boolean {
  const cell = cellAt(x, y);
  return u32(cell) >= u32(cells.length) || (cells[cell] & mask) !== 0;
}

/** The part of a step along one axis that ends `margin` short of the cell that its probe is in. */
function upToWall(from: i32, step: i32, margin: i32): i32 {
  if (step > 0) return max(0, ((from + step + margin) & -CELL) - margin - from - 1);
  return min(0, ((from + step - margin) & -CELL) + CELL + margin - from);
}

/** `walls` is the `Cell` bits that stop it. */
export function clipToWalls(move: Move, walls: i32): void {
  const e = move.entity;
  const margin = clamp(typeOf(e).innerRadius - OVERLAP, OVERLAP, WIDEST_MARGIN);
  if (move.x !== 0 && isWall(e.x + move.x + (move.x > 0 ? margin : -margin), e.y, walls)) {
    move.x = upToWall(e.x, move.x, margin);
    move.hitWall = true;
  }
  if (move.y !== 0 && isWall(e.x, e.y + move.y + (move.y > 0 ? margin : -margin), walls)) {
    move.y = upToWall(e.y, move.y, margin);
    move.hitWall = true;
  }
  if (!isWall(e.x + move.x, e.y + move.y, walls)) return;
  // It has met a corner, and goes along the side that is nearer to its way.
  move.hitWall = true;
  if (abs(move.x) < abs(move.y)) move.x = 0;
  else move.y = 0;
  if (isWall(e.x + move.x, e.y + move.y, walls)) move.x = move.y = 0;
}
