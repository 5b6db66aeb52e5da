/** A snapshot is one copy of the state. It holds no setup, so it fits only a game on the same map and rules. */
import { InputError } from "../core/errors.js";
import { hashWords } from "../core/hash.js";
import { BOT_NOTES, COMMANDER_NOTES, PLAYERS, SECTOR_ROW } from "../engine/state/enums.js";
import { GameI32, RandomStreamI32 } from "./compiled/layouts.js";
import type { Game } from "./game.js";

/** A view of the whole state, valid until the game next changes. */
export function stateBytes(g: Game): Uint8Array {
  return g.u8.subarray(g.stateStart, g.stateEnd);
}

export function snapshot(g: Game): Uint8Array {
  return stateBytes(g).slice();
}

/** Whether the bytes have the length that a state of this game has, for as many slots as they say are used. */
export function fitsGame(g: Game, bytes: Uint8Array): boolean {
  if (bytes.length < g.entity(0) - g.stateStart) return false;
  const slotEnd = new DataView(bytes.buffer, bytes.byteOffset).getInt32(4 * GameI32.slotEnd, true);
  return slotEnd <= g.slots && bytes.length === g.entity(slotEnd) - g.stateStart;
}

export function restore(g: Game, bytes: Uint8Array): void {
  if (!fitsGame(g, bytes))
    throw new InputError(`This snapshot has ${bytes.length} bytes, which no state of this game has.`);
  g.u8.fill(0, g.stateStart + bytes.length, g.stateEnd).set(bytes, g.stateStart);
  g.engine.forgetCaches();
}

function stateWords(g: Game): Int32Array {
  return g.i32.subarray(g.gameAt, g.stateEnd >> 2);
}

/** Covers every byte of the state. */
export function stateHash(g: Game): string {
  return hashWords(stateWords(g));
}

/** Leaves out what the bots keep for themselves and a task's own verdict, so that intents alone decide it. */
export function worldHash(g: Game): string {
  const words = stateWords(g).slice();
  for (const [at, length] of [
    [g.notesAt, PLAYERS * (COMMANDER_NOTES + BOT_NOTES)],
    [g.sectorVisitsAt, PLAYERS * g.sectorRows * SECTOR_ROW],
    [g.randomAt + RandomStreamI32.SIZE, PLAYERS * RandomStreamI32.SIZE],
    [g.gameAt + GameI32.outcome, 1],
  ]) {
    words.fill(0, at - g.gameAt, at - g.gameAt + length);
  }
  return hashWords(words);
}
