/** Updates a commander's notes on its own army and on the enemies in sight. */

import { Unit } from "../../catalog/ids.js";
import { List, Trait } from "../../catalog/kinds.js";
import { priceOf, UNITS, type UnitType } from "../../catalog/units.js";
import { CELL, length, NEVER, NONE, within } from "../../core/fixed.js";
import {
  cellAt,
  enemyOf,
  firstIn,
  knownCount,
  lastSeenAt,
  PLAYERS,
  Status,
  seesGround,
  typeOf,
} from "../../game/index.js";
import { byVersion, VERSIONS } from "../version.js";
import { type Commander, Note } from "./commander.js";
import { guessEnemyStart, knowsEnemyStart } from "./enemy-start.js";
import { listed } from "./lists.js";
import { isInMainArmy } from "./party.js";
import { readEnemy } from "./reading.js";
import { isCombatant, isFlyingFighter, STAYS_HOME, SUPPORTS } from "./roles.js";

const GROUP_RADIUS = 10 * CELL;
const FIGHT_RADIUS = 20 * CELL;
/** An enemy this near one of the player's town halls is an intruder. */
const HOME_RADIUS = 22 * CELL;
/** With `guard` it takes in the foot of the ramp, from where an enemy can shoot. */
export const GUARDED_RADIUS = 26 * CELL;
/** An armed building counts as this many times its price. */
const DEFENCE_VALUE_FACTOR = 1.5;
/** Flyers lead a group once they are this share of its price. */
const AIR_SHARE_TO_LEAD = 0.75;
const FLYING_BUILDING = Trait.Flying | Trait.Structure;
const FRESH_HIT_LOOPS = 64;
/** A few such hits also come from the last shots of an enemy that died. */
const UNSEEN_HITS_TO_FEAR = 6;

const ARMY_TYPES = byVersion((version) =>
  VERSIONS[version].roster.types.filter((type) => type.family === type.id && !STAYS_HOME[type.id]),
);
/** Types that hide, or that lead to those that do. */
const SIGNS_OF_CLOAK = [
  Unit.DarkTemplar,
  Unit.DarkShrine,
  Unit.Mothership,
  Unit.WidowMine,
  Unit.Ghost,
  Unit.Banshee,
  Unit.LurkerMP,
  Unit.LurkerDenMP,
];

const DETECTORS = UNITS.filter(({ detection }) => detection > 0);

/** The middle and the price of some units that stand together. */
interface Group {
  x: number;
  y: number;
  value: number;
  flies: boolean;
}

/** Overwrites `group` if the units around (x, y) are worth more. Its middle is that of those who lead. */
function tryGroupAround(c: Commander, group: Group, x: number, y: number, flies: boolean): void {
  const { g } = c;
  let sumX = 0;
  let sumY = 0;
  let value = 0;
  let leaders = 0;
  let airValue = 0;
  for (let e = firstIn(g, c.player, List.Army); e !== NONE; e = g.listNext(e)) {
    if (!within(g.x(e) - x, g.y(e) - y, GROUP_RADIUS) || !isInMainArmy(c, e)) continue;
    const type = typeOf(g, e);
    value += priceOf(type);
    if (SUPPORTS[type.id]) continue;
    if (type.traits & Trait.Flying) airValue += priceOf(type);
    // The others follow the core, so they must not hold it back.
    if (((type.traits & Trait.Flying) !== 0) !== flies) continue;
    sumX += g.x(e);
    sumY += g.y(e);
    leaders++;
  }
  if (value <= group.value) return;
  if (!flies && c.version !== "v0" && airValue > 0 && (leaders === 0 || airValue > AIR_SHARE_TO_LEAD * value)) {
    tryGroupAround(c, group, x, y, true);
  } else if (leaders > 0) {
    group.x = (sumX / leaders) | 0;
    group.y = (sumY / leaders) | 0;
    group.value = value;
    group.flies = flies;
  }
}

