/** Finding entities, and their figures as they stand now. An entity goes by its slot, `e`. */
import { Unit } from "../catalog/ids.js";
import { List } from "../catalog/kinds.js";
import { PRODUCT_COUNT } from "../catalog/products.js";
import { UNIT_COUNT, UNITS, type UnitType } from "../catalog/units.js";
import { NONE } from "../core/fixed.js";
import { FIRST_RESOURCE_TAG, type IntentKind, NEUTRAL, PLAYERS, SLOT_BITS, Status } from "../engine/state/enums.js";
import { IntentI32, TypeBonusI32 } from "./compiled/layouts.js";
import type { Game } from "./game.js";
import { type CheckResult, resultOf } from "./refusal.js";

const LIST_COUNT = List.Other + UNIT_COUNT;

/** It also takes the tag of a player's entity. */
export function ownerOf(e: number): number {
  return e < 0 ? NEUTRAL : e & 1;
}

export function enemyOf(player: number): number {
  return player ^ 1;
}

export function typeOf(g: Game, e: number): UnitType {
  return UNITS[g.type(e)];
}

export function tagOfResource(resource: number): number {
  return FIRST_RESOURCE_TAG + resource;
}

/** The index of the resource with this tag, or of the geyser under the player's gas mine with it. `NONE` otherwise. */
export function resourceOf(g: Game, player: number, tag: number): number {
  return g.engine.resourceOfTag(player, tag);
}

/** The slot of a living entity, or `NONE`. */
export function resolve(g: Game, tag: number): number {
  const e = (tag << (32 - SLOT_BITS)) >> (32 - SLOT_BITS);
  if (e >= g.slotEnd || e < NONE - g.neutralCount) return NONE;
  return g.tag(e) === tag && g.status(e) !== Status.Free ? e : NONE;
}

/** The first slot in one of a player's lists. `listNext` gives the rest. */
export function firstIn(g: Game, player: number, list: number): number {
  return g.i16[g.listHeadsAt + player * LIST_COUNT + list];
}

/** A type also counts for its family. */
export function finishedCount(g: Game, player: number, product: number): number {
  return g.i16[g.finishedAt + player * PRODUCT_COUNT + product];
}

/** Those that are paid for but unfinished. */
export function pendingCount(g: Game, player: number, product: number): number {
  return g.i16[g.pendingAt + player * PRODUCT_COUNT + product];
}

export function totalCount(g: Game, player: number, product: number): number {
  return finishedCount(g, player, product) + pendingCount(g, player, product);
}

export function hasUpgrade(g: Game, player: number, upgrade: number): boolean {
  return finishedCount(g, player, UNIT_COUNT + upgrade) > 0;
}

export function hasFreeSlot(g: Game, player: number): boolean {
  return g.engine.hasFreeSlot(player) === 1;
}

export function maxHp(g: Game, e: number): number {
  const type = g.type(e);
  return (
    UNITS[type].hp + g.i32[g.typeBonusesAt + (ownerOf(e) * UNIT_COUNT + type) * TypeBonusI32.SIZE + TypeBonusI32.hp]
  );
}

/** For each loop. */
export function speedOf(g: Game, e: number): number {
  return g.engine.speedOf(g.entity(e));
}

/** From 0 to 1, which it is only when the entity is finished. */
export function completion(g: Game, e: number): number {
  return g.status(e) === Status.Unfinished ? g.engine.completion(g.entity(e)) : 1;
}

/** Whether it can take a new order in place of the one that it has. */
export function checkFree(g: Game, e: number): CheckResult {
  return resultOf(g.engine.checkFree(g.entity(e)));
}

/** How many orders wait behind the one that it has. */
export function queuedOrderCount(g: Game, e: number): number {
  return g.engine.queuedOrderCount(g.entity(e));
}

/** The places that a carrier has left. */
export function roomIn(g: Game, e: number): number {
  return g.engine.roomIn(g.entity(e));
}

/** The slots of those inside it. Each Nydus has the passengers of all. */
export function passengersOf(g: Game, carrier: number): number[] {
  const passengers: number[] = [];
  for (let e = ownerOf(carrier); e < g.slotEnd && typeOf(g, carrier).cargoCapacity > 0; e += PLAYERS) {
    if (g.status(e) === Status.Inside && g.engine.isPassenger(g.entity(e), g.entity(carrier))) passengers.push(e);
  }
  return passengers;
}

/** How many of a type it has made that still live, such as a Carrier's Interceptors. */
export function summonCount(g: Game, e: number, unit: number): number {
  return g.engine.countSummons(g.entity(e), unit);
}

export function larvaCount(g: Game, hall: number): number {
  return summonCount(g, hall, Unit.Larva);
}

/** An intent that waits behind an entity's order, in simulation units. `x` is `NONE` without a point. */
export function queuedOrder(g: Game, e: number, place: number) {
  const at = g.engine.queuedOrderAt(g.entity(e), place) >> 2;
  return {
    kind: g.i32[at + IntentI32.kind] as IntentKind,
    target: g.i32[at + IntentI32.target],
    subject: g.i32[at + IntentI32.subject],
    x: g.i32[at + IntentI32.x],
    y: g.i32[at + IntentI32.y],
  };
}
