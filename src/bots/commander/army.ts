/** Moves the army to its objective. An order is given only when it differs from the one that the unit has. */

import { List, Trait } from "../../catalog/kinds.js";
import { CELL, length, NONE, within } from "../../core/fixed.js";
import {
  cellAt,
  checkFree,
  firstIn,
  markSectorVisited,
  Order,
  passengersOf,
  resolve,
  Status,
  sectorAt,
  sectorVisitedAt,
  seesGround,
  typeOf,
} from "../../game/index.js";
import { type Commander, Note, SEARCH_PARTIES, Stance } from "./commander.js";
import { findDangers, leavesDanger } from "./dangers.js";
import { buildingToDemolish, demolish } from "./demolition.js";
import { fight } from "./micro.js";
import { manageMode } from "./modes.js";
import { openTunnel, takeTunnel } from "./nydus.js";
import { chooseObjective, coreIsNearObjective, nextPlaceToSearch } from "./objective.js";
import { isInMainArmy } from "./party.js";
import { assignPosts, goToPost, holdsPost, postsQueens } from "./posts.js";
import { leadRaid, startRaid } from "./raids.js";
import { breakRock, rockInTheWay } from "./rocks.js";
import { isTransport, STAYS_HOME, SUPPORTS } from "./roles.js";
import { castSpells } from "./spells.js";

/** How far a unit may get ahead of the core, in walking cost, which is two for a cell. */
const LEAD = 12;
const STRAGGLER_DISTANCE = 24 * CELL;
const ESCORT_DISTANCE = 3 * CELL;
const FLYERS_GO_AHEAD = 14 * CELL;
const SEARCH_REACH = 6 * CELL;
const JUST_SEEN_LOOPS = 400;

/** The radius that the army fills when it has arrived. */
function spread(c: Commander): number {
  return (3 * CELL + Math.sqrt(c.notes[Note.ArmySize]) * CELL) | 0;
}

function orderIfChanged(c: Commander, e: number, order: Order.Move | Order.AttackMove, x: number, y: number): void {
  const { g } = c;
  const hasGoal = g.goalX(e) === x && g.goalY(e) === y;
  if (hasGoal && g.order(e) === order) return;
  if (hasGoal && g.order(e) === Order.Idle && within(g.x(e) - x, g.y(e) - y, spread(c))) return;
  c.send(e, order === Order.Move ? "move" : "attackMove", x, y);
}

function isAhead(c: Commander, e: number): boolean {
  const { g, notes } = c;
  const coreX = notes[Note.CoreX];
  const coreY = notes[Note.CoreY];
  if (notes[Note.NearbyEnemyValue] > 0 || !within(g.x(e) - coreX, g.y(e) - coreY, STRAGGLER_DISTANCE)) return false;
  const { depth } = c.terrain;
  // The core's middle may lie on a cliff, where the depth is too great for any unit to be ahead.
  if (!notes[Note.CoreFlies] && depth[cellAt(g, g.x(e), g.y(e))] < depth[cellAt(g, coreX, coreY)] + LEAD) return false;
  const x = notes[Note.ObjectiveX];
  const y = notes[Note.ObjectiveY];
  return (
    !within(g.x(e) - coreX, g.y(e) - coreY, spread(c)) && length(g.x(e) - x, g.y(e) - y) < length(coreX - x, coreY - y)
  );
}

/** Flyers stay over the core, since they would otherwise cut across and arrive alone. So do units with no attack. */
function escorts(c: Commander, e: number): boolean {
  const { g, notes } = c;
  const type = typeOf(g, e);
  if (c.stance === Stance.Retreat || notes[Note.CoreValue] === 0) return false;
  if (SUPPORTS[type.id]) return c.isAttacking || (type.traits & Trait.Flying) !== 0;
  if (!(type.traits & Trait.Flying) || !c.isAttacking || notes[Note.CoreFlies]) return false;
  // What the core cannot walk up to, its flyers can still reach.
  return c.version === "v0" || !coreIsNearObjective(c, FLYERS_GO_AHEAD);
}

function moveToObjective(c: Commander, e: number): void {
  const { g, notes } = c;
  const x = notes[Note.ObjectiveX];
  const y = notes[Note.ObjectiveY];
  if (c.stance === Stance.Retreat && !within(g.x(e) - x, g.y(e) - y, spread(c))) {
    orderIfChanged(c, e, Order.Move, x, y);
  } else if (escorts(c, e)) {
    const near = within(g.goalX(e) - notes[Note.CoreX], g.goalY(e) - notes[Note.CoreY], ESCORT_DISTANCE);
    if (!near || g.order(e) === Order.Move) c.send(e, "attackMove", notes[Note.CoreX], notes[Note.CoreY]);
  } else if (c.isAttacking && c.skills.regroup && g.attackTarget(e) === 0 && isAhead(c, e)) {
    if (g.order(e) !== Order.Idle) c.stop(e);
  } else {
    orderIfChanged(c, e, Order.AttackMove, x, y);
  }
}

