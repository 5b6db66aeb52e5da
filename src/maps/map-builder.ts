import { startingAmount } from "./amounts.js";
import { BASE_REACH, findBases, hallsOverlap, LEAST_BASE_PATCH, type Point } from "./bases.js";
import { type Box, grow } from "./canvas.js";
import { type Base, type GameMap, Ground, hallClearsResource, type Resource } from "./game-map.js";
import { Grid } from "./grid.js";
import { MAX_BASES, MAX_RESOURCES, type MapDocument, MapError } from "./map-format.js";
import { openArea, readGround, readLevels } from "./map-terrain.js";

/** Something that stands on the map, and the entry of the document that put it there. */
interface Entry<T extends Point> {
  readonly item: T;
  readonly path: readonly [key: string, index: number];
  readonly cells: readonly number[];
}

/** Turns a document of the right shape into a map, or throws a `MapError`. */
export function buildMap(document: MapDocument): GameMap {
  const blank = new Grid(document.width, document.height);
  const deposits = readResources(document, blank);
  const starts = document.startLocations.map(([x, y], seat) =>
    entry({ x, y }, ["startLocations", seat], 0.5, blank.cellsUnderHall({ x, y })),
  );
  const grid = readGround(document, new Set([...deposits, ...starts].flatMap(({ cells }) => cells)));
  checkResources(deposits, grid);
  checkStarts(starts, deposits, grid);

  const [first, second] = starts.map(({ item }) => item);
  const reachable = grid.without(deposits.flatMap(({ cells }) => cells)).reachableFrom(first);
  if (!reachable[grid.cellAt(second)]) {
    throw new MapError(["startLocations"], `no ground path joins ${at(first)} and ${at(second)}`);
  }
  // Ground behind a mineral wall stays, since the wall can be mined out. Islands are blocked, so nothing is put on one.
  const connected = grid.reachableFrom(first);
  grid.ground.set(grid.ground.map((ground, cell) => (connected[cell] ? ground : Ground.Blocked)));
  const level = readLevels(document, grid);

  const resources = deposits.map(({ item }) => item);
  const canHoldHall = (x: number, y: number) =>
    grid.cellsUnderHall({ x, y })?.every((cell) => reachable[cell] && grid.ground[cell] === Ground.Buildable) ?? false;
  const bases = findBases(resources, [first, second], canHoldHall);
  checkBases(bases, deposits, connected);

  const { width, height, ground } = grid;
  const map = { name: document.name ?? "custom", width, height, ground, level, resources, bases, starts: [0, 1] };
  return crop(map, grow(openArea(document), 1));
}

function readResources({ minerals, geysers = [] }: MapDocument, grid: Grid): Entry<Resource>[] {
  const count = minerals.length + geysers.length;
  if (count > MAX_RESOURCES) throw new MapError([], `has ${count} resources; the limit is ${MAX_RESOURCES}`);
  const read = (kind: Resource["kind"], key: string, listed: typeof minerals) =>
    listed.map(({ type, x, y, amount = startingAmount(kind, type) }, index) => {
      const resource = { kind, x, y, amount };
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
  const [first, second] = starts;
  if (hallsOverlap(first.item, second.item.x, second.item.y)) {
    throw new MapError(second.path, `the town hall at ${at(second.item)} overlaps ${nameOf(first)}`);
  }
  for (const { item, path, cells } of starts) {
    const hall = `the town hall at ${at(item)}`;
    const bad = cells.find((cell) => grid.ground[cell] !== Ground.Buildable);
    if (bad !== undefined) {
      const kind = grid.ground[bad] === Ground.Blocked ? "blocked" : "unbuildable";
      const cell = at({ x: bad % grid.width, y: Math.floor(bad / grid.width) });
      throw new MapError(path, `${hall} stands on ${kind} ground, at cell ${cell}`);
    }
    const close = deposits.find((deposit) => !hallClearsResource(item.x, item.y, deposit.item));
    if (close) throw new MapError(path, `${hall} is less than 3 cells from ${nameOf(close)}`);
  }
}

function checkBases(bases: readonly Base[], deposits: readonly Entry<Resource>[], connected: Uint8Array): void {
  if (bases.length > MAX_BASES) throw new MapError([], `has ${bases.length} bases; the limit is ${MAX_BASES}`);
  bases.forEach((base, index) => {
    const served = base.resources.map((resource) => deposits[resource]);
    if (!served.some(({ item }) => item.kind === "minerals")) {
      const need = `a patch of at least ${LEAST_BASE_PATCH} within ${BASE_REACH} cells`;
      throw new MapError(["startLocations", index], `no minerals at ${at(base)}; a start needs ${need}`);
    }
    const cutOff = served.find(({ cells }) => !cells.some((cell) => connected[cell]));
    if (cutOff) throw new MapError(cutOff.path, `no ground path joins ${at(cutOff.item)} and its base at ${at(base)}`);
  });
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
  const shift = <T extends Point>(item: T): T => ({ ...item, x: item.x - left, y: item.y - bottom });
  return {
    ...map,
    width,
    height,
    ground: cut(map.ground),
    level: cut(map.level),
    resources: map.resources.map(shift),
    bases: map.bases.map(shift),
  };
}

function at({ x, y }: Point): string {
  return `(${x}, ${y})`;
}

function nameOf({ item, path: [key, index] }: Entry<Point>): string {
  return `${key}[${index}] at ${at(item)}`;
}
