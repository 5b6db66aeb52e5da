/** The stances `drop` and `harass`: a party goes for the enemy's workers, and comes home when it is outmatched. */

import { Unit } from "../../catalog/ids.js";
import { List, Plane, Trait } from "../../catalog/kinds.js";
import { priceOf, UNITS, type UnitType } from "../../catalog/units.js";
import { CELL, length, NONE, within } from "../../core/fixed.js";
import {
  canHit,
  checkFree,
  enemyOf,
  findNear,
  finishedCount,
  gap,
  Order,
  passengersOf,
  resolve,
  roomIn,
  Status,
  slotBuffer,
  typeOf,
} from "../../game/index.js";
import { worthAround } from "./aims.js";
import { type Commander, Note, PARTY_SIZE, Stance } from "./commander.js";
import { knowsDetector } from "./intel.js";
import { listed } from "./lists.js";
import type { Point } from "./map-analysis.js";
import { manageMode } from "./modes.js";
import { outermostEnemyBase } from "./objective.js";
import { partyOf, setParty } from "./party.js";
import { HARASSES, isTransport, STAYS_HOME } from "./roles.js";
import { castSpells } from "./spells.js";
import { mineralLine, rallyPoint } from "./territory.js";

enum Phase {
  Loading,
  Approaching,
  Fighting,
  Reloading,
  Returning,
}

/** By phase: the loops after which it goes on to the next in any case. */
const PHASE_LOOPS = [400, 2400, 900, 100, 1600];
const MAX_TRANSPORTS = 2;
const ARRIVAL = 7 * CELL;
const HUNT_REACH = 9 * CELL;
const FIGHT_RADIUS = 11 * CELL;
/** The party leaves when the fighters that can hit it are worth this many times its price. */
const ODDS_TO_LEAVE = 1.3;

const near = slotBuffer();

function isFree(c: Commander, e: number): boolean {
  return !checkFree(c.g, e) && typeOf(c.g, e).speed > 0 && c.g.tag(e) !== c.notes[Note.Scout];
}

function hitsGround(type: UnitType): boolean {
  const forms = type.otherMode === NONE ? [type] : [type, UNITS[type.otherMode]];
  return forms.some(({ weapons }) => weapons.some(({ planes }) => planes & Plane.Ground));
}

/** The transports, and as many of the nearest fighters as they hold. */
function pickDropParty(c: Commander, free: readonly number[]): number[] {
  const { g } = c;
  const transports = free.filter((e) => isTransport(typeOf(g, e))).slice(0, MAX_TRANSPORTS);
  const party: number[] = [];
  for (const transport of transports) {
    const distance = (e: number) => length(g.x(e) - g.x(transport), g.y(e) - g.y(transport));
    const fighters = free.filter((e) => hitsGround(typeOf(g, e)) && !STAYS_HOME[g.type(e)] && !party.includes(e));
    const riders = passengersOf(g, transport);
    let room = roomIn(g, transport);
    for (const e of fighters.sort((a, b) => distance(a) - distance(b))) {
      const { cargoSize } = typeOf(g, e);
      if (cargoSize === 0 || cargoSize > room) continue;
      riders.push(e);
      room -= cargoSize;
    }
    if (riders.length > 0) party.push(transport, ...riders);
  }
  return party;
}

/** Its Dark Templar, while the enemy is not known to have any detector. */
export function hiddenRaiders(c: Commander): number[] {
  if (finishedCount(c.g, c.player, Unit.DarkTemplar) === 0 || knowsDetector(c)) return [];
  return listed(c, List.Army)
    .filter((e) => c.g.type(e) === Unit.DarkTemplar && isFree(c, e))
    .slice(0, PARTY_SIZE);
}

/** Of the units that harass, the dearest go first. */
export function pickParty(c: Commander, stance: Stance): number[] {
  const { g } = c;
  const takesPart = (e: number) => (stance === Stance.Drop ? isTransport(typeOf(g, e)) : HARASSES[g.type(e)]);
  const army = listed(c, List.Army);
  const able = army.filter((e) => takesPart(e) && isFree(c, e));
  const hidden = c.skills.read && stance === Stance.Harass ? hiddenRaiders(c) : [];
  if (hidden.length > 0) return hidden;
  if (able.length === 0) return [];
  if (stance === Stance.Drop)
    return pickDropParty(
      c,
      army.filter((e) => isFree(c, e)),
    );
  // Flyers would arrive long before the rest, so only one kind goes.
  const flies = (e: number) => typeOf(g, e).traits & Trait.Flying;
  able.sort((a, b) => priceOf(typeOf(g, b)) - priceOf(typeOf(g, a)));
  return able.filter((e) => flies(e) === flies(able[0])).slice(0, PARTY_SIZE);
}

function enterPhase({ g, notes }: Commander, phase: Phase): void {
  notes[Note.RaidPhase] = phase;
  notes[Note.RaidPhaseSince] = g.loop;
}

/** A drop goes to the main, where the army is not. So does a party that knows of no expansion. */
export function startRaid(c: Commander, stance: Stance): void {
  setParty(c, pickParty(c, stance));
  c.notes[Note.RaidBase] = stance === Stance.Drop ? NONE : outermostEnemyBase(c);
  enterPhase(c, stance === Stance.Drop ? Phase.Loading : Phase.Approaching);
}

