/**
 * Bots steer miners by hand: a move to the edge of the town hall or the patch, with the trip's own order queued behind
 * it. In the game that saves the braking. The engine times a trip as a whole and would start it anew, so such a detour
 * is left out, and the miner keeps its usual rate.
 */
import { List, Trait } from "../../../src/catalog/kinds.js";
import { CELL, cells, length, NONE } from "../../../src/core/fixed.js";
import {
  firstIn,
  type Game,
  Order,
  ownerOf,
  queuedOrderCount,
  resolve,
  resourceOf,
  Trip,
  typeOf,
} from "../../../src/game/index.js";
import type { Api } from "../protocol/messages.js";
import { AbilityId, engineTag, GATHER_IDS, genericId } from "./ids.js";

type Command = Api.ActionRawUnitCommand;

const MOVE = genericId(AbilityId.Move);
const [GATHER, RETURN] = [0, 1].map((offset) => genericId((GATHER_IDS.SCV ?? 0) + offset));
/** How far a move may end from a town hall's edge, and from a resource's centre. */
const HALL_REACH = CELL;
const RESOURCE_REACH = 3 * CELL;

export function isReturning(g: Game, e: number): boolean {
  return g.order(e) === Order.Gather && g.trip(e) >= Trip.Homebound && queuedOrderCount(g, e) === 0;
}

function gatheredBy(g: Game, e: number, { ability_id, target_unit_tag }: Command): number {
  const mayGather = ability_id === AbilityId.Smart || genericId(ability_id) === GATHER;
  return mayGather ? resourceOf(g, ownerOf(e), engineTag(target_unit_tag)) : NONE;
}

function returns(g: Game, e: number, { ability_id, target_unit_tag }: Command): boolean {
  if (ability_id !== AbilityId.Smart) return genericId(ability_id) === RETURN;
  const hall = resolve(g, engineTag(target_unit_tag));
  return hall >= 0 && ownerOf(hall) === ownerOf(e) && (typeOf(g, hall).traits & Trait.TownHall) !== 0;
}

function isAtHall(g: Game, player: number, x: number, y: number): boolean {
  for (let hall = firstIn(g, player, List.TownHalls); hall !== NONE; hall = g.listNext(hall)) {
    if (length(g.x(hall) - x, g.y(hall) - y) <= g.radius(hall) + HALL_REACH) return true;
  }
  return false;
}

/** Whether `second` alone takes the miner the same way. One that has a load delivers it before it gathers. */
function isOnTheWay(g: Game, e: number, first: Command, second: Command): boolean {
  const isLoaded = g.trip(e) >= Trip.Homebound;
  const resource = gatheredBy(g, e, second);
  if (returns(g, e, first)) return isLoaded && resource !== NONE;
  if (genericId(first.ability_id) !== MOVE || !first.target_world_space_pos) return false;
  const [x, y] = [cells(first.target_world_space_pos.x), cells(first.target_world_space_pos.y)];
  if (isLoaded) return (resource !== NONE || returns(g, e, second)) && isAtHall(g, ownerOf(e), x, y);
  return resource !== NONE && length(g.resourceX(resource) - x, g.resourceY(resource) - y) <= RESOURCE_REACH;
}

/** Empties each action of one request that is such a detour, and lets the next take its place. */
export function dropMiningDetours(g: Game, player: number, actions: readonly Api.Action[]): void {
  /** By tag, the unit's latest action, if that is for it alone and replaces its orders. */
  const latest = new Map<number, Api.Action>();
  for (const action of actions) {
    const command = action.action_raw?.unit_command;
    if (!command) continue;
    const [tag] = command.unit_tags;
    const earlier = latest.get(tag);
    for (const each of command.unit_tags) latest.delete(each);
    const e = command.unit_tags.length === 1 ? resolve(g, engineTag(tag)) : NONE;
    if (e < 0 || ownerOf(e) !== player || g.order(e) !== Order.Gather) continue;
    const first = earlier?.action_raw?.unit_command;
    if (first && command.queue_command && isOnTheWay(g, e, first, command)) {
      earlier.action_raw = undefined;
      command.queue_command = false;
    }
    if (!command.queue_command) latest.set(tag, action);
  }
}
