/** Whether a player may order a product. Intents and action masks both ask here. */
import { NONE, type Product, UNITS } from "../catalog/catalog.js";
import { Trait } from "../catalog/ids.js";
import { finishedCount, hasFreeSlot, hasUpgrade, ownerOf, resolve, supplyCap, totalCount, typeOf } from "./entities.js";
import { type Game, Status } from "./game.js";
import { ADD_ON_X, ADD_ON_Y, checkSite, enemyIsOnSite } from "./placement.js";
import { warpGateIsReady } from "./production.js";
import { hasAddOn, queueCapacity, queuedProduct } from "./queue.js";
import type { CheckResult } from "./refusal.js";

/** Leaves a player's slots enough room for a full army. */
const MAX_STRUCTURES = 200;

export function checkSupply(g: Game, player: number, product: Product): CheckResult {
  return product.supply > 0 && g.supplyUsed[player] + product.supply > supplyCap(g, player) ? "NotEnoughSupply" : null;
}

export function checkRequirements(g: Game, player: number, product: Product): CheckResult {
  if (product.how === "research" && totalCount(g, player, product.id) > 0) return "AlreadyResearched";
  if (product.requires !== NONE && finishedCount(g, player, product.requires) === 0) return "MissingRequirement";
  if (product.requiresResearch !== NONE && !hasUpgrade(g, player, product.requiresResearch)) {
    return "MissingRequirement";
  }
  return product.how === "build" && g.structureCount[player] >= MAX_STRUCTURES ? "TooManyEntities" : null;
}

export function checkPrice(g: Game, player: number, product: Product): CheckResult {
  if (g.minerals[player] < product.minerals) return "NotEnoughMinerals";
  return g.gas[player] < product.gas ? "NotEnoughGas" : null;
}

/** All that does not depend on who makes it or where. */
export function checkPurchase(g: Game, player: number, product: Product): CheckResult {
  return (
    checkRequirements(g, player, product) ??
    checkPrice(g, player, product) ??
    (g.setup.rules.reservesSupplyWhenQueued ? checkSupply(g, player, product) : null)
  );
}

function checkAddOnSite(g: Game, e: number, product: Product): CheckResult {
  const type = UNITS[product.id];
  const x = g.x[e] + ADD_ON_X;
  const y = g.y[e] + ADD_ON_Y;
  if (g.partner[e] !== 0 || enemyIsOnSite(g, ownerOf(e), x, y, type.footprint, true)) return "SiteBlocked";
  return hasFreeSlot(g, ownerOf(e)) ? checkSite(g, ownerOf(e), type, x, y) : "TooManyEntities";
}

/** A Warp Gate no longer trains, but an Orbital Command still does what a Command Center does. */
function makes(g: Game, e: number, product: Product): boolean {
  const type = typeOf(g, e);
  if (type.id === product.maker) return true;
  return product.how === "train" && type.family === product.maker && (type.traits & Trait.TownHall) !== 0;
}

/** Whether this building can take the order: to train, research, morph or make an add-on. */
export function checkProducer(g: Game, e: number, product: Product): CheckResult {
  if (!makes(g, e, product)) return "NotCapable";
  if (g.status[e] !== Status.Ready) return "Unfinished";
  if (!g.powered[e]) return "Unpowered";
  if (product.requiresTechLab && !hasAddOn(g, e, Trait.TechLab)) return "MissingRequirement";
  const queued = g.queueLength[e];
  const addOn = g.partner[e] === 0 ? NONE : resolve(g, g.partner[e]);
  if (addOn !== NONE && g.status[addOn] === Status.Unfinished) return "Busy";
  if (queued > 0 && queuedProduct(g, e, 0).how === "morph") return "Busy";
  if (product.how === "train" || product.how === "research") return queued < queueCapacity(g, e) ? null : "QueueFull";
  if (queued > 0) return "Busy";
  return product.how === "addOn" ? checkAddOnSite(g, e, product) : null;
}

export function isWarpGate(g: Game, e: number): boolean {
  const type = typeOf(g, e);
  return type.family !== type.id && (type.traits & Trait.SpeedsWarpIn) !== 0;
}

export function checkWarpGate(g: Game, e: number, product: Product): CheckResult {
  if (!isWarpGate(g, e) || !UNITS[product.id].warpCooldown) return "NotCapable";
  if (!g.powered[e]) return "Unpowered";
  if (!warpGateIsReady(g, e)) return "OnCooldown";
  return hasFreeSlot(g, ownerOf(e)) ? checkSupply(g, ownerOf(e), product) : "TooManyEntities";
}
