/** The `spatial` observation: square planes of bytes that cover the whole map, as an image with channels first. */

import { AREAS } from "../../../src/catalog/abilities.js";
import { Area } from "../../../src/catalog/ids.js";
import { Trait } from "../../../src/catalog/kinds.js";
import { priceOf, UNITS } from "../../../src/catalog/units.js";
import { CELL, HALF_CELL, POINT, within } from "../../../src/core/fixed.js";
import { cellAt, type Game, levelAt, ownerOf, seesUpCliffs, sightOf, typeOf } from "../../../src/game/index.js";
import { Ground } from "../../../src/maps/game-map.js";
import type { ObservationArray } from "../../core/spaces.js";
import type { ObservationEncoder } from "./encoder.js";
import { fieldNames } from "./fields.js";
import { type Frame, frameOf } from "./frame.js";
import type { Seat } from "./seat.js";
import { emptyTable, listRows, MAX_ROWS, Row } from "./table.js";

enum Plane {
  walkable,
  buildable,
  height,
  visible,
  minerals,
  gas,
}

/** Offsets from a side's first plane, which is `OWN` or `ENEMY`. */
enum Side {
  buildings,
  workers,
  army,
  flyers,
  life,
}

const SIDE_FIELDS = fieldNames(Side);
const FIELDS = [
  ...fieldNames(Plane),
  ...["own", "enemy"].flatMap((side) => SIDE_FIELDS.map((name) => `${side}.${name}`)),
];
const OWN = fieldNames(Plane).length;
const ENEMY = OWN + SIDE_FIELDS.length;

const FULL = 255;
const PER_LEVEL = 64;
const PER_UNIT = 64;
const PRICE_PER_STEP = 4;
const LIFE_PER_STEP = 4 * POINT;

/** Draws one seat's planes on one map. */
class Painter {
  private readonly area: number;
  /** The position of each column's and each row's middle. */
  private readonly xs: Int32Array;
  private readonly ys: Int32Array;
  /** The planes before `visible`, which never change. */
  private readonly terrain: Uint8Array;
  private readonly levels: Uint8Array;
  private readonly table = emptyTable();
  private out!: ObservationArray;
  private offset = 0;

  constructor(
    g: Game,
    readonly frame: Frame,
    private readonly side: number,
  ) {
    this.area = side * side;
    this.xs = Int32Array.from({ length: side }, (_, pixel) => frame.x.middle(pixel, side));
    this.ys = Int32Array.from({ length: side }, (_, pixel) => frame.y.middle(pixel, side));
    this.terrain = new Uint8Array(Plane.visible * this.area);
    this.levels = new Uint8Array(this.area);
    const { ground, level } = g.setup.map;
    for (let pixel = 0; pixel < this.area; pixel++) {
      const cell = cellAt(g, this.xs[pixel % side], this.ys[Math.floor(pixel / side)]);
      this.levels[pixel] = level[cell];
      this.terrain[Plane.walkable * this.area + pixel] = ground[cell] === Ground.Blocked ? 0 : FULL;
      this.terrain[Plane.buildable * this.area + pixel] = ground[cell] === Ground.Buildable ? FULL : 0;
      this.terrain[Plane.height * this.area + pixel] = Math.min(FULL, PER_LEVEL * level[cell]);
    }
  }

  paint(seat: Seat, out: ObservationArray, offset: number): void {
    const { g } = seat;
    this.out = out;
    this.offset = offset;
    out.set(this.terrain, offset);
    out.fill(0, this.start(Plane.visible), this.start(FIELDS.length));
    const { count, own, kinds, items } = listRows(seat, MAX_ROWS, this.table);
    for (let row = 0; row < count; row++) this.paintRow(g, kinds[row], items[row]);
    if (!g.setup.fog) {
      out.fill(FULL, this.start(Plane.visible), this.start(Plane.visible + 1));
      return;
    }
    for (let row = 0; row < own; row++) {
      const e = items[row];
      this.reveal(g.x(e), g.y(e), sightOf(g, e), seesUpCliffs(g, e) ? FULL : levelAt(g, g.x(e), g.y(e)));
    }
    for (let i = 0; i < g.areaCount; i++) {
      if (g.areaType(i) !== Area.Scan || ownerOf(g.areaSource(i)) !== seat.player) continue;
      this.reveal(g.areaX(i), g.areaY(i), AREAS[Area.Scan].radius, FULL);
    }
  }