function isAt({ g }: Commander, e: number, { x, y }: Point): boolean {
  return within(g.x(e) - x, g.y(e) - y, ARRIVAL);
}

function send(c: Commander, e: number, kind: "move" | "attackMove", { x, y }: Point): void {
  const { g } = c;
  const order = kind === "move" ? Order.Move : Order.AttackMove;
  const isDone = g.order(e) === order || (g.order(e) === Order.Idle && isAt(c, e, { x, y }));
  if (!isDone || g.goalX(e) !== x || g.goalY(e) !== y) c.send(e, kind, x, y);
}

/** A transport's riders follow it in the party. True once none is left outside. */
function load(c: Commander, party: readonly number[]): boolean {
  const { g } = c;
  let transport = NONE;
  let isDone = true;
  for (const e of party) {
    if (isTransport(typeOf(g, e))) {
      transport = e;
      if (g.order(e) !== Order.Follow && g.order(e) !== Order.Idle) c.stop(e);
    } else if (g.status(e) !== Status.Inside && transport !== NONE) {
      if (typeOf(g, e).speed === 0) c.cast(e, "Transform");
      if (g.order(e) === Order.Follow || !c.cast(transport, "Load", e) || typeOf(g, e).speed === 0) isDone = false;
    }
  }
  return isDone;
}

function nearestWorker(c: Commander, e: number): number {
  const { g } = c;
  const count = findNear(g, enemyOf(c.player), g.x(e), g.y(e), HUNT_REACH, near);
  let best = NONE;
  for (const enemy of near.subarray(0, count)) {
    if (!g.seen(enemy) || !(typeOf(g, enemy).traits & Trait.Worker)) continue;
    if (!typeOf(g, e).weapons.some((weapon) => canHit(g, weapon, enemy))) continue;
    if (best === NONE || gap(g, e, enemy) < gap(g, e, best)) best = enemy;
  }
  return best;
}

function huntWorkers(c: Commander, e: number, target: Point): void {
  const { g } = c;
  if (passengersOf(g, e).length > 0) {
    if (isAt(c, e, target) || g.hurtAt(e) > c.notes[Note.RaidPhaseSince]) c.cast(e, "UnloadAll");
    send(c, e, "move", target);
    return;
  }
  if (c.skills.abilities && manageMode(c, e, false)) return;
  const current = resolve(g, g.attackTarget(e));
  if (current !== NONE && typeOf(g, current).traits & Trait.Worker) return;
  const worker = nearestWorker(c, e);
  if (worker === NONE || c.submit({ kind: "attack", unit: g.tag(e), target: g.tag(worker) }))
    send(c, e, "attackMove", target);
}

function isOutmatched(c: Commander, party: readonly number[], target: Point): boolean {
  const { g } = c;
  const planes = party.reduce((all, e) => all | typeOf(g, e).planes, 0);
  const danger = worthAround(c, enemyOf(c.player), target, FIGHT_RADIUS, (_, enemy) => {
    const type = typeOf(g, enemy);
    return !(type.traits & Trait.Worker) && type.weapons.some((weapon) => weapon.planes & planes) ? priceOf(type) : 0;
  });
  const wasHit = party.some((e) => g.hurtAt(e) > c.notes[Note.RaidPhaseSince]);
  return wasHit && danger > ODDS_TO_LEAVE * party.reduce((sum, e) => sum + priceOf(typeOf(g, e)), 0);
}

/** True once the phase is over. */
function playPhase(c: Commander, party: readonly number[]): boolean {
  const { g, notes } = c;
  const phase: Phase = notes[Note.RaidPhase];
  if (phase === Phase.Loading || phase === Phase.Reloading) return load(c, party);
  const base = notes[Note.RaidBase] === NONE ? c.terrain.enemyStart : notes[Note.RaidBase];
  const goal = phase === Phase.Returning ? rallyPoint(c) : mineralLine(c, base);
  for (const e of party) {
    if (c.skills.abilities && g.status(e) === Status.Ready && g.order(e) !== Order.Cast) castSpells(c, e);
    if (g.order(e) === Order.Cast || checkFree(g, e)) continue;
    if (phase === Phase.Fighting) huntWorkers(c, e, goal);
    else if (typeOf(g, e).speed === 0) c.cast(e, "Transform");
    else send(c, e, "move", goal);
  }
  if (phase === Phase.Fighting) return isOutmatched(c, party, goal);
  return phase === Phase.Returning ? party.every((e) => isAt(c, e, goal)) : party.some((e) => isAt(c, e, goal));
}

/** False once the raid is over. */
export function leadRaid(c: Commander): boolean {
  const { g, notes } = c;
  const phase: Phase = notes[Note.RaidPhase];
  const party = partyOf(c);
  if (party.length === 0) return false;
  if (!playPhase(c, party) && g.loop - notes[Note.RaidPhaseSince] < PHASE_LOOPS[phase]) return true;
  // Those that missed their transport stay with the army.
  if (phase === Phase.Loading)
    setParty(
      c,
      party.filter((e) => g.status(e) === Status.Inside || passengersOf(g, e).length > 0),
    );
  const isSpent = party.every((e) => isTransport(typeOf(g, e)));
  enterPhase(c, isSpent ? Phase.Returning : phase + 1);
  return phase !== Phase.Returning;
}
