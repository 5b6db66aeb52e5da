/** What a player sees and remembers. */
import { Trait } from "../catalog/kinds.js";
import { UNIT_COUNT } from "../catalog/units.js";
import { FIRST_NEUTRAL_SLOT, PLAYERS } from "../engine/state/enums.js";
import { EntityI32 } from "./compiled/layouts.js";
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

/** For each cell, 1 if the player has had it in sight. It is all ones without fog, and with the roster of `-v0`. */
export function exploredGrid(g: Game, player: number): Uint8Array {
  const address = g.engine.exploredGrid(player);
  return g.u8.slice(address, address + g.width * g.height);
}

/** A byte for each cell, 2 in sight and 1 if explored; and a bit for each, high bit first, for creep in sight. */
export function sightImages(g: Game, player: number): { visibility: Uint8Array; creep: Uint8Array } {
  const cellCount = g.width * g.height;
  const [sight, creep] = [g.engine.sightImage(player), g.engine.creepImage()];
  return {
    visibility: g.u8.slice(sight, sight + cellCount),
    creep: g.u8.slice(creep, creep + Math.ceil(cellCount / 8)),
  };
}

/** The slots of the rocks and towers that the game has had, standing or not. */
export function neutralSlots(g: Game): number[] {
  return Array.from({ length: g.neutralCount }, (_, i) => FIRST_NEUTRAL_SLOT - i);
}

export function believesIn(g: Game, player: number, neutral: number): boolean {
  return (g.i32[g.entitiesAt + neutral * EntityI32.SIZE + EntityI32.believedBy] & (1 << player)) !== 0;
}

/** The slots of the rocks and towers that the player has not seen to be gone. */
export function knownNeutrals(g: Game, player: number): number[] {
  return neutralSlots(g).filter((e) => believesIn(g, player, e));
}

/** Whether the player sees its place, and so may aim at it and know its health. */
export function seesNeutral(g: Game, player: number, neutral: number): boolean {
  return g.engine.seesNeutral(player, g.entity(neutral)) === 1;
}

export function holdsTower(g: Game, player: number, tower: number): boolean {
  return g.i32[g.entitiesAt + tower * EntityI32.SIZE + EntityI32.heldBy] === 1 << player;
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
