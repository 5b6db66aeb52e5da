/** What the enemy may have that the player has not seen. It is worked out from the clock and from what was scouted. */

import { Unit } from "../../catalog/ids.js";
import { PRODUCTS } from "../../catalog/products.js";
import { priceOf, UNITS } from "../../catalog/units.js";
import { CELL, NEVER } from "../../core/fixed.js";
import { cellAt, completion, enemyOf, firstMemory, knownCount, PLAYERS, seesGround } from "../../game/index.js";
import { cautionOf } from "./caution.js";
import { type Commander, Note } from "./commander.js";
import { knowsEnemyStart } from "./enemy-start.js";
import { DEFENCE_FAMILIES, knownFightersValue } from "./forces.js";
import { type Point, ringAround } from "./map-analysis.js";
import { TRAINS_FIGHTERS } from "./roles.js";
import { remembersEnemyHall } from "./territory.js";

const READING_LOOPS = 32;
const HALL_EDGE = 3 * CELL;
const START_WORKERS = 12;
const LOOPS_PER_WORKER = 330;
const WORKERS_PER_BASE = 22;
const MOST_WORKERS = 64;
/** In minerals for each loop. */
export const WORKER_INCOME = 0.042;
/** The loop by which an all-in has paid for its first fighters. */
const FIRST_FIGHTERS = { protoss: 2450, terran: 2400, zerg: 1600 };
const RUSH_LEAD = 600;
/** The shares of its income that go to fighters while more bases fill with workers, and after that. */
const [GROWING_SHARE, GROWN_SHARE] = [0.3, 0.6];
const [GROWN_AT, MINED_OUT] = [8000, 24_000];
/** An army that stays unseen is believed in less and less; faster while the enemy attacks without it. */
const DOUBT_LOOPS = 4000;
/** One base has little else to spend on. */
const ONE_BASE_DOUBT_LOOPS = 15_000;
/** What is left of the unseen army after each look into the enemy's main, where it would have shown. */
const AFTER_LOOK = 0.85;
/** By then a main has a building for fighters, unless that is a proxy. By the second, a proxy would have attacked. */
const [PRODUCER_DUE, PROXY_DUE] = [1300, 4600];

/** A building for fighters that is begun before the first loop is a rush, and so are fighters seen before the second. */
const [EARLY_PRODUCER, EARLY_FIGHTERS] = [700, 2500];
const [GAS_DUE, RUSH_OVER] = [1350, 4200];
const ZERGLINGS_DUE = 2800;
const RUSH_VALUE = 150;
const [WORKERS_COUNTED, FEW_WORKERS, MANY_WORKERS] = [1600, 13, 17];

const CLOAK_DUE = 4200;
/** By then a Protoss may have Dark Templar, whatever else it was seen to build. */
const ANY_TEMPLAR_DUE = 7000;
const LEADS_TO_CLOAK = [Unit.TwilightCouncil, Unit.Starport];
const OTHER_USES_OF_GAS = [Unit.RoboticsFacility, Unit.Stargate];
const [NATURAL_DUE, STALE_LOOPS] = [8000, 2500];

const PRODUCERS = [...TRAINS_FIGHTERS, Unit.SpawningPool];

/** Its main counts until that is seen empty, and late in a game so does a natural that no scout gets to see. */
function enemyBaseCount(c: Commander): number {
  const assumesMain = c.notes[Note.MainLookedAt] === 0 && !remembersEnemyHall(c, c.terrain.enemyStart);
  const known = knownCount(c.g, c.player, c.enemyRace.townHall) + Number(assumesMain);
  // An attack is a sign of one base, but a raid must not undo what it has come to believe.
  const isQuiet = c.notes[Note.EnemyBases] > 1 || c.since(Note.ThreatAt) > STALE_LOOPS;
  const isOutOfDate = isQuiet && c.since(Note.NaturalLookedAt) > STALE_LOOPS;
  return known === 1 && c.g.loop > NATURAL_DUE && isOutOfDate ? 2 : known;
}

function knownDefencesValue(c: Commander): number {
  const defences = DEFENCE_FAMILIES[c.enemyRace.name];
  return defences.reduce((sum, type) => sum + knownCount(c.g, c.player, type.id) * priceOf(type), 0);
}

function knowsProducer({ g, player }: Commander): boolean {
  return PRODUCERS.some((unit) => knownCount(g, player, unit) > 0);
}

/** Whether it remembers an enemy building on its own half of the map. */
export function knowsProxy({ g, player, terrain }: Commander): boolean {
  const first = firstMemory(g, player);
  for (let i = first; i < first + g.memoryCount(player); i++) {
    const cell = cellAt(g, g.memoryX(i), g.memoryY(i));
    if (terrain.depth[cell] < terrain.enemyDepth[cell] && UNITS[g.memoryType(i)].footprint > 1) return true;
  }
  return false;
}

