/** Workers repair the buildings that hold the front, from their first damage. */

import { Unit } from "../../catalog/ids.js";
import { List } from "../../catalog/kinds.js";
import { UNITS } from "../../catalog/units.js";
import { CELL, NONE, within } from "../../core/fixed.js";
import {
  enemyOf,
  findNear,
  finishedCount,
  firstIn,
  maxHp,
  Order,
  Status,
  slotBuffer,
  typeOf,
} from "../../game/index.js";
import type { Commander } from "./commander.js";
import { buildingAt } from "./gate.js";
import { listed } from "./lists.js";
import { wallPieces } from "./wall.js";
import { pickWorker } from "./workers.js";

const UNDER_FIRE_LOOPS = 64;
/** A building under fire gets the least at its first damage, and the most once it has lost half its health. */
const LEAST_REPAIRERS = 3;
const MOST_REPAIRERS = 6;
const MOST_SHARE_OF_WORKERS = 0.5;
/** A worker from farther off would come too late. */
const CALL_RADIUS = 36 * CELL;
const EXPOSED_RADIUS = 8 * CELL;

const near = slotBuffer();

/** Workers at the wall would be shot over it, unless something of theirs shoots back. */
function isExposed({ g, player }: Commander, e: number): boolean {
  const shooters = (owner: number) =>
    near.subarray(0, findNear(g, owner, g.x(e), g.y(e), EXPOSED_RADIUS, near)).filter((each) => {
      const isKnown = owner === player ? g.attackTarget(each) !== 0 : g.seen(each);
      return isKnown && typeOf(g, each).weapon?.melee === false;
    }).length;
  return g.type(e) !== Unit.Bunker && shooters(enemyOf(player)) > shooters(player);
}

function repairersWanted(c: Commander, e: number): number {
  const { g } = c;
  if (isExposed(c, e)) return 0;
  if (g.loop - g.hurtAt(e) > UNDER_FIRE_LOOPS) return 1;
  const lost = 1 - g.hp(e) / maxHp(g, e);
  return Math.min(MOST_REPAIRERS, LEAST_REPAIRERS + Math.floor(2 * lost * (MOST_REPAIRERS - LEAST_REPAIRERS)));
}

function repairersOf({ g, player }: Commander, building: number): number {
  let count = 0;
  for (let e = firstIn(g, player, List.Workers); e !== NONE; e = g.listNext(e)) {
    if (g.order(e) === Order.Cast && g.target(e) === g.tag(building)) count++;
  }
  return count;
}

/** Bunkers come before the wall. */
export function repairFront(c: Commander): void {
  const { g } = c;
  const damaged = [...listed(c, UNITS[Unit.Bunker].list), ...wallPieces(c).map((piece) => buildingAt(c, piece))].filter(
    (e) => e !== NONE && g.status(e) === Status.Ready && g.hp(e) < maxHp(g, e),
  );
  let spare = Math.floor(MOST_SHARE_OF_WORKERS * finishedCount(g, c.player, c.race.worker));
  for (const e of damaged) spare -= repairersOf(c, e);
  for (const e of damaged) {
    for (let more = repairersWanted(c, e) - repairersOf(c, e); more > 0 && spare > 0; more--, spare--) {
      const worker = pickWorker(c, g.x(e), g.y(e));
      if (worker === NONE || !within(g.x(worker) - g.x(e), g.y(worker) - g.y(e), CALL_RADIUS)) break;
      if (c.cast(worker, "Repair", e)) break;
    }
  }
}
