/** A game as plain, readable values: cells, whole points and names. For tools and scripts; it is not fast. */

import { AREAS, BUFFS } from "../catalog/abilities.js";
import type { AreaName, BuffName, UnitName, UpgradeName } from "../catalog/ids.js";
import { Condition } from "../catalog/kinds.js";
import type { RaceName } from "../catalog/races.js";
import { UNITS } from "../catalog/units.js";
import { CELL, POINT } from "../core/fixed.js";
import { MAX_BUFFS, Order, Outcome, PLAYERS, Status } from "../engine/state/enums.js";
import { buffsOf } from "./combat.js";
import { queuedProduct, queueProgress, supplyCap } from "./economy.js";
import {
  completion,
  enemyOf,
  finishedCount,
  larvaCount,
  maxHp,
  ownerOf,
  passengersOf,
  tagOfResource,
  typeOf,
} from "./entities.js";
import type { Game } from "./game.js";
import { isKnownHallucination, radarContacts, seesArea } from "./knowledge.js";
import { firstMemory, knownNeutrals, neutralSlots, seesGround, seesNeutral } from "./sight.js";

interface EntityState {
  readonly tag: number;
  readonly type: UnitName;
  readonly x: number;
  readonly y: number;
  readonly health: number;
  readonly maxHealth: number;
  readonly shields: number;
  readonly energy: number;
  /** From 0 to 1, which it is only once it is finished. */
  readonly progress: number;
  /** These four are left out where there is nothing to tell. */
  readonly buffs?: readonly BuffName[];
  /** An enemy's shows only to a detector. */
  readonly isHallucination?: true;
  /** Tags. These and its larvae are left out for an enemy seen through the fog. */
  readonly passengers?: readonly number[];
  readonly larvae?: number;
}

export interface UnitState extends EntityState {
  /** Left out for an enemy seen through the fog. */
  readonly order?: keyof typeof Order;
  /** What an egg or a Carrier is making, if anything. */
  readonly queue?: readonly QueueEntry[];
}

interface QueueEntry {
  readonly type: UnitName | UpgradeName;
  readonly progress: number;
}

export interface BuildingState extends EntityState {
  /** Left out for an enemy seen through the fog. */
  readonly queue?: readonly QueueEntry[];
  readonly powered?: boolean;
}

/** An enemy building out of sight. It may be gone by now. */
interface RememberedBuilding extends Pick<EntityState, "tag" | "type" | "x" | "y"> {
  readonly lastSeenLoop: number;
}

interface ResourceState {
  readonly tag: number;
  readonly kind: "minerals" | "gas";
  readonly x: number;
  readonly y: number;
  /** Left out while the fog hides it. */
  readonly amount?: number;
}

/** A rock or a tower. */
interface NeutralState extends Pick<EntityState, "tag" | "type" | "x" | "y"> {
  /** Left out while the fog hides it. */
  readonly health?: number;
}

/** A spell on the map. */
interface AreaState {
  readonly type: AreaName;
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly isOwn: boolean;
}

export interface GameState {
  readonly loop: number;
  readonly player: number;
  readonly race: RaceName;
  readonly outcome: "playing" | "win" | "loss" | "draw";
  readonly minerals: number;
  readonly gas: number;
  readonly supplyUsed: number;
  readonly supplyCap: number;
  readonly upgrades: readonly UpgradeName[];
  /** Workers are units too, in both lists. */
  readonly units: readonly UnitState[];
  readonly buildings: readonly BuildingState[];
  readonly enemyUnits: readonly UnitState[];
  readonly enemyBuildings: readonly (BuildingState | RememberedBuilding)[];
  /** A `gather` intent names a resource by its index here, or by its tag. */
  readonly resources: readonly ResourceState[];
  /** The rocks and towers that the player has not seen to be gone. */
  readonly neutrals: readonly NeutralState[];
  readonly areas: readonly AreaState[];
  /** Where a Sensor Tower shows enemies that are out of sight. */
  readonly radarContacts: readonly { readonly x: number; readonly y: number }[];
}

export function outcomeFor(g: Game, player: number): GameState["outcome"] {
  if (g.outcome === Outcome.Playing) return "playing";
  if (g.outcome === Outcome.Draw) return "draw";
  return (g.outcome === Outcome.FirstPlayerWon) === (player === 0) ? "win" : "loss";
}

const buffIds = new Int16Array(MAX_BUFFS);

/** A buff without an id of the game's only keeps time. Holding fire is an order, so only its owner knows of that. */
export function shownBuffs(g: Game, e: number, knowsAll: boolean) {
  const all = Array.from(buffIds.subarray(0, buffsOf(g, e, buffIds)), (id) => BUFFS[id]);
  return all.filter(
    ({ gameId, conditions }) => gameId !== undefined && (knowsAll || !(conditions & Condition.HoldsFire)),
  );
}

