import type { Commander } from "../../../src/bots/commander/commander.js";
import type { MapAnalysis } from "../../../src/bots/commander/map-analysis.js";
import { CELL, length } from "../../../src/core/fixed.js";

/** One direction of the map, counted from the edge nearer to the player's main. */
class Axis {
  private readonly extent: number;

  constructor(
    side: number,
    private readonly isFlipped: boolean,
  ) {
    this.extent = side * CELL;
  }

  /** From 0 to 1. */
  share(position: number): number {
    return Math.max(0, Math.min(1, (this.isFlipped ? this.extent - position : position) / this.extent));
  }

  pixel(position: number, resolution: number): number {
    return Math.min(resolution - 1, Math.floor(this.share(position) * resolution));
  }

  /** The lowest pixel within `reach` of a position. */
  first(position: number, reach: number, resolution: number): number {
    return this.pixel(this.isFlipped ? position + reach : position - reach, resolution);
  }

  last(position: number, reach: number, resolution: number): number {
    return this.first(position, -reach, resolution);
  }

  /** The position of a pixel's middle, kept off the outermost cells, which are not in play. */
  middle(pixel: number, resolution: number): number {
    const along = Math.floor(((pixel + 0.5) * this.extent) / resolution);
    return Math.max(CELL, Math.min(this.extent - CELL - 1, this.isFlipped ? this.extent - along : along));
  }
}

/** The map as one seat sees it: mirrored so that its main has the lower coordinates, whichever start it has. */
export interface Frame {
  readonly x: Axis;
  readonly y: Axis;
  /** The map's resources, from the nearest to the player's main. */
  readonly resources: readonly number[];
}

const frames = new WeakMap<MapAnalysis, Frame>();

export function frameOf({ g, terrain }: Commander): Frame {
  const known = frames.get(terrain);
  if (known) return known;
  const home = terrain.halls[terrain.expansions[0]];
  const enemy = terrain.halls[terrain.enemyStart];
  const x = new Axis(g.width, home.x > enemy.x);
  const y = new Axis(g.height, home.y > enemy.y);
  const distance = (i: number) => length(g.resourceX(i) - home.x, g.resourceY(i) - home.y);
  const resources = [...g.setup.map.resources.keys()].sort(
    (a, b) => distance(a) - distance(b) || x.share(g.resourceX(a)) - x.share(g.resourceX(b)),
  );
  const frame = { x, y, resources };
  frames.set(terrain, frame);
  return frame;
}
