/** The rocks, towers and scenery of a map file. */
import type { Point } from "./bases.js";
import { Ground, type NeutralName, type Outline } from "./game-map.js";
import type { Grid } from "./grid.js";
import { type MapDocument, MapError } from "./map-format.js";
import { neutralType, releasedNeutralType } from "./neutral-types.js";

export interface PlacedNeutral extends Point {
  /** Left out for what stays for good. */
  readonly unit?: NeutralName;
  readonly slowRadius?: number;
  readonly ground: Ground;
  readonly cells: readonly number[];
}

/** The retail game also moves a footprint to the nearest place where it lines up with the cells. */
function snap({ x, y }: Point, [width, height]: Outline): Point {
  return { x: Math.round(x - width / 2) + width / 2, y: Math.round(y - height / 2) + height / 2 };
}

/** The first `slots` of those that can be entities become entities. With no slots, the footprints are those of `-v0`. */
export function readNeutrals({ otherNeutral = [] }: MapDocument, grid: Grid, slots: number): PlacedNeutral[] {
  let entities = 0;
  return otherNeutral.map((neutral, index) => {
    const type = (slots === 0 && releasedNeutralType(neutral.type)) || neutralType(neutral.type);
    if (!type) {
      const advice = "draw it in pathing and remove this entry";
      throw new MapError(["otherNeutral", index, "type"], `no footprint is known for this type; ${advice}`);
    }
    if (neutral.x > grid.width || neutral.y > grid.height) {
      throw new MapError(["otherNeutral", index], `(${neutral.x}, ${neutral.y}) is outside the map`);
    }
    const centre = snap(neutral, type.outline);
    const cells = grid.cellsInOutline(centre, type.outline);
    return { ...centre, ...type, cells, unit: type.unit && entities++ < slots ? type.unit : undefined };
  });
}

export function stampNeutrals({ ground }: Grid, neutrals: readonly PlacedNeutral[], except: ReadonlySet<number>): void {
  for (const neutral of neutrals) {
    for (const cell of neutral.cells) {
      if (!except.has(cell) || neutral.ground !== Ground.Blocked) ground[cell] = Math.min(ground[cell], neutral.ground);
    }
  }
}
