/** Each town hall gets a Queen to inject it. The spare ones spread creep, and all of them guard the bases. */

import { ABILITIES } from "../../catalog/abilities.js";
import { Ability, Buff, Unit } from "../../catalog/ids.js";
import { List } from "../../catalog/kinds.js";
import { CELL, length, NONE, within } from "../../core/fixed.js";
import { checkFree, checkReady, hasBuff, inReach, Order, Status, typeOf } from "../../game/index.js";
import { type Commander, Note } from "./commander.js";
import { plantTumour } from "./creep.js";
import { listed } from "./lists.js";
import type { Point } from "./map-analysis.js";
import { isThreatened } from "./objective.js";
import { postsQueens } from "./posts.js";
import { castSpells } from "./spells.js";
import { rallyPoint } from "./territory.js";

const AT_POST = 8 * CELL;
/** A Queen meets intruders that are this near to her post. */
const GUARD_REACH = 20 * CELL;
/** How far a Queen walks to plant a tumour: one with a town hall, and a spare one. */
const TUMOUR_REACH = 12 * CELL;
const SPARE_TUMOUR_REACH = 30 * CELL;
const TUMOUR_RETRY_LOOPS = 128;

/** By Queen. The nearest pairs come first, so that a new town hall takes no Queen from an old one. */
function assignHalls(c: Commander, queens: readonly number[]): Map<number, number> {
  const { g } = c;
  const free = listed(c, List.TownHalls).filter((hall) => g.status(hall) === Status.Ready);
  const halls = new Map<number, number>();
  while (free.length > 0 && halls.size < queens.length) {
    let [nearestQueen, nearestHall, least] = [NONE, NONE, Infinity];
    for (const hall of free) {
      for (const queen of queens) {
        const apart = length(g.x(hall) - g.x(queen), g.y(hall) - g.y(queen));
        if (apart >= least || halls.has(queen)) continue;
        nearestQueen = queen;
        nearestHall = hall;
        least = apart;
      }
    }
    halls.set(nearestQueen, nearestHall);
    free.splice(free.indexOf(nearestHall), 1);
  }
  return halls;
}

function goTo(c: Commander, queen: number, { x, y }: Point): void {
  const { g } = c;
  if (!within(g.goalX(queen) - x, g.goalY(queen) - y, AT_POST / 2) || g.order(queen) === Order.Idle) {
    c.send(queen, "attackMove", x, y);
  }
}

function inject(c: Commander, queen: number, hall: number): boolean {
  if (hall === NONE || checkReady(c.g, queen, Ability.SpawnLarva)) return false;
  return !hasBuff(c.g, hall, Buff.QueenSpawnLarvaTimer) && !c.cast(queen, "SpawnLarva", hall);
}

function injectInPassing(c: Commander, queen: number, hall: number): void {
  if (c.skills.boosts && hall !== NONE && !c.g.alert(queen) && inReach(c.g, queen, hall, AT_POST / 2))
    inject(c, queen, hall);
}

/** One with a town hall keeps the energy for its next inject. */
function spareEnergyOnCreep(c: Commander, queen: number, hall: number): boolean {
  const { g } = c;
  const kept = hall === NONE ? 0 : ABILITIES[Ability.SpawnLarva].energy;
  if (g.energy(queen) < ABILITIES[Ability.QueenBuild].energy + kept || !c.isTurnOf(queen, TUMOUR_RETRY_LOOPS))
    return false;
  return (
    !checkReady(g, queen, Ability.QueenBuild) &&
    plantTumour(c, queen, hall === NONE ? SPARE_TUMOUR_REACH : TUMOUR_REACH)
  );
}

function commandQueen(c: Commander, queen: number, hall: number): void {
  const { g, notes } = c;
  const post = hall === NONE ? rallyPoint(c) : { x: g.x(hall), y: g.y(hall) };
  const threat = { x: notes[Note.ThreatX], y: notes[Note.ThreatY] };
  if (isThreatened(c) && notes[Note.ThreatValue] > 0 && within(threat.x - post.x, threat.y - post.y, GUARD_REACH)) {
    if (g.attackTarget(queen) === 0) goTo(c, queen, threat);
    return;
  }
  if (c.skills.boosts && (inject(c, queen, hall) || spareEnergyOnCreep(c, queen, hall))) return;
  const apart = length(g.x(queen) - post.x, g.y(queen) - post.y);
  // Under an attack-move she would go on chasing a scout.
  if (apart > GUARD_REACH && g.attackTarget(queen) !== 0) c.send(queen, "move", post.x, post.y);
  else if (apart > AT_POST) goTo(c, queen, post);
}

/** The enemy's last building, if it flies. Zerglings and Roaches could never end that game. */
function flyingBuilding({ g, player, notes, isAttacking }: Commander): Point | undefined {
  const isLast = notes[Note.FlyingBuildingX] !== 0 && g.memoryCount(player) === 0;
  return isAttacking && isLast ? { x: notes[Note.FlyingBuildingX], y: notes[Note.FlyingBuildingY] } : undefined;
}

export function commandQueens(c: Commander): void {
  const { g } = c;
  const queens = listed(c, List.Army).filter((e) => typeOf(g, e).family === Unit.Queen);
  const halls = assignHalls(c, queens);
  const prey = flyingBuilding(c);
  for (const queen of queens) {
    if (c.skills.abilities && g.order(queen) !== Order.Cast) castSpells(c, queen);
    if (g.order(queen) === Order.Cast || checkFree(g, queen)) continue;
    const hall = halls.get(queen) ?? NONE;
    if (postsQueens(c)) injectInPassing(c, queen, hall);
    else if (prey) goTo(c, queen, prey);
    else commandQueen(c, queen, hall);
  }
}
