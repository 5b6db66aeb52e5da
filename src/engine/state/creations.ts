/** Finding the entities that one has made. */

import { NONE } from "../../core/fixed.js";
import { unitTypes } from "./catalog.js";
import { Entity } from "./entity.js";
import { Status } from "./enums.js";
import { entityAt, firstIn } from "./game.js";

export function isMadeBy(e: Entity, creator: Entity, type: i32): boolean {
  return e.status !== Status.Free && e.type === type && e.creator === creator.tag;
}

export function countSummons(creator: Entity, type: i32): i32 {
  let count = 0;
  for (let slot = firstIn(creator.owner, unitTypes.at(type).list); slot !== NONE; slot = entityAt(slot).listNext) {
    count += i32(isMadeBy(entityAt(slot), creator, type));
  }
  return count;
}

export function findSummon(creator: Entity, type: i32): Entity | null {
  for (let slot = firstIn(creator.owner, unitTypes.at(type).list); slot !== NONE; slot = entityAt(slot).listNext) {
    if (isMadeBy(entityAt(slot), creator, type)) return entityAt(slot);
  }
  return null;
}
