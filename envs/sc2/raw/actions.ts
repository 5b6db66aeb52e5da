/** A client's raw actions, as intents. */
import { ABILITIES } from "../../../src/catalog/abilities.js";
import { Ability, Unit } from "../../../src/catalog/ids.js";
import { CELL, clamp, NONE } from "../../../src/core/fixed.js";
import {
  autocasts,
  believesIn,
  type CheckResult,
  firstMemory,
  type Game,
  type Intent,
  NEUTRAL,
  neutralSlots,
  ownerOf,
  resolve,
  resourceOf,
  submit,
  typeOf,
} from "../../../src/game/index.js";
import type { Api } from "../protocol/messages.js";
import type { Aim, Call, Command } from "./command.js";
import { commandsFor } from "./commands.js";
import type { FollowUps } from "./follow-ups.js";
import { AbilityId, engineTag, MAKING_IDS } from "./ids.js";
import { isReturning } from "./speed-mining.js";

/** Who gives the actions. */
export interface Actor {
  readonly g: Game;
  readonly player: number;
  readonly controlsEnemy: boolean;
  readonly followUps: FollowUps;
}

const place = (x: number, y: number) => ({ x: x / CELL, y: y / CELL });

/** Where the player knows or remembers something to be. */
function knownPlace(g: Game, player: number, tag: number): Aim["point"] {
  const resource = resourceOf(g, player, tag);
  if (resource !== NONE) return place(g.resourceX(resource), g.resourceY(resource));
  const e = resolve(g, tag);
  if (e !== NONE && (g.seen(e) || [player, NEUTRAL].includes(ownerOf(e)))) return place(g.x(e), g.y(e));
  for (let i = firstMemory(g, player); i < firstMemory(g, player) + g.memoryCount(player); i++) {
    if (g.memoryTag(i) === tag) return place(g.memoryX(i), g.memoryY(i));
  }
  const rock = neutralSlots(g).find((slot) => g.tag(slot) === tag && believesIn(g, player, slot));
  return rock === undefined ? undefined : place(g.x(rock), g.y(rock));
}

/** The game takes a point beyond the edge for the nearest one within. It is undefined unless both are numbers. */
export function pointInPlay(g: Game, { x, y }: Api.Point2D): Aim["point"] {
  const margin = 1 + 1 / CELL;
  return Number.isNaN(x + y) ? undefined : { x: clamp(x, 1, g.width - margin), y: clamp(y, 1, g.height - margin) };
}

function aimOf(g: Game, player: number, command: Api.ActionRawUnitCommand): Aim {
  if (command.target === "target_world_space_pos" && command.target_world_space_pos) {
    return { target: 0, point: pointInPlay(g, command.target_world_space_pos) };
  }
  if (command.target_unit_tag === 0) return { target: 0 };
  const target = engineTag(command.target_unit_tag);
  return { target, point: knownPlace(g, player, target) };
}

function controlledSlots({ g, player, controlsEnemy }: Actor, tags: readonly number[]): number[] {
  const slots = [...new Set(tags)].map((tag) => resolve(g, engineTag(tag)));
  return slots.filter((e) => e >= 0 && (controlsEnemy || ownerOf(e) === player));
}

function callOf({ g, followUps }: Actor, e: number, aim: Aim, queue: boolean): Call {
  const [player, unit] = [ownerOf(e), g.tag(e)];
  const giveLater = (intent: Intent) => void followUps.intents.set(unit, intent);
  function give(intent: Intent): CheckResult {
    // The engine's stop is at once, and a unit stops after its last order anyway.
    if (queue && intent.kind === "stop") return null;
    // Bots repeat this order at every step, and the engine would start the way home anew.
    if (!queue && intent.kind === "returnCargo" && isReturning(g, e)) return null;
    // The engine queues only a unit's orders, so a morph waits here.
    const waits = queue && (intent.kind === "morph" || intent.kind === "addOn");
    const refusal = submit(g, player, queue && "unit" in intent ? ({ ...intent, queue } as Intent) : intent);
    if (waits && refusal === "Busy") giveLater(intent);
    else if (refusal) return refusal;
    else if ("unit" in intent) followUps.intents.delete(intent.unit);
    return null;
  }
  return {
    g,
    player,
    e,
    unit,
    target: aim.target,
    point: aim.point,
    workerRallies: followUps.workerRallies,
    give,
    giveLater,
  };
}

