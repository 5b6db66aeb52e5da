/** The ground: a plateau for each cliff level, lighter as it rises, and the ramps between them. */
import type { Header } from "../recording/format.js";
import { contoursOf } from "./contours.js";
import { box, type Camera, closed, type Outline, type Painter, pixelOf, placed, polygon } from "./painter.js";

export const BACKGROUND = 0x0b1017;
const PLATEAUS = [0x283843, 0x344751, 0x40565e, 0x4f676c];
const CLIFF = 0x151e27;
const CLIFF_HEIGHT = 0.7;
const SHRUBS = 0x4c7d55;
const SLOW_ZONE = 0x8fd0ff;
const GRID = 4;

/** The cliff level of each cell. */
export const levelsOf = ({ level }: Header["map"]) => Uint8Array.from(level, (digit) => Number.parseInt(digit, 36));

/** The way that a ramp's cell slopes. Other cells have none, though they may take no building either. */
export function slopeOf({ width, ground, level }: Header["map"], cell: number): "x" | "y" | undefined {
  if (ground[cell] !== "1") return undefined;
  for (const reach of [1, -1, 2, -2, 3, -3]) {
    const differs = (other: number) => ground[other] === "1" && level[other] !== level[cell];
    if (differs(cell + reach * width)) return "y";
    if (differs(cell + reach)) return "x";
  }
  return undefined;
}

export class Terrain {
  readonly levels: Uint8Array;
  private readonly plateaus: { outlines: Outline[]; colour: number }[];
  private readonly open: Outline[];
  private readonly ramps: Outline[];
  private readonly treads: Outline[] = [];
  private readonly shrubs: Outline[];
  private readonly grid: Outline[] = [];

  constructor(readonly map: Header["map"]) {
    const { width, height, ground } = map;
    const levels = levelsOf(map);
    const where = (test: (cell: number) => boolean) =>
      contoursOf(
        new Int8Array(levels.length).map((_, cell) => (test(cell) ? 1 : -1)),
        width,
        height,
      );
    const used = [...new Set(levels.filter((_, cell) => ground[cell] !== "0"))].sort((a, b) => a - b);
    this.levels = levels;
    this.open = where((cell) => ground[cell] !== "0");
    this.plateaus = used.map((level, rank) => ({
      outlines: where((cell) => ground[cell] !== "0" && levels[cell] >= level),
      colour: PLATEAUS[Math.min(rank, PLATEAUS.length - 1)],
    }));
    this.shrubs = (map.sightBlockers ?? []).map((cell) =>
      polygon(5, 0.62, cell, (cell % width) + 0.5, Math.floor(cell / width) + 0.5),
    );
    this.ramps = where((cell) => slopeOf(map, cell) !== undefined);
    for (let cell = 0; cell < levels.length; cell++) {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      const slope = slopeOf(map, cell);
      if (slope) this.treads.push(slope === "y" ? [x, y + 0.5, x + 1, y + 0.5] : [x + 0.5, y, x + 0.5, y + 1]);
      if (slope || ground[cell] === "0" || x % GRID || y % GRID) continue;
      this.grid.push([x - 0.2, y, x + 0.2, y], [x, y - 0.2, x, y + 0.2]);
    }
  }

  draw(painter: Painter, camera: Camera): void {
    const { scale } = camera;
    const [x, y] = pixelOf(painter, camera, 0, 0);
    const shown = (outlines: Outline[], drop = 0) => outlines.map((each) => placed(each, x, y + drop * scale, scale));
    painter.fill([box(0, 0, painter.width, painter.height)], BACKGROUND);
    painter.fill(shown(this.open, CLIFF_HEIGHT), CLIFF);
    for (const { outlines, colour } of this.plateaus) {
      painter.fill(shown(outlines, CLIFF_HEIGHT / 2), CLIFF, 0.7);
      painter.fill(shown(outlines), colour);
    }
    painter.fill(shown(this.ramps), 0x6b7f80, 0.3);
    painter.stroke(shown(this.treads), Math.max(1, 0.16 * scale), 0xb9cbc8, 0.35);
    painter.stroke(shown(this.grid), Math.max(0.6, 0.05 * scale), 0xffffff, 0.13);
    painter.fill(shown(this.shrubs), SHRUBS, 0.8);
    for (const zone of this.map.slowZones ?? []) {
      const rings = [1, 0.65, 0.3].map((share) => polygon(40, share * zone.radius, 0, zone.x, zone.y));
      painter.fill(shown(rings.slice(0, 1)), SLOW_ZONE, 0.12);
      painter.stroke(shown(rings).map(closed), Math.max(1, 0.08 * scale), SLOW_ZONE, 0.4);
    }
    painter.stroke(shown(this.open).map(closed), Math.max(1, 0.1 * scale), 0x8fb0b5, 0.5);
  }
}
