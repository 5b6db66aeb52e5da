/**
 * The skill `guard`. Each base with intruders gets the nearest fighters that it needs, and the rest keep their post.
 * An enemy that is stronger in the open is awaited at the rally point, where the defences are.
 */

import { Unit } from "../../catalog/ids.js";
import { List, Trait } from "../../catalog/kinds.js";
import { priceOf } from "../../catalog/units.js";
import { CELL, length, NONE, within } from "../../core/fixed.js";
import {
  cellAt,
  enemyOf,
  findNear,
  isCloaked,
  knownCount,
  levelAt,
  Order,
  PLAYERS,
  Status,
  slotBuffer,
  typeOf,
} from "../../game/index.js";
import { cautionOf } from "./caution.js";
import { type Commander, Note } from "./commander.js";
import { entranceOf } from "./entrances.js";
import { Force, odds } from "./fight-estimate.js";
import { addEnemiesNear, addEntity, addExpectedArmy, priceOfAntiAir, takesPart } from "./forces.js";
import { GUARDED_RADIUS, knowsMobileDetector } from "./intel.js";
import { listed } from "./lists.js";
import type { Point } from "./map-analysis.js";
import { isDefence, isFlyingFighter } from "./roles.js";
import { frontBase, mineralLine, rallyPoint } from "./territory.js";

/** Intruders this far apart are two groups. */
const GROUP_RADIUS = 14 * CELL;
/** An intruder this near a town hall is at its workers. */
const HALL_REACH = 9 * CELL;
const DEFENCE_REACH = 7 * CELL;
const SIEGE_REACH = 13 * CELL;
const RECENT_HIT_LOOPS = 48;
const NEAR_POST = 13 * CELL;
/** As a share of its flyers' price. */
const SAFE_ANTI_AIR = 0.4;
const SIEGE_MEMORY_LOOPS = 600;
const GUARDED_HALL_REACH = 10 * CELL;
const AT_RAMP = 4 * CELL;
/** A group of intruders gets defenders worth this many times its price. */
const DEFENDERS_PER_INTRUDER = 3;

export interface Intrusion extends Point {
  /** The point is the place of the intruder nearest to this town hall. */
  readonly hall: number;
  readonly distance: number;
  value: number;
  planes: number;
}

/** Where a fighter is sent. It runs to a refuge, and fights its way to any other. */
export interface Post extends Point {
  readonly isRefuge?: boolean;
  readonly isInFormation?: boolean;
}

const [ours, theirs] = [new Force(), new Force()];
const near = slotBuffer();

/** The groups of enemies near the player's town halls, the dearest first. */
export function findIntrusions(c: Commander): Intrusion[] {
  const { g } = c;
  const halls = listed(c, List.TownHalls);
  const intruders: Intrusion[] = [];
  for (let e = enemyOf(c.player); e < g.slotEnd; e += PLAYERS) {
    if (!g.seen(e)) continue;
    const type = typeOf(g, e);
    if (type.traits & Trait.Flying && !isFlyingFighter(type)) continue;
    if (!takesPart(c, e) && !type.footprint) continue;
    let [hall, distance] = [NONE, GUARDED_RADIUS];
    for (const each of halls) {
      const apart = length(g.x(each) - g.x(e), g.y(each) - g.y(e));
      if (apart < distance) [hall, distance] = [each, apart];
    }
    if (hall !== NONE)
      intruders.push({ x: g.x(e), y: g.y(e), hall, distance, value: priceOf(type), planes: type.planes });
  }
  const groups: Intrusion[] = [];
  for (const intruder of intruders.sort((a, b) => a.distance - b.distance)) {
    const group = groups.find(({ x, y }) => within(x - intruder.x, y - intruder.y, GROUP_RADIUS));
    if (!group) groups.push(intruder);
    else [group.value, group.planes] = [group.value + intruder.value, group.planes | intruder.planes];
  }
  return groups.sort((a, b) => b.value - a.value);
}

/** Adds the player's defences that cover a point, and tells whether a building or a worker was just hit near it. */
export function addDefencesAt(c: Commander, force: Force, { x, y }: Point): boolean {
  const { g } = c;
  const count = findNear(g, c.player, x, y, SIEGE_REACH, near);
  let isHit = false;
  for (const e of near.subarray(0, count)) {
    const type = typeOf(g, e);
    const covers = within(g.x(e) - x, g.y(e) - y, DEFENCE_REACH);
    if (covers && isDefence(type) && g.status(e) === Status.Ready) addEntity(c, force, e);
    isHit ||= (type.footprint > 0 || g.order(e) === Order.Gather) && g.loop - g.hurtAt(e) < RECENT_HIT_LOOPS;
  }
  return isHit;
}

/** Whether it has come up the ramp or all but, or to the town hall where that is guarded instead. */
export function isInside(c: Commander, { x, y }: Point): boolean {
  const { g, terrain } = c;
  const base = frontBase(c);
  // A proxy may stand in the main itself.
  if (c.notes[Note.GuardsHall] && base === terrain.expansions[0])
    return within(terrain.halls[base].x - x, terrain.halls[base].y - y, GUARDED_HALL_REACH);
  const { top } = entranceOf(c, base);
  const lag = terrain.enemyDepth[cellAt(g, top.x, top.y)] - terrain.enemyDepth[cellAt(g, x, y)];
  const isAtTop = within(top.x - x, top.y - y, AT_RAMP) && lag <= 2 * cautionOf(c).rampReach;
  return isAtTop || (lag <= 0 && levelAt(g, x, y) >= levelAt(g, rallyPoint(c).x, rallyPoint(c).y));
}

