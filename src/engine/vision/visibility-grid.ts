/** Sight for every cell. No rule needs it, so it is worked out only on request. */
import { CELL_SHIFT, HALF_CELL } from "../../core/fixed.js";
import { areaTypes } from "../state/catalog.js";
import { Cell, FIRST_NEUTRAL_SLOT, PLAYERS, Status } from "../state/enums.js";
import { areas, cells, entityAt, game, hasFog, levels, ownerOfTag, setup, typeOf } from "../state/game.js";
import { levelAt } from "../state/grid.js";
import { within } from "../state/math.js";
import { scratchColumn } from "../state/memory.js";
import { isScreened, seesUpCliffs, sightOf } from "./sight.js";

export const ANY_LEVEL = 255;

export const visible = scratchColumn<u8>(256 * 256);

function hasSightBlocker(left: i32, bottom: i32, right: i32, top: i32): boolean {
  let bits = 0;
  for (let row = bottom * setup.width; row <= top * setup.width; row += setup.width) {
    for (let cell = row + left; cell <= row + right; cell++) bits |= cells[cell];
  }
  return (bits & Cell.SightBlocker) !== 0;
}

function reveal(x: i32, y: i32, sight: i32, level: i32): void {
  const left = max(0, x - sight) >> CELL_SHIFT;
  const bottom = max(0, y - sight) >> CELL_SHIFT;
  const right = min(setup.width - 1, (x + sight) >> CELL_SHIFT);
  const top = min(setup.height - 1, (y + sight) >> CELL_SHIFT);
  const mayBeScreened = game.hasSightBlockers && level !== ANY_LEVEL && hasSightBlocker(left, bottom, right, top);
  for (let row = bottom; row <= top; row++) {
    const centreY = (row << CELL_SHIFT) + HALF_CELL;
    for (let column = left; column <= right; column++) {
      const cell = row * setup.width + column;
      const centreX = (column << CELL_SHIFT) + HALF_CELL;
      if (visible[cell] !== 0 || levels[cell] > level || !within(centreX - x, centreY - y, sight)) continue;
      if (!mayBeScreened || levels[cell] < level || !isScreened(x, y, centreX, centreY, 0)) visible[cell] = 1;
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
