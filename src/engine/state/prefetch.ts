import { entityAt, game } from "./game.js";

/**
 * Reads the four cache lines of each entity that every tick uses. A batch's games do not fit the processor's cache,
 * and these reads overlap, where those of the systems would wait for one another. The result only keeps them alive.
 */
export function prefetchEntities(): i32 {
  let bits = 0;
  for (let slot = 0; slot < game.slotEnd; slot++) {
    const record = changetype<usize>(entityAt(slot));
    bits |= load<i32>(record) | load<i32>(record, 64) | load<i32>(record, 128) | load<i32>(record, 192);
  }
  return bits;
}
