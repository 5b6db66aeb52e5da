/** Finding patches, geysers and bases. */
import { NEVER, NONE } from "../../core/fixed.js";
import { Entity } from "../state/entity.js";
import { FIRST_RESOURCE_TAG, Status } from "../state/enums.js";
import { baseResources, bases, resolve, resources } from "../state/game.js";
import { length, within } from "../state/math.js";
import { Resource } from "../state/records.js";

/** What each worker on a patch adds to its distance: more than any real one. */
const WORKER_PENALTY = 1 << 21;

export function widthOf(resource: Resource): i32 {
  return resource.isGas ? 3 : 2;
}

export function heightOf(resource: Resource): i32 {
  return resource.isGas ? 3 : 1;
}

/** The index of the resource with this tag, or of the geyser under the player's gas mine with it. `NONE` otherwise. */
export function resourceOfTag(player: i32, tag: i32): i32 {
  if (tag >= FIRST_RESOURCE_TAG) return tag - FIRST_RESOURCE_TAG < resources.length ? tag - FIRST_RESOURCE_TAG : NONE;
  const mine = resolve(tag);
  return mine !== null && mine.owner === player ? mine.geyser : NONE;
}

/** The finished building of `player` on a geyser. */
export function workingMine(player: i32, geyser: Resource): Entity | null {
  const mine = resolve(geyser.mine);
  return mine !== null && mine.owner === player && mine.status === Status.Ready ? mine : null;
}

export function geyserAt(x: i32, y: i32): i32 {
  for (let i = 0; i < resources.length; i++) {
    const resource = resources.at(i);
    if (resource.x === x && resource.y === y && resource.isGas) return i;
  }
  return NONE;
}

function bestPatch(baseIndex: i32, x: i32, y: i32, workerPenalty: i32): i32 {
  const base = bases.at(baseIndex);
  let best = NONE;
  let bestScore = NEVER;
  for (let i = base.firstResource; i < base.firstResource + base.resourceCount; i++) {
    const patch = resources.at(baseResources[i]);
    if (patch.left === 0 || patch.isGas) continue;
    // A third worker roams until it finds a gap, and the patches far from the town hall have the longest gaps.
    const roams = workerPenalty > 0 && patch.workers >= 2;
    const distance = roams ? -length(patch.x - base.x, patch.y - base.y) : length(patch.x - x, patch.y - y);
    const score = patch.workers * workerPenalty + distance;
    if (score < bestScore) {
      best = baseResources[i];
      bestScore = score;
    }
  }
  return best;
}

/** The patch of a base that a worker at a point settles on: one with the fewest workers. `NONE` if it is mined out. */
export function emptiestPatch(base: i32, x: i32, y: i32): i32 {
  return bestPatch(base, x, y, WORKER_PENALTY);
}

export function nearestPatch(base: i32, x: i32, y: i32): i32 {
  return bestPatch(base, x, y, 0);
}

/** The base whose town hall place is within `reach` of a point, or `NONE`. */
export function baseNear(x: i32, y: i32, reach: i32): i32 {
  for (let i = 0; i < bases.length; i++) if (within(bases.at(i).x - x, bases.at(i).y - y, reach)) return i;
  return NONE;
}
