/** A player's bank, counts and score. */
import { Unit } from "../../../src/catalog/ids.js";
import { Condition, List, Trait } from "../../../src/catalog/kinds.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import { UNIT_COUNT, UNITS, type UnitType } from "../../../src/catalog/units.js";
import { LOOPS_PER_NORMAL_SECOND, LOOPS_PER_SECOND, NONE } from "../../../src/core/fixed.js";
import {
  enemyOf,
  finishedCount,
  firstIn,
  type Game,
  Ledger,
  ledgerGas,
  ledgerMinerals,
  lossesOf,
  Order,
  PLAYERS,
  Status,
  supplyCap,
  UPDATE_LOOPS,
} from "../../../src/game/index.js";
import { Api, type Draft } from "../protocol/messages.js";

/** Collection rates are taken over this many updates, about 15 seconds. */
const RATE_UPDATES = 42;
const UPGRADES = PRODUCTS.slice(UNIT_COUNT);
const PRODUCERS = new Set(PRODUCTS.filter(({ how }) => how === "train").map(({ maker }) => maker));

type Category = "army" | "economy" | "technology";
type Categories = Record<Category | "upgrade", number>;

/** As the engine sorts losses. */
function categoryOf({ traits, supplyProvided }: UnitType): Category {
  if (traits & (Trait.Worker | Trait.TownHall | Trait.GasMine) || supplyProvided > 0) return "economy";
  return traits & Trait.Structure ? "technology" : "army";
}

const CATEGORIES = UNITS.map(categoryOf);
const noCategories = (): Categories => ({ army: 0, economy: 0, technology: 0, upgrade: 0 });

/** What the score needs of the past. It is plain data, so that a quick save can copy it. */
export interface ScoreHistory {
  /** Minerals and gas gathered by each of the last updates. */
  readonly gathered: [number, number][];
  /** Minerals and gas that the player started with or was given. */
  readonly given: [number, number];
  idleWorkerLoops: number;
  idleProductionLoops: number;
  /** What `debug` has set the score to. */
  fixed?: number;
}

export function startScore(g: Game, player: number): ScoreHistory {
  return { gathered: [], given: [g.minerals(player), g.gas(player)], idleWorkerLoops: 0, idleProductionLoops: 0 };
}

function gatheredBy(g: Game, player: number): [number, number] {
  return [ledgerMinerals(g, player, Ledger.Gathered), ledgerGas(g, player, Ledger.Gathered)];
}

function countIn(g: Game, player: number, list: number, accepts: (e: number) => boolean): number {
  let count = 0;
  for (let e = firstIn(g, player, list); e !== NONE; e = g.listNext(e)) if (accepts(e)) count++;
  return count;
}

function idleWorkers(g: Game, player: number): number {
  return countIn(g, player, List.Workers, (e) => g.order(e) === Order.Idle && g.status(e) === Status.Ready);
}

const PRODUCER_LISTS = [
  ...new Set(
    [...PRODUCERS]
      .map((id) => UNITS[id])
      .filter((type) => type.footprint > 0)
      .map(({ list }) => list),
  ),
];

/** Call at each update. */
export function sampleScore(g: Game, player: number, history: ScoreHistory): void {
  if (history.gathered.push(gatheredBy(g, player)) > RATE_UPDATES + 1) history.gathered.shift();
  history.idleWorkerLoops += UPDATE_LOOPS * idleWorkers(g, player);
  const isIdle = (e: number) => g.status(e) === Status.Ready && g.queueLength(e) === 0;
  for (const list of PRODUCER_LISTS) history.idleProductionLoops += UPDATE_LOOPS * countIn(g, player, list, isIdle);
}

/** By type. */
const counts = new Int16Array(UNIT_COUNT);