/** The army searches in a few parties, since each place that units are sent to costs a flow field. */
function search(c: Commander, e: number): void {
  const { g, notes } = c;
  const party = (e >> 1) % SEARCH_PARTIES;
  const x = notes[Note.SearchX + party];
  const y = notes[Note.SearchY + party];
  const sector = sectorAt(g, c.player, x, y);
  // A place that cannot be reached counts as seen once a searcher has got as near as it can.
  const gaveUp = g.order(e) === Order.Idle && g.goalX(e) === x && g.goalY(e) === y;
  const isInView = within(g.x(e) - x, g.y(e) - y, SEARCH_REACH) && seesGround(g, c.player, x, y);
  if (gaveUp || isInView) markSectorVisited(g, sector);
  if (x === 0 || g.loop - sectorVisitedAt(g, sector) < JUST_SEEN_LOOPS) {
    const next = nextPlaceToSearch(c, e);
    notes[Note.SearchX + party] = next.x;
    notes[Note.SearchY + party] = next.y;
  }
  orderIfChanged(c, e, Order.AttackMove, notes[Note.SearchX + party], notes[Note.SearchY + party]);
}

/** After a drop is called off, a loaded transport unloads once it is back with the army. */
function setsDownPassengers(c: Commander, e: number): boolean {
  const { g, notes } = c;
  if (!isTransport(typeOf(g, e)) || passengersOf(g, e).length === 0) return false;
  const x = notes[Note.ObjectiveX];
  const y = notes[Note.ObjectiveY];
  const isWithArmy = c.isAttacking ? g.alert(e) : within(g.x(e) - x, g.y(e) - y, spread(c));
  if (isWithArmy) c.cast(e, "UnloadAll");
  orderIfChanged(c, e, Order.Move, x, y);
  return true;
}

function commandUnits(c: Commander, hasObjective: boolean): void {
  const { g } = c;
  const scout = resolve(g, c.notes[Note.Scout]);
  const withdraws = c.stance === Stance.Retreat;
  const tunnel = c.race.name === "zerg" ? openTunnel(c) : undefined;
  const building = c.version !== "v0" && hasObjective && c.isAttacking ? buildingToDemolish(c) : NONE;
  const rock = hasObjective && c.isAttacking && g.neutralCount > 0 ? rockInTheWay(c) : NONE;
  const dangers = c.skills.dodge && g.areaCount > 0 ? findDangers(c) : undefined;
  const posts = c.skills.guard || c.skills.reinforce ? assignPosts(c) : undefined;
  for (let e = firstIn(g, c.player, List.Army); e !== NONE; e = g.listNext(e)) {
    if (e === scout || g.status(e) === Status.Unfinished || !(isInMainArmy(c, e) || posts?.has(e))) continue;
    if (g.order(e) === Order.Cast) continue;
    if (c.skills.abilities) castSpells(c, e);
    if (g.order(e) === Order.Cast || g.order(e) === Order.Transform || checkFree(g, e)) continue;
    if (c.skills.abilities && manageMode(c, e, hasObjective)) continue;
    if (dangers && leavesDanger(c, e, dangers)) continue;
    const post = posts?.get(e);
    if (post && holdsPost(c, e, post, spread(c))) continue;
    if (building !== NONE && demolish(c, e, building)) continue;
    if (typeOf(g, e).speed === 0 || (g.alert(e) && !withdraws && fight(c, e))) continue;
    if (tunnel && takeTunnel(c, e, tunnel)) continue;
    if (c.version !== "v0" && setsDownPassengers(c, e)) continue;
    if (rock !== NONE && breakRock(c, e, rock)) continue;
    if (post && !escorts(c, e)) goToPost(c, e, post, spread(c));
    else if (hasObjective) moveToObjective(c, e);
    else search(c, e);
  }
}

export function setStance(c: Commander, stance: Stance): void {
  c.notes[Note.Stance] = stance;
  c.notes[Note.StanceSince] = c.g.loop;
  if (c.isRaiding) startRaid(c, stance);
}

export function hasArmy({ g, player }: Commander): boolean {
  for (let e = firstIn(g, player, List.Army); e !== NONE; e = g.listNext(e)) if (!STAYS_HOME[g.type(e)]) return true;
  return false;
}

export function commandArmy(c: Commander): void {
  if (c.isRaiding && !leadRaid(c)) setStance(c, Stance.Defend);
  if (c.notes[Note.ArmySize] === 0 && !postsQueens(c)) return;
  commandUnits(c, chooseObjective(c));
  const hasNoCore = c.version !== "v0" && c.notes[Note.CoreValue] === 0;
  if (c.stance === Stance.Retreat && (hasNoCore || coreIsNearObjective(c, spread(c)))) setStance(c, Stance.Defend);
}
