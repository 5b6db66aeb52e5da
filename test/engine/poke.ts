/** Writes to a game what no command can set. */

import { EntityI32, ResourceI32, SetupI32 } from "../../src/game/compiled/layouts.js";
import type { Game } from "../../src/game/index.js";

export function setResourceLeft(g: Game, resource: number, amount: number): void {
  g.i32[g.resourcesAt + resource * ResourceI32.SIZE + ResourceI32.left] = amount;
}

export function setField(g: Game, e: number, field: keyof typeof EntityI32, value: number): void {
  g.i32[g.entitiesAt + e * EntityI32.SIZE + EntityI32[field]] = value;
}

/** A bit for each player. */
export function setAutoAttack(g: Game, players: number): void {
  g.i32[(g.address >> 2) + SetupI32.autoAttack] = players;
}
