/** From the orders that the API lists for one of the player's units to its order and queue in the mirror. */
import { ABILITIES, type AbilityType } from "../../../src/catalog/abilities.js";
import { Ability } from "../../../src/catalog/ids.js";
import { Aim, EffectKind } from "../../../src/catalog/kinds.js";
import { PRODUCTS, type Product } from "../../../src/catalog/products.js";
import { UNITS } from "../../../src/catalog/units.js";
import { CELL, NONE } from "../../../src/core/fixed.js";
import {
  baseNear,
  emptiestPatch,
  findNear,
  type MirroredOrder,
  needsBuilder,
  Order,
  resolve,
  Status,
  slotBuffer,
  typeOf,
} from "../../../src/game/index.js";
import type { Api } from "../protocol/messages.js";
import { AbilityId, GATHER_IDS, genericId, MAKING_IDS } from "../raw/ids.js";
import { type Bodies, livingSlots } from "./bodies.js";
import { OWN } from "./links.js";
import type { Place } from "./map-document.js";

const BASE_REACH = 10 * CELL;
const GATHER = genericId(GATHER_IDS.SCV ?? 0);
const RETURN = genericId((GATHER_IDS.SCV ?? 0) + 1);
/** By generic ability: the order if it aims at a point, and if it aims at a unit. */
const BASIC_ORDERS = new Map([
  [genericId(AbilityId.Move), [Order.Move, Order.Follow]],
  [genericId(AbilityId.Attack), [Order.AttackMove, Order.Attack]],
  [genericId(AbilityId.Patrol), [Order.Patrol, Order.Patrol]],
  [genericId(AbilityId.HoldPosition), [Order.Hold, Order.Hold]],
]);
const PRODUCT_OF_ID = new Map(PRODUCTS.map((product) => [MAKING_IDS[product.id]?.id, product]));

const near = slotBuffer();

/** Call before a new building enters the mirror, since a plan that ends gives its site up. */
export function dropPlans({ g, writer }: Bodies): void {
  for (const e of livingSlots(g, OWN)) if (g.order(e) === Order.Build) writer.stop(e);
}

function abilityOf(bodies: Bodies, e: number, id: number): AbilityType | undefined {
  const gameId = id === AbilityId.MorphArchon ? ABILITIES[Ability.ArchonWarp].gameId : id;
  return typeOf(bodies.g, e).abilities.find((ability) => ability.gameId === gameId);
}

function aimOf({ g, links }: Bodies, e: number, order: Api.UnitOrder): Place {
  if (order.target_world_space_pos) return links.mirrorPlace(order.target_world_space_pos);
  const resource = links.resourceOf(order.target_unit_tag);
  if (resource !== NONE) return { x: g.resourceX(resource), y: g.resourceY(resource) };
  const target = links.slotOf(order.target_unit_tag);
  return target === NONE ? { x: g.x(e), y: g.y(e) } : { x: g.x(target), y: g.y(target) };
}

/** The API does not say where a worker that returns its load will go back to. */
function resourceFor({ g, links }: Bodies, e: number, order: Api.UnitOrder): number {
  const named = links.resourceOf(order.target_unit_tag);
  if (named !== NONE) return named;
  if (g.order(e) === Order.Gather) return g.subject(e);
  const base = baseNear(g, g.x(e), g.y(e), BASE_REACH);
  return base === NONE ? NONE : emptiestPatch(g, base, g.x(e), g.y(e));
}

/** A builder has the same order in the API on its way and at work. */
function buildOrder({ g }: Bodies, product: Product, { x, y }: Place): MirroredOrder | undefined {
  const found = near.subarray(0, findNear(g, OWN, x, y, 0, near));
  const site = found.find((e) => g.x(e) === x && g.y(e) === y && typeOf(g, e).family === UNITS[product.id].family);
  if (site === undefined) return { order: Order.Build, target: 0, subject: product.id, x, y };
  const isAtWork = g.status(site) === Status.Unfinished && needsBuilder(g, site);
  return isAtWork ? { order: Order.Construct, target: g.tag(site), subject: NONE, x, y } : undefined;
}

/** Undefined for what is no order in the mirror. */
function orderOf(bodies: Bodies, e: number, order: Api.UnitOrder): MirroredOrder | undefined {
  const generic = genericId(order.ability_id);
  const aim = aimOf(bodies, e, order);
  const target = bodies.links.mirrorTag(order.target_unit_tag);
  const basic = BASIC_ORDERS.get(generic);
  if (basic) return { order: basic[order.target_unit_tag ? 1 : 0], target, subject: NONE, ...aim };
  if (generic === GATHER || generic === RETURN) {
    const subject = resourceFor(bodies, e, order);
    return subject === NONE ? undefined : { order: Order.Gather, target: 0, subject, ...aim };
  }
  const product = PRODUCT_OF_ID.get(order.ability_id);
  if (product) return product.how === "build" ? buildOrder(bodies, product, aim) : undefined;
  const ability = abilityOf(bodies, e, order.ability_id);
  if (!ability) return undefined;
  const kind = ability.effects[0]?.kind === EffectKind.morph ? Order.Transform : Order.Cast;
  return { order: kind, target: ability.aim === Aim.unit ? target : 0, subject: ability.id, ...aim };
}

/** The API shows boarding as a move to the carrier. The commander waits for a cast to end, so that stays one. */
function isBoarding({ g }: Bodies, e: number, next: MirroredOrder): boolean {
  const boards = g.order(e) === Order.Cast && ABILITIES[g.subject(e)].effects[0]?.kind === EffectKind.enter;
  return boards && next.order === Order.Follow && next.target === g.target(e) && resolve(g, next.target) !== NONE;
}

/** Of a unit's orders, only the first is copied. */
export function copyOrders(bodies: Bodies, e: number, orders: readonly Api.UnitOrder[]): void {
  const { g, writer } = bodies;
  writer.emptyQueue(e);
  for (const { ability_id, progress } of orders) {
    const product = PRODUCT_OF_ID.get(ability_id);
    if (product && product.how !== "build" && product.how !== "addOn") writer.enqueue(e, product, progress);
  }
  const [first, second] = orders.slice(0, 2).map((order) => orderOf(bodies, e, order));
  // The API lists a target that the unit picked for itself as an order too.
  const isSelfPicked = first?.order === Order.Attack && (g.order(e) !== Order.Attack || g.target(e) !== first.target);
  const next = isSelfPicked ? second : first;
  if (next && isBoarding(bodies, e, next)) return;
  // The API shows no cooldowns, so a cast that is no longer under way is taken to have happened.
  const isSameCast = next?.order === Order.Cast && next.subject === g.subject(e);
  if (g.order(e) === Order.Cast && !isSameCast) writer.finishCast(e, g.subject(e));
  // A unit that has arrived keeps its goal, as it does in the engine.
  const keepsGoal = [Order.Idle, Order.Move, Order.AttackMove].includes(g.order(e));
  const [x, y] = keepsGoal ? [g.goalX(e), g.goalY(e)] : [g.x(e), g.y(e)];
  writer.setOrder(e, next ?? { order: Order.Idle, target: 0, subject: NONE, x, y });
}
