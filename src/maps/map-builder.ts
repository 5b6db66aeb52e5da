import { adoptStrayGeysers, findBases, type Point } from "./bases.js";
import { type Box, contains, grow } from "./canvas.js";
import { type Base, type GameMap, Ground, type Resource } from "./game-map.js";
import { Grid } from "./grid.js";
import {
  checkBases,
  checkJoined,
  checkResources,
  checkStarts,
  type Entry,
  readResources,
  readStarts,
} from "./map-entries.js";
import type { MapDocument } from "./map-format.js";
import { type PlacedNeutral, readNeutrals, stampNeutrals } from "./map-neutrals.js";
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

/** A document's parts, read and placed on its cells. */
interface Parts {
  readonly document: MapDocument;
  readonly isWhole: boolean;
  readonly deposits: readonly Entry<Resource>[];
  readonly underResources: ReadonlySet<number>;
  readonly starts: readonly Entry<Point>[];
  readonly neutrals: readonly PlacedNeutral[];
  readonly heights: Uint8Array;
  /** The steps below change its ground. */
  readonly grid: Grid;
}

/**
 * Turns a document of the right shape into a map, or throws a `MapError`. Without `neutralSlots` it is the map of the
 * `-v0` environments: rocks and towers are walls, no resource is rich, nothing blocks sight, and islands are blocked.
 */
export function buildMap(document: MapDocument, neutralSlots = 0): GameMap {
  const parts = readParts(document, neutralSlots);
  const { isWhole, deposits, underResources, starts, neutrals, heights, grid } = parts;
  const area = openArea(document);
  const rocks = neutrals.filter(({ unit, ground }) => unit && unit !== "XelNagaTower" && ground === Ground.Blocked);
  const underRocks = rocks.flatMap(({ cells }) => cells);
  openUnderRocks(grid, heights, area, underRocks);
  const sightBlockers = sightBlockersOf(parts);
  const scenery = neutrals.filter(({ unit }) => !unit);
  stampNeutrals(grid, scenery, underResources);
  const found = placeBases(parts);
  for (const base of found) openWalledIn(parts, base);
  // Ground behind a mineral wall stays, since the wall can be mined out. Ground that leads to no base is blocked.
  const connected = grid.reachableFrom(...found);
  grid.ground.set(grid.ground.map((ground, cell) => (connected[cell] ? ground : Ground.Blocked)));

  const { width, height, ground } = grid;
  const inPlay = neutrals.filter(({ x, y }) => contains(area, x, y));
  const map: GameMap = {
    ...{ name: document.name ?? "custom", width, height, ground, level: levelsOf(heights, grid) },
    resources: deposits.map(({ item }) => item),
    bases: checkBases(found, starts.length, deposits, connected),
    starts: [0, 1],
    ...(starts.length > 2 && { startCount: starts.length }),
    ...(isWhole && {
      neutrals: inPlay.flatMap(({ unit, x, y }) => (unit ? [{ type: unit, x, y }] : [])),
      slowZones: inPlay.flatMap(({ x, y, slowRadius: radius }) => (radius ? [{ x, y, radius }] : [])),
      sightBlockers: sightBlockers.filter((cell) => connected[cell]),
    }),
  };
  return crop(map, grow(area, 1));
}

function readParts(document: MapDocument, neutralSlots: number): Parts {
  const isWhole = neutralSlots > 0;
  const blank = new Grid(document.width, document.height);
  const deposits = readResources(document, blank, isWhole);
  const starts = readStarts(document, blank);
  const underResources = new Set(deposits.flatMap(({ cells }) => cells));
  const grid = readGround(document, underResources, new Set(starts.flatMap(({ cells }) => cells)));
  const neutrals = readNeutrals(document, blank, neutralSlots);
  checkResources(deposits, grid);
  return { document, isWhole, deposits, underResources, starts, neutrals, heights: readHeights(document), grid };
}

/** Without heights, a ramp looks like a sight blocker. */
function sightBlockersOf({ document, isWhole, grid, heights, underResources }: Parts): number[] {
  return (
    readSightBlockers(document) ??
    (isWhole && document.terrainHeight ? findSightBlockers(grid, heights, underResources) : [])
  );
}

function placeBases({ isWhole, deposits, underResources, starts, neutrals, grid }: Parts): Base[] {
  const atStart = grid.without(underResources);
  stampNeutrals(atStart, neutrals, underResources);
  checkStarts(starts, deposits, atStart);
  const [resources, halls] = [deposits.map(({ item }) => item), starts.map(({ item }) => item)];
  const reachable = atStart.reachableFrom(halls[0]);
  checkJoined(starts, reachable);

  const siteTest = (fits: (cell: number) => boolean) => (x: number, y: number) =>
    grid.cellsUnderHall({ x, y })?.every(fits) ?? false;
  const isSite = siteTest((cell) => grid.ground[cell] === Ground.Buildable);
  const isOpenSite = siteTest((cell) => reachable[cell] === 1 && atStart.ground[cell] === Ground.Buildable);
  if (!isWhole) return findBases(resources, halls, isOpenSite);
  const bases = adoptStrayGeysers(resources, findBases(resources, halls, isSite), halls.length, isSite);
  return bases.map((base) => (isOpenSite(base.x, base.y) ? base : { ...base, isObstructed: true }));
}

function openWalledIn({ document, isWhole, deposits, underResources, grid }: Parts, base: Base): void {
  for (const { item, cells } of base.resources.map((index) => deposits[index])) {
    // A map that the first release opened keeps its ground in -v0.
    const mayOpen = isWhole || cells.some((cell) => isBlockedInFile(document, cell));
    if (mayOpen && isWalledIn(grid, cells, base, underResources)) openTowards(grid, item, base);
  }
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
