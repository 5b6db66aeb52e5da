/** The `spatial` observation: square planes of bytes that cover the whole map, as an image with channels first. */

import { AREAS } from "../../../src/catalog/abilities.js";
import { POWER_RADIUS } from "../../../src/catalog/figures.js";
import { Area } from "../../../src/catalog/ids.js";
import { Trait } from "../../../src/catalog/kinds.js";
import { priceOf, UNITS } from "../../../src/catalog/units.js";
import { POINT } from "../../../src/core/fixed.js";
import {
  Cell,
  cellBits,
  exploredGrid,
  type Game,
  levelAt,
  ownerOf,
  radarContacts,
  Status,
  seesArea,
  seesUpCliffs,
  sightOf,
  typeOf,
  visibilityGrid,
} from "../../../src/game/index.js";
import { Ground } from "../../../src/maps/game-map.js";
import type { ObservationArray } from "../../core/spaces.js";
import type { MatchLayout } from "../layout.js";
import { Canvas, FULL } from "./canvas.js";
import type { ObservationEncoder } from "./encoder.js";
import { fieldNames } from "./fields.js";
import { frameOf } from "./frame.js";
import type { Seat } from "./seat.js";
import { believesInResource, Row, Table } from "./table.js";
import { type TypeIndices, typeIndices } from "./type-indices.js";

// biome-ignore format: a line for each group of planes
enum Plane {
  walkable, buildable, height,
  visible, minerals, gas,
  "own.buildings", "own.workers", "own.army", "own.flyers", "own.life",
  "enemy.buildings", "enemy.workers", "enemy.army", "enemy.flyers", "enemy.life",
  // `v0` ends before these.
  explored, creep, power, "neutral.types", "own.types", "enemy.types", "own.spells", "enemy.spells", radar,
}

/** Offsets from a side's first plane. */
// biome-ignore format: a list of names reads better on one line
enum Side { buildings, workers, army, flyers, life }

export const PER_LEVEL = 64;
export const PER_UNIT = 64;
export const PRICE_PER_STEP = 4;
export const LIFE_PER_STEP = 4 * POINT;

function planeCount({ version }: MatchLayout): number {
  return version === "v0" ? Plane.explored : fieldNames(Plane).length;
}

/** Draws one seat's planes on one map. */
class Painter {
  /** The planes before `visible`, which never change. */
  private readonly terrain: Uint8Array;
  private readonly table: Table;
  private readonly types: TypeIndices;
  private readonly planes: number;
  /** By area: its value in the planes of spells. */
  private readonly spells: readonly number[];

  constructor(
    g: Game,
    layout: MatchLayout,
    readonly canvas: Canvas,
  ) {
    const { area, cells } = canvas;
    const { ground, level } = g.setup.map;
    this.terrain = new Uint8Array(Plane.visible * area);
    cells.forEach((cell, pixel) => {
      this.terrain[Plane.walkable * area + pixel] = ground[cell] === Ground.Blocked ? 0 : FULL;
      this.terrain[Plane.buildable * area + pixel] = ground[cell] === Ground.Buildable ? FULL : 0;
      this.terrain[Plane.height * area + pixel] = Math.min(FULL, PER_LEVEL * level[cell]);
    });
    this.table = new Table(layout);
    this.types = typeIndices(layout);
    this.planes = planeCount(layout);
    this.spells = AREAS.map(({ name }) => 1 + layout.spells.indexOf(name));
  }

  paint(seat: Seat, out: ObservationArray, offset: number): void {
    const { g } = seat;
    const { canvas } = this;
    canvas.out = out;
    canvas.offset = offset;
    out.set(this.terrain, offset);
    out.fill(0, canvas.start(Plane.visible), canvas.start(this.planes));
    const { count, kinds, items } = this.table.fill(seat);
    for (let row = 0; row < count; row++) this.paintRow(g, kinds[row], items[row]);
    if (this.planes === Plane.explored) {
      this.paintSightOfV0(seat);
      return;
    }
    for (let row = 0; row < count; row++) this.paintType(g, kinds[row], items[row]);
    for (const i of canvas.frame.resources) if (believesInResource(seat, i)) this.paintResource(g, i, true);
    this.paintGround(seat);
    this.paintSpells(seat);
    for (const e of radarContacts(g, seat.player)) canvas.add(Plane.radar, canvas.pixelAt(g.x(e), g.y(e)), PER_UNIT);
  }

  private paintRow(g: Game, kind: Row, item: number): void {
    if (kind === Row.Resource) {
      this.paintResource(g, item, false);
    } else if (kind === Row.Remembered) {
      const { footprint } = UNITS[g.memoryType(item)];
      this.canvas.cover(Plane["enemy.buildings"], g.memoryX(item), g.memoryY(item), footprint, footprint);
    } else if (kind !== Row.Neutral) {
      this.paintEntity(g, item, kind === Row.Own ? Plane["own.buildings"] : Plane["enemy.buildings"]);
    }
  }

