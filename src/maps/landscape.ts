import type { RandomStream } from "../core/random.js";
import { type Box, box, Canvas, type Corners, grow, overlap } from "./canvas.js";
import { FORMATIONS } from "./formations.js";
import { type Base, type GameMap, Ground, type Resource } from "./game-map.js";

/** The thickness of a cliff. */
export const CLIFF = 2;
/** Open cells on each side of a hall's centre cell: its resources, and two more to walk behind them. */
export const CLEARING = 10;
/** The narrowest way round an obstacle or a plateau. */
const MIN_PASSAGE = 4;
const CLEARING_CORNERS: Corners = [3, 3, 3, 3];
const MAX_CORNER_CUT = 7;
/** A diagonal ramp, in diagonal rows of cells: how far its top is from the room's corner, and its length. */
const RAMP_DEPTH = 18;
const RAMP_ROWS = 7;

/** The quadrant, seen from the hall, that holds the mineral line. */
export type Facing = readonly [x: 1 | -1, y: 1 | -1];

/** Flat, buildable ground. */
export interface Room extends Box {
  readonly level: number;
}

/**
 * Builds one side of a map; the other side follows by symmetry. Ground is carved as broad convex rooms, and whatever
 * is raised afterwards keeps a passage all round it, so no narrow gap or closed pocket arises and nothing needs repair.
 */
export class Landscape {
  private readonly canvas: Canvas;
  private readonly keptClear: Box[] = [];
  private readonly resources: Resource[] = [];
  private readonly bases: Base[] = [];

  constructor(
    readonly side: number,
    private readonly random: RandomStream,
  ) {
    this.canvas = new Canvas(side, random);
  }

  room(area: Box, level: number): Room {
    this.canvas.paint(area, Ground.Buildable, level, this.corners(3, MAX_CORNER_CUT));
    return { ...area, level };
  }

  /** Puts a base's hall on the cell (x, y). The first base is the main. */
  base(x: number, y: number, level: number, facings: readonly Facing[]): void {
    const clearing = grow(box(x, y, x + 1, y + 1), CLEARING);
    this.canvas.paint(clearing, Ground.Buildable, level, CLEARING_CORNERS);
    this.keepClear(clearing);

    // Patches do not rotate, so the formation is laid out on the map itself, where it only needs mirroring.
    const facing = this.random.pick(facings);
    const [hallX, hallY] = this.canvas.locate(x + 0.5, y + 0.5);
    const [lineX, lineY] = this.canvas.locate(x + 0.5 + facing[0], y + 0.5 + facing[1]);
    const resources = this.random.pick(FORMATIONS).map(({ kind, x: dx, y: dy, amount }) => {
      return (
        this.resources.push({ kind, x: hallX + dx * (lineX - hallX), y: hallY + dy * (lineY - hallY), amount }) - 1
      );
    });
    this.bases.push({ x: hallX, y: hallY, resources });
  }

  /** Cuts a way through the cliff on a room's right, to ground at level `beyond`. */
  exitRight(room: Room, bottom: number, width: number, beyond: number): void {
    const strip = (from: number, to: number, spread: number) =>
      box(room.right + from, bottom - spread, room.right + to, bottom + width + spread);
    this.exit(strip, room.level, beyond);
  }

  /** Cuts a way through the cliff above a room, to the low ground. */
  exitUp(room: Room, left: number, width: number): void {
    const strip = (from: number, to: number, spread: number) =>
      box(left - spread, room.top + from, left + width + spread, room.top + to);
    this.exit(strip, room.level, 0);
  }

  /**
   * Lowers a room's top right corner to the level of the room on its right, and cuts a ramp down to it in the shape of a
   * retail main's: two cells at the top, three below them, and then one and two in turn.
   */
  exitDiagonally(room: Room, beyond: Room): void {
    const top = Math.min(room.top, beyond.top);
    const edge = room.right + top - RAMP_DEPTH;
    // The two cells at the top lie either side of the ramp's axis.
    const axis = room.right - top + 1;
    for (let y = top - RAMP_DEPTH - 1; y < room.top; y++) {
      for (let x = edge - room.top; x < beyond.left + MAX_CORNER_CUT; x++) {
        const [row, aside] = [x + y - edge, Math.abs(x - y - axis)];
        const paint = (ground: Ground, level: number) => this.canvas.paint(box(x, y, x + 1, y + 1), ground, level);
        if (row >= 0 && row < RAMP_ROWS && aside <= (row === 1 ? 2 : 1)) {
          paint(Ground.Walkable, 2 * row < RAMP_ROWS ? room.level : beyond.level);
        } else if (row >= RAMP_ROWS && y < top) paint(Ground.Buildable, beyond.level);
        else if (row > 0 && x < room.right) paint(Ground.Blocked, 0);
      }
    }
  }

