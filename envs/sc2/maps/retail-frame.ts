/** A map file as the game's API shows it: with the file's own coordinates, heights and playable area. */
import { contains } from "../../../src/maps/canvas.js";
import { heightsOf } from "../../../src/maps/heights.js";
import { type MapDocument, mapFromDocument } from "../../../src/maps/map-file.js";
import { openArea, readHeights } from "../../../src/maps/map-terrain.js";

/** A row of a grid with a bit for each cell must be whole bytes. */
const SIDE_STEP = 8;

export interface RetailFrame {
  /** The engine crops a map to its playable area, and this one has none: the ground beyond it is blocked instead. */
  readonly document: MapDocument;
  readonly playable: readonly [left: number, bottom: number, right: number, top: number];
  readonly heights: Uint8Array;
}

export function inRetailFrame(file: MapDocument): RetailFrame {
  const area = openArea(file);
  const [width, height] = [file.width, file.height].map((side) => SIDE_STEP * Math.ceil(side / SIDE_STEP));
  const grid = (digits: (x: number, y: number) => string) =>
    Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => digits(x, y)).join(""));
  const inPlay = (rows: readonly string[]) => grid((x, y) => (contains(area, x, y) ? rows[y][x] : "0"));
  const { pathing, placement, sightBlockers, terrainHeight, otherNeutral } = file;
  const document: MapDocument = {
    ...{ ...file, width, height, playable: undefined },
    pathing: inPlay(pathing),
    placement: placement && inPlay(placement),
    sightBlockers: sightBlockers && inPlay(sightBlockers),
    terrainHeight: terrainHeight && grid((x, y) => terrainHeight[y]?.slice(2 * x, 2 * x + 2) || "00"),
    otherNeutral: otherNeutral?.filter(({ x, y }) => contains(area, x, y)),
  };
  const heights = terrainHeight ? readHeights(document) : heightsOf(mapFromDocument(document));
  return { document, heights, playable: [area.left, area.bottom, area.right, area.top] };
}
