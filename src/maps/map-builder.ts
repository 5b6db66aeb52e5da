import { isRichType, startingAmount } from "./amounts.js";
import { adoptStrayGeysers, BASE_REACH, findBases, hallsOverlap, LEAST_BASE_PATCH, type Point } from "./bases.js";
import { type Box, contains, grow } from "./canvas.js";
import { type Base, type GameMap, Ground, hallClearsResource, type Resource } from "./game-map.js";
import { Grid } from "./grid.js";
import { MAX_BASES, MAX_RESOURCES, type MapDocument, MapError } from "./map-format.js";
import { readNeutrals, stampNeutrals } from "./map-neutrals.js";
import {
  isBlockedInFile,
  isWalledIn,
  levelsOf,
  openArea,
  openTowards,
  openUnderRocks,
  readGround,
  readHeights,
  readSightBlockers,
} from "./map-terrain.js";
import { findSightBlockers } from "./sight-blockers.js";

/** Something that stands on the map, and the entry of the document that put it there. */
interface Entry<T extends Point> {
  readonly item: T;
  readonly path: readonly [key: string, index: number];
  readonly cells: readonly number[];
}

/**
 * Turns a document of the right shape into a map, or throws a `MapError`. Without `neutralSlots` it is the map of the
 * `-v0` environments: rocks and towers are walls, no resource is rich, nothing blocks sight, and islands are blocked.
 */
export function buildMap(document: MapDocument, neutralSlots = 0): GameMap {
  const isWhole = neutralSlots > 0;
  const blank = new Grid(document.width, document.height);
  const deposits = readResources(document, blank, isWhole);
  const starts = document.startLocations.map(([x, y], seat) =>
    entry({ x, y }, ["startLocations", seat], 0.5, blank.cellsUnderHall({ x, y })),
  );
  const underResources = new Set(deposits.flatMap(({ cells }) => cells));
  const grid = readGround(document, underResources, new Set(starts.flatMap(({ cells }) => cells)));
  const placed = readNeutrals(document, blank, neutralSlots);
  const entities = placed.filter(({ unit }) => unit);
  const heights = readHeights(document);
  const area = openArea(document);
  checkResources(deposits, grid);

  const rocks = entities.filter(({ unit, ground }) => ground === Ground.Blocked && unit !== "XelNagaTower");
  openUnderRocks(
    grid,
    heights,
    area,
    rocks.flatMap(({ cells }) => cells),
  );
  const listedBlockers = readSightBlockers(document);
  const guessesBlockers = isWhole && !listedBlockers && document.terrainHeight;
  const blockers = guessesBlockers ? findSightBlockers(grid, heights, underResources) : (listedBlockers ?? []);
  stampNeutrals(
    grid,
    placed.filter(({ unit }) => !unit),
    underResources,
  );
  const atStart = grid.without(underResources);
  stampNeutrals(atStart, entities, underResources);
  checkStarts(starts, deposits, atStart);

  const halls = starts.map(({ item }) => item);
  const reachable = atStart.reachableFrom(halls[0]);
  const apart = halls.find((hall) => !reachable[grid.cellAt(hall)]);
  if (apart) throw new MapError(["startLocations"], `no ground path joins ${at(halls[0])} and ${at(apart)}`);

  const resources = deposits.map(({ item }) => item);
  const fitsHall = ({ ground }: Grid, x: number, y: number, reached?: Uint8Array) =>
    grid.cellsUnderHall({ x, y })?.every((cell) => reached?.[cell] !== 0 && ground[cell] === Ground.Buildable) ?? false;
  const isOpenSite = (x: number, y: number) => fitsHall(atStart, x, y, reachable);
  const isSite = (x: number, y: number) => fitsHall(grid, x, y);
  const found = isWhole
    ? adoptStrayGeysers(resources, findBases(resources, halls, isSite), halls.length, isSite)
    : findBases(resources, halls, isOpenSite);
  for (const base of found) {
    for (const { item, cells } of base.resources.map((index) => deposits[index])) {
      // A map that the first release opened keeps its ground in -v0.
      const mayOpen = isWhole || cells.some((cell) => isBlockedInFile(document, cell));
      if (mayOpen && isWalledIn(grid, cells, base, underResources)) openTowards(grid, item, base);
    }
  }
  // Ground behind a mineral wall stays, since the wall can be mined out. Ground that leads to no base is blocked.
  const connected = grid.reachableFrom(...found);
  grid.ground.set(grid.ground.map((ground, cell) => (connected[cell] ? ground : Ground.Blocked)));
  const bases = checkBases(found, starts.length, deposits, connected);

  const { width, height, ground } = grid;
  const map: GameMap = {
    ...{ name: document.name ?? "custom", width, height, ground, level: levelsOf(heights, grid), resources },
    bases: bases.map((base) => (isOpenSite(base.x, base.y) ? base : { ...base, isObstructed: true })),
    starts: [0, 1],
    ...(starts.length > 2 && { startCount: starts.length }),
    ...(isWhole && {
      neutrals: entities.flatMap(({ unit, x, y }) => (unit && contains(area, x, y) ? [{ type: unit, x, y }] : [])),
      slowZones: placed.flatMap(({ x, y, slowRadius: radius }) =>
        radius && contains(area, x, y) ? [{ x, y, radius }] : [],
      ),
      sightBlockers: blockers.filter((cell) => connected[cell]),
    }),
  };
  return crop(map, grow(area, 1));
}