  private start(plane: number): number {
    return this.offset + plane * this.area;
  }

  private paintRow(g: Game, kind: Row, item: number): void {
    if (kind === Row.Resource) {
      if (g.isGeyser(item)) this.cover(Plane.gas, g.resourceX(item), g.resourceY(item), 3, 3);
      else this.cover(Plane.minerals, g.resourceX(item), g.resourceY(item), 2, 1);
    } else if (kind === Row.Remembered) {
      const { footprint } = UNITS[g.memoryType(item)];
      this.cover(ENEMY + Side.buildings, g.memoryX(item), g.memoryY(item), footprint, footprint);
    } else {
      this.paintEntity(g, item, kind === Row.Own ? OWN : ENEMY);
    }
  }

  private paintEntity(g: Game, e: number, first: number): void {
    const type = typeOf(g, e);
    const pixel = this.frame.y.pixel(g.y(e), this.side) * this.side + this.frame.x.pixel(g.x(e), this.side);
    if (type.footprint) this.cover(first + Side.buildings, g.x(e), g.y(e), type.footprint, type.footprint);
    else if (type.traits & Trait.Worker) this.add(first + Side.workers, pixel, PER_UNIT);
    else this.add(first + Side.army, pixel, priceOf(type) / PRICE_PER_STEP);
    if (type.traits & Trait.Flying) this.add(first + Side.flyers, pixel, PER_UNIT);
    this.add(first + Side.life, pixel, (g.hp(e) + g.shields(e)) / LIFE_PER_STEP);
  }

  private add(plane: number, pixel: number, amount: number): void {
    const at = this.start(plane) + pixel;
    this.out[at] = Math.min(FULL, this.out[at] + Math.ceil(amount));
  }

  /** Fills each pixel that a rectangle of cells touches. */
  private cover(plane: number, x: number, y: number, width: number, height: number): void {
    const { frame, side } = this;
    const left = frame.x.first(x, width * HALF_CELL - 1, side);
    const right = frame.x.last(x, width * HALF_CELL - 1, side);
    const top = frame.y.last(y, height * HALF_CELL - 1, side);
    for (let row = frame.y.first(y, height * HALF_CELL - 1, side); row <= top; row++) {
      for (let column = left; column <= right; column++) this.out[this.start(plane) + row * side + column] = FULL;
    }
  }

  /** Marks the pixels whose middles are within `sight`, and no higher than `level`. */
  private reveal(x: number, y: number, sight: number, level: number): void {
    const { frame, side, xs, ys, levels, out } = this;
    const start = this.start(Plane.visible);
    const left = frame.x.first(x, sight + CELL, side);
    const right = frame.x.last(x, sight + CELL, side);
    const top = frame.y.last(y, sight + CELL, side);
    for (let row = frame.y.first(y, sight + CELL, side); row <= top; row++) {
      for (let column = left; column <= right; column++) {
        const pixel = row * side + column;
        if (out[start + pixel] !== 0 || levels[pixel] > level) continue;
        if (within(xs[column] - x, ys[row] - y, sight)) out[start + pixel] = FULL;
      }
    }
  }
}

export function spatialObservation(resolution: number): ObservationEncoder {
  const shape = [FIELDS.length, resolution, resolution];
  let painter: Painter | undefined;
  return {
    spec: { name: "spatial", dtype: "uint8", shape, low: 0, high: FULL, fields: FIELDS },
    write(seat, out, offset) {
      const frame = frameOf(seat);
      if (painter?.frame !== frame) painter = new Painter(seat.g, frame, resolution);
      painter.paint(seat, out, offset);
    },
  };
}