/** All of its starting workers were seen, so none is away building, and it has made nothing. */
function isPassive(c: Commander): boolean {
  const { g, player } = c;
  const hasOnlyItsStart = knownCount(g, player, c.enemyRace.worker) === START_WORKERS && g.memoryCount(player) === 1;
  return hasOnlyItsStart && c.notes[Note.EnemyArmySeenAt] === 0 && c.notes[Note.MainLookedAt] > PRODUCER_DUE;
}

/** Whether the enemy may be spending all that one base gathers on an attack. One that builds defences is not. */
export function facesOneBase(c: Commander): boolean {
  return c.notes[Note.EnemyBases] === 1 && c.notes[Note.KnownDefences] === 0 && !isPassive(c);
}

/** The enemy's main was seen without the building that it should have had by then. */
export function suspectsProxy(c: Commander): boolean {
  const isDue =
    c.notes[Note.MainLookedAt] > PRODUCER_DUE &&
    c.g.loop < PROXY_DUE &&
    knownCount(c.g, c.player, c.enemyRace.worker) >= START_WORKERS - 2;
  return isDue && c.enemyRace.name !== "zerg" && facesOneBase(c) && !knowsProducer(c);
}

/** As many as its bases can have trained and can use. */
export function enemyWorkers({ g, notes }: Commander, loop = g.loop): number {
  const bases = notes[Note.EnemyBases];
  return Math.min(START_WORKERS + (loop / LOOPS_PER_WORKER) * Math.sqrt(bases), WORKERS_PER_BASE * bases, MOST_WORKERS);
}

/** The price of the fighters that the enemy may be making in each loop. */
export function enemyArmyGrowth(c: Commander, loop = c.g.loop): number {
  const bases = c.notes[Note.EnemyBases];
  const isHarmless = isPassive(c) || (c.notes[Note.MainLookedAt] > PROXY_DUE && !knowsProducer(c));
  if (loop < FIRST_FIGHTERS[c.enemyRace.name] - (expectsRush(c) ? RUSH_LEAD : 0)) return 0;
  if (loop > MINED_OUT) return 0;
  if (isHarmless && c.since(Note.EnemyArmySeenAt) > PROXY_DUE) return 0;
  const share = bases <= 1 ? cautionOf(c).allInShare : loop < GROWN_AT ? GROWING_SHARE : GROWN_SHARE;
  return share * WORKER_INCOME * enemyWorkers(c, loop);
}

function sees({ g, player }: Commander, { x, y }: Point): boolean {
  return seesGround(g, player, x, y);
}

/** Whether a building for fighters is in sight that was begun before any economic opening would. */
function seesEarlyProducer({ g, player }: Commander): boolean {
  for (let e = enemyOf(player); e < g.slotEnd; e += PLAYERS) {
    if (!g.seen(e) || !PRODUCERS.includes(g.type(e))) continue;
    if (g.loop - completion(g, e) * PRODUCTS[g.type(e)].loops < EARLY_PRODUCER) return true;
  }
  return false;
}

/** Its workers were counted, and it has stopped making them. */
function hasCutWorkers(c: Commander): boolean {
  const workers = knownCount(c.g, c.player, c.enemyRace.worker);
  return c.notes[Note.MainLookedAt] > WORKERS_COUNTED && workers >= START_WORKERS - 2 && workers <= FEW_WORKERS;
}

/** One that has gone back to making workers was only being careful. */
function sawEarlyFighters(c: Commander): boolean {
  const isMakingWorkers =
    knownFightersValue(c, false) < RUSH_VALUE && knownCount(c.g, c.player, c.enemyRace.worker) >= MANY_WORKERS;
  const isOverdue =
    c.enemyRace.name === "zerg" && c.g.loop > ZERGLINGS_DUE && knownFightersValue(c, false) < RUSH_VALUE;
  return c.notes[Note.SawRush] !== 0 && !isMakingWorkers && !isOverdue;
}

/** With neither gas nor a second base, its minerals can only go to basic fighters. */
function lacksGas(c: Commander): boolean {
  return (
    c.enemyRace.name !== "zerg" &&
    c.notes[Note.MainLookedAt] > GAS_DUE &&
    knownCount(c.g, c.player, c.enemyRace.gasMine) === 0
  );
}

