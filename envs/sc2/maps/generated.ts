/** Stand-ins for the game's own maps, which cannot be read. The same name always gives the same map. */
import { LARGE_PATCH } from "../../../src/maps/amounts.js";
import { FORMATIONS } from "../../../src/maps/formations.js";
import { type GameMap, Ground } from "../../../src/maps/game-map.js";
import { generateRetailStyleMap } from "../../../src/maps/generator.js";
import { heightsOf } from "../../../src/maps/heights.js";
import type { MapDocument } from "../../../src/maps/map-file.js";
import { mapKey } from "./names.js";

/** The sides of the playable squares that the game's flat maps are named after. */
export const FLAT_SIDES = [32, 48, 64, 96, 128];
/** Blocked cells round a flat map. */
const MARGIN = 4;
/** From a flat map's edges to its town halls, which leaves a way behind the resources. */
const HALL_INSET = 10.5;
/** A smaller flat map has room only for the mains. */
const FOUR_BASE_SIDE = 64;

export function emptyField(playableSide: number): GameMap {
  const side = playableSide + 2 * MARGIN;
  const ground = new Uint8Array(side * side).fill(Ground.Blocked);
  for (let y = MARGIN; y < side - MARGIN; y++) {
    ground.fill(Ground.Buildable, y * side + MARGIN, (y + 1) * side - MARGIN);
  }
  const level = new Uint8Array(ground.length);
  return { name: "flat", width: side, height: side, ground, level, resources: [], bases: [], starts: [] };
}

/** The smallest rectangle that holds all open ground, as left, bottom, right and top. */
export function openBounds({ width, height, ground }: GameMap): [number, number, number, number] {
  let [left, bottom, right, top] = [width, height, 0, 0];
  ground.forEach((kind, cell) => {
    if (kind === Ground.Blocked) return;
    const [x, y] = [cell % width, Math.floor(cell / width)];
    [left, bottom, right, top] = [Math.min(left, x), Math.min(bottom, y), Math.max(right, x + 1), Math.max(top, y + 1)];
  });
  return [left, bottom, right, top];
}

/** A base in each corner, with its resources towards that corner. */
function flatMap(playableSide: number): GameMap {
  const field = emptyField(playableSide);
  const [formation] = FORMATIONS;
  // biome-ignore format: a list of pairs reads better on one line
  const corners = [[-1, 1], [1, -1], [-1, -1], [1, 1]].slice(0, playableSide < FOUR_BASE_SIDE ? 2 : 4);
  const along = (sign: number, beyondHall = 0) => field.width / 2 + sign * (playableSide / 2 - HALL_INSET + beyondHall);
  return {
    ...field,
    resources: corners.flatMap(([east, north]) =>
      formation.map((each) => ({ ...each, x: along(east, each.x), y: along(north, each.y) })),
    ),
    bases: corners.map(([east, north], base) => ({
      ...{ x: along(east), y: along(north) },
      resources: formation.map((_, i) => base * formation.length + i),
    })),
    starts: [0, 1],
  };
}

function documentOf(map: GameMap, name: string): MapDocument {
  const { width, height, ground, resources, bases, starts } = map;
  const rows = (cells: Uint8Array, digits: (value: number) => string) =>
    Array.from({ length: height }, (_, y) => Array.from(cells.subarray(y * width, (y + 1) * width), digits).join(""));
  return {
    ...{ name, width, height, playable: openBounds(map) },
    startLocations: starts.map((start) => [bases[start].x, bases[start].y]),
    minerals: resources
      .filter(({ kind }) => kind === "minerals")
      .map(({ x, y, amount }) => ({ type: amount === LARGE_PATCH ? "MineralField" : "MineralField750", x, y })),
    geysers: resources.filter(({ kind }) => kind === "gas").map(({ x, y }) => ({ x, y })),
    pathing: rows(ground, (kind) => (kind === Ground.Blocked ? "0" : "1")),
    placement: rows(ground, (kind) => (kind === Ground.Buildable ? "1" : "0")),
    terrainHeight: rows(heightsOf(map), (byte) => byte.toString(16)),
  };
}

/**
 * At a ramp that leads down to the east, python-sc2's wall leaves a gap for the add-on of its Barracks. The mains'
 * ramps face opposite ways, and the first player gets the one that needs no add-on.
 */
function withWestwardRampFirst(map: GameMap): GameMap {
  const main = map.bases[map.starts[0]];
  const distanceOf = (cell: number) => Math.hypot((cell % map.width) - main.x, Math.floor(cell / map.width) - main.y);
  const slopes = [...map.ground.keys()].filter((cell) => map.ground[cell] === Ground.Walkable);
  const ramp = slopes.sort((a, b) => distanceOf(a) - distanceOf(b))[0];
  return ramp % map.width < main.x ? map : { ...map, starts: map.starts.toReversed() };
}

/** `Flat64` and its like are flat. Any other name gives a map of the ladder size. */
export function generatedDocument(name: string): MapDocument {
  const key = mapKey(name);
  const side = FLAT_SIDES.find((each) => key.startsWith(`flat${each}`));
  return documentOf(side ? flatMap(side) : withWestwardRampFirst(generateRetailStyleMap(key)), `${name} (generated)`);
}