  private paintResource(g: Game, i: number, withType: boolean): void {
    const { canvas } = this;
    const isGeyser = g.isGeyser(i);
    const width = isGeyser ? 3 : 2;
    const height = isGeyser ? 3 : 1;
    canvas.cover(isGeyser ? Plane.gas : Plane.minerals, g.resourceX(i), g.resourceY(i), width, height);
    if (!withType) return;
    const index = this.types.of(g, Row.Resource, i);
    canvas.cover(Plane["neutral.types"], g.resourceX(i), g.resourceY(i), width, height, index);
  }

  private paintEntity(g: Game, e: number, first: number): void {
    const { canvas } = this;
    const type = typeOf(g, e);
    const pixel = canvas.pixelAt(g.x(e), g.y(e));
    if (type.footprint) canvas.cover(first + Side.buildings, g.x(e), g.y(e), type.footprint, type.footprint);
    else if (type.traits & Trait.Worker) canvas.add(first + Side.workers, pixel, PER_UNIT);
    else canvas.add(first + Side.army, pixel, priceOf(type) / PRICE_PER_STEP);
    if (type.traits & Trait.Flying) canvas.add(first + Side.flyers, pixel, PER_UNIT);
    canvas.add(first + Side.life, pixel, (g.hp(e) + g.shields(e)) / LIFE_PER_STEP);
  }

  /** A unit goes over a building, and a later row's unit over an earlier one's. */
  private paintType(g: Game, kind: Row, item: number): void {
    const { canvas } = this;
    const isRemembered = kind === Row.Remembered;
    if (kind === Row.Own && g.status(item) === Status.Inside) return;
    const { footprint } = UNITS[isRemembered ? g.memoryType(item) : g.type(item)];
    const x = isRemembered ? g.memoryX(item) : g.x(item);
    const y = isRemembered ? g.memoryY(item) : g.y(item);
    const others = kind === Row.Neutral ? Plane["neutral.types"] : Plane["enemy.types"];
    const plane = kind === Row.Own ? Plane["own.types"] : others;
    const index = this.types.of(g, kind, item);
    if (footprint) canvas.cover(plane, x, y, footprint, footprint, index);
    else canvas.set(plane, canvas.pixelAt(x, y), index);
  }

  private paintGround({ g, player }: Seat): void {
    const { canvas, table } = this;
    const visible = visibilityGrid(g, player);
    canvas.sample(Plane.visible, visible);
    canvas.sample(Plane.explored, exploredGrid(g, player));
    for (let pixel = 0; pixel < canvas.area; pixel++) {
      const cell = canvas.cells[pixel];
      if (visible[cell] && cellBits(g, cell) & Cell.Creep) canvas.set(Plane.creep, pixel, FULL);
    }
    for (let row = 0; row < table.own; row++) {
      const e = table.items[row];
      if (!(typeOf(g, e).traits & Trait.PowerSource) || g.status(e) !== Status.Ready) continue;
      canvas.disc(Plane.power, g.x(e), g.y(e), POWER_RADIUS, levelAt(g, g.x(e), g.y(e)));
    }
  }

  /** The centres go last, so that a spell shows even if it is smaller than a pixel, or inside another. */
  private paintSpells({ g, player }: Seat): void {
    const { canvas } = this;
    for (const isCentre of [false, true]) {
      for (let i = 0; i < g.areaCount; i++) {
        const value = this.spells[g.areaType(i)];
        const isOwn = ownerOf(g.areaSource(i)) === player;
        if (!value || !seesArea(g, player, i)) continue;
        const plane = isOwn ? Plane["own.spells"] : Plane["enemy.spells"];
        if (isCentre) canvas.set(plane, canvas.pixelAt(g.areaX(i), g.areaY(i)), value);
        else canvas.disc(plane, g.areaX(i), g.areaY(i), AREAS[g.areaType(i)].radius, FULL, value);
      }
    }
  }

  /** It goes by a pixel's middle, and not by the centre of the cell there. */
  private paintSightOfV0({ g, player }: Seat): void {
    const { canvas, table } = this;
    if (!g.setup.fog) {
      canvas.out.fill(FULL, canvas.start(Plane.visible), canvas.start(Plane.visible + 1));
      return;
    }
    for (let row = 0; row < table.own; row++) {
      const e = table.items[row];
      const level = seesUpCliffs(g, e) ? FULL : levelAt(g, g.x(e), g.y(e));
      canvas.disc(Plane.visible, g.x(e), g.y(e), sightOf(g, e), level);
    }
    for (let i = 0; i < g.areaCount; i++) {
      if (g.areaType(i) !== Area.Scan || ownerOf(g.areaSource(i)) !== player) continue;
      canvas.disc(Plane.visible, g.areaX(i), g.areaY(i), AREAS[Area.Scan].radius);
    }
  }
}

export function spatialObservation(layout: MatchLayout, resolution: number): ObservationEncoder {
  const fields = fieldNames(Plane).slice(0, planeCount(layout));
  const shape = [fields.length, resolution, resolution];
  let painter: Painter | undefined;
  return {
    spec: { name: "spatial", dtype: "uint8", shape, low: 0, high: FULL, fields },
    write(seat, out, offset) {
      const frame = frameOf(seat);
      if (painter?.canvas.frame !== frame) painter = new Painter(seat.g, layout, new Canvas(seat.g, frame, resolution));
      painter.paint(seat, out, offset);
    },
  };
}
