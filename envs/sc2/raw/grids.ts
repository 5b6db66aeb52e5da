/** The grids of `game_info`. They run row by row from the bottom. */
import { Trait } from "../../../src/catalog/kinds.js";
import { UNITS, type UnitType } from "../../../src/catalog/units.js";
import { CELL_SHIFT, HALF_CELL } from "../../../src/core/fixed.js";
import { Cell, cellBits, firstMemory, type Game, PLAYERS, Status, typeOf } from "../../../src/game/index.js";
import { Ground } from "../../../src/maps/game-map.js";
import type { Api, Draft } from "../protocol/messages.js";

export function imageOf(g: Game, bits_per_pixel: 1 | 8, data: Uint8Array): Draft<Api.ImageData> {
  return { bits_per_pixel, size: { x: g.width, y: g.height }, data };
}

/** From a 0 or 1 for each cell, with the high bit first. */
function packBits(cells: Uint8Array): Uint8Array {
  const bits = new Uint8Array(Math.ceil(cells.length / 8));
  for (let cell = 0; cell < cells.length; cell++) bits[cell >> 3] |= cells[cell] << (7 - (cell & 7));
  return bits;
}

/** It stays the same under buildings and resources. */
export function placementBits(g: Game): Uint8Array {
  return packBits(g.setup.map.ground.map((ground) => Number(ground === Ground.Buildable)));
}

/** Where one player believes that ground units can walk. It is worked out anew only after that may have changed. */
export class PathingGrid {
  /** 1 for each open cell. It is another array after each change. */
  open = new Uint8Array();
  bits: Uint8Array = new Uint8Array();
  private version = "";

  constructor(
    private readonly g: Game,
    private readonly player: number,
  ) {}

  refresh(): this {
    const { g, player } = this;
    const [first, end] = [firstMemory(g, player), firstMemory(g, player) + g.memoryCount(player)];
    // An enemy's Depot that is raised or lowered changes no site.
    let rememberedTypes = 0;
    for (let i = first; i < end; i++) rememberedTypes += g.memoryType(i) * (i - first + 1);
    const version = `${g.siteVersion(player)} ${rememberedTypes}`;
    if (version === this.version) return this;

    const { ground } = g.setup.map;
    const known = Cell.KnownNeutral << player;
    this.open = new Uint8Array(ground.length);
    for (let cell = 0; cell < ground.length; cell++) {
      if (ground[cell] !== Ground.Blocked && !(cellBits(g, cell) & known)) this.open[cell] = 1;
    }
    for (let e = player; e < g.slotEnd; e += PLAYERS) {
      if (g.status(e) !== Status.Free) this.block(typeOf(g, e), g.x(e), g.y(e));
    }
    for (let i = first; i < end; i++) this.block(UNITS[g.memoryType(i)], g.memoryX(i), g.memoryY(i));
    this.bits = packBits(this.open);
    this.version = version;
    return this;
  }

  private block({ footprint, traits }: UnitType, x: number, y: number): void {
    const [left, bottom] = [x, y].map((centre) => (centre - footprint * HALF_CELL) >> CELL_SHIFT);
    for (let row = bottom; row < bottom + footprint && !(traits & Trait.Underfoot); row++) {
      this.open.fill(0, row * this.g.width + left, row * this.g.width + left + footprint);
    }
  }
}
