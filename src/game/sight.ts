/** What a player sees and remembers. */
import { Trait } from "../catalog/kinds.js";
import { UNIT_COUNT } from "../catalog/units.js";
import { PLAYERS } from "../engine/state/enums.js";
import { typeOf } from "./entities.js";
import type { Game } from "./game.js";

export function seesGround(g: Game, player: number, x: number, y: number, radius = 0): boolean {
  return g.engine.seesGround(player, x, y, radius) === 1;
}

/** For each cell, 1 if the player sees its centre. */
export function visibilityGrid(g: Game, player: number): Uint8Array {
  const address = g.engine.visibilityGrid(player);
  return g.u8.slice(address, address + g.width * g.height);
}

export function sightOf(g: Game, e: number): number {
  return g.engine.sightOf(g.entity(e));
}

export function seesUpCliffs(g: Game, e: number): boolean {
  return (typeOf(g, e).traits & (Trait.Flying | Trait.Tall)) !== 0;
}

export function isCloaked(g: Game, e: number): boolean {
  return g.engine.isCloaked(g.entity(e)) === 1;
}

/** A player's remembered buildings are `memoryCount` entries from this index on. */
export function firstMemory(g: Game, player: number): number {
  return (player * g.slots) / PLAYERS;
}

/** The enemy's units of a family that were seen and not seen to die, or its buildings that are remembered. */
export function knownCount(g: Game, player: number, family: number): number {
  return g.i16[g.enemyKnownAt + player * UNIT_COUNT + family];
}

/** The loop at which the player last saw an enemy of a family. It is negative for never. */
export function lastSeenAt(g: Game, player: number, family: number): number {
  return g.i32[g.lastSeenAt + player * UNIT_COUNT + family];
}
