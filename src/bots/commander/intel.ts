/** Updates a commander's notes on its own army and on the enemies in sight. */

import { List, Trait } from "../../catalog/kinds.js";
import { V0_ROSTER } from "../../catalog/rosters.js";
import { priceOf, type UnitType } from "../../catalog/units.js";
import { CELL, length, NEVER, NONE, within } from "../../core/fixed.js";
import { cellAt, enemyOf, firstIn, knownCount, PLAYERS, typeOf } from "../../game/index.js";
import { type Commander, Note } from "./commander.js";

const GROUP_RADIUS = 10 * CELL;
const FIGHT_RADIUS = 20 * CELL;
/** An enemy this near one of the player's town halls is an intruder. */
const HOME_RADIUS = 22 * CELL;
/** An armed building counts as this many times its price. */
const DEFENCE_VALUE_FACTOR = 1.5;

const ARMY_TYPES = V0_ROSTER.types.filter((type) => type.list === List.Army && type.family === type.id);

/** The middle and the price of some units that stand together. */
interface Group {
  x: number;
  y: number;
  value: number;
}

/** Overwrites `group` if the units around (x, y) are worth more. */
function tryGroupAround(c: Commander, group: Group, x: number, y: number): void {
  const { g } = c;
  let sumX = 0;
  let sumY = 0;
  let value = 0;
  let walkers = 0;
  for (let e = firstIn(g, c.player, List.Army); e !== NONE; e = g.listNext(e)) {
    if (!within(g.x(e) - x, g.y(e) - y, GROUP_RADIUS)) continue;
    const type = typeOf(g, e);
    value += priceOf(type);
    // Flyers follow the core, so they must not hold it back.
    if (type.traits & Trait.Flying) continue;
    sumX += g.x(e);
    sumY += g.y(e);
    walkers++;
  }
  if (walkers === 0 || value <= group.value) return;
  group.x = (sumX / walkers) | 0;
  group.y = (sumY / walkers) | 0;
  group.value = value;
}

/** Keeps the last core, unless the group around one other unit is worth more. Each call tries a different unit. */
function locateArmy(c: Commander): void {
  const { g, notes } = c;
  const turn = (g.loop >> 4) % Math.max(1, notes[Note.ArmySize]);
  let candidate = firstIn(g, c.player, List.Army);
  let size = 0;
  let value = 0;
  for (let e = candidate; e !== NONE; e = g.listNext(e)) {
    if (size++ === turn) candidate = e;
    value += priceOf(typeOf(g, e));
  }
  const home = c.terrain.fronts[c.terrain.expansions[0]];
  const group = { x: home.x, y: home.y, value: 0 };
  tryGroupAround(c, group, notes[Note.CoreX], notes[Note.CoreY]);
  if (2 * group.value < value) tryGroupAround(c, group, g.x(candidate), g.y(candidate));
  notes[Note.CoreX] = group.x;
  notes[Note.CoreY] = group.y;
  notes[Note.CoreValue] = group.value;
  notes[Note.ArmySize] = size;
  notes[Note.ArmyValue] = value;
}

/** A visible enemy's value in a fight. Workers count only while they are not mining. */
function combatValue(c: Commander, e: number, type: UnitType): number {
  if (type.footprint) return type.weapon ? DEFENCE_VALUE_FACTOR * priceOf(type) : 0;
  if (type.traits & Trait.Worker) return c.g.attackTarget(e) === 0 ? 0 : priceOf(type);
  return type.list === List.Army ? priceOf(type) : 0;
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
  let intruderDistance = HOME_RADIUS;
  let strayWorkers = 0;
  for (let e = enemyOf(c.player); e < g.slotEnd; e += PLAYERS) {
    if (!g.seen(e)) continue;
    const type = typeOf(g, e);
    let value = combatValue(c, e, type);
    if (within(g.x(e) - notes[Note.CoreX], g.y(e) - notes[Note.CoreY], FIGHT_RADIUS))
      notes[Note.NearbyEnemyValue] += value;
    if (type.list === List.Army) {
      sumX += g.x(e);
      sumY += g.y(e);
      fighters++;
    }
    const distance = distanceToHome(c, e);
    if (distance >= HOME_RADIUS || type.traits & Trait.Temporary || (type.traits & Trait.Flying && !type.weapon))
      continue;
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
}

export function gatherIntel(c: Commander): void {
  locateArmy(c);
  c.notes[Note.NearbyEnemyValue] = 0;
  c.notes[Note.ThreatValue] = 0;
  if (c.g.visibleEnemies(c.player) > 0) noteVisibleEnemies(c);
}

/** The price of the enemy fighters that the player has seen, and not seen die. */
export function knownEnemyArmyValue(c: Commander): number {
  let value = 0;
  for (const type of ARMY_TYPES) value += knownCount(c.g, c.player, type.id) * priceOf(type);
  return value;
}

/** Whether it knows of a living enemy of any type that passes the test. */
export function knowsOfEnemy(c: Commander, test: (type: UnitType) => boolean): boolean {
  return c.g.setup.roster.types.some((type) => knownCount(c.g, c.player, type.family) > 0 && test(type));
}
