/** Where entities are, and finding them by place. */
import { Trait } from "../../catalog/kinds.js";
import { CELL, HALF_CELL, NONE } from "../../core/fixed.js";
import { UnitType } from "./catalog.js";
import { Entity } from "./entity.js";
import { EntityList, scratchList } from "./entity-list.js";
import { Cell, Order, SECTOR_ROW, SECTOR_SHIFT, Status } from "./enums.js";
import { bodyPlaces, entityAt, game, sectorHeads, setup, typeOf } from "./game.js";
import { bitsAt, lineIsClear, onMap } from "./grid.js";
import { length, Point, within } from "./math.js";
import { Column } from "./memory.js";
import { bitsWithin, NOWHERE, placeLimit, placeOf, squaredOffsets } from "./places.js";
import { makeSpiral } from "./spiral.js";

/** Whether other units collide with it. A building blocks its cells instead. */
export function hasBody(type: UnitType): boolean {
  return ((type.traits & (Trait.Flying | Trait.Underfoot | Trait.Intangible)) | type.footprint) === 0;
}

/** `link` is the offset of the field that chains the list. */
export function link(heads: Column<i16>, list: i32, e: Entity, link: usize): void {
  store<i16>(changetype<usize>(e) + link, heads[list]);
  heads[list] = e.slot;
}

export function unlink(heads: Column<i16>, list: i32, e: Entity, link: usize): void {
  let pointer = heads.data + 2 * usize(list);
  while (load<i16>(pointer) !== e.slot) pointer = changetype<usize>(entityAt(load<i16>(pointer))) + link;
  store<i16>(pointer, load<i16>(changetype<usize>(e) + link));
}

/** The sector of a point, among those of `owner`. */
export function sectorAt(owner: i32, x: i32, y: i32): i32 {
  return (owner * setup.sectorRows + (y >> SECTOR_SHIFT)) * SECTOR_ROW + (x >> SECTOR_SHIFT);
}

export function enterSector(e: Entity): void {
  e.sector = i16(sectorAt(e.owner, e.x, e.y));
  link(sectorHeads, e.sector, e, offsetof<Entity>("sectorNext"));
}

export function leaveSector(e: Entity): void {
  unlink(sectorHeads, e.sector, e, offsetof<Entity>("sectorNext"));
}

/** Call after a change of type, status or order. Workers at work pass through other units, as miners do in retail. */
export function refreshBody(e: Entity): void {
  const working = e.order === Order.Gather || e.order === Order.Build || e.order === Order.Construct;
  const present = e.status === Status.Ready || e.status === Status.Unfinished;
  e.collides = present && !working && hasBody(typeOf(e));
  if (e.slot >= 0) bodyPlaces[e.slot] = e.collides ? placeOf(e.x, e.y) : NOWHERE;
}

export function moveTo(e: Entity, x: i32, y: i32): void {
  const changed = (e.x ^ x) | (e.y ^ y);
  e.x = x;
  e.y = y;
  if (e.collides) bodyPlaces[e.slot] = placeOf(x, y);
  if (changed >> SECTOR_SHIFT === 0) return;
  leaveSector(e);
  enterSector(e);
}

/** The distance between two entities' edges. */
export function gap(a: Entity, b: Entity): i32 {
  return length(b.x - a.x, b.y - a.y) - a.radius - b.radius;
}

export function inReach(a: Entity, b: Entity, reach: i32): boolean {
  return within(b.x - a.x, b.y - a.y, reach + a.radius + b.radius);
}

/** Fills `found` with the entities of `owner` whose edge is within `reach` of a point. */
export function findNear(owner: i32, x: i32, y: i32, reach: i32, found: EntityList): void {
  const span = reach + game.largestRadius;
  const left = max(0, x - span) >> SECTOR_SHIFT;
  const right = min(SECTOR_ROW - 1, (x + span) >> SECTOR_SHIFT);
  const top = min(setup.sectorRows - 1, (y + span) >> SECTOR_SHIFT);
  let count = 0;
  for (let row = max(0, y - span) >> SECTOR_SHIFT; row <= top; row++) {
    const first = (owner * setup.sectorRows + row) * SECTOR_ROW;
    for (let sector = first + left; sector <= first + right; sector++) {
      for (let slot = sectorHeads[sector]; slot !== NONE; ) {
        const e = entityAt(slot);
        found.set(count, e);
        count += i32(within(e.x - x, e.y - y, reach + e.radius));
        slot = e.sectorNext;
      }
    }
  }
  found.count = count;
}

/** Fills `found` with the colliding units of both players, other than `except`, whose edge is within `reach` of a point. */
export function findBodies(x: i32, y: i32, reach: i32, except: Entity | null, found: EntityList): void {
  const centre = i32x4.splat(placeOf(x, y));
  const limit = placeLimit(reach);
  let count = 0;
  for (let first = 0; first < game.slotEnd; first += 16) {
    let bits = bitsWithin(squaredOffsets(first, centre), squaredOffsets(first + 8, centre), limit);
    for (; bits !== 0; bits &= bits - 1) {
      const e = entityAt(first + ctz(bits));
      found.set(count, e);
      count += i32(within(e.x - x, e.y - y, reach + e.radius)) & i32(e !== except);
    }
  }
  found.count = count;
}

const SPIRAL_RADIUS = 20;

const spiral = makeSpiral(SPIRAL_RADIUS, HALF_CELL);
const bodies = scratchList();

/** Sets `spot` to the nearest room for a ground unit, on this side of any cliff. `except` is not in the way. */
export function findSpot(x: i32, y: i32, radius: i32, except: Entity | null, spot: Point): boolean {
  // Turning the search with the map's halves treats both seats alike.
  const turn = 2 * y < setup.height * CELL ? 1 : -1;
  const terrain = bitsAt(x, y) & Cell.Terrain ? 0 : Cell.Terrain;
  for (let i = 0; i < spiral.length; i += 2) {
    spot.x = x + turn * spiral[i];
    spot.y = y + turn * spiral[i + 1];
    if (!onMap(spot.x, spot.y) || bitsAt(spot.x, spot.y) & (Cell.Obstacle | Cell.ForceField)) continue;
    findBodies(spot.x, spot.y, radius - 1, except, bodies);
    if (bodies.count === 0 && lineIsClear(x, y, spot.x, spot.y, terrain)) return true;
  }
  return false;
}
