/** What a commander makes of what it sees: where its army's weight is, and where the enemy threatens. */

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
/** A Cannon fights like units of this many times its price. */
const DEFENCE_WORTH = 1.5;

const ARMY_TYPES = V0_ROSTER.types.filter((type) => type.list === List.Army && type.family === type.id);
const group = { x: 0, y: 0, value: 0 };

function weighGroup(c: Commander, x: number, y: number): void {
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

/** Follows the last core, unless the group round another unit, a different one each time, is worth more. */
function locateArmy(c: Commander): void {
  const { g, notes } = c;
  const turn = (g.loop >> 4) % Math.max(1, notes[Note.ArmySize]);
  let challenger = firstIn(g, c.player, List.Army);
  let size = 0;
  let value = 0;
  for (let e = challenger; e !== NONE; e = g.listNext(e)) {
    if (size++ === turn) challenger = e;
    value += priceOf(typeOf(g, e));
  }
  const home = c.terrain.fronts[c.terrain.expansions[0]];
  group.x = home.x;
  group.y = home.y;
  group.value = 0;
  weighGroup(c, notes[Note.CoreX], notes[Note.CoreY]);
  if (2 * group.value < value) weighGroup(c, g.x(challenger), g.y(challenger));
  notes[Note.CoreX] = group.x;
  notes[Note.CoreY] = group.y;
  notes[Note.CoreValue] = group.value;
  notes[Note.ArmySize] = size;
  notes[Note.ArmyValue] = value;
}

/** What a visible enemy brings to a fight. Workers count only while they are not mining. */
function menace(c: Commander, e: number, type: UnitType): number {
  if (type.footprint) return type.weapon ? DEFENCE_WORTH * priceOf(type) : 0;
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

function watchEnemies(c: Commander): void {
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
    let value = menace(c, e, type);
    if (within(g.x(e) - notes[Note.CoreX], g.y(e) - notes[Note.CoreY], FIGHT_RADIUS)) notes[Note.FoeValue] += value;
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
  c.notes[Note.FoeValue] = 0;
  c.notes[Note.ThreatValue] = 0;
  if (c.g.visibleEnemies(c.player) > 0) watchEnemies(c);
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
