/** How many of each product a player has. */
import { figures, products } from "./catalog.js";
import { PLAYERS } from "./enums.js";
import { finished, pending, players, setup } from "./game.js";

/** Slots held back for entities that replace others within a tick. */
const SPARE_SLOTS = 4;

export function finishedCount(player: i32, product: i32): i32 {
  return finished[player * products.length + product];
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
  return supply <= 0 || own.supplyUsed + supply <= min(figures.maxSupply, own.supplyProvided);
}

export function hasFreeSlot(player: i32): boolean {
  return players.at(player).entityCount < setup.slots / PLAYERS - SPARE_SLOTS;
}