/** All that a player has now, finished or not. */
export function takeStock(g: Game, player: number) {
  const stock = { minerals: noCategories(), gas: noCategories(), food: noCategories(), structures: 0, units: 0 };
  counts.fill(0);
  for (let e = player; e < g.slotEnd; e += PLAYERS) {
    if (g.status(e) !== Status.Free && !(g.conditions(e) & Condition.Uncounted)) counts[g.type(e)]++;
  }
  for (let id = 0; id < UNIT_COUNT; id++) {
    if (counts[id] === 0) continue;
    const { minerals, gas, supply, traits } = UNITS[id];
    stock.minerals[CATEGORIES[id]] += counts[id] * minerals;
    stock.gas[CATEGORIES[id]] += counts[id] * gas;
    stock.food[CATEGORIES[id]] += counts[id] * supply;
    stock[traits & Trait.Structure ? "structures" : "units"] += counts[id] * (minerals + gas);
  }
  for (const { id, minerals, gas } of UPGRADES) {
    if (finishedCount(g, player, id) === 0) continue;
    stock.minerals.upgrade += minerals;
    stock.gas.upgrade += gas;
  }
  return stock;
}

type Stock = ReturnType<typeof takeStock>;

/** Units that are still being made count in `food_used` alone. */
export function playerCommon(g: Game, player: number, { food }: Stock): Draft<Api.PlayerCommon> {
  return {
    player_id: player + 1,
    minerals: g.minerals(player),
    vespene: g.gas(player),
    food_cap: Math.floor(supplyCap(g, player)),
    food_used: Math.floor(g.supplyUsed(player)),
    food_army: Math.floor(food.army),
    food_workers: food.economy,
    idle_worker_count: idleWorkers(g, player),
    army_count: countIn(g, player, List.Army, () => true),
    warp_gate_count: finishedCount(g, player, Unit.WarpGate),
    larva_count: finishedCount(g, player, Unit.Larva),
  };
}

function lostBy(g: Game, player: number) {
  const { economy, technology, structures, health, shields } = lossesOf(g, player);
  const totals = [ledgerMinerals(g, player, Ledger.Lost), ledgerGas(g, player, Ledger.Lost)];
  const [minerals, gas] = totals.map((total, i) => ({
    army: total - economy[i] - technology[i],
    economy: economy[i],
    technology: technology[i],
    upgrade: 0,
  }));
  return { minerals, gas, structures, units: totals[0] + totals[1] - structures, damage: { life: health, shields } };
}

function sum(a: Categories, b: Categories): Categories {
  const [army, economy, technology] = [a.army + b.army, a.economy + b.economy, a.technology + b.technology];
  return { army, economy, technology, upgrade: a.upgrade + b.upgrade };
}

/** For each minute of real time. */
function rateOf({ gathered }: ScoreHistory, resource: number): number {
  const gained = (gathered.at(-1)?.[resource] ?? 0) - (gathered[0]?.[resource] ?? 0);
  return Math.round((gained * 60 * LOOPS_PER_SECOND) / (RATE_UPDATES * UPDATE_LOOPS));
}

/** Whatever a player has lost counts as its enemy's kill. */
export function scoreOf(g: Game, player: number, stock: Stock, history: ScoreHistory): Draft<Api.Score> {
  const [lost, killed] = [lostBy(g, player), lostBy(g, enemyOf(player))];
  const [minerals, gas] = gatheredBy(g, player);
  const research = stock.minerals.upgrade + stock.gas.upgrade;
  return {
    score_type: Api.ScoreScoreType.Melee,
    score: history.fixed ?? g.minerals(player) + g.gas(player) + stock.units + stock.structures + research,
    score_details: {
      idle_production_time: history.idleProductionLoops / LOOPS_PER_NORMAL_SECOND,
      idle_worker_time: history.idleWorkerLoops / LOOPS_PER_NORMAL_SECOND,
      total_value_units: stock.units + lost.units,
      total_value_structures: stock.structures + lost.structures,
      killed_value_units: killed.units,
      killed_value_structures: killed.structures,
      collected_minerals: minerals,
      collected_vespene: gas,
      collection_rate_minerals: rateOf(history, 0),
      collection_rate_vespene: rateOf(history, 1),
      spent_minerals: Math.max(0, minerals + history.given[0] - g.minerals(player)),
      spent_vespene: Math.max(0, gas + history.given[1] - g.gas(player)),
      food_used: stock.food,
      killed_minerals: killed.minerals,
      killed_vespene: killed.gas,
      lost_minerals: lost.minerals,
      lost_vespene: lost.gas,
      used_minerals: stock.minerals,
      used_vespene: stock.gas,
      total_used_minerals: sum(stock.minerals, lost.minerals),
      total_used_vespene: sum(stock.gas, lost.gas),
      total_damage_dealt: killed.damage,
      total_damage_taken: lost.damage,
    },
  };
}
