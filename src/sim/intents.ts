/** The one way to act on a game. Each kind of intent is checked in full before anything changes. */

import { ABILITY_BY_NAME } from "../catalog/abilities.js";
import { NONE, PRODUCT_BY_NAME, UNITS } from "../catalog/catalog.js";
import { Trait, Unit } from "../catalog/ids.js";
import { CELL, cells } from "../core/fixed.js";
import { beginCast, checkCast } from "./abilities/casting.js";
import { isTransforming } from "./abilities/transform.js";
import { Cell } from "./cell.js";
import { planBuilding, startAddOn } from "./construction.js";
import { cancelBuilding } from "./deaths.js";
import { ownerOf, resolve, tagOf, typeOf } from "./entities.js";
import { type Game, Order, Outcome, Status } from "./game.js";
import { cellAt, snap } from "./grid.js";
import type { Intent } from "./intent.js";
import { isGeyser, startGathering, workingMine } from "./mining.js";
import { setOrder, stop } from "./orders.js";
import { checkSite } from "./placement.js";
import { isPowered } from "./power.js";
import { warpIn } from "./production.js";
import { checkPrice, checkProducer, checkPurchase, checkRequirements, checkWarpGate } from "./purchases.js";
import { cancelQueued, enqueue } from "./queue.js";
import type { CheckResult } from "./refusal.js";
import { canHit } from "./targeting.js";
import { seesGround } from "./vision.js";

type Of<Kind> = Intent & { readonly kind: Kind };

function isOnMap(g: Game, x: number, y: number): boolean {
  if (!Number.isFinite(x) || !Number.isFinite(y)) return false;
  return x >= 1 && y >= 1 && cells(x) < (g.width - 1) * CELL && cells(y) < (g.height - 1) * CELL;
}

function resolveTag(g: Game, tag: number | undefined): number {
  return typeof tag === "number" && tag === (tag | 0) ? resolve(g, tag) : NONE;
}

/** Whether a unit can take a new order in place of the one that it has. */
export function checkFree(g: Game, e: number): CheckResult {
  if (g.status[e] === Status.Unfinished) return "Unfinished";
  return isTransforming(g, e) || (g.status[e] === Status.Inside && g.partner[e] !== 0) ? "Busy" : null;
}

function move(g: Game, e: number, intent: Of<"move" | "attackMove">, apply: boolean): CheckResult {
  if (typeOf(g, e).speed === 0) return "NotCapable";
  const verdict = checkFree(g, e) ?? (isOnMap(g, intent.x, intent.y) ? null : "OffMap");
  const order = intent.kind === "move" ? Order.Move : Order.AttackMove;
  if (!verdict && apply) setOrder(g, e, order, 0, cells(intent.x), cells(intent.y));
  return verdict;
}

function attack(g: Game, e: number, intent: Of<"attack">, apply: boolean): CheckResult {
  const { weapon, footprint } = typeOf(g, e);
  const target = resolveTag(g, intent.target);
  if (!weapon || footprint) return "NotCapable";
  if (target !== NONE && ownerOf(target) === ownerOf(e)) return "InvalidTarget";
  if (target === NONE || !g.seen[target]) return "TargetNotVisible";
  const verdict = checkFree(g, e) ?? (canHit(g, weapon, target) ? null : "InvalidTarget");
  if (!verdict && apply) setOrder(g, e, Order.Attack, tagOf(g, target), g.x[target], g.y[target]);
  return verdict;
}

function halt(g: Game, e: number, apply: boolean): CheckResult {
  const verdict = typeOf(g, e).footprint ? "NotCapable" : checkFree(g, e);
  if (!verdict && apply) stop(g, e);
  return verdict;
}

function gather(g: Game, e: number, { resource }: Of<"gather">, apply: boolean): CheckResult {
  const type = typeOf(g, e);
  if (!(type.traits & Trait.Worker) && type.id !== Unit.MULE) return "NotCapable";
  if (!Number.isInteger(resource) || g.setup.map.resources[resource] === undefined) return "InvalidTarget";
  if (isGeyser(g, resource) && (type.id === Unit.MULE || workingMine(g, ownerOf(e), resource) === NONE)) {
    return "InvalidTarget";
  }
  // A worker sent to a spent patch in the fog finds out when it gets there.
  if (g.resourceLeft[resource] === 0 && seesGround(g, ownerOf(e), g.resourceX[resource], g.resourceY[resource])) {
    return "InvalidTarget";
  }
  const verdict = checkFree(g, e);
  if (!verdict && apply) startGathering(g, e, resource);
  return verdict;
}

function build(g: Game, e: number, intent: Of<"build">, apply: boolean): CheckResult {
  const product = PRODUCT_BY_NAME.get(intent.type);
  if (!product) return "UnknownName";
  if (product.how !== "build" || product.maker !== g.type[e]) return "NotCapable";
  if (!isOnMap(g, intent.x, intent.y)) return "OffMap";
  const type = UNITS[product.id];
  const x = snap(cells(intent.x), type.footprint);
  const y = snap(cells(intent.y), type.footprint);
  const verdict = checkFree(g, e) ?? checkPurchase(g, ownerOf(e), product) ?? checkSite(g, ownerOf(e), type, x, y);
  if (!verdict && apply) planBuilding(g, e, type, x, y);
  return verdict;
}