function readResources({ minerals, geysers = [] }: MapDocument, grid: Grid, isWhole: boolean): Entry<Resource>[] {
  const count = minerals.length + geysers.length;
  if (count > MAX_RESOURCES) throw new MapError([], `has ${count} resources; the limit is ${MAX_RESOURCES}`);
  const read = (kind: Resource["kind"], key: string, listed: typeof minerals) =>
    listed.map(({ type, x, y, amount = startingAmount(kind, type) }, index) => {
      const resource = { kind, x, y, amount, ...(isWhole && isRichType(type) && { isRich: true }) };
      return entry(resource, [key, index], kind === "gas" ? 0.5 : 0, grid.cellsUnderResource(resource));
    });
  return [...read("minerals", "minerals", minerals), ...read("gas", "geysers", geysers)];
}

/** A footprint lines up with the cells only if its centre has the right fractions; that of y is always 0.5. */
function entry<T extends Point>(item: T, path: Entry<T>["path"], fractionOfX: number, cells?: number[]): Entry<T> {
  if (item.x % 1 !== fractionOfX || item.y % 1 !== 0.5) {
    const example = at({ x: Math.floor(item.x) + fractionOfX, y: Math.floor(item.y) + 0.5 });
    throw new MapError(path, `${at(item)} does not line up with the cells, as ${example} would`);
  }
  if (!cells) throw new MapError(path, `${at(item)} is outside the map`);
  return { item, path, cells };
}

function checkResources(deposits: readonly Entry<Resource>[], { ground }: Grid): void {
  const owners = new Map<number, Entry<Resource>>();
  for (const deposit of deposits) {
    const { item, path, cells } = deposit;
    if (cells.some((cell) => ground[cell] === Ground.Blocked)) {
      throw new MapError(path, `${at(item)} is on blocked ground`);
    }
    for (const cell of cells) {
      const owner = owners.get(cell);
      if (owner) throw new MapError(path, `${at(item)} overlaps ${nameOf(owner)}`);
      owners.set(cell, deposit);
    }
  }
}

function checkStarts(starts: readonly Entry<Point>[], deposits: readonly Entry<Resource>[], grid: Grid): void {
  for (const [index, { item, path, cells }] of starts.entries()) {
    const hall = `the town hall at ${at(item)}`;
    const other = starts.slice(0, index).find((start) => hallsOverlap(start.item, item.x, item.y));
    if (other) throw new MapError(path, `${hall} overlaps ${nameOf(other)}`);
    const close = deposits.find((deposit) => !hallClearsResource(item.x, item.y, deposit.item));
    if (close) throw new MapError(path, `${hall} is less than 3 cells from ${nameOf(close)}`);
    const bad = cells.find((cell) => grid.ground[cell] !== Ground.Buildable);
    if (bad !== undefined) {
      const kind = grid.ground[bad] === Ground.Blocked ? "blocked" : "unbuildable";
      const cell = at({ x: bad % grid.width, y: Math.floor(bad / grid.width) });
      throw new MapError(path, `${hall} stands on ${kind} ground, at cell ${cell}`);
    }
  }
}

/** A start must reach all its resources. Any other base does without those that are cut off. */
function checkBases(
  bases: readonly Base[],
  startCount: number,
  deposits: readonly Entry<Resource>[],
  connected: Uint8Array,
): Base[] {
  if (bases.length > MAX_BASES) throw new MapError([], `has ${bases.length} bases; the limit is ${MAX_BASES}`);
  const isConnected = (resource: number) => deposits[resource].cells.some((cell) => connected[cell]);
  const hasMinerals = ({ resources }: Base) =>
    resources.some((resource) => deposits[resource].item.kind === "minerals");
  bases.slice(0, startCount).forEach((base, index) => {
    if (!hasMinerals(base)) {
      const need = `a patch of at least ${LEAST_BASE_PATCH} within ${BASE_REACH} cells`;
      throw new MapError(["startLocations", index], `no minerals at ${at(base)}; a start needs ${need}`);
    }
    const cutOff = deposits[base.resources.find((resource) => !isConnected(resource)) ?? -1];
    if (cutOff) throw new MapError(cutOff.path, `no ground path joins ${at(cutOff.item)} and its base at ${at(base)}`);
  });
  return bases.map((base) => ({ ...base, resources: base.resources.filter(isConnected) })).filter(hasMinerals);
}

/** Retail maps have uneven margins. Without them, a symmetric map is symmetric about its own centre. */
function crop(map: GameMap, { left, bottom, right, top }: Box): GameMap {
  const [width, height] = [right - left, top - bottom];
  const cut = (cells: Uint8Array) => {
    const kept = new Uint8Array(width * height);
    for (let y = bottom; y < top; y++) {
      kept.set(cells.subarray(y * map.width + left, y * map.width + right), (y - bottom) * width);
    }
    return kept;
  };
  const shiftCell = (cell: number) => (Math.floor(cell / map.width) - bottom) * width + (cell % map.width) - left;
  const shift = <T extends Point>(item: T): T => ({ ...item, x: item.x - left, y: item.y - bottom });
  return {
    ...map,
    width,
    height,
    ground: cut(map.ground),
    level: cut(map.level),
    resources: map.resources.map(shift),
    bases: map.bases.map(shift),
    ...(map.neutrals && { neutrals: map.neutrals.map(shift) }),
    ...(map.slowZones && { slowZones: map.slowZones.map(shift) }),
    ...(map.sightBlockers && { sightBlockers: map.sightBlockers.map(shiftCell) }),
  };
}

function at({ x, y }: Point): string {
  return `(${x}, ${y})`;
}

function nameOf({ item, path: [key, index] }: Entry<Point>): string {
  return `${key}[${index}] at ${at(item)}`;
}
