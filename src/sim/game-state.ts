/** A game as plain, readable values: cells, whole points and names. For tools and scripts; it is not fast. */

import { PRODUCTS, UNITS } from "../catalog/catalog.js";
import type { UnitName, UpgradeName } from "../catalog/ids.js";
import type { RaceName } from "../catalog/races.js";
import { CELL, POINT } from "../core/fixed.js";
import { enemyOf, finishedCount, supplyCap, tagOf, typeOf } from "./entities.js";
import { type Game, LANES, Order, Outcome, PLAYERS, Status } from "./game.js";
import { firstMemory } from "./memory.js";
import { laneCount, queuedProduct } from "./queue.js";
import { maxHp } from "./stats.js";
import { seesGround } from "./vision.js";
import { isRising, WORK_PER_LOOP, workSinceSettled } from "./work.js";

interface EntityState {
  readonly tag: number;
  readonly type: UnitName;
  readonly x: number;
  readonly y: number;
  readonly health: number;
  readonly maxHealth: number;
  readonly shields: number;
  readonly energy: number;
  /** From 0 to 1, when it is finished. */
  readonly progress: number;
}

export interface UnitState extends EntityState {
  /** Left out for an enemy seen through the fog. */
  readonly order?: keyof typeof Order;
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
  readonly kind: "minerals" | "gas";
  readonly x: number;
  readonly y: number;
  /** Left out while the fog hides it. */
  readonly amount?: number;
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
  /** A `gather` intent names a resource by its index here. */
  readonly resources: readonly ResourceState[];
}

export function outcomeFor(g: Game, player: number): GameState["outcome"] {
  if (g.outcome === Outcome.Playing) return "playing";
  if (g.outcome === Outcome.Draw) return "draw";
  return (g.outcome === Outcome.FirstPlayerWon) === (player === 0) ? "win" : "loss";
}

function progressOf(g: Game, e: number, lane: number, whole: number, working: boolean): number {
  const left = Math.max(0, g.work[e * LANES + lane] - (working ? workSinceSettled(g, e) : 0));
  return 1 - left / whole;
}

/** From 0 to 1, when the entity is finished. */
export function completion(g: Game, e: number): number {
  return g.status[e] === Status.Unfinished ? progressOf(g, e, 0, g.fullWork[e], isRising(g, e)) : 1;
}

function describe(g: Game, e: number): EntityState {
  return {
    tag: tagOf(g, e),
    type: typeOf(g, e).name,
    x: g.x[e] / CELL,
    y: g.y[e] / CELL,
    health: g.hp[e] / POINT,
    maxHealth: maxHp(g, e) / POINT,
    shields: g.shields[e] / POINT,
    energy: g.energy[e] / POINT,
    progress: completion(g, e),
  };
}

/** From 0 to 1, of the order at this position of a queue. */
export function queueProgress(g: Game, e: number, position: number): number {
  if (position >= LANES || g.work[e * LANES + position] === 0) return 0;
  const working = g.powered[e] === 1 && position < laneCount(g, e);
  return progressOf(g, e, position, queuedProduct(g, e, position).loops * WORK_PER_LOOP, working);
}

function describeQueue(g: Game, e: number): QueueEntry[] {
  return Array.from({ length: g.queueLength[e] }, (_, position) => ({
    type: queuedProduct(g, e, position).name,
    progress: queueProgress(g, e, position),
  }));
}

function side(g: Game, player: number, onlySeen: boolean): { units: UnitState[]; buildings: BuildingState[] } {
  const units: UnitState[] = [];
  const buildings: BuildingState[] = [];
  for (let e = player; e < g.slotEnd[0]; e += PLAYERS) {
    if (g.status[e] === Status.Free || (onlySeen && !g.seen[e])) continue;
    const entity = describe(g, e);
    if (!typeOf(g, e).footprint) {
      units.push(onlySeen ? entity : { ...entity, order: Order[g.order[e]] as keyof typeof Order });
    } else {
      buildings.push(onlySeen ? entity : { ...entity, queue: describeQueue(g, e), powered: g.powered[e] === 1 });
    }
  }
  return { units, buildings };
}

function remembered(g: Game, player: number): RememberedBuilding[] {
  return Array.from({ length: g.memoryCount[player] }, (_, offset) => {
    const i = firstMemory(g, player) + offset;
    const position = { x: g.memoryX[i] / CELL, y: g.memoryY[i] / CELL };
    return { tag: g.memoryTag[i], type: UNITS[g.memoryType[i]].name, ...position, lastSeenLoop: g.memorySeenAt[i] };
  });
}

/** The game from one player's side: as it sees it, or with `whole`, with nothing hidden. */
export function gameState(g: Game, player: number, whole = false): GameState {
  const enemy = side(g, enemyOf(player), !whole);
  const inSight = new Set(enemy.buildings.map((building) => building.tag));
  const outOfSight = whole ? [] : remembered(g, player).filter((building) => !inSight.has(building.tag));
  const upgrades = PRODUCTS.filter((product) => product.how === "research" && finishedCount(g, player, product.id));
  return {
    loop: g.loop,
    player,
    race: g.setup.races[player].name,
    outcome: outcomeFor(g, player),
    minerals: g.minerals[player],
    gas: g.gas[player],
    supplyUsed: g.supplyUsed[player],
    supplyCap: supplyCap(g, player),
    upgrades: upgrades.map((product) => product.name as UpgradeName),
    ...side(g, player, false),
    enemyUnits: enemy.units,
    enemyBuildings: [...enemy.buildings, ...outOfSight],
    resources: g.setup.map.resources.map(({ kind, x, y }, i) => {
      const visible = whole || seesGround(g, player, g.resourceX[i], g.resourceY[i]);
      return visible ? { kind, x, y, amount: g.resourceLeft[i] } : { kind, x, y };
    }),
  };
}
