/** What bots keep in a game's state, so that snapshots hold it. The rules never read any of it. */
import { BOT_NOTES, COMMANDER_NOTES, PLAYERS } from "../engine/state/enums.js";
import type { Game } from "./game.js";

export function commanderNotes(g: Game, player: number): Int32Array {
  const first = g.notesAt + player * COMMANDER_NOTES;
  return g.i32.subarray(first, first + COMMANDER_NOTES);
}

export function botNotes(g: Game, player: number): Int32Array {
  const first = g.notesAt + PLAYERS * COMMANDER_NOTES + player * BOT_NOTES;
  return g.i32.subarray(first, first + BOT_NOTES);
}

/** The last loop at which one of its owner's entities was in a sector. */
export function sectorVisitedAt(g: Game, sector: number): number {
  return g.i32[g.sectorVisitsAt + sector];
}

export function markSectorVisited(g: Game, sector: number): void {
  g.i32[g.sectorVisitsAt + sector] = g.loop;
}

/** Uniform in [0, 1), from the player's own stream. */
export function botRandom(g: Game, player: number): number {
  return (g.engine.nextRandom(1 + player) >>> 0) / 2 ** 32;
}
