/**
 * Shrinks a state cheaply, so that deflate has little left to read. Most of a state is runs of one word, and its
 * entities differ little from each other, field by field.
 */
import { EntityU8 } from "./compiled/layouts.js";

const RECORD = EntityU8.SIZE;
const LONGEST_RUN = 0xffff;

/** Where a slot's record stands among `count`, with each player's together. */
function rankOf(slot: number, count: number): number {
  return (slot >> 1) + (slot & 1 ? (count + 1) >> 1 : 0);
}

/** A copy in which the last `count` entities lie byte by byte: the first byte of each, then the second of each. */
function toColumns(state: Uint8Array, count: number): Uint8Array {
  const start = state.length - count * RECORD;
  const words = new Int32Array(state.buffer, state.byteOffset, state.length >> 2);
  const columns = new Uint8Array(state.length);
  columns.set(state.subarray(0, start));
  for (let slot = 0; slot < count; slot++) {
    const from = start + slot * RECORD;
    const to = start + rankOf(slot, count);
    for (let word = 0; word < RECORD; word += 4) {
      if (words[(from + word) >> 2] === 0) continue;
      for (let byte = word; byte < word + 4; byte++) columns[to + byte * count] = state[from + byte];
    }
  }
  return columns;
}

function fromColumns(bytes: Uint8Array, count: number): void {
  const start = bytes.length - count * RECORD;
  const columns = bytes.slice(start);
  for (let slot = 0; slot < count; slot++) {
    const to = start + slot * RECORD;
    const from = rankOf(slot, count);
    for (let byte = 0; byte < RECORD; byte++) bytes[to + byte] = columns[from + byte * count];
  }
}

/** The result is pieces. A piece's first word says how often the last word repeats, and how many new words follow. */
export function shrink(state: Uint8Array, entities: number): Uint8Array {
  const words = new Int32Array(toColumns(state, entities).buffer);
  const end = words.length;
  // Only a piece without repeats is longer than what it stands for.
  const pieces = new Int32Array(end + Math.ceil(end / LONGEST_RUN) + 1);
  let written = 0;
  for (let at = 0, last = 0; at < end; ) {
    const runAt = at;
    while (at < end && words[at] === last && at - runAt < LONGEST_RUN) at++;
    const head = written++;
    const newAt = at;
    while (at < end && at - newAt < LONGEST_RUN && (words[at] !== last || (at + 1 < end && words[at + 1] !== last))) {
      last = words[at++];
      pieces[written++] = last;
    }
    pieces[head] = ((newAt - runAt) << 16) | (at - newAt);
  }
  return new Uint8Array(pieces.buffer, 0, 4 * written);
}

/** The state of `length` bytes that `shrink` was given, or undefined if these cannot be its pieces. */
export function expand(shrunk: Uint8Array, length: number, entities: number): Uint8Array | undefined {
  if (length % 4 !== 0 || shrunk.length % 4 !== 0 || entities * RECORD > length) return undefined;
  const pieces = new Int32Array(shrunk.buffer, shrunk.byteOffset, shrunk.length >> 2);
  const words = new Int32Array(length >> 2);
  let at = 0;
  for (let read = 0, last = 0; read < pieces.length; ) {
    const repeats = pieces[read] >>> 16;
    const count = pieces[read++] & LONGEST_RUN;
    if (at + repeats + count > words.length || read + count > pieces.length) return undefined;
    if (last !== 0) words.fill(last, at, at + repeats);
    at += repeats;
    for (let i = 0; i < count; i++) {
      last = pieces[read++];
      words[at++] = last;
    }
  }
  if (at !== words.length) return undefined;
  const state = new Uint8Array(words.buffer);
  fromColumns(state, entities);
  return state;
}
