/** A player's bank, and its `Ledger`. */
import { Condition, Trait } from "../../catalog/kinds.js";
import { Product, UnitType } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { Cheat, LEDGER_SIZE, Ledger } from "../state/enums.js";
import { cheats, ledger, players, typeOf } from "../state/game.js";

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

export function recordLoss(e: Entity): void {
  if (e.conditions & Condition.Uncounted) return;
  const type = typeOf(e);
  const owner = players.at(e.owner);
  recordPrice(e.owner, Ledger.Lost, type);
  if (e.seen) owner.lostInSight += type.minerals + type.gas;
  if (type.traits & Trait.Structure) owner.structuresLost += type.minerals + type.gas;
  if (type.traits & (Trait.Worker | Trait.TownHall | Trait.GasMine) || type.supplyProvided > 0) {
    owner.economyMineralsLost += type.minerals;
    owner.economyGasLost += type.gas;
  } else if (type.traits & Trait.Structure) {
    owner.technologyMineralsLost += type.minerals;
    owner.technologyGasLost += type.gas;
  }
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
  if (cheats(player, Cheat.ignorePrices)) deposit(player, Ledger.Granted, product.minerals, product.gas);
  addToBank(player, -product.minerals, -product.gas);
}

export function refund(player: i32, product: Product): void {
  addToBank(player, product.minerals, product.gas);
}

export function chargeFee(player: i32, minerals: i32, gas: i32): void {
  addToBank(player, -minerals, -gas);
  record(player, Ledger.Fees, minerals, gas);
}
