/** Where entities are, and finding them by place. */

import { NONE, UNITS } from "../catalog/catalog.js";
import { Trait } from "../catalog/ids.js";
import { CELL, HALF_CELL, length, within } from "../core/fixed.js";
import { Cell } from "./cell.js";
import { BUCKET_SHIFT, type Game, MAX_SLOTS, Order, SECTOR_COUNT, SECTOR_ROW, SECTOR_SHIFT, Status } from "./game.js";
import { cellAt, lineIsClear, onMap } from "./grid.js";

const LARGEST_RADIUS = Math.max(...UNITS.map((type) => type.radius));
export const LARGEST_BODY = Math.max(...UNITS.map((type) => (type.footprint ? 0 : type.radius)));
const BODILESS = Trait.Structure | Trait.Flying | Trait.Underfoot | Trait.Intangible;

export function link(heads: Int16Array, next: Int16Array, list: number, e: number): void {
  next[e] = heads[list];
  heads[list] = e;
}

export function unlink(heads: Int16Array, next: Int16Array, list: number, e: number): void {
  let previous = heads[list];
  if (previous === e) {
    heads[list] = next[e];
    return;
  }
  while (next[previous] !== e) previous = next[previous];
  next[previous] = next[e];
}

/** The sector of a point, among those of `player`. */
export function sectorAt(player: number, x: number, y: number): number {
  return player * SECTOR_COUNT + (y >> SECTOR_SHIFT) * SECTOR_ROW + (x >> SECTOR_SHIFT);
}

function bucketAt(g: Game, x: number, y: number): number {
  return (y >> BUCKET_SHIFT) * g.bucketRow + (x >> BUCKET_SHIFT);
}

function setBucket(g: Game, e: number, bucket: number): void {
  if (g.bucket[e] === bucket) return;
  if (g.bucket[e] !== NONE) unlink(g.bucketHead, g.bucketNext, g.bucket[e], e);
  if (bucket !== NONE) link(g.bucketHead, g.bucketNext, bucket, e);
  g.bucket[e] = bucket;
}

/** Call after a change of type, status or order. Workers at work pass through other units, as miners do in retail. */
export function refreshBody(g: Game, e: number): void {
  const working = g.order[e] >= Order.Gather && g.order[e] <= Order.Construct;
  const present = g.status[e] === Status.Ready || g.status[e] === Status.Unfinished;
  const collides = present && !working && (UNITS[g.type[e]].traits & BODILESS) === 0;
  setBucket(g, e, collides ? bucketAt(g, g.x[e], g.y[e]) : NONE);
}

export function moveTo(g: Game, e: number, x: number, y: number): void {
  const changed = (g.x[e] ^ x) | (g.y[e] ^ y);
  g.x[e] = x;
  g.y[e] = y;
  if (changed >> BUCKET_SHIFT === 0) return;
  if (g.bucket[e] !== NONE) setBucket(g, e, bucketAt(g, x, y));
  if (changed >> SECTOR_SHIFT === 0) return;
  unlink(g.sectorHead, g.sectorNext, g.sector[e], e);
  g.sector[e] = sectorAt(e & 1, x, y);
  link(g.sectorHead, g.sectorNext, g.sector[e], e);
}

/** The distance between two entities' edges. */
export function gap(g: Game, a: number, b: number): number {
  return length(g.x[b] - g.x[a], g.y[b] - g.y[a]) - g.radius[a] - g.radius[b];
}

export function inReach(g: Game, a: number, b: number, reach: number): boolean {
  return within(g.x[b] - g.x[a], g.y[b] - g.y[a], reach + g.radius[a] + g.radius[b]);
}

/** A buffer for `findNear` or `findBodies`. Each caller keeps its own, so that searches can nest. */
export function slotBuffer(): Int16Array {
  return new Int16Array(MAX_SLOTS);
}

