/** Whether a player may order a product. Intents and action masks both ask here. */

import { Condition, Making, Trait, Trigger } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { hasPassengers } from "../abilities/cargo.js";
import { Product, unitTypes } from "../state/catalog.js";
import { hasFreeSlot, hasSupplyFor, lacks, totalCount } from "../state/counts.js";
import { countSummons, findSummon } from "../state/creations.js";
import { Entity } from "../state/entity.js";
import { ADD_ON_X, ADD_ON_Y, Cheat, Order, Refusal, Status } from "../state/enums.js";
import { cheats, players, resolve, setup, typeOf } from "../state/game.js";
import { checkSite, enemyIsOnSite } from "./placement.js";
import { comesFromLarva, hasAddOn, isMorphing, queueCapacity, queuedCount } from "./queue.js";
import { workSinceSettled } from "./work.js";

export function checkSupply(player: i32, product: Product): Refusal {
  return hasSupplyFor(player, product.supply) ? Refusal.None : Refusal.NotEnoughSupply;
}

function isAmmunition(product: Product): boolean {
  return product.how === Making.train && (unitTypes.at(product.id).conditions & Condition.Ammunition) !== 0;
}

export function checkRequirements(player: i32, product: Product): Refusal {
  if (product.how === Making.research && totalCount(player, product.id) > 0) return Refusal.AlreadyResearched;
  if (lacks(player, product.requires) || lacks(player, product.requiresResearch)) return Refusal.MissingRequirement;
  if (product.limit > 0 && !isAmmunition(product) && totalCount(player, product.id) >= product.limit) {
    return Refusal.TooManyEntities;
  }
  const isFull = product.how === Making.build && players.at(player).structureCount >= setup.maxStructures;
  return isFull ? Refusal.TooManyEntities : Refusal.None;
}

export function checkPrice(player: i32, minerals: i32, gas: i32): Refusal {
  if (cheats(player, Cheat.ignorePrices)) return Refusal.None;
  if (players.at(player).minerals < minerals) return Refusal.NotEnoughMinerals;
  return players.at(player).gas < gas ? Refusal.NotEnoughGas : Refusal.None;
}

/** All that does not depend on who makes it or where. */
export function checkPurchase(player: i32, product: Product): Refusal {
  return (
    checkRequirements(player, product) ||
    checkPrice(player, product.minerals, product.gas) ||
    (setup.reservesSupplyWhenQueued || product.via !== NONE ? checkSupply(player, product) : Refusal.None)
  );
}

function checkAddOnSite(e: Entity, product: Product): Refusal {
  const type = unitTypes.at(product.id);
  const x = e.x + ADD_ON_X;
  const y = e.y + ADD_ON_Y;
  if (e.attached !== 0 || enemyIsOnSite(e.owner, x, y, type.footprint, true)) return Refusal.SiteBlocked;
  return hasFreeSlot(e.owner) ? checkSite(e.owner, type, x, y) : Refusal.TooManyEntities;
}

function makes(e: Entity, product: Product): boolean {
  const type = typeOf(e);
  if (type.id === product.maker) return true;
  if (!(type.traits & Trait.KeepsProduction) || type.id === product.id) return false;
  const isKept = product.how === Making.train || product.how === Making.research || product.via !== NONE;
  return isKept && (type.family === product.maker || type.earlierStage === product.maker);
}

/** A town hall passes the order on to one of its larvae. Null if it has none. */
export function producerFor(e: Entity, product: Product): Entity | null {
  return comesFromLarva(product) && typeOf(e).triggers & Trigger.charged ? findSummon(e, product.maker) : e;
}

export function isBuildingAddOn(e: Entity): boolean {
  const addOn = resolve(e.attached);
  return addOn !== null && addOn.status === Status.Unfinished;
}

/** Whether this entity can take the order: to train, research, morph or make an add-on. */
export function checkProducer(ordered: Entity, product: Product): Refusal {
  const e = producerFor(ordered, product);
  if (e === null) return ordered.status === Status.Unfinished ? Refusal.Unfinished : Refusal.Busy;
  if (!makes(e, product) || e.conditions & Condition.Uncounted) return Refusal.NotCapable;
  if (e.conditions & Condition.Stunned) return Refusal.Busy;
  if (e.status === Status.Unfinished) return Refusal.Unfinished;
  if (!e.powered) return Refusal.Unpowered;
  if (product.requiresTechLab && !hasAddOn(e, Trait.TechLab) && !cheats(e.owner, Cheat.ignoreRequirements))
    return Refusal.MissingRequirement;
  if (e.status === Status.Inside || e.order === Order.Transform || isBuildingAddOn(e) || isMorphing(e))
    return Refusal.Busy;
  if (isAmmunition(product) && countSummons(e, product.id) + queuedCount(e, product) >= product.limit)
    return Refusal.QueueFull;
  if (product.how === Making.train || product.how === Making.research) {
    return e.queueLength < queueCapacity(e) ? Refusal.None : Refusal.QueueFull;
  }
  if (e.queueLength > 0 || (product.via !== NONE && hasPassengers(e))) return Refusal.Busy;
  return product.how === Making.addOn ? checkAddOnSite(e, product) : Refusal.None;
}

export function warpGateIsReady(gate: Entity): boolean {
  return gate.warpWork <= (gate.powered ? workSinceSettled(gate) : 0);
}

export function checkWarpGate(e: Entity, product: Product): Refusal {
  const warps = (typeOf(e).traits & Trait.WarpsIn) !== 0 && product.how === Making.train;
  if (!warps || unitTypes.at(product.id).warpCooldown === 0) return Refusal.NotCapable;
  if (!e.powered) return Refusal.Unpowered;
  if (!warpGateIsReady(e)) return Refusal.OnCooldown;
  return hasFreeSlot(e.owner) ? checkSupply(e.owner, product) : Refusal.TooManyEntities;
}