/** Keeps the last core, unless the group around one other unit is worth more. Each call tries a different unit. */
function locateArmy(c: Commander): void {
  const { g, notes } = c;
  const turn = (g.loop >> 4) % Math.max(1, notes[Note.ArmySize]);
  let candidate = firstIn(g, c.player, List.Army);
  let size = 0;
  let value = 0;
  for (let e = candidate; e !== NONE; e = g.listNext(e)) {
    if (!isInMainArmy(c, e)) continue;
    if (size++ === turn) candidate = e;
    value += priceOf(typeOf(g, e));
  }
  const home = c.terrain.fronts[c.terrain.expansions[0]];
  const group = { x: home.x, y: home.y, value: 0, flies: false };
  tryGroupAround(c, group, notes[Note.CoreX], notes[Note.CoreY], false);
  if (2 * group.value < value) tryGroupAround(c, group, g.x(candidate), g.y(candidate), false);
  notes[Note.CoreX] = group.x;
  notes[Note.CoreY] = group.y;
  notes[Note.CoreValue] = group.value;
  notes[Note.CoreFlies] = Number(group.flies);
  notes[Note.ArmySize] = size;
  notes[Note.ArmyValue] = value;
}

/** A visible enemy's value in a fight. Workers count only while they are not mining. */
function combatValue(c: Commander, e: number, type: UnitType): number {
  if (type.footprint) return type.weapon ? DEFENCE_VALUE_FACTOR * priceOf(type) : 0;
  if (type.traits & Trait.Worker) return c.g.attackTarget(e) === 0 ? 0 : priceOf(type);
  return isCombatant(type) ? priceOf(type) : 0;
}

function distanceToHome(c: Commander, e: number): number {
  const { g } = c;
  let nearest = NEVER;
  for (let hall = firstIn(g, c.player, List.TownHalls); hall !== NONE; hall = g.listNext(hall)) {
    nearest = Math.min(nearest, length(g.x(hall) - g.x(e), g.y(hall) - g.y(e)));
  }
  return nearest;
}

function noteVisibleEnemies(c: Commander): void {
  const { g, notes } = c;
  let sumX = 0;
  let sumY = 0;
  let fighters = 0;
  let intruder = NONE;
  const homeRadius = c.skills.guard ? GUARDED_RADIUS : HOME_RADIUS;
  let intruderDistance = homeRadius;
  let strayWorkers = 0;
  for (let e = enemyOf(c.player); e < g.slotEnd; e += PLAYERS) {
    if (!g.seen(e)) continue;
    const type = typeOf(g, e);
    let value = combatValue(c, e, type);
    if (within(g.x(e) - notes[Note.CoreX], g.y(e) - notes[Note.CoreY], FIGHT_RADIUS))
      notes[Note.NearbyEnemyValue] += value;
    if ((type.traits & FLYING_BUILDING) === FLYING_BUILDING) {
      notes[Note.FlyingBuildingX] = g.x(e);
      notes[Note.FlyingBuildingY] = g.y(e);
    }
    if (isCombatant(type)) {
      sumX += g.x(e);
      sumY += g.y(e);
      fighters++;
    }
    const distance = distanceToHome(c, e);
    if (distance >= homeRadius || type.traits & Trait.Temporary) continue;
    if (type.traits & Trait.Flying && !isFlyingFighter(type)) continue;
    // One worker is a scout. More are a rush, unless they are at home themselves.
    if (type.traits & Trait.Worker && value === 0) {
      const cell = cellAt(g, g.x(e), g.y(e));
      if (c.terrain.depth[cell] > c.terrain.enemyDepth[cell] || strayWorkers++ === 0) continue;
      value = priceOf(type);
    }
    notes[Note.ThreatValue] += value;
    if (distance < intruderDistance) {
      intruder = e;
      intruderDistance = distance;
    }
  }
  if (fighters > 0) {
    notes[Note.EnemyArmyX] = sumX / fighters;
    notes[Note.EnemyArmyY] = sumY / fighters;
    notes[Note.EnemyArmySeenAt] = g.loop;
  }
  if (intruder === NONE) return;
  notes[Note.ThreatX] = g.x(intruder);
  notes[Note.ThreatY] = g.y(intruder);
  notes[Note.ThreatAt] = g.loop;
  if (c.version !== "v0") notes[Note.ThreatFlies] = Number((typeOf(g, intruder).traits & Trait.Flying) !== 0);
}

