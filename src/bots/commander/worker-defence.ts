/** Workers fight intruders that the army at home cannot handle. */

import { List } from "../../catalog/kinds.js";
import { priceOf, UNITS } from "../../catalog/units.js";
import { CELL, NONE, within } from "../../core/fixed.js";
import { firstIn, Order } from "../../game/index.js";
import { type Commander, Note } from "./commander.js";
import { isAvailable, sendToMinerals } from "./workers.js";

/** Workers fight only when an intruder is this near a town hall, since in the open they would arrive one by one. */
const DEFEND_RANGE = 7 * CELL;
/** Workers and armies this near the intruder can help. */
const HELP_RANGE = 22 * CELL;

/** How many workers the intruders are worth, less the army that is near enough to help. */
function unmatchedThreat(c: Commander): number {
  const { g, notes } = c;
  const x = notes[Note.ThreatX];
  const y = notes[Note.ThreatY];
  let isNearHall = false;
  for (let hall = firstIn(g, c.player, List.TownHalls); hall !== NONE; hall = g.listNext(hall)) {
    isNearHall ||= within(g.x(hall) - x, g.y(hall) - y, DEFEND_RANGE);
  }
  const army = within(notes[Note.CoreX] - x, notes[Note.CoreY] - y, HELP_RANGE) ? notes[Note.CoreValue] : 0;
  return isNearHall ? Math.ceil((notes[Note.ThreatValue] - army) / priceOf(UNITS[c.race.worker])) : 0;
}

function canJoin(c: Commander, e: number): boolean {
  const { g, notes } = c;
  return within(g.x(e) - notes[Note.ThreatX], g.y(e) - notes[Note.ThreatY], HELP_RANGE) && isAvailable(c, e);
}

/** Sends two workers for each that the intruders are worth. False if none is needed. */
export function defendWithWorkers(c: Commander): boolean {
  const { g, notes } = c;
  const canHelp = c.skills.workerDefence && !notes[Note.ThreatFlies];
  let wanted = canHelp && notes[Note.ThreatValue] > 0 ? 2 * unmatchedThreat(c) : 0;
  if (wanted <= 0) return false;
  const first = firstIn(g, c.player, List.Workers);
  for (let e = first; e !== NONE; e = g.listNext(e)) {
    if (g.order(e) !== Order.AttackMove) continue;
    if (!canJoin(c, e) || (wanted-- <= 0 && g.attackTarget(e) === 0)) sendToMinerals(c, e);
    else if (g.attackTarget(e) === 0) c.send(e, "attackMove", notes[Note.ThreatX], notes[Note.ThreatY]);
  }
  for (let e = first; e !== NONE && wanted > 0; e = g.listNext(e)) {
    if (g.order(e) === Order.AttackMove || !canJoin(c, e)) continue;
    c.send(e, "attackMove", notes[Note.ThreatX], notes[Note.ThreatY]);
    wanted--;
  }
  return true;
}
