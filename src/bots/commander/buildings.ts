/** Automatic orders at home: energy, morphs, Bunkers, repairs and the Zerg's upkeep. docs/actions.md states the rules. */

import { ABILITIES, AREAS } from "../../catalog/abilities.js";
import { Ability, Area, Unit } from "../../catalog/ids.js";
import { List, Trait } from "../../catalog/kinds.js";
import { PRODUCTS } from "../../catalog/products.js";
import { hasAbility, UNITS, type UnitType } from "../../catalog/units.js";
import { CELL, NONE, within } from "../../core/fixed.js";
import {
  checkProducer,
  checkPurchase,
  firstIn,
  hasAreaNear,
  needsBuilder,
  Order,
  PLAYERS,
  queuedProduct,
  queuedWork,
  roomIn,
  Status,
  typeOf,
} from "../../game/index.js";
import { type Commander, Note } from "./commander.js";
import { moveCrawlers } from "./crawlers.js";
import { spreadCreep } from "./creep.js";
import { manageWall } from "./gate.js";
import { fearsCloak, knowsOfEnemy } from "./intel.js";
import { isThreatApproaching, isThreatened } from "./objective.js";
import { commandOverlords } from "./overlords.js";
import { commandQueens } from "./queens.js";
import { expectsMeleeRush } from "./reading.js";
import { repairFront } from "./repairs.js";
import { castSpells } from "./spells.js";
import { baseOf } from "./territory.js";
import { pickWorker } from "./workers.js";

const BUNKER_REACH = 14 * CELL;
const BUNKER_COVER = 9 * CELL;
const RECENT_DAMAGE_LOOPS = 24;

/** Boosts research first, and otherwise the most expensive order. */
function chronoBoost(c: Commander, caster: number): void {
  const { g } = c;
  const savesForFighters = c.skills.read && expectsMeleeRush(c);
  let best = NONE;
  let bestWorth = 0;
  for (let e = c.player; e < g.slotEnd; e += PLAYERS) {
    if (g.status(e) !== Status.Ready || g.queueLength(e) === 0 || g.extraWorkUntil(e) > g.loop) continue;
    const product = queuedProduct(g, e, 0);
    if (product.how === "morph" || queuedWork(g, e, 0) === 0 || typeOf(g, e).footprint === 0) continue;
    if (product.id === c.race.worker && savesForFighters) continue;
    const worth = product.minerals + product.gas + (product.how === "research" ? 1000 : 0);
    if (worth > bestWorth) {
      best = e;
      bestWorth = worth;
    }
  }
  if (best !== NONE) c.cast(caster, "ChronoBoost", best);
}

/** On the richest patch of a working base, so that the MULE does not run it dry. */
function callMule(c: Commander, caster: number): void {
  const { g } = c;
  let best = NONE;
  let bestHall = NONE;
  for (let hall = firstIn(g, c.player, List.TownHalls); hall !== NONE; hall = g.listNext(hall)) {
    const base = g.status(hall) === Status.Ready ? baseOf(c, hall) : NONE;
    if (base === NONE) continue;
    for (const i of g.setup.map.bases[base].resources) {
      if (g.isGeyser(i) || g.resourceLeft(i) <= (best === NONE ? 0 : g.resourceLeft(best))) continue;
      best = i;
      bestHall = hall;
    }
  }
  if (best === NONE) return;
  c.castAt(
    caster,
    "CallMule",
    (3 * g.resourceX(best) + g.x(bestHall)) >> 2,
    (3 * g.resourceY(best) + g.y(bestHall)) >> 2,
  );
}

function isCloakedAttacker(type: UnitType): boolean {
  return (type.traits & Trait.Cloaked) !== 0 && type.weapon !== undefined;
}

/** Scans around a unit that is taking damage with no enemy in sight. True if it did. */
function scanForAttacker(c: Commander, caster: number): boolean {
  const { g } = c;
  for (let e = firstIn(g, c.player, List.Army); e !== NONE; e = g.listNext(e)) {
    if (g.loop - g.hurtAt(e) > RECENT_DAMAGE_LOOPS || g.alert(e)) continue;
    if (hasAreaNear(g, c.player, Area.Scan, g.x(e), g.y(e), AREAS[Area.Scan].radius)) continue;
    return !c.castAt(caster, "Scan", g.x(e), g.y(e));
  }
  return false;
}

