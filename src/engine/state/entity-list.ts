import { Entity } from "./entity.js";
import { MAX_SLOTS } from "./enums.js";
import { allocateScratch } from "./memory.js";

/** Scratch with room for all the players' entities. Each user keeps its own, so that searches can nest. */
@unmanaged
export class EntityList {
  count: i32;

  @inline
  at(index: i32): Entity {
    assert(u32(index) < u32(this.count), "A list of entities was read out of bounds");
    return changetype<Entity>(load<usize>(changetype<usize>(this) + 4 * usize(index), 4));
  }

  swap(first: i32, second: i32): void {
    const e = this.at(first);
    store<usize>(changetype<usize>(this) + 4 * usize(first), changetype<usize>(this.at(second)), 4);
    store<usize>(changetype<usize>(this) + 4 * usize(second), changetype<usize>(e), 4);
  }

  @inline
  push(e: Entity): void {
    this.pushIf(e, true);
  }

  @inline
  pushIf(e: Entity, condition: boolean): void {
    this.set(this.count, e);
    this.count += i32(condition);
  }

  /** A search writes each candidate past the end and counts it only if it is wanted, which takes no branch. */
  @inline
  set(index: i32, e: Entity): void {
    assert(index <= MAX_SLOTS, "A list of entities is full");
    store<usize>(changetype<usize>(this) + 4 * usize(index), changetype<usize>(e), 4);
  }
}

/** Over `memory.data(LIST_BYTES)`, a list's address is a constant in the code. That is worth it for the hottest. */
export const LIST_BYTES = 4 * (MAX_SLOTS + 2);

export function scratchList(): EntityList {
  return changetype<EntityList>(allocateScratch(LIST_BYTES));
}
