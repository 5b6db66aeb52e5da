/** Where the way from the enemy climbs to a base. With the skill `guard`, the army and the defences wait there. */

import { CELL, HALF_CELL, length, within } from "../../core/fixed.js";
import { cellAt, type Game } from "../../game/index.js";
import { Ground } from "../../maps/game-map.js";
import { type Commander, Note } from "./commander.js";
import type { MapAnalysis, Point } from "./map-analysis.js";
import { type Wall, wallOf } from "./wall.js";

export interface Entrance {
  /** The middle of the ramp's top. At a base without a ramp, it is the post. */
  readonly top: Point;
  /** Where the army stands. */
  readonly post: Point;
}

/** In cells from the town hall. Creep reaches the second, so Spine Crawlers can stand there. */
const FARTHEST_RAMP = 22;
const FARTHEST_ZERG_RAMP = 14;
const HALF_RAMP = 6;
const SETBACK = 4 * CELL;
const HALL_FRONT = 4 * CELL;

const known = new WeakMap<MapAnalysis, Entrance[]>();

function centreOf({ width }: Game, cell: number): Point {
  return { x: (cell % width) * CELL + HALF_CELL, y: Math.floor(cell / width) * CELL + HALF_CELL };
}

function middleOf(points: readonly Point[]): Point {
  const mean = (axis: "x" | "y") => Math.round(points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  return { x: mean("x"), y: mean("y") };
}

function sidesOf({ width }: Game, cell: number): number[] {
  return [cell - 1, cell + 1, cell - width, cell + width];
}

/** The first cell on the way to the enemy that takes no building. */
function firstRampCell(g: Game, { enemyDepth }: MapAnalysis, hall: Point): number | undefined {
  let cell = cellAt(g, hall.x, hall.y);
  for (let step = 0; step < 2 * FARTHEST_RAMP; step++) {
    cell = sidesOf(g, cell).reduce((a, b) => (enemyDepth[b] < enemyDepth[a] ? b : a), cell);
    if (g.setup.map.ground[cell] === Ground.Walkable) return cell;
  }
  return undefined;
}

function findEntrance({ g, terrain, race }: Commander, base: number): Entrance {
  const { ground, level } = g.setup.map;
  const [hall, front] = [terrain.halls[base], terrain.fronts[base]];
  const ramp = firstRampCell(g, terrain, hall);
  if (ramp === undefined) return { top: front, post: front };
  const height = level[cellAt(g, hall.x, hall.y)];
  const isInside = (cell: number) => ground[cell] === Ground.Buildable && level[cell] === height;
  const span = Array.from({ length: 2 * HALF_RAMP + 1 }, (_, i) => i - HALF_RAMP);
  const onRamp = span
    .flatMap((row) => span.map((column) => ramp + row * g.width + column))
    .filter((cell) => ground[cell] === Ground.Walkable);
  const edge = onRamp.filter((cell) => sidesOf(g, cell).some(isInside)).map((cell) => centreOf(g, cell));
  const top = middleOf(edge);
  const reach = (race.name === "zerg" ? FARTHEST_ZERG_RAMP : FARTHEST_RAMP) * CELL;
  if (edge.length === 0 || !within(top.x - hall.x, top.y - hall.y, reach)) return { top: front, post: front };

  const unit = (from: Point, to: Point) => {
    const distance = Math.max(1, length(to.x - from.x, to.y - from.y));
    return { x: (to.x - from.x) / distance, y: (to.y - from.y) / distance };
  };
  const [upwards, homewards] = [unit(middleOf(onRamp.map((cell) => centreOf(g, cell))), top), unit(top, hall)];
  const along = (axis: "x" | "y") => Math.round(top[axis] + (SETBACK * (upwards[axis] + homewards[axis])) / 2);
  const post = { x: along("x"), y: along("y") };
  return isInside(cellAt(g, post.x, post.y)) ? { top, post } : { top: front, post: front };
}

/** A rush would get at defences by the ramp before they are finished, and the workers could not help there. */
function frontOfHall({ terrain }: Commander, base: number): Entrance {
  const [hall, front] = [terrain.halls[base], terrain.fronts[base]];
  const at = (distance: number) => {
    const share = distance / Math.max(1, length(front.x - hall.x, front.y - hall.y));
    return { x: Math.round(hall.x + share * (front.x - hall.x)), y: Math.round(hall.y + share * (front.y - hall.y)) };
  };
  return { top: at(HALL_FRONT + SETBACK), post: at(HALL_FRONT) };
}

const behindWalls = new WeakMap<Wall, Entrance>();

export function entranceOf(c: Commander, base: number): Entrance {
  const wall = base === c.terrain.expansions[0] ? wallOf(c) : undefined;
  if (wall) {
    if (!behindWalls.has(wall)) behindWalls.set(wall, { top: wall.mouth, post: wall.post });
    return behindWalls.get(wall) as Entrance;
  }
  const entrances = known.get(c.terrain) ?? [];
  known.set(c.terrain, entrances);
  if (c.notes[Note.GuardsHall] && base === c.terrain.expansions[0]) {
    entrances[2 * c.terrain.halls.length] ??= frontOfHall(c, base);
    return entrances[2 * c.terrain.halls.length];
  }
  const index = 2 * base + Number(c.race.name === "zerg");
  entrances[index] ??= findEntrance(c, base);
  return entrances[index];
}