/** Whether the first fighters may come before its own build has any. */
export function expectsRush(c: Commander): boolean {
  const hasGas = c.enemyRace.name !== "zerg" && knownCount(c.g, c.player, c.enemyRace.gasMine) > 0;
  const isEarly = c.g.loop < (hasGas ? cautionOf(c).gasRushOver : RUSH_OVER) && facesOneBase(c);
  return isEarly && (sawEarlyFighters(c) || hasCutWorkers(c) || lacksGas(c) || suspectsProxy(c) || knowsProxy(c));
}

/** A Protoss on one base that mines no gas can only be making Zealots, and one that does is up to something else. */
export function expectsMeleeRush(c: Commander): boolean {
  const { name, gasMine } = c.enemyRace;
  if (name !== "protoss") return name === "zerg" && expectsRush(c);
  const isGasLate = c.notes[Note.MainLookedAt] > GAS_DUE && c.g.loop < RUSH_OVER && facesOneBase(c);
  return knownCount(c.g, c.player, gasMine) === 0 && (isGasLate || expectsRush(c));
}

/** Whether a Protoss or a Terran has sat on one base with gas for long enough to have something cloaked. */
export function suspectsCloak(c: Commander): boolean {
  const { name, gasMine } = c.enemyRace;
  if (name === "protoss" && c.g.loop > ANY_TEMPLAR_DUE && knownCount(c.g, c.player, gasMine) > 0) return true;
  const isDue = c.g.loop > CLOAK_DUE && name !== "zerg" && facesOneBase(c) && knownCount(c.g, c.player, gasMine) > 0;
  const knows = (unit: number) => knownCount(c.g, c.player, unit) > 0;
  const leadsToCloak = LEADS_TO_CLOAK.some(knows) || (name === "protoss" && !OTHER_USES_OF_GAS.some(knows));
  return isDue && leadsToCloak && c.notes[Note.KnownArmy] < c.notes[Note.UnseenArmy];
}

export function readEnemy(c: Commander): void {
  const { g, notes, terrain } = c;
  const loops = g.loop - notes[Note.ReadAt];
  if (loops < READING_LOOPS) return;
  const [main, natural = main] = terrain.enemyExpansions;
  const seesMain = knowsEnemyStart(c) && ringAround(terrain.halls[main], HALL_EDGE).some((point) => sees(c, point));
  if (seesMain) notes[Note.MainLookedAt] = g.loop;
  if (sees(c, terrain.halls[natural])) notes[Note.NaturalLookedAt] = g.loop;

  const known = knownFightersValue(c);
  const bases = enemyBaseCount(c);
  const defences = knownDefencesValue(c);
  // Defences and town halls were paid for with what would else have been fighters.
  const explained =
    Math.max(0, known - notes[Note.KnownArmy]) +
    Math.max(0, defences - notes[Note.KnownDefences]) +
    Math.max(0, bases - Math.max(1, notes[Note.EnemyBases])) * UNITS[c.enemyRace.townHall].minerals;
  const doubtLoops = notes[Note.ThreatValue] > 0 ? DOUBT_LOOPS / 4 : bases > 1 ? DOUBT_LOOPS : ONE_BASE_DOUBT_LOOPS;
  const kept = 1 - loops / doubtLoops;
  const unseen = Math.max(0, kept * notes[Note.UnseenArmy] + loops * enemyArmyGrowth(c) - explained);
  const isDoubted = !suspectsProxy(c) && !knowsProxy(c) && (seesMain || enemyArmyGrowth(c) === 0);
  notes[Note.UnseenArmy] = isDoubted ? Math.floor(unseen * AFTER_LOOK) : Math.round(unseen);
  if (g.loop < EARLY_FIGHTERS && (knownFightersValue(c, false) >= RUSH_VALUE || seesEarlyProducer(c)))
    notes[Note.SawRush] = 1;
  notes[Note.KnownArmy] = known;
  notes[Note.KnownDefences] = defences;
  notes[Note.EnemyBases] = bases;
  notes[Note.ReadAt] = g.loop;
  const isBasicRush = expectsRush(c) && (c.enemyRace.name === "zerg" || lacksGas(c));
  const guardsHall = Number(isBasicRush || (notes[Note.GuardsHall] !== 0 && bases === 1));
  if (guardsHall !== notes[Note.GuardsHall]) c.siteFoundAt.fill(NEVER);
  notes[Note.GuardsHall] = guardsHall;
}

/** Whether Zerglings or Zealots from one base may be at its ramp before long. */
export function fearsMelee(c: Commander): boolean {
  const { g, player, notes } = c;
  const isRush =
    knownCount(g, player, Unit.SpawningPool) > 0 || knownCount(g, player, Unit.Zealot) > 0 || suspectsProxy(c);
  return notes[Note.EnemyBases] === 1 && isRush;
}
