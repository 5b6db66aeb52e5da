/** Setting up an empty game. `src/game` has zeroed its state, and written its setup, map and resources. */

import { NEVER, NONE } from "../core/fixed.js";
import { clearFlowFields } from "./movement/flow-fields.js";
import { BOTH_PLAYERS, noteSiteChange } from "./state/entities.js";
import { Cell, PLAYERS } from "./state/enums.js";
import {
  bodyPlaces,
  cells,
  enemySeenAt,
  game,
  ground,
  levels,
  listHeads,
  resources,
  sectorHeads,
  sectorVisitedAt,
  setup,
  wakeLoops,
} from "./state/game.js";
import { BLOCKED_GROUND, stampCircle, WALKABLE_GROUND } from "./state/grid.js";
import { stampResource } from "./state/neutrals.js";
import { NOWHERE } from "./state/places.js";

/** The widest drop that a tall unit steps across, in cells. */
const CLIFF_WIDTH = 3;

/** Marks each short run of walls that joins two levels, along one row or column. */
function markCliffs(first: i32, stride: i32, count: i32): void {
  let lastOpen = NONE;
  for (let cell = first; cell < first + count * stride; cell += stride) {
    if (ground[cell] === BLOCKED_GROUND) continue;
    if (lastOpen !== NONE && cell - lastOpen <= (CLIFF_WIDTH + 1) * stride && levels[cell] !== levels[lastOpen]) {
      for (let wall = lastOpen + stride; wall < cell; wall += stride) cells[wall] = Cell.Cliff;
    }
    lastOpen = cell;
  }
}

function layTerrain(): void {
  let highest = 0;
  for (let cell = 0; cell < cells.length; cell++) {
    cells[cell] = ground[cell] === BLOCKED_GROUND ? Cell.Wall : ground[cell] === WALKABLE_GROUND ? Cell.Unbuildable : 0;
    highest |= levels[cell];
  }
  if (highest === 0) return;
  for (let row = 0; row < setup.height; row++) markCliffs(row * setup.width, 1, setup.width);
  for (let column = 0; column < setup.width; column++) markCliffs(column, setup.width, setup.height);
}

/** Call when the state has been replaced. */
export function forgetCaches(): void {
  clearFlowFields();
  for (let player = 0; player < PLAYERS; player++) noteSiteChange(player);
}

export function startGame(): void {
  forgetCaches();
  game.firstFreeOrder = NONE;
  listHeads.fill(NONE);
  sectorHeads.fill(NONE);
  bodyPlaces.fill(NOWHERE);
  sectorVisitedAt.fill(-NEVER);
  enemySeenAt.fill(-NEVER);
  wakeLoops.fill(NEVER);
  layTerrain();
  for (let i = 0; i < resources.length; i++) {
    const resource = resources.at(i);
    resource.believedBy = BOTH_PLAYERS;
    stampResource(resource, true);
  }
}

export function placeSightBlocker(cell: i32): void {
  cells[cell] |= Cell.SightBlocker;
  game.hasSightBlockers = true;
}

export function placeSlowZone(x: i32, y: i32, radius: i32): void {
  stampCircle(x, y, radius, Cell.SlowZone, true);
  game.hasSlowZones = true;
}
