/** A player's bank, and the totals that account for every mineral and every unit of gas. */
import type { Product } from "../catalog/catalog.js";
import { type Game, LEDGER_SIZE } from "./game.js";

/** Each entry holds minerals, then gas. */
export enum Ledger {
  Gathered = 0,
  /** The start, and whatever else was put on the map for free. */
  Granted = 2,
  /** The price of what was destroyed. */
  Lost = 4,
  /** Repairs, and what cancelling or merging did not give back. */
  Fees = 6,
  /** Mined, but never delivered. */
  Dropped = 8,
}

export function book(g: Game, player: number, entry: Ledger, minerals: number, gas: number): void {
  g.ledger[player * LEDGER_SIZE + entry] += minerals;
  g.ledger[player * LEDGER_SIZE + entry + 1] += gas;
}

export function bookedMinerals(g: Game, player: number, entry: Ledger): number {
  return g.ledger[player * LEDGER_SIZE + entry];
}

export function bookedGas(g: Game, player: number, entry: Ledger): number {
  return g.ledger[player * LEDGER_SIZE + entry + 1];
}

export function booked(g: Game, player: number, entry: Ledger): number {
  return bookedMinerals(g, player, entry) + bookedGas(g, player, entry);
}

export function deposit(g: Game, player: number, entry: Ledger, minerals: number, gas: number): void {
  g.minerals[player] += minerals;
  g.gas[player] += gas;
  book(g, player, entry, minerals, gas);
}

export function pay(g: Game, player: number, product: Product): void {
  g.minerals[player] -= product.minerals;
  g.gas[player] -= product.gas;
}

export function refund(g: Game, player: number, product: Product): void {
  g.minerals[player] += product.minerals;
  g.gas[player] += product.gas;
}

export function chargeFee(g: Game, player: number, minerals: number, gas: number): void {
  g.minerals[player] -= minerals;
  g.gas[player] -= gas;
  book(g, player, Ledger.Fees, minerals, gas);
}
