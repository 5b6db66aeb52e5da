/** What a player knows of a map before the game starts: where to expand, gather its army, build and search. */
import { CELL, CELL_SHIFT, cells, HALF_CELL, NONE } from "../../core/fixed.js";
import {
  Cell,
  cellAt,
  type Game,
  neutralSlots,
  nextCellTowards,
  Status,
  startEmptyGame,
  UNREACHED,
  walkingCosts,
} from "../../game/index.js";
import { type GameMap, Ground, possibleStarts } from "../../maps/game-map.js";
import { byVersion, versionOf } from "../version.js";
import { findPlots, type MapOutline, type Plot, type Point } from "./plots.js";

export type { Point };

export interface MapAnalysis extends MapOutline {
  readonly enemyStart: number;
  readonly enemyExpansions: readonly number[];
  readonly plots: readonly Plot[];
  /** A point in each sector where a building could hide. */
  readonly hidingPlaces: readonly Point[];
}

/** How far out a base's front lies, along the way to the enemy. In cells. */
const FRONT_DISTANCE = 9;

const COMPASS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x, y }))).filter(({ x, y }) => x !== 0 || y !== 0);

/** The corners and the middles of the sides of a square round a point. They may be off the map. */
export function ringAround(centre: Point, halfSide: number): Point[] {
  return COMPASS.map(({ x, y }) => ({ x: centre.x + x * halfSide, y: centre.y + y * halfSide }));
}

function centreOf(g: Game, cell: number): Point {
  return { x: ((cell % g.width) << CELL_SHIFT) + HALF_CELL, y: ((cell / g.width) << CELL_SHIFT) + HALF_CELL };
}

function pathBetween(g: Game, from: Point, to: Point, limit: number): number[] {
  const path = [cellAt(g, from.x, from.y)];
  const goal = cellAt(g, to.x, to.y);
  while (path.length <= limit) {
    const next = nextCellTowards(g, path[path.length - 1], goal, Cell.Terrain);
    if (next === NONE) break;
    path.push(next);
  }
  return path;
}

function hasRoom(g: Game, cell: number): boolean {
  return COMPASS.every(({ x, y }) => isBuildable(g, cell + y * g.width + x)) && isBuildable(g, cell);
}

function isBuildable(g: Game, cell: number): boolean {
  return g.setup.map.ground[cell] === Ground.Buildable;
}

/** The first point far enough along the path that is clear of the mineral line. */
function findFront(g: Game, base: number, path: number[]): Point {
  const { resources } = g.setup.map.bases[base];
  const isClear = ({ x, y }: Point) =>
    resources.every((i) => Math.abs(g.resourceX(i) - x) > 3 * CELL || Math.abs(g.resourceY(i) - y) > 3 * CELL);
  const points = path.map((cell) => centreOf(g, cell));
  const candidates = points.slice(FRONT_DISTANCE).filter(isClear);
  // An army that waits on a ramp closes it to its own side.
  const offRamp = versionOf(g) === "v0" ? undefined : candidates.find(({ x, y }) => hasRoom(g, cellAt(g, x, y)));
  return offRamp ?? candidates[0] ?? points[points.length - 1];
}

function findHidingPlaces(g: Game, depth: Uint16Array): Point[] {
  const places: Point[] = [];
  // The middle of a sector first, from where a unit sees all of it.
  const probes = [4, 2, 6, 0].flatMap((row) => [4, 2, 6, 0].map((column) => [row, column]));
  for (let bottom = 0; bottom < g.height; bottom += 8) {
    for (let left = 0; left < g.width; left += 8) {
      for (const [row, column] of probes) {
        const cell = (bottom + row) * g.width + left + column;
        if (left + column >= g.width || !hasRoom(g, cell) || depth[cell] === UNREACHED) continue;
        places.push(centreOf(g, cell));
        break;
      }
    }
  }
  return places;
}

/** The bases that can be reached from `start`: near home first, and of two as near, the one farther from the enemy. */
function expansionOrder(
  g: Game,
  cellOf: readonly number[],
  start: number,
  depth: Uint16Array,
  enemyDepth: Uint16Array,
) {
  const exposure = (base: number) => (base === start ? -Infinity : 4 * depth[cellOf[base]] - enemyDepth[cellOf[base]]);
  return [...cellOf.keys()]
    .filter((base) => base === start || (depth[cellOf[base]] !== UNREACHED && !g.setup.map.bases[base].isObstructed))
    .sort((a, b) => exposure(a) - exposure(b));
}

/** By player, then for each start that its enemy may have, the nearest first. A base's layout is the same in all. */
function analyse(g: Game): MapAnalysis[][] {
  const { map } = g.setup;
  const halls = map.bases.map(({ x, y }) => ({ x: cells(x), y: cells(y) }));
  const cellOf = halls.map(({ x, y }) => cellAt(g, x, y));
  const depths: Uint16Array[] = [];
  for (const start of possibleStarts(map)) depths[start] = walkingCosts(g, cellOf[start], Cell.Terrain);
  const hidingPlaces = findHidingPlaces(g, depths[possibleStarts(map)[0]]);
  return map.starts.map((start) => {
    const depth = depths[start];
    const others = possibleStarts(map)
      .filter((other) => other !== start)
      .sort((a, b) => depth[cellOf[a]] - depth[cellOf[b]]);
    const enemyDepth = others
      .map((other) => depths[other])
      .reduce((least, next) => least.map((cost, cell) => Math.min(cost, next[cell])));
    const expansions = expansionOrder(g, cellOf, start, depth, enemyDepth);
    const fronts = halls.map((hall, base) =>
      findFront(g, base, pathBetween(g, hall, halls[others[0]], 2 * FRONT_DISTANCE)),
    );
    const attackPaths = others
      .flatMap((other) => pathBetween(g, halls[start], halls[other], Infinity))
      .map((cell) => centreOf(g, cell));
    const plots = findPlots(g, { expansions, halls, fronts, depth, enemyDepth }, attackPaths);
    return others.map((enemyStart) => ({
      expansions,
      halls,
      fronts,
      depth,
      plots,
      hidingPlaces,
      enemyStart,
      enemyDepth: depths[enemyStart],
      enemyExpansions: expansionOrder(g, cellOf, enemyStart, depths[enemyStart], depth),
    }));
  });
}

const analyses = byVersion(() => new WeakMap<GameMap, MapAnalysis[][]>());

/** It is worked out once for each map and version, with every rock standing. */
export function analysesFor(g: Game, player: number): readonly MapAnalysis[] {
  const hasChanged = () => neutralSlots(g).some((e) => g.status(e) === Status.Free);
  const known = analyses[versionOf(g)].get(g.setup.map) ?? analyse(hasChanged() ? startEmptyGame(g.setup, "") : g);
  analyses[versionOf(g)].set(g.setup.map, known);
  return known[player];
}
