/** How many of each product a player has. */
import { NONE } from "../../core/fixed.js";
import { figures, products } from "./catalog.js";
import { Cheat, PLAYERS } from "./enums.js";
import { cheats, finished, pending, players, setup } from "./game.js";

/** Slots held back for entities that replace others within a tick. */
const SPARE_SLOTS = 4;

export function finishedCount(player: i32, product: i32): i32 {
  return finished[player * products.length + product];
}

/** What an upgrade adds to a figure for this player. `upgrade` is a product, or `NONE`. */
export function ifResearched(player: i32, upgrade: i32, adds: i32): i32 {
  return upgrade !== NONE && finishedCount(player, upgrade) > 0 ? adds : 0;
}

/** Whether the player is yet to meet a requirement, which may be `NONE`. */
export function lacks(player: i32, product: i32): boolean {
  return product !== NONE && finishedCount(player, product) === 0 && !cheats(player, Cheat.ignoreRequirements);
}

export function totalCount(player: i32, product: i32): i32 {
  return finishedCount(player, product) + pending[player * products.length + product];
}

export function addFinished(player: i32, product: i32, change: i32): void {
  finished[player * products.length + product] += change;
}

export function addPending(player: i32, product: i32, change: i32): void {
  pending[player * products.length + product] += change;
}

export function hasSupplyFor(player: i32, supply: i32): boolean {
  const own = players.at(player);
  const fits = supply <= 0 || own.supplyUsed + supply <= min(figures.maxSupply, own.supplyProvided);
  return fits || cheats(player, Cheat.ignoreSupply);
}

export function freeSlotCount(player: i32): i32 {
  return setup.slots / PLAYERS - SPARE_SLOTS - players.at(player).entityCount;
}

export function hasFreeSlot(player: i32): boolean {
  return freeSlotCount(player) > 0;
}