function produce(
  g: Game,
  e: number,
  intent: Of<"train" | "morph" | "addOn" | "research">,
  apply: boolean,
): CheckResult {
  const product = PRODUCT_BY_NAME.get(intent.type);
  if (!product) return "UnknownName";
  if (product.how !== intent.kind) return "NotCapable";
  const verdict = checkProducer(g, e, product) ?? checkPurchase(g, ownerOf(e), product);
  if (verdict || !apply) return verdict;
  if (intent.kind === "addOn") startAddOn(g, e, UNITS[product.id]);
  else enqueue(g, e, product);
  return null;
}

function checkWarpSite(g: Game, player: number, x: number, y: number): CheckResult {
  if (!isPowered(g, player, x, y)) return "Unpowered";
  return g.cells[cellAt(g, x, y)] & Cell.Terrain ? "SiteBlocked" : null;
}

function warp(g: Game, e: number, intent: Of<"warpIn">, apply: boolean): CheckResult {
  const product = PRODUCT_BY_NAME.get(intent.type);
  if (!product) return "UnknownName";
  if (product.how !== "train") return "NotCapable";
  if (!isOnMap(g, intent.x, intent.y)) return "OffMap";
  const player = ownerOf(e);
  const verdict =
    checkWarpGate(g, e, product) ??
    checkRequirements(g, player, product) ??
    checkPrice(g, player, product) ??
    checkWarpSite(g, player, cells(intent.x), cells(intent.y));
  if (!verdict && apply) warpIn(g, e, UNITS[product.id], cells(intent.x), cells(intent.y));
  return verdict;
}

function cancel(g: Game, e: number, intent: Of<"cancel">, apply: boolean): CheckResult {
  if (!typeOf(g, e).footprint) return "NotCapable";
  if (g.status[e] === Status.Unfinished) {
    if (apply) cancelBuilding(g, e);
    return null;
  }
  const position = intent.position ?? g.queueLength[e] - 1;
  if (!Number.isInteger(position) || position < 0 || position >= g.queueLength[e]) return "NothingToCancel";
  if (apply) cancelQueued(g, e, position);
  return null;
}

function cast(g: Game, e: number, intent: Of<"cast">, apply: boolean): CheckResult {
  const ability = ABILITY_BY_NAME.get(intent.ability);
  if (!ability) return "UnknownName";
  if (g.status[e] === Status.Unfinished) return "Unfinished";
  if (isTransforming(g, e)) return "Busy";
  const hasPoint = intent.x !== undefined && intent.y !== undefined;
  if (hasPoint ? !isOnMap(g, intent.x, intent.y) : ability.aim === "point") return "OffMap";
  const x = hasPoint ? cells(intent.x) : g.x[e];
  const y = hasPoint ? cells(intent.y) : g.y[e];
  const target = ability.aim === "unit" ? resolveTag(g, intent.target) : NONE;
  const verdict = checkCast(g, e, ability, target, x, y);
  if (!verdict && apply) beginCast(g, e, ability, target, x, y);
  return verdict;
}

/** The slot that an intent is for, or `NONE`. Undefined if it is of no known kind. */
function actorOf(g: Game, intent: Intent): number | undefined {
  // Callers without types may pass anything.
  switch (intent?.kind) {
    case "move":
    case "attackMove":
    case "attack":
    case "stop":
    case "gather":
    case "build":
    case "cast":
      return resolveTag(g, intent.unit);
    case "train":
    case "morph":
    case "addOn":
    case "research":
    case "warpIn":
    case "cancel":
      return resolveTag(g, intent.building);
    default:
      return undefined;
  }
}

function handle(g: Game, player: number, intent: Intent, apply: boolean): CheckResult {
  if (g.outcome !== Outcome.Playing) return "GameOver";
  const e = actorOf(g, intent);
  if (e === undefined) return "UnknownName";
  if (e === NONE || ownerOf(e) !== player) return "NoSuchUnit";
  switch (intent.kind) {
    case "move":
    case "attackMove":
      return move(g, e, intent, apply);
    case "attack":
      return attack(g, e, intent, apply);
    case "stop":
      return halt(g, e, apply);
    case "gather":
      return gather(g, e, intent, apply);
    case "build":
      return build(g, e, intent, apply);
    case "train":
    case "morph":
    case "addOn":
    case "research":
      return produce(g, e, intent, apply);
    case "warpIn":
      return warp(g, e, intent, apply);
    case "cancel":
      return cancel(g, e, intent, apply);
    case "cast":
      return cast(g, e, intent, apply);
  }
}

/** What `submit` would answer. It changes nothing. */
export function checkIntent(g: Game, player: number, intent: Intent): CheckResult {
  return handle(g, player, intent, false);
}

/** Carries an intent out, or gives the reason why not and changes nothing. */
export function submit(g: Game, player: number, intent: Intent): CheckResult {
  const verdict = handle(g, player, intent, true);
  if (!verdict) g.listener?.noteIntent(player, intent);
  return verdict;
}
