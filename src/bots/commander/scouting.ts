/** One scout at a time visits the enemy's main and its likeliest expansions, then comes back. */

import { Unit } from "../../catalog/ids.js";
import { List } from "../../catalog/kinds.js";
import { UNITS } from "../../catalog/units.js";
import { CELL, length, NONE, within } from "../../core/fixed.js";
import { type CheckResult, firstIn, Order, resolve, Status, typeOf } from "../../game/index.js";
import { type Commander, Note } from "./commander.js";
import { knowsEnemyStart } from "./enemy-start.js";
import { fearsCloak } from "./intel.js";
import type { Point } from "./map-analysis.js";
import { canWork } from "./roles.js";
import { insideMap, mineralLine } from "./territory.js";
import { hasFreeWorker, pickWorker } from "./workers.js";

const WAYPOINTS = 3;
const WATCH_UNTIL = 3400;
/** For an unseen army of this price, a scout goes on from the natural into the main. */
const ARMY_WORTH_A_LOOK = 450;
/** A scout sees a base from this near. */
const CLOSE_ENOUGH = 7 * CELL;
const CIRCLE_RADIUS = 11 * CELL;

/** An Observer or another detector that can move, if there is one. */
function findDetector(c: Commander): number {
  const { g } = c;
  for (let e = firstIn(g, c.player, List.Army); e !== NONE; e = g.listNext(e)) {
    if (typeOf(g, e).detection > 0 && typeOf(g, e).speed > 0 && g.status(e) === Status.Ready && canWork(g, e)) return e;
  }
  return NONE;
}

/** With `read`, the scout goes to and fro between the main and the natural until there is something to learn. */
function keepsWatch(c: Commander): boolean {
  const { notes } = c;
  return c.skills.read && notes[Note.EnemyBases] === 1 && c.g.loop < WATCH_UNTIL;
}

/** With `read`, a later scout looks only at the natural while that is not known to be taken. */
function checksNatural(c: Commander): boolean {
  return c.skills.read && c.notes[Note.EnemyBases] === 1 && c.notes[Note.MainLookedAt] > 0 && !keepsWatch(c);
}

/** A scout that comes close enough to this has seen every worker. */
function behindMinerals(c: Commander, base: number): Point {
  const [hall, line] = [c.terrain.halls[base], mineralLine(c, base)];
  return insideMap(c, 2 * line.x - hall.x, 2 * line.y - hall.y);
}

/** A place among a base's buildings and away from its workers: opposite the minerals, or turned to one `side`. */
function besideHall(c: Commander, base: number, side: -1 | 0 | 1): Point {
  const [hall, line] = [c.terrain.halls[base], mineralLine(c, base)];
  const [dx, dy] = [hall.x - line.x, hall.y - line.y];
  const [x, y] = [dx - 2 * side * dy, dy + 2 * side * dx];
  const scale = CIRCLE_RADIUS / Math.max(1, length(x, y));
  return insideMap(c, hall.x + x * scale, hall.y + y * scale);
}

function waypoint(c: Commander, index: number): Point | undefined {
  if (keepsWatch(c)) {
    const [main, natural = main] = c.terrain.enemyExpansions;
    const { halls } = c.terrain;
    if (index < 2) return index === 0 ? halls[main] : behindMinerals(c, main);
    return [besideHall(c, main, 1), besideHall(c, main, 0), besideHall(c, main, -1), halls[natural]][(index - 2) % 4];
  }
  if (checksNatural(c) && index > 1) {
    const wantsArmy = index === 2 && c.notes[Note.UnseenArmy] > ARMY_WORTH_A_LOOK;
    return wantsArmy ? c.terrain.halls[c.terrain.enemyStart] : undefined;
  }
  const base = index < WAYPOINTS ? c.terrain.enemyExpansions[index] : undefined;
  return base === undefined ? undefined : c.terrain.halls[base];
}

export function checkScout(c: Commander): CheckResult {
  if (resolve(c.g, c.notes[Note.Scout]) !== NONE) return "AlreadyDoing";
  return hasFreeWorker(c) || findDetector(c) !== NONE ? null : "NoUnits";
}

export function startScouting(c: Commander): CheckResult {
  const first = Number(checksNatural(c));
  const { x, y } = waypoint(c, first) ?? c.terrain.halls[c.terrain.enemyStart];
  const keepsDetectors = c.skills.read && (c.race.name !== "protoss" || fearsCloak(c));
  const detector = keepsDetectors && hasFreeWorker(c) ? NONE : findDetector(c);
  const e = detector === NONE ? pickWorker(c, x, y) : detector;
  c.notes[Note.Scout] = c.g.tag(e);
  c.notes[Note.ScoutWaypoint] = first;
  c.notes[Note.ScoutedAt] = c.g.loop;
  return c.send(e, "move", x, y);
}

function sendChangelings(c: Commander): void {
  const { g } = c;
  const { x, y } = c.terrain.halls[c.terrain.enemyStart];
  for (let e = firstIn(g, c.player, UNITS[Unit.Changeling].list); e !== NONE; e = g.listNext(e)) {
    // A wall makes it give up wherever a crowd holds it back.
    const gaveUp = g.order(e) === Order.Idle && !within(g.x(e) - x, g.y(e) - y, CLOSE_ENOUGH);
    if (gaveUp || g.goalX(e) !== x || g.goalY(e) !== y) c.send(e, "move", x, y);
  }
}

export function guideScout(c: Commander): void {
  const { g, notes } = c;
  sendChangelings(c);
  const e = resolve(g, notes[Note.Scout]);
  if (e === NONE) return;
  const main = c.terrain.halls[c.terrain.enemyStart];
  if (notes[Note.ScoutWaypoint] === 0 && c.terrains.length > 1) {
    const isOnCourse = g.order(e) === Order.Move && g.goalX(e) === main.x && g.goalY(e) === main.y;
    if (!isOnCourse && !within(g.x(e) - main.x, g.y(e) - main.y, CLOSE_ENOUGH)) c.send(e, "move", main.x, main.y);
    if (!knowsEnemyStart(c)) return;
  }
  // Under `classic` rules the miners fire at a scout that passes, so it leaves them at the first hit.
  const flees =
    keepsWatch(c) &&
    notes[Note.ScoutWaypoint] < 2 &&
    c.since(Note.MainLookedAt) < 64 &&
    g.hurtAt(e) > notes[Note.ScoutedAt];
  if (!flees && g.order(e) === Order.Move && !within(g.x(e) - g.goalX(e), g.y(e) - g.goalY(e), CLOSE_ENOUGH)) return;
  const next = waypoint(c, ++notes[Note.ScoutWaypoint]);
  if (next) {
    c.send(e, "move", next.x, next.y);
  } else {
    notes[Note.Scout] = 0;
    c.stop(e);
  }
}
