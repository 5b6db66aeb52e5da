/** Giving a unit an order, and letting go of all that its last order held. */
import { NONE, PRODUCTS, UNITS } from "../catalog/catalog.js";
import { addPending, claim, ownerOf, resolve, tagOf } from "./entities.js";
import { type Game, Order, Status } from "./game.js";
import { refund } from "./ledger.js";
import { wakeAt } from "./schedule.js";
import { refreshBody } from "./spatial.js";
import { settleProgress } from "./work.js";

export enum Route {
  Unplanned,
  Direct,
  /** By way of a waypoint. */
  Via,
  /** There is no way, or the unit is as near as the ground allows. */
  Blind,
  /** Backing out of a jam. */
  Escape,
  /** Backing away before oncoming friends. */
  GiveWay,
}

/** The stages of a mining trip. */
export enum Trip {
  /** Finding its way to the resource. */
  Outbound,
  /** On the last straight stretch, which takes a known time. */
  OutboundLeg,
  Waiting,
  Harvesting,
  Homebound,
  HomeboundLeg,
}

export function setVictim(g: Game, e: number, tag: number): void {
  if (g.victim[e] === tag) return;
  g.victim[e] = tag;
  g.strikeAt[e] = 0;
  // A unit that fires in passing keeps to its way.
  if (g.order[e] !== Order.Move) g.route[e] = Route.Unplanned;
}

function leaveResource(g: Game, e: number): void {
  const resource = g.subject[e];
  if (UNITS[g.type[e]].supply > 0) g.resourceWorkers[resource]--;
  if (g.status[e] === Status.Inside) g.status[e] = Status.Ready;
}

function abandonPlan(g: Game, e: number): void {
  const unit = g.subject[e];
  refund(g, ownerOf(e), PRODUCTS[unit]);
  addPending(g, ownerOf(e), unit, -1);
  claim(g, ownerOf(e), UNITS[unit], g.goalX[e], g.goalY[e], false);
}

function leaveSite(g: Game, e: number): void {
  const site = resolve(g, g.target[e]);
  if (site === NONE || g.target[site] !== tagOf(g, e)) return;
  settleProgress(g, site);
  g.target[site] = 0;
}

export function setOrder(g: Game, e: number, order: Order, target: number, x: number, y: number): void {
  if (g.order[e] === Order.Gather) leaveResource(g, e);
  else if (g.order[e] === Order.Build) abandonPlan(g, e);
  else if (g.order[e] === Order.Construct) leaveSite(g, e);

  const keepsShot = g.strikeAt[e] !== 0 && g.setup.rules.firesOnTheMove;
  if (order === Order.Attack) setVictim(g, e, target);
  else if (order !== Order.AttackMove && !keepsShot) setVictim(g, e, 0);

  g.order[e] = order;
  g.target[e] = target;
  g.subject[e] = NONE;
  g.goalX[e] = x;
  g.goalY[e] = y;
  g.until[e] = 0;
  g.route[e] = Route.Unplanned;
  g.crowding[e] = 0;
  g.scanAt[e] = 0;
  refreshBody(g, e);
  wakeAt(g, e, g.loop);
}

/** `setOrder` for a caller outside the tick. */
export function direct(g: Game, e: number, order: Order, target: number, x: number, y: number): void {
  g.listener?.noteDirective(ownerOf(e), { kind: "directive", unit: tagOf(g, e), order, target, x, y });
  setOrder(g, e, order, target, x, y);
}

export function stop(g: Game, e: number): void {
  setOrder(g, e, Order.Idle, 0, g.x[e], g.y[e]);
}
