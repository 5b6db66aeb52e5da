/** The one way for a player to act on a game. It serves both action masks and execution. */
import { Condition, Making } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { applyDamage, clearDamage } from "../combat/damage.js";
import { findAbility } from "../state/catalog.js";
import { Entity } from "../state/entity.js";
import { EntityList } from "../state/entity-list.js";
import { IntentKind, Order, Outcome, Refusal, Status } from "../state/enums.js";
import { game, players, resolve, typeOf } from "../state/game.js";
import { onMap } from "../state/grid.js";
import { scratchRecord } from "../state/memory.js";
import { Intent } from "../state/records.js";
import { awakeStructures, awakeUnits } from "../state/schedule.js";
import { clearQueuedOrders, hasQueuedModeChange, hasRoomToQueue, popOrder, pushOrder } from "./order-queue.js";
import { cancel, produce, rally, warp } from "./production-intents.js";
import {
  attack,
  becomesOrder,
  build,
  cast,
  checkFree,
  follow,
  gather,
  halt,
  hold,
  returnCargo,
  switchAutocast,
  walk,
} from "./unit-intents.js";

const given = scratchRecord<Intent>();
const next = scratchRecord<Intent>();

function dispatch(e: Entity, intent: Intent, apply: boolean): Refusal {
  switch (intent.kind) {
    case IntentKind.move:
      return walk(e, Order.Move, intent, apply);
    case IntentKind.attackMove:
      return walk(e, Order.AttackMove, intent, apply);
    case IntentKind.patrol:
      return walk(e, Order.Patrol, intent, apply);
    case IntentKind.hold:
      return hold(e, apply);
    case IntentKind.attack:
      return attack(e, intent, apply);
    case IntentKind.follow:
      return follow(e, intent, apply);
    case IntentKind.gather:
      return gather(e, intent, apply);
    case IntentKind.returnCargo:
      return returnCargo(e, apply);
    case IntentKind.build:
      return build(e, intent, apply);
    case IntentKind.cast:
      return cast(e, intent, apply);
    case IntentKind.stop:
      return halt(e, apply);
    case IntentKind.autocastOn:
    case IntentKind.autocastOff:
      return switchAutocast(e, intent, apply);
    case IntentKind.train:
      return produce(e, Making.train, intent, apply);
    case IntentKind.morph:
      return produce(e, Making.morph, intent, apply);
    case IntentKind.addOn:
      return produce(e, Making.addOn, intent, apply);
    case IntentKind.research:
      return produce(e, Making.research, intent, apply);
    case IntentKind.warpIn:
      return warp(e, intent, apply);
    case IntentKind.cancel:
      return cancel(e, intent, apply);
    case IntentKind.rally:
      return rally(e, intent, apply);
    default:
      return Refusal.UnknownName;
  }
}

/** Whether it takes the place of the entity's order, and so of those queued behind that. */
function replacesOrders(e: Entity, intent: Intent): boolean {
  if (intent.kind !== IntentKind.cast) return intent.kind <= IntentKind.stop;
  const ability = intent.subject !== NONE ? findAbility(typeOf(e), intent.subject) : null;
  return ability !== null && becomesOrder(ability);
}

/** Holding has no end, so an order that is queued behind it starts at once. */
function isReadyForNextOrder(e: Entity): boolean {
  return (e.order === Order.Idle || e.order === Order.Hold) && checkFree(e) === Refusal.None;
}

/** Whether what stands in an order's way now may have changed by the time that it is due. */
function mayPass(e: Entity, intent: Intent, refusal: Refusal): boolean {
  switch (refusal) {
    case Refusal.NotCapable:
      return e.order === Order.Transform || e.queueLength > 0 || hasQueuedModeChange(e);
    case Refusal.NothingToCancel:
      return intent.kind === IntentKind.returnCargo;
    case Refusal.Unfinished:
    case Refusal.Busy:
    case Refusal.OnCooldown:
    case Refusal.MissingRequirement:
    case Refusal.Unpowered:
    case Refusal.NotEnoughMinerals:
    case Refusal.NotEnoughGas:
    case Refusal.NotEnoughEnergy:
      return true;
    default:
      return false;
  }
}

function queueOrder(e: Entity, intent: Intent, apply: boolean): Refusal {
  const refusal = dispatch(e, intent, false);
  if (refusal && !mayPass(e, intent, refusal)) return refusal;
  const needsPoint = intent.kind <= IntentKind.patrol;
  if ((needsPoint || intent.x !== NONE) && !onMap(intent.x, intent.y)) return Refusal.OffMap;
  if (!hasRoomToQueue(e)) return Refusal.QueueFull;
  if (apply) pushOrder(e, intent);
  return Refusal.None;
}

/** Says why the intent is refused. If it is not, and `apply` is set, it is carried out, or with `queue` put in line. */
export function handleIntent(
  player: i32,
  kind: IntentKind,
  actor: i32,
  target: i32,
  subject: i32,
  x: i32,
  y: i32,
  queue: boolean,
  apply: boolean,
): Refusal {
  if (game.outcome !== Outcome.Playing) return Refusal.GameOver;
  if (kind < 0) return Refusal.UnknownName;
  const e = resolve(actor);
  if (e === null || e.owner !== player) return Refusal.NoSuchUnit;
  if (e.conditions & Condition.Ammunition) return Refusal.NotCapable;
  given.kind = kind;
  given.target = target;
  given.subject = subject;
  given.x = x;
  given.y = y;
  const waits = queue && kind < IntentKind.stop && (e.firstQueuedOrder !== NONE || !isReadyForNextOrder(e));
  if (waits) return queueOrder(e, given, apply);

  const replaces = replacesOrders(e, given);
  clearDamage();
  const refusal = dispatch(e, given, apply);
  if (refusal || !apply) return refusal;
  if (replaces) clearQueuedOrders(e);
  // An instant spell's hits may not wait for the tick, since other games share their list.
  applyDamage();
  return Refusal.None;
}

/** A queued order is checked again when it is due, and dropped if it is refused then. */
function startNextOrders(awake: EntityList): void {
  for (let i = 0; i < awake.count; i++) {
    const e = awake.at(i);
    while (e.firstQueuedOrder !== NONE && e.status !== Status.Free && isReadyForNextOrder(e)) {
      popOrder(e, next);
      dispatch(e, next, true);
    }
  }
}

export function startQueuedOrders(): void {
  if (players.at(0).queuedOrderCount + players.at(1).queuedOrderCount === 0) return;
  startNextOrders(awakeUnits);
  startNextOrders(awakeStructures);
}
