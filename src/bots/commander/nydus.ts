/** Digging a Nydus Worm, and sending an attack through it. */

import { Ability, Unit } from "../../catalog/ids.js";
import { Condition, List } from "../../catalog/kinds.js";
import { PRODUCTS } from "../../catalog/products.js";
import { UNITS } from "../../catalog/units.js";
import { CELL, length, NONE } from "../../core/fixed.js";
import {
  type CheckResult,
  cellAt,
  checkIntent,
  checkPrice,
  checkReady,
  type Intent,
  Order,
  passengersOf,
  Status,
  typeOf,
} from "../../game/index.js";
import { type Commander, Note } from "./commander.js";
import { listed } from "./lists.js";
import { type Point, ringAround } from "./map-analysis.js";

const DIG_DISTANCE = 5 * CELL;
/** Only the sites round this many units are tried. */
const SPOTTERS = 3;
/** A unit takes the tunnel when that saves this much of its way. */
const LEAST_SAVING = 15 * CELL;

function finished(c: Commander, unit: number): number[] {
  return listed(c, UNITS[unit].list).filter((e) => c.g.status(e) === Status.Ready);
}

function distance({ g }: Commander, e: number, { x, y }: Point): number {
  return length(g.x(e) - x, g.y(e) - y);
}

function nearestTo(c: Commander, slots: number[], place: Point): number[] {
  return slots.sort((a, b) => distance(c, a, place) - distance(c, b, place));
}

/** Beside the unit that is nearest to the enemy's main, on the enemy's side of the map. */
function planWorm(c: Commander): Intent | NonNullable<CheckResult> {
  const { g, terrain } = c;
  const network = finished(c, Unit.NydusNetwork).find((e) => !checkReady(g, e, Ability.BuildNydusCanal));
  if (network === undefined) return "NoProducer";
  const refusal = checkPrice(g, c.player, PRODUCTS[Unit.NydusCanal]);
  if (refusal) return refusal;
  const spotters = nearestTo(c, listed(c, List.Army), terrain.halls[terrain.enemyStart]).slice(0, SPOTTERS);
  const order = { kind: "cast", unit: g.tag(network), ability: "BuildNydusCanal" } as const;
  const intents = spotters
    .flatMap((e) => ringAround({ x: g.x(e), y: g.y(e) }, DIG_DISTANCE))
    .filter(({ x, y }) => terrain.enemyDepth[cellAt(g, x, y)] < terrain.depth[cellAt(g, x, y)])
    .map(({ x, y }) => ({ ...order, x: x / CELL, y: y / CELL }));
  return intents.find((intent) => !checkIntent(g, c.player, intent)) ?? "NoSite";
}

export function checkWorm(c: Commander): CheckResult {
  const plan = planWorm(c);
  return typeof plan === "string" ? plan : null;
}

export function digWorm(c: Commander): CheckResult {
  const plan = planWorm(c);
  return typeof plan === "string" ? plan : c.submit(plan);
}

export interface Tunnel {
  readonly entrance: number;
  readonly exit: number;
}

/** Lets out whoever is inside: in an attack at the Worm nearest to the objective, and otherwise at home. */
export function openTunnel(c: Commander): Tunnel | undefined {
  const { g, notes } = c;
  const [entrance = NONE] = finished(c, Unit.NydusNetwork);
  const objective = { x: notes[Note.ObjectiveX], y: notes[Note.ObjectiveY] };
  const [worm = NONE] = nearestTo(c, finished(c, Unit.NydusCanal), objective);
  const exit = worm !== NONE && (c.isAttacking || entrance === NONE) ? worm : entrance;
  if (exit === NONE) return undefined;
  if (!(g.conditions(exit) & Condition.Unloading) && passengersOf(g, exit).length > 0) c.cast(exit, "UnloadAll");
  return entrance === NONE || exit === entrance ? undefined : { entrance, exit };
}

/** False if the unit does better to walk. */
export function takeTunnel(c: Commander, e: number, { entrance, exit }: Tunnel): boolean {
  const { g, notes } = c;
  if (typeOf(g, e).cargoSize === 0 || g.alert(e)) return false;
  const objective = { x: notes[Note.ObjectiveX], y: notes[Note.ObjectiveY] };
  const through = distance(c, e, { x: g.x(entrance), y: g.y(entrance) }) + distance(c, exit, objective);
  if (through + LEAST_SAVING > distance(c, e, objective)) return false;
  return g.order(e) === Order.Follow || !c.cast(entrance, "Load", e);
}
