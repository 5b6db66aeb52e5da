import { EntityList } from "./entity-list.js";
import { randomStreams } from "./game.js";

const MULTIPLIER: u64 = 2091639;

/** The next 32 bits of a stream. They are those that `seedrandom.alea` would give from the same state. */
export function nextRandom(stream: i32): u32 {
  const state = randomStreams.at(stream);
  const product = MULTIPLIER * u64(state.s0) + u64(state.carry);
  state.s0 = state.s1;
  state.s1 = state.s2;
  state.s2 = u32(product);
  state.carry = u32(product >> 32);
  return state.s2;
}

/** A uniform integer from `low` to `high`, both included, from the game's own stream. */
export function randomBetween(low: i32, high: i32): i32 {
  return low + i32((u64(nextRandom(0)) * u64(high - low + 1)) >> 32);
}

export function shuffle(list: EntityList): void {
  for (let i = list.count - 1; i > 0; i--) list.swap(i, randomBetween(0, i));
}
