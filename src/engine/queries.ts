/** Questions that only `src/game` asks. */

import { Aim } from "../catalog/kinds.js";
import { NONE } from "../core/fixed.js";
import { checkReady } from "./abilities/casting.js";
import { findAbility } from "./state/catalog.js";
import { cooldownLeft, isAutocastOn } from "./state/cooldowns.js";
import { buffAt, Entity, queueEntry } from "./state/entity.js";
import { scratchList } from "./state/entity-list.js";
import { MAX_BUFFS, MAX_SLOTS, Refusal } from "./state/enums.js";
import { entityAt, game, queuedOrders, typeOf } from "./state/game.js";
import { scratchColumn } from "./state/memory.js";
import { Intent } from "./state/records.js";
import { findBodies, findNear } from "./state/spatial.js";

const found = scratchList();
/** What the last search found. */
export const foundSlots = scratchColumn<i16>(MAX_SLOTS);

function listSlots(): i32 {
  for (let i = 0; i < found.count; i++) foundSlots[i] = found.at(i).slot;
  return found.count;
}

export function findSlotsNear(owner: i32, x: i32, y: i32, reach: i32): i32 {
  findNear(owner, x, y, reach, found);
  return listSlots();
}

export function findBodySlots(x: i32, y: i32, reach: i32, except: i32): i32 {
  findBodies(x, y, reach, except === NONE ? null : entityAt(except), found);
  return listSlots();
}

/** Why it could not cast the ability now, whatever the aim. */
export function checkAbility(e: Entity, id: i32): Refusal {
  const ability = findAbility(typeOf(e), id);
  return ability === null || ability.aim === Aim.none ? Refusal.NotCapable : checkReady(e, ability);
}

/** In loops. It is 0 for an ability that the entity does not have. */
export function abilityCooldown(e: Entity, id: i32): i32 {
  const ability = findAbility(typeOf(e), id);
  return ability === null ? 0 : cooldownLeft(e, ability);
}

/** Puts the ids of its buffs in `foundSlots`, and returns how many. */
export function listBuffs(e: Entity): i32 {
  let count = 0;
  for (let i = 0; i < MAX_BUFFS && e.buffedUntil > game.loop; i++) {
    if (buffAt(e, i).until > game.loop) foundSlots[count++] = buffAt(e, i).type;
  }
  return count;
}

export function queuedProductId(e: Entity, position: i32): i32 {
  return queueEntry(e, position).product;
}

export function queuedWork(e: Entity, position: i32): i32 {
  return queueEntry(e, position).work;
}

/** The intent that waits at this place behind its order. The place must exist. */
export function queuedOrderAt(e: Entity, place: i32): Intent {
  let index = e.firstQueuedOrder;
  for (let i = 0; i < place; i++) index = queuedOrders.at(index).next;
  return queuedOrders.at(index);
}

/** In loops. It is 0 for a buff that the entity does not have. */
export function buffLoopsLeft(e: Entity, type: i32): i32 {
  let until = game.loop;
  for (let i = 0; i < MAX_BUFFS; i++) if (buffAt(e, i).type === type) until = max(until, buffAt(e, i).until);
  return until - game.loop;
}

export function autocasts(e: Entity, id: i32): boolean {
  const ability = findAbility(typeOf(e), id);
  return ability !== null && isAutocastOn(e, ability);
}
