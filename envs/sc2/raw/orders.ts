/** An entity's orders as the API lists them: the present one, those queued behind it, and its production. */
import { ABILITIES } from "../../../src/catalog/abilities.js";
import { Aim, List, Trait } from "../../../src/catalog/kinds.js";
import { UNITS } from "../../../src/catalog/units.js";
import { CELL, cells, length, NEVER, NONE } from "../../../src/core/fixed.js";
import {
  completion,
  firstIn,
  type Game,
  IntentKind,
  Order,
  ownerOf,
  queuedOrder,
  queuedOrderCount,
  queuedProduct,
  queueProgress,
  resolve,
  resourceOf,
  Status,
  Trip,
  tagOfResource,
  typeOf,
} from "../../../src/game/index.js";
import type { Api, Draft } from "../protocol/messages.js";
import { AbilityId, apiTag, GATHER_IDS, MAKING_IDS } from "./ids.js";

type UnitOrder = Draft<Api.UnitOrder>;

/** All orders have one shape, which keeps the encoder fast. */
function order(ability_id: number, tag = 0, x = NONE, y = NONE, progress = 0): UnitOrder {
  return {
    ability_id,
    target_world_space_pos: tag === 0 && x !== NONE ? { x: x / CELL, y: y / CELL, z: 0 } : undefined,
    target_unit_tag: tag === 0 ? undefined : apiTag(tag),
    progress,
  };
}

const makingId = (product: number) => MAKING_IDS[product]?.id ?? 0;
const gatherId = (g: Game, e: number) => GATHER_IDS[typeOf(g, e).name] ?? AbilityId.Smart;
const attackId = (g: Game, e: number) => (typeOf(g, e).weapon ? AbilityId.Attack : AbilityId.ScanMove);

function gatherOrder(g: Game, e: number, resource: number): UnitOrder {
  return order(gatherId(g, e), g.isGeyser(resource) ? g.resourceMine(resource) : tagOfResource(resource));
}

function returnOrder(g: Game, e: number): UnitOrder {
  let nearest = 0;
  let least = NEVER;
  for (let hall = firstIn(g, ownerOf(e), List.TownHalls); hall !== NONE; hall = g.listNext(hall)) {
    const distance = g.status(hall) === Status.Ready ? length(g.x(hall) - g.x(e), g.y(hall) - g.y(e)) : NEVER;
    if (distance < least) [nearest, least] = [g.tag(hall), distance];
  }
  return order(gatherId(g, e) + 1, nearest);
}

/** A gas mine's names its geyser. */
function buildOrder(g: Game, type: number, x: number, y: number): UnitOrder {
  const isUnder = (resource: { x: number; y: number }) => length(cells(resource.x) - x, cells(resource.y) - y) < CELL;
  const geyser = UNITS[type].traits & Trait.GasMine ? g.setup.map.resources.findIndex(isUnder) : NONE;
  return order(makingId(type), geyser === NONE ? 0 : tagOfResource(geyser), x, y);
}

function castOrder(g: Game, e: number, id: number, target: number, x: number, y: number): UnitOrder {
  const ability = typeOf(g, e).abilities.find(({ general }) => general === id) ?? ABILITIES[id];
  const { aim, gameId = AbilityId.Smart } = ability;
  return aim === Aim.point ? order(gameId, 0, x, y) : order(gameId, aim === Aim.unit ? target : 0);
}

function presentOrder(g: Game, e: number): UnitOrder | undefined {
  const x = g.goalX(e);
  const y = g.goalY(e);
  switch (g.order(e)) {
    case Order.Idle:
      // The game lists a target that a unit has picked for itself.
      return g.attackTarget(e) === 0 ? undefined : order(AbilityId.Attack, g.attackTarget(e));
    case Order.Move:
      return order(AbilityId.Move, 0, x, y);
    case Order.AttackMove:
      return order(attackId(g, e), 0, x, y);
    case Order.Patrol:
      return order(AbilityId.Patrol, 0, x, y);
    case Order.Hold:
      return order(AbilityId.HoldPosition);
    case Order.Attack:
      return order(AbilityId.Attack, g.target(e));
    case Order.Follow:
      return order(AbilityId.Move, g.target(e));
    case Order.Gather:
      return g.trip(e) >= Trip.Homebound ? returnOrder(g, e) : gatherOrder(g, e, g.subject(e));
    case Order.Build:
      return buildOrder(g, g.subject(e), x, y);
    case Order.Construct: {
      const site = resolve(g, g.target(e));
      return site === NONE ? undefined : buildOrder(g, g.type(site), x, y);
    }
    case Order.Cast:
    case Order.Transform:
      return castOrder(g, e, g.subject(e), g.target(e), x, y);
  }
}

function waitingOrder(g: Game, e: number, place: number): UnitOrder {
  const { kind, target, subject, x, y } = queuedOrder(g, e, place);
  switch (kind) {
    case IntentKind.attack:
    case IntentKind.attackMove:
      return order(attackId(g, e), target, x, y);
    case IntentKind.patrol:
      return order(AbilityId.Patrol, 0, x, y);
    case IntentKind.hold:
      return order(AbilityId.HoldPosition);
    case IntentKind.gather: {
      const resource = subject === NONE ? resourceOf(g, ownerOf(e), target) : subject;
      const isKnown = resource >= 0 && resource < g.setup.map.resources.length;
      return isKnown ? gatherOrder(g, e, resource) : order(gatherId(g, e));
    }
    case IntentKind.returnCargo:
      return returnOrder(g, e);
    case IntentKind.build:
      return subject < UNITS.length ? buildOrder(g, subject, x, y) : order(AbilityId.Smart);
    case IntentKind.cast:
      return castOrder(g, e, subject, target, x, y);
    default:
      return order(AbilityId.Move, target, x, y);
  }
}

export function ordersOf(g: Game, e: number): UnitOrder[] {
  const present = presentOrder(g, e);
  const orders = present ? [present] : [];
  for (let i = 0; i < g.queueLength(e); i++) {
    orders.push(order(makingId(queuedProduct(g, e, i).id), 0, NONE, NONE, queueProgress(g, e, i)));
  }
  const addOn = g.attached(e) === 0 ? NONE : resolve(g, g.attached(e));
  if (addOn !== NONE && g.status(addOn) === Status.Unfinished) {
    orders.push(order(makingId(g.type(addOn)), 0, NONE, NONE, completion(g, addOn)));
  }
  for (let i = 0, count = queuedOrderCount(g, e); i < count; i++) orders.push(waitingOrder(g, e, i));
  return orders;
}