/** `knowsAll` holds for its owner. */
function describe(g: Game, e: number, knowsAll: boolean): EntityState {
  const buffs = shownBuffs(g, e, knowsAll).map(({ name }) => name);
  const passengers = knowsAll ? passengersOf(g, e).map((inside) => g.tag(inside)) : [];
  const larvae = knowsAll && typeOf(g, e).footprint > 0 ? larvaCount(g, e) : 0;
  const watcher = knowsAll ? ownerOf(e) : enemyOf(ownerOf(e));
  return {
    tag: g.tag(e),
    type: typeOf(g, e).name,
    x: g.x(e) / CELL,
    y: g.y(e) / CELL,
    health: g.hp(e) / POINT,
    maxHealth: maxHp(g, e) / POINT,
    shields: g.shields(e) / POINT,
    energy: g.energy(e) / POINT,
    progress: completion(g, e),
    ...(buffs.length > 0 && { buffs }),
    ...(isKnownHallucination(g, watcher, e) && { isHallucination: true }),
    ...(passengers.length > 0 && { passengers }),
    ...(larvae > 0 && { larvae }),
  };
}

function describeQueue(g: Game, e: number): QueueEntry[] {
  return Array.from({ length: g.queueLength(e) }, (_, position) => ({
    type: queuedProduct(g, e, position).name,
    progress: queueProgress(g, e, position),
  }));
}

function side(g: Game, player: number, onlySeen: boolean): { units: UnitState[]; buildings: BuildingState[] } {
  const units: UnitState[] = [];
  const buildings: BuildingState[] = [];
  for (let e = player; e < g.slotEnd; e += PLAYERS) {
    if (g.status(e) === Status.Free || (onlySeen && !g.seen(e))) continue;
    const entity = describe(g, e, !onlySeen);
    if (!typeOf(g, e).footprint) {
      const order = Order[g.order(e)] as keyof typeof Order;
      units.push(onlySeen ? entity : { ...entity, order, ...(g.queueLength(e) > 0 && { queue: describeQueue(g, e) }) });
    } else {
      buildings.push(onlySeen ? entity : { ...entity, queue: describeQueue(g, e), powered: g.powered(e) });
    }
  }
  return { units, buildings };
}

function remembered(g: Game, player: number): RememberedBuilding[] {
  return Array.from({ length: g.memoryCount(player) }, (_, offset) => {
    const i = firstMemory(g, player) + offset;
    const position = { x: g.memoryX(i) / CELL, y: g.memoryY(i) / CELL };
    return { tag: g.memoryTag(i), type: UNITS[g.memoryType(i)].name, ...position, lastSeenLoop: g.memorySeenAt(i) };
  });
}

function neutralsKnown(g: Game, player: number, whole: boolean): NeutralState[] {
  const known = whole ? neutralSlots(g).filter((e) => g.status(e) !== Status.Free) : knownNeutrals(g, player);
  return known.map((e) => ({
    ...{ tag: g.tag(e), type: typeOf(g, e).name, x: g.x(e) / CELL, y: g.y(e) / CELL },
    ...((whole || seesNeutral(g, player, e)) && { health: g.status(e) === Status.Free ? 0 : g.hp(e) / POINT }),
  }));
}

function areasSeen(g: Game, player: number, whole: boolean): AreaState[] {
  const seen = Array.from({ length: g.areaCount }, (_, i) => i).filter((i) => whole || seesArea(g, player, i));
  return seen.map((i) => {
    const { name, radius } = AREAS[g.areaType(i)];
    const isOwn = ownerOf(g.areaSource(i)) === player;
    return { type: name, x: g.areaX(i) / CELL, y: g.areaY(i) / CELL, radius: radius / CELL, isOwn };
  });
}

/** The game from one player's side: as it sees it, or with `whole`, with nothing hidden. */
export function gameState(g: Game, player: number, whole = false): GameState {
  const enemy = side(g, enemyOf(player), !whole);
  const inSight = new Set(enemy.buildings.map((building) => building.tag));
  const outOfSight = whole ? [] : remembered(g, player).filter((building) => !inSight.has(building.tag));
  const upgrades = g.setup.roster.products.filter(
    (product) => product.how === "research" && finishedCount(g, player, product.id),
  );
  return {
    loop: g.loop,
    player,
    race: g.setup.races[player].name,
    outcome: outcomeFor(g, player),
    minerals: g.minerals(player),
    gas: g.gas(player),
    supplyUsed: g.supplyUsed(player),
    supplyCap: supplyCap(g, player),
    upgrades: upgrades.map((product) => product.name as UpgradeName),
    ...side(g, player, false),
    enemyUnits: enemy.units,
    enemyBuildings: [...enemy.buildings, ...outOfSight],
    resources: g.setup.map.resources.map(({ kind, x, y }, i) => {
      const visible = whole || seesGround(g, player, g.resourceX(i), g.resourceY(i));
      const tag = tagOfResource(i);
      return visible ? { tag, kind, x, y, amount: g.resourceLeft(i) } : { tag, kind, x, y };
    }),
    neutrals: neutralsKnown(g, player, whole),
    areas: areasSeen(g, player, whole),
    radarContacts: radarContacts(g, player).map((e) => ({ x: g.x(e) / CELL, y: g.y(e) / CELL })),
  };
}
