/** Sight for every cell. No rule needs it, so it is worked out only on request. */
import { CELL_SHIFT, HALF_CELL } from "../../core/fixed.js";
import { areaTypes } from "../state/catalog.js";
import { Cell, FIRST_NEUTRAL_SLOT, PLAYERS, Status } from "../state/enums.js";
import { areas, cells, entityAt, game, hasFog, levels, ownerOfTag, setup, typeOf } from "../state/game.js";
import { levelAt } from "../state/grid.js";
import { scratchColumn } from "../state/memory.js";
import { isScreened, seesUpCliffs, sightOf } from "./sight.js";

export const ANY_LEVEL = 255;

/** It has room for a last store of 16 cells. */
export const visible = scratchColumn<u8>(256 * 256 + 16);

/** It may also say yes for one just to the right. */
function hasSightBlocker(left: i32, bottom: i32, right: i32, top: i32): bool {
  let bits = i16x8.splat(0);
  for (let row = bottom * setup.width; row <= top * setup.width; row += setup.width) {
    for (let cell = row + left; cell <= row + right; cell += 8)
      bits = v128.or(bits, v128.load(cells.data + usize(2 * cell)));
  }
  return i16x8.bitmask(i16x8.ne(v128.and(bits, i16x8.splat(i16(Cell.SightBlocker))), i16x8.splat(0))) !== 0;
}

/** Of the 16 cells from `cell` on, as far as `last`: those that are not above `level`. */
export function lowCells(cell: i32, last: i32, level: i32): v128 {
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const inSpan = i8x16.le_u(lanes, i8x16.splat(i8(min(15, last - cell))));
  return v128.and(inSpan, i8x16.le_u(v128.load(levels.data + usize(cell)), i8x16.splat(i8(level))));
}

/** Those of them that are not yet visible. */
function candidates(cell: i32, last: i32, level: i32): v128 {
  return v128.and(lowCells(cell, last, level), i8x16.eq(v128.load(visible.data + usize(cell)), i8x16.splat(0)));
}

function reveal(x: i32, y: i32, sight: i32, level: i32): void {
  const left = max(0, x - sight) >> CELL_SHIFT;
  const bottom = max(0, y - sight) >> CELL_SHIFT;
  const right = min(setup.width - 1, (x + sight) >> CELL_SHIFT);
  const top = min(setup.height - 1, (y + sight) >> CELL_SHIFT);
  const mayBeScreened = game.hasSightBlockers && level !== ANY_LEVEL && hasSightBlocker(left, bottom, right, top);
  for (let row = bottom; row <= top; row++) {
    const centreY = (row << CELL_SHIFT) + HALF_CELL;
    if (abs(centreY - y) > sight) continue;
    const span = i32(sqrt<f64>(f64(sight) * f64(sight) - f64(centreY - y) * f64(centreY - y)));
    const start = row * setup.width;
    const last = start + min(right, (x + span - HALF_CELL) >> CELL_SHIFT);
    for (let first = start + max(left, (x - span + HALF_CELL - 1) >> CELL_SHIFT); first <= last; first += 16) {
      const found = candidates(first, last, level);
      const at = visible.data + usize(first);
      if (!mayBeScreened) v128.store(at, i8x16.sub(v128.load(at), found));
      for (let lanes = mayBeScreened ? i8x16.bitmask(found) : 0; lanes !== 0; lanes &= lanes - 1) {
        const cell = first + ctz(lanes);
        const centreX = ((cell - start) << CELL_SHIFT) + HALF_CELL;
        if (levels[cell] < level || !isScreened(x, y, centreX, centreY, 0)) visible[cell] = 1;
      }
    }
  }
}

/** The address of a byte for each cell: 1 if the player sees its centre. Valid until the next call. */
export function visibilityGrid(player: i32): usize {
  memory.fill(visible.data, u8(!hasFog(player)), usize(cells.length));
  if (!hasFog(player)) return visible.data;
  for (let slot = player; slot < game.slotEnd; slot += PLAYERS) {
    const e = entityAt(slot);
    if (e.status !== Status.Free) reveal(e.x, e.y, sightOf(e), seesUpCliffs(e) ? ANY_LEVEL : levelAt(e.x, e.y));
  }
  for (let i = 0; i < game.areaCount; i++) {
    const area = areas.at(i);
    const type = areaTypes.at(area.type);
    if (type.reveals && ownerOfTag(area.source) === player) reveal(area.x, area.y, type.radius, ANY_LEVEL);
  }
  for (let i = 0; i < game.neutralCount; i++) {
    const tower = entityAt(FIRST_NEUTRAL_SLOT - i);
    if (tower.heldBy === 1 << player) reveal(tower.x, tower.y, typeOf(tower).sight, ANY_LEVEL);
  }
  return visible.data;
}
