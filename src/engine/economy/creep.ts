/**
 * Creep grows from each source a cell at a time, nearest first, and recedes from its edge where no source is in range.
 * It belongs to nobody. It changes only now and then, since each change makes both players look for sites anew.
 */

import { Condition, Trait } from "../../catalog/kinds.js";
import { CELL, CELL_SHIFT } from "../../core/fixed.js";
import { addHit, HitKind } from "../combat/hits.js";
import { figures } from "../state/catalog.js";
import { noteSiteChange } from "../state/entities.js";
import { Entity } from "../state/entity.js";
import { Cell, Order, PLAYERS, Status } from "../state/enums.js";
import { cells, entityAt, game, levels, setup, typeOf } from "../state/game.js";
import { bitsAt, cellAt, levelAt } from "../state/grid.js";
import { within } from "../state/math.js";
import { scratchColumn } from "../state/memory.js";
import { makeSpiral } from "../state/spiral.js";

const CREEP_LOOPS = 32;
/** In cells, and more than any source's radius. */
const WIDEST = 13;
const MAX_CELLS = 256 * 256;

enum Mark {
  None,
  Supported,
  Dying,
}

const offsets = makeSpiral(WIDEST, 1);
const marks = scratchColumn<u8>(MAX_CELLS);

function isWithin(index: i32, radius: i32): boolean {
  return within(offsets[2 * index] * CELL, offsets[2 * index + 1] * CELL, radius);
}

/** The cell at an offset from a source, or 0 off the map. Turning with the map's halves treats both seats alike. */
function cellNear(e: Entity, index: i32): i32 {
  const turn = 2 * e.y < setup.height * CELL ? 1 : -1;
  const x = (e.x >> CELL_SHIFT) + turn * offsets[2 * index];
  const y = (e.y >> CELL_SHIFT) + turn * offsets[2 * index + 1];
  return x > 0 && y > 0 && x < setup.width - 1 && y < setup.height - 1 ? y * setup.width + x : 0;
}

function neighbourBits(cell: i32, inverted: i32): i32 {
  const across = (cells[cell - 1] ^ inverted) | (cells[cell + 1] ^ inverted);
  return across | (cells[cell - setup.width] ^ inverted) | (cells[cell + setup.width] ^ inverted);
}

/** Covers up to `count` more cells within `radius`. It crosses no wall and no cliff. True if it covered any. */
function grow(e: Entity, radius: i32, count: i32): boolean {
  let covered = 0;
  for (; covered < count && isWithin(e.creepReach, radius); e.creepReach++) {
    const cell = cellNear(e, e.creepReach);
    if (cell === 0 || cells[cell] & (Cell.Terrain | Cell.Creep)) continue;
    const isRoot = cell === cellAt(e.x, e.y);
    if (!isRoot && !(neighbourBits(cell, 0) & Cell.Creep)) continue;
    if (isWithin(e.creepReach, typeOf(e).creepStart) && levels[cell] !== levelAt(e.x, e.y)) continue;
    cells[cell] |= Cell.Creep;
    covered++;
  }
  return covered > 0;
}

function noteChange(): void {
  for (let player = 0; player < PLAYERS; player++) noteSiteChange(player);
}

/** Call as a building that is a source is finished. One that was never under construction is `fullyGrown`. */
export function startCreep(e: Entity, fullyGrown: boolean): void {
  if (grow(e, fullyGrown ? typeOf(e).creepRadius : typeOf(e).creepStart, MAX_CELLS)) noteChange();
}

function isSource(e: Entity): boolean {
  const type = typeOf(e);
  if (type.creepRadius === 0 || e.status !== Status.Ready) return false;
  return (
    type.footprint > 0 ||
    ((e.conditions & Condition.SpreadsCreep) !== 0 && (e.order === Order.Idle || e.order === Order.Hold))
  );
}

function markSupported(): void {
  memory.fill(marks.data, u8(Mark.None), usize(cells.length));
  for (let slot = 0; slot < game.slotEnd; slot++) {
    const e = entityAt(slot);
    for (let i = 0; isSource(e) && isWithin(i, typeOf(e).creepRadius); i++) marks[cellNear(e, i)] = Mark.Supported;
  }
}

function recede(): void {
  markSupported();
  game.creepRecedes = false;
  for (let cell = 0; cell < cells.length; cell++) {
    if (!(cells[cell] & Cell.Creep) || marks[cell] === Mark.Supported) continue;
    game.creepRecedes = true;
    if (neighbourBits(cell, Cell.Creep) & Cell.Creep) marks[cell] = Mark.Dying;
  }
  if (!game.creepRecedes) return;
  for (let cell = 0; cell < cells.length; cell++) if (marks[cell] === Mark.Dying) cells[cell] &= ~Cell.Creep;
  noteChange();
}

/** How many cells a source gains in the period that ends now. */
function cellsDue(period: f64): i32 {
  return i32(f64(game.loop + 1) / period) - i32(f64(game.loop + 1 - CREEP_LOOPS) / period);
}

/** Off creep, a building that needs it withers and a larva dies. */
function starve(e: Entity): void {
  if (e.status !== Status.Ready || bitsAt(e.x, e.y) & Cell.Creep) return;
  addHit(e, typeOf(e).footprint > 0 ? CREEP_LOOPS * figures.starvationPerLoop : e.hp, HitKind.Spell, 0);
}

/** Runs with each update of regeneration, in a game that has ever had creep. */
export function spreadCreep(): void {
  if ((game.loop + 1) % CREEP_LOOPS !== 0) return;
  let hasGrown = false;
  let hasMovingSource = false;
  for (let slot = 0; slot < game.slotEnd; slot++) {
    const e = entityAt(slot);
    const type = typeOf(e);
    if (type.traits & Trait.NeedsCreep) starve(e);
    if (!isSource(e)) continue;
    if (type.footprint === 0) {
      // It may move on at any time.
      e.creepReach = 0;
      hasMovingSource = true;
    }
    if (grow(e, type.creepRadius, cellsDue(type.creepPeriod))) hasGrown = true;
  }
  if (hasGrown) noteChange();
  if (game.creepRecedes && (game.loop + 1) % figures.creepDecayLoops === 0) recede();
  if (hasMovingSource) game.creepRecedes = true;
}
