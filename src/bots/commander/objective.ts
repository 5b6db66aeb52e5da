/** Where the army goes in each stance. */

import { CELL, length, NEVER, NONE, within } from "../../core/fixed.js";
import { cellAt, firstMemory, PLAYERS, Status, seesGround } from "../../game/index.js";
import { type Commander, Note, SEARCH_PARTIES, Stance } from "./commander.js";
import type { Point } from "./map-analysis.js";
import { IS_MINOR_BUILDING } from "./roles.js";
import { loopsSinceVisit, rallyPoint, remembersEnemyHall } from "./territory.js";

/** An intruder that slips out of sight is looked for this long. */
const THREAT_MEMORY = 96;
/** A moving objective is followed in jumps, since each new one costs a search of the map. */
const RETARGET_DISTANCE = 4 * CELL;
/** A place that was seen this recently is not searched again. */
const FRESH_LOOPS = 4000;

function setObjective(c: Commander, x: number, y: number, tolerance: number): true {
  if (!within(x - c.notes[Note.ObjectiveX], y - c.notes[Note.ObjectiveY], tolerance)) {
    c.notes[Note.ObjectiveX] = x;
    c.notes[Note.ObjectiveY] = y;
  }
  return true;
}

function setObjectiveAt(c: Commander, { x, y }: Point): true {
  return setObjective(c, x, y, 0);
}

export function isThreatened(c: Commander): boolean {
  return c.since(Note.ThreatAt) < THREAT_MEMORY;
}

export function coreIsNearObjective({ notes }: Commander, reach: number): boolean {
  return within(notes[Note.CoreX] - notes[Note.ObjectiveX], notes[Note.CoreY] - notes[Note.ObjectiveY], reach);
}

/** The remembered building nearest to the army. It keeps to its last choice while that stands. */
function targetBuilding(c: Commander): boolean {
  const { g, notes } = c;
  const first = firstMemory(g, c.player);
  let best = NONE;
  let bestDistance = NEVER;
  for (let i = first; i < first + g.memoryCount(c.player); i++) {
    if (IS_MINOR_BUILDING[g.memoryType(i)]) continue;
    const isCurrent = g.memoryX(i) === notes[Note.ObjectiveX] && g.memoryY(i) === notes[Note.ObjectiveY];
    const distance =
      length(g.memoryX(i) - notes[Note.CoreX], g.memoryY(i) - notes[Note.CoreY]) - (isCurrent ? 12 * CELL : 0);
    if (distance < bestDistance) {
      best = i;
      bestDistance = distance;
    }
  }
  if (best !== NONE) return setObjective(c, g.memoryX(best), g.memoryY(best), 0);
  const x = notes[Note.FlyingBuildingX];
  return x !== 0 && setObjective(c, x, notes[Note.FlyingBuildingY], RETARGET_DISTANCE);
}

/** The enemy's main is assumed to exist until the player sees its place empty. */
function mayHoldMain(c: Commander): boolean {
  const { enemyStart, halls } = c.terrain;
  if (remembersEnemyHall(c, enemyStart)) return true;
  if (seesGround(c.g, c.player, halls[enemyStart].x, halls[enemyStart].y)) c.notes[Note.EnemyMainSeen] = 1;
  return c.notes[Note.EnemyMainSeen] === 0;
}

/** The known enemy town hall farthest from its main, or `NONE`. */
export function outermostEnemyBase(c: Commander): number {
  const { halls, enemyDepth, enemyStart } = c.terrain;
  let best = NONE;
  let bestDepth = 0;
  for (let base = 0; base < halls.length && c.g.memoryCount(c.player) > 0; base++) {
    const depth = enemyDepth[cellAt(c.g, halls[base].x, halls[base].y)];
    if (base !== enemyStart && depth > bestDepth && remembersEnemyHall(c, base)) {
      best = base;
      bestDepth = depth;
    }
  }
  return best;
}

/** True if the intruder is still beyond the rally point and has damaged nothing, so the army should wait there. */
export function isThreatApproaching(c: Commander): boolean {
  const { g, notes } = c;
  const rally = rallyPoint(c);
  const x = notes[Note.ThreatX];
  const y = notes[Note.ThreatY];
  const { enemyDepth } = c.terrain;
  if (enemyDepth[cellAt(g, x, y)] >= enemyDepth[cellAt(g, rally.x, rally.y)] || notes[Note.ThreatValue] === 0)
    return false;
  for (let e = c.player; e < g.slotEnd; e += PLAYERS) {
    if (g.status(e) !== Status.Free && g.loop - g.hurtAt(e) < THREAT_MEMORY && g.alert(e)) return false;
  }
  return true;
}

/** Sets the objective. False if it knows of nothing left to attack, so that the army must search. */
export function chooseObjective(c: Commander): boolean {
  const { notes, terrain } = c;
  if (!c.isAttacking) {
    const meetsThreat = c.isDefending && !c.skills.guard && isThreatened(c) && !isThreatApproaching(c);
    return meetsThreat
      ? setObjective(c, notes[Note.ThreatX], notes[Note.ThreatY], RETARGET_DISTANCE)
      : setObjectiveAt(c, rallyPoint(c));
  }
  const expansion = c.stance === Stance.AttackExpansion ? outermostEnemyBase(c) : NONE;
  if (expansion !== NONE) return setObjectiveAt(c, terrain.halls[expansion]);
  if (c.stance !== Stance.AttackMain && targetBuilding(c)) return true;
  return mayHoldMain(c) ? setObjectiveAt(c, terrain.halls[terrain.enemyStart]) : targetBuilding(c);
}

/** The nearest place that has not been seen lately and that no other party is going to. Bases count as nearer. */
export function nextPlaceToSearch(c: Commander, e: number): Point {
  const { g, notes } = c;
  const { halls, hidingPlaces } = c.terrain;
  let best = halls[c.terrain.enemyStart];
  let bestCost = Infinity;
  for (let i = 0; i < halls.length + hidingPlaces.length; i++) {
    const place = i < halls.length ? halls[i] : hidingPlaces[i - halls.length];
    const staleness = Math.min(FRESH_LOOPS, loopsSinceVisit(c, place));
    let cost = length(place.x - g.x(e), place.y - g.y(e)) + (FRESH_LOOPS - staleness) * CELL;
    if (i >= halls.length) cost += 12 * CELL;
    for (let party = 0; party < SEARCH_PARTIES; party++) {
      if (within(notes[Note.SearchX + party] - place.x, notes[Note.SearchY + party] - place.y, 12 * CELL))
        cost += 24 * CELL;
    }
    if (cost < bestCost) {
      best = place;
      bestCost = cost;
    }
  }
  return best;
}
