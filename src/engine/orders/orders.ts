/** Giving an entity an order, and letting go of all that its last order held. */
import { Condition, Trait } from "../../catalog/kinds.js";
import { NONE } from "../../core/fixed.js";
import { refund } from "../economy/ledger.js";
import { settleProgress } from "../economy/work.js";
import { endBuffsThatGive } from "../state/buffs.js";
import { products, unitTypes } from "../state/catalog.js";
import { addPending } from "../state/counts.js";
import { claim } from "../state/entities.js";
import { Entity, Route } from "../state/entity.js";
import { Order, Status } from "../state/enums.js";
import { enemyOf, game, resolve, resources, setup, typeOf } from "../state/game.js";
import { wakeAt } from "../state/schedule.js";
import { refreshBody } from "../state/spatial.js";

export function setAttackTarget(e: Entity, tag: i32): void {
  if (e.attackTarget === tag) return;
  e.attackTarget = tag;
  e.strikeAt = 0;
  // A unit that fires in passing keeps to its way.
  if (e.order !== Order.Move) e.route = Route.Unplanned;
}

/** Whether a unit with this order picks its own targets, and stays on them. */
export function seeksTargets(order: Order): boolean {
  return order === Order.AttackMove || order === Order.Patrol || order === Order.Hold;
}

/** Only an order keeps a unit on a friend or a rock. */
function aimsAtEnemy(e: Entity): boolean {
  const target = resolve(e.attackTarget);
  return target === null || target.owner === enemyOf(e.owner);
}

function leaveResource(e: Entity): void {
  if (!(typeOf(e).traits & Trait.SharesPatch)) resources.at(e.subject).workers--;
  if (e.status === Status.Inside) e.status = Status.Ready;
}

function abandonPlan(e: Entity): void {
  refund(e.owner, products.at(e.subject));
  addPending(e.owner, e.subject, -1);
  claim(e.owner, unitTypes.at(e.subject), e.goalX, e.goalY, false);
}

function leaveSite(e: Entity): void {
  const site = resolve(e.target);
  if (site === null || site.builder !== e.tag) return;
  settleProgress(site);
  site.builder = 0;
}

/** It leaves the orders that are queued behind it as they are. */
export function setOrder(e: Entity, order: Order, target: i32, x: i32, y: i32): void {
  if (e.order === Order.Gather) leaveResource(e);
  else if (e.order === Order.Build) abandonPlan(e);
  else if (e.order === Order.Construct) leaveSite(e);
  if (e.conditions & Condition.Channelling) endBuffsThatGive(e, Condition.Channelling);

  const keepsShot = e.strikeAt !== 0 && setup.firesOnTheMove;
  if (order === Order.Attack) setAttackTarget(e, target);
  else if ((!seeksTargets(order) && !keepsShot) || !aimsAtEnemy(e)) setAttackTarget(e, 0);
  // An attack-move leaves the unit on its target, so the attack that it is making goes on to its end.
  if (order !== Order.AttackMove || e.attackTarget === 0) e.secondHitAt = 0;

  e.order = order;
  e.target = target;
  e.subject = NONE;
  e.goalX = x;
  e.goalY = y;
  e.until = 0;
  e.route = Route.Unplanned;
  e.crowding = 0;
  e.scanAt = 0;
  e.backswingUntil = 0;
  e.patient = 0;
  e.jam = e.detourSide = 0;
  refreshBody(e);
  wakeAt(e, game.loop);
}

export function stop(e: Entity): void {
  setOrder(e, Order.Idle, 0, e.x, e.y);
}