/** Finds the entities of `player` whose edge is within `reach` of a point, and returns how many. */
export function findNear(g: Game, player: number, x: number, y: number, reach: number, found: Int16Array): number {
  const span = reach + LARGEST_RADIUS;
  const left = Math.max(0, x - span) >> SECTOR_SHIFT;
  const right = Math.min(SECTOR_ROW - 1, (x + span) >> SECTOR_SHIFT);
  const top = Math.min(SECTOR_ROW - 1, (y + span) >> SECTOR_SHIFT);
  const { sectorHead, sectorNext, x: xs, y: ys, radius } = g;
  let count = 0;
  for (let row = Math.max(0, y - span) >> SECTOR_SHIFT; row <= top; row++) {
    const first = player * SECTOR_COUNT + row * SECTOR_ROW;
    for (let column = left; column <= right; column++) {
      for (let e = sectorHead[first + column]; e !== NONE; e = sectorNext[e]) {
        if (within(xs[e] - x, ys[e] - y, reach + radius[e])) found[count++] = e;
      }
    }
  }
  return count;
}

/** Finds the colliding units of both players, other than `except`, whose edge is within `reach` of a point. */
export function findBodies(g: Game, x: number, y: number, reach: number, except: number, found: Int16Array): number {
  const span = reach + LARGEST_BODY;
  const left = Math.max(0, x - span) >> BUCKET_SHIFT;
  const right = Math.min(g.bucketRow - 1, (x + span) >> BUCKET_SHIFT);
  const top = Math.min(g.height >> 1, (y + span) >> BUCKET_SHIFT);
  const { bucketHead, bucketNext, bucketRow, x: xs, y: ys, radius } = g;
  let count = 0;
  for (let row = Math.max(0, y - span) >> BUCKET_SHIFT; row <= top; row++) {
    for (let bucket = row * bucketRow + left; bucket <= row * bucketRow + right; bucket++) {
      for (let e = bucketHead[bucket]; e !== NONE; e = bucketNext[e]) {
        if (e !== except && within(xs[e] - x, ys[e] - y, reach + radius[e])) found[count++] = e;
      }
    }
  }
  return count;
}

const SPIRAL_RADIUS = 20;
/** Offsets of half a cell apart, nearest first. */
const SPIRAL = Int32Array.from(
  Array.from({ length: (2 * SPIRAL_RADIUS + 1) * (2 * SPIRAL_RADIUS + 1) }, (_, i) => [
    ((i % (2 * SPIRAL_RADIUS + 1)) - SPIRAL_RADIUS) * HALF_CELL,
    (Math.floor(i / (2 * SPIRAL_RADIUS + 1)) - SPIRAL_RADIUS) * HALF_CELL,
  ])
    .sort(([ax, ay], [bx, by]) => ax * ax + ay * ay - bx * bx - by * by)
    .flat(),
);

/** Where `findSpot` found room. */
export const spot = { x: 0, y: 0 };
const bodies = slotBuffer();

/** Finds the nearest room for a ground unit, on this side of any cliff. `except` does not count as in the way. */
export function findSpot(g: Game, x: number, y: number, radius: number, except: number): boolean {
  // Turning the search with the map's halves treats both seats alike.
  const turn = 2 * y < g.height * CELL ? 1 : -1;
  const terrain = g.cells[cellAt(g, x, y)] & Cell.Terrain ? 0 : Cell.Terrain;
  for (let i = 0; i < SPIRAL.length; i += 2) {
    spot.x = x + turn * SPIRAL[i];
    spot.y = y + turn * SPIRAL[i + 1];
    if (!onMap(g, spot.x, spot.y) || g.cells[cellAt(g, spot.x, spot.y)] & (Cell.Obstacle | Cell.ForceField)) continue;
    if (findBodies(g, spot.x, spot.y, radius - 1, except, bodies) > 0) continue;
    if (lineIsClear(g, x, y, spot.x, spot.y, terrain)) return true;
  }
  return false;
}
