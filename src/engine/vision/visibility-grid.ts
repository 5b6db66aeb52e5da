/** Sight for every cell. No rule needs it, so it is worked out only on request. */
import { CELL_SHIFT, HALF_CELL } from "../../core/fixed.js";
import { areaTypes } from "../state/catalog.js";
import { FIRST_NEUTRAL_SLOT, PLAYERS, Status } from "../state/enums.js";
import { areas, cells, entityAt, game, levels, ownerOfTag, setup, typeOf } from "../state/game.js";
import { levelAt } from "../state/grid.js";
import { within } from "../state/math.js";
import { scratchColumn } from "../state/memory.js";
import { seesUpCliffs, sightOf } from "./sight.js";

const ANY_LEVEL = 255;

const visible = scratchColumn<u8>(256 * 256);

function reveal(x: i32, y: i32, sight: i32, level: i32): void {
  const right = min(setup.width - 1, (x + sight) >> CELL_SHIFT);
  const top = min(setup.height - 1, (y + sight) >> CELL_SHIFT);
  for (let row = max(0, y - sight) >> CELL_SHIFT; row <= top; row++) {
    for (let column = max(0, x - sight) >> CELL_SHIFT; column <= right; column++) {
      const cell = row * setup.width + column;
      const inSight = within((column << CELL_SHIFT) + HALF_CELL - x, (row << CELL_SHIFT) + HALF_CELL - y, sight);
      if (inSight && levels[cell] <= level) visible[cell] = 1;
    }
  }
}

/** The address of a byte for each cell: 1 if the player sees its centre. Valid until the next call. */
export function visibilityGrid(player: i32): usize {
  memory.fill(visible.data, u8(!setup.fog), usize(cells.length));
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
