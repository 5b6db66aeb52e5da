/** Sight and creep as the game's API shows them. A client asks for both at every step, so they take 16 cells at a time. */
import { Cell } from "../state/enums.js";
import { cells, explored, setup } from "../state/game.js";
import { scratchColumn } from "../state/memory.js";
import { visibilityGrid, visible } from "./visibility-grid.js";

const creep = scratchColumn<u8>((256 * 256) / 8);

/** The address of a byte for each cell: 2 in sight, 1 explored, and else 0. Valid until the next call for any grid. */
export function sightImage(player: i32): usize {
  visibilityGrid(player);
  const memory = explored.data + usize(player * cells.length);
  for (let cell: usize = 0; cell < usize(cells.length); cell += 16) {
    const now = v128.load(visible.data + cell);
    const before = setup.tracksExplored ? i8x16.shr_u(v128.load(memory + cell), 7) : i8x16.splat(1);
    v128.store(visible.data + cell, i8x16.max_u(i8x16.add(now, now), before));
  }
  return visible.data;
}

/** The address of a bit for each cell, high bit first: creep that is in sight. Call it just after `sightImage`. */
export function creepImage(): usize {
  for (let byte = 0; byte < (cells.length + 7) >> 3; byte++) {
    const inSight = i16x8.eq(v128.load8x8_u(visible.data + usize(8 * byte)), i16x8.splat(2));
    const bits = v128.and(v128.load(cells.data + usize(16 * byte)), i16x8.splat(i16(Cell.Creep)));
    const shown = v128.and(inSight, i16x8.ne(bits, i16x8.splat(0)));
    creep[byte] = u8(i16x8.bitmask(i16x8.shuffle(shown, shown, 7, 6, 5, 4, 3, 2, 1, 0)));
  }
  return creep.data;
}
