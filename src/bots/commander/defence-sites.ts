/** With the skill `guard`, defences stand where they cover the front base's entrance, and leave the way through free. */

import { Unit } from "../../catalog/ids.js";
import { Trait } from "../../catalog/kinds.js";
import { UNITS, type UnitType } from "../../catalog/units.js";
import { CELL, HALF_CELL, length, NONE, within } from "../../core/fixed.js";
import { Cell, cellAt, firstIn, footprintBits, type Game, levelAt, onMap, snap, totalCount } from "../../game/index.js";
import { Ground } from "../../maps/game-map.js";
import type { Commander } from "./commander.js";
import { type Entrance, entranceOf } from "./entrances.js";
import type { Point } from "./map-analysis.js";
import type { Plot } from "./plots.js";
import { frontBase, rallyPoint } from "./territory.js";

/** In cells. */
const REACH = 10;
/** From the ramp's top: the best distance for what shoots, for what heals, and for their Pylon. */
const WEAPON_SETBACK = 3.5 * CELL;
const BATTERY_SETBACK = 6.5 * CELL;
const PYLON_SETBACK = 6 * CELL;
/** The army needs a way through and room to stand, and the workers to mine. */
const WAY_CLEARANCE = 1 * CELL;
const HALL_CLEARANCE = 3.5 * CELL;
const POST_ROOM = 5 * CELL;
const RESOURCE_CLEARANCE = 2 * CELL;

/** By entrance, then by type. */
const known = new WeakMap<Entrance, Point[][]>();

/** By the map alone, since the result is kept for every game on it. */
function isBuildable(g: Game, x: number, y: number, side: number): boolean {
  const corner = cellAt(g, x - side * HALF_CELL, y - side * HALF_CELL);
  for (let i = 0; i < side * side; i++) {
    if (g.setup.map.ground[corner + Math.floor(i / side) * g.width + (i % side)] !== Ground.Buildable) return false;
  }
  return true;
}

/** A building that touches walls in two places may close off the ground between them, where a unit could be put down. */
function joinsTwoWalls(g: Game, x: number, y: number, side: number): boolean {
  let cell = cellAt(g, x - side * HALF_CELL - CELL, y - side * HALF_CELL - CELL);
  const isWall = () => g.setup.map.ground[cell] === Ground.Blocked;
  let walls = 0;
  for (const step of [1, g.width, -1, -g.width]) {
    for (let i = 0; i <= side; i++) {
      const wasWall = isWall();
      cell += step;
      if (isWall() && !wasWall) walls++;
    }
  }
  return walls > 1;
}

function findSites(c: Commander, { top, post }: Entrance, type: UnitType): Point[] {
  const { g, terrain } = c;
  const side = type.footprint;
  const half = side * HALF_CELL;
  const way = [top, { x: (top.x + post.x) >> 1, y: (top.y + post.y) >> 1 }, post];
  const sites: Point[] = [];
  for (let row = -REACH; row <= REACH; row++) {
    for (let column = -REACH; column <= REACH; column++) {
      const [x, y] = [snap(top.x + column * CELL, side), snap(top.y + row * CELL, side)];
      if (!onMap(g, x - half, y - half) || !onMap(g, x + half, y + half)) continue;
      if (levelAt(g, x, y) !== levelAt(g, post.x, post.y)) continue;
      if (!isBuildable(g, x, y, side) || joinsTwoWalls(g, x, y, side)) continue;
      const isBy = (other: Point, clearance: number) =>
        Math.abs(other.x - x) < half + clearance && Math.abs(other.y - y) < half + clearance;
      const isBlocked =
        way.some((point) => isBy(point, WAY_CLEARANCE)) ||
        terrain.halls.some((hall) => isBy(hall, HALL_CLEARANCE)) ||
        g.setup.map.resources.some((_, i) => isBy({ x: g.resourceX(i), y: g.resourceY(i) }, RESOURCE_CLEARANCE));
      if (!isBlocked && within(x - top.x, y - top.y, REACH * CELL)) sites.push({ x, y });
    }
  }
  const fights = type.weapon !== undefined || type.cargoCapacity > 0;
  const setback = fights ? WEAPON_SETBACK : type.traits & Trait.PowerSource ? PYLON_SETBACK : BATTERY_SETBACK;
  const cost = ({ x, y }: Point) =>
    2 * Math.abs(length(x - top.x, y - top.y) - setback) + length(x - post.x, y - post.y);
  return sites.sort((a, b) => cost(a) - cost(b));
}

/** The best first. Each keeps a lane to the player's other buildings, and one Pylon is enough. */
export function defenceSites(c: Commander, type: UnitType): Point[] {
  const entrance = entranceOf(c, frontBase(c));
  const byType = known.get(entrance) ?? [];
  known.set(entrance, byType);
  byType[type.id] ??= findSites(c, entrance, type);
  const sites = type.traits & Trait.PowerSource ? byType[type.id].slice(0, 1) : byType[type.id];
  return sites.filter(({ x, y }) => !(footprintBits(c.g, x, y, type.footprint + 2) & (Cell.Claim << c.player)));
}

/** Those that it has or has ordered, less those that its front has left behind. */
export function defencesAtFront(c: Commander, unit: number): number {
  const { g } = c;
  let count = totalCount(g, c.player, unit);
  if (count === 0 || unit === Unit.SpineCrawler) return count;
  const { x, y } = rallyPoint(c);
  const base = c.terrain.expansions[0];
  if (frontBase(c) === base) return count;
  const main = entranceOf(c, base).post;
  for (let e = firstIn(g, c.player, UNITS[unit].list); e !== NONE; e = g.listNext(e)) {
    if (g.type(e) === unit && length(g.x(e) - main.x, g.y(e) - main.y) < length(g.x(e) - x, g.y(e) - y)) count--;
  }
  return count;
}

/** Whether a plot would take the room of the army and the defences, at the main or the natural. */
export function crowdsEntrance(c: Commander, plot: Plot): boolean {
  if (plot.base === NONE) return false;
  const { post } = entranceOf(c, plot.base);
  return within(plot.x + 2.5 * CELL - post.x, plot.y + 1.5 * CELL - post.y, POST_ROOM);
}
