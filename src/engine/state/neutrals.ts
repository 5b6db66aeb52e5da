/** The cells of resources, rocks and towers. A player learns that one is gone only when it sees the place. */
import { Trait } from "../../catalog/kinds.js";
import { CELL_SHIFT, HALF_CELL } from "../../core/fixed.js";
import { heightOf, widthOf } from "../economy/resources.js";
import { invalidateFlowFields } from "../movement/flow-fields.js";
import { Entity } from "./entity.js";
import { Cell, FIRST_NEUTRAL_SLOT, Status } from "./enums.js";
import { cells, entityAt, game, ground, resources, setup, typeOf } from "./game.js";
import { BLOCKED_GROUND, setBits, stamp } from "./grid.js";
import { Resource } from "./records.js";

const KNOWN_TO_BOTH = Cell.KnownNeutral | (Cell.KnownNeutral << 1);

function stampPatch(resource: Resource, bits: i32, on: boolean): void {
  stamp(resource.x, resource.y, widthOf(resource), heightOf(resource), bits, on);
}

/** Leaves alone the cells that are blocked anyway, since a rock's ends lie in the cliffs. */
function stampOutline(e: Entity, bits: i32, on: boolean): void {
  const type = typeOf(e);
  const width = type.outlineWidth;
  const height = type.outlineHeight;
  const left = (e.x - width * HALF_CELL) >> CELL_SHIFT;
  const bottom = (e.y - height * HALF_CELL) >> CELL_SHIFT;
  for (let y = max(0, -bottom); y < min(height, setup.height - bottom); y++) {
    const above = height - 1 - y;
    const from = max(max(0, -left), max(type.topLeftCut - above, type.topRightCut - y));
    const to = min(setup.width - left, width - max(0, max(type.topRightCut - above, type.topLeftCut - y)));
    const row = (bottom + y) * setup.width + left;
    for (let cell = row + from; cell < row + to; cell++) {
      // A wall on a patch would keep its miners off.
      if (ground[cell] !== BLOCKED_GROUND) setBits(cell, cells[cell] & Cell.Neutral ? bits & ~Cell.Wall : bits, on);
    }
  }
  if (bits & Cell.Wall) invalidateFlowFields(left, bottom, width, height);
}

function wallBit(e: Entity): i32 {
  return typeOf(e).traits & Trait.Underfoot ? 0 : Cell.Wall;
}

/** Call when something is gone that other rocks may overlap. */
function restoreWalls(gone: Entity | null): void {
  game.hasUnseenRemovals = true;
  for (let i = 0; i < game.neutralCount; i++) {
    const rock = entityAt(FIRST_NEUTRAL_SLOT - i);
    if (rock !== gone && rock.status !== Status.Free) stampOutline(rock, wallBit(rock), true);
  }
}

export function stampResource(resource: Resource, on: boolean): void {
  stampPatch(resource, on ? Cell.Neutral | KNOWN_TO_BOTH : Cell.Neutral, on);
  if (!on) restoreWalls(null);
}

export function stampRock(e: Entity, on: boolean): void {
  stampOutline(e, on ? wallBit(e) | KNOWN_TO_BOTH : wallBit(e), on);
  if (!on) restoreWalls(e);
}

/** Puts back the marks of all that the player still believes in, which may overlap what it has just seen to be gone. */
function restoreBeliefs(player: i32): void {
  if (game.neutralCount === 0) return;
  for (let i = 0; i < resources.length; i++) {
    if (resources.at(i).believedBy & (1 << player)) stampPatch(resources.at(i), Cell.KnownNeutral << player, true);
  }
  for (let i = 0; i < game.neutralCount; i++) {
    const e = entityAt(FIRST_NEUTRAL_SLOT - i);
    if (e.believedBy & (1 << player)) stampOutline(e, Cell.KnownNeutral << player, true);
  }
}

export function forgetResource(player: i32, resource: Resource): void {
  resource.believedBy &= ~(1 << player);
  stampPatch(resource, Cell.KnownNeutral << player, false);
  restoreBeliefs(player);
}

export function forgetRock(player: i32, e: Entity): void {
  e.believedBy &= ~(1 << player);
  stampOutline(e, Cell.KnownNeutral << player, false);
  restoreBeliefs(player);
}
