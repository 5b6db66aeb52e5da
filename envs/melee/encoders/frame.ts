import { CELL, cells, length } from "../../../src/core/fixed.js";
import { enemyOf, PLAYERS } from "../../../src/game/index.js";
import { type GameMap, possibleStarts } from "../../../src/maps/game-map.js";
import type { Seat } from "./seat.js";

/** A fixed-point position. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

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
  /** By base: where its town hall goes. */
  readonly halls: readonly Point[];
}

function makeFrame({ g, player }: Seat): Frame {
  const { bases, starts } = g.setup.map;
  const halls = bases.map(({ x, y }) => ({ x: cells(x), y: cells(y) }));
  const home = halls[starts[player]];
  // With more than two starts, the enemy's is not known.
  const middle = { x: (g.width * CELL) / 2, y: (g.height * CELL) / 2 };
  const enemy = possibleStarts(g.setup.map).length > PLAYERS ? middle : halls[starts[enemyOf(player)]];
  const x = new Axis(g.width, home.x > enemy.x);
  const y = new Axis(g.height, home.y > enemy.y);
  const distance = (i: number) => length(g.resourceX(i) - home.x, g.resourceY(i) - home.y);
  const resources = [...g.setup.map.resources.keys()].sort(
    (a, b) => distance(a) - distance(b) || x.share(g.resourceX(a)) - x.share(g.resourceX(b)),
  );
  return { x, y, resources, halls };
}

/** By map, then by player. */
const frames = new WeakMap<GameMap, Frame[]>();

export function frameOf(seat: Seat): Frame {
  const { map } = seat.g.setup;
  let known = frames.get(map);
  if (!known) {
    known = [];
    frames.set(map, known);
  }
  known[seat.player] ??= makeFrame(seat);
  return known[seat.player];
}