/** Buildings do not count, since they also burn and wither. */
function noteUnseenHits(c: Commander): void {
  const { g } = c;
  const since = Math.max(c.notes[Note.LookedAt], g.loop - FRESH_HIT_LOOPS);
  for (let e = c.player; e < g.slotEnd; e += PLAYERS) {
    // One blow of a Dark Templar kills a worker, whose record stays until its slot is taken.
    const wasHit = g.status(e) === Status.Free ? g.tag(e) !== 0 && g.hp(e) <= 0 : g.status(e) === Status.Ready;
    if (
      g.hurtAt(e) < since ||
      !wasHit ||
      g.alert(e) ||
      !(typeOf(g, e).traits & Trait.Worker || isCombatant(typeOf(g, e)))
    )
      continue;
    c.notes[Note.UnseenHits]++;
    return;
  }
}

export function gatherIntel(c: Commander): void {
  locateArmy(c);
  c.notes[Note.NearbyEnemyValue] = 0;
  c.notes[Note.ThreatValue] = 0;
  const { g, notes } = c;
  if (
    notes[Note.FlyingBuildingX] &&
    seesGround(g, c.player, notes[Note.FlyingBuildingX], notes[Note.FlyingBuildingY])
  ) {
    notes[Note.FlyingBuildingX] = 0;
  }
  if (c.g.visibleEnemies(c.player) > 0) noteVisibleEnemies(c);
  if (c.version === "v0") return;
  if (!knowsEnemyStart(c)) guessEnemyStart(c);
  if (c.skills.estimate) readEnemy(c);
  if (c.notes[Note.UnseenHits] < UNSEEN_HITS_TO_FEAR) noteUnseenHits(c);
}

export function fearsCloak(c: Commander): boolean {
  return (
    c.notes[Note.UnseenHits] >= UNSEEN_HITS_TO_FEAR ||
    (c.skills.read && lastSeenAt(c.g, c.player, Unit.StarportTechLab) >= 0) ||
    SIGNS_OF_CLOAK.some((unit) => lastSeenAt(c.g, c.player, unit) >= 0)
  );
}

/** Whether the enemy may have fighters that its army could not see. A Terran has Scans. */
export function isBlind(c: Commander): boolean {
  return c.race.name !== "terran" && fearsCloak(c) && !listed(c, List.Army).some((e) => typeOf(c.g, e).detection > 0);
}

/** The price of the enemy fighters that the player has seen, and not seen die. */
export function knownEnemyArmyValue(c: Commander): number {
  return knownValueOf(c, ARMY_TYPES[c.version]);
}

export function knownValueOf(c: Commander, families: readonly UnitType[]): number {
  let value = 0;
  for (const type of families) value += knownCount(c.g, c.player, type.id) * priceOf(type);
  return value;
}

export function knowsDetector(c: Commander): boolean {
  return DETECTORS.some(({ family }) => knownCount(c.g, c.player, family) > 0);
}

export function knowsMobileDetector(c: Commander): boolean {
  return DETECTORS.some(({ family, speed }) => speed > 0 && knownCount(c.g, c.player, family) > 0);
}

/** Whether it knows of a living enemy of any type that passes the test. */
export function knowsOfEnemy(c: Commander, test: (type: UnitType) => boolean): boolean {
  return c.g.setup.roster.types.some((type) => knownCount(c.g, c.player, type.family) > 0 && test(type));
}