  /** Raises a plateau with a ramp on two or four sides, if the field has room for it. */
  plateau(area: Box): boolean {
    if (!this.hasRoomFor(area)) return false;
    const corners = this.corners(1, 2, this.isCentred(area));
    const top = grow(area, -CLIFF);
    this.canvas.paint(area, Ground.Blocked, 0, corners);
    this.canvas.paint(top, Ground.Buildable, 1, corners);

    const sides = this.isCentred(area) ? "all" : this.random.pick(["all", "across", "along"]);
    const inset = (length: number) => Math.max(2, (length - 7) >> 1);
    if (sides !== "along") {
      const margin = inset(top.top - top.bottom);
      const strip = (left: number) => box(left, top.bottom + margin, left + 1, top.top - margin);
      this.slope(strip(top.left - 1), strip(area.left));
      this.slope(strip(top.right), strip(area.right - 1));
    }
    if (sides !== "across") {
      const margin = inset(top.right - top.left);
      const strip = (bottom: number) => box(top.left + margin, bottom, top.right - margin, bottom + 1);
      this.slope(strip(top.bottom - 1), strip(area.bottom));
      this.slope(strip(top.top), strip(area.top - 1));
    }
    return true;
  }

  /** Blocks an area, if the field has room for it. */
  obstacle(area: Box): boolean {
    if (!this.hasRoomFor(area)) return false;
    const narrowest = Math.min(area.right - area.left, area.top - area.bottom);
    this.canvas.paint(area, Ground.Blocked, 0, this.corners(1, (narrowest - 1) >> 1, this.isCentred(area)));
    return true;
  }

  toMap(name: string): GameMap {
    const { side, resources, bases } = this;
    const oppositeResources = resources.map(({ kind, x, y, amount }) => ({ kind, x: side - x, y: side - y, amount }));
    const oppositeBases = bases.map((base) => ({
      x: side - base.x,
      y: side - base.y,
      resources: base.resources.map((index) => index + resources.length),
    }));
    return {
      name,
      width: side,
      height: side,
      ground: this.canvas.ground,
      level: this.canvas.level,
      resources: [...resources, ...oppositeResources],
      bases: [...bases, ...oppositeBases],
      starts: [0, bases.length],
    };
  }

  /** `strip` gives the cells between two distances from the room's edge, widened by `spread` on both sides. */
  private exit(strip: (from: number, to: number, spread: number) => Box, level: number, beyond: number): void {
    // A room's cut corner can block an end of the ramp, so both ends are opened again.
    const landing = strip(CLIFF, CLIFF + MAX_CORNER_CUT, 1);
    this.canvas.paint(strip(-MAX_CORNER_CUT, 0, 1), Ground.Buildable, level);
    this.canvas.paint(landing, Ground.Buildable, beyond);
    this.keepClear(strip(CLIFF, CLIFF + MIN_PASSAGE, 1));
    const ground = level === beyond ? Ground.Buildable : Ground.Walkable;
    this.canvas.paint(strip(-1, CLIFF / 2, 0), ground, level);
    this.canvas.paint(strip(CLIFF / 2, CLIFF + 1, 0), ground, beyond);
  }

  private slope(upper: Box, lower: Box): void {
    this.canvas.paint(upper, Ground.Walkable, 1);
    this.canvas.paint(lower, Ground.Walkable, 0);
  }

  private keepClear(area: Box): void {
    this.keptClear.push(area, this.canvas.opposite(area));
  }

  private isCentred(area: Box): boolean {
    return area.left + area.right === this.side && area.bottom + area.top === this.side;
  }

  private hasRoomFor(area: Box): boolean {
    const withPassage = grow(area, MIN_PASSAGE);
    if (!this.isCentred(area) && overlap(withPassage, this.canvas.opposite(area))) return false;
    return !this.keptClear.some((kept) => overlap(kept, area)) && this.canvas.isOpenField(withPassage);
  }

  private corners(least: number, most: number, symmetric = false): Corners {
    const cut = () => this.random.between(least, most);
    const [first, second] = [cut(), cut()];
    return symmetric ? [first, second, second, first] : [first, second, cut(), cut()];
  }
}
