import { type Base, hallClearsResource, type Resource } from "./game-map.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** How far a hall may be from a resource that it serves. Ladder maps stay under 9. */
export const BASE_REACH = 10;
/** Patches that hold less are walls. */
export const LEAST_BASE_PATCH = 100;
/** The largest distance between neighbouring patches of one mineral line. */
const MAX_PATCH_SPACING = 5;
const MIN_LINE_LENGTH = 4;

/**
 * Groups resources into bases. The first bases are `knownHalls`, in order, with whatever lies in their reach. Each
 * other mineral line gets the legal hall place that is closest to it and its geysers.
 *
 * `canHoldHall` tells whether a hall centred on a point can be built; by default, anywhere.
 * Mineral walls, stray patches and lines with no place for a hall belong to no base.
 */
export function findBases(
  resources: readonly Resource[],
  knownHalls: readonly Point[],
  canHoldHall: (x: number, y: number) => boolean = () => true,
): Base[] {
  const free = new Set(resources.filter(({ kind, amount }) => kind === "gas" || amount >= LEAST_BASE_PATCH));
  const claim = ({ x, y }: Point, served: readonly Resource[]): Base => {
    for (const resource of served) free.delete(resource);
    return { x, y, resources: served.map((resource) => resources.indexOf(resource)).sort((a, b) => a - b) };
  };
  const servedFrom = (hall: Point, halls: readonly Point[]) =>
    [...free].filter((it) => isNear(it, hall, BASE_REACH) && halls.every((h) => distance(it, h) >= distance(it, hall)));

  const bases = knownHalls.map((hall) => claim(hall, servedFrom(hall, knownHalls)));
  const placeFor = (served: readonly Resource[]) =>
    closestPlace(served, resources, (x, y) => bases.every((base) => !hallsOverlap(base, x, y)) && canHoldHall(x, y));

  // Geysers of neighbouring bases can lie close together, so the patches alone decide roughly where a hall goes.
  const sites = mineralLines([...free].filter(({ kind }) => kind === "minerals")).flatMap((line) => {
    const rough = placeFor(line);
    return rough ? [{ ...rough, line }] : [];
  });
  for (const site of sites) {
    const geysers = [...free].filter(
      (it) =>
        it.kind === "gas" &&
        isNear(it, site, BASE_REACH + 2) &&
        sites.every((s) => distance(it, s) >= distance(it, site)),
    );
    const hall = placeFor([...site.line, ...geysers]) ?? placeFor(site.line);
    if (hall) bases.push(claim(hall, [...site.line, ...geysers.filter((it) => isNear(it, hall, BASE_REACH))]));
  }
  return bases;
}

/**
 * Where a mineral line has room for a hall on both sides, `findBases` may take the side without the geysers. This moves
 * such a hall to where it also serves the geysers that no base has. The first `fixedCount` halls stay.
 */
export function adoptStrayGeysers(
  resources: readonly Resource[],
  bases: readonly Base[],
  fixedCount: number,
  canHoldHall: (x: number, y: number) => boolean,
): Base[] {
  const result = [...bases];
  for (let i = fixedCount; i < result.length; i++) {
    const taken = new Set(result.flatMap((base) => base.resources));
    const own = result[i].resources.map((index) => resources[index]);
    const strays = resources.filter(
      (it, index) => it.kind === "gas" && !taken.has(index) && own.some((patch) => isNear(it, patch, BASE_REACH)),
    );
    if (strays.length === 0) continue;
    const isAllowed = (x: number, y: number) =>
      canHoldHall(x, y) && result.every((base, j) => j === i || !hallsOverlap(base, x, y));
    const served = [...own, ...strays];
    const hall = closestPlace(served, resources, isAllowed);
    if (hall) result[i] = { ...hall, resources: served.map((it) => resources.indexOf(it)).sort((a, b) => a - b) };
  }
  return result;
}

function mineralLines(patches: readonly Resource[]): Resource[][] {
  const left = new Set(patches);
  const lines = [];
  for (const first of left) {
    const line = [first];
    left.delete(first);
    for (const member of line) {
      for (const patch of left) if (isNear(member, patch, MAX_PATCH_SPACING) && left.delete(patch)) line.push(patch);
    }
    if (line.length >= MIN_LINE_LENGTH) lines.push(line);
  }
  return lines;
}

/** The legal hall place in reach of all of `served` that makes the trips to them shortest. */
function closestPlace(
  served: readonly Resource[],
  resources: readonly Resource[],
  isAllowed: (x: number, y: number) => boolean,
): Point | undefined {
  const [first] = served;
  const nearby = resources.filter((resource) => isNear(resource, first, 2 * BASE_REACH));
  let best: Point | undefined;
  let shortest = Number.POSITIVE_INFINITY;
  for (let y = Math.floor(first.y - BASE_REACH) + 0.5; y <= first.y + BASE_REACH; y++) {
    for (let x = Math.floor(first.x - BASE_REACH) + 0.5; x <= first.x + BASE_REACH; x++) {
      const place = { x, y };
      if (!served.every((resource) => isNear(resource, place, BASE_REACH))) continue;
      const trips = served.reduce((sum, resource) => sum + distance(resource, place), 0);
      if (trips < shortest && nearby.every((resource) => hallClearsResource(x, y, resource)) && isAllowed(x, y)) {
        best = place;
        shortest = trips;
      }
    }
  }
  return best;
}

export function hallsOverlap(hall: Point, x: number, y: number): boolean {
  return Math.abs(hall.x - x) < 5 && Math.abs(hall.y - y) < 5;
}

function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

function isNear(a: Point, b: Point, reach: number): boolean {
  return distance(a, b) <= reach;
}
