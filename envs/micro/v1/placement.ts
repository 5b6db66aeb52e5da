/** Where the game puts units that are created at the same point. The rule is inferred from recorded starts. */
import { Trait } from "../../../src/catalog/kinds.js";
import type { UnitType } from "../../../src/catalog/units.js";
import { CELL, cells } from "../../../src/core/fixed.js";
import type { RandomStream } from "../../../src/core/random.js";
import type { GameMap } from "../../../src/maps/game-map.js";
import { FIELD_SIDE } from "../scenarios/scenario.js";
import { shuffle } from "./distributions.js";
import { isWalkable } from "./terrain.js";

interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Body extends Point {
  readonly type: UnitType;
}

/** A body that stands already, with the distance at which the new one touches it. */
interface Obstacle extends Point {
  readonly touch: number;
}

/** How far two bodies may overlap. */
const OVERLAP = CELL / 16;
const PUSH_MARGIN = cells(0.001);
const WALL_GAP = cells(0.3125);

const rings: number[][] = [[0, 0]];

/** The offsets of a square ring, as x and y in turn: south, east, north and west, the corners, and then the rest. */
function ring(k: number): number[] {
  if (!rings[k]) {
    rings[k] = [0, -k, k, 0, 0, k, -k, 0, k, -k, k, k, -k, k, -k, -k];
    for (let j = 1; j < k; j++) rings[k].push(j, -k, k, j, -j, k, -k, -j, -j, -k, k, -j, j, k, -k, j);
  }
  return rings[k];
}

function isClearOfWalls(map: GameMap, x: number, y: number, gap: number): boolean {
  const isClear = (atY: number) => isWalkable(map, x - gap, atY) && isWalkable(map, x + gap, atY);
  return isClear(y - gap) && isClear(y + gap);
}

function distance(other: Point, x: number, y: number): number {
  return Math.sqrt((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y));
}

function overlaps(other: Obstacle, x: number, y: number): boolean {
  return (x - other.x) * (x - other.x) + (y - other.y) * (y - other.y) < other.touch * other.touch;
}

/** The candidate is pushed out of each body that it overlaps, and stands if that leaves it near and free. */
function settle(candidate: Body, others: readonly Obstacle[], random: RandomStream): Body | undefined {
  const { type } = candidate;
  let { x, y } = candidate;
  const overlapping: Obstacle[] = [];
  for (const other of others) if (overlaps(other, x, y)) overlapping.push(other);
  for (const other of shuffle(overlapping, random)) {
    const apart = distance(other, x, y);
    if (apart === 0 || apart >= other.touch) continue;
    const stretch = (other.touch + PUSH_MARGIN) / apart;
    x = Math.round(other.x + (x - other.x) * stretch);
    y = Math.round(other.y + (y - other.y) * stretch);
  }
  if (distance(candidate, x, y) > type.radius) return undefined;
  for (const other of others) if (overlaps(other, x, y)) return undefined;
  return { type, x, y };
}

function meet(a: UnitType, b: UnitType): boolean {
  return a.planes === b.planes || ((a.traits | b.traits) & (Trait.Structure | Trait.Flying)) === Trait.Structure;
}

/** Tries points on a grid round `wanted`, nearest ring first. In a full field the body overlaps others. */
export function place(wanted: Body, placed: readonly Body[], map: GameMap, random: RandomStream): Body {
  const { type } = wanted;
  const others = placed
    .filter((other) => meet(type, other.type))
    .map(({ x, y, type: { radius } }) => ({ x, y, touch: type.radius + radius - OVERLAP }));
  // A building stands on the corners of cells.
  const pitch = type.footprint ? CELL : type.radius;
  const [centreX, centreY] = [wanted.x, wanted.y].map((at) => (type.footprint ? Math.round(at / CELL) * CELL : at));
  let crowded: Body | undefined;
  for (let k = 0; k * pitch <= FIELD_SIDE * CELL; k++) {
    const offsets = ring(k);
    for (let i = 0; i < offsets.length; i += 2) {
      const candidate = { type, x: centreX + offsets[i] * pitch, y: centreY + offsets[i + 1] * pitch };
      if (!isWalkable(map, candidate.x, candidate.y)) continue;
      crowded ??= candidate;
      const body = settle(candidate, others, random);
      if (!body || (type.footprint && distance(candidate, body.x, body.y) > 0)) continue;
      if (isClearOfWalls(map, body.x, body.y, WALL_GAP)) return body;
    }
  }
  return crowded ?? wanted;
}