function spendEnergy(c: Commander, hall: number): void {
  const { g } = c;
  const type = typeOf(g, hall);
  castSpells(c, hall);
  // During an attack, one Nexus keeps the energy for a Recall.
  const keepsRecall = c.version !== "v0" && c.isAttacking && hall === firstIn(g, c.player, List.TownHalls);
  const kept = keepsRecall ? ABILITIES[Ability.NexusMassRecall].energy : 0;
  if (hasAbility(type, Ability.ChronoBoost) && g.energy(hall) >= ABILITIES[Ability.ChronoBoost].energy + kept) {
    chronoBoost(c, hall);
  }
  const { energy } = ABILITIES[Ability.CallMule];
  if (!hasAbility(type, Ability.CallMule) || g.energy(hall) < energy || scanForAttacker(c, hall)) return;
  const keepsScan = c.version === "v0" ? knowsOfEnemy(c, isCloakedAttacker) : fearsCloak(c);
  if (g.energy(hall) >= 2 * energy || !keepsScan) callMule(c, hall);
}

function hasRepairer(c: Commander, building: number): boolean {
  const { g } = c;
  for (let e = firstIn(g, c.player, List.Workers); e !== NONE; e = g.listNext(e)) {
    if (g.target(e) === g.tag(building)) return true;
  }
  return false;
}

/** Sends a worker to an abandoned site or a damaged building. */
function repair(c: Commander, e: number): void {
  const { g } = c;
  const isAbandoned = g.status(e) === Status.Unfinished && g.builder(e) === 0 && needsBuilder(g, e);
  const isDamaged = g.status(e) === Status.Ready && c.skills.workerDefence && 2 * g.hp(e) < typeOf(g, e).hp;
  if (c.skills.guard && c.notes[Note.ThreatValue] > 0 && g.loop - g.hurtAt(e) < 4 * RECENT_DAMAGE_LOOPS) return;
  if (!(isAbandoned || isDamaged) || hasRepairer(c, e)) return;
  const worker = pickWorker(c, g.x(e), g.y(e));
  if (worker !== NONE) c.cast(worker, "Repair", e);
}

export function manageBunker(c: Commander, bunker: number): void {
  const { g, notes } = c;
  const isNear = (x: number, y: number, reach: number) => within(g.x(bunker) - x, g.y(bunker) - y, reach);
  const isBypassed =
    isThreatened(c) && !isThreatApproaching(c) && !isNear(notes[Note.ThreatX], notes[Note.ThreatY], BUNKER_COVER);
  const isWanted = !c.isAttacking && (!isBypassed || g.loop - g.hurtAt(bunker) < RECENT_DAMAGE_LOOPS);
  let room = roomIn(g, bunker);
  if (!isWanted) {
    if (room < typeOf(g, bunker).cargoCapacity) c.cast(bunker, "Unload");
    return;
  }
  for (let e = firstIn(g, c.player, List.Army); e !== NONE && room > 0; e = g.listNext(e)) {
    const size = typeOf(g, e).cargoSize;
    if (size === 0 || size > room || g.status(e) !== Status.Ready || !isNear(g.x(e), g.y(e), BUNKER_REACH)) continue;
    if (g.order(e) === Order.Cast || !c.cast(e, "EnterBunker", bunker)) room -= size;
  }
}

function forEachOf(c: Commander, unit: number, visit: (c: Commander, e: number) => void): void {
  const { g } = c;
  for (let e = firstIn(g, c.player, UNITS[unit].list); e !== NONE; e = g.listNext(e)) {
    if (g.type(e) === unit && g.status(e) === Status.Ready) visit(c, e);
  }
}

function morphWarpGate(c: Commander, e: number): void {
  if (!checkProducer(c.g, e, PRODUCTS[Unit.WarpGate]))
    c.submit({ kind: "morph", building: c.g.tag(e), type: "WarpGate" });
}

function manageSwarm(c: Commander): void {
  commandQueens(c);
  commandOverlords(c);
  if (c.skills.boosts) spreadCreep(c);
  if (c.skills.abilities) moveCrawlers(c);
}

export function manageBuildings(c: Commander): void {
  const { g } = c;
  for (let hall = firstIn(g, c.player, List.TownHalls); hall !== NONE && c.skills.boosts; hall = g.listNext(hall)) {
    if (g.status(hall) === Status.Ready) spendEnergy(c, hall);
  }
  if (!checkPurchase(g, c.player, PRODUCTS[Unit.WarpGate])) forEachOf(c, Unit.Gateway, morphWarpGate);
  const raised = c.skills.wall ? manageWall(c) : undefined;
  forEachOf(c, Unit.SupplyDepot, (_, e) => raised?.includes(e) || c.cast(e, "Transform"));
  forEachOf(c, Unit.Bunker, manageBunker);
  if (c.race.name === "zerg") manageSwarm(c);
  if (!c.race.builderStays) return;
  if (c.skills.wall) repairFront(c);
  for (let e = c.player; e < g.slotEnd; e += PLAYERS) {
    if (g.status(e) !== Status.Free && typeOf(g, e).footprint) repair(c, e);
  }
}
