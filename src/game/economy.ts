/** What can be asked about money, production, sites and resources. The checks are those of the validator. */

import { MAX_SUPPLY } from "../catalog/figures.js";
import { Trait } from "../catalog/kinds.js";
import { PRODUCTS, type Product } from "../catalog/products.js";
import type { UnitType } from "../catalog/units.js";
import { POINT } from "../core/fixed.js";
import { LEDGER_SIZE, type Ledger } from "../engine/state/enums.js";
import { PlayerI32, ProductI32, UnitTypeI32 } from "./compiled/layouts.js";
import { typeOf } from "./entities.js";
import type { Game } from "./game.js";
import { type CheckResult, resultOf } from "./refusal.js";

export function productRecord(g: Game, { id }: Product): number {
  return g.heap.productsAddress + 4 * id * ProductI32.SIZE;
}

export function typeRecord(g: Game, unit: number): number {
  return g.heap.typesAddress + 4 * unit * UnitTypeI32.SIZE;
}

export function ledgerMinerals(g: Game, player: number, entry: Ledger): number {
  return g.i32[g.ledgerAt + player * LEDGER_SIZE + entry];
}

export function ledgerGas(g: Game, player: number, entry: Ledger): number {
  return g.i32[g.ledgerAt + player * LEDGER_SIZE + entry + 1];
}

export function ledgerTotal(g: Game, player: number, entry: Ledger): number {
  return ledgerMinerals(g, player, entry) + ledgerGas(g, player, entry);
}

/** What the player has lost: points of health and shields, and parts of `Ledger.Lost` as minerals and gas. */
export function lossesOf(g: Game, player: number) {
  const read = (field: PlayerI32) => g.i32[g.playersAt + player * PlayerI32.SIZE + field] >>> 0;
  return {
    health: read(PlayerI32.healthLost) / POINT,
    shields: read(PlayerI32.shieldsLost) / POINT,
    structures: read(PlayerI32.structuresLost),
    economy: [read(PlayerI32.economyMineralsLost), read(PlayerI32.economyGasLost)],
    technology: [read(PlayerI32.technologyMineralsLost), read(PlayerI32.technologyGasLost)],
  };
}

export function supplyCap(g: Game, player: number): number {
  return Math.min(MAX_SUPPLY, g.supplyProvided(player));
}

export function checkSupply(g: Game, player: number, product: Product): CheckResult {
  return resultOf(g.engine.checkSupply(player, productRecord(g, product)));
}

export function checkRequirements(g: Game, player: number, product: Product): CheckResult {
  return resultOf(g.engine.checkRequirements(player, productRecord(g, product)));
}

export function checkPrice(g: Game, player: number, product: Product): CheckResult {
  return resultOf(g.engine.checkPrice(player, product.minerals, product.gas));
}

/** All that does not depend on who makes it or where. */
export function checkPurchase(g: Game, player: number, product: Product): CheckResult {
  return resultOf(g.engine.checkPurchase(player, productRecord(g, product)));
}

/** Whether this entity can take the order: to train, research, morph or make an add-on. */
export function checkProducer(g: Game, e: number, product: Product): CheckResult {
  return resultOf(g.engine.checkProducer(g.entity(e), productRecord(g, product)));
}

export function isWarpGate(g: Game, e: number): boolean {
  return (typeOf(g, e).traits & Trait.WarpsIn) !== 0;
}

export function checkWarpGate(g: Game, e: number, product: Product): CheckResult {
  return resultOf(g.engine.checkWarpGate(g.entity(e), productRecord(g, product)));
}

export function warpGateIsReady(g: Game, e: number): boolean {
  return g.engine.warpGateIsReady(g.entity(e)) === 1;
}

/** Checks a site that lines up with the cells, by what the player knows. */
export function checkSite(g: Game, player: number, type: UnitType, x: number, y: number): CheckResult {
  return resultOf(g.engine.checkSite(player, typeRecord(g, type.id), x, y));
}

export function firstPowerSource(g: Game, player: number): number {
  return g.engine.firstPowerSource(player);
}

export function isPowered(g: Game, player: number, x: number, y: number): boolean {
  return g.engine.isPowered(player, x, y) === 1;
}

export function warpsInFast(g: Game, player: number, x: number, y: number): boolean {
  return g.engine.warpsInFast(player, x, y) === 1;
}

export function hasAddOn(g: Game, e: number, trait: Trait): boolean {
  return g.attached(e) !== 0 && g.engine.hasAddOn(g.entity(e), trait) === 1;
}

/** How many orders it works on at once. */
export function laneCount(g: Game, e: number): number {
  return g.attached(e) === 0 ? 1 : g.engine.laneCount(g.entity(e));
}

export function queuedProduct(g: Game, e: number, position: number): Product {
  return PRODUCTS[g.engine.queuedProductId(g.entity(e), position)];
}

/** The work left on an order as of `settledAt`. It is 0 before the order starts, and negative once it is done. */
export function queuedWork(g: Game, e: number, position: number): number {
  return g.engine.queuedWork(g.entity(e), position);
}

/** From 0 to under 1. */
export function queueProgress(g: Game, e: number, position: number): number {
  return g.engine.queueProgress(g.entity(e), position);
}

export function holdsSupply(g: Game, e: number, position: number): boolean {
  return g.engine.holdsSupply(g.entity(e), position) === 1;
}

export function workSinceSettled(g: Game, e: number): number {
  return g.engine.workSinceSettled(g.entity(e));
}

/** How many loops from now it needs for `work`. */
export function loopsFor(g: Game, e: number, work: number): number {
  return g.engine.loopsFor(g.entity(e), work);
}

export function needsBuilder(g: Game, e: number): boolean {
  return (typeOf(g, e).traits & Trait.NeedsBuilder) !== 0;
}

/** The base whose town hall place is within `reach` of a point, or `NONE`. */
export function baseNear(g: Game, x: number, y: number, reach: number): number {
  return g.engine.baseNear(x, y, reach);
}

/** The patch of a base that a worker at a point settles on. `NONE` if the base is mined out. */
export function emptiestPatch(g: Game, base: number, x: number, y: number): number {
  return g.engine.emptiestPatch(base, x, y);
}
