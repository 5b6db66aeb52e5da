/** The skill `pullWorkers`: as many workers as the fight estimate asks for join a fight at home. */

import { List, Plane } from "../../catalog/kinds.js";
import { CELL, length, NONE, within } from "../../core/fixed.js";
import { enemyOf, findNear, levelAt, Order, resolve, Status, slotBuffer, typeOf } from "../../game/index.js";
import { cautionOf } from "./caution.js";
import type { Commander } from "./commander.js";
import { entranceOf } from "./entrances.js";
import { Force, odds } from "./fight-estimate.js";
import { addEnemiesNear, addEntity } from "./forces.js";
import { addDefencesAt, findIntrusions, type Intrusion, isInside } from "./guarding.js";
import { listed } from "./lists.js";
import { isThreatened } from "./objective.js";
import { isCombatant, isDefence } from "./roles.js";
import { frontBase } from "./territory.js";
import { isAvailable, sendToMinerals } from "./workers.js";

/** Workers and fighters this near can help in time. */
const HELP_RANGE = 20 * CELL;
const FIGHT_RADIUS = 12 * CELL;
/** Workers are pulled until the odds are these. Away from the town hall, they stay unless all can reach the second. */
const SAFE_ODDS = 1.6;
const HOPELESS_ODDS = 0.85;
/** Once pulled they go this much farther, or they would turn back and forth. They never queue for the ramp. */
const PULLED_REACH = 3.5 * CELL;
const PAST_RAMP = 3 * CELL;
const WORKERS_PER_STEP = 3;
/** They outdo the growth of a Cannon's health. */
const WORKERS_PER_SITE = 4;
const SITE_RANGE = 16 * CELL;

const [ours, theirs] = [new Force(), new Force()];
const near = slotBuffer();

function workersNeeded(c: Commander, intrusion: Intrusion, available: number, arePulled: boolean): number {
  const { g } = c;
  const { x, y } = intrusion;
  ours.clear();
  theirs.clear();
  addDefencesAt(c, ours, intrusion);
  let isFighting = false;
  for (const e of listed(c, List.Army)) {
    if (!isCombatant(typeOf(g, e)) || !within(g.x(e) - x, g.y(e) - y, HELP_RANGE)) continue;
    addEntity(c, ours, e);
    isFighting ||= g.attackTarget(e) !== 0;
  }
  const isAtWorkers = intrusion.distance < cautionOf(c).workerReach * CELL + (arePulled ? PULLED_REACH : 0);
  const { top } = entranceOf(c, frontBase(c));
  const isPastRamp =
    isInside(c, intrusion) &&
    !within(top.x - x, top.y - y, PAST_RAMP) &&
    levelAt(g, x, y) === levelAt(g, g.x(intrusion.hall), g.y(intrusion.hall));
  if (!(intrusion.planes & Plane.Ground) || !(isAtWorkers || (isFighting && isPastRamp))) return 0;
  addEnemiesNear(c, theirs, x, y, FIGHT_RADIUS);
  let pulled = 0;
  for (; pulled < available && odds(ours, theirs, g.setup.rules) < SAFE_ODDS; pulled += WORKERS_PER_STEP) {
    ours.add(c.race.worker, WORKERS_PER_STEP);
  }
  return isAtWorkers || odds(ours, theirs, g.setup.rules) >= HOPELESS_ODDS ? pulled : 0;
}

/** The unfinished defences that the enemy is putting up by a town hall, unless a finished one guards them. */
function sitesNear(c: Commander, hall: number): number[] {
  const { g } = c;
  const found = near.subarray(0, findNear(g, enemyOf(c.player), g.x(hall), g.y(hall), SITE_RANGE, near));
  const defences = Array.from(found).filter((e) => g.seen(e) && isDefence(typeOf(g, e)));
  return defences.some((e) => g.status(e) === Status.Ready) ? [] : defences;
}

function attackSites(c: Commander, sites: readonly number[], workers: readonly number[]): void {
  const { g } = c;
  let free = workers.filter((e) => g.order(e) !== Order.Attack);
  for (const site of sites) {
    const missing = WORKERS_PER_SITE - workers.filter((e) => g.target(e) === g.tag(site)).length;
    const distance = (e: number) => length(g.x(e) - g.x(site), g.y(e) - g.y(site));
    free = free.sort((a, b) => distance(a) - distance(b));
    for (const e of free.splice(0, missing)) c.submit({ kind: "attack", unit: g.tag(e), target: g.tag(site) });
  }
}

/** False if no worker is needed in a fight. */
export function pullWorkers(c: Commander): boolean {
  const { g } = c;
  if (!isThreatened(c)) return false;
  const all = listed(c, List.Workers);
  const isBesieging = (e: number) => g.order(e) === Order.Attack && resolve(g, g.target(e)) !== NONE;
  const [intrusion] = findIntrusions(c);
  const sites = intrusion ? sitesNear(c, intrusion.hall) : [];
  for (const e of all) if (isBesieging(e) && !sites.includes(resolve(g, g.target(e)))) sendToMinerals(c, e);
  if (!intrusion) return false;
  const { x, y } = intrusion;
  const distance = (e: number) => length(g.x(e) - x, g.y(e) - y);
  const helpers = all.filter((e) => (isAvailable(c, e) || isBesieging(e)) && distance(e) < HELP_RANGE);
  const wanted = workersNeeded(
    c,
    intrusion,
    helpers.length,
    all.some((e) => g.order(e) === Order.AttackMove),
  );
  if (wanted === 0) {
    attackSites(c, sites, helpers);
    return false;
  }
  const isPulled = (e: number) => g.order(e) === Order.AttackMove;
  helpers.sort((a, b) => Number(isPulled(b)) - Number(isPulled(a)) || distance(a) - distance(b));
  const pulled = helpers.slice(0, wanted);
  for (const e of all) {
    if (!pulled.includes(e)) {
      if (isPulled(e) && (g.attackTarget(e) === 0 || distance(e) >= HELP_RANGE)) sendToMinerals(c, e);
    } else if (!isPulled(e) || g.attackTarget(e) === 0) {
      c.send(e, "attackMove", x, y);
    }
  }
  return true;
}
