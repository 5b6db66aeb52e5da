/** The intents that concern what an entity makes. Each is checked in full before anything changes, and only if `apply`. */

import { Making, Trait } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { cancelBuilding, removeSummon } from "../combat/deaths.js";
import { startAddOn } from "../economy/construction.js";
import { isPowered } from "../economy/power.js";
import { startEgg, warpIn } from "../economy/production.js";
import {
  checkPrice,
  checkProducer,
  checkPurchase,
  checkRequirements,
  checkWarpGate,
  producerFor,
} from "../economy/purchases.js";
import { cancelQueued, comesFromLarva, enqueue, queuedProduct } from "../economy/queue.js";
import { resourceOfTag } from "../economy/resources.js";
import { products, unitTypes } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { Cell, FIRST_RESOURCE_TAG, Refusal, Status } from "../state/enums.js";
import { resolve, resources, typeOf } from "../state/game.js";
import { bitsAt, onMap } from "../state/grid.js";
import { Intent } from "../state/records.js";
import { clearQueuedOrders } from "./order-queue.js";
import { stop } from "./orders.js";

export function produce(ordered: Entity, how: Making, intent: Intent, apply: boolean): Refusal {
  if (intent.subject === NONE) return Refusal.UnknownName;
  const product = products.at(intent.subject);
  if (product.how !== how && !(how === Making.train && comesFromLarva(product))) return Refusal.NotCapable;
  const refusal = checkProducer(ordered, product) || checkPurchase(ordered.owner, product);
  const e = producerFor(ordered, product);
  if (refusal || !apply || e === null) return refusal;
  if (product.how === Making.morph) {
    clearQueuedOrders(e);
    stop(e);
  }
  if (how === Making.addOn) startAddOn(e, unitTypes.at(product.id));
  else if (product.via !== NONE) startEgg(e, product);
  else enqueue(e, product);
  return Refusal.None;
}

function checkWarpSite(player: i32, x: i32, y: i32): Refusal {
  if (!isPowered(player, x, y)) return Refusal.Unpowered;
  return bitsAt(x, y) & Cell.Terrain ? Refusal.SiteBlocked : Refusal.None;
}

export function warp(e: Entity, intent: Intent, apply: boolean): Refusal {
  if (intent.subject === NONE) return Refusal.UnknownName;
  const product = products.at(intent.subject);
  if (product.how !== Making.train) return Refusal.NotCapable;
  if (!onMap(intent.x, intent.y)) return Refusal.OffMap;
  const refusal =
    checkWarpGate(e, product) ||
    checkRequirements(e.owner, product) ||
    checkPrice(e.owner, product.minerals, product.gas) ||
    checkWarpSite(e.owner, intent.x, intent.y);
  if (!refusal && apply) warpIn(e, unitTypes.at(product.id), intent.x, intent.y);
  return refusal;
}

export function cancel(e: Entity, intent: Intent, apply: boolean): Refusal {
  if (typeOf(e).footprint === 0 && e.queueLength === 0) return Refusal.NotCapable;
  if (e.status === Status.Unfinished) {
    if (apply) cancelBuilding(e);
    return Refusal.None;
  }
  const position = intent.subject === NONE ? e.queueLength - 1 : intent.subject;
  if (u32(position) >= u32(e.queueLength)) return Refusal.NothingToCancel;
  if (!apply) return Refusal.None;
  const losesLarva = comesFromLarva(queuedProduct(e, position));
  cancelQueued(e, position);
  if (losesLarva) removeSummon(e);
  return Refusal.None;
}

function setRally(e: Entity, target: i32, x: i32, y: i32, apply: boolean): Refusal {
  if (!apply) return Refusal.None;
  e.rallyTarget = target;
  e.rallyX = x;
  e.rallyY = y;
  return Refusal.None;
}

/** To a resource, to one of the player's own entities, or to a point. With none of them, it clears the rally point. */
export function rally(e: Entity, intent: Intent, apply: boolean): Refusal {
  const takesRally = typeOf(e).makesUnits || (typeOf(e).traits & Trait.SharesCargo) !== 0;
  if (!takesRally || typeOf(e).traits & Trait.WarpsIn) return Refusal.NotCapable;
  const resource = intent.subject === NONE ? resourceOfTag(e.owner, intent.target) : intent.subject;
  if (resource !== NONE) {
    if (u32(resource) >= u32(resources.length)) return Refusal.InvalidTarget;
    return setRally(e, FIRST_RESOURCE_TAG + resource, resources.at(resource).x, resources.at(resource).y, apply);
  }
  if (intent.target !== 0) {
    const target = resolve(intent.target);
    if (target === null || target.owner !== e.owner) return Refusal.InvalidTarget;
    return target === e ? setRally(e, 0, 0, 0, apply) : setRally(e, target.tag, target.x, target.y, apply);
  }
  if (intent.x === NONE) return setRally(e, 0, 0, 0, apply);
  return onMap(intent.x, intent.y) ? setRally(e, 0, intent.x, intent.y, apply) : Refusal.OffMap;
}
