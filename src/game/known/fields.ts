/** Raw reads and writes of the state, for the files of this folder. */
import { PLAYERS, Status } from "../../engine/state/enums.js";
import { EntityI32, PlayerI32 } from "../compiled/layouts.js";
import type { Game } from "../game.js";

/** The index in `i32` of one of an entity's fields. */
export function fieldAt(g: Game, e: number, field: EntityI32): number {
  return g.entitiesAt + e * EntityI32.SIZE + field;
}

export function playerFieldAt(g: Game, player: number, field: PlayerI32): number {
  return g.playersAt + player * PlayerI32.SIZE + field;
}

export function livingSlots(g: Game, player: number): number[] {
  const slots: number[] = [];
  for (let e = player; e < g.slotEnd; e += PLAYERS) if (g.status(e) !== Status.Free) slots.push(e);
  return slots;
}