/** Of the refusals of a generic ability's forms, these tell least. */
const VAGUE: readonly CheckResult[] = ["NotCapable", "AlreadyResearched", "NothingToCancel"];

function moreTelling(first: CheckResult, second: CheckResult): CheckResult {
  return VAGUE.includes(first) ? second : first;
}

function runFirst(commands: readonly Command[], call: Call): CheckResult {
  let refusal: CheckResult = "NotCapable";
  for (const command of commands) {
    const next = command.run(call);
    if (!next) return null;
    refusal = moreTelling(refusal, next);
  }
  return refusal;
}

/** The one that is to act for a group comes first: the nearest to the aim, or else the least busy. */
function sortByFitness(g: Game, slots: number[], { point }: Aim): void {
  const cost = (e: number) => (point ? Math.hypot(g.x(e) / CELL - point.x, g.y(e) / CELL - point.y) : g.queueLength(e));
  slots.sort((a, b) => cost(a) - cost(b));
}

/** It succeeds if any of the units takes it. */
export function commandUnits(actor: Actor, command: Api.ActionRawUnitCommand): CheckResult {
  const { g } = actor;
  const id = command.ability_id;
  const controlled = controlledSlots(actor, command.unit_tags);
  const slots = controlled.filter((e) => commandsFor(typeOf(g, e), id).length > 0);
  if (slots.length === 0) return controlled.length === 0 ? "NoSuchUnit" : "NotCapable";
  const aim = aimOf(g, ownerOf(slots[0]), command);
  const isForOne = commandsFor(typeOf(g, slots[0]), id)[0].isForOne;
  if (isForOne) sortByFitness(g, slots, aim);
  const partnerOf = (i: number) => ({ target: (i ^ 1) < slots.length ? g.tag(slots[i ^ 1]) : 0 });
  let result: CheckResult = "NotCapable";
  for (const [i, e] of slots.entries()) {
    const call = callOf(actor, e, id === AbilityId.MorphArchon ? partnerOf(i) : aim, command.queue_command);
    const refusal = runFirst(commandsFor(typeOf(g, e), id), call);
    if (!refusal && id === ABILITIES[Ability.MorphBackToGateway].gameId) actor.followUps.keptGateways.add(call.unit);
    if (!refusal && isForOne) return null;
    result = result && refusal && moreTelling(result, refusal);
  }
  return result;
}

function toggle({ g, followUps }: Actor, e: number, id: number): CheckResult {
  const unit = g.tag(e);
  if (id === MAKING_IDS[Unit.WarpGate]?.id && typeOf(g, e).family === Unit.Gateway) {
    if (!followUps.keptGateways.delete(unit)) followUps.keptGateways.add(unit);
    return null;
  }
  const ability =
    commandsFor(typeOf(g, e), id)[0]?.ability ?? typeOf(g, e).abilities.find(({ gameId }) => gameId === id)?.id;
  if (ability === undefined) return "NotCapable";
  const on = !autocasts(g, e, ability);
  return submit(g, ownerOf(e), { kind: "autocast", unit, ability: ABILITIES[ability].name, on });
}

export function toggleAutocast(actor: Actor, { ability_id, unit_tags }: Api.ActionRawToggleAutocast): CheckResult {
  const refusals = controlledSlots(actor, unit_tags).map((e) => toggle(actor, e, ability_id));
  return refusals.includes(null) ? null : (refusals[0] ?? "NoSuchUnit");
}
