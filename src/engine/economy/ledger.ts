/** A player's bank, and its `Ledger`. */
import { Condition } from "../../catalog/kinds.js";
import { Product, UnitType } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { LEDGER_SIZE, Ledger } from "../state/enums.js";
import { ledger, players, typeOf } from "../state/game.js";

export function record(player: i32, entry: Ledger, minerals: i32, gas: i32): void {
  ledger[player * LEDGER_SIZE + entry] += minerals;
  ledger[player * LEDGER_SIZE + entry + 1] += gas;
}

export function recordPrice(player: i32, entry: Ledger, type: UnitType): void {
  record(player, entry, type.minerals, type.gas);
}

export function recordEntity(e: Entity, entry: Ledger): void {
  if (!(e.conditions & Condition.Uncounted)) recordPrice(e.owner, entry, typeOf(e));
}

function addToBank(player: i32, minerals: i32, gas: i32): void {
  players.at(player).minerals += minerals;
  players.at(player).gas += gas;
}

export function deposit(player: i32, entry: Ledger, minerals: i32, gas: i32): void {
  addToBank(player, minerals, gas);
  record(player, entry, minerals, gas);
}

export function pay(player: i32, product: Product): void {
  addToBank(player, -product.minerals, -product.gas);
}

export function refund(player: i32, product: Product): void {
  addToBank(player, product.minerals, product.gas);
}

export function chargeFee(player: i32, minerals: i32, gas: i32): void {
  addToBank(player, -minerals, -gas);
  record(player, Ledger.Fees, minerals, gas);
}
