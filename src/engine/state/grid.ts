/** Reading and stamping the grid of cells. */
import { Trait } from "../../catalog/kinds.js";
import { CELL, CELL_SHIFT, HALF_CELL } from "../../core/fixed.js";
import { invalidateFlowFields } from "../movement/flow-fields.js";
import { Cell } from "./enums.js";
import { cells, levels, setup } from "./game.js";
import { within } from "./math.js";

// The values of `Ground` in `src/maps`.
export const BLOCKED_GROUND = 0;
export const WALKABLE_GROUND = 1;

export function cellAt(x: i32, y: i32): i32 {
  return (y >> CELL_SHIFT) * setup.width + (x >> CELL_SHIFT);
}

export function bitsAt(x: i32, y: i32): i32 {
  return cells[cellAt(x, y)];
}

export function levelAt(x: i32, y: i32): i32 {
  return levels[cellAt(x, y)];
}

/** The outermost cells are left out, so that every cell in use has neighbours. */
export function onMap(x: i32, y: i32): boolean {
  return x >= CELL && y >= CELL && x < (setup.width - 1) * CELL && y < (setup.height - 1) * CELL;
}

/** What a ground unit plans its way round. It does not plan round a Force Field: it runs into it. */
export function obstaclesFor(traits: i32): i32 {
  return traits & (Trait.Tall | Trait.JumpsCliffs) ? Cell.Obstacle & ~Cell.Cliff : Cell.Obstacle;
}

/** Whether no cell that the line enters has a bit of `mask`. */
export function lineIsClear(fromX: i32, fromY: i32, toX: i32, toY: i32, mask: i32): boolean {
  const dx = i64(abs(toX - fromX));
  const dy = i64(abs(toY - fromY));
  const stepX = toX > fromX ? 1 : -1;
  const stepY = toY > fromY ? setup.width : -setup.width;
  let columns = abs((toX >> CELL_SHIFT) - (fromX >> CELL_SHIFT));
  let rows = abs((toY >> CELL_SHIFT) - (fromY >> CELL_SHIFT));
  const edgeX = stepX > 0 ? CELL - (fromX & (CELL - 1)) : fromX & (CELL - 1);
  const edgeY = stepY > 0 ? CELL - (fromY & (CELL - 1)) : fromY & (CELL - 1);
  // Negative when the line meets the next column before the next row.
  let lead = i64(edgeX) * dy - i64(edgeY) * dx;
  let cell = cellAt(fromX, fromY);
  while (columns + rows > 0) {
    if (rows === 0 || (columns > 0 && lead < 0)) {
      cell += stepX;
      lead += dy * CELL;
      columns--;
    } else {
      cell += stepY;
      lead -= dx * CELL;
      rows--;
    }
    if (cells[cell] & mask) return false;
  }
  return true;
}

/** The first cell, along one axis, of a footprint that is `side` cells long. */
function firstCell(centre: i32, side: i32): i32 {
  return (centre - side * HALF_CELL) >> CELL_SHIFT;
}

/** The nearest centre at which a footprint lines up with the cells. */
export function snap(centre: i32, side: i32): i32 {
  return firstCell(centre + HALF_CELL, side) * CELL + side * HALF_CELL;
}

/** All the bits found in a square footprint. Those of `inverted` are found where they are missing. */
export function footprintBits(x: i32, y: i32, side: i32, inverted: i32): i32 {
  const left = firstCell(x, side);
  const bottom = firstCell(y, side);
  if (left < 0 || bottom < 0 || left + side > setup.width || bottom + side > setup.height) return Cell.Wall;
  let bits = 0;
  for (let row = bottom; row < bottom + side; row++) {
    for (let column = left; column < left + side; column++) bits |= cells[row * setup.width + column] ^ inverted;
  }
  return bits;
}

export function setBits(cell: i32, bits: i32, on: boolean): void {
  cells[cell] = on ? cells[cell] | bits : cells[cell] & ~bits;
}

export function stamp(x: i32, y: i32, width: i32, height: i32, bits: i32, on: boolean): void {
  const left = firstCell(x, width);
  const bottom = firstCell(y, height);
  for (let row = max(0, bottom); row < min(setup.height, bottom + height); row++) {
    for (let column = max(0, left); column < min(setup.width, left + width); column++) {
      setBits(row * setup.width + column, bits, on);
    }
  }
  if (bits & Cell.Obstacle) invalidateFlowFields(left, bottom, width, height);
}

/** Stamps the cells whose centres are in a circle, with bits that no unit plans its way round. */
export function stampCircle(centreX: i32, centreY: i32, radius: i32, bits: i32, on: boolean): void {
  for (let y = ((centreY - radius) & -CELL) + HALF_CELL; y <= centreY + radius; y += CELL) {
    for (let x = ((centreX - radius) & -CELL) + HALF_CELL; x <= centreX + radius; x += CELL) {
      if (onMap(x, y) && within(x - centreX, y - centreY, radius)) setBits(cellAt(x, y), bits, on);
    }
  }
}
