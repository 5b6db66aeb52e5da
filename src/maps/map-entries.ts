/** The resources and starts of a map file, and the checks whose errors name them. */
import { isRichType, startingAmount } from "./amounts.js";
import { BASE_REACH, hallsOverlap, LEAST_BASE_PATCH, type Point } from "./bases.js";
import { type Base, Ground, hallClearsResource, type Resource } from "./game-map.js";
import type { Grid } from "./grid.js";
import { MAX_BASES, MAX_RESOURCES, type MapDocument, MapError } from "./map-format.js";

/** Something that stands on the map, and the entry of the document that put it there. */
export interface Entry<T extends Point> {
  readonly item: T;
  readonly path: readonly [key: string, index: number];
  readonly cells: readonly number[];
}

export function readResources(
  { minerals, geysers = [] }: MapDocument,
  grid: Grid,
  isWhole: boolean,
): Entry<Resource>[] {
  const count = minerals.length + geysers.length;
  if (count > MAX_RESOURCES) throw new MapError([], `has ${count} resources; the limit is ${MAX_RESOURCES}`);
  const read = (kind: Resource["kind"], key: string, listed: typeof minerals) =>
    listed.map(({ type, x, y, amount = startingAmount(kind, type) }, index) => {
      const resource = { kind, x, y, amount, ...(isWhole && isRichType(type) && { isRich: true }) };
      return entry(resource, [key, index], kind === "gas" ? 0.5 : 0, grid.cellsUnderResource(resource));
    });
  return [...read("minerals", "minerals", minerals), ...read("gas", "geysers", geysers)];
}

export function readStarts({ startLocations }: MapDocument, grid: Grid): Entry<Point>[] {
  return startLocations.map(([x, y], seat) =>
    entry({ x, y }, ["startLocations", seat], 0.5, grid.cellsUnderHall({ x, y })),
  );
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

export function checkResources(deposits: readonly Entry<Resource>[], { ground }: Grid): void {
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

export function checkStarts(starts: readonly Entry<Point>[], deposits: readonly Entry<Resource>[], grid: Grid): void {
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

/** `reachable` marks the cells that the first start can walk to. */
export function checkJoined(starts: readonly Entry<Point>[], reachable: Uint8Array): void {
  const apart = starts.find(({ cells }) => !reachable[cells[0]]);
  if (apart) throw new MapError(["startLocations"], `no ground path joins ${at(starts[0].item)} and ${at(apart.item)}`);
}

/** A start must reach all its resources. Any other base does without those that are cut off. */
export function checkBases(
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

function at({ x, y }: Point): string {
  return `(${x}, ${y})`;
}

function nameOf({ item, path: [key, index] }: Entry<Point>): string {
  return `${key}[${index}] at ${at(item)}`;
}