/** An enemy that only waits outside is no fight. */
export function isFightingAtHome(c: Commander): boolean {
  const { g, notes } = c;
  if (notes[Note.ThreatValue] === 0) return false;
  const threat = { x: notes[Note.ThreatX], y: notes[Note.ThreatY] };
  const own = near.subarray(0, findNear(g, c.player, threat.x, threat.y, SIEGE_REACH, near));
  return own.some((e) => g.loop - g.hurtAt(e) < 2 * RECENT_HIT_LOOPS) || isInside(c, threat);
}

/** Tanks outrange its post, and an army that went down the ramp at them would be shot to pieces there. */
export function isBesieged(c: Commander): boolean {
  return c.since(Note.ThreatAt) < SIEGE_MEMORY_LOOPS && knownCount(c.g, c.player, Unit.SiegeTank) > 1;
}

function isWorthMeeting(c: Commander, intrusion: Intrusion, defenders: readonly number[]): boolean {
  const { g, notes } = c;
  ours.clear();
  theirs.clear();
  for (const e of defenders) addEntity(c, ours, e);
  const isArmyHit = defenders.some((e) => g.loop - g.hurtAt(e) < RECENT_HIT_LOOPS);
  const isHit = addDefencesAt(c, ours, intrusion) || isArmyHit;
  const isAtWorkers = intrusion.distance < HALL_REACH && g.status(intrusion.hall) === Status.Ready;
  const inside = isInside(c, intrusion);
  const rally = rallyPoint(c);
  if (inside && isAtWorkers) return true;
  const isNearPost = within(rally.x - intrusion.x, rally.y - intrusion.y, NEAR_POST) && !isBesieged(c);
  // What shows outside may be the head of an army.
  if (inside || (isHit && !isBesieged(c)) || notes[Note.KnownArmy] === 0)
    addEnemiesNear(c, theirs, intrusion.x, intrusion.y, GROUP_RADIUS);
  else addExpectedArmy(c, theirs, notes[Note.UnseenArmy] / 2);
  const { sallyOdds, siegeOdds, standOdds } = cautionOf(c);
  const needed = inside || (isArmyHit && isNearPost) ? standOdds : isHit ? siegeOdds : sallyOdds;
  return odds(ours, theirs, g.setup.rules) >= needed;
}

/** The odds do not apply to cloaked fighters, as long as the enemy is not known to have a detector that can come along. */
function undetected(c: Commander, fighters: readonly number[]): number[] {
  const cloaked = fighters.filter((e) => typeOf(c.g, e).weapon && typeOf(c.g, e).speed > 0 && isCloaked(c.g, e));
  return cloaked.length > 0 && knowsMobileDetector(c) ? [] : cloaked;
}

/** Its flyers, if they alone would beat the intruders with ease. */
function unopposedFlyers(c: Commander, fighters: readonly number[], { x, y }: Point): number[] {
  const flyers = fighters.filter((e) => isFlyingFighter(typeOf(c.g, e)));
  if (flyers.length === 0) return [];
  ours.clear();
  theirs.clear();
  for (const e of flyers) addEntity(c, ours, e);
  addEnemiesNear(c, theirs, x, y, GROUP_RADIUS);
  return priceOfAntiAir(theirs) < SAFE_ANTI_AIR * ours.price ? flyers : [];
}

/** By fighter: the intruders that it should meet. Those that are left out keep their post. */
export function assignDefenders(c: Commander, fighters: readonly number[]): Map<number, Post> {
  const { g } = c;
  const posts = new Map<number, Post>();
  let free = fighters;
  for (const intrusion of findIntrusions(c)) {
    const canHelp = (e: number) => typeOf(g, e).weapons.some(({ planes }) => planes & intrusion.planes);
    const distance = (e: number) => length(g.x(e) - intrusion.x, g.y(e) - intrusion.y);
    const able = free.filter((e) => canHelp(e) || !typeOf(g, e).weapon);
    if (!isWorthMeeting(c, intrusion, able)) {
      for (const e of [...undetected(c, able), ...unopposedFlyers(c, able, intrusion)]) posts.set(e, intrusion);
      free = free.filter((e) => !posts.has(e));
      if (!isInside(c, intrusion)) continue;
      const refuge = { ...mineralLine(c, c.terrain.expansions[0]), isRefuge: true };
      for (const e of free) posts.set(e, refuge);
      break;
    }
    let wanted = DEFENDERS_PER_INTRUDER * intrusion.value;
    for (const e of able.sort((a, b) => distance(a) - distance(b))) {
      if (wanted <= 0) break;
      posts.set(e, intrusion);
      wanted -= priceOf(typeOf(g, e));
    }
    free = free.filter((e) => !posts.has(e));
  }
  return posts;
}
