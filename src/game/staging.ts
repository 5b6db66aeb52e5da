/**
 * Unchecked and unrecorded changes, in simulation units. They are for a game's start, before any recording, and for the
 * replay driver. Anything else uses `setScene`.
 */
import { productOf } from "../catalog/products.js";
import { UNITS, type UnitType } from "../catalog/units.js";
import { NONE, SUBLOOPS } from "../core/fixed.js";
import type { Cheat } from "../engine/state/enums.js";
import { SUPPLY_PARTS } from "./catalog-image.js";
import { EntityI32, PlayerI32 } from "./compiled/layouts.js";
import { productRecord, typeRecord } from "./economy.js";
import type { Game } from "./game.js";
import { type CheckResult, resultOf } from "./refusal.js";

/** Puts a finished entity as near (x, y) as there is room, and returns its slot. */
export function grantEntity(g: Game, owner: number, unit: number, x: number, y: number): number {
  return g.engine.create(owner, typeRecord(g, unit), x, y, 0);
}

/** Puts a unit right there, whatever is in the way. */
export function grantUnitAt(g: Game, player: number, unit: number, x: number, y: number): number {
  return g.engine.create(player, typeRecord(g, unit), x, y, 1);
}

export function grantUpgrade(g: Game, player: number, upgrade: number): CheckResult {
  return resultOf(g.engine.grantUpgrade(player, productRecord(g, productOf(upgrade))));
}

export function grantResources(g: Game, player: number, minerals: number, gas: number): void {
  g.engine.grantResources(player, minerals, gas);
}

export function grantSupply(g: Game, player: number, supply: number): void {
  g.i32[g.playersAt + player * PlayerI32.SIZE + PlayerI32.supplyProvided] += SUPPLY_PARTS * supply;
}

export function setCheat(g: Game, player: number, cheat: Cheat, on: boolean): void {
  const others = g.cheats(player) & ~cheat;
  g.i32[g.playersAt + player * PlayerI32.SIZE + PlayerI32.cheats] = on ? others | cheat : others;
}

export function setVitals(g: Game, e: number, { hp = NONE, shields = NONE, energy = NONE }): void {
  g.engine.setVitals(g.entity(e), hp, shields, energy);
}

/** `loops` may have a fraction. */
export function setWeaponCooldown(g: Game, e: number, loops: number): void {
  g.i32[g.entitiesAt + e * EntityI32.SIZE + EntityI32.weaponReadyAt] = Math.round((g.loop + loops) * SUBLOOPS);
}

export function destroy(g: Game, e: number): void {
  g.engine.destroy(g.entity(e));
}

/** Takes an entity off the map without counting it as lost. */
export function remove(g: Game, e: number): void {
  g.engine.remove(g.entity(e));
}

export function relocate(g: Game, e: number, x: number, y: number): void {
  g.engine.relocate(g.entity(e), x, y);
}

/** Opens a site, whatever of the player's stands there. */
export function vacate(g: Game, player: number, type: UnitType, x: number, y: number): void {
  g.engine.vacate(player, typeRecord(g, type.id), x, y);
}

/** Pays for an add-on and starts it, whatever is on its site. */
export function startAddOn(g: Game, building: number, type: UnitType): void {
  g.engine.startAddOn(g.entity(building), typeRecord(g, type.id));
}

export function attachAddOn(g: Game, building: number, addOn: number): void {
  g.engine.attach(g.entity(building), g.entity(addOn));
}

/** It takes either the building or the add-on. */
export function detachAddOn(g: Game, e: number): void {
  g.engine.detach(g.entity(e));
}

export function finishWarpCooldown(g: Game, gate: number): void {
  g.i32[g.entitiesAt + gate * EntityI32.SIZE + EntityI32.warpWork] = 0;
}

export function refreshVision(g: Game): void {
  g.engine.refreshVision();
}

/** A uniform integer from `low` to `high`, both included, from the game's own stream. */
export function randomBetween(g: Game, low: number, high: number): number {
  return g.engine.randomBetween(low, high);
}

/** What a player starts with beside its town hall and its workers: an Overlord and larvae, if its race has them. */
export function grantStartUnits(g: Game, player: number, hall: number): void {
  const { supply } = g.setup.races[player];
  if (UNITS[supply].footprint === 0) grantEntity(g, player, supply, g.x(hall), g.y(hall));
  g.engine.chargeFully(g.entity(hall));
}
