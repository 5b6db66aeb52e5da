/**
 * The ground that each player has had in sight. A cell's byte also holds the sight with which it was last looked out
 * from, so only a unit's first visit to a cell costs anything. Sight blockers do not count here.
 */
import { CELL, CELL_SHIFT } from "../../core/fixed.js";
import { areaTypes } from "../state/catalog.js";
import { FIRST_NEUTRAL_SLOT, Status } from "../state/enums.js";
import { areas, cells, entityAt, explored, game, levels, ownerOfTag, setup, typeOf } from "../state/game.js";
import { cellAt } from "../state/grid.js";
import { seesUpCliffs, sightOf } from "./sight.js";
import { ANY_LEVEL, lowCells, visible } from "./visibility-grid.js";

const EXPLORED = 128;
const FROM_ABOVE = 64;
const SIGHT_BITS = 63;
/** From a cell's centre to its corner, so that the circle holds what is seen from anywhere in the cell. */
const MARGIN: f64 = 0.71;

function exploreFrom(player: i32, x: i32, y: i32, sight: i32, isAbove: boolean): void {
  const first = player * cells.length;
  const centre = cellAt(x, y);
  const before = explored[first + centre];
  const reach = min(SIGHT_BITS, (sight + CELL - 1) >> CELL_SHIFT);
  if (reach <= (before & SIGHT_BITS) && (!isAbove || before & FROM_ABOVE)) return;
  explored[first + centre] = EXPLORED | reach | (isAbove ? FROM_ABOVE : 0);
  const level = isAbove ? ANY_LEVEL : levels[centre];
  const radius = f64(reach) + MARGIN;
  const column = x >> CELL_SHIFT;
  const row = y >> CELL_SHIFT;
  for (let dy = max(-reach, -row); dy <= min(reach, setup.height - 1 - row); dy++) {
    const span = i32(sqrt<f64>(radius * radius - f64(dy * dy)));
    const middle = centre + dy * setup.width;
    const last = middle + min(span, setup.width - 1 - column);
    for (let cell = middle - min(span, column); cell <= last; cell += 16) {
      const at = explored.data + usize(first + cell);
      v128.store(at, v128.or(v128.load(at), v128.and(lowCells(cell, last, level), i8x16.splat(i8(EXPLORED)))));
    }
  }
}

export function explore(): void {
  for (let slot = 0; slot < game.slotEnd; slot++) {
    const e = entityAt(slot);
    if (e.status !== Status.Free) exploreFrom(e.owner, e.x, e.y, sightOf(e), seesUpCliffs(e));
  }
  for (let i = 0; i < game.areaCount; i++) {
    const area = areas.at(i);
    const type = areaTypes.at(area.type);
    if (type.reveals) exploreFrom(ownerOfTag(area.source), area.x, area.y, type.radius, true);
  }
  for (let i = 0; game.hasHeldTowers && i < game.neutralCount; i++) {
    const tower = entityAt(FIRST_NEUTRAL_SLOT - i);
    if (tower.heldBy === 1 || tower.heldBy === 2)
      exploreFrom(tower.heldBy >> 1, tower.x, tower.y, typeOf(tower).sight, true);
  }
}

/** The address of a byte for each cell, 1 if it is explored. All is, where none is tracked. Valid until the next call. */
export function exploredGrid(player: i32): usize {
  if (!setup.tracksExplored) memory.fill(visible.data, 1, usize(cells.length));
  else for (let cell = 0; cell < cells.length; cell++) visible[cell] = explored[player * cells.length + cell] >> 7;
  return visible.data;
}
